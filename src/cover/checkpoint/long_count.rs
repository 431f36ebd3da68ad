//! Starts checkpoints and counts on from them, for either kind of problem.

use std::time::Duration;

use num_bigint::BigUint;

use super::fingerprint::Fingerprint;
use super::shard::Shard;
use super::state::Checkpoint;
use super::stored::Share;
use crate::cover::jobs::{Run, resume};
use crate::cover::model::Matrix;
use crate::cover::work::split::scatter;
use crate::cover::work::tally::{Tally, UnitCount};
use crate::cover::work::unit::{Unit, WHOLE_SHARE};
use crate::runtime::{Halted, Instant, Meter, SearchError, Settings};

/// Is given the checkpoint at intervals.
pub(crate) struct Save<'a> {
    pub every: Duration,
    pub save: &'a mut dyn FnMut(&Checkpoint),
}

pub(crate) struct LongCount<'a> {
    pub matrix: &'a Matrix,
    pub whole: &'a Unit,
    pub fingerprint: String,
    /// The ascending numbers under which the matrix's options are stored, unless they are stored as they are.
    pub stored_numbers: Option<Vec<u32>>,
}

impl LongCount<'_> {
    /// The usual way to cut the whole up for `shards`. It depends on no other setting.
    pub fn cut(
        &self,
        shards: u32,
        uses_symmetry: bool,
        meter: &mut Meter,
    ) -> Result<Vec<Unit>, Halted> {
        resume::cut(self.matrix, self.whole, shards as usize, uses_symmetry, meter)
    }

    /// Deals the units round, and keeps those of one shard.
    pub fn start(&self, units: Vec<Unit>, shard: Shard) -> Checkpoint {
        let units = self.stored(scatter(units));
        let split = units.iter().fold(Fingerprint::of("split"), Fingerprint::unit).finish();
        let of_shard =
            units.into_iter().skip(shard.index() as usize - 1).step_by(shard.total() as usize);
        let mut units = Vec::from_iter(of_shard);
        let shares = units.iter().map(|unit| unit.share).sum::<u64>().max(1);
        for unit in &mut units {
            unit.share =
                (u128::from(unit.share) * u128::from(WHOLE_SHARE) / u128::from(shares)) as u64;
        }
        let problem = self.fingerprint.clone();
        let finished = units.is_empty();
        let share = Share {
            problem,
            split,
            shard: shard.index(),
            shards: shard.total(),
            count: BigUint::ZERO,
            finished,
        };
        Checkpoint { share, units }
    }

    /// The count so far and the units that are left, if the checkpoint is of this problem.
    pub fn load(&self, checkpoint: &Checkpoint) -> Result<Tally, SearchError> {
        let Checkpoint { share, units } = checkpoint;
        let units = self.loaded(units).filter(|_| share.problem == self.fingerprint);
        Ok(Tally { found: share.count.clone(), units: units.ok_or(SearchError::OtherProblem)? })
    }

    /// Counts on with the run's engine, and returns the covers that are known to exist.
    pub fn resume(
        &self,
        run: Run<'_>,
        checkpoint: &mut Checkpoint,
        save: Save<'_>,
        meter: &mut Meter,
    ) -> Result<BigUint, SearchError> {
        let tally = self.load(checkpoint)?;
        if tally.units.is_empty() {
            return Ok(tally.found);
        }
        let before = tally.found.clone();
        let known = run.count_units(self.whole, meter, |count, meter| {
            self.advance(tally, checkpoint, run.settings, count, save, meter)
        });
        meter.or_unknown(known, before)
    }

    /// Counts on from the tally that was [loaded](Self::load) from `checkpoint`, and updates that.
    pub fn advance(
        &self,
        mut tally: Tally,
        checkpoint: &mut Checkpoint,
        settings: &Settings,
        count: &UnitCount<'_>,
        Save { every, save }: Save<'_>,
        meter: &mut Meter,
    ) -> BigUint {
        let snapshot = |Tally { found, units }| {
            let share =
                Share { count: found, finished: units.is_empty(), ..checkpoint.share.clone() };
            Checkpoint { share, units: self.stored(units) }
        };
        meter.end_setup();
        let mut saved = Instant::now();
        let limit = settings.budget.solutions;
        let known = tally.advance(settings, limit, u64::MAX, meter, count, &mut |tally| {
            if saved.elapsed() >= every {
                save(&snapshot(tally()));
                saved = Instant::now();
            }
        });
        if tally.units.is_empty() {
            meter.finished_by(());
        }
        *checkpoint = snapshot(tally);
        known
    }

    fn stored(&self, mut units: Vec<Unit>) -> Vec<Unit> {
        if let Some(numbers) = &self.stored_numbers {
            let options =
                units.iter_mut().flat_map(|unit| unit.forced.iter_mut().chain(&mut unit.forbidden));
            for option in options {
                *option = numbers[*option as usize];
            }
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
                    None => Some(*option).filter(|&n| (n as usize) < self.matrix.options())?,
                };
            }
        }
        Some(units)
    }
}
