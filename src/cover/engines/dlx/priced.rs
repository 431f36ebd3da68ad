//! The search for the [cheapest](super::cheapest) covers, a stretch at a time.
//!
//! A node is a path of decisions from the root, with all the branches that the path has yet to try.

use super::cheapest::{CheapestSearch, Decision};
use super::prices::Prices;
use crate::cover::engines::bounding::{Bounding, Explored, Open, StretchCovers};
use crate::cover::model::Matrix;
use crate::runtime::{Halted, Meter};

/// A stretch lasts this many times as long as setting it up, and at least this long.
const STRETCH_PER_SET_UP: u64 = 16;
const LEAST_STRETCH: u64 = 1 << 20;
/// After a stretch, this many of the branches nearest the root become separate nodes.
const BRANCHES_HANDED_ON: usize = 2;

/// A problem with its prices.
pub(crate) struct PricedProblem<'a> {
    matrix: &'a Matrix,
    prices: Prices,
    /// The options in order of excess.
    order: Vec<u32>,
}

impl<'a> PricedProblem<'a> {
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

    /// The open nodes that a paused search leaves: its first few branches, and then the rest.
    fn split_into_nodes(&self, mut path: Vec<Decision>) -> Vec<Open<Vec<Decision>>> {
        let mut open: Vec<Open<_>> = Vec::new();
        for index in 0..path.len() {
            if let Decision::TakeFirst(option, least) = path[index]
                && open.len() < BRANCHES_HANDED_ON
            {
                let without_option = [&path[..index], &[Decision::Exclude(option)]].concat();
                let mut sibling = self.open(without_option);
                sibling.bound = sibling.bound.max(self.prices.least_cost(least.into()));
                open.push(sibling);
                path[index] = Decision::Take(option);
            }
        }
        open.push(self.open(path));
        open
    }
}

impl Bounding for PricedProblem<'_> {
    type Node = Vec<Decision>;

    fn explore(
        &self,
        path: &Self::Node,
        finds: &mut StretchCovers<'_>,
        meter: &mut Meter,
    ) -> Explored<Self::Node> {
        let start = meter.work;
        let allowance = self.prices.allowance(finds.cutoff());
        let order = self.order.iter().map(|&option| option as usize);
        let affordable =
            order.take_while(|&option| u128::from(self.prices.excess[option]) < allowance);
        let Ok(mut search) = CheapestSearch::new(self.matrix, &self.prices, affordable, meter)
        else {
            return Explored { open: self.split_into_nodes(path.clone()), prices: None };
        };
        let mut is_open = search.retrace(path, self.matrix.options());
        if !is_open {
            is_open = search.backtrack();
        }
        meter.work += (self.matrix.options() + 100 * path.len()) as u64;
        let set_up_work = meter.work - start;
        let until = start + (STRETCH_PER_SET_UP * set_up_work).max(LEAST_STRETCH);
        if is_open {
            is_open = search.search(self.matrix, finds, until, meter);
        }
        let open = if is_open { self.split_into_nodes(search.path) } else { Vec::new() };
        Explored { open, prices: None }
    }
}

/// The options in order of excess, with ties in the order of their numbers. This is a radix sort,
/// since the standard one cannot be stopped.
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
