//! A linear equation.

use super::{Automaton, TooLarge};
use crate::sudoku::grid::digits::{self, Digits};

/// The cells, each times its factor, add up to the total. They are ascending, and no factor is 0.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Sum {
    pub cells: Vec<u16>,
    pub factors: Vec<i32>,
    pub total: i32,
}

impl Sum {
    /// A cell may be in several terms.
    pub fn new(terms: impl IntoIterator<Item = (u16, i32)>, total: i32) -> Self {
        let mut terms = Vec::from_iter(terms);
        terms.sort_unstable();
        let added = |own: &[(u16, i32)]| (own[0].0, own.iter().map(|term| term.1).sum());
        let terms = terms.chunk_by(|a, b| a.0 == b.0).map(added);
        let (cells, factors) = terms.filter(|term: &(u16, i32)| term.1 != 0).unzip();
        Self { cells, factors, total }
    }

    pub fn terms(&self) -> impl DoubleEndedIterator<Item = (u16, i32)> + Clone {
        self.cells.iter().copied().zip(self.factors.iter().copied())
    }

    pub(super) fn holds(&self, values: impl Iterator<Item = u8>) -> bool {
        let terms = values.zip(&self.factors).map(|(value, factor)| i32::from(value) * factor);
        terms.sum::<i32>() == self.total
    }

    /// A state is what is still missing.
    pub(super) fn automaton(
        &self,
        candidates: &[Digits],
        room: usize,
    ) -> Result<Automaton, TooLarge> {
        let mut ranges = vec![(0, 0)];
        for (cell, factor) in self.terms().rev() {
            let (least, most) = ranges[ranges.len() - 1];
            let own = candidates[usize::from(cell)];
            let ends = [digits::least(own), digits::greatest(own)].map(|v| i32::from(v) * factor);
            ranges.push((least + ends[0].min(ends[1]), most + ends[0].max(ends[1])));
        }
        ranges.reverse();
        let step = |missing: &i32, position: usize, value| {
            let left = missing - self.factors[position] * value;
            let (least, most) = ranges[position + 1];
            (least..=most).contains(&left).then_some(left)
        };
        Automaton::new((&self.cells, candidates, room), self.total, step, |_| true)
    }
}
