//! The tree search: solve a node's program, prove what it shows, branch, and go on with one child.

use std::sync::Arc;

use fixedbitset::FixedBitSet;

use super::dual::{Simplex, Step};
use super::node::{Node, Notes, Role};
use super::proof::Proof;
use super::relaxation::{Aim, Relaxation};
use super::split::{self, Side, WHOLE};
use crate::cover::engines::bounding::{Bounding, Explored, Finds, Open};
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
struct Current {
    position: Propagator,
    program: Simplex,
    notes: Notes,
}

/// What has become of the present node.
enum Fate {
    /// It has changed, and needs more work.
    Open,
    Closed,
    /// The same as `Open`, and a cover has turned up.
    Cover,
}

pub(super) struct Dive {
    relaxation: Arc<Relaxation>,
    current: Option<Current>,
    /// The last is the next.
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
            let fate = self.work_on(&mut current, cutoff, meter);
            meter.work += current.position.work() as u64;
            self.current = Some(current).filter(|_| !matches!(fate, Ok(Fate::Closed)));
            match fate {
                Ok(Fate::Open | Fate::Closed) => {}
                Ok(Fate::Cover) => return Advance::Solution,
                Err(Halted) => return Advance::Paused,
            }
        }
        Advance::Exhausted
    }

    /// Makes the last open node the present one, unless it is plain that it has no cover of use.
    fn load(&mut self, cutoff: u128, meter: &mut Meter) -> Result<(), Halted> {
        let Some(node) = self.open.last() else { return Ok(()) };
        if node.notes.bound < cutoff {
            let mut position = Propagator::new(&self.relaxation.tables);
            let is_taken = FixedBitSet::from_iter(node.taken.iter().map(|&option| option as usize));
            let dead = node.live.zeroes().filter(|&option| !is_taken.contains(option));
            let is_possible = position.impose(&node.taken, dead.map(|option| option as u32))
                && position.propagate().is_ok();
            meter.busy(position.work())?;
            if is_possible {
                let taken = position.taken();
                let live = position.live();
                let basis = node.basis.as_deref();
                let program = Simplex::new(&self.relaxation, taken, live, basis, meter)?;
                self.current = Some(Current { position, program, notes: node.notes.clone() });
            }
        }
        self.open_bytes -= self.open.pop().map_or(0, |node| node.bytes());
        Ok(())
    }

    /// Takes one step of the program, or acts on what that has come to.
    fn work_on(
        &mut self,
        node: &mut Current,
        cutoff: u128,
        meter: &mut Meter,
    ) -> Result<Fate, Halted> {
        if node.notes.bound >= cutoff {
            return Ok(Fate::Closed);
        } else if let Some(reported) = node.notes.reported.clone() {
            let is_scout = node.notes.role == Role::Scout;
            return if is_scout { Ok(Fate::Closed) } else { self.go_round(node, &reported, meter) };
        } else if node.program.is_stale() {
            node.program.refresh(meter)?;
        }
        let relaxation = &*Arc::clone(&self.relaxation);
        // Only a cover that is a whole step cheaper is of use, and the jitter adds less than that.
        let too_dear = cutoff as f64 - 0.9 * relaxation.step as f64;
        let step = node.program.step(meter)?;
        node.notes.steps += 1;
        let goes_on = step == Step::Improved
            && node.notes.steps < MOST_STEPS_PER_ROW * (relaxation.rows.len() + 1);
        if goes_on && (cutoff == u128::MAX || node.program.cost() < too_dear) {
            return Ok(Fate::Open);
        } else if step == Step::Infeasible
            && Proof::refutes(relaxation, &node.position, node.program.ray(), meter)?
        {
            return Ok(Fate::Closed);
        } else if relaxation.aim != Aim::AnyCover {
            let prices = node.program.prices();
            let proof = Proof::of_cost(relaxation, &node.position, &prices, meter)?;
            node.notes.bound = node.notes.bound.max(proof.bound(relaxation.step));
            if node.notes.bound >= cutoff {
                return Ok(Fate::Closed);
            } else if goes_on {
                return Ok(Fate::Open);
            } else if node.notes.depth == 0 && self.root_prices.is_none() {
                let by_item = self.root_prices.insert(vec![0.0; relaxation.items]);
                let of_items = relaxation
                    .rows
                    .iter()
                    .zip(prices)
                    .filter_map(|(row, price)| Some((row.item?, price)));
                of_items.for_each(|(item, price)| by_item[item as usize] = price);
            }
            if relaxation.aim == Aim::Prices {
                return Ok(Fate::Closed);
            }
            let (taken, excluded) = proof.settled(cutoff - u128::from(relaxation.step));
            if !(taken.is_empty() && excluded.is_empty()) {
                return self.narrow(node, &Side { taken, excluded }, meter);
            }
        }
        self.branch(node, too_dear, meter)
    }

    /// Reports the program's solution if that is a cover, and else splits the node.
    fn branch(
        &mut self,
        node: &mut Current,
        too_dear: f64,
        meter: &mut Meter,
    ) -> Result<Fate, Halted> {
        let (whole, fractions): (Vec<_>, Vec<_>) =
            node.program.support().into_iter().partition(|&(_, value)| value > 1.0 - WHOLE);
        let fractions = Vec::from_iter(fractions.into_iter().filter(|&(_, value)| value > WHOLE));
        let sides = if fractions.is_empty() {
            let whole = Vec::from_iter(whole.into_iter().map(|(option, _)| option));
            let Some(option) = self.flaw(&mut node.position, &whole) else {
                node.notes.reported = Some(Arc::clone(&self.cover));
                return Ok(Fate::Cover);
            };
            split::on_option(option)
        } else if self.relaxation.aim == Aim::AnyCover || node.notes.role == Role::Scout {
            split::on_fullest(&fractions)
        } else if node.notes.role == Role::Plain
            && node.notes.depth.is_multiple_of(LEVELS_PER_SCOUT)
        {
            node.notes.role = Role::HasSentScout;
            let later = self.suspended(node, meter);
            self.keep(later);
            node.notes.role = Role::Scout;
            return Ok(Fate::Open);
        } else {
            split::choose(
                &self.relaxation,
                &mut node.program,
                fractions,
                too_dear,
                node.notes.depth,
                meter,
            )?
        };
        meter.stats.guesses += 1;
        self.split(node, sides, None, meter)
    }

    /// Notes the cover that these options complete, or names a live option to branch on if they do
    /// not: the program knows only some clashes of colours, and may not have been solved.
    fn flaw(&mut self, position: &mut Propagator, options: &[u32]) -> Option<u32> {
        let before = position.save();
        let any = position.live().next();
        let clash = options.iter().copied().find(|&option| !position.impose(&[option], []));
        let is_cover = clash.is_none() && position.best_needy(u32::MAX, |_, _| 0).is_none();
        if is_cover {
            let mut cover = Vec::from_iter(position.taken());
            cover.sort_unstable();
            self.cover = cover.into();
        }
        position.restore(before);
        clash.or(any).filter(|_| !is_cover)
    }

    /// Splits off covers that differ from one that was reported, until only that is left.
    fn go_round(
        &mut self,
        node: &mut Current,
        reported: &Arc<[u32]>,
        meter: &mut Meter,
    ) -> Result<Fate, Halted> {
        let own = reported.iter().copied().find(|&option| node.position.is_live(option));
        let Some(option) = own.or_else(|| node.position.live().next()) else {
            return Ok(Fate::Closed);
        };
        let mut sides = split::on_option(option);
        if own.is_some() {
            sides.reverse();
        }
        node.notes.reported = None;
        self.split(node, sides, Some(Arc::clone(reported)), meter)
    }

    /// Goes on with the first side, and keeps the second for later, with a cover that it has reported.
    fn split(
        &mut self,
        node: &mut Current,
        [near, far]: [Side; 2],
        reported: Option<Arc<[u32]>>,
        meter: &mut Meter,
    ) -> Result<Fate, Halted> {
        node.notes.depth = node.notes.depth + 1;
        node.notes.steps = 0;
        if node.notes.role != Role::Scout {
            node.notes.role = Role::Plain;
            let mut later = self.suspended(node, meter);
            far.excluded.iter().for_each(|&option| later.live.remove(option as usize));
            later.taken.extend(far.taken);
            later.notes.reported = reported;
            self.keep(later);
        }
        self.narrow(node, &near, meter)
    }

    /// Makes the moves of a side and all that they force, in the position and in the program.
    fn narrow(&self, node: &mut Current, side: &Side, meter: &mut Meter) -> Result<Fate, Halted> {
        let Current { position, program, .. } = node;
        let taken_before = position.taken().count();
        if !position.impose(&side.taken, side.excluded.iter().copied())
            || position.propagate().is_err()
        {
            return Ok(Fate::Closed);
        }
        for option in position.taken().skip(taken_before) {
            program.fix(program.options().partition_point(|&other| other < option), true);
        }
        let mut free = 0;
        for column in 0..program.options().len() {
            if position.is_live(program.options()[column]) {
                free += 1;
            } else if !program.is_fixed(column) {
                program.fix(column, false);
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
        Ok(Fate::Open)
    }

    fn keep(&mut self, node: Node) {
        self.open_bytes += node.bytes();
        self.open.push(node);
    }

    fn suspended(&self, node: &Current, meter: &mut Meter) -> Node {
        let mut live = FixedBitSet::with_capacity(self.relaxation.costs.len());
        live.extend(node.position.live().map(|option| option as usize));
        meter.work += (3 * node.program.options().len() + 4 * self.relaxation.rows.len()) as u64;
        let taken = node.position.taken().collect();
        let basis = Some(node.program.basis().into());
        Node { taken, live, basis, notes: node.notes.clone() }
    }
}

impl Bounding for Arc<Relaxation> {
    type Node = Node;

    fn explore(&self, node: &Node, finds: &mut Finds<'_>, meter: &mut Meter) -> Explored<Node> {
        let mut dive = Dive::new(self, node.clone());
        let start = meter.work;
        if dive.load(finds.cutoff(), meter).is_ok() {
            let until = start + (STRETCH_PER_SET_UP * (meter.work - start)).max(LEAST_STRETCH);
            while !finds.is_full() && dive.search(finds.cutoff(), until, meter) == Advance::Solution
            {
                finds.offer(self.cost_of(dive.cover()), dive.cover().to_vec());
            }
        }
        let current = dive.current.take().map(|current| dive.suspended(&current, meter));
        let open = dive.open.into_iter().chain(current);
        let open = open.map(|node| Open { bound: node.notes.bound, bytes: node.bytes(), node });
        Explored { open: open.collect(), prices: dive.root_prices }
    }
}
