//! A lower bound on the cost of every cover, from a price on each item.
//!
//! An option's *excess* is its cost less the prices of its items. If no excess is negative, a cover
//! costs at least the *floor*, which is each price times the number of uses that makes it least,
//! plus the excesses of its options. That holds for any prices; good ones make the floor high.
//! Those of the linear relaxation are the best, and are made safe here in exact arithmetic.

use crate::cover::model::{Matrix, OptionIndex, PLAIN};
use crate::runtime::{Halted, Meter};

/// Prices are in this fraction of a unit of cost.
const SCALE: i128 = 1 << 12;
/// A matrix has under 2³² entries, so no sum of prices this large overflows.
const LARGEST_PRICE: i128 = 1 << 88;

pub(super) struct Prices {
    floor: i128,
    /// Per option. One that does not fit is cut down, which only weakens the bound.
    pub excess: Vec<u64>,
    /// Per item, what each use short of the most adds to the floor.
    pub idle: Vec<u64>,
}

impl Prices {
    /// The better of what no prices and the guessed ones can be raised to.
    pub fn new(matrix: &Matrix, guess: Option<&[f64]>, meter: &mut Meter) -> Result<Self, Halted> {
        let pricing = Pricing::new(matrix, meter)?;
        let plain = pricing.settle(vec![0; matrix.items], meter)?;
        let Some(guess) = guess else { return Ok(plain) };
        let rounded = guess.iter().zip(&pricing.uses).map(|(price, uses)| {
            uses.map_or(0, |_| {
                ((price * SCALE as f64) as i128).clamp(-LARGEST_PRICE, LARGEST_PRICE)
            })
        });
        let guessed = pricing.settle(rounded.collect(), meter)?;
        Ok(if guessed.floor > plain.floor { guessed } else { plain })
    }

    /// A cover that costs less than `cutoff` has less excess than this.
    pub fn allowance(&self, cutoff: u128) -> u128 {
        let dearest =
            i128::try_from(cutoff).ok().and_then(|cutoff| (cutoff - 1).checked_mul(SCALE));
        dearest.map_or(u128::MAX, |dearest| (dearest + 1 - self.floor).max(0) as u128)
    }

    /// No cover with this much excess is cheaper.
    pub fn least_cost(&self, excess: u128) -> u128 {
        ((self.floor + excess as i128).max(0) as u128).div_ceil(SCALE as u128)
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
            let bounds = matrix.bounds(item);
            let options = index.options_of(item).len() as u32;
            let least = if item < matrix.primaries { bounds.least } else { 0 };
            let has_colours = index.uses_of(item).any(|(_, colour)| colour != PLAIN);
            (!has_colours).then(|| (least.min(options), bounds.most.min(options)))
        };
        let uses = (0..matrix.items).map(uses).collect();
        Ok(Self { matrix, index, uses })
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
            // The floor loses least at the item that can be used least often.
            let items = matrix.items_of(option).iter().map(|&item| item as usize);
            let priced = items.filter_map(|item| Some((self.uses[item]?.1, item)));
            if let Some((_, item)) = priced.min().filter(|_| matrix.is_usable(option)) {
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
