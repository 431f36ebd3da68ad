//! Adds up the counts of units, on all threads.

use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::unit::{Unit, WHOLE_SHARE};
use crate::runtime::{Finished, Meter, Order, Settings, TaskQueue};

/// Covers of a unit, without its weight.
pub(crate) struct Counted {
    pub found: BigUint,
    /// The units that hold all its other covers; `None` if it was cut short and cannot say.
    pub rest: Option<Vec<Unit>>,
}

impl Counted {
    pub const NOTHING: Self = Self { found: BigUint::ZERO, rest: None };

    /// By a method that cannot hand on a part of a unit.
    pub fn whole_or_cut(found: BigUint, is_whole: bool) -> Self {
        Self { found, rest: is_whole.then(Vec::new) }
    }
}

/// A way to count units on any thread.
pub(crate) struct CountUnit<'a> {
    pub count: &'a (dyn Fn(&Unit, &mut Meter) -> Counted + Sync),
    /// A bound on what one call holds.
    pub bytes: usize,
}

/// A count under way: the whole is `found` plus the weighted counts of `units`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub found: BigUint,
    pub units: Vec<Unit>,
}

/// Is shown the tally after each step, as a function that takes a copy of it.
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
        count: &CountUnit<'_>,
        observe: &mut Observer<'_>,
    ) -> BigUint {
        let work = |unit: &Unit, meter: &mut Meter| {
            let Counted { found, rest } = (count.count)(unit, meter);
            let is_firm = rest.is_some();
            let rest = rest.unwrap_or_else(|| vec![unit.clone()]);
            let share = unit.share.saturating_sub(rest.iter().map(|unit| unit.share).sum());
            Finished { result: (found * unit.weight, is_firm, share), bytes: 0, rest }
        };
        let limit = limit.map(BigUint::from);
        let progress = meter.progress();
        let mut left: u64 = self.units.iter().map(|unit| unit.share).sum();
        let mut queue = TaskQueue::new(std::mem::take(&mut self.units), Order::AsPaused);
        let mut known = self.found.clone();
        let firm = &mut self.found;
        queue.run(settings, count.bytes, meter, work, |(found, is_firm, share), queue, meter| {
            known += &found;
            *firm += if is_firm { found } else { BigUint::ZERO };
            left = left.saturating_sub(share);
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
