//! A relation between the values of two cells.

use std::sync::Arc;

use super::{Automaton, TooLarge};
use crate::sudoku::grid::digits::{self, Digits};

/// For each first value, the second ones that may go with it. Cloning is cheap.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Relation(Arc<[Digits]>);

impl Relation {
    pub fn new(value_count: usize, allows: impl Fn(i32, i32) -> bool) -> Self {
        let partners = |first| digits::those(value_count, |second| allows(first, second));
        Self((1..=value_count as i32).map(partners).collect())
    }

    pub fn partners(&self) -> &[Digits] {
        &self.0
    }

    pub fn allows(&self, first: i32, second: i32) -> bool {
        self.0[first as usize - 1] & digits::only(second as u8) != 0
    }
}

/// Two different cells whose values are in a relation.
#[derive(Clone, PartialEq)]
pub(crate) struct Pair {
    pub cells: [u16; 2],
    pub relation: Relation,
}

impl Pair {
    pub(super) fn holds(&self, values: &[u8]) -> bool {
        let [first, second] = self.cells.map(|cell| values[usize::from(cell)].into());
        self.relation.allows(first, second)
    }

    /// An automaton whose state is the value that was read last.
    pub(super) fn automaton(
        &self,
        candidates: &[Digits],
        room: usize,
    ) -> Result<Automaton, TooLarge> {
        let step = |&first: &i32, position, value| {
            (position == 0 || self.relation.allows(first, value)).then_some(value)
        };
        Automaton::new((&self.cells, candidates, room), 0, step, |_| true)
    }
}
