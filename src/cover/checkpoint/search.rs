//! The jobs of a [`Search`] that start a checkpoint and count on from one.

use std::time::Duration;

use num_bigint::BigUint;

use super::{Checkpoint, Fingerprint, LongCount, Save, Shard};
use crate::cover::search::Search;
use crate::cover::work::unit::Unit;
use crate::runtime::{Count, Halted, Job, Meter, Outcome, SearchError};

impl Search<'_> {
    /// The start of a count of one shard, which depends on neither the engine nor the threads.
    /// Cutting a large problem can take some seconds. The value is `None` if the budget's time runs
    /// out or it is cancelled. It spends no nodes.
    ///
    /// # Errors
    /// If the engine could not go on from it.
    pub fn checkpoint(&self, shard: Shard) -> Result<Outcome<Option<Checkpoint>>, SearchError> {
        self.engine.require(Job::Resume)?;
        let mut meter = Meter::start(&self.settings.budget);
        let whole = self.unit()?;
        let started = self.long_count(&whole, &mut meter).and_then(|count| {
            let units = count.cut(shard.total(), self.settings.uses_symmetry, &mut meter)?;
            Ok(count.start(units, shard))
        });
        Ok(meter.outcome(started.ok()))
    }

    /// Counts on from a checkpoint, and leaves it where the count ends or is stopped. Meanwhile
    /// `save` is given the state, as often as `every` allows.
    pub fn resume(
        &self,
        checkpoint: &mut Checkpoint,
        every: Duration,
        mut save: impl FnMut(&Checkpoint),
    ) -> Result<Outcome<Count>, SearchError> {
        self.engine.require(Job::Resume)?;
        let mut meter = Meter::start(&self.settings.budget);
        let whole = self.unit()?;
        // Until the checkpoint is known to be of this problem, its count says nothing.
        let Ok(count) = self.long_count(&whole, &mut meter) else {
            return Ok(meter.counted(BigUint::ZERO, &self.settings.budget));
        };
        let run = self.run(self.matrix);
        let save = Save { every, save: &mut save };
        let known = count.resume(run, checkpoint, save, &mut meter)?;
        Ok(meter.counted(known, &self.settings.budget))
    }

    fn long_count<'a>(
        &'a self,
        whole: &'a Unit,
        meter: &mut Meter,
    ) -> Result<LongCount<'a>, Halted> {
        let fingerprint = Fingerprint::of("cover").matrix(self.matrix, meter)?.unit(whole).finish();
        Ok(LongCount { matrix: self.matrix, whole, fingerprint, stored_numbers: None })
    }
}
