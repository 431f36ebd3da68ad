//! How often each value may come among some cells.

use super::{Automaton, TooLarge};
use crate::sudoku::grid::digits::Digits;

#[derive(Clone, PartialEq)]
pub(crate) struct Tally {
    /// No cell is listed twice, and no value can come in them more often than there are values.
    pub cells: Vec<u16>,
    /// For each value, bit `n` says that it may come `n` times.
    pub counts: Vec<u64>,
}

impl Tally {
    /// The counts of a value that may come any number of times.
    pub const ANY: u64 = u64::MAX;

    /// Whether a set of counts has this count. Its last bit stands for all higher counts too.
    pub fn allows(counts: u64, count: usize) -> bool {
        counts >> count.min(63) & 1 == 1
    }

    pub(super) fn holds(&self, values: impl Iterator<Item = u8> + Clone) -> bool {
        (1..).zip(&self.counts).all(|(value, &counts)| {
            let count = values.clone().filter(|&held| held == value).count();
            Self::allows(counts, count)
        })
    }

    /// An automaton for each value that is limited. Its state is the count so far.
    pub(super) fn automata(
        &self,
        candidates: &[Digits],
        room: usize,
    ) -> Result<Vec<Automaton>, TooLarge> {
        let mut automata = Vec::new();
        for (counted, &counts) in (1..).zip(&self.counts) {
            if counts == Self::ANY {
                continue;
            }
            let step = |&count: &usize, _, value: i32| {
                let count = if value == counted { count + 1 } else { count };
                (count <= self.counts.len()).then_some(count)
            };
            let accepts = |&count: &usize| Self::allows(counts, count);
            automata.push(Automaton::new((&self.cells, candidates, room), 0, step, accepts)?);
        }
        Ok(automata)
    }
}
