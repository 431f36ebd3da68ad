//! Counts that are too long for one run.

use std::time::Duration;

use super::Solver;
use crate::cover::checkpoint::{Checkpoint, Save, Shard};
use crate::cover::estimate::{Estimate, Sampling};
use crate::runtime::{Count, Job, Meter, Outcome, SearchError};
use crate::sudoku::jobs::{Route, checkpoint};
use crate::sudoku::model::Puzzle;

impl Solver {
    /// Estimates the number of solutions from random paths down the search tree.
    pub fn estimate(
        &self,
        puzzle: &Puzzle,
        sampling: Sampling,
    ) -> Result<Outcome<Estimate>, SearchError> {
        let mut meter = Meter::start(&self.config.settings.budget);
        let estimate =
            Route::new(&self.config, Job::Estimate, puzzle)?.estimate(sampling, &mut meter);
        Ok(meter.outcome(meter.or_unknown(estimate, Estimate::unknown())?))
    }

    /// The start of a count of one shard of the puzzle, which depends on no setting but
    /// [`exploit_symmetry`](Self::exploit_symmetry). Cutting a large puzzle can take some seconds. The
    /// value is `None` if the budget's time runs out or it is cancelled. It spends no nodes.
    ///
    /// # Errors
    /// If the engine could not go on from it, or the matrix is too large.
    pub fn checkpoint(
        &self,
        puzzle: &Puzzle,
        shard: Shard,
    ) -> Result<Outcome<Option<Checkpoint>>, SearchError> {
        Route::new(&self.config, Job::Resume, puzzle)?;
        let mut meter = Meter::start(&self.config.settings.budget);
        let uses_symmetry = self.config.settings.uses_symmetry;
        let started = checkpoint::start(puzzle, shard, uses_symmetry, &mut meter).map(Some);
        Ok(meter.outcome(meter.or_unknown(started, None)?))
    }

    /// Counts on from a checkpoint, and leaves it where the count ends or is stopped. Meanwhile
    /// `save` is given the state, as often as `every` allows.
    pub fn resume(
        &self,
        puzzle: &Puzzle,
        checkpoint: &mut Checkpoint,
        every: Duration,
        mut save: impl FnMut(&Checkpoint),
    ) -> Result<Outcome<Count>, SearchError> {
        let budget = &self.config.settings.budget;
        let mut meter = Meter::start(budget);
        let save = Save { every, save: &mut save };
        let known = checkpoint::resume(&self.config, puzzle, checkpoint, save, &mut meter)?;
        Ok(meter.counted(known, budget))
    }
}
