//! What an engine that looks for the cheapest covers must provide, and the list that it adds to.

use std::collections::{BTreeSet, BinaryHeap};

use crate::cover::model::Matrix;
use crate::runtime::Meter;

/// A stretch ends once it has found this many covers, or covers of this many options, which bounds
/// what it holds outside the shortlist.
const COVERS_PER_STRETCH: usize = 1 << 12;
const OPTIONS_PER_STRETCH: usize = 1 << 16;
/// What keeping a cover costs beside its options, here and once it is the caller's.
const BYTES_PER_COVER: usize = 256;
const BYTES_PER_OPTION: usize = 16;

/// Branch and bound, a stretch at a time. What a stretch does follows from its arguments alone.
pub(crate) trait Bounding: Sync {
    /// A set of covers.
    type Node: Send + Sync;

    /// Offers covers of a node to `finds`. Any other cover that costs less than the cutoff is in a
    /// node that is left open, even if the meter stops.
    fn explore(
        &self,
        node: &Self::Node,
        finds: &mut StretchCovers<'_>,
        meter: &mut Meter,
    ) -> Explored<Self::Node>;
}

pub(crate) struct Explored<N> {
    /// The nodes that are left to search. The last is where the search stood.
    pub open: Vec<Open<N>>,
    /// Per item, a price that is good for the whole problem, if the stretch has found those.
    pub prices: Option<Vec<f64>>,
}

pub(crate) struct Open<N> {
    /// It is proved that no cover of the node is cheaper.
    pub bound: u128,
    pub bytes: usize,
    pub node: N,
}

/// A cost, and the options of a cover, ascending.
pub(crate) type Costed = (u128, Vec<u32>);

/// A cover with its cost. The options may come in any order.
pub(crate) fn costed(matrix: &Matrix, mut options: Vec<u32>) -> Costed {
    options.sort_unstable();
    (matrix.cost_of(&options), options)
}

/// The cheapest covers so far.
pub(crate) struct Shortlist {
    most: usize,
    covers: BTreeSet<Costed>,
    bytes: usize,
}

impl Shortlist {
    pub fn new(most: usize) -> Self {
        Self { most, covers: BTreeSet::new(), bytes: 0 }
    }

    /// How many covers it holds at most.
    pub fn most(&self) -> usize {
        self.most
    }

    /// Only a cover that costs less than this is of use.
    pub fn cutoff(&self) -> u128 {
        if self.covers.len() < self.most {
            return u128::MAX;
        }
        self.covers.last().map_or(0, |&(cost, _)| cost)
    }

    pub fn add(&mut self, cover: Costed) {
        let bytes_of = |(_, options): &Costed| BYTES_PER_COVER + BYTES_PER_OPTION * options.len();
        let (cost, _) = cover;
        if cost < self.cutoff() {
            let bytes = bytes_of(&cover);
            let is_new = self.covers.insert(cover);
            if is_new {
                self.bytes += bytes;
            }
        }
        if self.covers.len() > self.most
            && let Some(dearest) = self.covers.pop_last()
        {
            self.bytes -= bytes_of(&dearest);
        }
    }

    pub fn covers(&self) -> &BTreeSet<Costed> {
        &self.covers
    }

    pub fn into_covers(self) -> BTreeSet<Costed> {
        self.covers
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }
}

/// What one stretch adds to a shortlist that others are reading too.
pub(crate) struct StretchCovers<'a> {
    shortlist: &'a Shortlist,
    /// How many covers are wanted beside those known.
    missing: usize,
    /// The dearest costs that are in the list, more of them than a stretch can push out.
    dearest: BinaryHeap<u128>,
    pub covers: BTreeSet<Costed>,
    options: usize,
}

impl<'a> StretchCovers<'a> {
    pub fn new(shortlist: &'a Shortlist) -> Self {
        let dearest = shortlist.covers.iter().rev().take(COVERS_PER_STRETCH + 1);
        let dearest = dearest.map(|&(cost, _)| cost).collect();
        let missing = shortlist.most - shortlist.covers.len();
        Self { shortlist, missing, dearest, covers: BTreeSet::new(), options: 0 }
    }

    /// Only a cover that costs less than this is of use.
    #[inline]
    pub fn cutoff(&self) -> u128 {
        if self.missing > 0 { u128::MAX } else { self.dearest.peek().copied().unwrap_or(0) }
    }

    /// Whether the stretch must end.
    pub fn is_full(&self) -> bool {
        self.covers.len() >= COVERS_PER_STRETCH || self.options >= OPTIONS_PER_STRETCH
    }

    /// Keeps a cover if it is below the cutoff and has not been found before.
    pub fn offer(&mut self, cost: u128, mut options: Vec<u32>) {
        debug_assert!(!self.is_full());
        options.sort_unstable();
        let option_count = options.len();
        let cover = (cost, options);
        if cost < self.cutoff()
            && !self.shortlist.covers.contains(&cover)
            && !self.covers.contains(&cover)
        {
            self.dearest.push(cost);
            if self.missing == 0 {
                self.dearest.pop();
            } else {
                self.missing -= 1;
            }
            self.options += option_count;
            self.covers.insert(cover);
        }
    }
}
