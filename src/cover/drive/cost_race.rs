//! The search for the cheapest covers, in which `simplex` and `dlx` take turns.
//!
//! They share one shortlist, and `dlx` starts over with the prices of the relaxation once it has
//! those. Until there is a first cover, the engines that list have turns too. If the prices show that
//! the costs are too large for floating point, the race starts over on smaller ones.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::auto;
use super::frontier::Frontier;
use super::list_race::ListRace;
use super::roster::Roster;
use super::schedule::{Account, Round, has_overflowed, report};
use super::tree::announce;
use crate::cover::engines::bounding::{Bounding, Costed, Open, Shortlist};
use crate::cover::engines::simplex::{Aim, Node, Rebased, Relaxation, rebase};
use crate::cover::engines::{Method, Walker, dlx};
use crate::cover::model::Matrix;
use crate::runtime::{Halted, Meter, Settings, Stop};

const DLX: Method = Method::Walk(Walker::Dlx);
const SIMPLEX: Method = Method::Walk(Walker::Simplex);
/// The open nodes of one engine may take this part of the memory, and so may one stretch.
const PART_OF_MEMORY: usize = 8;

/// The cheapest covers that were met, in order, and a cost that no other cover is below.
pub(crate) struct Ranked {
    pub covers: Vec<Costed>,
    pub bound: u128,
}

impl Ranked {
    fn lowered_by(mut self, offset: u128) -> Self {
        for (cost, _) in &mut self.covers {
            *cost -= offset;
        }
        self.bound = self.bound.saturating_sub(offset);
        self
    }

    fn raised_by(mut self, offset: u128) -> Self {
        for (cost, _) in &mut self.covers {
            *cost += offset;
        }
        self.bound = self.bound.saturating_add(offset);
        self
    }
}

/// An engine that is set up in its first turn, unless it is out.
enum Entry<B: Bounding> {
    Waiting,
    In(Frontier<B>),
    Out,
}

impl<B: Bounding> Entry<B> {
    fn bound(&self) -> u128 {
        if let Self::In(frontier) = self { frontier.bound() } else { 0 }
    }
}

struct CostRace<'a> {
    matrix: &'a Matrix,
    settings: &'a Settings,
    shortlist: Shortlist,
    /// What each engine has proved while it was in.
    bound: u128,
    aim: Aim,
    by_simplex: Entry<Arc<Relaxation>>,
    by_links: Entry<dlx::Priced<'a>>,
    /// Those of the relaxation, from when they are found.
    prices: Option<Vec<f64>>,
}

/// By `auto`, or by the one engine that was asked for. With `any_will_do` it ends with the round of
/// its first cover.
pub(super) fn cheapest(
    matrix: &Matrix,
    settings: &Settings,
    only: Option<Walker>,
    most: usize,
    any_will_do: bool,
    meter: &mut Meter,
) -> Ranked {
    let task = Task { settings, only, most, any_will_do };
    let nothing = Ranked { covers: Vec::new(), bound: 0 };
    let (known, rebased) = run_race(matrix, task, nothing, Costs::AsGiven, meter);
    let Some(Rebased { matrix, offset }) = rebased else { return known };
    let (best, _) = run_race(&matrix, task, known.lowered_by(offset), Costs::Rebased, meter);
    best.raised_by(offset)
}

/// The arguments of [`cheapest`] that hold for both its races.
#[derive(Clone, Copy)]
struct Task<'a> {
    settings: &'a Settings,
    only: Option<Walker>,
    most: usize,
    any_will_do: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Costs {
    AsGiven,
    Rebased,
}

/// Goes on from what is `known`. It ends early if it finds smaller costs to start over with.
fn run_race(
    matrix: &Matrix,
    Task { settings, only, most, any_will_do }: Task<'_>,
    known: Ranked,
    costs: Costs,
    meter: &mut Meter,
) -> (Ranked, Option<Rebased>) {
    let size = matrix.size();
    let has_room = only == Some(Walker::Simplex) || SIMPLEX.bytes(size) <= settings.ceiling() / 2;
    let mut race = CostRace {
        matrix,
        settings,
        shortlist: Shortlist::new(most),
        bound: known.bound,
        aim: if only == Some(Walker::Dlx) { Aim::Prices } else { Aim::LeastCost },
        by_simplex: if has_room { Entry::Waiting } else { Entry::Out },
        by_links: if only == Some(Walker::Simplex) { Entry::Out } else { Entry::Waiting },
        prices: None,
    };
    for cover in known.covers {
        race.shortlist.add(cover);
    }
    let mut may_rebase = costs == Costs::AsGiven && !any_will_do;
    let mut rebased = None;
    let mut for_finder = settings.clone();
    for_finder.set_memory(settings.memory() / 2);
    let finders = auto::listers(matrix, &for_finder).filter(|&method| method != SIMPLEX);
    let mut finder =
        only.is_none().then(|| ListRace::new(Roster::new(matrix, &for_finder, finders), 1));

    let [mut of_links, mut of_finder] =
        [DLX; 2].map(|method| Account::new(method, method.set_up_work(size)));
    let mut of_simplex = Account::new(SIMPLEX, SIMPLEX.set_up_work(size));
    let mut of_finders = Vec::new();
    let mut round = Round::FIRST;
    let mut winner = only.map_or(DLX, Method::Walk);
    announce(winner, matrix, settings, meter);
    while !race.is_over(meter) && (!any_will_do || race.shortlist.covers().is_empty()) {
        let shares = auto::shares_of_cheapest(race.prices.is_some());
        if of_links.credit(shares.dlx, round) {
            of_links.turn(meter, |work, meter| _ = race.turn_of_links(work, meter));
            winner = if race.is_proved() { DLX } else { winner };
        }
        if of_simplex.credit(shares.simplex, round) && !race.is_over(meter) {
            of_simplex.turn(meter, |work, meter| race.turn_of_simplex(work, meter));
            winner = if race.aim == Aim::LeastCost { SIMPLEX } else { winner };
        }
        if let Some(prices) = &race.prices
            && may_rebase
            && !race.is_over(meter)
        {
            may_rebase = false;
            rebased = rebase(matrix, prices, meter).ok().flatten();
            if rebased.is_some() {
                break;
            }
        }
        if let Some(listing) = &mut finder
            && of_finder.credit(shares.finders, round)
            && race.shortlist.covers().is_empty()
            && !race.is_over(meter)
        {
            let before = listing.listed_work();
            if race.turn_of_finder(listing, of_finder.allowance(), meter) {
                winner = listing.winner();
            }
            of_finder.charge(listing.listed_work() - before);
            of_finders = listing.accounts().copied().collect();
        }
        finder = finder.filter(|_| race.shortlist.covers().is_empty());
        round = round.next();
    }
    if race.is_proved() {
        meter.stop = None;
    }
    report(
        winner,
        [&of_links, &of_simplex].into_iter().chain(&of_finders),
        matrix,
        settings,
        meter,
    );
    let bound = race.bound.min(race.shortlist.cutoff());
    let covers = race.shortlist.into_covers().into_iter().collect();
    (Ranked { covers, bound }, rebased)
}

