//! A linear equation.

use super::{Automaton, TooLarge};
use crate::sudoku::grid::digits::{self, Digits};

/// The cells, each times its factor, add up to the total. The cells ascend, and no factor is 0.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Sum {
    pub cells: Vec<u16>,
    pub factors: Vec<i32>,
    pub total: i32,
}

impl Sum {
    /// Makes an equation from terms of a cell and a factor. Terms of one cell are added up.
    pub fn new(terms: impl IntoIterator<Item = (u16, i32)>, total: i32) -> Self {
        let mut terms = Vec::from_iter(terms);
        terms.sort_unstable();
        let mut cells = Vec::new();
        let mut factors = Vec::new();
        for like_terms in terms.chunk_by(|(a, _), (b, _)| a == b) {
            let (cell, _) = like_terms[0];
            let factor: i32 = like_terms.iter().map(|(_, factor)| factor).sum();
            if factor != 0 {
                cells.push(cell);
                factors.push(factor);
            }
        }
        Self { cells, factors, total }
    }

    pub fn terms(&self) -> impl DoubleEndedIterator<Item = (u16, i32)> + Clone {
        self.cells.iter().copied().zip(self.factors.iter().copied())
    }

    pub(super) fn holds(&self, values: impl Iterator<Item = u8>) -> bool {
        let terms = values.zip(&self.factors).map(|(value, factor)| i32::from(value) * factor);
        terms.sum::<i32>() == self.total
    }

    /// An automaton whose state is the part of the total that is still missing.
    pub(super) fn automaton(
        &self,
        candidates: &[Digits],
        room: usize,
    ) -> Result<Automaton, TooLarge> {
        // For each position, the least and the most that the terms from there on can make.
        let mut ranges = vec![(0, 0)];
        for (cell, factor) in self.terms().rev() {
            let (least, most) = ranges[ranges.len() - 1];
            let values = candidates[usize::from(cell)];
            let at_least_value = i32::from(digits::least(values)) * factor;
            let at_greatest_value = i32::from(digits::greatest(values)) * factor;
            let least_term = at_least_value.min(at_greatest_value);
            let most_term = at_least_value.max(at_greatest_value);
            ranges.push((least + least_term, most + most_term));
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
