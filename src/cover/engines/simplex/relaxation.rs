//! The linear program of a problem: a column for each option, its [rows](super::rows), and its costs.

use std::sync::Arc;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::colour_groups::ColourGroups;
use super::colour_links::links;
use super::rows::ItemRows;
use crate::cover::engines::propagator::Tables;
use crate::cover::model::Matrix;
use crate::runtime::{Halted, Meter};

/// How much of one step of cost the jitter may add to a cover, and so take from a bound.
pub(super) const JITTER_PER_COVER: f64 = 0.05;
/// Only a cover that is a whole step cheaper than the cutoff is of use. With its jitter, such a cover
/// is still cheaper by more than this part of a step.
pub(super) const LEAST_SAVING: f64 = 0.9;

/// The part of one step of cost that is taken for rounding, and the part of a price that may be.
const TOLERANCE: f64 = 1e-9;
pub(super) const ROUNDING: f64 = 1e-14;
/// The least jitter that rounding does not drown, as a part of the cost.
pub(super) const JITTER_PER_COST: f64 = 100.0 * ROUNDING;

/// Each option costs this before the [pump](super::pump) discounts it. A value of a half is then
/// drawn neither up nor down. More jitter would outweigh the discounts of small values.
const PUMPED_COST: f64 = 0.25;
const PUMPED_JITTER: f64 = 0.02;

/// A row takes about an eighth of this, and the links may take that part of the memory.
const MEMORY_PER_LINK: usize = 4096;

/// What a search is after.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Aim {
    AnyCover,
    LeastCost,
    /// Only the prices of the whole problem, for another engine's use.
    Prices,
}

pub(crate) struct Relaxation {
    pub(super) aim: Aim,
    /// Whether the [pump](super::pump) runs. It does not pay where every item is covered once, since
    /// taking an option then rules out so many others.
    pub(super) is_pumped: bool,
    pub(super) tables: Arc<Tables>,
    pub(super) items: usize,
    pub(super) item_rows: ItemRows,
    pub(super) colour_groups: ColourGroups,
    /// Per option; all 0 if any cover will do.
    pub(super) costs: Vec<u64>,
    /// Every cover's cost is a multiple of this.
    pub(super) step: u64,
    /// No option costs more.
    pub(super) largest_cost: u64,
    /// The costs with a little seeded jitter, since ties make the simplex method stall.
    pub(super) jittered_costs: Vec<f64>,
    /// A reduced cost smaller than this is taken for rounding, unless prices are huge.
    pub(super) tolerance: f64,
    /// Whether some costs are so large that a step past one of them drowns the others.
    pub(super) is_ill_scaled: bool,
    /// The bytes that a search may keep as it goes.
    pub(super) memory: usize,
}

impl Relaxation {
    pub fn new(
        matrix: &Matrix,
        aim: Aim,
        memory: usize,
        meter: &mut Meter,
    ) -> Result<Self, Halted> {
        let tables = Arc::new(Tables::new(matrix, 0..matrix.primaries, meter)?);
        let cost = |option| if aim == Aim::AnyCover { 0 } else { matrix.cost(option) };
        let costs = Vec::from_iter((0..matrix.options()).map(cost));
        let step = costs.iter().copied().fold(0, num_integer::gcd);
        let tolerance = TOLERANCE * step.max(1) as f64;
        let is_ill_scaled = costs.iter().any(|&cost| ROUNDING * cost as f64 > tolerance);
        let largest_cover: f64 =
            (0..matrix.primaries).map(|item| f64::from(matrix.bounds(item).most)).sum();
        let is_pumped = aim == Aim::AnyCover && matrix.has_bounds();
        let jitter = match step {
            _ if is_pumped => PUMPED_JITTER,
            0 => 1.0,
            _ => JITTER_PER_COVER * step as f64 / largest_cover.min(matrix.options() as f64),
        };
        let jitter = jitter.max(100.0 * tolerance);
        let base = if is_pumped { PUMPED_COST } else { 0.0 };
        let mut rng = ChaCha8Rng::seed_from_u64(0);
        let jittered = costs.iter().map(|&cost| {
            base + cost as f64
                + jitter.max(JITTER_PER_COST * cost as f64) * rng.random_range(0.1..1.0)
        });
        let jittered_costs = jittered.collect();
        let step = step.max(1);
        let items = matrix.items;
        let links = links(matrix, memory / MEMORY_PER_LINK, meter)?;
        Ok(Self {
            aim,
            is_pumped,
            tables,
            items,
            item_rows: ItemRows::new(matrix, &links, meter)?,
            colour_groups: ColourGroups::new(matrix, meter)?,
            largest_cost: costs.iter().copied().max().unwrap_or(0),
            costs,
            step,
            jittered_costs,
            tolerance,
            is_ill_scaled,
            memory,
        })
    }

    /// Turns a price per row into a price per item. An item without a row has the price 0.
    pub(super) fn prices_by_item(&self, row_prices: &[f64]) -> Vec<f64> {
        let mut prices = vec![0.0; self.items];
        for (&item, &price) in self.item_rows.items.iter().zip(row_prices) {
            prices[item as usize] = price;
        }
        prices
    }

    pub(super) fn cost_of(&self, options: &[u32]) -> u128 {
        options.iter().map(|&option| u128::from(self.costs[option as usize])).sum()
    }
}
