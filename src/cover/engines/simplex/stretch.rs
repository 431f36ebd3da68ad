//! The search for the cheapest covers, a stretch at a time.

use std::sync::Arc;

use super::dive::Dive;
use super::node::Node;
use super::orbits::FindOrbits;
use super::relaxation::Relaxation;
use crate::cover::engines::bounding::{Bounding, Explored, Open, StretchCovers};
use crate::cover::engines::walk::Advance;
use crate::runtime::Meter;

/// A stretch lasts this many times as long as setting its node up, and at least this long.
const STRETCH_PER_SET_UP: u64 = 12;
const LEAST_STRETCH: u64 = 1 << 20;

pub(crate) struct BranchAndCut<'a> {
    pub relaxation: Arc<Relaxation>,
    /// With these it offers only some of the covers that they map to each other.
    pub symmetries: Option<Box<dyn FindOrbits + 'a>>,
}

impl Bounding for BranchAndCut<'_> {
    type Node = Node;

    fn explore(
        &self,
        node: &Node,
        finds: &mut StretchCovers<'_>,
        meter: &mut Meter,
    ) -> Explored<Node> {
        let mut dive = Dive::new(&self.relaxation, node.clone());
        dive.symmetries = self.symmetries.as_deref();
        let start = meter.work;
        if dive.load(finds.cutoff(), meter).is_ok() {
            let until = start + (STRETCH_PER_SET_UP * (meter.work - start)).max(LEAST_STRETCH);
            while !finds.is_full() && dive.search(finds.cutoff(), until, meter) == Advance::Solution
            {
                finds.offer(self.relaxation.cost_of(dive.cover()), dive.cover().to_vec());
            }
        }
        let prices = dive.root_prices.take();
        let open = |node: Node| Open { bound: node.info.bound, bytes: node.bytes(), node };
        Explored { open: dive.into_open_nodes(meter).into_iter().map(open).collect(), prices }
    }
}
