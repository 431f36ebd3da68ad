//! Shares a batch of puzzles out among the solver's threads.

use std::ops::{ControlFlow, Range};

use super::Solver;
use crate::runtime::{
    Answer, Budget, Count, Finished, Job, Meter, Order, Outcome, Reservation, SearchError,
    TaskQueue, Verdict,
};
use crate::sudoku::auto;
use crate::sudoku::grid::Grid;
use crate::sudoku::model::Puzzle;

/// Enough tasks that a thread with slow puzzles holds nobody up for long.
const TASKS_PER_THREAD: usize = 16;
/// Lanes idle at the end of each task, so it is long, but its answers are held until their turn.
const LONGEST_TASK: usize = 8192;

impl Solver {
    /// Solves many puzzles on all the threads, and returns the answers in order.
    pub fn solve_parallel(
        &self,
        puzzles: &[Puzzle],
    ) -> Vec<Result<Outcome<Answer<Grid>>, SearchError>> {
        self.collect_parallel(Job::Solve, puzzles, |part| self.solve_iter(part).collect())
    }

    /// Checks many puzzles on all the threads, and returns the verdicts in order.
    ///
    /// ```
    /// use quadrille::sudoku::{Puzzle, Solver};
    ///
    /// let puzzles: Vec<Puzzle> = vec!["1234341221434...".parse()?; 1000];
    /// for outcome in Solver::new().threads(4).check_parallel(&puzzles) {
    ///     assert!(outcome?.value.is_unique());
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn check_parallel(
        &self,
        puzzles: &[Puzzle],
    ) -> Vec<Result<Outcome<Verdict<Grid>>, SearchError>> {
        self.collect_parallel(Job::Check, puzzles, |part| self.check_iter(part).collect())
    }

    /// Counts the solutions of many puzzles on all the threads, and returns the counts in order.
    pub fn count_parallel(&self, puzzles: &[Puzzle]) -> Vec<Result<Outcome<Count>, SearchError>> {
        self.collect_parallel(Job::Count, puzzles, |part| self.count_iter(part).collect())
    }

    /// Cuts `0..length` into ranges, calls `work` for each on the solver's threads, and passes the
    /// results to `accept` in order, on the calling thread, until that breaks.
    ///
    /// Use it where each thread should make its own puzzles, such as from the rows of an array, or
    /// for a job that has no parallel method. `work` keeps within the limit on memory by holding a
    /// [reservation](Self::reserve) while it searches.
    pub fn share_out<T: Send>(
        &self,
        length: usize,
        work: impl Fn(Range<usize>) -> T + Sync,
        mut accept: impl FnMut(T) -> ControlFlow<()>,
    ) {
        let settings = &self.config.settings;
        let step = (length / (TASKS_PER_THREAD * settings.threads())).clamp(1, LONGEST_TASK);
        let ranges = (0..length).step_by(step).map(|start| start..length.min(start + step));
        // Each puzzle has a budget of its own, and gets an answer even if that has run out.
        let mut meter = Meter::start(&Budget::new());
        // The work reserves its memory itself, once it knows its puzzles.
        let task_bytes = 0;
        TaskQueue::new(ranges, Order::OfTasks).run(
            settings,
            task_bytes,
            &mut meter,
            |range, _| Finished::wholly(work(range.clone())),
            |result, _, _| accept(result),
        );
    }

    /// Waits until the [memory](Self::memory) has room for this job on any one of these puzzles.
    ///
    /// A program that calls one solver, or its clones, from several threads keeps them all within
    /// the limit if each holds a reservation while it searches. A thread must drop one reservation
    /// before it asks for the next.
    pub fn reserve<'a>(
        &self,
        job: Job,
        puzzles: impl IntoIterator<Item = &'a Puzzle>,
    ) -> Reservation {
        self.config.settings.reserve(auto::bytes(&self.config, job, puzzles))
    }

    fn collect_parallel<T: Send>(
        &self,
        job: Job,
        puzzles: &[Puzzle],
        answer: impl Fn(&[Puzzle]) -> Vec<T> + Sync,
    ) -> Vec<T> {
        let work = |range: Range<usize>| {
            let part = &puzzles[range];
            let _reservation = self.reserve(job, part);
            answer(part)
        };
        let mut answers = Vec::with_capacity(puzzles.len());
        self.share_out(puzzles.len(), work, |more| {
            answers.extend(more);
            ControlFlow::Continue(())
        });
        answers
    }
}
