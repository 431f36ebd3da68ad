//! Spends a [`Budget`] during a search.
//!
//! Engines call [`Meter::tick`] at every node, so that is one decrement. The clock, the cancel
//! flag and the nodes that threads share are consulted only when a grant of nodes is used up.
//! Set-up has no nodes, so it reports its work to [`Meter::busy`] instead.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use num_bigint::BigUint;

use super::clock::Instant;
use super::error::{Halt, Halted, SearchError};
use super::{Budget, Cancel, Count, Ending, Outcome, Progress, Stats, Stop};

/// Enough nodes to outweigh a look at the clock, and few enough that a stop is soon noticed.
const LARGEST_GRANT: u64 = 4096;
/// Roughly how many matrix entries a search may touch between two looks at the clock.
const WORK_PER_GRANT: usize = 1 << 24;
/// How many words set-up may touch between two looks at the clock, which cost nothing beside
/// allocating and filling tables.
const SETUP_WORK_PER_LOOK: usize = 1 << 15;

pub(crate) struct Meter {
    /// Nodes left of the present grant.
    unspent: u64,
    /// Nodes granted so far, the unspent ones included.
    granted: u64,
    grant: u64,
    /// Work outside the nodes since the last look at the clock.
    unwatched_work: usize,
    /// The node count at which `tick` pauses the search without stopping it.
    pause_at: u64,
    shared_nodes: Option<Arc<AtomicU64>>,
    started: Instant,
    deadline: Option<Instant>,
    cancel: Option<Cancel>,
    progress: Option<Progress>,
    /// Pauses a thread whose work is not wanted any more.
    dismissed: Option<Cancel>,
    /// The steps that engines have counted, weighed so that one takes very roughly a nanosecond.
    /// Unlike the clock it is the same on every run, and unlike nodes it can be compared between
    /// engines, to within a small factor.
    pub work: u64,
    /// Why `tick` refuses all further nodes.
    pub stop: Option<Stop>,
    /// What engines report. `report` adds the nodes and the search time.
    pub stats: Stats,
}

impl Meter {
    pub fn start(budget: &Budget) -> Self {
        let started = Instant::now();
        Self {
            unspent: 0,
            granted: 0,
            grant: LARGEST_GRANT,
            unwatched_work: 0,
            pause_at: u64::MAX,
            shared_nodes: budget.nodes.map(|nodes| Arc::new(AtomicU64::new(nodes))),
            started,
            deadline: budget.time.and_then(|time| started.checked_add(time)),
            cancel: budget.cancel.clone(),
            progress: budget.progress.clone(),
            dismissed: None,
            work: 0,
            stop: None,
            stats: Stats::default(),
        }
    }

    /// Takes over a search on which another engine has already spent a part of the budget.
    pub fn after(budget: &Budget, spent: &Stats) -> Self {
        let mut meter = Self::start(&budget.clone().after(spent));
        meter.granted = spent.nodes;
        meter.stats.guesses = spent.guesses;
        meter
    }

    /// Accounts for one node. On `false` the engine must return, and `stop` says whether the
    /// budget ran out or this is only a pause.
    #[inline(always)]
    pub fn tick(&mut self) -> bool {
        if self.unspent == 0 && !self.next_grant() {
            return false;
        }
        self.unspent -= 1;
        true
    }

    /// Accounts for nodes that have been searched already. On `false` their result must be dropped.
    #[inline]
    pub fn spend(&mut self, mut nodes: u64) -> bool {
        while nodes > self.unspent {
            nodes -= std::mem::take(&mut self.unspent);
            if !self.next_grant() {
                return false;
            }
        }
        self.unspent -= nodes;
        true
    }

    #[cold]
    #[inline(never)]
    fn next_grant(&mut self) -> bool {
        if !self.may_go_on() || self.granted >= self.pause_at {
            return false;
        }
        let mut grant = self.grant.min(self.pause_at - self.granted);
        if let Some(shared) = &self.shared_nodes {
            let take = |left: u64| Some(left.saturating_sub(grant));
            let before = shared.fetch_update(Ordering::Relaxed, Ordering::Relaxed, take);
            grant = grant.min(before.expect("`take` always gives a value"));
        }
        if grant == 0 {
            self.stop = Some(Stop::Nodes);
        }
        self.unspent = grant;
        self.granted += grant;
        grant > 0
    }

