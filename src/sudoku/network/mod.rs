//! The constraints as propagators, each of which strikes out candidates that it cannot use.
//!
//! A [`Network`] is made once for some rules, with the sums and sets that they [imply](implied). A
//! guess touches most propagators anyway, so [`LaneCandidates`] keeps no queue. It runs all
//! propagators, without a branch, on many nodes of a search at once: one in each [lane](lanes) of a
//! vector. Each propagator is sound, and exact once its cells are filled.

#![allow(
    clippy::needless_range_loop,
    reason = "an iterator's methods may stay out of line, and then lose their caller's vector level"
)]

mod any_of;
mod arcs;
mod assemble;
mod cell_set;
mod connected;
mod dense;
mod distinct;
mod houses;
mod implied;
mod lanes;
mod merged;
mod partition;
mod pass;
mod paths;
mod propagator;
mod rank;
mod runs;
mod sum;
mod table;
mod tally;
mod variety;

pub(crate) use houses::HouseTables;
pub(crate) use lanes::{Lanes, Slot};
pub(crate) use pass::{Labelling, LaneCandidates};

use super::constraints::{Constraint, Layout, Sum};
use super::grid::digits::{self, Digits};
use propagator::{NARROW, Propagator};

/// The vector instructions that a pass spends on each cell, outside the propagators.
const COST_PER_CELL: usize = 30;
/// The vector instructions in one step of the meter's work.
const COST_PER_WORK: usize = 5;

/// The propagators of some rules.
pub(crate) struct Network {
    cell_count: usize,
    value_count: usize,
    all_values: Digits,
    /// In the order in which they are run.
    propagators: Vec<Propagator>,
    /// The work of one pass, for the meter.
    pub work: usize,
    /// The most slots of scratch space that any propagator needs.
    scratch: usize,
    /// Whether the network takes lanes of 64 bits.
    pub is_wide: bool,
}

impl Network {
    pub fn new(layout: &Layout) -> Self {
        let value_count = layout.value_count;
        let propagators = assemble::propagators(layout);
        let propagator_cost: usize =
            propagators.iter().map(|propagator| 10 + propagator.cost(value_count)).sum();
        let cost = propagator_cost + COST_PER_CELL * layout.cell_count;
        let scratch =
            propagators.iter().map(|propagator| propagator.scratch(value_count)).max().unwrap_or(0);
        // A lane also has to hold the number of the propagator that has failed.
        let is_wide = value_count > NARROW
            || propagators.len() > u16::MAX.into()
            || propagators.iter().any(|propagator| propagator.is_wide(value_count));
        Self {
            cell_count: layout.cell_count,
            value_count,
            all_values: digits::all(value_count),
            propagators,
            work: cost / COST_PER_WORK,
            scratch,
            is_wide,
        }
    }

    /// For each propagator, the cells that are to blame if it fails.
    pub fn scopes(&self) -> impl Iterator<Item = &[u16]> {
        self.propagators.iter().map(Propagator::cells)
    }

    /// The cells that are to blame if the propagator with this index fails.
    #[inline]
    pub fn scope(&self, number: usize) -> &[u16] {
        self.propagators[number].cells()
    }
}

/// The sums that the rule of 45 gives, each with the cells of the houses from whose total it follows.
pub(crate) fn implied_sums(layout: &Layout) -> Vec<(Sum, Vec<u16>)> {
    let mut known = Vec::from_iter(layout.constraints.choices.iter().filter_map(assemble::sum_of));
    for constraint in &layout.constraints.others {
        if let Constraint::Sum(sum) = constraint {
            known.push(sum.clone());
        }
    }
    let mut implied = Vec::new();
    implied::for_each_sum(&known, layout, &mut |sum, block| implied.push((sum, block.to_vec())));
    implied
}
