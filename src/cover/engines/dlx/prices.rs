//! A lower bound on the cost of every cover, from a price on each item.
//!
//! An option's *excess* is its cost less the prices of its items. If no excess is negative, a cover
//! costs at least the *floor*, which is each price times the number of uses that makes it least,
//! plus the excesses of its options. That holds for any prices; good ones make the floor high.
//! They are found by subgradient steps, as for the dual of the linear relaxation, and then made
//! safe in exact arithmetic.

use crate::cover::model::{Matrix, OptionIndex, PLAIN};
use crate::runtime::{Halted, Meter};

/// Prices are in this fraction of a unit of cost.
pub(super) const SCALE: i128 = 256;
const MOST_STEPS: usize = 1000;
/// The entries that all steps together may visit.
const MOST_WORK: usize = 1 << 28;

pub(super) struct Prices {
    pub floor: i128,
    /// Per option. One that does not fit is cut down, which only weakens the bound.
    pub excess: Vec<u64>,
    /// Per item, what each use short of the most adds to the floor.
    pub idle: Vec<u64>,
}

impl Prices {
    pub fn new(matrix: &Matrix, meter: &mut Meter) -> Result<Self, Halted> {
        let pricing = Pricing::new(matrix, meter)?;
        let plain = pricing.settle(vec![0; matrix.items], meter)?;
        let sought = pricing.seek(meter)?.into_iter().map(|price| (price * SCALE as f64) as i128);
        let sought = pricing.settle(sought.collect(), meter)?;
        Ok(if sought.floor > plain.floor { sought } else { plain })
    }
}

struct Pricing<'a> {
    matrix: &'a Matrix,
    index: OptionIndex,
    /// Per item, the least and the most uses. An item with colours has no price, and no entry.
    uses: Vec<Option<(u32, u32)>>,
}

impl<'a> Pricing<'a> {
    fn new(matrix: &'a Matrix, meter: &mut Meter) -> Result<Self, Halted> {
        let index = OptionIndex::new(matrix, meter)?;
        let uses = |item: usize| {
            let (bounds, options) = (matrix.bounds(item), index.options_of(item).len() as u32);
            let least = if item < matrix.primaries { bounds.least } else { 0 };
            let has_colours = index.uses_of(item).any(|(_, colour)| colour != PLAIN);
            (!has_colours).then(|| (least.min(options), bounds.most.min(options)))
        };
        let uses = (0..matrix.items).map(uses).collect();
        Ok(Self { matrix, index, uses })
    }

    /// Raises the price of items that too few bargains use, and lowers the others.
    fn seek(&self, meter: &mut Meter) -> Result<Vec<f64>, Halted> {
        let matrix = self.matrix;
        let steps = (MOST_WORK / (matrix.entry_count() + matrix.items + 1)).min(MOST_STEPS);
        let total: f64 = (0..matrix.options()).map(|option| matrix.cost(option) as f64).sum();
        let mut stride = total / (matrix.entry_count() + 1) as f64;
        let (mut prices, mut demand) = (vec![0.0; matrix.items], vec![0u32; matrix.items]);
        for _ in (0..steps).take_while(|_| total > 0.0) {
            for option in 0..matrix.options() {
                meter.busy(matrix.items_of(option).len())?;
                let items = matrix.items_of(option).iter().map(|&item| item as usize);
                if items.clone().map(|item| prices[item]).sum::<f64>() > matrix.cost(option) as f64
                {
                    items.for_each(|item| demand[item] += 1);
                }
            }
            for ((price, demand), uses) in prices.iter_mut().zip(&mut demand).zip(&self.uses) {
                let (demand, Some((least, most))) = (std::mem::take(demand), *uses) else {
                    continue;
                };
                let pull =
                    |uses: u32| stride * (f64::from(uses) - f64::from(demand)).clamp(-3.0, 3.0);
                let (as_positive, as_negative) = (*price + pull(least), *price + pull(most));
                *price = if as_positive > 0.0 { as_positive } else { as_negative.min(0.0) };
            }
            meter.busy(matrix.items)?;
            stride *= 1.0 - (7.0 / steps as f64).min(0.5);
        }
        Ok(prices)
    }

    /// Lowers prices until no excess is negative, then raises each as far as that allows.
    fn settle(&self, mut prices: Vec<i128>, meter: &mut Meter) -> Result<Prices, Halted> {
        let matrix = self.matrix;
        let excess = |prices: &[i128], option: usize| {
            let price: i128 = matrix.items_of(option).iter().map(|&i| prices[i as usize]).sum();
            SCALE * i128::from(matrix.cost(option)) - price
        };
        for option in 0..matrix.options() {
            meter.busy(matrix.items_of(option).len())?;
            if let Some(item) = matrix.primaries_of(option).next() {
                prices[item] += excess(&prices, option).min(0);
            }
        }
        let metered = |o| meter.busy(matrix.items_of(o).len()).map(|()| excess(&prices, o));
        let mut excess: Vec<i128> = (0..matrix.options()).map(metered).collect::<Result<_, _>>()?;
        let mut floor = 0;
        for (item, price) in prices.iter_mut().enumerate() {
            let Some((least, most)) = self.uses[item] else { continue };
            let options = self.index.options_of(item).iter().map(|&option| option as usize);
            meter.busy(1 + options.len())?;
            let room = options.clone().map(|option| excess[option]).min().unwrap_or(0).max(0);
            let rise = if least > 0 { room } else { room.min(-*price) };
            options.for_each(|option| excess[option] -= rise);
            *price += rise;
            floor += *price * i128::from(if *price > 0 { least } else { most });
        }
        let cut = |value: i128| value.clamp(0, u64::MAX.into()) as u64;
        let idle = prices.into_iter().map(|price| cut(-price)).collect();
        Ok(Prices { floor, excess: excess.into_iter().map(cut).collect(), idle })
    }
}
