//! The tree search: solve a node's program, prove what it shows, branch, and go on with one child.

use std::sync::Arc;

use fixedbitset::FixedBitSet;

use super::branching::{self, Side, WHOLE};
use super::dual::{Simplex, Step};
use super::node::{Node, NodeInfo, Role};
use super::proof::Proof;
use super::relaxation::{Aim, Relaxation};
use crate::cover::engines::bounding::{Bounding, Explored, Open, StretchCovers};
use crate::cover::engines::propagator::Propagator;
use crate::cover::engines::walk::Advance;
use crate::runtime::{Halted, Meter, Stop};

/// A program that takes this many steps per row is going in circles, and is branched on unsolved.
const MOST_STEPS_PER_ROW: usize = 200;
/// Nodes at every so many levels send a scout.
const LEVELS_PER_SCOUT: u32 = 4;
/// A stretch lasts this many times as long as setting its node up, and at least this long.
const STRETCH_PER_SET_UP: u64 = 12;
const LEAST_STRETCH: u64 = 1 << 20;

/// The node that is being worked on.
struct ActiveNode {
    position: Propagator,
    program: Simplex,
    info: NodeInfo,
}

/// What has become of the present node.
enum NodeStatus {
    /// The node has changed, and needs more work.
    Open,
    Closed,
    /// A cover has turned up, and the node needs more work.
    Cover,
}

pub(super) struct Dive {
    relaxation: Arc<Relaxation>,
    current: Option<ActiveNode>,
    /// The nodes that wait. The last is searched next.
    open: Vec<Node>,
    open_bytes: usize,
    cover: Arc<[u32]>,
    /// Per item, its price in the program of the whole problem, once that is solved.
    root_prices: Option<Vec<f64>>,
}

impl Dive {
    pub fn new(relaxation: &Arc<Relaxation>, node: Node) -> Self {
        let relaxation = Arc::clone(relaxation);
        let open_bytes = node.bytes();
        Self {
            relaxation,
            current: None,
            open: vec![node],
            open_bytes,
            cover: [].into(),
            root_prices: None,
        }
    }

    /// The cover that `search` has just reported.
    pub fn cover(&self) -> &[u32] {
        &self.cover
    }

