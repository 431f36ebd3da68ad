//! Searches units on all threads, and takes their results in the order of one thread's search.

use std::ops::ControlFlow;

use super::{Splittable, Stretch};
use crate::runtime::{Finished, Meter, Order, Settings, TaskQueue};

/// What is left of a search that has been split.
pub(crate) struct OrderedUnits<Unit, Found> {
    /// The units whose results have not been taken. The last is the next.
    pending: Vec<Unit>,
    /// Runs the pending units. It keeps the results of threads that ran ahead for the next turn.
    queue: Option<TaskQueue<Unit, Searched<Unit, Found>>>,
}

/// A stretch, with the work that it took.
struct Searched<Unit, Found> {
    stretch: Stretch<Unit, Found>,
    work: u64,
}

/// How a turn at the units went.
pub(crate) struct Advanced {
    pub state: UnitsState,
    /// The work of the stretches that were taken. It is the same on any number of threads.
    pub work: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum UnitsState {
    /// Some units are left.
    Open,
    Exhausted,
    /// The caller broke off, or a stretch was cut short. The search cannot go on, since what later
    /// units find must not follow a gap.
    BrokenOff,
}

/// Takes what a stretch of a unit has found.
type Accept<'a, Unit, Found> = dyn FnMut(Found, &Unit, &mut Meter) -> ControlFlow<()> + 'a;

impl<Unit: Clone + Send + Sync, Found: Send> OrderedUnits<Unit, Found> {
    /// The units are in the order of the search.
    pub fn new(mut units: Vec<Unit>) -> Self {
        units.reverse();
        Self { pending: units, queue: None }
    }

    /// The units that are left. The last is the next.
    pub fn pending(&self) -> &[Unit] {
        &self.pending
    }

    /// Searches stretches on all threads for about this much work, and gives `accept` what each found.
    pub fn advance(
        &mut self,
        search: &impl Splittable<Unit = Unit, Found = Found>,
        work: u64,
        settings: &Settings,
        meter: &mut Meter,
        accept: &mut Accept<'_, Unit, Found>,
    ) -> Advanced {
        let search_stretch = |unit: &Unit, meter: &mut Meter| {
            let start = meter.work;
            let stretch = search.search_stretch(unit, meter);
            let bytes = search.result_bytes(&stretch);
            let rest = stretch.rest.clone().unwrap_or_default();
            Finished { result: Searched { stretch, work: meter.work - start }, bytes, rest }
        };
        let pending = &mut self.pending;
        let queue = self
            .queue
            .get_or_insert_with(|| TaskQueue::new(pending.iter().rev().cloned(), Order::OfTasks));
        let mut advanced = Advanced { state: state_of(pending), work: 0 };
        queue.run(settings, search.stretch_bytes(), meter, search_stretch, |searched, _, meter| {
            let unit = pending.last().expect("results come in the order of the units");
            let flow = accept(searched.stretch.found, unit, meter);
            advanced.work += searched.work;
            advanced.state = match flow {
                ControlFlow::Continue(()) => replace_next(pending, searched.stretch.rest),
                ControlFlow::Break(()) => UnitsState::BrokenOff,
            };
            if advanced.state == UnitsState::Open && advanced.work < work {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        advanced
    }

    /// Searches stretches on this thread for about this much work. `search_stretch` passes its
    /// solutions on as it meets them, so that none is kept, and returns the rest of the unit.
    pub fn advance_here(
        &mut self,
        work: u64,
        meter: &mut Meter,
        mut search_stretch: impl FnMut(&Unit, &mut Meter) -> Option<Vec<Unit>>,
    ) -> Advanced {
        self.queue = None;
        let start = meter.work;
        let mut state = state_of(&self.pending);
        while state == UnitsState::Open && meter.work - start < work && meter.may_go_on() {
            let rest = search_stretch(&self.pending[self.pending.len() - 1], meter);
            state = replace_next(&mut self.pending, rest);
        }
        Advanced { state, work: meter.work - start }
    }
}

/// Puts what is left of the next unit in its place.
fn replace_next<Unit>(pending: &mut Vec<Unit>, rest: Option<Vec<Unit>>) -> UnitsState {
    let Some(rest) = rest else { return UnitsState::BrokenOff };
    pending.pop();
    pending.extend(rest.into_iter().rev());
    state_of(pending)
}

fn state_of<Unit>(pending: &[Unit]) -> UnitsState {
    if pending.is_empty() { UnitsState::Exhausted } else { UnitsState::Open }
}
