//! A puzzle bound to a solver, which offers the same jobs as the search of an exact cover.

use std::borrow::Cow;
use std::time::Duration;

use super::Solver;
use crate::cover::checkpoint::{Checkpoint, Shard};
use crate::cover::estimate::{Estimate, Sampling};
use crate::cover::interface::{Jobs, Visitor};
use crate::cover::jobs::{Class, Classes};
use crate::runtime::{Answer, Budget, Count, Outcome, SearchError, Solutions, Verdict};
use crate::sudoku::grid::Grid;
use crate::sudoku::model::Puzzle;

/// A search of one puzzle, made by [`Solver::search`]. Its methods are those of [`Jobs`].
///
/// ```
/// use quadrille::{Jobs, sudoku::{Puzzle, Solver}};
///
/// let puzzle: Puzzle = "................".parse()?;
/// assert_eq!(Solver::new().search(&puzzle).count()?.value.to_string(), "288");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Search<'a> {
    /// It is copied only if the budget is changed.
    pub(super) solver: Cow<'a, Solver>,
    pub(super) puzzle: &'a Puzzle,
}

impl Solver {
    /// Binds a puzzle to these settings, for code that takes any [`Jobs`].
    pub fn search<'a>(&'a self, puzzle: &'a Puzzle) -> Search<'a> {
        Search { solver: Cow::Borrowed(self), puzzle }
    }
}

impl Jobs for Search<'_> {
    type Solution = Grid;

    fn budget_mut(&mut self) -> &mut Budget {
        &mut self.solver.to_mut().config.settings.budget
    }

    fn solve(&self) -> Result<Outcome<Answer<Grid>>, SearchError> {
        self.solver.solve(self.puzzle)
    }

    fn check(&self) -> Result<Outcome<Verdict<Grid>>, SearchError> {
        self.solver.check(self.puzzle)
    }

    fn count(&self) -> Result<Outcome<Count>, SearchError> {
        self.solver.count(self.puzzle)
    }

    fn solutions(&self) -> Result<Solutions<'_, Grid>, SearchError> {
        self.solver.solutions(self.puzzle)
    }

    fn for_each(&self, visit: Visitor<'_, Grid>) -> Result<Outcome<Count>, SearchError> {
        self.solver.for_each(self.puzzle, visit)
    }

    fn for_each_sample(
        &self,
        count: u64,
        seed: u64,
        visit: Visitor<'_, Grid>,
    ) -> Result<Outcome<Count>, SearchError> {
        self.solver.for_each_sample(self.puzzle, count, seed, visit)
    }

    fn count_distinct(&self) -> Result<Outcome<Classes>, SearchError> {
        self.solver.count_distinct(self.puzzle)
    }

    fn for_each_class(
        &self,
        visit: Visitor<'_, Class<Grid>>,
    ) -> Result<Outcome<Classes>, SearchError> {
        self.solver.for_each_class(self.puzzle, visit)
    }

    fn estimate(&self, sampling: Sampling) -> Result<Outcome<Estimate>, SearchError> {
        self.solver.estimate(self.puzzle, sampling)
    }

    fn checkpoint(&self, shard: Shard) -> Result<Outcome<Option<Checkpoint>>, SearchError> {
        self.solver.checkpoint(self.puzzle, shard)
    }

    fn resume(
        &self,
        checkpoint: &mut Checkpoint,
        every: Duration,
        save: &mut dyn FnMut(&Checkpoint),
    ) -> Result<Outcome<Count>, SearchError> {
        self.solver.resume(self.puzzle, checkpoint, every, save)
    }
}
