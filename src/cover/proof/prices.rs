//! Refutes by branch and bound on the linear relaxation.
//!
//! The simplex method only suggests prices. Rounded, they make [one inequality](PricedSum) that the checker can
//! add up too. By unit propagation on that, it finds that the node is a dead end, or that some options are
//! settled. Where prices show neither, the search branches, so it is complete whatever the rounding does.

use super::guesses::Guesses;
use super::log::Log;
use super::priced_sum::PricedSum;
use super::refuter::{Goal, Optimum, Progress, Refuter, Task};
use super::rows::Rows;
use crate::cover::engines::simplex::{PlainTree, ProgramState};
use crate::runtime::{Halted, Meter};

/// What prices are multiplied by before they are rounded. The first that refutes a node is taken, since small
/// numbers are easier to read and quicker to check.
const SCALES: [u64; 5] = [1, 60, 1 << 16, 1 << 32, 1 << 50];
/// The scale for prices that refute nothing, and may only settle options.
const SCALE_FOR_SETTLING: u64 = 1 << 16;
/// A term is multiplied and added in 128 bits.
const WORK_PER_TERM: usize = 6;

struct ByPrices<'a> {
    task: &'a Task<'a>,
    rows: Rows<'a>,
    tree: PlainTree,
    guesses: Guesses,
    /// Whether the present node is known to be a dead end, or is a cover that has been reported.
    has_failed: bool,
}

pub(super) fn open<'a>(
    task: &'a Task<'a>,
    memory: usize,
    meter: &mut Meter,
) -> Result<Box<dyn Refuter + 'a>, Halted> {
    let tree = match &task.goal {
        Goal::Count(_) => PlainTree::for_any_cover(task.matrix, memory, meter)?,
        Goal::Optimum(Optimum { costs, best, .. }) => {
            PlainTree::for_cheaper_cover(task.matrix, costs, *best, memory, meter)?
        }
    };
    Ok(Box::new(ByPrices {
        task,
        rows: Rows::new(task),
        tree,
        guesses: Guesses::default(),
        has_failed: false,
    }))
}

impl ByPrices<'_> {
    /// Takes one step of the program, and acts on what that has come to. Returns a cover if the node is one.
    fn work_on_node(
        &mut self,
        log: &mut Log,
        meter: &mut Meter,
    ) -> Result<Option<Vec<u32>>, Halted> {
        let state = self.tree.step(meter)?;
        if state == ProgramState::Unsolved {
            return Ok(None);
        }
        let has_gained = self.use_prices(state, log, meter)?;
        if has_gained || state == ProgramState::TooDear {
            return Ok(None);
        }
        if state == ProgramState::Solved && self.tree.cut_clashes(meter)? {
            return Ok(None);
        }
        if let Some(option) = self.tree.guess(meter)? {
            meter.stats.guesses += 1;
            self.guesses.push(option);
            return Ok(None);
        }
        self.has_failed = true;
        Ok(self.tree.position().map(|position| position.taken().collect()))
    }

    /// Returns whether the prices have refuted the node or narrowed it.
    fn use_prices(
        &mut self,
        state: ProgramState,
        log: &mut Log,
        meter: &mut Meter,
    ) -> Result<bool, Halted> {
        let optimum = match &self.task.goal {
            _ if state == ProgramState::Infeasible => None,
            Goal::Optimum(optimum) => Some(optimum),
            Goal::Count(_) => return Ok(false),
        };
        let mut prices = self.tree.prices(state);
        if state == ProgramState::Infeasible {
            // Only their ratios matter.
            let largest =
                prices.iter().fold(f64::MIN_POSITIVE, |most, (_, price)| most.max(price.abs()));
            for (_, price) in &mut prices {
                *price /= largest;
            }
        }
        let Some(position) = self.tree.position() else { return Ok(true) };
        let is_likely_refuted = state == ProgramState::Infeasible || self.tree.is_too_dear();
        let scales = if is_likely_refuted { &SCALES[..] } else { &[SCALE_FOR_SETTLING] };
        for &scale in scales {
            let Some(sum) =
                PricedSum::new(&self.rows, &prices, optimum, self.task.matrix.options(), scale)
            else {
                break;
            };
            meter.busy(WORK_PER_TERM * sum.work)?;
            let Some(slack) = sum.slack(position) else { break };
            if slack < 0 {
                self.guesses.rely_on(sum.log(&mut self.rows, log));
                self.has_failed = true;
                return Ok(true);
            }
            if !is_likely_refuted {
                let [taken, excluded] = sum.forced(position, slack);
                if taken.is_empty() && excluded.is_empty() {
                    break;
                }
                self.guesses.rely_on(sum.log(&mut self.rows, log));
                self.tree.narrow(taken, excluded, meter)?;
                return Ok(true);
            }
        }
        Ok(false)
    }
}

impl Refuter for ByPrices<'_> {
    fn advance(&mut self, log: &mut Log, meter: &mut Meter) -> Result<Progress, Halted> {
        while meter.tick() {
            if self.has_failed || self.tree.position().is_none() {
                if self.guesses.fail(log).is_none() {
                    return Ok(Progress::Refuted);
                }
                self.tree.backtrack(meter)?;
                self.has_failed = false;
            } else if let Some(cover) = self.work_on_node(log, meter)? {
                return Ok(Progress::Cover(cover));
            }
        }
        Ok(Progress::Paused)
    }
}
