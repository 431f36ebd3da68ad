//! A tree of linear programs that branches on single options, and has no cuts but those for colours.
//!
//! Each of its steps can be put into a proof. The caller decides what the prices show, and so when to
//! narrow a node, to guess or to go back.

use std::sync::Arc;

use super::active::{ActiveNode, NodeStatus, Support};
use super::branching::{self, Side};
use super::dual::Step;
use super::node::{Node, OpenNodes};
use super::program::HeldCut;
use super::relaxation::{Aim, LEAST_SAVING, Relaxation};
use crate::cover::engines::propagator::Propagator;
use crate::cover::model::{LinearRow, Matrix};
use crate::runtime::{Halted, Meter, Stop};

/// What a step has made of the present node's program.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ProgramState {
    Unsolved,
    /// It may be unsolved, but its cost is past the cutoff.
    TooDear,
    Infeasible,
    Solved,
    /// It is going in circles.
    Stalled,
}

pub(crate) struct PlainTree {
    relaxation: Arc<Relaxation>,
    /// `None` at a dead end.
    current: Option<ActiveNode>,
    /// The other side of each guess.
    open: OpenNodes,
    cutoff: f64,
}

impl PlainTree {
    /// Starts a search for any cover.
    pub fn for_any_cover(
        matrix: &Matrix,
        memory: usize,
        meter: &mut Meter,
    ) -> Result<Self, Halted> {
        Self::new(Relaxation::new(matrix, Aim::AnyCover, memory, meter)?, f64::INFINITY, meter)
    }

    /// Starts a search for a cover that costs less than `best`. No cost is more than 2⁶⁴ − 1 from 0.
    pub fn for_cheaper_cover(
        matrix: &Matrix,
        costs: &[i128],
        best: i128,
        memory: usize,
        meter: &mut Meter,
    ) -> Result<Self, Halted> {
        let mut priced = matrix.clone();
        for (option, cost) in costs.iter().enumerate() {
            priced.set_cost(option, cost.unsigned_abs() as u64);
        }
        let mut relaxation = Relaxation::new(&priced, Aim::LeastCost, memory, meter)?;
        // A matrix has no negative costs, but the simplex method takes them.
        for (jittered, &cost) in relaxation.jittered_costs.iter_mut().zip(costs) {
            *jittered += 2.0 * cost.min(0) as f64;
        }
        // The step of cost is taken to be 1.
        Self::new(relaxation, best as f64 - LEAST_SAVING, meter)
    }

    fn new(relaxation: Relaxation, cutoff: f64, meter: &mut Meter) -> Result<Self, Halted> {
        let relaxation = Arc::new(relaxation);
        let current = ActiveNode::load(&relaxation, &Node::root(&relaxation), meter)?;
        Ok(Self { relaxation, current, open: OpenNodes::default(), cutoff })
    }

    /// The options of the present node, unless its forced moves have led to a dead end.
    pub fn position(&self) -> Option<&Propagator> {
        self.current.as_ref().map(|node| &node.position)
    }

    /// Takes one step of the simplex method.
    pub fn step(&mut self, meter: &mut Meter) -> Result<ProgramState, Halted> {
        let cutoff = self.cutoff;
        let node = self.node();
        if node.simplex.is_stale() {
            node.simplex.refactor(meter)?;
        }
        node.info.steps += 1;
        Ok(match node.simplex.step(meter)? {
            Step::Infeasible => ProgramState::Infeasible,
            Step::Improved if node.is_stalled() => ProgramState::Stalled,
            Step::Improved if node.simplex.cost() < cutoff => ProgramState::Unsolved,
            Step::Improved => ProgramState::TooDear,
            Step::Optimal => ProgramState::Solved,
        })
    }

    /// Whether the cost of the present node's program is past the cutoff.
    pub fn is_too_dear(&self) -> bool {
        self.current.as_ref().is_some_and(|node| node.simplex.cost() >= self.cutoff)
    }

    /// The rows with their prices. Those of an infeasible program could be raised without end.
    pub fn prices(&mut self, state: ProgramState) -> Vec<(LinearRow, f64)> {
        let simplex = &self.node().simplex;
        let prices =
            if state == ProgramState::Infeasible { simplex.ray() } else { simplex.prices() };
        let options_of =
            |held: &HeldCut| held.cut.terms.iter().map(|&(option, _)| option).collect();
        let cuts = simplex.program.cuts.iter().map(|held| LinearRow::AtMostOne(options_of(held)));
        let rows = simplex.program.relaxation.item_rows.names().chain(cuts);
        rows.zip(prices).filter(|&(_, price)| price != 0.0).collect()
    }

    /// Adds cuts if the solution gives an item several colours, and returns whether it has.
    pub fn cut_clashes(&mut self, meter: &mut Meter) -> Result<bool, Halted> {
        self.node().cut_clashes(meter)
    }

    /// Takes some live options and rules out others, with all that this forces.
    pub fn narrow(
        &mut self,
        taken: Vec<u32>,
        excluded: Vec<u32>,
        meter: &mut Meter,
    ) -> Result<(), Halted> {
        let node = self.node();
        let status = node.narrow(&Side { taken, excluded }, meter)?;
        meter.work += node.position.take_work() as u64;
        if matches!(status, NodeStatus::Closed) {
            self.current = None;
        }
        Ok(())
    }

    /// Takes an option on trial, and returns it. If none is live, the position is a cover.
    pub fn guess(&mut self, meter: &mut Meter) -> Result<Option<u32>, Halted> {
        let Some(option) = self.choose(meter)? else { return Ok(None) };
        let [with, without] = branching::on_option(option);
        let node = self.node();
        node.info.steps = 0;
        node.info.colour_rounds = 0;
        node.info.depth += 1;
        let other_side = node.suspended(meter).on_side(without);
        self.open.push(other_side);
        if self.open.exceeds(self.relaxation.memory / 2) {
            meter.halt(Stop::Memory);
            return Err(Halted);
        }
        self.narrow(with.taken, with.excluded, meter)?;
        Ok(Some(option))
    }

    /// Goes to the other side of the last guess.
    pub fn backtrack(&mut self, meter: &mut Meter) -> Result<(), Halted> {
        let other_side = self.open.last().expect("there is a guess to take back");
        self.current = ActiveNode::load(&self.relaxation, other_side, meter)?;
        self.open.pop();
        Ok(())
    }

    fn choose(&mut self, meter: &mut Meter) -> Result<Option<u32>, Halted> {
        let cutoff = self.cutoff;
        let node = self.node();
        let Support { whole, fractions } = node.support(meter)?;
        if fractions.is_empty() {
            return Ok(whole.first().copied().or_else(|| node.position.first_live()));
        }
        let sides = if cutoff.is_finite() {
            branching::choose_option(&mut node.simplex, fractions, cutoff, meter)?
        } else {
            branching::on_fullest(&fractions)
        };
        Ok(sides.iter().find_map(|side| side.taken.first().copied()))
    }

    fn node(&mut self) -> &mut ActiveNode {
        self.current.as_mut().expect("only backtracking follows a dead end")
    }
}
