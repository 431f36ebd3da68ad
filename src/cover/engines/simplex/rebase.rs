//! Takes out of the costs what all covers share.
//!
//! If every cover costs about 10¹⁶, floating point cannot tell them apart, and no bound is sharp.
//! But an item with equal bounds is in every cover equally often. So a price can be taken off each
//! of its options, once for each time that the option counts, and all covers become cheaper by one
//! amount. The relaxation's prices, though rough, leave the good options with small costs. They are
//! taken off in integers, so nothing is lost.

use std::sync::Arc;

use super::relaxation::{JITTER_PER_COST, JITTER_PER_COVER};
use crate::cover::engines::propagator::{Propagator, Tables};
use crate::cover::model::Matrix;
use crate::runtime::{Halted, Meter};

/// No price times a weight is larger. A matrix has under 2³² entries, so no sum overflows.
const LARGEST_TERM: i128 = 1 << 90;

/// A problem with smaller costs, in which every cover is cheaper by `offset`.
pub(crate) struct Rebased {
    pub matrix: Matrix,
    pub offset: u128,
}

/// `prices` has the relaxation's price of each item. The result is `None` if floating point can bear
/// the costs as they are, or if little of them can be taken out.
pub(crate) fn rebase(
    matrix: &Matrix,
    prices: &[f64],
    meter: &mut Meter,
) -> Result<Option<Rebased>, Halted> {
    let costs = (0..matrix.options()).map(|option| matrix.cost(option));
    let step = costs.fold(0, num_integer::gcd).max(1);
    let is_bearable = |cost: f64| JITTER_PER_COST * cost <= JITTER_PER_COVER * step as f64;
    let mut uses = fixed_uses(matrix);
    let largest_sum = uses.iter().zip(prices).map(|(&uses, price)| f64::from(uses) * price.abs());
    if is_bearable(largest_sum.sum()) {
        return Ok(None);
    }

    // The prices are those of what is left once the forced options are taken.
    let tables = Arc::new(Tables::new(matrix, 0..matrix.primaries, meter)?);
    let mut root = Propagator::new(&tables);
    if root.propagate().is_err() {
        return Ok(None);
    }
    let forced = Vec::from_iter(root.taken());
    for &option in &forced {
        for (item, weight) in primary_weights(matrix, option as usize) {
            uses[item] = uses[item].saturating_sub(weight);
        }
    }

    let mut whole_prices = WholePrices::new(matrix, uses, prices, step);
    let wanted = whole_prices.of_a_cover();
    if is_bearable(wanted as f64) {
        return Ok(None);
    }
    for option in root.live().map(|option| option as usize) {
        meter.busy(4 * matrix.items_of(option).len())?;
        let is_within_limit = whole_prices.lower_to_cost_of(option);
        if !is_within_limit {
            return Ok(None);
        }
    }
    let taken_out = whole_prices.of_a_cover();
    if taken_out < wanted / 2 {
        return Ok(None);
    }

    // Options that are neither live nor forced are in no cover, so their costs do not matter.
    let mut rebased = matrix.clone();
    for option in root.live().map(|option| option as usize) {
        meter.busy(4 * matrix.items_of(option).len())?;
        let Ok(cost) = u64::try_from(whole_prices.excess_of(option)) else { return Ok(None) };
        rebased.set_cost(option, cost);
    }
    for &option in &forced {
        rebased.set_cost(option as usize, 0);
    }
    let offset = taken_out.unsigned_abs() + matrix.cost_of(&forced);
    Ok(Some(Rebased { matrix: rebased, offset }))
}

/// Per primary item, how often every cover has it, or 0 if that may vary.
fn fixed_uses(matrix: &Matrix) -> Vec<u32> {
    let bounds = (0..matrix.primaries).map(|item| matrix.bounds(item));
    bounds.map(|bounds| if bounds.least == bounds.most { bounds.least } else { 0 }).collect()
}

/// The primary items of an option, each with its weight.
fn primary_weights(matrix: &Matrix, option: usize) -> impl Iterator<Item = (usize, u32)> {
    let weights = matrix.weights_of(option).map(|(item, weight)| (item as usize, weight));
    weights.filter(|&(item, _)| item < matrix.primaries)
}

