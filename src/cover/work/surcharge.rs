//! Turns costs of any sign into the costs of a matrix, which cannot be negative.
//!
//! Every cover has an item with equal bounds equally often. A *surcharge* on such an item therefore
//! raises all covers alike, and a large enough one leaves none of its options negative. An item that is
//! covered at most once gets equal bounds from a *slack* option, which has only that item. An option
//! with neither kind of item is given one of its own.

use crate::cover::model::{Bounds, Matrix, PLAIN};
use crate::runtime::{Halt, Meter, SearchError};

/// A matrix with costs. Its first options are those of the original, and slack options follow.
pub(crate) struct Surcharged {
    pub matrix: Matrix,
    /// By how much every cover is too dear.
    pub total: u128,
    /// The item of each slack option.
    slack_items: Vec<u32>,
}

/// The items that bear the surcharges.
#[derive(Default)]
struct Bearers {
    /// Per item of the original, the surcharge on each use.
    of_item: Vec<u64>,
    /// The options that get an item of their own, ascending.
    alone: Vec<usize>,
}

impl Surcharged {
    /// `costs` has one for each option. The matrix must have no [misfits](Matrix::has_misfits).
    pub fn new(matrix: &Matrix, costs: &[i128], meter: &mut Meter) -> Result<Self, Halt> {
        if costs.iter().any(|cost| cost.unsigned_abs() > u64::MAX.into()) {
            return Err(SearchError::CostTooLarge.into());
        }
        meter.busy(matrix.entry_count())?;
        let is_negative = |&option: &usize| costs[option] < 0 && matrix.is_usable(option);
        let negatives = Vec::from_iter((0..matrix.options()).filter(is_negative));
        if negatives.is_empty() {
            let mut matrix = matrix.clone();
            for (option, &cost) in costs.iter().enumerate() {
                matrix.set_cost(option, cost.max(0) as u64);
            }
            return Ok(Self { matrix, total: 0, slack_items: Vec::new() });
        }
        let mut bearers = Bearers::sharing_items(matrix, costs, &negatives);
        let fits =
            |option: usize| bearers.cost_of(matrix, option, costs[option]) <= u64::MAX.into();
        if !(0..matrix.options()).all(fits) {
            bearers = Bearers { of_item: vec![0; matrix.items], alone: negatives };
        }
        meter.busy(10 * matrix.entry_count())?;
        Ok(bearers.apply(matrix, costs))
    }

    /// A cover of the original, with the slack options that make it one of this matrix.
    pub fn completed(&self, cover: &[u32]) -> Vec<u32> {
        let mut is_used = vec![false; self.matrix.items];
        for &item in cover.iter().flat_map(|&option| self.matrix.items_of(option as usize)) {
            is_used[item as usize] = true;
        }
        let first_slack = (self.matrix.options() - self.slack_items.len()) as u32;
        let slack =
            (first_slack..).zip(&self.slack_items).filter(|&(_, &item)| !is_used[item as usize]);
        cover.iter().copied().chain(slack.map(|(option, _)| option)).collect()
    }
}

fn has_equal_bounds(matrix: &Matrix, item: usize) -> bool {
    item < matrix.primaries && matrix.bounds(item).least == matrix.bounds(item).most
}

impl Bearers {
    /// Charges each negative cost to an item of its option, if one can bear it.
    fn sharing_items(matrix: &Matrix, costs: &[i128], negatives: &[usize]) -> Self {
        let mut has_colours = vec![false; matrix.items];
        for (item, colour) in (0..matrix.options()).flat_map(|option| matrix.entries_of(option)) {
            has_colours[item as usize] |= colour != PLAIN;
        }
        let mut bearers = Self { of_item: vec![0; matrix.items], alone: Vec::new() };
        for &option in negatives {
            let mut entries =
                matrix.weights_of(option).map(|(item, weight)| (item as usize, weight));
            let fixed = entries.clone().find(|&(item, _)| has_equal_bounds(matrix, item));
            let takes_slack =
                |&(item, _): &(usize, u32)| matrix.bounds(item).most == 1 && !has_colours[item];
            let Some((item, weight)) = fixed.or_else(|| entries.find(takes_slack)) else {
                bearers.alone.push(option);
                continue;
            };
            let size = costs[option].unsigned_abs() as u64;
            bearers.of_item[item] = bearers.of_item[item].max(size.div_ceil(weight.into()));
        }
        bearers
    }

    /// What an option costs with the surcharges on its items.
    fn cost_of(&self, matrix: &Matrix, option: usize, cost: i128) -> u128 {
        let charges = matrix
            .weights_of(option)
            .map(|(item, weight)| u128::from(self.of_item[item as usize]) * u128::from(weight));
        // An item of the option's own cancels a negative cost.
        let is_alone = self.alone.binary_search(&option).is_ok();
        charges.sum::<u128>().saturating_add_signed(if is_alone { 0 } else { cost })
    }

    fn apply(&self, original: &Matrix, costs: &[i128]) -> Surcharged {
        let mut matrix = Matrix::new(0, 0);
        let mut total = 0;
        // The item and the cost of each slack option.
        let mut slack = Vec::new();
        let mut numbers = vec![0; original.items];
        let is_primary = |item: usize| item < original.primaries || self.of_item[item] > 0;
        for item in (0..original.items).filter(|&item| is_primary(item)) {
            let surcharge = self.of_item[item];
            let takes_slack = surcharge > 0 && !has_equal_bounds(original, item);
            let bounds = if takes_slack { Bounds::ONCE } else { original.bounds(item) };
            numbers[item] = matrix.add_item(Some(bounds));
            total += u128::from(surcharge) * u128::from(bounds.least);
            if takes_slack {
                slack.push((numbers[item], surcharge));
            }
        }
        let first_alone = matrix.items;
        for &option in &self.alone {
            let surcharge = costs[option].unsigned_abs();
            total += surcharge;
            slack.push((matrix.add_item(Some(Bounds::ONCE)), surcharge as u64));
        }
        for item in (0..original.items).filter(|&item| !is_primary(item)) {
            numbers[item] = matrix.add_item(None);
        }

        for (option, &cost) in costs.iter().enumerate() {
            // An option without a primary item must not get one.
            if original.is_usable(option) {
                for entry in original.full_entries_of(option) {
                    matrix.push_as(numbers[entry.item as usize], entry);
                }
            }
            if let Ok(place) = self.alone.binary_search(&option) {
                matrix.push((first_alone + place) as u32, PLAIN);
            }
            matrix.end_option(self.cost_of(original, option, cost) as u64);
        }
        for &(item, cost) in &slack {
            matrix.push(item, PLAIN);
            matrix.end_option(cost);
        }
        Surcharged { matrix, total, slack_items: slack.into_iter().map(|(item, _)| item).collect() }
    }
}
