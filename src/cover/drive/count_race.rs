//! A count in which several methods take turns.

use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::auto::{self, Standing};
use super::counting::Counting;
use super::lookout::Lookout;
use super::roster::Roster;
use super::schedule::{Account, Round, has_overflowed, report};
use crate::cover::engines::Method;
use crate::cover::engines::memo::Memo;
use crate::cover::model::Matrix;
use crate::cover::symmetry::Branches;
use crate::runtime::{Lease, Meter, Stop};

/// A count with its place in a race.
pub(super) struct Seat<'a> {
    pub account: Account,
    /// `None` once it has filled its part of the memory.
    pub counting: Option<Counting<'a>>,
    bytes: usize,
    lease: Option<Lease>,
}

impl<'a> Seat<'a> {
    pub fn new(roster: &Roster<'a>, member: (Method, usize), limit: Option<u64>) -> Self {
        let counting = Some(Counting::new(roster.counter(member, limit)));
        Self { account: roster.account(member.0), counting, bytes: member.1, lease: None }
    }

    pub fn take_turn(&mut self, roster: &Roster<'_>, meter: &mut Meter) {
        let Some(counting) = &mut self.counting else { return };
        self.lease.get_or_insert_with(|| roster.lease(self.bytes));
        self.account.turn(meter, |work, meter| counting.take_turn(work, meter));
        if has_overflowed(meter) {
            self.counting = None;
            self.lease = None;
        }
    }

    /// The count, if it is complete or has reached its limit.
    pub fn result(&self) -> Option<&BigUint> {
        self.counting.as_ref().filter(|own| own.is_done()).map(|own| &own.found)
    }

    pub fn standing(&self) -> Standing {
        let Account { method, spent, has_guessed, .. } = self.account;
        let counting = self.counting.as_ref();
        let memo = counting.and_then(|own| own.units.memo.as_ref());
        Standing {
            method,
            spent,
            has_guessed,
            found: counting.map_or(0.0, |own| magnitude(&own.found)),
            fraction: counting.map_or(0.0, Counting::fraction),
            hit_rate: memo.map(Memo::hit_rate),
            widest_bits: memo.and_then(Memo::widest_bits),
        }
    }
}

/// The number as a float, or near the largest if it is larger.
pub(crate) fn magnitude(number: &BigUint) -> f64 {
    /// One more digit of 64 bits still leaves a float finite.
    const LARGEST: f64 = 1e280;
    number
        .iter_u64_digits()
        .rev()
        .fold(0.0, |high, digit| (high * u64::MAX as f64 + digit as f64).min(LARGEST))
}

/// What a finished count leaves, beside the number.
pub(super) enum Knowledge {
    Cache(Memo),
    Branches(Branches),
    Nothing,
}

pub(crate) struct CountRace<'a> {
    roster: Roster<'a>,
    seats: Vec<Seat<'a>>,
    round: Round,
    /// The seat that has finished, or else seems nearest to that.
    leader: usize,
    lookout: Lookout,
    /// What the tree search had spent before it started over.
    dropped_work: u64,
    /// Covers that were found before the count, or its tree search, started over.
    pub(super) known: BigUint,
    /// Whether a `memo` had more than a token share of the last round.
    pub has_promising_memo: bool,
}

impl<'a> CountRace<'a> {
    pub(super) fn new(roster: Roster<'a>, limit: Option<u64>) -> Self {
        let seats =
            Vec::from_iter(roster.members.iter().map(|&own| Seat::new(&roster, own, limit)));
        Self {
            lookout: Lookout::new(&roster),
            roster,
            seats,
            round: Round::FIRST,
            leader: 0,
            dropped_work: 0,
            known: BigUint::ZERO,
            has_promising_memo: false,
        }
    }

    /// Runs until a method finishes, the meter stops, or about this much work is done. Returns
    /// whether one has finished.
    pub fn run(&mut self, work: u64, meter: &mut Meter) -> bool {
        let end = meter.work.saturating_add(work);
        let mut is_done = false;
        while !is_done && meter.work < end && meter.stop.is_none() && !meter.is_dismissed() {
            is_done = self.play_round(meter).is_break();
            if self.seats.iter().all(|seat| seat.counting.is_none()) {
                meter.stop = Some(Stop::Memory);
            }
        }
        if is_done {
            // A thread that ran ahead may have used up the budget, but nothing is missing.
            meter.stop = None;
        }
        let accounts = self.seats.iter().map(|seat| &seat.account);
        let winner = self.seats[self.leader].account.method;
        report(winner, accounts, self.roster.matrix, self.roster.settings, meter);
        is_done
    }

