//! A listing in which several engines take turns.
//!
//! Each cover is passed on by whichever engine meets it first. The list is complete once one engine
//! has met them all, or `memo` has counted as many. No engine's turns depend on `memo` or on the
//! threads, so neither does the order.

use std::ops::ControlFlow;

use foldhash::HashSet;

use super::auto::{self, Standing};
use super::count_race::Seat;
use super::listing::{Listing, Sink};
use super::roster::Roster;
use super::schedule::{Account, Round, has_overflowed, report};
use crate::cover::engines::Method;
use crate::runtime::{Lease, Meter};

/// To pass no cover on twice, all must be kept. So once an engine has met covers of this many
/// options, it lists the rest alone.
const MOST_KEPT_OPTIONS: usize = 1 << 18;
/// The tree search lists fastest and on all threads, so it goes alone far sooner.
const TREE_KEPT_OPTIONS: usize = 1 << 12;
/// An option of a cover is at least one unit of work, so a part of a turn keeps no more than this.
const WORK_PER_PART: u64 = 1 << 22;
/// Covers may be large, and it takes a few to show that more will come.
const LEAST_KEPT_COVERS: u64 = 16;

/// How many covers an engine has met, and their options.
#[derive(Clone, Copy, Default)]
struct Haul {
    covers: u64,
    options: usize,
}

impl Haul {
    fn add(&mut self, options: &[u32]) {
        self.covers = self.covers + 1;
        self.options = self.options + options.len() + 1;
    }

    fn exceeds(self, options: usize) -> bool {
        self.options > options && self.covers > LEAST_KEPT_COVERS
    }
}

struct Lister<'a> {
    account: Account,
    /// `None` once it has filled its part of the memory.
    listing: Option<Listing<'a>>,
    haul: Haul,
    /// The covers of its last turn.
    fresh: Vec<Vec<u32>>,
    lease: Option<Lease>,
}

impl Lister<'_> {
    /// A turn on any thread, which ends early at `most` covers.
    fn keep_a_turn(&mut self, most: u64, roster: &Roster<'_>, meter: &mut Meter) {
        let Some(listing) = &mut self.listing else { return };
        self.lease.get_or_insert_with(|| roster.lease(listing.tree.memory));
        let haul = &mut self.haul;
        let fresh = &mut self.fresh;
        self.account.turn(meter, |work, meter| {
            let end = meter.work + work;
            while meter.work < end
                && !listing.is_over()
                && !haul.exceeds(MOST_KEPT_OPTIONS)
                && meter.may_go_on()
            {
                // In parts, so that a flood of covers is not all kept.
                listing.take_turn((end - meter.work).min(WORK_PER_PART), meter, &mut |options| {
                    haul.add(options);
                    fresh.push(options.to_vec());
                    if haul.covers < most {
                        ControlFlow::Continue(())
                    } else {
                        ControlFlow::Break(())
                    }
                });
            }
        });
        if has_overflowed(meter) {
            self.listing = None;
            self.lease = None;
        }
    }

    fn standing(&self) -> Standing {
        let Account { method, spent, has_guessed, .. } = self.account;
        let found = self.haul.covers as f64;
        let fraction = self.listing.as_ref().map_or(0.0, Listing::fraction);
        Standing { method, spent, has_guessed, found, fraction, hit_rate: None, widest_bits: None }
    }
}

/// Passes each cover on once.
struct Gate {
    seen: HashSet<Vec<u32>>,
    passed: u64,
    /// How many there are to pass on at the most.
    most: u64,
    is_broken: bool,
}

impl Gate {
    /// `is_kept` says whether another engine may yet meet this cover.
    fn pass(&mut self, options: &[u32], is_kept: bool, sink: &mut Sink) -> ControlFlow<()> {
        let is_kept = is_kept && self.passed + 1 < self.most;
        if is_kept || !self.seen.is_empty() {
            let mut cover = options.to_vec();
            cover.sort_unstable();
            let was_seen =
                if is_kept { !self.seen.insert(cover) } else { self.seen.contains(&cover) };
            if was_seen {
                return ControlFlow::Continue(());
            }
        }
        self.passed += 1;
        self.is_broken = sink(options).is_break();
        if self.is_shut() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn is_shut(&self) -> bool {
        self.is_broken || self.passed >= self.most
    }
}

pub(super) struct ListRace<'a> {
    roster: Roster<'a>,
    /// The first passes its covers on as it meets them, and has all threads.
    listers: Vec<Lister<'a>>,
    counters: Vec<Seat<'a>>,
    most: u64,
    gate: Gate,
    round: Round,
    winner: Method,
}

impl<'a> ListRace<'a> {
    /// For at most `most` covers. The roster's first member must walk.
    pub fn new(roster: Roster<'a>, most: u64) -> Self {
        let mut listers = Vec::new();
        let mut counters = Vec::new();
        for &(method, bytes) in &roster.members {
            let Method::Walk(walker) = method else {
                counters.push(Seat::new(&roster, (method, bytes), Some(most)));
                continue;
            };
            let account = roster.account(method);
            let listing = Some(Listing::new(roster.tree(walker, bytes), most));
            listers.push(Lister {
                account,
                listing,
                haul: Haul::default(),
                fresh: Vec::new(),
                lease: None,
            });
        }
        let gate = Gate { seen: HashSet::default(), passed: 0, most, is_broken: false };
        Self {
            winner: roster.members[0].0,
            roster,
            listers,
            counters,
            most,
            gate,
            round: Round::FIRST,
        }
    }

