//! Turns that run at the same time, a thread each.

use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};

use super::{Contender, Entry, Status};
use crate::runtime::{Meter, Settings, run_in_order};

/// How a turn ended, and the solutions that it met.
pub(super) struct KeptTurn<C: Contender> {
    pub status: Status,
    pub solutions: Vec<<C::Solution as ToOwned>::Owned>,
}

/// Gives each entry its turn, and returns the turns in the order of the entries. Once an entry has
/// finished, the turns of those after it are cut short and left out.
pub(super) fn take_turns_side_by_side<C: Contender>(
    entries: &mut [Entry<C>],
    settings: &Settings,
    meter: &mut Meter,
) -> Vec<KeptTurn<C>> {
    let slots: Vec<_> = entries.iter_mut().map(|entry| Mutex::new((entry, None))).collect();
    let lock = |index: usize| slots[index].lock().unwrap_or_else(PoisonError::into_inner);
    let take_turn = |index: usize, meter: &mut Meter| {
        let (entry, kept_turn) = &mut *lock(index);
        let mut solutions = Vec::new();
        let mut keep = |solution: &C::Solution| {
            solutions.push(solution.to_owned());
            ControlFlow::Continue(())
        };
        let status = meter.hiding_progress(|meter| entry.take_turn(settings, meter, &mut keep));
        *kept_turn = Some(KeptTurn { status, solutions });
    };
    let mut turns = Vec::new();
    let mut collect = |index: usize| {
        let (_, kept_turn) = &mut *lock(index);
        let turn: KeptTurn<C> = kept_turn.take().expect("its task has ended");
        let is_finished = turn.status == Status::Finished;
        turns.push(turn);
        if is_finished { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    // Each entry leases its memory itself, so a task needs none.
    run_in_order(slots.len(), 0, settings, meter, &take_turn, &mut collect);
    turns
}
