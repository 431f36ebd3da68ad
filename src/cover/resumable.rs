//! Counts one shard from its start or from a checkpoint file, and saves it along the way.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use num_bigint::BigUint;

use super::checkpoint::{Checkpoint, CheckpointFile, Shard, ShardResult};
use super::interface::Jobs;
use crate::runtime::{Count, Outcome, SearchError};

/// A count of one shard that can be kept in a file, so that a later run goes on where it stopped.
///
/// ```
/// use quadrille::{ResumableCount, Shard, cover::Problem};
///
/// let problem: Problem = "a\n a\n a".parse()?;
/// let folder = tempfile::tempdir()?;
/// let count = ResumableCount::new(Shard::WHOLE).file(folder.path().join("run.checkpoint"));
/// let run = count.run(&mut problem.search(), &mut |error| eprintln!("cannot save: {error}"))?;
/// run.last_save?;
/// assert_eq!(run.outcome.value.to_string(), "2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct ResumableCount {
    shard: Shard,
    path: Option<PathBuf>,
    interval: Duration,
}

/// What one run of a [`ResumableCount`] achieved.
#[derive(Debug)]
#[non_exhaustive]
#[must_use = "the last save may have failed"]
pub struct ResumableRun {
    /// The solutions of the shard that are known, those of earlier runs included.
    pub outcome: Outcome<Count>,
    /// What [`ShardResult::merge`] needs of this shard.
    pub result: ShardResult,
    /// The save at the end. If it failed, the count is still true, but the file has an earlier state.
    pub last_save: io::Result<()>,
}

/// Why a [`ResumableCount`] did not start. An existing file is left as it was.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ResumeError {
    /// The file cannot be [opened](CheckpointFile::open).
    #[error(transparent)]
    Open(io::Error),
    /// The file holds another shard.
    #[error("it is for shard {stored}, not {wanted}")]
    #[non_exhaustive]
    OtherShard {
        /// The shard in the file.
        stored: Shard,
        /// The shard that was asked for.
        wanted: Shard,
    },
    /// A new file cannot be written.
    #[error(transparent)]
    FirstSave(io::Error),
    /// The search was refused, for example since the file is of [another problem](SearchError::OtherProblem).
    #[error(transparent)]
    Search(#[from] SearchError),
}

impl ResumableCount {
    /// The default time between saves, which is the most work that a crash loses.
    pub const DEFAULT_INTERVAL: Duration = Duration::from_secs(60);

    /// A count of this shard that is kept in no file.
    pub fn new(shard: Shard) -> Self {
        Self { shard, path: None, interval: Self::DEFAULT_INTERVAL }
    }

    /// Saves the count to this file, and resumes from the file if it exists.
    pub fn file(mut self, path: impl AsRef<Path>) -> Self {
        self.path = Some(path.as_ref().to_owned());
        self
    }

    /// Sets the time between saves.
    pub fn save_every(mut self, interval: Duration) -> Self {
        self.interval = interval;
        self
    }

    /// Counts until the shard is finished or the budget of `jobs` runs out.
    ///
    /// A disk that is full for a while is no reason to drop a long count. So a save that fails along
    /// the way is passed to `on_failed_save`, and the count goes on.
    ///
    /// # Errors
    /// If the count cannot start.
    pub fn run<S>(
        &self,
        jobs: &mut dyn Jobs<Solution = S>,
        on_failed_save: &mut dyn FnMut(io::Error),
    ) -> Result<ResumableRun, ResumeError> {
        let (mut file, stored) = self.open()?;
        let mut save = |checkpoint: &Checkpoint| match &mut file {
            Some(file) => file.save(checkpoint),
            None => Ok(()),
        };

        let whole_budget = jobs.budget_mut().clone();
        let mut checkpoint = if let Some(stored) = stored {
            stored
        } else {
            let mut started = jobs.checkpoint(self.shard)?;
            let Some(fresh) = started.value.take() else {
                let outcome = started.map(|_| Count::AtLeast(BigUint::ZERO));
                let result = ShardResult::unstarted(self.shard);
                return Ok(ResumableRun { outcome, result, last_save: Ok(()) });
            };
            // Saving at once shows a file that cannot be written before any work is at stake.
            save(&fresh).map_err(ResumeError::FirstSave)?;
            *jobs.budget_mut() = whole_budget.clone().after(&started.stats);
            fresh
        };

        let resumed = jobs.resume(&mut checkpoint, self.interval, &mut |state| {
            if let Err(error) = save(state) {
                on_failed_save(error);
            }
        });
        *jobs.budget_mut() = whole_budget;
        let outcome = resumed?;
        let last_save = save(&checkpoint);
        Ok(ResumableRun { outcome, result: checkpoint.result(), last_save })
    }

    /// Claims the file if there is to be one, and reads the checkpoint in it if it exists.
    fn open(&self) -> Result<(Option<CheckpointFile>, Option<Checkpoint>), ResumeError> {
        let Some(path) = &self.path else { return Ok((None, None)) };
        let (file, stored) = CheckpointFile::open(path).map_err(ResumeError::Open)?;
        if let Some(stored) = &stored
            && stored.shard() != self.shard
        {
            return Err(ResumeError::OtherShard { stored: stored.shard(), wanted: self.shard });
        }
        Ok((Some(file), stored))
    }
}
