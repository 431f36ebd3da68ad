//! How often each value may come among some cells.

use super::{Automaton, TooLarge};
use crate::sudoku::grid::digits::Digits;

#[derive(Clone, PartialEq)]
pub(crate) struct Tally {
    /// None is listed twice, so no value comes in more of them than there are rows.
    pub cells: Vec<u16>,
    /// For each value, bit `n` says that it may come `n` times.
    pub counts: Vec<u64>,
}

impl Tally {
    pub const ANY: u64 = u64::MAX;

    pub(super) fn holds(&self, values: impl Iterator<Item = u8> + Clone) -> bool {
        (1..).zip(&self.counts).all(|(value, &counts)| {
            allows(counts, values.clone().filter(|&own| own == value).count())
        })
    }

    /// One for each value, whose state is the count so far.
    pub(super) fn automata(
        &self,
        candidates: &[Digits],
        room: usize,
    ) -> Result<Vec<Automaton>, TooLarge> {
        let limited = (1..).zip(&self.counts).filter(|own| *own.1 != Self::ANY);
        let automaton = |(own, &counts): (i32, &u64)| {
            let step = |count: &usize, _, value| {
                Some(count + usize::from(value == own)).filter(|&count| count <= self.counts.len())
            };
            Automaton::new((&self.cells, candidates, room), 0, step, |&count| allows(counts, count))
        };
        limited.map(automaton).collect()
    }
}

fn allows(counts: u64, count: usize) -> bool {
    counts >> count.min(63) & 1 == 1
}
