//! The settings and the jobs of a search of puzzles, on any Sudoku engine.

mod batches;
mod distinct;
mod doubts;
mod long_counts;
mod parallel;
mod parse;
mod proofs;
mod sample;
mod search;

use std::ops::ControlFlow;

use super::config::Config;
use super::engine::Engine;
use super::grid::Grid;
use super::jobs::Route;
use super::model::Puzzle;
use crate::runtime::{
    Answer, Budget, Count, Job, Outcome, SearchError, Solutions, Stats, VectorLevel, Verdict,
    visit_and_count,
};

pub use search::Search;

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
    pub(super) config: Config,
}

impl Solver {
    /// The default settings: the automatic engine, presolve, one thread and no limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses the engine.
    pub fn engine(mut self, engine: Engine) -> Self {
        self.config.engine = engine;
        self
    }

    /// With `false`, searches the raw matrix; [`Engine::Auto`] then means dancing links.
    pub fn presolve(mut self, presolve: bool) -> Self {
        self.config.is_raw = !presolve;
        self
    }

    /// With `false`, a count of the matrix does not look for symmetry to go faster. The result is the
    /// same, but a count may be cut into other shards.
    pub fn exploit_symmetry(mut self, uses_symmetry: bool) -> Self {
        self.config.settings.uses_symmetry = uses_symmetry;
        self
    }

    /// Limits the search of each puzzle.
    pub fn budget(mut self, budget: Budget) -> Self {
        self.config.settings.budget = budget;
        self
    }

    /// Spreads a long search, or [many puzzles](Self::check_parallel), over up to this many threads, with
    /// the same result. Fewer are used if the memory has no room for them, and never more than four
    /// per core. Clones that are made afterwards share these threads, and the memory.
    pub fn threads(mut self, threads: usize) -> Self {
        self.config.settings.set_threads(threads);
        self
    }

    /// Chooses the instruction set. The default is the best that the processor has.
    pub fn vector(mut self, level: VectorLevel) -> Self {
        self.config.settings.vector = level;
        self
    }

    /// Keeps the tables and caches of all threads within this many bytes. The default is 1 GiB.
    pub fn memory(mut self, bytes: usize) -> Self {
        self.config.settings.set_memory(bytes);
        self
    }

    /// Finds one solution.
    pub fn solve(&self, puzzle: &Puzzle) -> Result<Outcome<Answer<Grid>>, SearchError> {
        if self.config.engine == Engine::Lanes {
            return self.solve_iter([puzzle]).next().expect(BATCH_ANSWERS_ALL);
        }
        self.solve_alone(puzzle, None)
    }

    /// Tells whether there is exactly one solution.
    pub fn check(&self, puzzle: &Puzzle) -> Result<Outcome<Verdict<Grid>>, SearchError> {
        if self.config.engine == Engine::Lanes {
            return self.check_iter([puzzle]).next().expect(BATCH_ANSWERS_ALL);
        }
        self.check_alone(puzzle, None)
    }

    /// Counts the solutions.
    pub fn count(&self, puzzle: &Puzzle) -> Result<Outcome<Count>, SearchError> {
        if self.config.engine == Engine::Lanes {
            return self.count_iter([puzzle]).next().expect(BATCH_ANSWERS_ALL);
        }
        self.count_alone(puzzle, None)
    }

    /// Lists the solutions lazily.
    pub fn solutions(&self, puzzle: &Puzzle) -> Result<Solutions<'static, Grid>, SearchError> {
        let route = Route::new(&self.config, Job::List, puzzle)?;
        Solutions::open(&self.config.settings.budget, |meter| route.solutions(meter))
    }

    /// Passes each solution to `visit` until it breaks, and counts them. Unlike
    /// [`solutions`](Self::solutions) this uses all the threads; the order does not depend on them.
    pub fn for_each(
        &self,
        puzzle: &Puzzle,
        visit: impl FnMut(Grid) -> ControlFlow<()>,
    ) -> Result<Outcome<Count>, SearchError> {
        let route = Route::new(&self.config, Job::List, puzzle)?;
        let budget = &self.config.settings.budget;
        visit_and_count(budget, visit, |meter, visit| {
            route.list(budget.most_solutions(), meter, visit)
        })
    }

    // The `_alone` methods search one puzzle outside the vector lanes. Their `lane` is the work that
    // a lane has spent on the puzzle before giving up, if one has tried.

    fn solve_alone(
        &self,
        puzzle: &Puzzle,
        lane: Option<&Stats>,
    ) -> Result<Outcome<Answer<Grid>>, SearchError> {
        let (route, mut meter) = Route::after(&self.config, Job::Solve, puzzle, lane)?;
        let first = route.first(1, &mut meter)?.pop();
        Ok(meter.outcome(Answer::of(first, meter.stop)))
    }

    fn check_alone(
        &self,
        puzzle: &Puzzle,
        lane: Option<&Stats>,
    ) -> Result<Outcome<Verdict<Grid>>, SearchError> {
        let (route, mut meter) = Route::after(&self.config, Job::Check, puzzle, lane)?;
        let found = route.first(2, &mut meter)?;
        Ok(meter.outcome(Verdict::of(found.into_iter(), meter.stop)))
    }

    fn count_alone(
        &self,
        puzzle: &Puzzle,
        lane: Option<&Stats>,
    ) -> Result<Outcome<Count>, SearchError> {
        let (route, mut meter) = Route::after(&self.config, Job::Count, puzzle, lane)?;
        let found = route.count(&mut meter)?;
        Ok(meter.counted(found, &self.config.settings.budget))
    }
}

const BATCH_ANSWERS_ALL: &str = "a batch answers every puzzle";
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
