//! Lists solutions in an order that does not depend on the number of threads.
//!
//! The search is cut into stretches by node counts alone, on one thread as on many.

use std::ops::ControlFlow;

use super::race;
use super::run::Run;
use crate::cover::engine::Engine;
use crate::cover::engines::walk::Advance;
use crate::cover::work::unit::Unit;
use crate::runtime::{Leg, Meter, Relay, SearchError};

/// A stretch ends early once its solutions hold this many options, which bounds the memory.
const OPTIONS_PER_STRETCH: usize = 1 << 17;

/// Receives the options of each solution, and says whether to go on.
pub(crate) type Sink<'a> = dyn FnMut(&[u32]) -> ControlFlow<()> + 'a;

impl Run<'_> {
    /// Passes solutions to `sink`, at most `most` of them.
    pub fn list(self, most: u64, meter: &mut Meter, sink: &mut Sink) -> Result<(), SearchError> {
        let run = self.walking(meter)?;
        let (mut wanted, mut flow) = (most, ControlFlow::Continue(()));
        let mut pass_on = |options: &[u32]| {
            wanted -= 1;
            flow = sink(options);
            if wanted == 0 {
                flow = ControlFlow::Break(());
            }
            flow
        };
        if most == 0 {
            return Ok(());
        } else if self.engine == Engine::Auto
            && most <= race::MOST_SOLUTIONS
            && let Some(found) = run.race(most, meter)
        {
            _ = found.iter().try_for_each(|options| pass_on(options));
            return Ok(());
        }
        // Most searches end within their first stretch, which needs neither threads nor storage.
        let rest = run.list_a_stretch(&Unit::default(), meter, &mut pass_on);
        if !rest.is_empty() && meter.stop.is_none() {
            run.list_units(rest, most, meter, &mut pass_on);
        }
        if flow.is_break() {
            // A thread that ran ahead may have used up the budget, but nothing is missing.
            meter.stop = None;
        }
        Ok(())
    }

    fn list_units(self, units: Vec<Unit>, most: u64, meter: &mut Meter, sink: &mut Sink) {
        if self.settings.threads == 1 {
            let mut pending: Vec<Unit> = units.into_iter().rev().collect();
            let mut flow = ControlFlow::Continue(());
            while let Some(unit) = pending.pop().filter(|_| flow.is_continue() && meter.may_go_on())
            {
                let rest = self.list_a_stretch(&unit, meter, &mut |options| {
                    flow = sink(options);
                    flow
                });
                pending.extend(rest.into_iter().rev());
            }
            return;
        }
        let leg = |unit: &Unit, meter: &mut Meter| {
            let mut result: Vec<Box<[u32]>> = Vec::new();
            let rest = self.list_a_stretch(unit, meter, &mut |options| {
                result.push(options.into());
                let is_enough = result.len() as u64 >= most;
                if is_enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
            Leg { result, rest }
        };
        Relay::new(units, true).run(self.settings.threads, meter, leg, |solutions, _| {
            solutions.iter().try_for_each(|options| sink(options))
        });
    }

    /// Returns what is left of the unit, or nothing if `sink` broke off or the meter stopped.
    fn list_a_stretch(self, unit: &Unit, meter: &mut Meter, sink: &mut Sink) -> Vec<Unit> {
        let (mut options, mut listed) = (Vec::new(), 0);
        let rest = self.walk_a_stretch(unit, meter, |walk, meter| {
            let enough = 2 * listed + OPTIONS_PER_STRETCH;
            loop {
                let step = match listed < enough {
                    true => walk.advance(meter),
                    false => meter.within(0, |meter| walk.advance(meter)),
                };
                if step != Advance::Solution {
                    return step;
                }
                options.clear();
                walk.solution(&mut options);
                listed += options.len();
                if sink(&options).is_break() {
                    return Advance::Solution;
                }
            }
        });
        rest.unwrap_or_default()
    }
}
