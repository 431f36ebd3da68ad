//! A short search with little set-up, for a small board whose rules are houses, groups and cages.
//!
//! A puzzle with regions or cages that no other has can share no tables, and mostly needs only a few nodes.
//! Building a [network](crate::sudoku::network) would take longer than that search. Here the rules are
//! [sets of cells](sets), and a [node] has for each value the set of the cells that may hold it.

mod node;
mod sets;

use fearless_simd::Simd;

use super::FirstTwo;
use crate::runtime::{Meter, Vectorized};
use crate::sudoku::constraints::{Constraints, Layout};
use crate::sudoku::model::Puzzle;
use node::Node;
use sets::{Cells, Sets};

pub(crate) const NAME: &str = "bitboards";
const MOST_VALUES: usize = 9;
const MOST_HOUSES: usize = 64;
/// The meter's work for a node, for each cell.
const WORK_PER_CELL: u64 = 12;

/// Whether the search can enforce these rules.
pub(crate) fn takes(layout: &Layout) -> bool {
    let Constraints { groups: _, choices, apart, others } = &layout.constraints;
    layout.cell_count < Cells::BITS as usize
        && layout.value_count <= MOST_VALUES
        && layout.houses.len() <= MOST_HOUSES
        && choices.iter().all(|choice| !choice.cells.is_empty())
        && apart.is_empty()
        && others.is_empty()
}

/// A search for the first solution or two of a puzzle, which gives up if the puzzle is hard.
pub(crate) struct ShortSearch<'a> {
    pub puzzle: &'a Puzzle,
    /// A cell, and a value that it may not hold.
    pub barred: Option<(usize, u8)>,
    /// How many solutions to look for.
    pub most: u64,
    /// After this many dead ends the search leaves the puzzle to another engine.
    pub most_dead_ends: u64,
    pub found: &'a mut FirstTwo,
    pub meter: &'a mut Meter,
}

impl Vectorized for ShortSearch<'_> {
    /// Whether it has finished. If not, it has met too many dead ends or the meter has stopped.
    type Output = bool;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> bool {
        let Self { puzzle, barred, most, most_dead_ends, found, meter } = self;
        let layout = puzzle.rules().layout();
        let mut sets = Sets::new(layout);
        let mut node = Node::root(puzzle, barred);
        let mut untried = Vec::new();
        let mut dead_ends = 0;
        while meter.tick() {
            meter.work += WORK_PER_CELL * layout.cell_count as u64;
            let is_alive = node.propagate(simd, &sets).is_ok();
            if is_alive && node.is_solved() {
                found.push(node.solution(puzzle));
                if found.len() as u64 >= most {
                    return true;
                }
            } else if is_alive && !sets.has_implied {
                // The implied sets are built only now, since most searches by the tools need no guess.
                sets.add_implied(puzzle.rules());
                node.forget_examinations();
                continue;
            } else if is_alive {
                meter.stats.guesses += 1;
                untried.push(node.guess(&sets));
                continue;
            }
            let Some(next) = untried.pop() else { return true };
            node = next;
            dead_ends += 1;
            if dead_ends > most_dead_ends {
                break;
            }
        }
        false
    }
}
