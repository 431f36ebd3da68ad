//! The engines, and all that their drivers need to know of each.

pub(super) mod bitset;
pub(super) mod dlx;
pub(super) mod memo;
pub(super) mod sat;
pub(crate) mod walk;

use super::model::{Matrix, Size};
use crate::runtime::{Halted, Meter, VectorLevel};
use walk::Walk;

/// A way to search a matrix: an engine once `auto` has chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    Walk(Walker),
    Memo,
}

/// An engine that meets the solutions one by one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Walker {
    Dlx,
    Bitset,
    Sat,
}

impl Method {
    pub fn uses_vectors(self) -> bool {
        match self {
            Self::Walk(Walker::Bitset) => true,
            Self::Walk(Walker::Dlx | Walker::Sat) | Self::Memo => false,
        }
    }

    /// A bound on the words of memory that one node touches.
    pub fn work_per_node(self, matrix: &Matrix) -> usize {
        let own = match self {
            Self::Walk(Walker::Dlx) | Self::Memo => 0,
            Self::Walk(Walker::Bitset) => bitset::work_per_node(matrix),
            Self::Walk(Walker::Sat) => sat::WORK_PER_NODE,
        };
        own.max(matrix.entry_count())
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
        }
    }

    /// The bytes of its tables that grow faster than the problem, and so count against the limit.
    pub fn table_bytes(self, size: Size) -> usize {
        match self {
            Self::Bitset => bitset::table_bytes(size),
            // `sat` keeps its own account, since its clauses grow as it learns.
            Self::Dlx | Self::Sat => 0,
        }
    }

    /// A bound on all the bytes of a fresh walk.
    pub fn bytes(self, size: Size) -> usize {
        match self {
            Self::Dlx => dlx::bytes(size),
            Self::Bitset => bitset::table_bytes(size).saturating_add(size.bytes(8, 32, 64)),
            Self::Sat => sat::bytes(size),
        }
    }

    /// About how many of its nodes take as long as one of dancing links, and at least 1.
    pub fn speed(self) -> u64 {
        match self {
            Self::Bitset => 8,
            Self::Dlx | Self::Sat => 1,
        }
    }
}
