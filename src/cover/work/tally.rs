//! Adds up the counts of units, on all threads.

use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::unit::{Unit, WHOLE_SHARE};
use crate::runtime::split::{Splittable, Stretch};
use crate::runtime::{Finished, Meter, Order, Settings, TaskQueue};

/// The covers that a stretch has found in a unit, without the unit's weight, and the rest of the unit.
pub(crate) type Counted = Stretch<Unit, BigUint>;

impl Counted {
    /// The count was stopped before it began.
    pub const NOTHING: Self = Self { found: BigUint::ZERO, rest: None };
    pub const NO_COVER: Self = Self { found: BigUint::ZERO, rest: Some(Vec::new()) };

    /// The result of a method that cannot hand on a part of a unit.
    pub fn whole_or_cut(found: BigUint, is_whole: bool) -> Self {
        Self { found, rest: is_whole.then(Vec::new) }
    }
}

/// A way to count units on any thread.
pub(crate) type UnitCount<'a> = dyn Splittable<Unit = Unit, Found = BigUint> + 'a;

/// Counts the units of a problem that is known to have no cover.
pub(crate) struct NoCovers;

impl Splittable for NoCovers {
    type Unit = Unit;
    type Found = BigUint;

    fn search_stretch(&self, _: &Unit, _: &mut Meter) -> Counted {
        Counted::NO_COVER
    }

    fn stretch_bytes(&self) -> usize {
        0
    }
}

/// What a stretch adds to a tally.
struct Addition {
    /// The covers, with the unit's weight.
    found: BigUint,
    /// Whether the units that are left lack these covers. If not, the unit is to be counted again.
    is_firm: bool,
    /// The share of the work that is done with it.
    share: u64,
}

/// A count under way: the whole is `found` plus the weighted counts of `units`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub found: BigUint,
    pub units: Vec<Unit>,
}

/// Is called after each stretch, with a function that makes a copy of the tally.
pub(crate) type Observer<'a> = dyn FnMut(&dyn Fn() -> Tally) + 'a;

impl Tally {
    /// Counts on until the end, the `limit` on covers, the meter's stop, or its work is `until`.
    /// Returns the covers that are known to exist, which may include some of units that are left.
    pub fn advance(
        &mut self,
        settings: &Settings,
        limit: Option<u64>,
        until: u64,
        meter: &mut Meter,
        count: &UnitCount<'_>,
        observe: &mut Observer<'_>,
    ) -> BigUint {
        let work = |unit: &Unit, meter: &mut Meter| {
            let Counted { found, rest } = count.search_stretch(unit, meter);
            let is_firm = rest.is_some();
            let rest = rest.unwrap_or_else(|| vec![unit.clone()]);
            let share = unit.share.saturating_sub(rest.iter().map(|unit| unit.share).sum());
            let result = Addition { found: found * unit.weight, is_firm, share };
            Finished { result, bytes: 0, rest }
        };
        let limit = limit.map(BigUint::from);
        let progress = meter.progress();
        let mut left: u64 = self.units.iter().map(|unit| unit.share).sum();
        let mut queue = TaskQueue::new(std::mem::take(&mut self.units), Order::AsPaused);
        let mut known = self.found.clone();
        let firm = &mut self.found;
        queue.run(settings, count.stretch_bytes(), meter, work, |addition, queue, meter| {
            known += &addition.found;
            if addition.is_firm {
                *firm += addition.found;
            }
            left = left.saturating_sub(addition.share);
            if let Some(progress) = &progress {
                progress.set(1.0 - left as f64 / WHOLE_SHARE as f64, known.clone());
            }
            // Once the count is stopped, only its end is worth the time that a copy takes.
            if meter.stop.is_none() {
                observe(&|| Self {
                    found: firm.clone(),
                    units: queue.unfinished().cloned().collect(),
                });
            }
            let is_enough =
                limit.as_ref().is_some_and(|limit| known >= *limit) || meter.work >= until;
            if is_enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        self.units = queue.unfinished().cloned().collect();
        known
    }
}