    /// Runs until the list is complete, `sink` breaks, the meter stops, or about this much work is
    /// done. Returns whether it is one of the first two.
    pub fn run(&mut self, work: u64, meter: &mut Meter, sink: &mut Sink) -> bool {
        let end = self.listed_work().saturating_add(work);
        let mut is_done = self.most == 0;
        while !is_done && self.listed_work() < end && meter.stop.is_none() && !meter.is_dismissed()
        {
            is_done = self.play_round(meter, sink).is_break() && meter.stop.is_none()
                || self.gate.is_shut();
        }
        if is_done {
            // A thread that ran ahead may have used up the budget, but nothing is missing.
            meter.stop = None;
        }
        report(self.winner, self.accounts(), self.roster.matrix, self.roster.settings, meter);
        is_done
    }

    pub fn has_listed(&self) -> bool {
        self.gate.passed > 0
    }

    pub fn winner(&self) -> Method {
        self.winner
    }

    pub fn accounts(&self) -> impl Iterator<Item = &Account> {
        let listers = self.listers.iter().map(|own| &own.account);
        listers.chain(self.counters.iter().map(|seat| &seat.account))
    }

    /// The work of the engines that list, which is the same on any number of threads.
    pub fn listed_work(&self) -> u64 {
        self.listers.iter().map(|own| own.account.spent).sum()
    }

    /// Breaks at the end of the list, and may do so at the meter's stop.
    fn play_round(&mut self, meter: &mut Meter, sink: &mut Sink) -> ControlFlow<()> {
        let is_ahead = |(index, own): (usize, &Lister<'_>)| {
            own.listing.is_some()
                && own.haul.exceeds(if index == 0 { TREE_KEPT_OPTIONS } else { MOST_KEPT_OPTIONS })
        };
        let alone = self.listers.iter().enumerate().position(is_ahead);
        if let Some(index) = alone.or((self.roster.members.len() == 1).then_some(0)) {
            return self.list_alone(index, meter, sink);
        }
        let round = self.round;
        let tree = self.listers[0].standing();
        let size = self.roster.size;
        self.round = round.next();
        let share = |own: Standing| auto::share_of_listing(own, tree, size);

        let (gate, [first, rivals @ ..]) = (&mut self.gate, &mut self.listers[..]) else {
            unreachable!("the first member of the roster walks")
        };
        if let Some(listing) =
            first.listing.as_mut().filter(|_| first.account.credit(share(tree), round))
        {
            self.winner = first.account.method;
            let work = listing.take_turn(first.account.allowance(), meter, &mut |options| {
                first.haul.add(options);
                gate.pass(options, !first.haul.exceeds(TREE_KEPT_OPTIONS), sink)
            });
            first.account.charge(work);
            if listing.is_over() {
                return ControlFlow::Break(());
            } else if first.haul.exceeds(TREE_KEPT_OPTIONS) {
                return ControlFlow::Continue(());
            }
        }

        let roster = &self.roster;
        let most = self.most;
        let due = rivals
            .iter_mut()
            .filter_map(|own| own.account.credit(share(own.standing()), round).then_some(own));
        let turn =
            |own: &mut &mut Lister<'_>, meter: &mut Meter| own.keep_a_turn(most, roster, meter);
        round.side_by_side(due, roster.settings, meter, turn, |own| {
            let is_over = own.listing.as_ref().is_some_and(Listing::is_over);
            if is_over || !own.fresh.is_empty() {
                self.winner = own.account.method;
            }
            own.fresh.drain(..).try_for_each(|options| gate.pass(&options, true, sink))?;
            if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;

        for seat in self.counters.iter_mut().filter(|seat| seat.result().is_none()) {
            if seat.account.credit(share(seat.standing()), round) && meter.stop.is_none() {
                meter.showing(false, |meter| seat.take_turn(roster, meter));
            }
            if let Some(count) = seat.result().and_then(|count| u64::try_from(count).ok()) {
                gate.most = gate.most.min(count);
                if gate.is_shut() {
                    self.winner = seat.account.method;
                    return ControlFlow::Break(());
                }
            }
        }
        // Once one count is known the other has nothing to add.
        if self.counters.iter().any(|seat| seat.result().is_some()) {
            self.counters.iter_mut().for_each(|seat| seat.counting = None);
        }
        ControlFlow::Continue(())
    }

    fn list_alone(&mut self, index: usize, meter: &mut Meter, sink: &mut Sink) -> ControlFlow<()> {
        let others = self.listers.iter_mut().enumerate().filter(|(other, _)| *other != index);
        others.for_each(|(_, other)| (other.listing, other.lease) = (None, None));
        self.counters.iter_mut().for_each(|seat| seat.counting = None);
        let own = &mut self.listers[index];
        let gate = &mut self.gate;
        self.winner = own.account.method;
        if gate.passed == own.haul.covers {
            // All that were passed on were its own, and it meets none twice.
            gate.seen.clear();
        }
        if let Some(listing) = &mut own.listing {
            let work =
                listing.take_turn(u64::MAX, meter, &mut |options| gate.pass(options, false, sink));
            own.account.charge(work);
        }
        ControlFlow::Break(())
    }
}
