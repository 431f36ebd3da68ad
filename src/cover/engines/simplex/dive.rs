//! The tree search: solve a node's program, prove what it shows, cut or branch, and go on with one
//! child.

use std::sync::Arc;

use super::active::{ActiveNode, CheckedSolution, NodeStatus, Support};
use super::basis::Round;
use super::branching::{self, Candidates, LEAST_TRIES, Side};
use super::cutting::SplitGain;
use super::dual::Step;
use super::node::{Node, OpenNodes, Role};
use super::orbits::{FindOrbits, Symmetry};
use super::proof::Proof;
use super::pump::pump;
use super::relaxation::{Aim, LEAST_SAVING, Relaxation};
use crate::cover::engines::luby::luby;
use crate::cover::engines::walk::Advance;
use crate::runtime::{Halted, Meter, Stop};

/// Nodes at every so many levels send a scout.
const LEVELS_PER_SCOUT: u32 = 4;
/// A search for any cover restarts after this many closed nodes, times a term of Luby's sequence.
const CLOSED_PER_RESTART: u64 = 8;
/// A scout that fails takes the other side of its last split, at most so many times.
const MOST_SCOUT_RETREATS: u32 = 5;

pub(super) struct Dive<'a> {
    relaxation: Arc<Relaxation>,
    pub symmetries: Option<&'a dyn FindOrbits>,
    current: Option<ActiveNode>,
    open: OpenNodes,
    /// The other side of a scout's last split, to which it may go back.
    scout_fallback: Option<Node>,
    restarts: u64,
    closed_since_restart: u64,
    cover: Arc<[u32]>,
    /// Per item, its price in the program of the whole problem, once that is solved.
    pub root_prices: Option<Vec<f64>>,
}

