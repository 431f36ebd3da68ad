//! The contenders in a [race](crate::runtime::race) on a puzzle: `domains`, and its rivals, which
//! search the puzzle's matrix.

pub(super) mod domains;
pub(super) mod on_matrix;
