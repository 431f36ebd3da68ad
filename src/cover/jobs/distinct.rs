//! Finds the group that sorts covers into classes, and lists the classes.
//!
//! Under a small group the engines list all covers, and a sieve lets one of each class through. Any
//! other group gets an [orderly search](super::class_search). [`burnside`](super::burnside) counts classes.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use super::Run;
use super::census::{Census, Class};
use super::class_search::{ClassSearch, class_of};
use crate::cover::auto;
use crate::cover::symmetry::{Action, Equivalence, Sieve};
use crate::cover::work::unit::Unit;
use crate::runtime::{Cancel, Halt, Job, Meter, Stop, Visit};

type ClassSink<'a> = Visit<'a, Class<Vec<u32>>>;

impl<'a> Run<'a> {
    /// The symmetries of this matrix that keep the unit.
    pub fn action(
        self,
        unit: &Unit,
        equivalence: Equivalence<'_>,
        census: &mut Census,
        meter: &mut Meter,
    ) -> Result<Action<'a>, Halt> {
        let action = Action::new(self.matrix, unit, equivalence, self.settings.ceiling(), meter)?;
        census.group_order = Some(action.order.clone());
        Ok(action)
    }

    /// Passes each class of this matrix's [`action`](Self::action) to `sink`, up to the budget's limit.
    pub fn list_classes(
        self,
        action: &Action<'_>,
        census: &mut Census,
        meter: &mut Meter,
        sink: &mut ClassSink<'_>,
    ) -> Result<(), Halt> {
        let run = Run { matrix: action.matrix(), ..self };
        census.by_automorphisms = Some(BTreeMap::new());
        if action.group.order <= self.settings.shortened(auto::LARGEST_SIEVED_ORDER).into() {
            return run.list_by_sieve(action, census, meter, sink);
        }
        let mut wanted = self.settings.budget.most_solutions();
        let mut search = ClassSearch::new(run, action);
        while wanted > 0 && !search.is_exhausted() {
            let Some(class) = search.advance(meter)? else { continue };
            census.add(&class);
            wanted -= 1;
            if sink(class).is_break() {
                meter.halt(Stop::Cancelled);
                break;
            }
        }
        Ok(())
    }

    fn list_by_sieve(
        self,
        action: &Action<'_>,
        census: &mut Census,
        meter: &mut Meter,
        sink: &mut ClassSink<'_>,
    ) -> Result<(), Halt> {
        let mut sieve = Sieve::new(&action.group, self.settings.ceiling());
        let mut wanted = self.settings.budget.most_solutions();
        // The listing holds `meter` while it calls the sink, so the sieve needs one of its own.
        let mut sieving = meter.fork(&Cancel::new());
        let settings = &self.settings.without_limit();
        let most = if wanted == 0 { 0 } else { u64::MAX };
        Run { settings, ..self }.list(Job::List, most, meter, &mut |options| {
            let Ok(admitted) = sieve.admit(options, &mut sieving) else {
                return ControlFlow::Break(());
            };
            let Some(size) = admitted else { return ControlFlow::Continue(()) };
            let class = class_of(action, options.to_vec(), size.into());
            census.add(&class);
            wanted -= 1;
            if sink(class).is_break() {
                sieving.halt(Stop::Cancelled);
            }
            if wanted == 0 || sieving.stop.is_some() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })?;
        meter.join(sieving);
        Ok(())
    }
}
