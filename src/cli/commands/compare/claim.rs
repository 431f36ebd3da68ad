//! What contestants say.

use std::time::Duration;

use quadrille::Stats;
use quadrille::cover::Cover;
use quadrille::sudoku::Grid;

/// A claimed solution.
#[derive(PartialEq)]
pub enum Solution {
    Grid(Grid),
    Cover(Vec<usize>),
}

impl From<Grid> for Solution {
    fn from(grid: Grid) -> Self {
        Self::Grid(grid)
    }
}

impl From<Cover> for Solution {
    fn from(cover: Cover) -> Self {
        Self::Cover(cover.options().to_vec())
    }
}

/// What a contestant says of one problem.
#[derive(Default)]
pub struct Claim {
    /// `solved`, a verdict or a count; `None` if it gave up.
    pub answer: Option<String>,
    pub solutions: Vec<Solution>,
    pub stats: Option<Stats>,
    /// `None` in a batch.
    pub time: Option<Duration>,
}

/// A contestant's claims for the first so many problems, and their time.
pub struct Lap {
    pub claims: Vec<Claim>,
    pub time: Duration,
}

impl Lap {
    pub fn keep_the_better(&mut self, mut other: Self) {
        if !self
            .claims
            .iter()
            .map(|claim| &claim.answer)
            .eq(other.claims.iter().map(|claim| &claim.answer))
        {
            return;
        }
        if other.time < self.time {
            std::mem::swap(self, &mut other);
        }
        self.claims
            .iter_mut()
            .zip(other.claims)
            .for_each(|(own, other)| own.time = own.time.min(other.time));
    }
}
