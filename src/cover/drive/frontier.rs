//! The open nodes of one branch and bound, which threads explore a batch at a time.
//!
//! Every stretch of a batch starts from the same shortlist, and their results are taken in order.
//! The size of a batch depends on the number of open nodes alone. So the covers that are found do
//! not depend on the threads, even among covers of equal cost.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use crate::cover::engines::bounding::{Bounding, Explored, Finds, Open, Shortlist};
use crate::runtime::{Finished, Meter, Order, Settings, TaskQueue};

/// A larger batch would explore many nodes that the finds of the others would have ruled out.
const OPEN_NODES_PER_STRETCH: usize = 4;
const LARGEST_BATCH: usize = 32;
/// A dive goes on while its bound is within this part of the gap; after that the best bound is next.
const DIVING_PART_OF_GAP: u128 = 2;

pub(super) struct Frontier<B: Bounding> {
    bounding: B,
    /// By their bounds, and of equals the newest first.
    waiting: BTreeMap<(u128, u64), Open<B::Node>>,
    serial: u64,
    /// These come first, from the last.
    diving: Vec<Open<B::Node>>,
    bytes: usize,
    /// Past these bytes all new nodes are dived into, which keeps their number from growing.
    most_bytes: usize,
    /// A bound on what one stretch holds.
    task_bytes: usize,
    /// The first prices that a stretch has found.
    pub prices: Option<Vec<f64>>,
}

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
        let mut results = Vec::from_iter(batch.iter().map(|_| None));
        let explore = |&index: &usize, meter: &mut Meter| {
            let mut finds = Finds::new(shortlist);
            let explored = self.bounding.explore(&batch[index].node, &mut finds, meter);
            Finished::wholly((index, explored, finds.covers))
        };
        let mut queue = TaskQueue::new(0..batch.len(), Order::AsFinished);
        queue.run(settings, self.task_bytes, meter, explore, |(index, explored, covers), _, _| {
            results[index] = Some((explored, covers));
            ControlFlow::Continue(())
        });
        let mut ends = Vec::new();
        for (node, result) in batch.into_iter().zip(results) {
            self.bytes -= node.bytes;
            let floor = node.bound;
            let (Explored { mut open, prices }, covers) = result
                .unwrap_or_else(|| (Explored { open: vec![node], prices: None }, BTreeSet::new()));
            covers.into_iter().for_each(|cover| shortlist.add(cover));
            self.prices = self.prices.take().or(prices);
            for own in &mut open {
                own.bound = own.bound.max(floor);
                self.bytes += own.bytes;
            }
            ends.extend(open.pop());
            open.into_iter().for_each(|own| self.keep(own));
        }
        let cutoff = shortlist.cutoff();
        let least = ends.iter().map(|end| end.bound).fold(self.bound(), u128::min);
        for end in ends.into_iter().rev() {
            match end.bound - least <= cutoff.saturating_sub(least) / DIVING_PART_OF_GAP {
                true => self.diving.push(end),
                false => self.keep(end),
            }
        }
    }

    fn keep(&mut self, open: Open<B::Node>) {
        if self.bytes > self.most_bytes {
            return self.diving.push(open);
        }
        self.serial -= 1;
        self.waiting.insert((open.bound, self.serial), open);
    }

    fn next_batch(&mut self, cutoff: u128) -> Vec<Open<B::Node>> {
        let too_dear = self.waiting.split_off(&(cutoff, 0)).into_values();
        let too_dear = too_dear.chain(self.diving.extract_if(.., |open| open.bound >= cutoff));
        self.bytes -= too_dear.map(|open| open.bytes).sum::<usize>();
        // Until there is a cutoff, one dive is the quickest way to get one.
        let open =
            if cutoff == u128::MAX { self.waiting.len().isqrt() } else { self.waiting.len() };
        let size = ((open + self.diving.len()) / OPEN_NODES_PER_STRETCH).clamp(1, LARGEST_BATCH);
        let next = || self.diving.pop().or_else(|| self.waiting.pop_first().map(|(_, open)| open));
        std::iter::from_fn(next).take(size).collect()
    }
}
