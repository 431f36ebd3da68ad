//! The `simplex` engine: branch and bound on the linear relaxation.
//!
//! If options could be taken in fractions, the cheapest cover would be a linear program, and no real
//! cover is cheaper.
//!
//! | Module | What it does |
//! |---|---|
//! | [`relaxation`], [`rows`], [`colour_links`], [`colour_groups`] | State that program for the whole problem |
//! | [`program`], [`dual`], [`basis`] | State it for one node, solve it, and keep the result for later |
//! | [`cuts`], [`cutting`] | Find rows that tighten it, and decide whether they pay |
//! | [`branching`], [`orbits`] | Choose how to split a node |
//! | [`pump`] | Steers the program towards whole solutions when any cover will do |
//! | [`node`], [`active`], [`dive`], [`stretch`] | Search the tree |
//! | [`plain_tree`] | A simpler search, for a written proof |
//!
//! All that runs in floating point, and only guides the search. Nothing is pruned, and no bound is
//! claimed, until [`proof`] has checked the program's prices in integers. Where costs are too large
//! for floating point, [`rebase`](mod@rebase) makes them smaller.

mod active;
mod basis;
mod branching;
mod colour_groups;
mod colour_links;
mod cuts;
mod cutting;
mod dive;
mod dual;
mod node;
mod orbits;
mod plain_tree;
mod program;
mod proof;
mod pump;
mod rebase;
mod relaxation;
mod rows;
mod stretch;

use std::sync::Arc;

use super::propagator;
use super::walk::{Advance, Walk};
use super::{Growth, Kind, Method};
use crate::cover::model::{Matrix, Size};
use crate::runtime::{Halted, Meter};
use dive::Dive;

pub(crate) use node::Node;
pub(crate) use orbits::FindOrbits;
pub(crate) use plain_tree::{PlainTree, ProgramState};
pub(crate) use rebase::{Rebased, rebase};
pub(crate) use relaxation::{Aim, Relaxation};
pub(crate) use stretch::BranchAndCut;

pub(crate) static SIMPLEX: Method = Method {
    growth: Growth::WithSize,
    set_up_work_per_entry: 30,
    ..Method::new(
        "simplex",
        Kind::Walk(|matrix, settings, meter| walk(matrix, settings.memory, meter)),
        bytes,
    )
};

/// A bound on the bytes of a search, beside its open nodes and what its factors fill in.
pub(crate) fn bytes(size: Size) -> usize {
    // A round of cuts holds three programs, in which an entry other than 1 takes four times the room.
    let per_entry = if size.has_weights() || size.colour_pairs > 0 { 160 } else { 48 };
    propagator::bytes(size).saturating_add(size.bytes(per_entry, 200, 600))
}

/// Lists the covers, whatever they cost. The meter is stopped if it has to keep over `memory` bytes.
pub(crate) fn walk(
    matrix: &Matrix,
    memory: usize,
    meter: &mut Meter,
) -> Result<Box<dyn Walk>, Halted> {
    let memory = memory.saturating_sub(bytes(matrix.size()));
    let relaxation = Arc::new(Relaxation::new(matrix, Aim::AnyCover, memory, meter)?);
    Ok(Box::new(Dive::new(&relaxation, Node::root(&relaxation))))
}

impl Walk for Dive<'static> {
    fn advance(&mut self, meter: &mut Meter) -> Advance {
        self.search(u128::MAX, u64::MAX, meter)
    }

    fn solution(&self, options: &mut Vec<u32>) {
        options.extend(self.cover());
    }
}
