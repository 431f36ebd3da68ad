//! Lists solutions in an order that does not depend on the number of threads, and without a gap.

use std::ops::ControlFlow;

use super::tree::TreeSearch;
use crate::cover::engines::walk::Advance;
use crate::cover::work::unit::Unit;
use crate::runtime::Order;
use crate::runtime::{Finished, Halted, Meter, TaskQueue};

/// A stretch ends early once its solutions hold this many options.
const OPTIONS_PER_STRETCH: usize = 1 << 17;
/// Where a stretch cannot end so soon, a thread keeps this many before it gives the unit back.
const MOST_KEPT_OPTIONS: usize = 1 << 21;
/// A thread has two such lists under way, and a vector may be twice as long as what it holds.
const KEPT_BYTES: usize = 3 * size_of::<u32>() * MOST_KEPT_OPTIONS;

/// Receives the options of each solution, and says whether to go on.
pub(crate) type Sink<'a> = dyn FnMut(&[u32]) -> ControlFlow<()> + 'a;

/// What another thread has made of a unit.
enum Listed {
    /// Each solution is its length, then its options. `is_cut` if some that follow are lost.
    Solutions { kept: Vec<u32>, is_cut: bool },
    /// There are too many to keep, so the caller's thread has to pass them on as it finds them.
    TooMany(Unit),
}

impl TreeSearch<'_> {
    /// Passes solutions to `sink`, at most `most` of them.
    pub fn list(self, most: u64, meter: &mut Meter, sink: &mut Sink) -> Result<(), Halted> {
        self.announce(meter);
        if most == 0 {
            return Ok(());
        }
        let (mut wanted, mut flow) = (most, ControlFlow::Continue(()));
        let mut pass_on = |options: &[u32]| {
            wanted -= 1;
            flow = sink(options);
            if wanted == 0 {
                flow = ControlFlow::Break(());
            }
            flow
        };
        // Most searches end within their first stretch, which needs neither threads nor storage.
        let rest = self.list_a_stretch(&Unit::default(), meter, &mut pass_on).unwrap_or_default();
        if self.settings.threads() == 1 {
            _ = self.list_here(rest, meter, &mut pass_on);
        } else if !rest.is_empty() {
            self.list_on_threads(rest, most, meter, &mut pass_on);
        }
        if flow.is_break() {
            // A thread that ran ahead may have used up the budget, but nothing is missing.
            meter.stop = None;
        }
        Ok(())
    }

    /// Breaks if `sink` does, or the meter stops.
    fn list_here(self, units: Vec<Unit>, meter: &mut Meter, sink: &mut Sink) -> ControlFlow<()> {
        let mut pending: Vec<Unit> = units.into_iter().rev().collect();
        while let Some(unit) = pending.pop() {
            match meter.may_go_on().then(|| self.list_a_stretch(&unit, meter, sink)) {
                Some(Some(rest)) => pending.extend(rest.into_iter().rev()),
                _ => return ControlFlow::Break(()),
            }
        }
        ControlFlow::Continue(())
    }

    fn list_on_threads(self, units: Vec<Unit>, most: u64, meter: &mut Meter, sink: &mut Sink) {
        let work = |unit: &Unit, meter: &mut Meter| self.keep_a_stretch(unit, most, meter);
        let accept = |listed, _: &TaskQueue<_, _>, meter: &mut Meter| match listed {
            Listed::TooMany(unit) => self.list_here(vec![unit], meter, sink),
            Listed::Solutions { kept, is_cut } => {
                let mut kept = &kept[..];
                while let [length, rest @ ..] = kept {
                    let options;
                    (options, kept) = rest.split_at(*length as usize);
                    sink(options)?;
                }
                // What later units have found must not follow a gap.
                if is_cut { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            }
        };
        let longest = size_of::<u32>() * (self.matrix.options() + 1);
        let kept_bytes =
            longest.saturating_mul(most.try_into().unwrap_or(usize::MAX)).min(KEPT_BYTES);
        let bytes = self.task_bytes().saturating_add(kept_bytes);
        TaskQueue::new(units, Order::OfTasks).run(self.settings, bytes, meter, work, accept);
    }

    fn keep_a_stretch(self, unit: &Unit, most: u64, meter: &mut Meter) -> Finished<Unit, Listed> {
        let (mut kept, mut found) = (Vec::new(), 0);
        let rest = self.list_a_stretch(unit, meter, &mut |options| {
            kept.push(options.len() as u32);
            kept.extend_from_slice(options);
            found += 1;
            let is_enough = found >= most || kept.len() > MOST_KEPT_OPTIONS;
            if is_enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        if kept.len() > MOST_KEPT_OPTIONS {
            return Finished::wholly(Listed::TooMany(unit.clone()));
        }
        kept.shrink_to_fit();
        let bytes = size_of_val(&kept[..]);
        let result = Listed::Solutions { kept, is_cut: rest.is_none() };
        Finished { result, bytes, rest: rest.unwrap_or_default() }
    }

    /// Returns what is left of the unit, or `None` if `sink` broke off or the rest is lost.
    fn list_a_stretch(self, unit: &Unit, meter: &mut Meter, sink: &mut Sink) -> Option<Vec<Unit>> {
        let (mut options, mut listed) = (Vec::new(), 0);
        self.walk_a_stretch(unit, meter, |walk, meter| {
            let enough = 2 * listed + OPTIONS_PER_STRETCH;
            loop {
                // A trail can be taken only at a pause, so the next step is made to be one.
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
                // Passing a solution on takes longer than a node, the more so if it is large.
                if sink(&options).is_break() || meter.busy(options.len()).is_err() {
                    return Advance::Solution;
                }
            }
        })
    }
}
