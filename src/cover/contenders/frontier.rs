//! The open nodes of one branch and bound, which threads explore a batch at a time.
//!
//! Every stretch of a batch starts from the same shortlist, and their results are taken in order.
//! The size of a batch depends on the number of open nodes alone. So the covers that are found do
//! not depend on the threads, even among covers of equal cost.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};

use crate::cover::engines::bounding::{Bounding, Costed, Explored, Open, Shortlist, StretchCovers};
use crate::runtime::{Meter, Settings, run_in_order};

/// A larger batch would explore many nodes that the finds of the others would have ruled out.
const OPEN_NODES_PER_STRETCH: usize = 4;
const LARGEST_BATCH: usize = 32;
/// A dive goes on while its bound is within this part of the gap; after that the best bound is next.
const DIVING_PART_OF_GAP: u128 = 2;

pub(super) struct Frontier<B: Bounding> {
    bounding: B,
    /// Open nodes by their bounds, and of equals the newest first.
    waiting: BTreeMap<(u128, u64), Open<B::Node>>,
    /// The second part of the last key. It counts down, so that newer nodes come first.
    serial: u64,
    /// Open nodes that come before the waiting ones, the last first.
    diving: Vec<Open<B::Node>>,
    bytes: usize,
    /// Past these bytes all new nodes are dived into, which keeps their number from growing.
    most_bytes: usize,
    /// A bound on what one stretch holds.
    task_bytes: usize,
    /// The first prices that a stretch has found.
    pub prices: Option<Vec<f64>>,
}

/// What one stretch has left open, and the covers that it has found.
type StretchResult<B> = (Explored<<B as Bounding>::Node>, BTreeSet<Costed>);

impl<B: Bounding> Frontier<B> {
    pub fn new(bounding: B, root: Open<B::Node>, most_bytes: usize, task_bytes: usize) -> Self {
        let waiting = BTreeMap::new();
        let bytes = root.bytes;
        let diving = vec![root];
        Self {
            bounding,
            waiting,
            serial: u64::MAX,
            diving,
            bytes,
            most_bytes,
            task_bytes,
            prices: None,
        }
    }

    /// No cover that it has yet to offer is cheaper.
    pub fn bound(&self) -> u128 {
        let open = self.waiting.values().take(1).chain(&self.diving);
        open.map(|open| open.bound).min().unwrap_or(u128::MAX)
    }

    /// Explores one batch.
    pub fn advance(&mut self, shortlist: &mut Shortlist, settings: &Settings, meter: &mut Meter) {
        let batch = self.next_batch(shortlist.cutoff());
        let results = self.explore(&batch, shortlist, settings, meter);
        // The nodes at which the stretches stood when they ended.
        let mut ends = Vec::new();
        for (node, result) in batch.into_iter().zip(results) {
            self.bytes -= node.bytes;
            let parent_bound = node.bound;
            let (mut explored, covers) = match result {
                Some(result) => result,
                // Its stretch has not begun, so the node stays open.
                None => (Explored { open: vec![node], prices: None }, BTreeSet::new()),
            };
            for cover in covers {
                shortlist.add(cover);
            }
            if self.prices.is_none() {
                self.prices = explored.prices;
            }
            for open in &mut explored.open {
                open.bound = open.bound.max(parent_bound);
                self.bytes += open.bytes;
            }
            if let Some(end) = explored.open.pop() {
                ends.push(end);
            }
            for open in explored.open {
                self.keep(open);
            }
        }
        let least_bound = ends.iter().map(|end| end.bound).fold(self.bound(), u128::min);
        let gap = shortlist.cutoff().saturating_sub(least_bound);
        for end in ends.into_iter().rev() {
            if end.bound - least_bound <= gap / DIVING_PART_OF_GAP {
                self.diving.push(end);
            } else {
                self.keep(end);
            }
        }
    }

    /// A stretch for each node. A node has no result if the meter stopped before its stretch began.
    fn explore(
        &self,
        batch: &[Open<B::Node>],
        shortlist: &Shortlist,
        settings: &Settings,
        meter: &mut Meter,
    ) -> Vec<Option<StretchResult<B>>> {
        let results = Mutex::new(batch.iter().map(|_| None).collect::<Vec<_>>());
        let explore = |index: usize, meter: &mut Meter| {
            let mut finds = StretchCovers::new(shortlist);
            let explored = self.bounding.explore(&batch[index].node, &mut finds, meter);
            let mut results = results.lock().unwrap_or_else(PoisonError::into_inner);
            results[index] = Some((explored, finds.covers));
        };
        let mut go_on = |_| ControlFlow::Continue(());
        run_in_order(batch.len(), self.task_bytes, settings, meter, &explore, &mut go_on);
        results.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    fn keep(&mut self, open: Open<B::Node>) {
        if self.bytes > self.most_bytes {
            self.diving.push(open);
        } else {
            self.serial -= 1;
            self.waiting.insert((open.bound, self.serial), open);
        }
    }

    fn next_batch(&mut self, cutoff: u128) -> Vec<Open<B::Node>> {
        for too_dear in self.waiting.split_off(&(cutoff, 0)).into_values() {
            self.bytes -= too_dear.bytes;
        }
        for too_dear in self.diving.extract_if(.., |open| open.bound >= cutoff) {
            self.bytes -= too_dear.bytes;
        }
        // Until there is a cutoff, one dive is the quickest way to get one.
        let waiting =
            if cutoff == u128::MAX { self.waiting.len().isqrt() } else { self.waiting.len() };
        let size = ((waiting + self.diving.len()) / OPEN_NODES_PER_STRETCH).clamp(1, LARGEST_BATCH);
        let mut batch = Vec::new();
        while batch.len() < size {
            let next = self.diving.pop().or_else(|| self.waiting.pop_first().map(|(_, open)| open));
            let Some(open) = next else { break };
            batch.push(open);
        }
        batch
    }
}
