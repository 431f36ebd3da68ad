//! The cheapest covers, by branch and bound.
//!
//! Each item that is covered a fixed number of times is *charged* the least cost of its options,
//! which is taken off them all. Every cover pays the same charges, so only the *excess* that
//! remains tells covers apart. Items offer their options in order of excess.
//!
//! The bound on what is still to pay: an option's excess is shared equally by its primary items,
//! and each needy item must pay at least the least share among its live options.

use std::collections::BinaryHeap;

use super::partial::{Next, Partial, Savepoint};
use crate::cover::matrix::Matrix;
use crate::cover::meter::Meter;

/// The `most` cheapest covers, or the best of those met before the meter stops; in no order.
pub(in crate::cover) fn cheapest(matrix: &Matrix, most: usize, meter: &mut Meter) -> Vec<Vec<u32>> {
    let mut search = Cheapest::new(matrix);
    meter.end_setup();
    // The dearest of the best is on top. Of equals, those met first are kept.
    let mut best: BinaryHeap<(u128, u64, Vec<u32>)> = BinaryHeap::new();
    let mut branches: Vec<(Savepoint, u128)> = Vec::new();
    let (mut paid, mut too_dear) = (0, u128::MAX);
    while most > 0 && meter.tick() {
        match search.choose(too_dear.saturating_sub(paid)) {
            Next::Item(item) => {
                let partial = &mut search.partial;
                let (node, has_other_ways) = (partial.first(item), partial.ways(item) > 1);
                partial.exclude(node);
                if has_other_ways {
                    meter.stats.guesses += 1;
                    branches.push((partial.save(), paid));
                }
                partial.take(node);
                paid += u128::from(search.excess[partial.option(node) as usize]);
                continue;
            }
            Next::Solved => {
                best.push((paid, meter.nodes(), search.partial.taken().collect()));
                if best.len() > most {
                    best.pop();
                }
                if best.len() == most {
                    too_dear = best.peek().map_or(too_dear, |dearest| dearest.0);
                }
            }
            Next::DeadEnd => {}
        }
        let Some((savepoint, paid_there)) = branches.pop() else { break };
        search.partial.restore(savepoint);
        paid = paid_there;
    }
    best.into_iter().map(|(_, _, options)| options).collect()
}

struct Cheapest {
    partial: Partial,
    /// Per option.
    excess: Vec<u64>,
    /// Per primary item, the most primary items that one of its options has.
    sharers: Vec<u64>,
}

impl Cheapest {
    fn new(matrix: &Matrix) -> Self {
        let mut options_of = vec![Vec::new(); matrix.primaries];
        let mut sharers = vec![1; matrix.primaries];
        for option in 0..matrix.options() {
            let primaries = matrix.primaries_of(option);
            let count = primaries.clone().count() as u64;
            for item in primaries {
                options_of[item].push(option);
                sharers[item] = sharers[item].max(count);
            }
        }
        let mut excess: Vec<u64> = (0..matrix.options()).map(|o| matrix.cost(o)).collect();
        for (item, options) in options_of.iter().enumerate() {
            if matrix.bounds(item).least == matrix.bounds(item).most {
                let charge = options.iter().map(|&option| excess[option]).min().unwrap_or(0);
                options.iter().for_each(|&option| excess[option] -= charge);
            }
        }
        let mut order = Vec::from_iter(0..matrix.options());
        order.sort_by_key(|&option| excess[option]);
        Self { partial: Partial::new(matrix, order.into_iter()), excess, sharers }
    }

    /// The excesses of an item's live options, ascending.
    fn excesses(&self, item: u32) -> impl Iterator<Item = u64> {
        self.partial.links.options_of(item).map(|option| self.excess[option as usize])
    }

    /// What to do next, if less than `allowance` may still be paid.
    fn choose(&self, allowance: u128) -> Next {
        let partial = &self.partial;
        let needy = || partial.links.open_items().filter(|&item| partial.need(item) > 0);
        let share = |item: u32, excess: u64| u128::from(excess / self.sharers[item as usize]);
        let mut bound = 0;
        for item in needy() {
            match partial.ways(item) {
                0 => return Next::DeadEnd,
                // Without this, a long chain of forced options would take quadratic time.
                1 if bound == 0 && allowance > 0 => return Next::Item(item),
                _ => {}
            }
            let cheapest = self.excesses(item).take(partial.need(item) as usize);
            bound += cheapest.map(|excess| share(item, excess)).sum::<u128>();
        }
        if bound >= allowance {
            return Next::DeadEnd;
        }
        // Branch on the item with the fewest options that the bound leaves within reach.
        let (mut best, mut fewest) = (None, usize::MAX);
        for item in needy() {
            let need = partial.need(item) as usize;
            let dearest_needed = self.excesses(item).nth(need - 1).unwrap_or(0);
            let spare = allowance - bound + share(item, dearest_needed);
            let is_in_reach = |&e: &u64| u128::from(e) < allowance && share(item, e) < spare;
            let in_reach = self.excesses(item).take_while(is_in_reach).take(fewest).count();
            if in_reach < need {
                return Next::DeadEnd;
            } else if in_reach < fewest {
                (best, fewest) = (Some(item), in_reach);
            }
        }
        best.map_or_else(|| partial.choose(), Next::Item)
    }
}
