//! The cheapest covers, by branch and bound.
//!
//! [`Prices`] give a floor under every cover's cost, and each option an *excess* over it. Items
//! offer their options in order of excess. At each node the prices of the needy items are raised
//! further, as far as the options that are still live allow. That adds to the bound, and options
//! whose remaining excess would break it are ruled out.

use super::links::LONGEST_SCAN;
use super::partial::{Next, Partial, Savepoint};
use super::prices::Prices;
use crate::cover::engines::bounding::Finds;
use crate::cover::model::Matrix;
use crate::runtime::{Halted, Meter};

/// One decision on the way to a node.
#[derive(Clone, Copy)]
pub(crate) enum Decision {
    Exclude(u32),
    Take(u32),
    /// The option is taken, and the covers without it, whose excess is at least this, come after.
    TakeFirst(u32, u64),
}

pub(super) struct Cheapest<'a> {
    partial: Partial,
    prices: &'a Prices,
    /// The excess of the options taken.
    paid: u128,
    /// Forced options are not in it.
    pub path: Vec<Decision>,
    /// For each branch that is to come: its state, what was paid there, and its place in the path.
    branches: Vec<(Savepoint, u128, usize)>,
    /// The secondary items that add to the cost if they stay unused.
    costly_if_idle: Vec<u32>,
    /// Per option, its excess under the raised prices.
    remaining: Vec<u64>,
    /// The needy items, each with where its options end in `live`.
    needy: Vec<(u32, usize)>,
    /// A node of each live option of each needy item, with the option.
    live: Vec<(u32, u32)>,
    /// What the last choice has shown that the node must still pay.
    owed: u128,
}

impl<'a> Cheapest<'a> {
    /// Links only these options, which must be in order of excess.
    pub fn new(
        matrix: &Matrix,
        prices: &'a Prices,
        options: impl Iterator<Item = usize>,
        meter: &mut Meter,
    ) -> Result<Self, Halted> {
        let secondary = matrix.primaries as u32..matrix.items as u32;
        let costly = secondary.filter(|&item| prices.idle[item as usize] > 0).take(LONGEST_SCAN);
        Ok(Self {
            partial: Partial::new(matrix, options, meter)?,
            prices,
            paid: 0,
            path: Vec::new(),
            branches: Vec::new(),
            costly_if_idle: costly.collect(),
            remaining: vec![0; matrix.options()],
            needy: Vec::new(),
            live: Vec::new(),
            owed: 0,
        })
    }

    /// Makes the decisions again. Returns `false` at an option that has become too dear.
    pub fn retrace(&mut self, path: &[Decision], options: usize) -> bool {
        let nodes = self.partial.links.node_of_each(options);
        path.iter().all(|&decision| {
            let (Decision::Exclude(option)
            | Decision::Take(option)
            | Decision::TakeFirst(option, _)) = decision;
            match (nodes[option as usize], decision) {
                (Some(node), _) => self.decide(node, decision),
                (None, Decision::Take(_)) => return false,
                (None, Decision::Exclude(_)) => {}
                // What follows is beneath that option, and only the branch without it is left.
                (None, Decision::TakeFirst(..)) => {
                    self.branches.push((self.partial.save(), self.paid, self.path.len()));
                    self.path.push(decision);
                    return false;
                }
            }
            true
        })
    }

    fn decide(&mut self, node: u32, decision: Decision) {
        self.partial.exclude(node);
        if let Decision::TakeFirst(..) = decision {
            self.branches.push((self.partial.save(), self.paid, self.path.len()));
        }
        self.path.push(decision);
        if !matches!(decision, Decision::Exclude(_)) {
            self.take(node);
        }
    }

    fn take(&mut self, node: u32) {
        self.partial.take(node);
        self.paid += u128::from(self.prices.excess[self.partial.option(node) as usize]);
    }

    /// Returns `false` if no branch is left.
    pub fn backtrack(&mut self) -> bool {
        let Some((savepoint, paid, index)) = self.branches.pop() else { return false };
        self.partial.restore(savepoint);
        self.paid = paid;
        self.path.truncate(index + 1);
        if let Decision::TakeFirst(option, _) = self.path[index] {
            self.path[index] = Decision::Exclude(option);
        }
        true
    }

    /// Returns whether it has paused, rather than come to the end.
    pub fn search(
        &mut self,
        matrix: &Matrix,
        finds: &mut Finds<'_>,
        until: u64,
        meter: &mut Meter,
    ) -> bool {
        let mut allowance = self.prices.allowance(finds.cutoff());
        // Forced options are not in the path, so a pause among them would lose them.
        let mut is_at_decision = false;
        while !(is_at_decision && (meter.work >= until || finds.is_full()))
            && meter.stop.is_none()
            && meter.tick()
        {
            self.live.clear();
            let next = self.choose(allowance.saturating_sub(self.paid));
            // A node of a large problem takes long, and a stop that this notes ends the loop.
            _ = meter.busy(self.partial.links.work() as usize + 30 + 4 * self.live.len());
            is_at_decision = true;
            match next {
                Next::Item(item) if self.partial.ways(item) > 1 => {
                    meter.stats.guesses += 1;
                    let node = self.partial.first(item);
                    let least = (self.paid + self.owed).try_into().unwrap_or(u64::MAX);
                    self.decide(node, Decision::TakeFirst(self.partial.option(node), least));
                    continue;
                }
                Next::Item(item) => {
                    let node = self.partial.first(item);
                    self.partial.exclude(node);
                    self.take(node);
                    is_at_decision = false;
                    continue;
                }
                Next::Solved => {
                    let options = Vec::from_iter(self.partial.taken());
                    meter.work += 100 + 10 * options.len() as u64;
                    finds.offer(matrix.cost_of(&options), options);
                    allowance = self.prices.allowance(finds.cutoff());
                }
                Next::DeadEnd => {}
            }
            if !self.backtrack() {
                return false;
            }
        }
        true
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
        self.owed = bound;
        self.partial.choose()
    }
}
