//! A linear equation with a factor for every cell, so that other equations are quick to add to it.

use crate::sudoku::constraints::Sum;

#[derive(Clone)]
pub(super) struct DenseSum {
    pub factors: Vec<i32>,
    pub total: i32,
}

impl DenseSum {
    /// The equation 0 = 0.
    pub fn new(cell_count: usize) -> Self {
        Self { factors: vec![0; cell_count], total: 0 }
    }

    /// By how much the absolute values of the factors would shrink if `sum` were added so many times.
    pub fn gain(&self, sum: &Sum, times: i32) -> i32 {
        let gain = |(cell, factor): (u16, i32)| {
            let before = self.factors[usize::from(cell)];
            before.abs() - (before + times * factor).abs()
        };
        sum.terms().map(gain).sum()
    }

    pub fn add(&mut self, sum: &Sum, times: i32) {
        for (cell, factor) in sum.terms() {
            self.factors[usize::from(cell)] += times * factor;
        }
        self.total += times * sum.total;
    }

    /// How many cells have a factor other than 0.
    pub fn cells(&self) -> usize {
        self.factors.iter().filter(|&&factor| factor != 0).count()
    }

    /// The equation as a [`Sum`]. Its first factor is made positive, so that an equation and its
    /// negation give the same `Sum`.
    pub fn sparse(&self) -> Sum {
        let first_factor = self.factors.iter().find(|&&factor| factor != 0);
        let sign = first_factor.map_or(1, |factor| factor.signum());
        let terms = (0..).zip(&self.factors).filter(|&(_, &factor)| factor != 0);
        Sum::new(terms.map(|(cell, factor)| (cell, sign * factor)), sign * self.total)
    }
}

/// Whether a sum may be combined with others: its factors are 1 or -1, and its total is in reach.
pub(super) fn is_plain(sum: &Sum, value_count: usize) -> bool {
    sum.factors.iter().all(|factor| factor.abs() == 1)
        && sum.total.unsigned_abs() as usize <= value_count * sum.cells.len()
}
