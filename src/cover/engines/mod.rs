//! The engines, and all that their drivers need to know of each.

pub(super) mod bitset;
pub(super) mod bounding;
pub(super) mod counter;
pub(super) mod dlx;
mod known_covers;
mod luby;
pub(super) mod memo;
mod propagator;
mod restart;
pub(crate) mod sat;
pub(super) mod simplex;
pub(crate) mod walk;

use super::model::{Matrix, Size};
use crate::runtime::{Halted, Meter, VectorLevel};
use memo::Branching;
use walk::Walk;

/// A way to search a matrix: an engine once `auto` has chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    Walk(Walker),
    Memo(Branching),
}

/// An engine that meets the solutions one by one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Walker {
    Dlx,
    Bitset,
    Sat,
    Restart,
    Simplex,
}

impl Method {
    pub fn uses_vectors(self) -> bool {
        self == Self::Walk(Walker::Bitset)
    }

    /// A bound on the words of memory that one node touches.
    pub fn work_per_node(self, matrix: &Matrix) -> usize {
        let own = match self {
            Self::Walk(Walker::Dlx | Walker::Restart | Walker::Simplex) | Self::Memo(_) => 0,
            Self::Walk(Walker::Bitset) => bitset::work_per_node(matrix),
            Self::Walk(Walker::Sat) => sat::WORK_PER_NODE,
        };
        own.max(matrix.entry_count())
    }

    /// A bound on all its bytes when it starts. What it learns or caches comes on top.
    pub fn bytes(self, size: Size) -> usize {
        match self {
            Self::Walk(Walker::Dlx) => dlx::bytes(size),
            Self::Walk(Walker::Bitset) => {
                bitset::table_bytes(size).saturating_add(size.bytes(8, 32, 64))
            }
            Self::Walk(Walker::Sat) => sat::bytes(size),
            Self::Walk(Walker::Restart) => propagator::bytes(size),
            Self::Walk(Walker::Simplex) => simplex::bytes(size),
            Self::Memo(branching) => memo::bytes(branching, size),
        }
    }

    /// About the work of setting it up, which cannot be done a turn at a time.
    pub fn set_up_work(self, size: Size) -> u64 {
        let per_entry = match self {
            Self::Walk(Walker::Dlx | Walker::Bitset) => 10,
            Self::Walk(Walker::Restart) => 15,
            Self::Walk(Walker::Simplex) => 30,
            Self::Memo(_) => 60,
            Self::Walk(Walker::Sat) => 40,
        };
        size.bytes(per_entry, 0, per_entry) as u64
    }
}

impl Walker {
    /// Sets up a walk. What it keeps as it goes may take up to `memory` bytes.
    pub fn open(
        self,
        matrix: &Matrix,
        level: VectorLevel,
        memory: usize,
        meter: &mut Meter,
    ) -> Result<Box<dyn Walk>, Halted> {
        match self {
            Self::Dlx => dlx::walk(matrix, meter),
            Self::Bitset => bitset::walk(matrix, level, meter),
            Self::Sat => Ok(Box::new(sat::Sat::new(matrix, memory, meter)?)),
            Self::Restart => Ok(Box::new(restart::Restart::new(matrix, meter)?)),
            Self::Simplex => simplex::walk(matrix, memory, meter),
        }
    }

    /// The bytes of its tables that grow faster than the problem, and so count against the limit.
    pub fn table_bytes(self, size: Size) -> usize {
        match self {
            Self::Bitset => bitset::table_bytes(size),
            Self::Dlx | Self::Sat | Self::Restart | Self::Simplex => 0,
        }
    }

    /// Whether it keeps more as it goes, and so keeps an account of its own.
    pub fn grows(self) -> bool {
        match self {
            Self::Sat | Self::Simplex => true,
            Self::Dlx | Self::Bitset | Self::Restart => false,
        }
    }

    /// About how many of its nodes take as long as one of dancing links, and at least 1.
    pub fn speed(self) -> u64 {
        match self {
            Self::Bitset => 8,
            Self::Dlx | Self::Sat | Self::Restart | Self::Simplex => 1,
        }
    }
}
