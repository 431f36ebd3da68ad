//! The scheduler: engines take turns, and the first to finish gives the answer.
//!
//! Time goes in rounds of growing length. In each, every engine is credited with its *share* of the
//! round, and works until its credit is spent. What it overdraws, say on set-up, is taken from later
//! rounds. So if no share is ever less than `s`, and they add up to at most `t`, the whole takes at
//! most about `t / s` times as long as the best engine alone, on any input.
//!
//! Turns are measured in the meter's *work*, which engines count themselves. An engine's turns
//! depend on its own work and shares alone, so side by side on threads they are the same.

use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};

use super::{Finished, Meter, Order, Settings, Stop, TaskQueue};

/// Ordinary puzzles end within the first round.
const FIRST_ROUND: f64 = 250_000.0;
/// The last round is partly wasted on the losers, so rounds grow by less than doubling.
const ROUND_GROWTH: f64 = 1.3;
/// A shorter round does not pay for starting threads.
const THREADED_ROUND: f64 = 4_000_000.0;
/// The nodes of a turn's first slice, before it is known what they cost.
const FIRST_NODES: u64 = 8;

/// The length of the present round, in work.
#[derive(Clone, Copy)]
pub(crate) struct Round(f64);

impl Round {
    pub const FIRST: Self = Self(FIRST_ROUND);

    pub fn next(self) -> Self {
        Self(self.0 * ROUND_GROWTH)
    }

    /// Calls `turn` for each seat, on all threads if that pays, and then `after` in their order,
    /// until that breaks or the meter stops.
    pub fn side_by_side<S: Send>(
        self,
        seats: impl Iterator<Item = S>,
        settings: &Settings,
        meter: &mut Meter,
        turn: impl Fn(&mut S, &mut Meter) + Sync,
        mut after: impl FnMut(&mut S) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if settings.threads() == 1 || self.0 < THREADED_ROUND {
            return seats.into_iter().try_for_each(|mut seat| {
                turn(&mut seat, meter);
                after(&mut seat)
            });
        }
        let seats = Vec::from_iter(seats.map(Mutex::new));
        let mut flow = ControlFlow::Continue(());
        let seat = |index: usize| seats[index].lock().unwrap_or_else(PoisonError::into_inner);
        let work = |&index: &usize, meter: &mut Meter| {
            turn(&mut seat(index), meter);
            Finished::wholly(index)
        };
        // Each engine has a lease of its own.
        TaskQueue::new(0..seats.len(), Order::OfTasks).run(
            settings,
            0,
            meter,
            work,
            |index, _, _| {
                flow = after(&mut seat(index));
                flow
            },
        );
        flow
    }
}

/// What an engine has had, and is owed.
#[derive(Clone, Copy)]
pub(crate) struct Account<M> {
    pub method: M,
    pub spent: u64,
    /// Whether its search has got past the root.
    pub has_guessed: bool,
    credit: f64,
    /// Its first turn waits until it can pay this.
    set_up_work: f64,
}

impl<M> Account<M> {
    pub fn new(method: M, set_up_work: u64) -> Self {
        Self { method, spent: 0, has_guessed: false, credit: 0.0, set_up_work: set_up_work as f64 }
    }

    /// For the engine that starts at once, and is not charged for its set-up.
    pub fn first(method: M, set_up_work: u64) -> Self {
        let account = Self::new(method, set_up_work);
        Self { credit: account.set_up_work, set_up_work: 0.0, ..account }
    }

    /// Credits a share of a round, and returns whether that makes a turn due.
    pub fn credit(&mut self, share: f64, round: Round) -> bool {
        self.credit += share * round.0;
        self.credit > self.set_up_work
    }

    /// The work that its turn may take.
    pub fn allowance(&self) -> u64 {
        (self.credit as u64).max(1)
    }

    pub fn charge(&mut self, work: u64) {
        self.spent += work;
        self.credit = self.credit - work as f64;
        self.set_up_work = 0.0;
    }

    /// Runs a turn, and charges what the meter has counted.
    pub fn turn<T>(&mut self, meter: &mut Meter, go: impl FnOnce(u64, &mut Meter) -> T) -> T {
        let work = meter.work;
        let guesses = meter.stats.guesses;
        let result = go(self.allowance(), meter);
        self.charge(meter.work - work);
        self.has_guessed |= meter.stats.guesses > guesses;
        result
    }
}

/// Whether an engine has filled its own part of the memory. If so the others go on without it.
pub(crate) fn has_overflowed(meter: &mut Meter) -> bool {
    meter.stop.take_if(|stop| *stop == Stop::Memory).is_some()
}

/// Turns work into nodes, which are what a meter can pause at.
#[derive(Default)]
pub(crate) struct Pace {
    pub nodes: u64,
    work: u64,
}

impl Pace {
    /// Calls `slice` for some nodes at a time, until it breaks, the meter stops or `work` is done.
    pub fn run<T>(
        &mut self,
        work: u64,
        meter: &mut Meter,
        mut slice: impl FnMut(&mut Meter) -> ControlFlow<T>,
    ) -> Option<T> {
        let end = meter.work.saturating_add(work);
        loop {
            // Later nodes may cost far more, so no slice is longer than all before it.
            let affordable = (end - meter.work) / (self.work / self.nodes.max(1)).max(1);
            let nodes = affordable.clamp(1, self.nodes.max(FIRST_NODES));
            let before = (meter.nodes(), meter.work);
            let flow = meter.within(nodes, &mut slice);
            // A node is never free, or else a turn might not end.
            meter.work += meter.nodes() - before.0;
            self.nodes += meter.nodes() - before.0;
            self.work += meter.work - before.1;
            if flow.is_break() || meter.work >= end || meter.stop.is_some() || meter.is_dismissed()
            {
                return flow.break_value();
            }
        }
    }
}
