//! A race: contenders take turns at one job, and the first to finish gives the answer.
//!
//! Time goes in rounds of growing length. In each round a contender is credited with its *share* of
//! the round, and works until that credit is spent. What it overdraws, say on set-up, is taken from
//! later rounds. So if no share is ever less than `s`, and the shares add up to at most `t`, the race
//! takes at most about `t / s` times as long as the best contender alone, on any input.
//!
//! Turns are measured in the meter's *work*, which engines count themselves. A contender's turns
//! depend only on counted work, so they are the same on any number of threads.
//!
//! The race knows no problem. A job gives it [`Contender`]s, and implements [`RaceJob`] to set their
//! shares and to take their solutions.

mod account;
mod contender;
mod entry;
mod pace;
mod side_by_side;

use std::borrow::Borrow;
use std::ops::{ControlFlow, Range};

use super::{Ending, Meter, Settings, Stop};
use side_by_side::take_turns_side_by_side;

pub(crate) use account::Account;
pub(crate) use contender::{AnyContender, CacheStanding, Contender, Standing, Status, Turn};
pub(crate) use entry::Entry;
pub(crate) use pace::Pace;

/// The work of the first round. Ordinary puzzles end within it.
const FIRST_ROUND: u64 = 250_000;
/// The last round is partly wasted on the losers, so rounds grow by less than doubling.
const ROUND_GROWTH: f64 = 1.3;
/// A shorter round does not pay for starting threads.
const THREADED_ROUND: u64 = 4_000_000;

/// The share of a contender that has no rival left, and so need not pause.
pub(crate) const UNLIMITED_SHARE: f64 = f64::INFINITY;

/// How one round is divided.
pub(crate) struct Shares {
    /// The share of each entry. A full share is 1.
    pub of_entries: Vec<f64>,
    /// The entry that seems nearest to the end. Only this one reports progress.
    pub leader: usize,
}

/// What the race does next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Next {
    /// Go on with the next entry.
    Continue,
    /// Skip the rest of this round, because its shares are out of date.
    NewRound,
    /// Return to the caller without an answer.
    Pause,
    /// The entry with this index has completed the job.
    Finish(usize),
}

/// The decisions that a job makes in its race.
pub(crate) trait RaceJob<C: Contender> {
    /// Divides the next round. It may also retire entries.
    fn shares(&mut self, entries: &mut [Entry<C>]) -> Shares;

    /// Takes a solution that the entry `index` has met. Breaking makes that entry the winner.
    fn accept(&mut self, _index: usize, _solution: &C::Solution) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    /// Is called for each entry in every round, with how its turn in this round ended. An entry that
    /// had none, because none was due or it is retired, counts as [`Status::Unfinished`].
    fn after_turn(
        &mut self,
        index: usize,
        status: Status,
        entries: &mut [Entry<C>],
        meter: &mut Meter,
    ) -> Next;

    /// The work so far, by which [`Race::run`] pauses.
    fn work_done(&self, _entries: &[Entry<C>], meter: &Meter) -> u64 {
        meter.work
    }
}

pub(crate) struct Race<'a, C> {
    /// In the order of their turns.
    pub entries: Vec<Entry<C>>,
    settings: &'a Settings,
    /// The work of the next round.
    round: f64,
}

impl<'a, C: Contender> Race<'a, C> {
    pub fn new(entries: Vec<Entry<C>>, settings: &'a Settings) -> Self {
        Self { entries, settings, round: settings.shortened(FIRST_ROUND) as f64 }
    }

    /// Plays rounds until an entry completes the job, the meter stops, or about this much work is
    /// done. The ending has the index of the winner. A paused race can be run again.
    pub fn run(&mut self, job: &mut dyn RaceJob<C>, work: u64, meter: &mut Meter) -> Ending<usize> {
        let end = job.work_done(&self.entries, meter).saturating_add(work);
        while job.work_done(&self.entries, meter) < end && !meter.is_halted() {
            match self.play_round(job, meter) {
                Next::Finish(winner) => return meter.finished_by(winner),
                Next::Pause => break,
                Next::Continue | Next::NewRound => {}
            }
            // A job keeps one entry in the race, so the last one can only have filled the memory.
            if self.entries.iter().all(Entry::is_retired) {
                meter.halt(Stop::Memory);
            }
        }
        meter.unfinished()
    }

    /// The name of each entry's engine, and the work that it has done.
    pub fn work_by_engine(&self) -> impl Iterator<Item = (&'static str, u64)> {
        self.entries.iter().map(|entry| (entry.engine, entry.account.spent))
    }

    fn play_round(&mut self, job: &mut dyn RaceJob<C>, meter: &mut Meter) -> Next {
        let shares = job.shares(&mut self.entries);
        let round = self.round;
        self.round *= ROUND_GROWTH;
        let uses_threads =
            self.settings.threads() > 1 && round >= self.settings.shortened(THREADED_ROUND) as f64;

        let mut index = 0;
        while index < self.entries.len() {
            let group = self.group_at(index, uses_threads);
            for member in group.clone() {
                self.entries[member].account.credit(shares.of_entries[member] * round);
            }
            let next = if self.entries[index].is_side_by_side {
                self.play_side_by_side(group.clone(), job, meter)
            } else {
                self.play_in_order(index, shares.leader, job, meter)
            };
            if next != Next::Continue {
                return next;
            }
            index = group.end;
        }
        Next::Continue
    }

    /// The entries, from `first` on, that take their turns at the same time.
    fn group_at(&self, first: usize, uses_threads: bool) -> Range<usize> {
        let following = self.entries[first..].iter();
        let side_by_side = following.take_while(|entry| entry.is_side_by_side).count();
        if uses_threads && side_by_side > 1 {
            first..first + side_by_side
        } else {
            first..first + 1
        }
    }

    /// Gives an entry its turn on this thread. Its solutions go straight to the job.
    fn play_in_order(
        &mut self,
        index: usize,
        leader: usize,
        job: &mut dyn RaceJob<C>,
        meter: &mut Meter,
    ) -> Next {
        let entry = &mut self.entries[index];
        let mut flow = ControlFlow::Continue(());
        let mut sink = |solution: &C::Solution| {
            flow = job.accept(index, solution);
            flow
        };
        let status = if index == leader {
            entry.take_turn(self.settings, meter, &mut sink)
        } else {
            meter.hiding_progress(|meter| entry.take_turn(self.settings, meter, &mut sink))
        };
        if flow.is_break() {
            return Next::Finish(index);
        }
        job.after_turn(index, status, &mut self.entries, meter)
    }

    /// Gives a group of entries their turns, a thread each. The job then takes their solutions in
    /// the order of the entries, whichever thread ended first.
    fn play_side_by_side(
        &mut self,
        group: Range<usize>,
        job: &mut dyn RaceJob<C>,
        meter: &mut Meter,
    ) -> Next {
        let turns = take_turns_side_by_side(&mut self.entries[group.clone()], self.settings, meter);
        for (index, turn) in group.zip(turns) {
            for solution in &turn.solutions {
                if job.accept(index, solution.borrow()).is_break() {
                    return Next::Finish(index);
                }
            }
            let next = job.after_turn(index, turn.status, &mut self.entries, meter);
            if next != Next::Continue {
                return next;
            }
        }
        Next::Continue
    }
}
