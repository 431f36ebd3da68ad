//! Adds up the counts of units, on all threads.

use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::unit::{Unit, WHOLE_SHARE};
use crate::cover::drive::run::Settings;
use crate::runtime::{Leg, Meter, Relay};

/// Counts covers of a unit, without its weight. Returns them with the units that hold all the
/// others, or with `None` if it was cut short and cannot say which those are.
pub(crate) type CountUnit<'a> =
    dyn Fn(&Unit, &mut Meter) -> (BigUint, Option<Vec<Unit>>) + Sync + 'a;

/// A count under way: the whole is `found` plus the weighted counts of `units`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Tally {
    pub found: BigUint,
    pub units: Vec<Unit>,
}

/// Is shown the tally after each step, as a function that takes a copy of it.
pub(crate) type Observer<'a> = dyn FnMut(&dyn Fn() -> Tally) + 'a;

impl Tally {
    /// Counts on until the end, the limit or the meter's stop. Returns the covers that are
    /// known to exist, which may include some of units that are left.
    pub fn advance(
        &mut self,
        settings: &Settings,
        meter: &mut Meter,
        count: &CountUnit<'_>,
        observe: &mut Observer<'_>,
    ) -> BigUint {
        let leg = |unit: &Unit, meter: &mut Meter| {
            let (found, rest) = count(unit, meter);
            let is_firm = rest.is_some();
            let rest = rest.unwrap_or_else(|| vec![unit.clone()]);
            let share = unit.share.saturating_sub(rest.iter().map(|unit| unit.share).sum());
            Leg { result: (found * unit.weight, is_firm, share), rest }
        };
        let (limit, progress) = (settings.budget.solutions.map(BigUint::from), meter.progress());
        let mut left: u64 = self.units.iter().map(|unit| unit.share).sum();
        let (mut relay, mut known) =
            (Relay::new(std::mem::take(&mut self.units), false), self.found.clone());
        let firm = &mut self.found;
        relay.run(settings.threads, meter, leg, |(found, is_firm, share), relay| {
            known += &found;
            *firm += if is_firm { found } else { BigUint::ZERO };
            left -= share;
            if let Some(progress) = &progress {
                progress.set(1.0 - left as f64 / WHOLE_SHARE as f64, known.clone());
            }
            observe(&|| Self { found: firm.clone(), units: relay.unfinished().cloned().collect() });
            let is_enough = limit.as_ref().is_some_and(|limit| known >= *limit);
            if is_enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        self.units = relay.unfinished().cloned().collect();
        known
    }
}
