//! Many puzzles at a time, on one thread or on all.

use super::Solver;
use crate::runtime::{Answer, Count, Job, Outcome, Reservation, SearchError, Verdict};
use crate::sudoku::auto;
use crate::sudoku::grid::Grid;
use crate::sudoku::jobs::Batch;
use crate::sudoku::jobs::many::share_out;
use crate::sudoku::model::Puzzle;

impl Solver {
    /// Solves many puzzles, in order, several times faster than one at a time.
    pub fn solve_batch<'a>(
        &'a self,
        puzzles: impl IntoIterator<Item = &'a Puzzle>,
    ) -> impl Iterator<Item = Result<Outcome<Answer<Grid>>, SearchError>> {
        Batch::new(&self.config, puzzles.into_iter(), 1, 1).answer(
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
    /// for outcome in Solver::new().check_batch(&puzzles) {
    ///     verdicts.push(outcome?.value.name());
    /// }
    /// assert_eq!(verdicts, ["multiple", "none"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn check_batch<'a>(
        &'a self,
        puzzles: impl IntoIterator<Item = &'a Puzzle>,
    ) -> impl Iterator<Item = Result<Outcome<Verdict<Grid>>, SearchError>> {
        Batch::new(&self.config, puzzles.into_iter(), 2, 2).answer(
            |lane| Some(Verdict::of(lane.solutions(), lane.stopped())),
            |puzzle, lane| self.check_alone(puzzle, lane),
        )
    }

    /// Like [`check_batch`](Self::check_batch) without the solutions, which on easy puzzles cost
    /// more to hand over than to find.
    pub fn verdict_batch<'a>(
        &'a self,
        puzzles: impl IntoIterator<Item = &'a Puzzle>,
    ) -> impl Iterator<Item = Result<Outcome<Verdict<()>>, SearchError>> {
        Batch::new(&self.config, puzzles.into_iter(), 2, 0).answer(
            |lane| Some(Verdict::of((0..lane.found()).map(drop), lane.stopped())),
            |puzzle, lane| Ok(self.check_alone(puzzle, lane)?.map(Verdict::bare)),
        )
    }

    /// Counts the solutions of many puzzles, in order.
    pub fn count_batch<'a>(
        &'a self,
        puzzles: impl IntoIterator<Item = &'a Puzzle>,
    ) -> impl Iterator<Item = Result<Outcome<Count>, SearchError>> {
        Batch::counting(&self.config, puzzles.into_iter(), |puzzle, lane| {
            self.count_alone(puzzle, lane)
        })
    }

    /// [`solve_batch`](Self::solve_batch) on all the threads.
    pub fn solve_many(
        &self,
        puzzles: &[Puzzle],
    ) -> Vec<Result<Outcome<Answer<Grid>>, SearchError>> {
        share_out(&self.config, Job::Solve, puzzles, |some| self.solve_batch(some).collect())
    }

    /// [`check_batch`](Self::check_batch) on all the threads.
    ///
    /// ```
    /// use quadrille::sudoku::{Puzzle, Solver};
    ///
    /// let puzzles: Vec<Puzzle> = vec!["1234341221434...".parse()?; 1000];
    /// for outcome in Solver::new().threads(4).check_many(&puzzles) {
    ///     assert!(outcome?.value.is_unique());
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn check_many(
        &self,
        puzzles: &[Puzzle],
    ) -> Vec<Result<Outcome<Verdict<Grid>>, SearchError>> {
        share_out(&self.config, Job::Check, puzzles, |some| self.check_batch(some).collect())
    }

    /// [`count_batch`](Self::count_batch) on all the threads.
    pub fn count_many(&self, puzzles: &[Puzzle]) -> Vec<Result<Outcome<Count>, SearchError>> {
        share_out(&self.config, Job::Count, puzzles, |some| self.count_batch(some).collect())
    }

    /// Waits until the [memory](Self::memory) has room for this job on any one of these puzzles.
    ///
    /// A program that calls one solver, or its clones, from threads of its own keeps them all within
    /// the limit if each holds a reservation while it searches. A thread must drop its own before
    /// it asks for the next.
    pub fn reserve<'a>(
        &self,
        job: Job,
        puzzles: impl IntoIterator<Item = &'a Puzzle>,
    ) -> Reservation {
        self.config.settings.reserve(auto::bytes(&self.config, job, puzzles))
    }
}
