//! The two searches for the cheapest covers, by `dlx` and by `simplex`, as contenders.
//!
//! They share one shortlist of covers. `dlx` starts over with the prices of the relaxation once
//! `simplex` has found those.

mod cost_symmetry;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::frontier::Frontier;
use crate::cover::engines::Method;
use crate::cover::engines::bounding::{Open, Shortlist};
use crate::cover::engines::dlx::{DLX, PricedProblem};
use crate::cover::engines::simplex::{Aim, BranchAndCut, FindOrbits, Node, Relaxation, SIMPLEX};
use crate::cover::model::Matrix;
use crate::runtime::race::{Contender, Status, Turn};
use crate::runtime::{Halted, Meter, Settings, Sink, Stop};
use cost_symmetry::CostSymmetry;

/// The open nodes of one engine may take this part of the memory, and so may one stretch.
const PART_OF_MEMORY: usize = 8;

/// What the contenders know together.
pub(crate) struct CostSearch {
    pub shortlist: Shortlist,
    /// It is proved that no cover outside the shortlist is cheaper than this.
    pub bound: u128,
    /// The relaxation's price of each item, from when it is found.
    pub prices: Option<Vec<f64>>,
    /// The method that the answer is credited to.
    pub winner: &'static Method,
}

impl CostSearch {
    /// Whether no cover outside the shortlist can get into it.
    pub fn is_proved(&self) -> bool {
        self.bound >= self.shortlist.cutoff()
    }

    /// Stops the meter if the shortlist has filled its half of the memory.
    pub fn stop_if_full(&self, settings: &Settings, meter: &mut Meter) {
        // One cover is no larger than the problem, so there is always room for it.
        if self.shortlist.bytes() > settings.ceiling() / 2 && self.shortlist.covers().len() > 1 {
            meter.halt(Stop::Memory);
        }
    }

    fn needs_more(&self, settings: &Settings, meter: &mut Meter) -> bool {
        self.stop_if_full(settings, meter);
        !self.is_proved() && meter.may_go_on()
    }
}

/// A [`CostSearch`] that each contender holds for the length of its turn.
pub(crate) struct SharedCostSearch(Mutex<CostSearch>);

impl SharedCostSearch {
    pub fn new(search: CostSearch) -> Self {
        Self(Mutex::new(search))
    }

    pub fn lock(&self) -> MutexGuard<'_, CostSearch> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn into_inner(self) -> CostSearch {
        self.0.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Branch and bound by dancing links, with the prices of the root if they are known.
pub(crate) struct BoundByLinks<'a> {
    matrix: &'a Matrix,
    settings: &'a Settings,
    shared: &'a SharedCostSearch,
    /// It is set up in the first turn.
    frontier: Option<Frontier<PricedProblem<'a>>>,
    has_prices: bool,
}

impl<'a> BoundByLinks<'a> {
    pub fn new(matrix: &'a Matrix, settings: &'a Settings, shared: &'a SharedCostSearch) -> Self {
        Self { matrix, settings, shared, frontier: None, has_prices: false }
    }

    fn search(&mut self, work: u64, meter: &mut Meter) -> Result<(), Halted> {
        let end = meter.work.saturating_add(work);
        let mut search = self.shared.lock();
        meter.pace(DLX.work_per_node(self.matrix));
        if search.prices.is_some() && !self.has_prices {
            self.has_prices = true;
            self.frontier = None;
        }
        let frontier = match &mut self.frontier {
            Some(frontier) => frontier,
            None => {
                let priced = PricedProblem::new(self.matrix, search.prices.as_deref(), meter)?;
                let root = priced.open(Vec::new());
                let memory = self.settings.ceiling() / PART_OF_MEMORY;
                let task_bytes = 2 * (DLX.bytes)(self.matrix.size());
                meter.end_setup();
                self.frontier.insert(Frontier::new(priced, root, memory, task_bytes))
            }
        };
        search.bound = search.bound.max(frontier.bound());
        while meter.work < end && search.needs_more(self.settings, meter) {
            frontier.advance(&mut search.shortlist, self.settings, meter);
            search.bound = search.bound.max(frontier.bound());
        }
        if search.is_proved() {
            search.winner = &DLX;
        }
        Ok(())
    }
}

impl Contender for BoundByLinks<'_> {
    type Solution = [u32];

    fn engine(&self) -> &'static str {
        DLX.name
    }

    fn take_turn(&mut self, work: u64, meter: &mut Meter, _: &mut Sink<[u32]>) -> Turn {
        Turn::measured(meter, |meter| {
            // If set-up is halted, the meter says why.
            _ = self.search(work, meter);
            Status::finished_if(self.shared.lock().is_proved())
        })
    }
}

/// Branch and bound on the linear relaxation, or only the search for its prices.
pub(crate) struct BoundBySimplex<'a> {
    matrix: &'a Matrix,
    settings: &'a Settings,
    shared: &'a SharedCostSearch,
    aim: Aim,
    /// It is set up in the first turn.
    frontier: Option<Frontier<BranchAndCut<'a>>>,
}

impl<'a> BoundBySimplex<'a> {
    pub fn new(
        matrix: &'a Matrix,
        settings: &'a Settings,
        shared: &'a SharedCostSearch,
        aim: Aim,
    ) -> Self {
        Self { matrix, settings, shared, aim, frontier: None }
    }

    fn search(&mut self, work: u64, meter: &mut Meter) -> Result<Status, Halted> {
        let end = meter.work.saturating_add(work);
        let mut search = self.shared.lock();
        if self.aim == Aim::LeastCost {
            search.winner = &SIMPLEX;
        }
        meter.pace(SIMPLEX.work_per_node(self.matrix));
        let frontier = match &mut self.frontier {
            Some(frontier) => frontier,
            None => {
                let memory = self.settings.ceiling() / PART_OF_MEMORY;
                let relaxation = Relaxation::new(self.matrix, self.aim, memory, meter)?;
                let root = Open { bound: 0, bytes: 0, node: Node::root(&relaxation) };
                let mut task_bytes = (SIMPLEX.bytes)(self.matrix.size()) + memory;
                let mut symmetries: Option<Box<dyn FindOrbits>> = None;
                // Of several covers that are wanted, some may be images of others.
                if self.settings.uses_symmetry
                    && self.aim == Aim::LeastCost
                    && search.shortlist.most() == 1
                    && let Some(found) = CostSymmetry::new(self.matrix, memory, meter)?
                {
                    task_bytes += found.bytes();
                    symmetries = Some(Box::new(found));
                }
                meter.end_setup();
                let bounding = BranchAndCut { relaxation: Arc::new(relaxation), symmetries };
                self.frontier.insert(Frontier::new(bounding, root, memory, task_bytes))
            }
        };
        while meter.work < end && search.needs_more(self.settings, meter) {
            frontier.advance(&mut search.shortlist, self.settings, meter);
            if search.prices.is_none() {
                search.prices.clone_from(&frontier.prices);
            }
            // A search for prices drops its node once it has them, and has proved nothing by that.
            if self.aim == Aim::Prices && search.prices.is_some() {
                return Ok(Status::Withdrawn);
            }
            search.bound = search.bound.max(frontier.bound());
        }
        Ok(Status::finished_if(search.is_proved()))
    }
}

impl Contender for BoundBySimplex<'_> {
    type Solution = [u32];

    fn engine(&self) -> &'static str {
        SIMPLEX.name
    }

    fn take_turn(&mut self, work: u64, meter: &mut Meter, _: &mut Sink<[u32]>) -> Turn {
        Turn::measured(meter, |meter| self.search(work, meter).unwrap_or(Status::Unfinished))
    }
}