impl Dive<'_> {
    pub fn new(relaxation: &Arc<Relaxation>, node: Node) -> Self {
        let mut open = OpenNodes::default();
        open.push(node);
        Self {
            relaxation: Arc::clone(relaxation),
            symmetries: None,
            current: None,
            open,
            scout_fallback: None,
            restarts: 0,
            closed_since_restart: 0,
            cover: [].into(),
            root_prices: None,
        }
    }

    /// The cover that `search` has just reported.
    pub fn cover(&self) -> &[u32] {
        &self.cover
    }

    /// All that is left to search. The last is where the search stood.
    pub fn into_open_nodes(self, meter: &mut Meter) -> Vec<Node> {
        let mut nodes = self.open.into_nodes();
        nodes.extend(self.current.map(|current| current.suspended(meter)));
        nodes
    }

    /// Searches on for a cover that costs less than `cutoff`, until the meter's work is `until`.
    pub fn search(&mut self, cutoff: u128, until: u64, meter: &mut Meter) -> Advance {
        while self.current.is_some() || self.open.last().is_some() {
            if self.open.exceeds(self.relaxation.memory / 2) {
                meter.halt(Stop::Memory);
            }
            if meter.work >= until || meter.stop.is_some() || !meter.tick() {
                return Advance::Paused;
            }
            let Some(mut current) = self.current.take() else {
                if self.load(cutoff, meter).is_err() {
                    return Advance::Paused;
                }
                continue;
            };
            let status = self.work_on(&mut current, cutoff, meter);
            meter.work += current.position.take_work() as u64;
            if matches!(status, Ok(NodeStatus::Closed)) {
                self.choose_next_node(meter);
            } else {
                self.current = Some(current);
            }
            match status {
                Ok(NodeStatus::Open | NodeStatus::Closed) => {}
                Ok(NodeStatus::Cover) => return Advance::Solution,
                Err(Halted) => return Advance::Paused,
            }
        }
        Advance::Exhausted
    }

    /// After a node is closed, puts the one to go on with last among the open nodes.
    fn choose_next_node(&mut self, meter: &mut Meter) {
        if let Some(fallback) = self.scout_fallback.take() {
            self.open.push(fallback);
        }
        // A dive that went wrong near the root may never get back there. The order of the open nodes
        // is free, so a restart loses and repeats nothing. It only leaves more of them waiting.
        if self.relaxation.aim == Aim::AnyCover && !self.open.exceeds(self.relaxation.memory / 8) {
            self.closed_since_restart += 1;
            if self.closed_since_restart >= CLOSED_PER_RESTART * luby(self.restarts + 1) {
                self.closed_since_restart = 0;
                self.restarts += 1;
                self.open.put_shallowest_last(meter);
            }
        }
    }

    /// Makes the last open node the present one, or drops it if it plainly has no cover below `cutoff`.
    pub fn load(&mut self, cutoff: u128, meter: &mut Meter) -> Result<(), Halted> {
        if let Some(node) = self.open.last().filter(|node| node.info.bound < cutoff) {
            self.current = ActiveNode::load(&self.relaxation, node, meter)?;
        }
        self.open.pop();
        Ok(())
    }

    /// Takes one step of the program, or acts on what that has come to.
    fn work_on(
        &mut self,
        node: &mut ActiveNode,
        cutoff: u128,
        meter: &mut Meter,
    ) -> Result<NodeStatus, Halted> {
        if node.info.bound >= cutoff {
            return Ok(NodeStatus::Closed);
        }
        if let Some(reported) = node.info.reported.clone() {
            if node.info.role == Role::Scout {
                return Ok(NodeStatus::Closed);
            }
            return self.split_off_reported(node, &reported, meter);
        }
        if node.simplex.is_stale() {
            node.simplex.refactor(meter)?;
        }
        let too_dear = cutoff as f64 - LEAST_SAVING * self.relaxation.step as f64;
        let step = node.simplex.step(meter)?;
        node.info.steps += 1;
        let program = &node.simplex.program;
        let goes_on = step == Step::Improved && !node.is_stalled();
        if goes_on && (cutoff == u128::MAX || node.simplex.cost() < too_dear) {
            return Ok(NodeStatus::Open);
        }
        if step == Step::Infeasible
            && Proof::refutes(program, &node.position, &node.simplex.ray(), meter)?
        {
            return Ok(NodeStatus::Closed);
        }
        if self.relaxation.aim != Aim::AnyCover {
            let prices = node.simplex.prices();
            let proof = Proof::of_cost(program, &node.position, &prices, meter)?;
            node.info.bound = node.info.bound.max(proof.bound(self.relaxation.step));
            if node.info.bound >= cutoff {
                return Ok(NodeStatus::Closed);
            }
            if goes_on {
                return Ok(NodeStatus::Open);
            }
            if node.info.depth == 0 && self.root_prices.is_none() {
                self.root_prices = Some(self.relaxation.prices_by_item(&prices));
            }
            if self.relaxation.aim == Aim::Prices {
                return Ok(NodeStatus::Closed);
            }
            let mut settled = proof.settled(cutoff - u128::from(self.relaxation.step));
            if !settled.taken.is_empty() || !settled.excluded.is_empty() {
                if let Some(orbits) = node.orbits(self.symmetries, meter)? {
                    settled = orbits.widen(&settled, &node.position);
                }
                return node.narrow(&settled, meter);
            }
        }
        if step == Step::Optimal && node.cut_clashes(meter)? {
            return Ok(NodeStatus::Open);
        }
        self.branch(node, too_dear, meter)
    }

    /// Reports the program's solution if that is a cover, and else tightens or splits the node.
    fn branch(
        &mut self,
        node: &mut ActiveNode,
        too_dear: f64,
        meter: &mut Meter,
    ) -> Result<NodeStatus, Halted> {
        let Support { whole, fractions } = node.support(meter)?;
        let sides = if fractions.is_empty() {
            match node.check_cover(&whole) {
                CheckedSolution::NoCover(option) => branching::on_option(option),
                CheckedSolution::Cover(options) => {
                    self.cover = options.into();
                    self.scout_fallback = None;
                    node.info.reported = Some(Arc::clone(&self.cover));
                    return Ok(NodeStatus::Cover);
                }
            }
        } else if self.relaxation.is_pumped && pump(node, meter)? {
            return Ok(NodeStatus::Open);
        } else if self.relaxation.aim == Aim::AnyCover || node.info.role == Role::Scout {
            branching::on_fullest(&fractions)
        } else if node.info.role == Role::Plain && node.info.depth.is_multiple_of(LEVELS_PER_SCOUT)
        {
            node.info.role = Role::HasSentScout;
            self.open.push(node.suspended(meter));
            node.info.role = Role::Scout;
            node.info.symmetry = Symmetry::Ignored;
            return Ok(NodeStatus::Open);
        } else {
            return self.cut_or_split(node, fractions, too_dear, meter);
        };
        meter.stats.guesses += 1;
        node.info.symmetry = Symmetry::Ignored;
        self.split(node, sides, meter)
    }

    /// Adds a round of cuts if that pays, and else makes the best split.
    fn cut_or_split(
        &mut self,
        node: &mut ActiveNode,
        fractions: Vec<(u32, f64)>,
        too_dear: f64,
        meter: &mut Meter,
    ) -> Result<NodeStatus, Halted> {
        let depth = node.info.depth;
        if let Some(split_gain) = node.info.cutting.paying {
            if !node.cut(split_gain, too_dear, meter)? {
                let basis = node.simplex.basis().with_cuts(Vec::new(), Round::Last);
                node.rebuild(&basis, meter)?;
                // The tighter program is a better guide to a cover.
                node.info.role = Role::Plain;
            }
            return Ok(NodeStatus::Open);
        }
        let orbits = node.orbits(self.symmetries, meter)?;
        let orbital = orbits.and_then(|orbits| orbits.split(&fractions, &node.position));
        let candidates = Candidates { fractions, orbital };
        if node.info.cutting.is_due(depth) {
            // A few tries are enough to measure the cuts by, and cuts often make the rest needless.
            let start = meter.work;
            let sample = candidates.clone();
            let rough = branching::choose(&mut node.simplex, sample, too_dear, LEAST_TRIES, meter)?;
            let split_gain = SplitGain { rise: rough.rise, work: meter.work - start };
            if node.cut(split_gain, too_dear, meter)? {
                return Ok(NodeStatus::Open);
            }
        }
        let tries = branching::tries_at(depth, candidates.fractions.len());
        let choice = branching::choose(&mut node.simplex, candidates, too_dear, tries, meter)?;
        meter.stats.guesses += 1;
        if !choice.is_orbital {
            node.info.symmetry = Symmetry::Ignored;
        }
        self.split(node, choice.sides, meter)
    }

    /// Splits off covers that differ from one that was reported, until only that is left.
    fn split_off_reported(
        &mut self,
        node: &mut ActiveNode,
        reported: &Arc<[u32]>,
        meter: &mut Meter,
    ) -> Result<NodeStatus, Halted> {
        let live_in_cover = reported.iter().copied().find(|&option| node.position.is_live(option));
        let Some(option) = live_in_cover.or_else(|| node.position.live().next()) else {
            return Ok(NodeStatus::Closed);
        };
        let mut sides = branching::on_option(option);
        if live_in_cover.is_some() {
            sides.reverse();
        }
        node.info.symmetry = Symmetry::Ignored;
        self.split(node, sides, meter)
    }

    /// Goes on with the first side, and keeps the second for later. A cover that has been reported
    /// must be on the second side, and any known symmetries must keep that side.
    fn split(
        &mut self,
        node: &mut ActiveNode,
        [near, far]: [Side; 2],
        meter: &mut Meter,
    ) -> Result<NodeStatus, Halted> {
        node.info.depth += 1;
        node.info.steps = 0;
        node.info.colour_rounds = 0;
        node.info.pump_rounds = 0;
        node.info.cutting.paying = None;
        if node.info.role != Role::Scout {
            node.info.role = Role::Plain;
            self.open.push(node.suspended(meter).on_side(far));
        } else if node.info.scout_retreats < MOST_SCOUT_RETREATS {
            let mut fallback = node.suspended(meter).on_side(far);
            fallback.info.scout_retreats += 1;
            self.scout_fallback = Some(fallback);
        }
        node.info.reported = None;
        if matches!(node.info.symmetry, Symmetry::Known(_)) {
            node.info.symmetry = Symmetry::Unknown;
        }
        node.narrow(&near, meter)
    }
}
