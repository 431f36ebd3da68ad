//! The `bitset` engine: the same tree search as dancing links, on sets of bits.
//!
//! The options that are still live are a bitset, and so are the options of each item. An item's
//! size is a popcount, choosing an option clears the options that conflict with it, and
//! backtracking drops a copy. Most nodes are deep in the tree, where few options are live, so
//! whenever half the words would do, the search packs what is left into a narrower [`frame`].
//!
//! Read [`frame`] for the tables, [`search`] for the search of one frame, and [`walk`] for the
//! stack of frames. [`root`] builds the first, [`sweep`] counts the narrowest faster still,
//! [`bounded`] searches under bounds, and [`blocking`] finds options that no cover has.

#![allow(
    clippy::needless_range_loop,
    clippy::manual_memcpy,
    reason = "the compiler does not reliably inline zip or memcpy into code for a vector level"
)]

mod blocking;
mod bounded;
mod frame;
mod pack;
mod root;
mod search;
mod sweep;
mod walk;
mod weights;

use super::walk::Walk;
use super::{Kind, Limited, Method};
use crate::cover::model::Matrix;
use crate::runtime::{Halted, Meter, VectorLevel};
use frame::Frame;
use root::Root;

pub(crate) use blocking::blocking_options;
use weights::Weights;

pub(crate) use root::table_bytes;

pub(crate) static BITSET: Method = Method {
    table_bytes,
    limited: Limited::Tables,
    uses_vectors: true,
    words_per_node: work_per_node,
    // About this many of its nodes take as long as one of dancing links.
    stretch_factor: 8,
    ..Method::new(
        "bitset",
        Kind::Walk(|matrix, settings, meter| walk(matrix, settings.level, meter)),
        |size| {
            table_bytes(size).saturating_add(size.bytes(
                if size.has_weights() { 24 } else { 8 },
                32,
                64,
            ))
        },
    )
};

pub(crate) fn walk(
    matrix: &Matrix,
    level: VectorLevel,
    meter: &mut Meter,
) -> Result<Box<dyn Walk>, Halted> {
    let mut first = Frame::default();
    let root = Root::new(matrix, &mut first, meter)?;
    if matrix.has_bounds() {
        let weights = Weights::new(matrix, meter)?;
        Ok(Box::new(bounded::BoundedSearch::new(matrix, weights, root, first, level)))
    } else {
        Ok(Box::new(walk::Frames::new(root, first, level)))
    }
}

/// A bound on the words that a node touches. It may size up every item, or make a row for each.
pub(crate) fn work_per_node(matrix: &Matrix) -> usize {
    matrix.primaries.saturating_mul(matrix.options().div_ceil(64))
}
