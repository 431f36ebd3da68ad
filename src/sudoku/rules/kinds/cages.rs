//! Killer cages: a cage with a sum holds one of the sets of values that add up to it.

use crate::sudoku::grid::Cell;
use crate::sudoku::grid::digits::{self, Digits};
use crate::sudoku::rules::error::RulesError;
use crate::sudoku::rules::layout::{Choice, Layout};

/// The sets of all cages together. A 16×16 killer has a few thousand.
const MOST_SETS: usize = 200_000;

pub(super) fn add(
    cells: &[Cell],
    sums: impl IntoIterator<Item = u32>,
    layout: &mut Layout,
) -> Result<(), RulesError> {
    let room = MOST_SETS
        - layout.constraints.choices.iter().map(|choice| choice.sets.len()).sum::<usize>();
    let (cells, mut sets) = (layout.numbers(cells.iter().copied()), Vec::new());
    for sum in sums {
        collect_sets(layout.side as u32, cells.len() as u32, sum, 0, &mut sets, room);
    }
    if sets.len() > room {
        return Err(RulesError(format!(
            "the cages are past the limit of {MOST_SETS} ways to make their sums"
        )));
    }
    sets.sort_unstable();
    let possible = sets.iter().fold(0, |all, set| all | set);
    cells.iter().for_each(|&cell| layout.allowed[usize::from(cell)] &= possible);
    layout.constraints.choices.push(Choice { cells, sets });
    Ok(())
}

/// Completes `set` by `count` values up to `largest` that add up to `sum`; stops once past `room`.
fn collect_sets(
    largest: u32,
    count: u32,
    sum: u32,
    set: Digits,
    sets: &mut Vec<Digits>,
    room: usize,
) {
    if count > largest || sets.len() > room {
        return;
    }
    let least = count * (count + 1) / 2;
    if !(least..=least + count * (largest - count)).contains(&sum) {
        return;
    } else if count == 0 {
        return sets.push(set);
    }
    for value in 1..=largest.min(sum) {
        collect_sets(
            value - 1,
            count - 1,
            sum - value,
            set | digits::only(value as u8),
            sets,
            room,
        );
    }
}
