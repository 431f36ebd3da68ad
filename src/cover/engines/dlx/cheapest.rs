//! The cheapest covers, by branch and bound.
//!
//! [`Prices`] give a floor under every cover's cost, and each option an *excess* over it. Items
//! offer their options in order of excess. At each node the prices of the needy items are raised
//! further, as far as the options that are still live allow. That adds to the bound, and options
//! whose remaining excess would break it are ruled out.

use super::links::LONGEST_SCAN;
use super::partial::{Next, PartialCover, Savepoint};
use super::prices::Prices;
use crate::cover::engines::bounding::StretchCovers;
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

impl Decision {
    fn option(self) -> u32 {
        match self {
            Self::Exclude(option) | Self::Take(option) | Self::TakeFirst(option, _) => option,
        }
    }
}

/// The branch without the option of a [`Decision::TakeFirst`], which is still to be searched.
struct Branch {
    savepoint: Savepoint,
    /// The excess of the options that were taken before the decision.
    paid: u128,
    /// The place of the decision in the path.
    path_index: usize,
}

struct NeedyItem {
    item: u32,
    /// Where the item's options end in [`CheapestSearch::live`].
    live_end: usize,
}

pub(super) struct CheapestSearch<'a> {
    partial: PartialCover,
    prices: &'a Prices,
    /// The excess of the options taken.
    paid: u128,
    /// The decisions that lead to the present node. Forced options are not among them.
    pub path: Vec<Decision>,
    branches: Vec<Branch>,
    /// The secondary items that add to the cost if they stay unused.
    costly_if_idle: Vec<u32>,
    /// Per option, its excess under the raised prices.
    remaining: Vec<u64>,
    needy: Vec<NeedyItem>,
    /// A node of each live option of each needy item, with the option.
    live: Vec<(u32, u32)>,
    /// The excess that the node must still pay, as the last call of `choose` has shown.
    owed: u128,
}

impl<'a> CheapestSearch<'a> {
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
            partial: PartialCover::new(matrix, options, meter)?,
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

    /// Makes the decisions of a path again. Returns `false` at an option that has become too dear.
    pub fn retrace(&mut self, path: &[Decision], options: usize) -> bool {
        let nodes = self.partial.links.node_of_each(options);
        for &decision in path {
            if let Some(node) = nodes[decision.option() as usize] {
                self.decide(node, decision);
                continue;
            }
            match decision {
                Decision::Exclude(_) => {}
                Decision::Take(_) => return false,
                // The rest of the path is beneath this option, so only the branch without it is left.
                Decision::TakeFirst(..) => {
                    self.push_branch();
                    self.path.push(decision);
                    return false;
                }
            }
        }
        true
    }

    /// Notes the present state as the branch of the decision that is about to join the path.
    fn push_branch(&mut self) {
        let savepoint = self.partial.save();
        self.branches.push(Branch { savepoint, paid: self.paid, path_index: self.path.len() });
    }

