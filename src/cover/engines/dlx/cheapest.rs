//! The cheapest covers, by branch and bound.
//!
//! [`Prices`] give a floor under every cover's cost, and each option an *excess* over it. Items
//! offer their options in order of excess. At each node the prices of the needy items are raised
//! further, as far as the options that are still live allow. That adds to the bound, and options
//! whose remaining excess would break it are ruled out.

use super::links::LONGEST_SCAN;
use super::partial::{Next, Partial, Savepoint};
use super::prices::Prices;
use crate::cover::engines::bounding::{Bounding, Explored, Finds, Open};
use crate::cover::model::Matrix;
use crate::runtime::{Halted, Meter};

/// A stretch lasts this many times as long as setting it up, and at least this long.
const STRETCH_PER_SET_UP: u64 = 16;
const LEAST_STRETCH: u64 = 1 << 20;
/// After a stretch, this many of the branches nearest the root become nodes of their own.
const BRANCHES_HANDED_ON: usize = 2;

/// One decision on the way to a node.
#[derive(Clone, Copy)]
pub(crate) enum Decision {
    Exclude(u32),
    Take(u32),
    /// The option is taken, and the covers without it, whose excess is at least this, come after.
    TakeFirst(u32, u64),
}

/// A problem with its prices.
pub(crate) struct Priced<'a> {
    matrix: &'a Matrix,
    prices: Prices,
    /// The options in order of excess.
    order: Vec<u32>,
}

impl<'a> Priced<'a> {
    /// Starts from a guess at each item's price, if there is one.
    pub fn new(
        matrix: &'a Matrix,
        guess: Option<&[f64]>,
        meter: &mut Meter,
    ) -> Result<Self, Halted> {
        let prices = Prices::new(matrix, guess, meter)?;
        Ok(Self { matrix, order: by_excess(&prices.excess, meter)?, prices })
    }

    /// The node at the end of `path`, with the branches that the path has left to come.
    pub fn open(&self, path: Vec<Decision>) -> Open<Vec<Decision>> {
        let mut excess = 0;
        for &decision in &path {
            match decision {
                Decision::Exclude(_) => {}
                Decision::Take(option) => excess += u128::from(self.prices.excess[option as usize]),
                // The node at which this was chosen holds all that is left.
                Decision::TakeFirst(_, least) => {
                    excess = excess.max(least.into());
                    break;
                }
            }
        }
        Open { bound: self.prices.least_cost(excess), bytes: size_of_val(&path[..]), node: path }
    }

    fn hand_on(&self, mut path: Vec<Decision>) -> Vec<Open<Vec<Decision>>> {
        let mut open: Vec<Open<_>> = Vec::new();
        for index in 0..path.len() {
            if let Decision::TakeFirst(option, least) = path[index]
                && open.len() < BRANCHES_HANDED_ON
            {
                let mut other = self.open([&path[..index], &[Decision::Exclude(option)]].concat());
                other.bound = other.bound.max(self.prices.least_cost(least.into()));
                open.push(other);
                path[index] = Decision::Take(option);
            }
        }
        open.push(self.open(path));
        open
    }
}

impl Bounding for Priced<'_> {
    type Node = Vec<Decision>;

    fn explore(
        &self,
        path: &Self::Node,
        finds: &mut Finds<'_>,
        meter: &mut Meter,
    ) -> Explored<Self::Node> {
        let (start, allowance) = (meter.work, self.prices.allowance(finds.cutoff()));
        let rest = match Cheapest::new(self, allowance, meter) {
            Ok(mut search) => {
                let is_open = search.retrace(path, self.matrix.options()) || search.backtrack();
                meter.work += (self.matrix.options() + 100 * path.len()) as u64;
                let until = start + (STRETCH_PER_SET_UP * (meter.work - start)).max(LEAST_STRETCH);
                (is_open && search.search(self.matrix, finds, until, meter)).then_some(search.path)
            }
            Err(Halted) => Some(path.clone()),
        };
        Explored { open: rest.map_or_else(Vec::new, |path| self.hand_on(path)), prices: None }
    }
}

struct Cheapest<'a> {
    partial: Partial,
    prices: &'a Prices,
    /// The excess of the options taken.
    paid: u128,
    /// Forced options are not in it.
    path: Vec<Decision>,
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
    /// Links only the options whose excess is less than `allowance`.
    fn new(priced: &'a Priced<'_>, allowance: u128, meter: &mut Meter) -> Result<Self, Halted> {
        let Priced { matrix, prices, order } = priced;
        let secondary = matrix.primaries as u32..matrix.items as u32;
        let costly = secondary.filter(|&item| prices.idle[item as usize] > 0).take(LONGEST_SCAN);
        let order = order.iter().map(|&option| option as usize);
        let affordable = order.take_while(|&option| u128::from(prices.excess[option]) < allowance);
        Ok(Self {
            partial: Partial::new(matrix, affordable, meter)?,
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
    fn retrace(&mut self, path: &[Decision], options: usize) -> bool {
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
    fn backtrack(&mut self) -> bool {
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
    fn search(
        &mut self,
        matrix: &Matrix,
        finds: &mut Finds<'_>,
        until: u64,
        meter: &mut Meter,
    ) -> bool {
        let mut allowance = self.prices.allowance(finds.cutoff());
        // Forced options are not in the path, so a pause among them would lose them.
        let mut is_at_decision = false;
        while !(is_at_decision && (meter.work >= until || finds.is_full())) && meter.tick() {
            self.live.clear();
            let next = self.choose(allowance.saturating_sub(self.paid));
            meter.work += self.partial.links.work() + 30 + 4 * self.live.len() as u64;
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
