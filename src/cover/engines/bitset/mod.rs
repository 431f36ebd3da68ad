//! The `bitset` engine: the same tree search as dancing links, on sets of bits.
//!
//! The options that are still live are a bitset, and so are the options of each item. An item's
//! size is a popcount, choosing an option clears the options that conflict with it, and
//! backtracking drops a copy. Most nodes are deep in the tree, where few options are live, so
//! whenever half the words would do, the search packs what is left into a narrower [`frame`].
//!
//! Read [`frame`] for the tables, [`search`] for the search of one frame, and [`walk`] for the
//! stack of frames. [`root`] builds the first, [`sweep`] counts the narrowest
//! faster still, and [`bounded`] searches under bounds.

#![allow(
    clippy::needless_range_loop,
    clippy::manual_memcpy,
    reason = "the compiler does not reliably inline zip or memcpy into code for a vector level"
)]

mod bounded;
mod frame;
mod pack;
mod root;
mod search;
mod sweep;
mod walk;

use super::walk::Walk;
use crate::cover::model::Matrix;
use crate::runtime::VectorLevel;

pub(crate) use root::memory;

/// Tables past this size miss the cache so often that dancing links is faster.
const COMFORTABLE_MEMORY: usize = 64 << 20;

pub(crate) fn walk(matrix: &Matrix, level: VectorLevel) -> Box<dyn Walk> {
    match matrix.has_bounds() {
        true => Box::new(bounded::Bounded::new(matrix, level)),
        false => Box::new(walk::Frames::new(matrix, level)),
    }
}

/// Whether this engine is likely to beat dancing links, within `allowed` bytes.
pub(crate) fn suits(matrix: &Matrix, allowed: usize) -> bool {
    memory(matrix) <= allowed.min(COMFORTABLE_MEMORY)
}
