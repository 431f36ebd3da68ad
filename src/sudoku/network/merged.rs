//! Sums of sums. Diagonals or arrows that are each loose may crowd the same houses with high values,
//! or with low ones, and then their sum is tight.

use super::dense::{DenseSum, is_plain};
use crate::sudoku::constraints::{Layout, Sum};

/// The most sums that are merged. The time to look grows with the square of their number.
const MOST_MERGED: usize = 40;

/// The tightest merged sums that come from each family of sums that do not cross, and from all the
/// sums together.
pub(super) fn sums(stated: &[Sum], layout: &Layout) -> Vec<Sum> {
    let can_merge = |sum: &&Sum| sum.cells.len() > 2 && is_plain(sum, layout.value_count);
    let sums = Vec::from_iter(stated.iter().filter(can_merge));
    if !(2..=MOST_MERGED).contains(&sums.len()) || layout.partitions().next().is_none() {
        return Vec::new();
    }
    let mut families = disjoint_families(&sums);
    if families.len() > 1 {
        families.push(sums);
    }
    let mut merged = Vec::new();
    for family in families.iter().filter(|family| family.len() > 1) {
        for sign in [1, -1] {
            if let Some(sum) = tightest(family, sign, layout)
                && !merged.contains(&sum)
            {
                merged.push(sum);
            }
        }
    }
    merged
}

/// Puts each sum into the first family with which it shares no cell.
fn disjoint_families<'a>(sums: &[&'a Sum]) -> Vec<Vec<&'a Sum>> {
    let mut families: Vec<Vec<&Sum>> = Vec::new();
    for &sum in sums {
        let is_disjoint = |member: &&Sum| !member.cells.iter().any(|cell| sum.cells.contains(cell));
        match families.iter_mut().find(|family| family.iter().all(is_disjoint)) {
            Some(family) => family.push(sum),
            None => families.push(vec![sum]),
        }
    }
    families
}

/// Adds up the sums, and drops one at a time while that makes the whole tighter. The result is worth
/// keeping if its slack is less than the range of two cells.
fn tightest(sums: &[&Sum], sign: i32, layout: &Layout) -> Option<Sum> {
    let value_count = layout.value_count as i32;
    let partitions = Vec::from_iter(layout.partitions());
    let mut whole = DenseSum::new(layout.cell_count);
    let mut sums = sums.to_vec();
    for sum in &sums {
        whole.add(sum, sign);
    }
    let mut least_slack = slack(&whole, &partitions, value_count);
    // A single sum is known already.
    while sums.len() > 2 {
        let mut best_to_drop = None;
        for (index, sum) in sums.iter().enumerate() {
            whole.add(sum, -sign);
            let slack_without = slack(&whole, &partitions, value_count);
            whole.add(sum, sign);
            if slack_without < least_slack {
                least_slack = slack_without;
                best_to_drop = Some(index);
            }
        }
        let Some(index) = best_to_drop else { break };
        let dropped = sums.remove(index);
        whole.add(dropped, -sign);
    }
    let is_worth_keeping = least_slack < 2 * value_count && whole.cells() > 0;
    is_worth_keeping.then(|| whole.sparse())
}

/// How far the total is below the most that the cells can make.
fn slack(equation: &DenseSum, partitions: &[&[Vec<u16>]], value_count: i32) -> i32 {
    let bounds = partitions.iter().map(|houses| {
        houses.iter().map(|house| most_in_house(equation, house, value_count)).sum::<i32>()
    });
    bounds.min().unwrap_or(0) - equation.total
}

/// A bound on what the terms in one house can add up to.
///
/// A cell with the factor ±n counts once at each of n levels. The cells of one level and sign take
/// the best values in turn: the highest for a positive factor, and the lowest for a negative one.
fn most_in_house(equation: &DenseSum, house: &[u16], value_count: i32) -> i32 {
    let mut taken_counts = [0; 16];
    let mut most = 0;
    for &cell in house {
        let factor = equation.factors[usize::from(cell)];
        for level in 0..factor.unsigned_abs() as usize {
            let index = if factor > 0 { 2 * level + 1 } else { 2 * level };
            let taken = &mut taken_counts[index % 16];
            most += if factor > 0 { value_count - *taken } else { -1 - *taken };
            *taken += 1;
        }
    }
    most
}
