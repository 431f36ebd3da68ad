//! Runs engines to an answer.
//!
//! A [`Run`] takes a job to the engine that was asked for, or to [`auto`], which holds every choice
//! between engines. A [`tree`] search is cut into stretches for [`listing`] and [`counting`].

pub(super) mod auto;
mod counting;
mod listing;
mod tree;
mod turns;

use num_bigint::BigUint;

use super::engine::Engine;
use super::engines::walk::Walk;
use super::engines::{Method, Walker, dlx};
use super::model::{Matrix, Size};
use super::work::reduction::Reduction;
use super::work::tally::CountUnit;
use super::work::unit::Unit;
use crate::cover::engines::memo;
use crate::runtime::{Halt, Job, Meter, SearchError, Settings};
use counting::Enumeration;

pub(crate) use listing::Sink;
pub(super) use tree::TreeSearch;

/// One search of a matrix, by the engine that the caller has named.
#[derive(Clone, Copy)]
pub(crate) struct Run<'a> {
    pub matrix: &'a Matrix,
    pub engine: Engine,
    pub settings: &'a Settings,
}

impl<'a> Run<'a> {
    /// Passes solutions to `sink`, at most `most` of them.
    pub fn list(self, job: Job, most: u64, meter: &mut Meter, sink: &mut Sink) -> Result<(), Halt> {
        match self.tree(job)? {
            Some(tree) => tree.list(most, meter, sink)?,
            None => auto::list(self.matrix, self.settings, most, meter, sink)?,
        }
        Ok(())
    }

    /// Sets up a search that goes on only as it is asked to.
    pub fn walk(self, meter: &mut Meter) -> Result<Box<dyn Walk>, Halt> {
        let tree = self.tree(Job::List)?.unwrap_or_else(|| auto::tree(self.matrix, self.settings));
        tree.announce(meter);
        Ok(tree.open(&Unit::default(), meter)?)
    }

    /// Counts until the end, the budget's limit on solutions, or the meter's stop.
    pub fn count(self, meter: &mut Meter) -> Result<BigUint, Halt> {
        let Self { matrix, settings, .. } = self;
        match self.method(Job::Count)? {
            None => Ok(auto::count(matrix, settings, meter)?),
            Some(Method::Walk(walker)) => {
                Ok(Enumeration::start(TreeSearch { matrix, walker, settings }, meter)?
                    .finish(meter))
            }
            Some(Method::Memo) => {
                tree::announce(Method::Memo, matrix, settings, meter);
                let too_wide = "fit the frontier of this problem in the memory allowed";
                let counter = counting::memo(matrix, settings, 0, meter)?;
                let mut counter = counter.ok_or_else(|| self.engine.cannot(too_wide))?;
                meter.end_setup();
                counter.run(meter);
                Ok(counter.found())
            }
        }
    }

    /// Gives `go` the way to count the `units` of a checkpoint of `whole`.
    pub fn count_units<T>(
        self,
        whole: &Unit,
        units: usize,
        meter: &mut Meter,
        go: impl FnOnce(&CountUnit<'_>, &mut Meter) -> T,
    ) -> Result<T, Halt> {
        let Self { matrix, settings, .. } = self;
        let method = match self.method(Job::Resume)? {
            Some(method) => method,
            None => auto::method_for_units(matrix, whole, settings, meter)?,
        };
        tree::announce(method, matrix, settings, meter);
        Ok(match method {
            Method::Walk(walker) => {
                let tree = TreeSearch { matrix, walker, settings };
                let count = &|unit: &Unit, meter: &mut Meter| tree.count_unit(unit, meter);
                go(&CountUnit { count, bytes: tree.task_bytes() }, meter)
            }
            Method::Memo => {
                let fallback = TreeSearch { matrix, walker: Walker::Dlx, settings };
                let count = &|unit: &Unit, meter: &mut Meter| {
                    counting::memo_unit(fallback, unit, units, meter)
                };
                let bytes = fallback.task_bytes() + memo::bytes(matrix.size());
                go(&CountUnit { count, bytes }, meter)
            }
        })
    }

    /// The `most` cheapest covers, in no order.
    pub fn cheapest(self, most: usize, meter: &mut Meter) -> Result<Vec<Vec<u32>>, Halt> {
        self.by_links(Job::Cheapest)?.announce(meter);
        Ok(dlx::cheapest(self.matrix, most, self.settings.ceiling(), meter)?)
    }

    /// The search for a job that only dancing links does, unless another engine was asked for.
    pub(super) fn by_links(self, job: Job) -> Result<TreeSearch<'a>, SearchError> {
        let method = self.method(job)?;
        debug_assert!(method.is_none_or(|method| method == Method::Walk(Walker::Dlx)));
        Ok(TreeSearch { matrix: self.matrix, walker: Walker::Dlx, settings: self.settings })
    }

    /// The search by the engine that was asked for, or `None` if the choice is left to `auto`.
    fn tree(self, job: Job) -> Result<Option<TreeSearch<'a>>, SearchError> {
        let Self { matrix, settings, .. } = self;
        match self.method(job)? {
            None => Ok(None),
            Some(Method::Walk(walker)) => Ok(Some(TreeSearch { matrix, walker, settings })),
            Some(Method::Memo) => Err(self.engine.cannot(job.in_words())),
        }
    }

    fn method(self, job: Job) -> Result<Option<Method>, SearchError> {
        let method = self.engine.method(job, self.matrix)?;
        let (size, settings) = (self.matrix.size(), self.settings);
        let fits = match method {
            Some(Method::Walk(walker)) => walker.table_bytes(size) <= settings.memory(),
            Some(Method::Memo) => memo::bytes(size) <= settings.ceiling(),
            None => true,
        };
        if !fits {
            return Err(self.engine.cannot("fit this problem in the memory allowed"));
        }
        Ok(method)
    }
}

/// A bound on what a search holds on one thread, beside caches, which take only what is free.
pub(crate) fn bytes(engine: Engine, job: Job, size: Size, settings: &Settings) -> usize {
    let own = match engine.forced_method() {
        None => auto::bytes(job, size, settings),
        // There is no telling how much it will learn, but it is stopped at the limit.
        Some(Method::Walk(Walker::Sat)) => settings.ceiling(),
        Some(Method::Walk(walker @ (Walker::Dlx | Walker::Bitset))) => walker.bytes(size),
        Some(Method::Memo) => memo::bytes(size),
    };
    own.saturating_add(Reduction::bytes(size))
}