impl CostRace<'_> {
    fn is_proved(&self) -> bool {
        self.bound >= self.shortlist.cutoff()
    }

    fn is_over(&self, meter: &mut Meter) -> bool {
        // One cover is no larger than the problem, so there is always room for it.
        if self.shortlist.bytes() > self.settings.ceiling() / 2 && self.shortlist.covers().len() > 1
        {
            meter.stop = meter.stop.or(Some(Stop::Memory));
        }
        self.is_proved() || !meter.may_go_on()
    }

    fn turn_of_links(&mut self, work: u64, meter: &mut Meter) -> Result<(), Halted> {
        let end = meter.work.saturating_add(work);
        meter.pace(DLX.work_per_node(self.matrix));
        if matches!(self.by_links, Entry::Waiting) {
            let priced = dlx::Priced::new(self.matrix, self.prices.as_deref(), meter)?;
            let root = priced.open(Vec::new());
            let bytes = DLX.bytes(self.matrix.size());
            self.by_links =
                Entry::In(Frontier::new(priced, root, self.part_of_memory(), 2 * bytes));
            meter.end_setup();
        }
        loop {
            self.bound = self.bound.max(self.by_links.bound());
            let is_due = meter.work < end && !self.is_over(meter);
            let (Entry::In(frontier), true) = (&mut self.by_links, is_due) else { return Ok(()) };
            frontier.advance(&mut self.shortlist, self.settings, meter);
        }
    }

    fn turn_of_simplex(&mut self, work: u64, meter: &mut Meter) {
        let end = meter.work.saturating_add(work);
        let memory = self.part_of_memory();
        meter.pace(SIMPLEX.work_per_node(self.matrix));
        if matches!(self.by_simplex, Entry::Waiting) {
            let Ok(relaxation) = Relaxation::new(self.matrix, self.aim, memory, meter) else {
                return;
            };
            let root = Open { bound: 0, bytes: 0, node: Node::root(&relaxation) };
            let bytes = SIMPLEX.bytes(self.matrix.size()) + memory;
            self.by_simplex = Entry::In(Frontier::new(relaxation.into(), root, memory, bytes));
            meter.end_setup();
        }
        while meter.work < end && !self.is_over(meter) {
            let Entry::In(frontier) = &mut self.by_simplex else { return };
            frontier.advance(&mut self.shortlist, self.settings, meter);
            let is_alone = matches!(self.by_links, Entry::Out);
            if self.prices.is_none() && frontier.prices.is_some() {
                self.prices = frontier.prices.clone();
                self.by_links = if is_alone { Entry::Out } else { Entry::Waiting };
            }
            // A search for prices drops its node once it has them, and has proved nothing by that.
            if self.aim == Aim::Prices && self.prices.is_some() {
                return self.by_simplex = Entry::Out;
            }
            self.bound = self.bound.max(frontier.bound());
            if !is_alone && has_overflowed(meter) {
                self.by_simplex = Entry::Out;
            }
        }
    }

    /// Returns whether it has shown that there is no cover.
    fn turn_of_finder(&mut self, finder: &mut ListRace<'_>, work: u64, meter: &mut Meter) -> bool {
        let is_done = finder.run(work, meter, &mut |options| {
            let mut options = options.to_vec();
            options.sort_unstable();
            self.shortlist.add((self.matrix.cost_of(&options), options));
            ControlFlow::Break(())
        });
        let is_refuted = is_done && self.shortlist.covers().is_empty();
        self.bound = if is_refuted { u128::MAX } else { self.bound };
        is_refuted
    }

    fn part_of_memory(&self) -> usize {
        self.settings.ceiling() / PART_OF_MEMORY
    }
}
