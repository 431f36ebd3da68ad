//! What contenders say.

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

/// What a contender says of one problem.
#[derive(Default)]
pub struct Claim {
    /// `solved`, a verdict or a count; `None` if it gave up.
    pub answer: Option<String>,
    pub solutions: Vec<Solution>,
    pub stats: Option<Stats>,
    /// `None` in a batch.
    pub time: Option<Duration>,
}

/// A contender's claims for the first so many problems, and their time.
pub struct TimedRun {
    pub claims: Vec<Claim>,
    pub time: Duration,
}

impl TimedRun {
    /// Keeps the shorter times of two runs, unless their answers differ.
    pub fn keep_the_better(&mut self, mut again: Self) {
        let answers = self.claims.iter().map(|claim| &claim.answer);
        if !answers.eq(again.claims.iter().map(|claim| &claim.answer)) {
            return;
        }
        if again.time < self.time {
            std::mem::swap(self, &mut again);
        }
        for (kept, dropped) in self.claims.iter_mut().zip(again.claims) {
            kept.time = kept.time.min(dropped.time);
        }
    }
}