    /// Makes a decision on the option that this node is in, and adds it to the path.
    fn decide(&mut self, node: u32, decision: Decision) {
        self.partial.exclude(node);
        if let Decision::TakeFirst(..) = decision {
            self.push_branch();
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

    /// Goes back to the last branch. Returns `false` if none is left.
    pub fn backtrack(&mut self) -> bool {
        let Some(branch) = self.branches.pop() else { return false };
        self.partial.restore(branch.savepoint);
        self.paid = branch.paid;
        self.path.truncate(branch.path_index + 1);
        if let Decision::TakeFirst(option, _) = self.path[branch.path_index] {
            self.path[branch.path_index] = Decision::Exclude(option);
        }
        true
    }

    /// Offers covers to `finds` until the meter's work is `until`. Returns whether the search has
    /// paused, rather than come to the end.
    pub fn search(
        &mut self,
        matrix: &Matrix,
        finds: &mut StretchCovers<'_>,
        until: u64,
        meter: &mut Meter,
    ) -> bool {
        let mut allowance = self.prices.allowance(finds.cutoff());
        // Forced options are not in the path, so a pause among them would lose them.
        let mut is_at_decision = false;
        loop {
            let should_pause = is_at_decision && (meter.work >= until || finds.is_full());
            if should_pause || meter.stop.is_some() || !meter.tick() {
                return true;
            }
            self.live.clear();
            let next = self.choose(allowance.saturating_sub(self.paid));
            // A node of a large problem takes long, and a stop that this notes ends the loop.
            let work = self.partial.links.take_work() as usize + 30 + 4 * self.live.len();
            _ = meter.busy(work);
            is_at_decision = true;
            match next {
                Next::Item(item) if self.partial.ways(item) > 1 => {
                    meter.stats.guesses += 1;
                    let node = self.partial.first_node(item);
                    let least = (self.paid + self.owed).try_into().unwrap_or(u64::MAX);
                    self.decide(node, Decision::TakeFirst(self.partial.option(node), least));
                    continue;
                }
                Next::Item(item) => {
                    let node = self.partial.first_node(item);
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
    }

    /// What to do next, if less than `allowance` of excess may still be paid.
    fn choose(&mut self, allowance: u128) -> Next {
        let idle_cost = self.idle_cost();
        if idle_cost >= allowance {
            return Next::DeadEnd;
        }
        if let Some(forced) = self.list_needy_items() {
            return forced;
        }
        self.list_live_options();
        let Some(bound) = self.raise_prices(idle_cost, allowance) else { return Next::DeadEnd };
        self.exclude_dear_options(allowance - bound);
        self.owed = bound;
        self.partial.choose()
    }

    /// What the secondary items that can only stay unused add to the cost.
    fn idle_cost(&self) -> u128 {
        let idle = self.costly_if_idle.iter().filter(|&&item| self.partial.stays_unused(item));
        idle.map(|&item| u128::from(self.prices.idle[item as usize])).sum()
    }

    /// Fills `needy`, but stops at an item that leaves no choice, and returns what that item forces.
    fn list_needy_items(&mut self) -> Option<Next> {
        let partial = &self.partial;
        self.needy.clear();
        let mut live_end = 0;
        for item in partial.links.open_items().take(LONGEST_SCAN) {
            if partial.need(item) == 0 {
                continue;
            }
            match partial.ways(item) {
                0 => return Some(Next::DeadEnd),
                1 => return Some(Next::Item(item)),
                _ => {
                    live_end += partial.links.size(item) as usize;
                    self.needy.push(NeedyItem { item, live_end });
                }
            }
        }
        None
    }

    /// Fills `live`, and gives each option in it its whole excess.
    fn list_live_options(&mut self) {
        for needy in &self.needy {
            for node in self.partial.links.nodes_of(needy.item) {
                let option = self.partial.option(node);
                self.remaining[option as usize] = self.prices.excess[option as usize];
                self.live.push((node, option));
            }
        }
    }

    /// Raises each needy item's price by the least remaining excess of its options. Returns what
    /// `bound` grows to, or `None` once that reaches the allowance.
    fn raise_prices(&mut self, mut bound: u128, allowance: u128) -> Option<u128> {
        let mut start = 0;
        for &NeedyItem { item, live_end } in &self.needy {
            let options = self.live[start..live_end].iter().map(|&(_, option)| option as usize);
            let rise = options.clone().map(|option| self.remaining[option]).min().unwrap_or(0);
            for option in options {
                self.remaining[option] -= rise;
            }
            bound += u128::from(rise) * u128::from(self.partial.need(item));
            if bound >= allowance {
                return None;
            }
            start = live_end;
        }
        Some(bound)
    }

    /// Excludes the live options whose remaining excess is `room` or more, which must be above 0.
    fn exclude_dear_options(&mut self, room: u128) {
        for &(node, option) in &self.live {
            // An option is listed once per needy item, and the 0 keeps it from being excluded twice.
            let remaining = std::mem::take(&mut self.remaining[option as usize]);
            if u128::from(remaining) >= room {
                self.partial.exclude(node);
            }
        }
    }
}
