//! A short race, for the jobs that only one engine at a time can do.

use num_bigint::BigUint;

use super::auto;
use super::count_race::CountRace;
use super::roster::Roster;
use crate::cover::engines::Method;
use crate::cover::model::Matrix;
use crate::cover::work::reduction::Reduction;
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
    let trial = meter.aside(|meter| {
        let rest = Reduction::new(matrix, whole, meter)?.matrix;
        let all = auto::counters(&rest, &settings).filter(|_| methods.is_empty());
        let mut race =
            CountRace::new(Roster::new(&rest, &settings, all.chain(methods.iter().copied())), None);
        let work = TRIAL_WORK + TRIAL_WORK_PER_ENTRY * rest.entry_count() as u64;
        let mut is_done = race.run(work, meter);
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

/// How many units a count in this many shards is cut into. It depends on no setting.
pub(in crate::cover) fn units_wanted(
    matrix: &Matrix,
    whole: &Unit,
    shards: usize,
    meter: &mut Meter,
) -> Result<usize, Halted> {
    let is_memo =
        matches!(of_count(matrix, whole, &[], CUTTING_MEMORY, meter)?.leader, Method::Memo(_));
    Ok(match (is_memo, shards) {
        (true, 1) => 1,
        (true, _) => MEMO_UNITS_PER_SHARD.saturating_mul(shards),
        (false, _) => UNITS_PER_SHARD.saturating_mul(shards),
    })
}
