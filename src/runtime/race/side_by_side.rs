//! Turns that run at the same time, a thread each.

use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};

use super::{Contender, Entry};
use crate::runtime::{Meter, Settings, run_in_order};

/// The solutions that one turn has met.
type Kept<C> = Vec<<<C as Contender>::Solution as ToOwned>::Owned>;

/// Gives each entry its turn, and returns the solutions of each. Once an entry has finished, the
/// turns of those after it are cut short and their solutions are left out.
pub(super) fn take_turns_side_by_side<C: Contender>(
    entries: &mut [Entry<C>],
    settings: &Settings,
    meter: &mut Meter,
) -> Vec<Kept<C>> {
    let slots: Vec<_> = entries.iter_mut().map(|entry| Mutex::new((entry, Vec::new()))).collect();
    let lock = |index: usize| slots[index].lock().unwrap_or_else(PoisonError::into_inner);
    let take_turn = |index: usize, meter: &mut Meter| {
        let (entry, kept) = &mut *lock(index);
        let mut keep = |solution: &C::Solution| {
            kept.push(solution.to_owned());
            ControlFlow::Continue(())
        };
        meter.hiding_progress(|meter| entry.take_turn(settings, meter, &mut keep));
    };
    let mut all_kept = Vec::new();
    let mut collect = |index: usize| {
        let (entry, kept) = &mut *lock(index);
        all_kept.push(std::mem::take(kept));
        if entry.has_finished { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    // Each entry leases its memory itself, so a task needs none.
    run_in_order(slots.len(), 0, settings, meter, &take_turn, &mut collect);
    all_kept
}
