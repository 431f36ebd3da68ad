//! The one front door to every Sudoku engine.

use std::ops::ControlFlow;

use super::drive::batch::Batch;
use super::drive::route::{FirstTwo, Route};
use super::engine::Engine;
use super::grid::Grid;
use super::model::Puzzle;
use crate::cover::drive::run::Settings;
use crate::runtime::{
    Answer, Budget, Count, Meter, Outcome, SearchError, Solutions, VectorLevel, Verdict,
    visit_and_count,
};

/// Settings for searching puzzles. It keeps nothing between calls, and threads can share it.
///
/// Each puzzle gets the whole budget. A call fails only if the chosen engine cannot do the job.
///
/// ```
/// use quadrille::sudoku::{Engine, Puzzle, Solver};
///
/// let puzzle: Puzzle =
///     "6.......9.1.4..36..7.9.31......498...2.....3...863......13.4.7..46..7.2.7.....5.4".parse()?;
/// let solver = Solver::new().engine(Engine::Dlx);
/// assert_eq!(solver.check(&puzzle)?.value.name(), "multiple");
/// assert_eq!(solver.solutions(&puzzle)?.count(), 5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Solver {
    pub(super) engine: Engine,
    pub(super) raw_matrix: bool,
    pub(super) settings: Settings,
}

impl Solver {
    /// The default settings: the automatic engine, presolve, one thread and no limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses the engine.
    pub fn engine(mut self, engine: Engine) -> Self {
        self.engine = engine;
        self
    }

    /// With `false`, searches the raw matrix; [`Engine::Auto`] then means dancing links.
    pub fn presolve(mut self, presolve: bool) -> Self {
        self.raw_matrix = !presolve;
        self
    }

    /// Limits the search of each puzzle.
    pub fn budget(mut self, budget: Budget) -> Self {
        self.settings.budget = budget;
        self
    }

    /// Spreads the long search of one puzzle over this many threads, with the same result.
    pub fn threads(mut self, threads: usize) -> Self {
        self.settings.threads = threads.max(1);
        self
    }

    /// Chooses the instruction set. The default is the best that the processor has.
    pub fn vector(mut self, level: VectorLevel) -> Self {
        self.settings.vector = level;
        self
    }

    /// Keeps tables and caches within this many bytes. The default is 1 GiB.
    pub fn memory(mut self, bytes: usize) -> Self {
        self.settings.memory = bytes;
        self
    }

    /// Finds one solution.
    pub fn solve(&self, puzzle: &Puzzle) -> Result<Outcome<Answer<Grid>>, SearchError> {
        if let Some(mut batch) = self.lone_lane(puzzle, |p| self.solve_batch([p])) {
            return batch.next().expect("a batch answers every puzzle");
        }
        self.solve_alone(puzzle)
    }

    /// Tells whether there is exactly one solution.
    pub fn check(&self, puzzle: &Puzzle) -> Result<Outcome<Verdict<Grid>>, SearchError> {
        if let Some(mut batch) = self.lone_lane(puzzle, |p| self.check_batch([p])) {
            return batch.next().expect("a batch answers every puzzle");
        }
        self.check_alone(puzzle)
    }

    /// Counts the solutions.
    pub fn count(&self, puzzle: &Puzzle) -> Result<Outcome<Count>, SearchError> {
        if let Some(mut batch) = self.lone_lane(puzzle, |p| self.count_batch([p])) {
            return batch.next().expect("a batch answers every puzzle");
        }
        self.count_alone(puzzle)
    }

