//! A line that can be cut into stretches of one sum.
//!
//! An automaton can say this, but for a loop it has to follow every place of the first cut at once.

use super::{Automaton, TooLarge};
use crate::sudoku::grid::digits::Digits;

#[derive(Clone, PartialEq)]
pub(crate) struct Stretches {
    pub cells: Vec<u16>,
    /// From 1 to `LARGEST_SUM`.
    pub sum: u32,
    /// Whether a stretch may run on from the last cell to the first.
    pub is_loop: bool,
}

impl Stretches {
    /// So that the partial sums are bits of a word.
    pub const LARGEST_SUM: u32 = 63;

    /// What the first stretch may have gathered before the first cell.
    pub fn starts(&self) -> std::ops::Range<u32> {
        0..if self.is_loop { self.sum } else { 1 }
    }

    fn step(&self, partial: u32, value: u32) -> Option<u32> {
        (partial + value <= self.sum).then_some((partial + value) % self.sum)
    }

    pub(super) fn holds(&self, values: impl Iterator<Item = u8> + Clone) -> bool {
        self.starts().any(|start| {
            values.clone().try_fold(start, |own, value| self.step(own, value.into())) == Some(start)
        })
    }

    /// A state is the sum so far, modulo that of a stretch, and the starts that have survived.
    pub(super) fn automaton(
        &self,
        candidates: &[Digits],
        room: usize,
    ) -> Result<Automaton, TooLarge> {
        let step = |&(gathered, starts): &(u32, u64), _, value: i32| {
            let survives = |start: &u32| {
                starts >> start & 1 == 1
                    && self.step((start + gathered) % self.sum, value as u32).is_some()
            };
            let left = self.starts().filter(survives).fold(0, |set, start| set | 1 << start);
            (left != 0).then_some(((gathered + value as u32) % self.sum, left))
        };
        Automaton::new((&self.cells, candidates, room), (0, u64::MAX), step, |own| own.0 == 0)
    }
}
