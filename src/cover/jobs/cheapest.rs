//! Finds the cheapest covers.
//!
//! `dlx` and `simplex` [race](crate::runtime::race) on one shortlist of covers. Until there is a
//! first cover, the [engines that list](super::first_cover) have turns too. From then on a local
//! search has turns instead. If the prices of the relaxation show that the costs are too large for
//! floating point, the race starts over on smaller costs.

use std::sync::{Mutex, PoisonError};

use super::first_cover::FirstCover;
use super::{Run, cheapest_by_parts};
use crate::cover::auto::{self, Covers, Shape};
use crate::cover::contenders::{
    BoundByLinks, BoundBySimplex, CostSearch, Polishing, SharedCostSearch, announce,
};
use crate::cover::engine::Engine;
use crate::cover::engines::Method;
use crate::cover::engines::bounding::{Costed, Shortlist, costed};
use crate::cover::engines::dlx::DLX;
use crate::cover::engines::local::LOCAL;
use crate::cover::engines::simplex::{Aim, Rebased, SIMPLEX, rebase};
use crate::cover::model::Matrix;
use crate::runtime::race::{Account, AnyContender, Entry, Next, Race, RaceJob, Shares, Status};
use crate::runtime::{Halt, Job, Meter, Settings};

// The indices of the entries.
const BY_LINKS: usize = 0;
const BY_SIMPLEX: usize = 1;
const POLISHING: usize = 2;
const FIRST_COVER: usize = 3;

type CostContender<'a> = AnyContender<'a, [u32]>;

/// What a search for the cheapest covers is to find, in the costs and numbers of its matrix.
#[derive(Clone, Copy)]
pub(crate) struct Goal<'a> {
    /// How many covers.
    pub most: usize,
    /// Given the cost of the dearest of them, how far below it the bound may stay.
    pub tolerance: &'a dyn Fn(u128) -> u128,
    /// A cover that is known already.
    pub start: Option<&'a [u32]>,
}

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

impl Run<'_> {
    pub(in crate::cover) fn cheapest(self, goal: Goal, meter: &mut Meter) -> Result<Ranked, Halt> {
        let named = self.named_walker(Job::Cheapest)?;
        let wanted = Wanted::Cheapest(goal.most);
        let request = Request { settings: self.settings, named, wanted, tolerance: goal.tolerance };
        if named.is_none() && goal.most == 1 {
            return Ok(cheapest_by_parts::cheapest(self.matrix, request, goal.start, meter));
        }
        Ok(request.search(self.matrix, goal.start, meter))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Request<'a> {
    pub settings: &'a Settings,
    /// The one engine that was asked for, unless the choice is left to `auto`.
    pub named: Option<&'static Method>,
    pub wanted: Wanted,
    /// As in a [`Goal`].
    pub tolerance: &'a dyn Fn(u128) -> u128,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    /// This many covers.
    Cheapest(usize),
    /// The race ends with the round of its first cover.
    AnyCover,
}

/// Whether a race may end early, to start over on smaller costs.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Rebasing {
    Allowed,
    Forbidden,
}

impl Request<'_> {
    pub fn search(self, matrix: &Matrix, start: Option<&[u32]>, meter: &mut Meter) -> Ranked {
        let mut known = Ranked { covers: Vec::new(), bound: 0 };
        if let Some(start) = start {
            known.covers.push(costed(matrix, start.to_vec()));
        }
        let rebasing = match self.wanted {
            Wanted::Cheapest(_) => Rebasing::Allowed,
            Wanted::AnyCover => Rebasing::Forbidden,
        };
        let (known, rebased) = self.race(matrix, known, rebasing, meter);
        let Some(Rebased { matrix, offset }) = rebased else { return known };
        let tolerance = &|cost: u128| (self.tolerance)(cost + offset);
        let known = known.lowered_by(offset);
        let (best, _) =
            Request { tolerance, ..self }.race(&matrix, known, Rebasing::Forbidden, meter);
        best.raised_by(offset)
    }

    /// Whether covers that cost at most `cost` will do, given that no other is below `bound`.
    pub fn tolerates(self, cost: u128, bound: u128) -> bool {
        bound >= cost || (cost < u128::MAX && cost - bound <= (self.tolerance)(cost))
    }

    fn is_met_by(self, search: &CostSearch) -> bool {
        self.tolerates(search.shortlist.cutoff(), search.bound)
    }

    /// Goes on from what is `known`. It ends early if it finds smaller costs to start over with.
    fn race(
        self,
        matrix: &Matrix,
        known: Ranked,
        rebasing: Rebasing,
        meter: &mut Meter,
    ) -> (Ranked, Option<Rebased>) {
        let Self { settings, named, wanted, .. } = self;
        let mut shortlist = Shortlist::new(match wanted {
            Wanted::Cheapest(most) => most,
            Wanted::AnyCover => 1,
        });
        let has_start = !known.covers.is_empty();
        for cover in known.covers {
            shortlist.add(cover);
        }
        let winner = named.unwrap_or(&DLX);
        announce(winner, matrix, settings, meter);
        let search = CostSearch { shortlist, bound: known.bound, prices: None, winner };
        let shared = SharedCostSearch::new(search);

        let mut lister_settings = settings.clone();
        lister_settings.set_memory(settings.memory() / auto::FIRST_COVER_PART_OF_MEMORY);
        let lister_work = Mutex::new(Vec::new());
        let mut filled = None;
        if named.is_none() && !has_start {
            let run = Run { matrix, engine: Engine::Auto, settings };
            filled = run.matrix_with_fillers(Covers::NoneYet, meter).ok().flatten();
        }
        let listed = filled.as_ref().unwrap_or(matrix);
        let first_cover = FirstCover::new(matrix, listed, &lister_settings, &shared, &lister_work);
        let mut race = Race::new(self.entries(matrix, &shared, first_cover), settings);
        let mut job = CheapestJob {
            request: self,
            matrix,
            shared: &shared,
            shape: Shape::of(matrix, matrix.size()),
            rebasing,
            rebased: None,
            polishing: Successes::default(),
        };
        let is_done = self.is_met_by(&shared.lock()) || (wanted == Wanted::AnyCover && has_start);
        if !is_done && meter.may_go_on() {
            race.run(&mut job, u64::MAX, meter);
        }

        let mut work: Vec<_> = race.work_by_engine().take(FIRST_COVER).collect();
        drop(race);
        work.append(&mut lister_work.lock().unwrap_or_else(PoisonError::into_inner));
        let rebased = job.rebased;
        let search = shared.into_inner();
        announce(search.winner, matrix, settings, meter);
        meter.stats.set_work(work.into_iter());
        let bound = search.bound.min(search.shortlist.cutoff());
        let covers = search.shortlist.into_covers().into_iter().collect();
        (Ranked { covers, bound }, rebased)
    }
}