    /// Lists the solutions lazily.
    pub fn solutions(&self, puzzle: &Puzzle) -> Result<Solutions<'static, Grid>, SearchError> {
        self.listing_route(puzzle)?.solutions(Meter::start(&self.settings.budget))
    }

    /// Passes each solution to `visit` until it breaks, and counts them. Unlike
    /// [`solutions`](Self::solutions) this uses all the threads; the order does not depend on them.
    pub fn for_each(
        &self,
        puzzle: &Puzzle,
        visit: impl FnMut(Grid) -> ControlFlow<()>,
    ) -> Result<Outcome<Count>, SearchError> {
        let (route, budget) = (self.listing_route(puzzle)?, &self.settings.budget);
        visit_and_count(budget, visit, |meter, visit| {
            route.list(budget.most_solutions(), meter, visit)
        })
    }

    /// Solves many puzzles, in order, several times faster than one at a time.
    pub fn solve_batch<'a>(
        &'a self,
        puzzles: impl IntoIterator<Item = &'a Puzzle>,
    ) -> impl Iterator<Item = Result<Outcome<Answer<Grid>>, SearchError>> {
        Batch::new(self, puzzles.into_iter(), 1, 1).answer(
            |lane| Some(Answer::of(lane.solutions().next(), lane.stopped())),
            |puzzle| self.beside_lanes(puzzle).solve_alone(puzzle),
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
        Batch::new(self, puzzles.into_iter(), 2, 2).answer(
            |lane| Some(Verdict::of(lane.solutions(), lane.stopped())),
            |puzzle| self.beside_lanes(puzzle).check_alone(puzzle),
        )
    }

    /// Like [`check_batch`](Self::check_batch) without the solutions, which on easy puzzles cost
    /// more to hand over than to find.
    pub fn verdict_batch<'a>(
        &'a self,
        puzzles: impl IntoIterator<Item = &'a Puzzle>,
    ) -> impl Iterator<Item = Result<Outcome<Verdict<()>>, SearchError>> {
        Batch::new(self, puzzles.into_iter(), 2, 0).answer(
            |lane| Some(Verdict::of(lane.solutions().map(drop), lane.stopped())),
            |puzzle| {
                let (found, meter) = self.beside_lanes(puzzle).first(puzzle, 2)?;
                Ok(meter.outcome(Verdict::of(found.into_iter().map(drop), meter.stop)))
            },
        )
    }

    /// Counts the solutions of many puzzles, in order.
    pub fn count_batch<'a>(
        &'a self,
        puzzles: impl IntoIterator<Item = &'a Puzzle>,
    ) -> impl Iterator<Item = Result<Outcome<Count>, SearchError>> {
        Batch::counting(self, puzzles.into_iter(), |puzzle| self.count_alone(puzzle))
    }

    /// Makes a batch of one if the vector engine was asked for by name.
    fn lone_lane<'a, B>(&self, puzzle: &'a Puzzle, batch: impl Fn(&'a Puzzle) -> B) -> Option<B> {
        (self.engine == Engine::Lanes).then(|| batch(puzzle))
    }

    /// The solver for a puzzle of a batch that no lane has answered. Where a lane has thrashed,
    /// `bands` would too.
    fn beside_lanes(&self, puzzle: &Puzzle) -> Self {
        let has_thrashed = self.engine == Engine::Auto && puzzle.is_plain_nine();
        self.clone().engine(if has_thrashed { Engine::Dlx } else { self.engine })
    }

    fn listing_route<'a>(&'a self, puzzle: &'a Puzzle) -> Result<Route<'a>, SearchError> {
        if matches!(self.engine, Engine::Lanes | Engine::Bands | Engine::Stacks) {
            return Err(self.engine.cannot("list solutions"));
        }
        Route::new(self, puzzle)
    }

    fn solve_alone(&self, puzzle: &Puzzle) -> Result<Outcome<Answer<Grid>>, SearchError> {
        let (mut found, meter) = self.first(puzzle, 1)?;
        Ok(meter.outcome(Answer::of(found.pop(), meter.stop)))
    }

    fn check_alone(&self, puzzle: &Puzzle) -> Result<Outcome<Verdict<Grid>>, SearchError> {
        let (found, meter) = self.first(puzzle, 2)?;
        Ok(meter.outcome(Verdict::of(found.into_iter(), meter.stop)))
    }

    fn count_alone(&self, puzzle: &Puzzle) -> Result<Outcome<Count>, SearchError> {
        let mut meter = Meter::start(&self.settings.budget);
        let found = Route::new(self, puzzle)?.count(&mut meter)?;
        Ok(meter.counted(found, &self.settings.budget))
    }

    fn first(&self, puzzle: &Puzzle, most: u64) -> Result<(FirstTwo, Meter), SearchError> {
        let mut meter = Meter::start(&self.settings.budget);
        Ok((Route::new(self, puzzle)?.first(most, &mut meter)?, meter))
    }
}

const AUTO_DOES_ALL: &str = "the automatic engine refuses no puzzle";

/// Searches with the default [`Solver`], which has no budget and so always finishes.
impl Puzzle {
    /// One solution, if there is any.
    pub fn solve(&self) -> Option<Grid> {
        Solver::new().solve(self).expect(AUTO_DOES_ALL).value.solution()
    }

    /// Whether there is exactly one solution.
    pub fn check(&self) -> Verdict<Grid> {
        Solver::new().check(self).expect(AUTO_DOES_ALL).value
    }

    /// The number of solutions.
    pub fn count(&self) -> Count {
        Solver::new().count(self).expect(AUTO_DOES_ALL).value
    }
}
