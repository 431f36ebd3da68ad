//! The local search as a contender in a search for the cheapest covers.
//!
//! It proves no bound. It only adds covers to the shortlist, whose cutoff then prunes the trees of
//! the other contenders.

use super::branch_and_bound::SharedCostSearch;
use crate::cover::engines::bounding::costed;
use crate::cover::engines::local::{LOCAL, LocalSearch};
use crate::cover::engines::probe::{Finding, Probe};
use crate::cover::model::Matrix;
use crate::runtime::race::{Contender, Standing, Status, Turn};
use crate::runtime::{Meter, Settings, Sink};

pub(crate) struct Polishing<'a> {
    matrix: &'a Matrix,
    settings: &'a Settings,
    shared: &'a SharedCostSearch,
    /// It is set up from the cheapest cover that is known in its first turn.
    search: Option<LocalSearch>,
    /// The turns in which it has lowered the cutoff.
    successes: u64,
}

impl<'a> Polishing<'a> {
    pub fn new(matrix: &'a Matrix, settings: &'a Settings, shared: &'a SharedCostSearch) -> Self {
        Self { matrix, settings, shared, search: None, successes: 0 }
    }

    fn search(&mut self, work: u64, meter: &mut Meter) -> Status {
        let end = meter.work.saturating_add(work);
        let mut shared = self.shared.lock();
        meter.pace(LOCAL.work_per_node(self.matrix));
        if self.search.is_none()
            && let Some((_, start)) = shared.shortlist.covers().first()
        {
            self.search = LocalSearch::by_cost(self.matrix, start, meter).ok();
        }
        let Some(search) = &mut self.search else { return Status::Unfinished };
        let first_cutoff = shared.shortlist.cutoff();
        while !shared.is_proved() {
            search.set_cutoff(shared.shortlist.cutoff());
            let Finding::Cover(options) = search.advance(end, meter) else { break };
            shared.shortlist.add(costed(self.matrix, options));
            shared.stop_if_full(self.settings, meter);
            if meter.is_halted() {
                break;
            }
        }
        if shared.shortlist.cutoff() < first_cutoff {
            self.successes += 1;
        }
        Status::finished_if(shared.is_proved())
    }
}

impl Contender for Polishing<'_> {
    type Solution = [u32];

    fn engine(&self) -> &'static str {
        LOCAL.name
    }

    fn take_turn(&mut self, work: u64, meter: &mut Meter, _: &mut Sink<[u32]>) -> Turn {
        Turn::measured(meter, |meter| self.search(work, meter))
    }

    fn standing(&self) -> Standing {
        Standing { found: self.successes.into(), ..Standing::default() }
    }
}
