//! Cuts a count into the units of a checkpoint, and chooses the engine that counts them.
//!
//! Only one engine at a time can work on a checkpoint, so a short race, the *trial*, chooses it.

use num_bigint::BigUint;

use super::Run;
use super::count::CountRace;
use crate::cover::auto::{self, TreePosition};
use crate::cover::contenders::{Roster, announce};
use crate::cover::engine::Engine;
use crate::cover::engines::Method;
use crate::cover::model::Matrix;
use crate::cover::symmetry::{self, Branches};
use crate::cover::work::reduction::Reduction;
use crate::cover::work::split::split;
use crate::cover::work::tally::{NoCovers, UnitCount};
use crate::cover::work::unit::Unit;
use crate::runtime::{Halt, Halted, Job, MIB, Meter, Settings};

// Shards of one count must all make the same cut, so these figures are apart from those of `auto`.

/// The work of a trial, beside so much for each entry, which lets every engine set itself up.
const TRIAL_WORK: u64 = 20_000_000;
const TRIAL_WORK_PER_ENTRY: u64 = 1000;
/// The choice is final, so a `memo` that is slow to start gets this many times as long again.
const EXTENSIONS: usize = 8;
/// The trial for a cut has this much memory, whatever the limit.
const CUTTING_MEMORY: usize = 24 * MIB;
/// Enough that each shard gets its share of large and of small units.
const UNITS_PER_SHARD: usize = 256;
/// Shards share no cache, so `memo` is best left with few units.
const MEMO_UNITS_PER_SHARD: usize = 4;
/// The most units of a cut, however many shards there are.
const MOST_UNITS: usize = 1 << 17;

impl Run<'_> {
    /// Gives `count` the means to count the units of a checkpoint of `whole`.
    pub fn count_units<T>(
        self,
        whole: &Unit,
        meter: &mut Meter,
        count: impl FnOnce(&UnitCount<'_>, &mut Meter) -> T,
    ) -> Result<T, Halt> {
        let Self { matrix, settings, .. } = self;
        let named = self.named_methods(Job::Resume)?;
        let trial = Trial::run(matrix, whole, named, settings.memory(), meter)?;
        announce(trial.leader, matrix, settings, meter);
        if trial.is_refuted {
            return Ok(count(&NoCovers, meter));
        }
        // The trial was of a part of the problem, and the whole may be too wide for `memo`.
        for method in [trial.leader, auto::tree_search(matrix.size(), settings)] {
            if !Engine::method_supports(method, Job::Resume) {
                continue;
            }
            let roster = Roster::new(matrix, settings, &[method]);
            let mut counter = roster.unit_counter(roster.members[0], settings.budget.solutions);
            if counter.prepare(meter).is_ok() {
                return Ok(count(&counter, meter));
            }
            if !meter.take_memory_stop() {
                break;
            }
        }
        Err(Halted.into())
    }

    /// Whether `auto` is to choose, and shows in a short trial that there is no cover.
    pub(in crate::cover) fn is_soon_refuted(self, meter: &mut Meter) -> bool {
        if self.engine != Engine::Auto {
            return false;
        }
        let trial = Trial::run(self.matrix, &Unit::default(), &[], self.settings.memory(), meter);
        trial.is_ok_and(|trial| trial.is_refuted)
    }
}

struct Trial {
    /// The method that has finished the count, or seems nearest to that.
    leader: &'static Method,
    /// Whether it is proved that there is no cover.
    is_refuted: bool,
}

impl Trial {
    /// Races the `named` methods, or those of `auto` if there are none, on one thread. It spends no
    /// nodes, or else a count that is resumed with a small budget again and again would never get
    /// past its trial.
    fn run(
        matrix: &Matrix,
        whole: &Unit,
        named: &[&'static Method],
        memory: usize,
        meter: &mut Meter,
    ) -> Result<Self, Halted> {
        if let [leader] = *named {
            return Ok(Self { leader, is_refuted: false });
        }
        let mut settings = Settings::default();
        settings.set_memory(memory);
        settings.uses_symmetry = false;
        let trial = meter.aside(|meter| {
            let rest = Reduction::new(matrix, whole, meter)?.matrix;
            let methods =
                if named.is_empty() { auto::counters(&rest, &settings) } else { named.to_vec() };
            let mut race = CountRace::new(Roster::new(&rest, &settings, &methods));
            let mut ending = race.run(trial_work(&rest), meter);
            for _ in 0..EXTENSIONS {
                if !ending.is_finished() && race.has_promising_memo() && !race.leader().is_memo() {
                    ending = race.run(TRIAL_WORK, meter);
                }
            }
            // The count itself may still fit.
            meter.take_memory_stop();
            let is_refuted = ending.is_finished() && race.found() == BigUint::ZERO;
            Ok(Self { leader: race.leader(), is_refuted })
        })?;
        if meter.stop.is_none() { Ok(trial) } else { Err(Halted) }
    }
}

/// The units of a count in this many shards. Of the settings, only the use of symmetry matters.
pub(in crate::cover) fn cut(
    matrix: &Matrix,
    whole: &Unit,
    shards: usize,
    uses_symmetry: bool,
    meter: &mut Meter,
) -> Result<Vec<Unit>, Halted> {
    let is_memo = Trial::run(matrix, whole, &[], CUTTING_MEMORY, meter)?.leader.is_memo();
    let mut units = vec![whole.clone()];
    if is_memo && shards == 1 {
        return Ok(units);
    }
    if uses_symmetry && !is_memo && symmetry::bytes(matrix.size()) <= CUTTING_MEMORY {
        let effort = auto::effort_for_symmetry(trial_work(matrix), TreePosition::Leading);
        let branches = Branches::new(matrix, whole, f64::INFINITY, effort, meter)?;
        if auto::is_worth_starting_over(branches.part(), 1.0) {
            units = branches.units();
        }
    }
    let per_shard = if is_memo { MEMO_UNITS_PER_SHARD } else { UNITS_PER_SHARD };
    let units = split(matrix, units, per_shard.saturating_mul(shards).min(MOST_UNITS), meter);
    // A cut that was halted is not the one that the other shards make.
    if meter.stop.is_none() { Ok(units) } else { Err(Halted) }
}

fn trial_work(matrix: &Matrix) -> u64 {
    TRIAL_WORK + TRIAL_WORK_PER_ENTRY * matrix.entry_count() as u64
}
