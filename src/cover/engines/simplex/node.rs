//! A node of the tree, in the form in which it waits for its turn.

use std::sync::Arc;

use fixedbitset::FixedBitSet;

use super::dual::Basis;
use super::relaxation::Relaxation;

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
    pub(super) role: Role,
    /// The options of a cover of the node that has been reported already, ascending.
    pub(super) reported: Option<Arc<[u32]>>,
}

/// Choosing splits well is slow, and finds good covers late. So now and then a copy of a node, a
/// *scout*, runs a diving heuristic: it takes the fullest option again and again, and never
/// backtracks.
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

    pub(super) fn bytes(&self) -> usize {
        let basis = self.basis.as_ref().map_or(0, |basis| basis.bytes());
        size_of::<Self>() + size_of_val(&self.taken[..]) + self.live.len() / 8 + basis
    }
}
