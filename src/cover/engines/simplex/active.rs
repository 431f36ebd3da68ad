//! The node that is being worked on: a position and its program, which change together.

use std::sync::Arc;

use fixedbitset::FixedBitSet;

use super::basis::Basis;
use super::branching::{Side, WHOLE};
use super::cutting::{self, SplitGain};
use super::dual::Simplex;
use super::node::{Node, NodeInfo};
use super::orbits::{FindOrbits, Orbits, Symmetry};
use super::relaxation::Relaxation;
use crate::cover::engines::propagator::Propagator;
use crate::runtime::{Halted, Meter};

/// A program that takes this many steps per row is going in circles, and is branched on unsolved.
const MOST_STEPS_PER_ROW: usize = 200;
/// After so many rounds of cuts for colours, what still clashes is left to the branching.
const COLOUR_ROUNDS_AT_ROOT: u32 = 1000;
const COLOUR_ROUNDS_BELOW_ROOT: u32 = 16;

pub(super) struct ActiveNode {
    pub position: Propagator,
    pub simplex: Simplex,
    pub info: NodeInfo,
}

/// What has become of the present node.
pub(super) enum NodeStatus {
    /// The node has changed, and needs more work.
    Open,
    Closed,
    /// A cover has turned up, and the node needs more work.
    Cover,
}

pub(super) struct Support {
    /// The options whose values are 1.
    pub whole: Vec<u32>,
    /// The options whose values are between 0 and 1, each with its value.
    pub fractions: Vec<(u32, f64)>,
}

/// What a solution without fractions turns out to be.
pub(super) enum CheckedSolution {
    /// The options of a cover, ascending.
    Cover(Vec<u32>),
    /// It is no cover, and this live option is one to branch on.
    NoCover(u32),
}