    /// Accounts for set-up that touches about this many words of memory. It spends no nodes.
    #[inline]
    pub fn busy(&mut self, work: usize) -> Result<(), Halted> {
        self.work += work as u64;
        self.unwatched_work += work;
        if self.unwatched_work < SETUP_WORK_PER_LOOK {
            return Ok(());
        }
        self.unwatched_work = 0;
        if self.may_go_on() { Ok(()) } else { Err(Halted) }
    }

    /// Looks at the clock and the cancel flag now.
    pub fn may_go_on(&mut self) -> bool {
        self.stop = self.stop.or_else(|| self.interruption());
        !self.is_halted()
    }

    /// What the clock and the cancel flag say, for callers that cannot note it.
    pub fn interruption(&self) -> Option<Stop> {
        if self.cancel.as_ref().is_some_and(Cancel::is_cancelled) {
            return Some(Stop::Cancelled);
        }
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline).then_some(Stop::Time)
    }

    pub fn is_dismissed(&self) -> bool {
        self.dismissed.as_ref().is_some_and(Cancel::is_cancelled)
    }

    /// Whether it is stopped or dismissed, as far as it knows without a look at the clock.
    pub fn is_halted(&self) -> bool {
        self.stop.is_some() || self.is_dismissed()
    }

    /// Stops the search for this reason, unless it is stopped already.
    pub fn halt(&mut self, reason: Stop) {
        self.stop = self.stop.or(Some(reason));
    }

    /// Lifts a stop for lack of memory, and returns whether there was one. The caller must then drop
    /// the search that ran out, and can go on with another.
    pub fn take_memory_stop(&mut self) -> bool {
        self.stop.take_if(|stop| *stop == Stop::Memory).is_some()
    }

    /// The ending of a search whose answer is complete. A thread that ran ahead may have used up the
    /// budget, but nothing is missing, so the search does not count as stopped.
    pub fn finished_by<Winner>(&mut self, winner: Winner) -> Ending<Winner> {
        self.stop = None;
        Ending::Finished(winner)
    }

    /// The ending of a search whose answer is not complete.
    pub fn unfinished<Winner>(&self) -> Ending<Winner> {
        self.stop.map_or(Ending::Paused, Ending::Stopped)
    }

    /// Looks at the clock more often where one node may touch this many entries.
    pub fn pace(&mut self, entries: usize) {
        self.grant = ((WORK_PER_GRANT / entries.max(1)) as u64).clamp(1, LARGEST_GRANT);
    }

    /// Sets the [pace](Self::pace), unless it looks at the clock more often already.
    pub fn slow_to(&mut self, entries: usize) {
        let before = self.grant;
        self.pace(entries);
        self.grant = self.grant.min(before);
    }

    /// Runs `search` with a pause after this many further nodes.
    pub fn within<T>(&mut self, nodes: u64, search: impl FnOnce(&mut Self) -> T) -> T {
        self.refund();
        let outer = self.pause_at;
        self.pause_at = outer.min(self.granted.saturating_add(nodes));
        let result = search(self);
        self.pause_at = outer;
        result
    }

    /// Runs `search` on a node budget of its own, unless there is one for the whole search.
    pub fn limited<T>(&mut self, nodes: u64, search: impl FnOnce(&mut Self) -> T) -> T {
        if self.shared_nodes.is_some() {
            return search(self);
        }
        self.refund();
        self.shared_nodes = Some(Arc::new(AtomicU64::new(nodes)));
        let result = search(self);
        self.refund();
        self.shared_nodes = None;
        result
    }

    /// Runs a trial of bounded length whose result must not depend on the nodes that are left. It
    /// spends time, and can be cancelled, but spends no nodes.
    pub fn aside<T>(&mut self, search: impl FnOnce(&mut Self) -> T) -> T {
        let mut side = Self { shared_nodes: None, ..self.fork(&Cancel::new()) };
        let result = search(&mut side);
        self.stop = self.stop.or(side.stop);
        result
    }

    /// Runs `search` for at most this many nodes, whatever the budget has left, and then spends those
    /// that it took. Using up these nodes does not stop the meter.
    pub fn attempt<T>(&mut self, nodes: u64, search: impl FnOnce(&mut Self) -> T) -> T {
        let dismissed = self.dismissed.clone().unwrap_or_default();
        let mut side = Self { shared_nodes: None, ..self.fork(&dismissed) };
        let result = side.limited(nodes, search);
        self.stop = self.stop.or(side.stop.filter(|&stop| stop != Stop::Nodes));
        self.spend(side.nodes());
        self.stats.guesses += side.stats.guesses;
        result
    }

    /// Gives the unspent nodes of the present grant back to the budget.
    fn refund(&mut self) {
        if let Some(shared) = &self.shared_nodes {
            shared.fetch_add(self.unspent, Ordering::Relaxed);
        }
        self.granted -= self.unspent;
        self.unspent = 0;
    }

    /// A meter for another thread that draws on the same budget until it is dismissed.
    pub fn fork(&self, dismissed: &Cancel) -> Self {
        Self {
            unspent: 0,
            granted: 0,
            pause_at: u64::MAX,
            shared_nodes: self.shared_nodes.clone(),
            cancel: self.cancel.clone(),
            progress: None,
            dismissed: Some(dismissed.clone()),
            work: 0,
            stats: Stats::default(),
            ..*self
        }
    }

    /// Takes back a fork, with what it spent and why it stopped.
    pub fn join(&mut self, mut fork: Self) {
        fork.refund();
        self.granted += fork.granted;
        self.work += fork.work;
        self.stats.guesses += fork.stats.guesses;
        self.stop = self.stop.or(fork.stop);
    }

    pub fn nodes(&self) -> u64 {
        self.granted - self.unspent
    }

    /// Marks the end of set-up and the start of the search.
    pub fn end_setup(&mut self) {
        if self.stats.setup == Duration::ZERO {
            self.stats.setup = self.started.elapsed();
        }
    }

    pub fn report(&self) -> Stats {
        let search = self.started.elapsed().saturating_sub(self.stats.setup);
        Stats { nodes: self.nodes(), search, counted_work: self.work, ..self.stats }
    }

    /// Has the report name the engine and the matrix of an earlier search, which mattered more than
    /// those since.
    pub fn report_as(&mut self, earlier: Stats) {
        self.stats = Stats { guesses: self.stats.guesses, ..earlier };
    }

    /// Where to report progress, if anyone is watching.
    pub fn progress(&self) -> Option<Progress> {
        self.progress.clone()
    }

    /// Runs `search` without letting it report progress.
    pub fn hiding_progress<T>(&mut self, search: impl FnOnce(&mut Self) -> T) -> T {
        let hidden = self.progress.take();
        let result = search(self);
        self.progress = hidden;
        result
    }

    /// The end of a count.
    pub fn counted(&self, found: BigUint, budget: &Budget) -> Outcome<Count> {
        if let Some(progress) = &self.progress
            && self.stop.is_none()
        {
            progress.set(1.0, found.clone());
        }
        Count::settle(self.outcome(found), budget.solutions)
    }

    /// The value of a search, or `unknown` if it was stopped before it had any.
    pub fn or_unknown<T>(&self, result: Result<T, Halt>, unknown: T) -> Result<T, SearchError> {
        match result {
            Ok(value) => Ok(value),
            Err(Halt::Stopped) => {
                debug_assert!(self.stop.is_some(), "a stopped search must say so");
                Ok(unknown)
            }
            Err(Halt::Refused(error)) => Err(error),
        }
    }

    pub fn outcome<T>(&self, value: T) -> Outcome<T> {
        Outcome { value, stopped: self.stop, stats: self.report() }
    }
}