    /// The covers that are known to exist.
    pub fn found(&self) -> BigUint {
        let counts = self.seats.iter().filter_map(|seat| seat.counting.as_ref());
        counts.map(|own| &own.found).fold(&self.known, Ord::max).clone()
    }

    pub(super) fn leader(&self) -> Method {
        self.seats[self.leader].account.method
    }

    /// What the leader has learnt, once it has finished.
    pub(super) fn into_knowledge(mut self) -> (&'a Matrix, Knowledge) {
        let memo = self.seats.swap_remove(self.leader).counting.and_then(|own| own.units.memo);
        let knowledge = match (memo, self.lookout.branches) {
            (Some(memo), _) => Knowledge::Cache(memo),
            (None, Some(branches)) if self.leader == 0 => Knowledge::Branches(branches),
            (None, _) => Knowledge::Nothing,
        };
        (self.roster.matrix, knowledge)
    }

    /// Returns whether the tree search starts over.
    fn look_for_symmetry(&mut self, meter: &mut Meter) -> bool {
        let spent =
            self.dropped_work + self.seats.iter().map(|seat| seat.account.spent).sum::<u64>();
        let tree = self.seats[0].standing();
        let is_leading = self.leader == 0;
        let Some(units) = self.lookout.look(&self.roster, spent, tree, is_leading, meter) else {
            return false;
        };
        self.known = self.found();
        let Seat { counting: Some(counting), account, .. } = &mut self.seats[0] else {
            return false;
        };
        counting.start_over(units);
        let start = if is_leading { auto::START_AFTER_SYMMETRY } else { 0 };
        self.dropped_work +=
            std::mem::replace(account, Account::first(account.method, start)).spent;
        true
    }

    /// Gives a seat its turn on this thread, and breaks if it finishes.
    fn give_turn(&mut self, index: usize, meter: &mut Meter) -> ControlFlow<()> {
        let seat = &mut self.seats[index];
        meter.showing(index == self.leader, |meter| seat.take_turn(&self.roster, meter));
        if seat.result().is_none() {
            return ControlFlow::Continue(());
        }
        self.leader = index;
        ControlFlow::Break(())
    }

    fn play_round(&mut self, meter: &mut Meter) -> ControlFlow<()> {
        let standings = Vec::from_iter(self.seats.iter().map(Seat::standing));
        let (leader, shares) = auto::shares_of_count(&standings, self.roster.size);
        let is_promising = |(own, &share): (&Standing, &f64)| {
            matches!(own.method, Method::Memo(_)) && share >= auto::SLOW_START
        };
        self.has_promising_memo = standings.iter().zip(&shares).any(is_promising);
        let round = self.round;
        let mut is_due_alone = vec![false; shares.len()];
        self.leader = leader;
        self.round = round.next();
        for (index, share) in shares.into_iter().enumerate() {
            let account = &mut self.seats[index].account;
            let is_due = account.credit(share, round) && meter.stop.is_none();
            // Other walks than the tree search have one thread each.
            is_due_alone[index] = is_due && index > 0 && matches!(account.method, Method::Walk(_));
            if is_due && !is_due_alone[index] {
                self.give_turn(index, meter)?;
            }
            if index == 0 && meter.stop.is_none() && self.look_for_symmetry(meter) {
                return ControlFlow::Continue(());
            }
        }
        let roster = &self.roster;
        let alone = self.seats.iter_mut().enumerate().filter(|own| is_due_alone[own.0]);
        let turn = |(_, seat): &mut (usize, &mut Seat<'_>), meter: &mut Meter| {
            meter.showing(false, |meter| seat.take_turn(roster, meter));
        };
        round.side_by_side(alone, roster.settings, meter, turn, |(index, seat)| {
            if seat.result().is_none() {
                return ControlFlow::Continue(());
            }
            self.leader = *index;
            ControlFlow::Break(())
        })
    }
}
