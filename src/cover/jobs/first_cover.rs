//! Looks for any cover with the engines that list, to start a search for the [cheapest](super::cheapest).

use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};

use super::list::ListRace;
use crate::cover::auto;
use crate::cover::contenders::{Roster, SharedCostSearch};
use crate::cover::engines::bounding::costed;
use crate::cover::engines::dlx::DLX;
use crate::cover::engines::simplex::SIMPLEX;
use crate::cover::model::Matrix;
use crate::runtime::race::{Contender, Status, Turn};
use crate::runtime::{Meter, Settings, Sink};

/// The engines that list, as one contender that looks for any cover to put in the shortlist.
pub(super) struct FirstCover<'a> {
    matrix: &'a Matrix,
    listing: ListRace<'a>,
    shared: &'a SharedCostSearch,
    /// Where it leaves the work of each of its engines, which is reported after it has retired.
    work_by_engine: &'a Mutex<Vec<(&'static str, u64)>>,
}

impl<'a> FirstCover<'a> {
    /// `listed` is the matrix itself, or that with fillers.
    pub fn new(
        matrix: &'a Matrix,
        listed: &'a Matrix,
        settings: &'a Settings,
        shared: &'a SharedCostSearch,
        work_by_engine: &'a Mutex<Vec<(&'static str, u64)>>,
    ) -> Self {
        let mut methods = auto::listers(listed, settings);
        // `simplex` is in the outer race already.
        methods.retain(|&method| method != &SIMPLEX);
        let listing = ListRace::new(Roster::new(listed, settings, &methods), 1);
        Self { matrix, listing, shared, work_by_engine }
    }
}

impl Contender for FirstCover<'_> {
    type Solution = [u32];

    fn engine(&self) -> &'static str {
        DLX.name
    }

    fn take_turn(&mut self, work: u64, meter: &mut Meter, _: &mut Sink<[u32]>) -> Turn {
        let mut search = self.shared.lock();
        let start = self.listing.listed_work();
        let ending = self.listing.run(work, meter, &mut |options| {
            let mut options = options.to_vec();
            options.retain(|&option| (option as usize) < self.matrix.options());
            search.shortlist.add(costed(self.matrix, options));
            ControlFlow::Break(())
        });
        if let Some(winner) = ending.winner()
            && search.shortlist.covers().is_empty()
        {
            // There is no cover at all.
            search.bound = u128::MAX;
            search.winner = winner;
        }
        let mut reported = self.work_by_engine.lock().unwrap_or_else(PoisonError::into_inner);
        *reported = self.listing.work_by_engine().collect();
        let status = Status::finished_if(search.is_proved());
        Turn { status, work: self.listing.listed_work() - start }
    }
}
