//! A node of the tree, in the form in which it waits for its turn.

use std::sync::Arc;

use fixedbitset::FixedBitSet;

use super::basis::Basis;
use super::branching::Side;
use super::cutting::Schedule;
use super::orbits::Symmetry;
use super::relaxation::Relaxation;
use crate::runtime::Meter;

/// The covers that have the taken options and, beside those, only live ones.
#[derive(Clone)]
pub(crate) struct Node {
    pub(super) taken: Vec<u32>,
    pub(super) live: FixedBitSet,
    pub(super) basis: Option<Arc<Basis>>,
    pub(super) info: NodeInfo,
}

/// What is known of a node beside its options.
#[derive(Clone, Default)]
pub(super) struct NodeInfo {
    /// No cover of the node is cheaper than this.
    pub(super) bound: u128,
    pub(super) depth: u32,
    /// The simplex steps since the last split.
    pub(super) steps: usize,
    /// The rounds of cuts for colours since the last split.
    pub(super) colour_rounds: u32,
    /// The rounds of the pump since the last split.
    pub(super) pump_rounds: u32,
    pub(super) cutting: Schedule,
    pub(super) symmetry: Symmetry,
    pub(super) role: Role,
    /// How often a scout has gone back a step.
    pub(super) scout_retreats: u32,
    /// The options of a cover of the node that has been reported already, ascending.
    pub(super) reported: Option<Arc<[u32]>>,
}

/// Choosing splits well is slow, and finds good covers late. So now and then a copy of a node, a
/// *scout*, runs a diving heuristic: it takes the fullest option again and again, and goes back
/// only a single step, a few times.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Role {
    #[default]
    Plain,
    Scout,
    HasSentScout,
}

impl Node {
    pub fn root(relaxation: &Relaxation) -> Self {
        let mut live = FixedBitSet::with_capacity(relaxation.costs.len());
        live.insert_range(..);
        Self { taken: Vec::new(), live, basis: None, info: NodeInfo::default() }
    }

    /// The node with a side's moves, which are propagated when it is loaded.
    pub(super) fn on_side(mut self, side: Side) -> Self {
        for option in side.excluded {
            self.live.remove(option as usize);
        }
        self.taken.extend(side.taken);
        self
    }

    pub(super) fn bytes(&self) -> usize {
        let options = size_of_val(&self.taken[..]) + self.live.len() / 8;
        let basis = self.basis.as_ref().map_or(0, |basis| basis.bytes() + basis.bytes_of_cuts());
        size_of::<Self>() + options + basis + self.info.symmetry.bytes()
    }
}

/// The nodes that wait in one dive. The last is searched next.
#[derive(Default)]
pub(super) struct OpenNodes {
    /// Each with the bytes that it adds.
    nodes: Vec<(Node, usize)>,
    bytes: usize,
}

impl OpenNodes {
    pub fn push(&mut self, node: Node) {
        let mut bytes = node.bytes();
        if let Some(basis) = &node.basis
            && let Some(before) = self.last().and_then(|last| last.basis.as_ref())
            && Arc::ptr_eq(&before.cuts, &basis.cuts)
        {
            bytes -= basis.bytes_of_cuts();
        }
        self.bytes += bytes;
        self.nodes.push((node, bytes));
    }

    pub fn last(&self) -> Option<&Node> {
        self.nodes.last().map(|(node, _)| node)
    }

    pub fn pop(&mut self) {
        if let Some((_, bytes)) = self.nodes.pop() {
            self.bytes -= bytes;
        }
    }

    /// Makes the node with the fewest taken options the next one.
    pub fn put_shallowest_last(&mut self, meter: &mut Meter) {
        meter.work += 20 * self.nodes.len() as u64;
        let taken_at = |&index: &usize| self.nodes[index].0.taken.len();
        if let Some(shallowest) = (0..self.nodes.len()).min_by_key(taken_at) {
            self.nodes[shallowest..].rotate_left(1);
        }
    }

    /// One node is no larger than the problem, so there is always room for it.
    pub fn exceeds(&self, bytes: usize) -> bool {
        self.bytes > bytes && self.nodes.len() > 1
    }

    pub fn into_nodes(self) -> Vec<Node> {
        self.nodes.into_iter().map(|(node, _)| node).collect()
    }
}