impl ActiveNode {
    /// `None` if it is plain that the node has no cover.
    pub fn load(
        relaxation: &Arc<Relaxation>,
        node: &Node,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Halted> {
        let mut position = Propagator::new(&relaxation.tables);
        let is_taken = FixedBitSet::from_iter(node.taken.iter().map(|&option| option as usize));
        let dead = node.live.zeroes().filter(|&option| !is_taken.contains(option));
        let is_possible = position.impose(&node.taken, dead.map(|option| option as u32))
            && position.propagate().is_ok();
        meter.busy(position.take_work())?;
        if !is_possible {
            return Ok(None);
        }
        let simplex = Simplex::new(relaxation, &position, node.basis.as_deref(), meter)?;
        Ok(Some(Self { position, simplex, info: node.info.clone() }))
    }

    /// Whether the program has taken so many steps since the last split that it is going in circles.
    pub fn is_stalled(&self) -> bool {
        self.info.steps >= MOST_STEPS_PER_ROW * (self.simplex.program.rows.len() + 1)
    }

    /// A copy in the form in which it can wait.
    pub fn suspended(&self, meter: &mut Meter) -> Node {
        let program = &self.simplex.program;
        let mut live = FixedBitSet::with_capacity(program.relaxation.costs.len());
        live.extend(self.position.live().map(|option| option as usize));
        meter.work += (3 * program.columns() + 4 * program.rows.len()) as u64;
        let taken = self.position.taken().collect();
        let basis = Some(self.simplex.basis().into());
        Node { taken, live, basis, info: self.info.clone() }
    }

    /// Makes the moves of a side and all that they force, in the position and in the program.
    pub fn narrow(&mut self, side: &Side, meter: &mut Meter) -> Result<NodeStatus, Halted> {
        let Self { position, simplex, .. } = self;
        let taken_before = position.taken_count();
        if !position.impose(&side.taken, side.excluded.iter().copied())
            || position.propagate().is_err()
        {
            return Ok(NodeStatus::Closed);
        }
        for option in position.taken_after(taken_before) {
            simplex.take(option);
        }
        let columns = simplex.program.columns();
        let mut free = 0;
        for column in 0..columns {
            let option = simplex.program.options[column];
            if position.is_live(option) {
                free += 1;
            } else if !simplex.is_fixed(column) {
                simplex.exclude(option);
            }
        }
        meter.work += 4 * columns as u64;
        // Dead columns slow every step, so they go once they are many.
        let kept = free + position.taken_count() + simplex.program.rows.len();
        if 4 * kept < 3 * columns {
            self.rebuild(&self.simplex.basis(), meter)?;
        }
        Ok(NodeStatus::Open)
    }

    /// States the program anew, with the cuts of a basis.
    pub fn rebuild(&mut self, basis: &Basis, meter: &mut Meter) -> Result<(), Halted> {
        let relaxation = &self.simplex.program.relaxation;
        self.simplex = Simplex::new(relaxation, &self.position, Some(basis), meter)?;
        Ok(())
    }

    /// Adds cuts if the solution gives an item several colours, and returns whether it has.
    pub fn cut_clashes(&mut self, meter: &mut Meter) -> Result<bool, Halted> {
        let Self { position, simplex, info } = self;
        let most = if info.depth == 0 { COLOUR_ROUNDS_AT_ROOT } else { COLOUR_ROUNDS_BELOW_ROOT };
        if simplex.program.relaxation.colour_groups.is_empty() || info.colour_rounds >= most {
            return Ok(false);
        }
        let Some(tighter) = cutting::without_clashes(simplex, position, meter)? else {
            return Ok(false);
        };
        *simplex = tighter;
        info.colour_rounds += 1;
        Ok(true)
    }

    /// Tries a round of cuts, and returns whether it has paid.
    pub fn cut(
        &mut self,
        split_gain: SplitGain,
        too_dear: f64,
        meter: &mut Meter,
    ) -> Result<bool, Halted> {
        let Self { position, simplex, info } = self;
        if info.cutting.allows_a_round()
            && let Some(tighter) =
                cutting::paying_round(simplex, position, split_gain, too_dear, meter)?
        {
            *simplex = tighter;
            info.cutting.note_paid(split_gain);
            return Ok(true);
        }
        info.cutting.end_rounds(info.depth);
        Ok(false)
    }

    /// The orbits of the options, if the node has symmetries to use.
    pub fn orbits(
        &mut self,
        finder: Option<&dyn FindOrbits>,
        meter: &mut Meter,
    ) -> Result<Option<Orbits>, Halted> {
        if let (Symmetry::Unknown, Some(finder)) = (&self.info.symmetry, finder) {
            let options = self.simplex.program.relaxation.costs.len();
            self.info.symmetry = Symmetry::of(&self.position, options, finder, meter)?;
        }
        match &self.info.symmetry {
            Symmetry::Known(orbits) => Ok(Some(orbits.clone())),
            Symmetry::Unknown | Symmetry::Ignored => Ok(None),
        }
    }

    /// The live options that the solution uses.
    pub fn support(&self, meter: &mut Meter) -> Result<Support, Halted> {
        let mut support = Support { whole: Vec::new(), fractions: Vec::new() };
        let options = &self.simplex.program.options;
        meter.busy(2 * options.len())?;
        for (&option, value) in options.iter().zip(self.simplex.values()) {
            if value <= WHOLE || !self.position.is_live(option) {
                continue;
            }
            if value > 1.0 - WHOLE {
                support.whole.push(option);
            } else {
                support.fractions.push((option, value));
            }
        }
        Ok(support)
    }

    /// Checks whether these options complete a cover. The program may lack some clashes of colours,
    /// may have rounded a weight away, and may not have been solved.
    pub fn check_cover(&mut self, options: &[u32]) -> CheckedSolution {
        let position = &mut self.position;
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
        let mut cover = Vec::from_iter(position.taken());
        position.restore(before);
        match clash.or(any_live) {
            Some(option) if !is_cover => CheckedSolution::NoCover(option),
            // A propagated position without live options needs none.
            _ => {
                cover.sort_unstable();
                CheckedSolution::Cover(cover)
            }
        }
    }
}
