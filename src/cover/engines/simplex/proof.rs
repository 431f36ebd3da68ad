//! What a price on each row proves, in integers.
//!
//! An option's *reduced cost* is its cost less the prices of its rows. A cover costs the reduced
//! costs of its options, plus each price times the uses of its row. Taking the least that each term
//! can be gives a floor under every cover. That holds for any prices at all, so those from floating
//! point are rounded and need not be trusted. With all costs 0, a floor above 0 shows that there is
//! no cover.

use super::branching::Side;
use super::relaxation::Relaxation;
use super::rows::Row;
use crate::cover::engines::propagator::Propagator;
use crate::runtime::{Halted, Meter};

/// Prices are in this fraction of a unit of cost.
const SCALE: i128 = 1 << 24;
/// A matrix has under 2³² entries, so no sum of prices this large overflows.
const LARGEST_PRICE: i128 = 1 << 90;

pub(super) struct Proof {
    floor: i128,
    /// The live options, each with its reduced cost.
    live: Vec<(u32, i128)>,
}

impl Proof {
    /// What the prices prove of the cost of the covers that extend `position`.
    pub fn of_cost(
        relaxation: &Relaxation,
        position: &Propagator,
        prices: &[f64],
        meter: &mut Meter,
    ) -> Result<Self, Halted> {
        Self::new(relaxation, position, prices, SCALE, meter)
    }

    /// Whether the prices show that no cover extends `position`.
    pub fn refutes(
        relaxation: &Relaxation,
        position: &Propagator,
        prices: &[f64],
        meter: &mut Meter,
    ) -> Result<bool, Halted> {
        let largest = prices.iter().fold(f64::MIN_POSITIVE, |most, price| most.max(price.abs()));
        let prices = Vec::from_iter(prices.iter().map(|price| price / largest * SCALE as f64));
        Ok(Self::new(relaxation, position, &prices, 0, meter)?.floor > 0)
    }

    fn new(
        relaxation: &Relaxation,
        position: &Propagator,
        prices: &[f64],
        weight_of_costs: i128,
        meter: &mut Meter,
    ) -> Result<Self, Halted> {
        let rounded =
            |&price: &f64| ((price * SCALE as f64) as i128).clamp(-LARGEST_PRICE, LARGEST_PRICE);
        let prices = Vec::from_iter(prices.iter().map(rounded));
        let mut floor = 0;
        for (&price, Row { uses, .. }) in prices.iter().zip(&relaxation.rows) {
            floor += price * i128::from(if price > 0 { uses.least } else { uses.most });
        }
        let mut reduced_cost = |option: u32| {
            let rows = relaxation.columns.get(option as usize);
            meter.busy(6 + rows.len())?;
            let price: i128 = rows.iter().map(|&row| prices[row as usize]).sum();
            Ok(weight_of_costs * i128::from(relaxation.costs[option as usize]) - price)
        };
        for option in position.taken() {
            floor += reduced_cost(option)?;
        }
        let mut live = Vec::new();
        for option in position.live() {
            live.push((option, reduced_cost(option)?));
        }
        floor += live.iter().map(|&(_, cost)| cost.min(0)).sum::<i128>();
        Ok(Self { floor, live })
    }

    /// No cover is cheaper than this, given that all costs are multiples of `step`.
    pub fn bound(&self, step: u64) -> u128 {
        (self.floor.max(0) as u128).div_ceil(SCALE as u128).next_multiple_of(step.into())
    }

    /// The options that every cover of at most this cost has, and those that none has.
    pub fn settled(&self, most_cost: u128) -> Side {
        let ceiling = i128::try_from(most_cost).unwrap_or(i128::MAX).saturating_mul(SCALE);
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