impl<'a> Request<'a> {
    fn entries(
        self,
        matrix: &'a Matrix,
        shared: &'a SharedCostSearch,
        first_cover: FirstCover<'a>,
    ) -> Vec<Entry<CostContender<'a>>> {
        let Self { settings, named, .. } = self;
        let size = matrix.size();
        let entry = |contender: CostContender<'a>, method: &Method| {
            Entry::new(contender, Account::saving_for(settings.shortened(method.set_up_work(size))))
        };
        // `dlx` by itself still takes its prices from the relaxation.
        let aim = if named == Some(&DLX) { Aim::Prices } else { Aim::LeastCost };
        let mut entries = vec![
            entry(Box::new(BoundByLinks::new(matrix, settings, shared)), &DLX),
            entry(Box::new(BoundBySimplex::new(matrix, settings, shared, aim)), &SIMPLEX),
            entry(Box::new(Polishing::new(matrix, settings, shared)), &LOCAL),
            entry(Box::new(first_cover), &DLX),
        ];
        if named == Some(&SIMPLEX) {
            entries[BY_LINKS].retire();
        } else if (SIMPLEX.bytes)(size) > settings.ceiling() / auto::SIMPLEX_PART_OF_MEMORY {
            entries[BY_SIMPLEX].retire();
        }
        if named.is_some()
            || (LOCAL.bytes)(size) > settings.ceiling() / auto::POLISHING_PART_OF_MEMORY
        {
            entries[POLISHING].retire();
        }
        if named.is_some() {
            entries[FIRST_COVER].retire();
        }
        entries
    }
}

struct CheapestJob<'a> {
    request: Request<'a>,
    matrix: &'a Matrix,
    shared: &'a SharedCostSearch,
    rebasing: Rebasing,
    rebased: Option<Rebased>,
    shape: Shape,
    polishing: Successes,
}

/// How often the local search has found cheaper covers, and what it had spent when it last did.
#[derive(Default)]
struct Successes {
    count: f64,
    spent_at_last: u64,
}

impl CheapestJob<'_> {
    fn polishing_share(&mut self, entry: &Entry<CostContender<'_>>) -> f64 {
        if self.shared.lock().shortlist.covers().is_empty() {
            return 0.0;
        }
        let spent = entry.account.spent;
        let count = entry.standing().found_roughly();
        if count > self.polishing.count {
            self.polishing = Successes { count, spent_at_last: spent };
        }
        auto::polishing_share_of_cheapest(self.shape, spent, self.polishing.spent_at_last)
    }
}

impl<'a> RaceJob<CostContender<'a>> for CheapestJob<'_> {
    fn shares(&mut self, entries: &mut [Entry<CostContender<'a>>]) -> Shares {
        let links = match self.shared.lock().prices {
            Some(_) => auto::PRICED_DLX_SHARE_OF_CHEAPEST,
            None => auto::UNPRICED_DLX_SHARE_OF_CHEAPEST,
        };
        let polishing = self.polishing_share(&entries[POLISHING]);
        let of_entries = vec![
            links,
            auto::SIMPLEX_SHARE_OF_CHEAPEST,
            polishing,
            auto::FIRST_COVER_SHARE_OF_CHEAPEST,
        ];
        Shares { of_entries, leader: BY_SIMPLEX }
    }

    fn after_turn(
        &mut self,
        index: usize,
        _: Status,
        entries: &mut [Entry<CostContender<'a>>],
        meter: &mut Meter,
    ) -> Next {
        let search = self.shared.lock();
        if self.request.is_met_by(&search) {
            return Next::Finish(index);
        }
        search.stop_if_full(self.request.settings, meter);
        if !meter.may_go_on() {
            return Next::Pause;
        }
        if !search.shortlist.covers().is_empty() {
            entries[FIRST_COVER].retire();
            if self.request.wanted == Wanted::AnyCover && index == FIRST_COVER {
                return Next::Pause;
            }
        }
        if let Some(prices) = &search.prices
            && self.rebasing == Rebasing::Allowed
        {
            self.rebasing = Rebasing::Forbidden;
            self.rebased = rebase(self.matrix, prices, meter).ok().flatten();
        }
        if self.rebased.is_some() { Next::Pause } else { Next::Continue }
    }
}
