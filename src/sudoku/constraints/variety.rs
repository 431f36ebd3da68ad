//! A cell counts the different values in some others.
//!
//! An automaton can say this, but it has a state for each set of values.

use super::{Automaton, TooLarge};
use crate::sudoku::grid::digits::{self, Digits};

#[derive(Clone, PartialEq)]
pub(crate) struct Variety {
    /// The counted cells, of which there is one at least, and last the counter.
    pub cells: Vec<u16>,
    /// The counter's code is the number of different values plus this, which is 0 or 1.
    pub shift: u32,
}

impl Variety {
    pub fn counted(&self) -> &[u16] {
        &self.cells[..self.cells.len() - 1]
    }

    pub fn counter(&self) -> u16 {
        self.cells[self.cells.len() - 1]
    }

    pub(super) fn holds(&self, values: &[u8]) -> bool {
        let met = self
            .counted()
            .iter()
            .fold(0, |met, &cell| met | digits::only(values[usize::from(cell)]));
        met.count_ones() + self.shift == u32::from(values[usize::from(self.counter())])
    }

    pub(super) fn automaton(
        &self,
        candidates: &[Digits],
        room: usize,
    ) -> Result<Automaton, TooLarge> {
        let step = |&met: &Digits, position: usize, value: i32| {
            if position < self.counted().len() {
                Some(met | digits::only(value as u8))
            } else {
                (met.count_ones() + self.shift == value as u32).then_some(0)
            }
        };
        Automaton::new((&self.cells, candidates, room), 0, step, |_| true)
    }
}
