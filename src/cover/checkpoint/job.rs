//! Starts checkpoints and counts on from them, for either kind of problem.

use std::time::{Duration, Instant};

use super::checkpoint::Body;
use super::shard::Share;
use super::{Checkpoint, Fingerprint, Shard};
use crate::cover::drive::run::{Run, Settings};
use crate::cover::engine::Engine;
use crate::cover::work::split::{scatter, split};
use crate::cover::work::tally::{CountUnit, Tally};
use crate::cover::work::unit::{Unit, WHOLE_SHARE};
use crate::runtime::{Count, Meter, Outcome, SearchError};

/// Enough that each shard gets its share of large and of small units.
const UNITS_PER_SHARD: usize = 256;
const MOST_UNITS: usize = 1 << 18;

/// Is given the checkpoint at intervals.
pub(crate) struct Save<'a> {
    pub every: Duration,
    pub save: &'a mut dyn FnMut(&Checkpoint),
}

pub(crate) struct Job<'a> {
    pub run: Run<'a>,
    pub fingerprint: String,
    /// The ascending numbers under which the matrix's options are stored, unless those are its own.
    pub stored_numbers: Option<Vec<u32>>,
}

impl Job<'_> {
    /// The usual way to cut a unit up for `shards`. It depends on no setting.
    pub fn split(&self, whole: Unit, shards: u32) -> Vec<Unit> {
        let (matrix, settings) = (self.run.matrix, &Settings::default());
        let prefers_memo = Run { matrix, engine: Engine::Auto, settings }.prefers_memo(&whole);
        // Units share no cache, so `memo` is best left with few of them.
        let wanted = match (prefers_memo, shards as usize) {
            (true, 1) => return vec![whole],
            (true, shards) => 4 * shards,
            (false, shards) => UNITS_PER_SHARD.saturating_mul(shards),
        };
        split(matrix, vec![whole], wanted.min(MOST_UNITS))
    }

    /// Deals the units round, and keeps those of one shard.
    pub fn start(&self, units: Vec<Unit>, shard: Shard) -> Checkpoint {
        let units = self.stored(scatter(units));
        let split = units.iter().fold(Fingerprint::of("split"), Fingerprint::unit).finish();
        let own =
            units.into_iter().skip(shard.index() as usize - 1).step_by(shard.total() as usize);
        let mut units = Vec::from_iter(own);
        let shares = units.iter().map(|unit| unit.share).sum::<u64>().max(1);
        for unit in &mut units {
            unit.share =
                (u128::from(unit.share) * u128::from(WHOLE_SHARE) / u128::from(shares)) as u64;
        }
        let (problem, finished) = (self.fingerprint.clone(), units.is_empty());
        let (shard, shards, count) = (shard.index(), shard.total(), 0u8.into());
        Checkpoint(Body { share: Share { problem, split, shard, shards, count, finished }, units })
    }

    /// Counts on with the run's engine.
    pub fn resume(
        &self,
        checkpoint: &mut Checkpoint,
        whole: &Unit,
        save: Save<'_>,
    ) -> Result<Outcome<Count>, SearchError> {
        let mut meter = Meter::start(&self.run.settings.budget);
        let run = match self.run.engine {
            Engine::Auto if self.run.prefers_memo(whole) => {
                Run { engine: Engine::Memo, ..self.run }
            }
            Engine::Memo => self.run,
            Engine::Sat => return Err(self.run.engine.cannot("count")),
            _ => self.run.walking(&mut meter)?,
        };
        run.announce(&mut meter);
        self.resume_with(checkpoint, meter, &|unit, meter| run.count_unit(unit, meter), save)
    }

    pub fn resume_with(
        &self,
        checkpoint: &mut Checkpoint,
        mut meter: Meter,
        count: &CountUnit<'_>,
        Save { every, save }: Save<'_>,
    ) -> Result<Outcome<Count>, SearchError> {
        let Body { share, units } = &checkpoint.0;
        let units = self.loaded(units).filter(|_| share.problem == self.fingerprint);
        let units = units.ok_or(SearchError::OtherProblem)?;
        let mut tally = Tally { found: share.count.clone(), units };
        let snapshot = |Tally { found, units }| {
            let share = Share { count: found, finished: units.is_empty(), ..share.clone() };
            Checkpoint(Body { share, units: self.stored(units) })
        };
        meter.end_setup();
        let mut saved = Instant::now();
        let known = tally.advance(self.run.settings, &mut meter, count, &mut |tally| {
            if saved.elapsed() >= every {
                save(&snapshot(tally()));
                saved = Instant::now();
            }
        });
        if tally.units.is_empty() {
            meter.stop = None;
        }
        *checkpoint = snapshot(tally);
        Ok(meter.counted(known, &self.run.settings.budget))
    }

    fn stored(&self, mut units: Vec<Unit>) -> Vec<Unit> {
        if let Some(numbers) = &self.stored_numbers {
            let options =
                units.iter_mut().flat_map(|unit| unit.forced.iter_mut().chain(&mut unit.forbidden));
            options.for_each(|option| *option = numbers[*option as usize]);
        }
        units
    }

    /// `None` if a unit names an option that the problem lacks.
    fn loaded(&self, units: &[Unit]) -> Option<Vec<Unit>> {
        let mut units = units.to_vec();
        for unit in &mut units {
            for option in unit.forced.iter_mut().chain(&mut unit.forbidden) {
                *option = match &self.stored_numbers {
                    Some(numbers) => numbers.binary_search(option).ok()? as u32,
                    None => Some(*option).filter(|&n| (n as usize) < self.run.matrix.options())?,
                };
            }
        }
        Some(units)
    }
}
