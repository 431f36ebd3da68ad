//! An equation on all cells, to which others are added.

use crate::sudoku::constraints::Sum;

#[derive(Clone)]
pub(super) struct Dense {
    pub factors: Vec<i32>,
    pub total: i32,
}

impl Dense {
    /// 0 = 0.
    pub fn new(side: usize) -> Self {
        Self { factors: vec![0; side * side], total: 0 }
    }

    /// By how much its factors would shrink if `sum` were added so many times.
    pub fn gain(&self, sum: &Sum, times: i32) -> i32 {
        let gain = |(cell, factor): (u16, i32)| {
            let own = self.factors[usize::from(cell)];
            own.abs() - (own + times * factor).abs()
        };
        sum.terms().map(gain).sum()
    }

    pub fn add(&mut self, sum: &Sum, times: i32) {
        sum.terms().for_each(|(cell, factor)| self.factors[usize::from(cell)] += times * factor);
        self.total += times * sum.total;
    }

    pub fn cells(&self) -> usize {
        self.factors.iter().filter(|&&factor| factor != 0).count()
    }

    /// In one form, whichever its sign.
    pub fn sparse(&self) -> Sum {
        let sign =
            self.factors.iter().find(|&&factor| factor != 0).map_or(1, |factor| factor.signum());
        let terms = (0..).zip(&self.factors).filter(|own| *own.1 != 0);
        Sum::new(terms.map(|(cell, factor)| (cell, sign * factor)), sign * self.total)
    }
}

/// Whether it is one that others are made from: its factors are 1 or -1, and its total is in reach.
pub(super) fn is_plain(sum: &Sum, side: usize) -> bool {
    sum.factors.iter().all(|factor| factor.abs() == 1)
        && sum.total.unsigned_abs() as usize <= side * sum.cells.len()
}
