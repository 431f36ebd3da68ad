//! A short race, for the jobs that only one engine at a time can do.

use num_bigint::BigUint;

use super::auto;
use super::count_race::CountRace;
use super::roster::Roster;
use crate::cover::engines::Method;
use crate::cover::model::Matrix;
use crate::cover::symmetry::{self, Branches};
use crate::cover::work::reduction::Reduction;
use crate::cover::work::split::split;
use crate::cover::work::unit::Unit;
use crate::runtime::{Halted, MIB, Meter, Settings, Stop};

/// The work of a trial, beside so much for each entry, which lets every engine set itself up.
const TRIAL_WORK: u64 = 20_000_000;
const TRIAL_WORK_PER_ENTRY: u64 = 1000;
/// The choice is for good, so a `memo` that is slow to start gets this many times as long again.
const EXTENSIONS: usize = 8;
/// Every shard must make the same cut, so the trial for it has this much whatever the limit.
const CUTTING_MEMORY: usize = 24 * MIB;
/// Enough that each shard gets its share of large and of small units.
const UNITS_PER_SHARD: usize = 256;
/// Shards share no cache, so `memo` is best left with few units.
const MEMO_UNITS_PER_SHARD: usize = 4;
/// However many shards there are.
const MOST_UNITS: usize = 1 << 17;

pub(in crate::cover) struct Trial {
    /// What has finished the count, or seems nearest to that.
    pub leader: Method,
    /// Whether it is proved that there is no cover.
    pub is_refuted: bool,
}

/// Races `methods`, or those of `auto` if there are none, on one thread. The trial spends no nodes,
/// or else a count that is resumed with a small budget again and again would never get past it.
pub(in crate::cover) fn of_count(
    matrix: &Matrix,
    whole: &Unit,
    methods: &[Method],
    memory: usize,
    meter: &mut Meter,
) -> Result<Trial, Halted> {
    if let [leader] = *methods {
        return Ok(Trial { leader, is_refuted: false });
    }
    let mut settings = Settings::default();
    settings.set_memory(memory);
    settings.uses_symmetry = false;
    let trial = meter.aside(|meter| {
        let rest = Reduction::new(matrix, whole, meter)?.matrix;
        let all = auto::counters(&rest, &settings).filter(|_| methods.is_empty());
        let mut race =
            CountRace::new(Roster::new(&rest, &settings, all.chain(methods.iter().copied())), None);
        let mut is_done = race.run(trial_work(&rest), meter);
        for _ in 0..EXTENSIONS {
            if !is_done && race.has_promising_memo && matches!(race.leader(), Method::Walk(_)) {
                is_done = race.run(TRIAL_WORK, meter);
            }
        }
        meter.stop.take_if(|stop| *stop == Stop::Memory);
        Ok(Trial { leader: race.leader(), is_refuted: is_done && race.found() == BigUint::ZERO })
    })?;
    if meter.stop.is_none() { Ok(trial) } else { Err(Halted) }
}

/// The units of a count in this many shards. They depend on no other setting.
pub(in crate::cover) fn cut(
    matrix: &Matrix,
    whole: &Unit,
    shards: usize,
    uses_symmetry: bool,
    meter: &mut Meter,
) -> Result<Vec<Unit>, Halted> {
    let is_memo =
        matches!(of_count(matrix, whole, &[], CUTTING_MEMORY, meter)?.leader, Method::Memo(_));
    let mut units = vec![whole.clone()];
    if is_memo && shards == 1 {
        return Ok(units);
    } else if uses_symmetry && !is_memo && symmetry::bytes(matrix.size()) <= CUTTING_MEMORY {
        let effort = auto::effort_for_symmetry(trial_work(matrix), true);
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
