//! A lower bound on the cost of every cover, from a price on each item.
//!
//! An option's *excess* is its cost less the prices of its items. If no excess is negative, a cover
//! costs at least the *floor*, which is each price times the number of uses that makes it least,
//! plus the excesses of its options. That holds for any prices; good ones make the floor high.
//! Those of the linear relaxation are the best, and are made safe here in exact arithmetic.

use crate::cover::model::{Bounds, Matrix, OptionIndex, PLAIN};
use crate::runtime::{Halted, Meter};

/// Prices are in this fraction of a unit of cost.
const SCALE: i128 = 1 << 12;
/// A matrix has under 2³² entries, so no sum of prices this large overflows.
const LARGEST_PRICE: i128 = 1 << 88;

pub(super) struct Prices {
    floor: i128,
    /// Per option. An excess that does not fit is cut down, which only weakens the bound.
    pub excess: Vec<u64>,
    /// Per item, what each use short of the most adds to the floor.
    pub idle: Vec<u64>,
}

impl Prices {
    /// Improves prices of 0, and the guessed prices if there are any, and keeps the higher floor.
    pub fn new(matrix: &Matrix, guess: Option<&[f64]>, meter: &mut Meter) -> Result<Self, Halted> {
        let pricing = Pricing::new(matrix, meter)?;
        let plain = pricing.settle(vec![0; matrix.items], meter)?;
        let Some(guess) = guess else { return Ok(plain) };
        let rounded = guess.iter().zip(&pricing.uses).map(|(price, uses)| {
            let scaled = (price * SCALE as f64) as i128;
            if uses.is_some() { scaled.clamp(-LARGEST_PRICE, LARGEST_PRICE) } else { 0 }
        });
        let guessed = pricing.settle(rounded.collect(), meter)?;
        Ok(if guessed.floor > plain.floor { guessed } else { plain })
    }

    /// A cover that costs less than `cutoff` has less excess than this.
    pub fn allowance(&self, cutoff: u128) -> u128 {
        let Ok(cutoff) = i128::try_from(cutoff) else { return u128::MAX };
        let Some(dearest) = (cutoff - 1).checked_mul(SCALE) else { return u128::MAX };
        (dearest + 1 - self.floor).max(0) as u128
    }

    /// A lower bound on the cost of a cover with this much excess.
    pub fn least_cost(&self, excess: u128) -> u128 {
        ((self.floor + excess as i128).max(0) as u128).div_ceil(SCALE as u128)
    }
}

struct Pricing<'a> {
    matrix: &'a Matrix,
    index: OptionIndex,
    /// Per item, the least and the most uses. An item with colours or weights has no price, and no entry.
    uses: Vec<Option<Bounds>>,
}

impl<'a> Pricing<'a> {
    fn new(matrix: &'a Matrix, meter: &mut Meter) -> Result<Self, Halted> {
        let index = OptionIndex::new(matrix, meter)?;
        let heaviest = matrix.heaviest_weights();
        let uses = |item: usize| {
            let bounds = matrix.bounds(item);
            let options = index.options_of(item).len() as u32;
            let least = if item < matrix.primaries { bounds.least } else { 0 };
            let has_colours = index.uses_of(item).any(|(_, colour)| colour != PLAIN);
            let has_weights = heaviest.get(item).is_some_and(|&heaviest| heaviest > 1);
            (!has_colours && !has_weights)
                .then(|| Bounds { least: least.min(options), most: bounds.most.min(options) })
        };
        let uses = (0..matrix.items).map(uses).collect();
        Ok(Self { matrix, index, uses })
    }

    /// Lowers prices until no excess is negative, then raises each as far as that allows.
    fn settle(&self, mut prices: Vec<i128>, meter: &mut Meter) -> Result<Prices, Halted> {
        self.lower(&mut prices, meter)?;
        let mut excess = Vec::with_capacity(self.matrix.options());
        for option in 0..self.matrix.options() {
            meter.busy(self.matrix.items_of(option).len())?;
            excess.push(self.excess_of(option, &prices));
        }
        let floor = self.raise(&mut prices, &mut excess, meter)?;
        let cut = |value: i128| value.clamp(0, u64::MAX.into()) as u64;
        let idle = prices.into_iter().map(|price| cut(-price)).collect();
        Ok(Prices { floor, excess: excess.into_iter().map(cut).collect(), idle })
    }

    fn excess_of(&self, option: usize, prices: &[i128]) -> i128 {
        let items = self.matrix.items_of(option);
        let price: i128 = items.iter().map(|&item| prices[item as usize]).sum();
        SCALE * i128::from(self.matrix.cost(option)) - price
    }

    /// Lowers prices until no usable option has a negative excess.
    fn lower(&self, prices: &mut [i128], meter: &mut Meter) -> Result<(), Halted> {
        let matrix = self.matrix;
        for option in 0..matrix.options() {
            meter.busy(matrix.items_of(option).len())?;
            // The floor loses least at the item that can be used least often.
            let items = matrix.items_of(option).iter().map(|&item| item as usize);
            let priced = items.filter_map(|item| Some((self.uses[item]?.most, item)));
            if let Some((_, item)) = priced.min()
                && matrix.is_usable(option)
            {
                let shortfall = self.excess_of(option, prices).min(0);
                prices[item] += shortfall;
            }
        }
        Ok(())
    }

    /// Raises each price as far as the excess of the item's options allows. Returns the floor.
    fn raise(
        &self,
        prices: &mut [i128],
        excess: &mut [i128],
        meter: &mut Meter,
    ) -> Result<i128, Halted> {
        let mut floor = 0;
        for (item, price) in prices.iter_mut().enumerate() {
            let Some(Bounds { least, most }) = self.uses[item] else { continue };
            let options = self.index.options_of(item).iter().map(|&option| option as usize);
            meter.busy(1 + options.len())?;
            let room = options.clone().map(|option| excess[option]).min().unwrap_or(0).max(0);
            let rise = if least > 0 { room } else { room.min(-*price) };
            for option in options {
                excess[option] -= rise;
            }
            *price += rise;
            floor += *price * i128::from(if *price > 0 { least } else { most });
        }
        Ok(floor)
    }
}
