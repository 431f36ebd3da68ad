//! The parts with which the search of a whole puzzle starts.
//!
//! Under counting circles a value comes a fixed number of times, or not at all. Which values come says far
//! more than any one cell, but no guess in a cell can decide it. So each possible set starts a part.

use super::Part;
use crate::sudoku::constraints::{Constraint, Tally};
use crate::sudoku::grid::digits::Digits;
use crate::sudoku::model::Puzzle;

/// With more sets than this, each says too little to be worth a part.
const MOST_SETS: usize = 64;

/// Parts that have no solution in common, and together have all.
pub(super) fn of(puzzle: &Puzzle) -> Vec<Part> {
    let candidates = puzzle.candidates();
    let constraints = puzzle.rules().layout().constraints.others.iter();
    let with_sets = constraints.filter_map(|constraint| match constraint {
        Constraint::Tally(tally) => Some((tally, sets_of_values(tally)?)),
        _ => None,
    });
    let Some((tally, sets)) = with_sets.max_by_key(|(tally, _)| tally.cells.len()) else {
        return vec![Part { cells: candidates, share: 1.0 }];
    };
    let part = |&set: &Digits| {
        let mut cells = candidates.clone();
        for &cell in &tally.cells {
            cells[usize::from(cell)] &= set;
        }
        Part { cells, share: 1.0 / sets.len() as f64 }
    };
    sets.iter().map(part).collect()
}

/// The sets of values whose counts add up to the number of cells. `None` unless each value has at most one
/// count beside 0, and there are several such sets but not too many.
fn sets_of_values(tally: &Tally) -> Option<Vec<Digits>> {
    let total = tally.cells.len();
    // For each number of cells, the sets of the values so far that fill it. A list is cut once it is too long.
    let mut filling = vec![Vec::new(); total + 1];
    filling[0].push(0);
    for (bit, &counts) in tally.counts.iter().enumerate() {
        if counts & 1 == 0 || counts.count_ones() > 2 {
            return None;
        }
        let count = counts.ilog2() as usize;
        if count == 0 {
            continue;
        }
        for filled in (count..=total).rev() {
            let extended = Vec::from_iter(filling[filled - count].iter().map(|set| set | 1 << bit));
            filling[filled].extend(extended);
            filling[filled].truncate(MOST_SETS + 1);
        }
    }
    filling.pop().filter(|sets| (2..=MOST_SETS).contains(&sets.len()))
}
