//! The cheapest covers, by branch and bound.
//!
//! [`Prices`] give a floor under every cover's cost, and each option an *excess* over it. Items
//! offer their options in order of excess. At each node the prices of the needy items are raised
//! further, as far as the options that are still live allow. That adds to the bound, and options
//! whose remaining excess would break it are ruled out.

use std::collections::BinaryHeap;

use super::links::LONGEST_SCAN;
use super::partial::{Next, Partial, Savepoint};
use super::prices::{Prices, SCALE};
use crate::cover::model::Matrix;
use crate::runtime::{Halted, Meter, Stop};

/// What keeping a cover costs beside its options, here and once it is the caller's.
const BYTES_PER_COVER: usize = 256;
const BYTES_PER_OPTION: usize = 16;

/// The `most` cheapest covers, or the best of those met before the meter stops or they fill
/// `memory`; in no order.
pub(crate) fn cheapest(
    matrix: &Matrix,
    most: usize,
    memory: usize,
    meter: &mut Meter,
) -> Result<Vec<Vec<u32>>, Halted> {
    let mut search = Cheapest::new(matrix, meter)?;
    meter.end_setup();
    let bytes = |options: &[u32]| BYTES_PER_COVER + BYTES_PER_OPTION * options.len();
    let mut kept_bytes = 0;
    // The dearest of the best is on top. Of equals, those met first are kept.
    let mut best: BinaryHeap<(i128, u64, Vec<u32>)> = BinaryHeap::new();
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
                paid += u128::from(search.prices.excess[partial.option(node) as usize]);
                continue;
            }
            Next::Solved => {
                let options: Vec<u32> = search.partial.taken().collect();
                let cost =
                    options.iter().map(|&option| i128::from(matrix.cost(option as usize))).sum();
                kept_bytes += bytes(&options);
                best.push((cost, meter.nodes(), options));
                if best.len() > most {
                    kept_bytes -= best.pop().map_or(0, |(.., dearest)| bytes(&dearest));
                }
                // One cover is no larger than the problem, so there is always room for it.
                if kept_bytes > memory && best.len() > 1 {
                    meter.stop = Some(Stop::Memory);
                    break;
                }
                if let Some((dearest, ..)) = best.peek().filter(|_| best.len() == most) {
                    // Only a cover that is a whole unit cheaper is of any use.
                    too_dear = (SCALE * (dearest - 1) + 1 - search.prices.floor).max(0) as u128;
                }
            }
            Next::DeadEnd => {}
        }
        let Some((savepoint, paid_there)) = branches.pop() else { break };
        search.partial.restore(savepoint);
        paid = paid_there;
    }
    Ok(best.into_iter().map(|(_, _, options)| options).collect())
}

struct Cheapest {
    partial: Partial,
    prices: Prices,
    /// The secondary items that add to the cost if they stay unused.
    costly_if_idle: Vec<u32>,
    /// Per option, its excess under the raised prices.
    remaining: Vec<u64>,
    /// The needy items, each with where its options end in `live`.
    needy: Vec<(u32, usize)>,
    /// A node of each live option of each needy item, with the option.
    live: Vec<(u32, u32)>,
}

impl Cheapest {
    fn new(matrix: &Matrix, meter: &mut Meter) -> Result<Self, Halted> {
        let prices = Prices::new(matrix, meter)?;
        let secondary = matrix.primaries as u32..matrix.items as u32;
        let costly = secondary.filter(|&item| prices.idle[item as usize] > 0).take(LONGEST_SCAN);
        let (costly_if_idle, order) = (costly.collect(), by_excess(&prices.excess, meter)?);
        let partial = Partial::new(matrix, order.into_iter().map(|option| option as usize), meter)?;
        let (remaining, needy, live) = (vec![0; matrix.options()], Vec::new(), Vec::new());
        Ok(Self { partial, prices, costly_if_idle, remaining, needy, live })
    }

    /// What to do next, if less than `allowance` of excess may still be paid.
    fn choose(&mut self, allowance: u128) -> Next {
        let partial = &self.partial;
        let idle = self.costly_if_idle.iter().filter(|&&item| partial.stays_unused(item));
        let mut bound: u128 = idle.map(|&item| u128::from(self.prices.idle[item as usize])).sum();
        if bound >= allowance {
            return Next::DeadEnd;
        }
        self.needy.clear();
        self.live.clear();
        for item in partial.links.open_items().take(LONGEST_SCAN).filter(|&i| partial.need(i) > 0) {
            match partial.ways(item) {
                0 => return Next::DeadEnd,
                1 => return Next::Item(item),
                _ => self.needy.push((
                    item,
                    self.needy.last().map_or(0, |last| last.1) + partial.links.size(item) as usize,
                )),
            }
        }
        for &(item, _) in &self.needy {
            for node in partial.links.nodes_of(item) {
                let option = partial.option(node);
                self.remaining[option as usize] = self.prices.excess[option as usize];
                self.live.push((node, option));
            }
        }
        let mut start = 0;
        for &(item, end) in &self.needy {
            let options = self.live[start..end].iter().map(|&(_, option)| option as usize);
            let rise = options.clone().map(|option| self.remaining[option]).min().unwrap_or(0);
            options.for_each(|option| self.remaining[option] -= rise);
            bound += u128::from(rise) * u128::from(partial.need(item));
            if bound >= allowance {
                return Next::DeadEnd;
            }
            start = end;
        }
        for &(node, option) in &self.live {
            let remaining = &mut self.remaining[option as usize];
            if u128::from(std::mem::take(remaining)) >= allowance - bound {
                self.partial.exclude(node);
            }
        }
        self.partial.choose()
    }
}

/// The options in order of excess, and of equals the first first. This is a radix sort, since the
/// standard one cannot be stopped.
fn by_excess(excess: &[u64], meter: &mut Meter) -> Result<Vec<u32>, Halted> {
    let mut order = Vec::from_iter(0..excess.len() as u32);
    let bits = excess.iter().fold(0, |all, excess| all | excess);
    for shift in (0..u64::BITS).step_by(8).filter(|shift| (bits >> shift) as u8 != 0) {
        let mut buckets = vec![Vec::new(); 256];
        for option in order {
            meter.busy(1)?;
            buckets[usize::from((excess[option as usize] >> shift) as u8)].push(option);
        }
        order = buckets.concat();
    }
    Ok(order)
}
