//! Solutions at random.

use std::ops::ControlFlow;

use super::Solver;
use crate::runtime::{Count, Draws, Outcome, SearchError};
use crate::sudoku::grid::Grid;
use crate::sudoku::jobs;
use crate::sudoku::model::Puzzle;

impl Solver {
    /// Draws `count` solutions, each with the same chance as every other, as
    /// [`Search::sample`](crate::cover::Search::sample) does for covers. It counts them first.
    ///
    /// ```
    /// use quadrille::sudoku::{Puzzle, Solver};
    ///
    /// let puzzle: Puzzle = format!("123456789456789123789123456{}", ".".repeat(54)).parse()?;
    /// let samples = Solver::new().sample(&puzzle, 3, 7)?.value;
    /// assert!(samples.len() == 3 && samples.iter().all(|grid| puzzle.is_solution(grid)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn sample(
        &self,
        puzzle: &Puzzle,
        count: u64,
        seed: u64,
    ) -> Result<Outcome<Vec<Grid>>, SearchError> {
        Draws::collect(|visit| self.for_each_sample(puzzle, count, seed, visit))
    }

    /// Passes the solutions that [`sample`](Self::sample) would draw to `visit` until it breaks. The value is the number of
    /// solutions that they are drawn from.
    pub fn for_each_sample(
        &self,
        puzzle: &Puzzle,
        count: u64,
        seed: u64,
        visit: impl FnMut(Grid) -> ControlFlow<()>,
    ) -> Result<Outcome<Count>, SearchError> {
        Draws::make(count, seed, &self.config.settings.budget, visit, |draws, meter, visit| {
            jobs::sample(&self.config, puzzle, draws, meter, visit)
        })
    }
}
