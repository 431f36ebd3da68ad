//! The jobs that can be done on a matrix, a page each.
//!
//! A job is a method of [`Run`]. It picks its [contenders](super::contenders) and puts them in a
//! [race](crate::runtime::race). An engine that was asked for by name runs alone. Otherwise
//! [`auto`] says who takes part, and with what share.

mod burnside;
mod census;
mod cheapest;
mod cheapest_by_parts;
mod class_rival;
mod class_search;
mod count;
mod distinct;
mod first_cover;
mod lazy;
mod links_first;
mod list;
pub(super) mod resume;
mod sample;
mod symmetry_probe;

use super::auto::{self, Covers};
use super::contenders::{Roster, TreeSearch, admitted};
use super::engine::Engine;
use super::engines::bitset::BITSET;
use super::engines::dlx::DLX;
use super::engines::sat::SAT;
use super::engines::walk::Walk;
use super::engines::{Growth, Limited, Method};
use super::model::{Matrix, Size};
use super::work::fillers::Gaps;
use super::work::reduction::Reduction;
use super::work::unit::Unit;
use crate::runtime::{Halted, Job, Lease, Meter, SearchError, Settings};

pub(crate) use census::Census;
pub use census::{Class, Classes};
pub(super) use cheapest::{Goal, Ranked};
pub(crate) use count::CountRace;
pub(crate) use links_first::Attempt;

/// One search of a matrix, by the engine that the caller has named.
#[derive(Clone, Copy)]
pub(crate) struct Run<'a> {
    pub matrix: &'a Matrix,
    pub engine: Engine,
    pub settings: &'a Settings,
}

/// A walk, and the memory that it holds.
pub(crate) struct LeasedWalk {
    pub walk: Box<dyn Walk>,
    _lease: Lease,
}

impl<'a> Run<'a> {
    /// A walk of `sat` for another job's race, unless the memory has no room for it as a rival.
    pub fn sat_as_rival(self, meter: &mut Meter) -> Result<Option<LeasedWalk>, Halted> {
        let roster = Roster::new(self.matrix, self.settings, &[&DLX, &SAT]);
        let Some(&sat) = roster.members.get(1) else { return Ok(None) };
        let lease = self.settings.lease().with(sat.bytes);
        let walk = roster.tree(sat).open(&Unit::default(), meter)?;
        Ok(Some(LeasedWalk { walk, _lease: lease }))
    }

    /// The search for a job that only dancing links does. It fails if another engine was asked for.
    pub(super) fn by_links(self, job: Job) -> Result<TreeSearch<'a>, SearchError> {
        let named = self.named_walker(job)?;
        debug_assert!(named.is_none_or(|method| method == &DLX));
        Ok(TreeSearch::alone(self.matrix, &DLX, self.settings))
    }

    /// The unit that forbids the options which no cover has, if `auto` would rather start over on that.
    fn unit_without_dead_options(self, meter: &mut Meter) -> Result<Option<Unit>, Halted> {
        if self.engine != Engine::Auto || meter.stop.is_some() {
            return Ok(None);
        }
        let forbidden = auto::options_to_prune(self.matrix, self.settings, meter)?;
        if forbidden.is_empty() {
            return Ok(None);
        }
        Ok(Some(Unit { forbidden, ..Unit::default() }))
    }

    /// The matrix with [fillers](super::work::fillers) after its options, if `auto` would rather start over on that.
    fn matrix_with_fillers(
        self,
        covers: Covers,
        meter: &mut Meter,
    ) -> Result<Option<Matrix>, Halted> {
        if self.engine != Engine::Auto || meter.is_halted() {
            return Ok(None);
        }
        match Gaps::of(self.matrix, meter)? {
            Some(gaps) if auto::are_fillers_worthwhile(&gaps, covers) => {
                Ok(Some(gaps.filled(self.matrix, meter)?))
            }
            _ => Ok(None),
        }
    }

    /// The engine that was asked for, or else the methods that `auto` would `choose`.
    fn roster(
        self,
        job: Job,
        choose: fn(&Matrix, &Settings) -> Vec<&'static Method>,
    ) -> Result<Roster<'a>, SearchError> {
        let Self { matrix, settings, .. } = self;
        Ok(match self.named_methods(job)? {
            [] => Roster::new(matrix, settings, &choose(matrix, settings)),
            named => Roster::new(matrix, settings, named),
        })
    }

    /// The engine that was asked for, which must walk, or `None` if the choice is left to `auto`.
    fn named_walker(self, job: Job) -> Result<Option<&'static Method>, SearchError> {
        match self.named_methods(job)?.first() {
            Some(method) if method.is_memo() => Err(self.engine.cannot(job.in_words())),
            named => Ok(named.copied()),
        }
    }

    /// The methods of the engine that was asked for; none if the choice is left to `auto`.
    fn named_methods(self, job: Job) -> Result<&'static [&'static Method], SearchError> {
        let methods = self.engine.methods_for(job)?;
        let Some(method) = methods.first() else { return Ok(methods) };
        let size = self.matrix.size();
        let fits = match method.limited {
            Limited::Tables => (method.table_bytes)(size) <= self.settings.memory(),
            Limited::AllBytes => (method.bytes)(size) <= self.settings.ceiling(),
        };
        if !fits {
            return Err(self.engine.cannot("fit this problem in the memory allowed"));
        }
        Ok(methods)
    }
}

/// A bound on what a search holds on one thread, beside caches, which take only what is free.
pub(crate) fn bytes(engine: Engine, job: Job, size: Size, settings: &Settings) -> usize {
    let search_bytes = match engine.methods() {
        [] => bytes_of_auto(job, size, settings),
        // There is no telling how much it will keep, but it is stopped at the limit.
        [method] if method.growth != Growth::None => settings.ceiling(),
        methods => methods.iter().map(|method| (method.bytes)(size)).fold(0, usize::saturating_add),
    };
    search_bytes.saturating_add(Reduction::bytes(size))
}

fn bytes_of_auto(job: Job, size: Size, settings: &Settings) -> usize {
    // `size` is only a bound, so the tree search may be `bitset` even if its tables seem too large.
    let by_bitset = (BITSET.bytes)(size).min(auto::most_table_bytes(settings));
    let tree_bytes = by_bitset.max((DLX.bytes)(size));
    if job == Job::Estimate {
        return tree_bytes;
    }
    let mut methods = vec![&DLX];
    methods.extend(auto::rivals());
    let members = admitted(&methods, size, settings);
    members.iter().map(|member| member.bytes).fold(tree_bytes, usize::saturating_add)
}