    /// Searches on for a cover that costs less than `cutoff`, until the meter's work is `until`.
    pub fn search(&mut self, cutoff: u128, until: u64, meter: &mut Meter) -> Advance {
        while self.current.is_some() || !self.open.is_empty() {
            if self.open_bytes > self.relaxation.memory / 2 && self.open.len() > 1 {
                meter.stop = meter.stop.or(Some(Stop::Memory));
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
            if !matches!(status, Ok(NodeStatus::Closed)) {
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

    /// Makes the last open node the present one, unless it is plain that it has no cover of use.
    fn load(&mut self, cutoff: u128, meter: &mut Meter) -> Result<(), Halted> {
        let Some(node) = self.open.last() else { return Ok(()) };
        if node.info.bound < cutoff {
            let mut position = Propagator::new(&self.relaxation.tables);
            let is_taken = FixedBitSet::from_iter(node.taken.iter().map(|&option| option as usize));
            let dead = node.live.zeroes().filter(|&option| !is_taken.contains(option));
            let is_possible = position.impose(&node.taken, dead.map(|option| option as u32))
                && position.propagate().is_ok();
            meter.busy(position.take_work())?;
            if is_possible {
                let taken = position.taken();
                let live = position.live();
                let basis = node.basis.as_deref();
                let program = Simplex::new(&self.relaxation, taken, live, basis, meter)?;
                self.current = Some(ActiveNode { position, program, info: node.info.clone() });
            }
        }
        self.open_bytes -= node.bytes();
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
        if node.program.is_stale() {
            node.program.refactor(meter)?;
        }
        let relaxation = &*Arc::clone(&self.relaxation);
        // Only a cover that is a whole step cheaper is of use, and the jitter adds less than that.
        let too_dear = cutoff as f64 - 0.9 * relaxation.step as f64;
        let step = node.program.step(meter)?;
        node.info.steps += 1;
        let most_steps = MOST_STEPS_PER_ROW * (relaxation.rows.len() + 1);
        let goes_on = step == Step::Improved && node.info.steps < most_steps;
        if goes_on && (cutoff == u128::MAX || node.program.cost() < too_dear) {
            return Ok(NodeStatus::Open);
        }
        if step == Step::Infeasible
            && Proof::refutes(relaxation, &node.position, node.program.ray(), meter)?
        {
            return Ok(NodeStatus::Closed);
        }
        if relaxation.aim != Aim::AnyCover {
            let prices = node.program.prices();
            let proof = Proof::of_cost(relaxation, &node.position, &prices, meter)?;
            node.info.bound = node.info.bound.max(proof.bound(relaxation.step));
            if node.info.bound >= cutoff {
                return Ok(NodeStatus::Closed);
            }
            if goes_on {
                return Ok(NodeStatus::Open);
            }
            if node.info.depth == 0 && self.root_prices.is_none() {
                self.root_prices = Some(relaxation.prices_by_item(&prices));
            }
            if relaxation.aim == Aim::Prices {
                return Ok(NodeStatus::Closed);
            }
            let settled = proof.settled(cutoff - u128::from(relaxation.step));
            if !settled.taken.is_empty() || !settled.excluded.is_empty() {
                return self.narrow(node, &settled, meter);
            }
        }
        self.branch(node, too_dear, meter)
    }

    /// Reports the program's solution if that is a cover, and else splits the node.
    fn branch(
        &mut self,
        node: &mut ActiveNode,
        too_dear: f64,
        meter: &mut Meter,
    ) -> Result<NodeStatus, Halted> {
        let mut whole = Vec::new();
        let mut fractions = Vec::new();
        for (option, value) in node.program.support() {
            if value > 1.0 - WHOLE {
                whole.push(option);
            } else if value > WHOLE {
                fractions.push((option, value));
            }
        }
        let sides = if fractions.is_empty() {
            let Some(option) = self.check_cover(&mut node.position, &whole) else {
                node.info.reported = Some(Arc::clone(&self.cover));
                return Ok(NodeStatus::Cover);
            };
            branching::on_option(option)
        } else if self.relaxation.aim == Aim::AnyCover || node.info.role == Role::Scout {
            branching::on_fullest(&fractions)
        } else if node.info.role == Role::Plain && node.info.depth.is_multiple_of(LEVELS_PER_SCOUT)
        {
            node.info.role = Role::HasSentScout;
            let later = self.suspended(node, meter);
            self.keep(later);
            node.info.role = Role::Scout;
            return Ok(NodeStatus::Open);
        } else {
            branching::choose(
                &self.relaxation,
                &mut node.program,
                fractions,
                too_dear,
                node.info.depth,
                meter,
            )?
        };
        meter.stats.guesses += 1;
        self.split(node, sides, None, meter)
    }

    /// Keeps the cover that these options complete, or names a live option to branch on if they do
    /// not: the program knows only some clashes of colours, and may not have been solved.
    fn check_cover(&mut self, position: &mut Propagator, options: &[u32]) -> Option<u32> {
        let before = position.save();
        let any_live = position.live().next();
        let mut clash = None;
        for &option in options {
            if !position.is_live(option) {
                clash = Some(option);
                break;
            }
            position.take(option);
        }
        let is_cover = clash.is_none() && position.best_needy(u32::MAX, |_, _| 0).is_none();
        if is_cover {
            let mut cover = Vec::from_iter(position.taken());
            cover.sort_unstable();
            self.cover = cover.into();
        }
        position.restore(before);
        if is_cover { None } else { clash.or(any_live) }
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
        node.info.reported = None;
        self.split(node, sides, Some(Arc::clone(reported)), meter)
    }

    /// Goes on with the first side, and keeps the second for later. `reported` is a cover of the
    /// second side that has been reported already.
    fn split(
        &mut self,
        node: &mut ActiveNode,
        [near, far]: [Side; 2],
        reported: Option<Arc<[u32]>>,
        meter: &mut Meter,
    ) -> Result<NodeStatus, Halted> {
        node.info.depth += 1;
        node.info.steps = 0;
        if node.info.role != Role::Scout {
            node.info.role = Role::Plain;
            let mut later = self.suspended(node, meter);
            for &option in &far.excluded {
                later.live.remove(option as usize);
            }
            later.taken.extend(far.taken);
            later.info.reported = reported;
            self.keep(later);
        }
        self.narrow(node, &near, meter)
    }

    /// Makes the moves of a side and all that they force, in the position and in the program.
    fn narrow(
        &self,
        node: &mut ActiveNode,
        side: &Side,
        meter: &mut Meter,
    ) -> Result<NodeStatus, Halted> {
        let ActiveNode { position, program, .. } = node;
        let taken_before = position.taken().count();
        if !position.impose(&side.taken, side.excluded.iter().copied())
            || position.propagate().is_err()
        {
            return Ok(NodeStatus::Closed);
        }
        for option in position.taken().skip(taken_before) {
            program.take(option);
        }
        let mut free = 0;
        for column in 0..program.options().len() {
            if position.is_live(program.options()[column]) {
                free += 1;
            } else if !program.is_fixed(column) {
                program.fix(column, 0.0);
            }
        }
        meter.work += 4 * program.options().len() as u64;
        // Every step passes over all columns, so the dead ones go once they are many.
        let kept = free + position.taken().count() + self.relaxation.rows.len();
        if 4 * kept < 3 * program.options().len() {
            let basis = program.basis();
            *program = Simplex::new(
                &self.relaxation,
                position.taken(),
                position.live(),
                Some(&basis),
                meter,
            )?;
        }
        Ok(NodeStatus::Open)
    }

    fn keep(&mut self, node: Node) {
        self.open_bytes += node.bytes();
        self.open.push(node);
    }

    /// A copy of the present node, in the form in which it can wait.
    fn suspended(&self, node: &ActiveNode, meter: &mut Meter) -> Node {
        let mut live = FixedBitSet::with_capacity(self.relaxation.costs.len());
        live.extend(node.position.live().map(|option| option as usize));
        meter.work += (3 * node.program.options().len() + 4 * self.relaxation.rows.len()) as u64;
        let taken = node.position.taken().collect();
        let basis = Some(node.program.basis().into());
        Node { taken, live, basis, info: node.info.clone() }
    }
}

impl Bounding for Arc<Relaxation> {
    type Node = Node;

    fn explore(
        &self,
        node: &Node,
        finds: &mut StretchCovers<'_>,
        meter: &mut Meter,
    ) -> Explored<Node> {
        let mut dive = Dive::new(self, node.clone());
        let start = meter.work;
        if dive.load(finds.cutoff(), meter).is_ok() {
            let until = start + (STRETCH_PER_SET_UP * (meter.work - start)).max(LEAST_STRETCH);
            while !finds.is_full() && dive.search(finds.cutoff(), until, meter) == Advance::Solution
            {
                finds.offer(self.cost_of(dive.cover()), dive.cover().to_vec());
            }
        }
        if let Some(current) = dive.current.take() {
            let suspended = dive.suspended(&current, meter);
            dive.open.push(suspended);
        }
        let open = dive.open.into_iter().map(|node| Open {
            bound: node.info.bound,
            bytes: node.bytes(),
            node,
        });
        Explored { open: open.collect(), prices: dive.root_prices }
    }
}
