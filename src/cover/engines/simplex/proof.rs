//! What a price on each row proves, in integers.
//!
//! An option's *reduced cost* is its cost less the prices of its entries. A cover costs the reduced
//! costs of its options, plus each price times the sum of its row. Taking the least that each term
//! can be gives a floor under every cover. That holds for any prices at all, so those from floating
//! point are rounded and need not be trusted. With all costs 0, a floor above 0 shows that there is
//! no cover.

use super::branching::Side;
use super::program::Program;
use crate::cover::engines::propagator::Propagator;
use crate::runtime::{Halted, Meter};

/// Prices are in a fraction of a unit of cost, which is as fine as leaves the costs about this many
/// bits. Weights multiply what is lost in rounding a price.
const BITS_OF_SCALED_COSTS: u32 = 80;
const LEAST_FRACTION_BITS: u32 = 24;
const MOST_FRACTION_BITS: u32 = 56;
/// No price times a coefficient is larger. A program has under 2³³ entries, so no sum overflows.
const LARGEST_TERM: i128 = 1 << 90;

pub(super) struct Proof {
    /// What one unit of cost is in all numbers here.
    unit: i128,
    floor: i128,
    /// The live options, each with its reduced cost.
    live: Vec<(u32, i128)>,
}

impl Proof {
    /// What the prices prove of the cost of the covers that extend `position`.
    pub fn of_cost(
        program: &Program,
        position: &Propagator,
        prices: &[f64],
        meter: &mut Meter,
    ) -> Result<Self, Halted> {
        let cost_bits = program.relaxation.largest_cost.max(1).ilog2() + 1;
        let bits =
            (BITS_OF_SCALED_COSTS - cost_bits).clamp(LEAST_FRACTION_BITS, MOST_FRACTION_BITS);
        let unit = 1 << bits;
        Self::new(program, position, prices, unit as f64, unit, meter)
    }

    /// Whether the prices show that no cover extends `position`.
    pub fn refutes(
        program: &Program,
        position: &Propagator,
        prices: &[f64],
        meter: &mut Meter,
    ) -> Result<bool, Halted> {
        let largest = prices.iter().fold(f64::MIN_POSITIVE, |most, price| most.max(price.abs()));
        let scale = (1u64 << MOST_FRACTION_BITS) as f64 / largest;
        // Costs play no part in a refutation.
        let unit = 0;
        Ok(Self::new(program, position, prices, scale, unit, meter)?.floor > 0)
    }

    /// The prices are multiplied by `scale`, and the costs by `unit`.
    fn new(
        program: &Program,
        position: &Propagator,
        rough_prices: &[f64],
        scale: f64,
        unit: i128,
        meter: &mut Meter,
    ) -> Result<Self, Halted> {
        meter.busy(15 * program.rows.len())?;
        let mut prices = Vec::with_capacity(program.rows.len());
        let mut floor = 0;
        for (&rough, row) in rough_prices.iter().zip(&program.rows) {
            let largest = LARGEST_TERM >> (2 * row.largest - 1).ilog2();
            let price = ((rough * scale) as i128).clamp(-largest, largest);
            floor += price * i128::from(if price > 0 { row.least } else { row.most });
            prices.push(price);
        }
        let mut reduced_cost = |option: u32| {
            let column = program.column_of(option);
            meter.busy(6 + program.by_column.length_of(column))?;
            let entries = program.by_column.get(column);
            let terms = entries.map(|(row, times)| prices[row as usize] * i128::from(times));
            Ok(unit * i128::from(program.relaxation.costs[option as usize]) - terms.sum::<i128>())
        };
        for option in position.taken() {
            floor += reduced_cost(option)?;
        }
        let mut live = Vec::new();
        for option in position.live() {
            live.push((option, reduced_cost(option)?));
        }
        floor += live.iter().map(|&(_, cost)| cost.min(0)).sum::<i128>();
        Ok(Self { unit, floor, live })
    }

    /// No cover is cheaper than this, given that all costs are multiples of `step`.
    pub fn bound(&self, step: u64) -> u128 {
        (self.floor.max(0) as u128).div_ceil(self.unit as u128).next_multiple_of(step.into())
    }

    /// The options that every cover of at most this cost has, and those that none has.
    pub fn settled(&self, most_cost: u128) -> Side {
        let ceiling = i128::try_from(most_cost).unwrap_or(i128::MAX).saturating_mul(self.unit);
        let room = ceiling.saturating_sub(self.floor).max(0);
        let mut settled = Side::default();
        for &(option, reduced_cost) in &self.live {
            if reduced_cost < -room {
                settled.taken.push(option);
            } else if reduced_cost > room {
                settled.excluded.push(option);
            }
        }
        settled
    }
}
