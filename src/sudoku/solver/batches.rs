//! Many puzzles at a time, lazily and on the calling thread. They share the vector lanes.

use super::Solver;
use crate::runtime::{Answer, Count, Outcome, SearchError, Verdict};
use crate::sudoku::formats::read::BareLines;
use crate::sudoku::grid::Grid;
use crate::sudoku::jobs::{self, Batch, Wanted};
use crate::sudoku::model::Puzzle;

impl Solver {
    /// Solves many puzzles, in order, several times faster than one at a time.
    pub fn solve_iter<'a>(
        &'a self,
        puzzles: impl IntoIterator<Item = &'a Puzzle>,
    ) -> impl Iterator<Item = Result<Outcome<Answer<Grid>>, SearchError>> {
        Batch::new(&self.config, puzzles.into_iter(), Wanted { limit: 1, keep: 1 }).answer(
            |lane| Some(Answer::of(lane.solutions().next(), lane.stopped())),
            |puzzle, lane| self.solve_alone(puzzle, lane),
        )
    }

    /// Checks many puzzles, in order, several times faster than one at a time.
    ///
    /// ```
    /// use quadrille::sudoku::{Puzzle, Solver};
    ///
    /// let puzzles: Vec<Puzzle> = vec![".".repeat(81).parse()?, "1".repeat(81).parse()?];
    /// let mut verdicts = Vec::new();
    /// for outcome in Solver::new().check_iter(&puzzles) {
    ///     verdicts.push(outcome?.value.name());
    /// }
    /// assert_eq!(verdicts, ["multiple", "none"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn check_iter<'a>(
        &'a self,
        puzzles: impl IntoIterator<Item = &'a Puzzle>,
    ) -> impl Iterator<Item = Result<Outcome<Verdict<Grid>>, SearchError>> {
        Batch::new(&self.config, puzzles.into_iter(), Wanted { limit: 2, keep: 2 }).answer(
            |lane| Some(Verdict::of(lane.solutions(), lane.stopped())),
            |puzzle, lane| self.check_alone(puzzle, lane),
        )
    }

    /// Checks many puzzles, in order, and leaves out the solutions, which on easy puzzles cost
    /// more to hand over than to find.
    pub fn verdict_iter<'a>(
        &'a self,
        puzzles: impl IntoIterator<Item = &'a Puzzle>,
    ) -> impl Iterator<Item = Result<Outcome<Verdict<()>>, SearchError>> {
        Batch::new(&self.config, puzzles.into_iter(), Wanted { limit: 2, keep: 0 }).answer(
            |lane| Some(Verdict::of((0..lane.found()).map(drop), lane.stopped())),
            |puzzle, lane| Ok(self.check_alone(puzzle, lane)?.map(Verdict::bare)),
        )
    }

    /// For each line, whether it has 0, 1, or at least 2 solutions. It is `None` where a vector lane cannot tell:
    /// [`check`](Self::check) the puzzle of that line's [record](BareLines::record) instead.
    pub fn count_up_to_two(&self, lines: &BareLines) -> impl Iterator<Item = Option<u64>> + use<> {
        jobs::count_up_to_two(&self.config, &lines.givens)
    }

    /// Counts the solutions of many puzzles, in order.
    pub fn count_iter<'a>(
        &'a self,
        puzzles: impl IntoIterator<Item = &'a Puzzle>,
    ) -> impl Iterator<Item = Result<Outcome<Count>, SearchError>> {
        Batch::counting(&self.config, puzzles.into_iter(), |puzzle, lane| {
            self.count_alone(puzzle, lane)
        })
    }
}
