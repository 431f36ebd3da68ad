//! The engines that know Sudoku, and the kernels `bitboards` and `houses`, which only `auto` can choose.

pub(crate) mod backtrack;
pub(crate) mod bands;
pub(crate) mod bitboards;
pub(crate) mod domains;
pub(crate) mod houses;
pub(crate) mod lanes;
pub(crate) mod stacks;
mod transpose;

use smallvec::SmallVec;

use super::grid::Grid;
use crate::cover;

/// A way to search a puzzle: an engine that was asked for by name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Method {
    Matrix(cover::Engine),
    Lanes,
    Bands,
    Stacks,
    Domains,
    Backtrack,
    Logic,
}

/// What solving and checking look for.
pub(super) type FirstTwo = SmallVec<[Grid; 2]>;