/// Prices in integers, on the items that have a fixed number of uses left.
struct WholePrices<'a> {
    matrix: &'a Matrix,
    /// Per primary item.
    uses: Vec<u32>,
    prices: Vec<i128>,
    /// Per primary item, the largest magnitude that its price may have.
    limits: Vec<i128>,
    /// All prices are multiples of this.
    step: i128,
}

impl<'a> WholePrices<'a> {
    /// Rounds the prices to multiples of `step`, so that the costs stay multiples of it.
    fn new(matrix: &'a Matrix, uses: Vec<u32>, rough: &[f64], step: u64) -> Self {
        let step = i128::from(step);
        let heaviest = matrix.heaviest_weights().into_iter();
        let limits = Vec::from_iter(heaviest.map(|weight| LARGEST_TERM / i128::from(weight)));
        let mut prices = vec![0; matrix.primaries];
        for item in (0..matrix.primaries).filter(|&item| uses[item] > 0) {
            let price = (rough[item] as i128).clamp(-limits[item], limits[item]);
            prices[item] = price / step * step;
        }
        Self { matrix, uses, prices, limits, step }
    }

    fn of_a_cover(&self) -> i128 {
        self.prices.iter().zip(&self.uses).map(|(price, &uses)| price * i128::from(uses)).sum()
    }

    /// What an option costs beyond the prices of its items.
    fn excess_of(&self, option: usize) -> i128 {
        let weights = primary_weights(self.matrix, option);
        let price: i128 =
            weights.map(|(item, weight)| self.prices[item] * i128::from(weight)).sum();
        i128::from(self.matrix.cost(option)) - price
    }

    /// Leaves the option no negative excess, at the item where a cover loses the least by that.
    /// Returns whether the price stays within its limit.
    fn lower_to_cost_of(&mut self, option: usize) -> bool {
        let priced = primary_weights(self.matrix, option).filter(|&(item, _)| self.uses[item] > 0);
        let Some((item, weight)) = priced.min_by_key(|&(item, weight)| self.uses[item] / weight)
        else {
            return true;
        };
        let steps = self.excess_of(option).min(0).div_euclid(i128::from(weight) * self.step);
        self.prices[item] += steps * self.step;
        self.prices[item] >= -self.limits[item]
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::ChaCha8Rng;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::cover::Problem;
    use crate::runtime::Budget;

    const PRICE: u64 = 1_000_000_000_000_000;

    /// A search of so small a problem ends before it has prices, so the public API cannot test this.
    #[test]
    fn every_cover_is_cheaper_by_the_offset_whatever_the_prices() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let mut covers = 0;
        for _ in 0..500 {
            let mut text = String::from("a b c 2|d 1:2|e | x");
            for _ in 0..rng.random_range(6..16) {
                let mut items = vec!["a", "b", "c", "d", "e"];
                items.retain(|_| rng.random_bool(0.3));
                let cost = PRICE * items.len() as u64 + rng.random_range(0..100);
                let colour = rng.random_range(0..8) / 7;
                text += &format!("\n{} x:{colour} |{cost}", items.join(" "));
            }
            let problem: Problem = text.parse().unwrap();
            let prices = [(); 6].map(|()| PRICE as f64 * rng.random_range(0.8..1.2));
            let meter = &mut Meter::start(&Budget::new());
            let mut matrix = problem.matrix.clone();
            for option in problem.options() {
                matrix.set_cost(option.number(), option.cost() as u64);
            }
            let Some(rebased) = rebase(&matrix, &prices, meter).unwrap() else { continue };
            for cover in problem.search().solutions().unwrap() {
                let costs = cover.options().iter().map(|&option| rebased.matrix.cost(option));
                let cost: u128 = costs.map(u128::from).sum();
                assert_eq!(cost + rebased.offset, cover.cost() as u128, "{text}");
                covers += 1;
            }
        }
        assert!(covers > 300, "{covers}");
    }
}
