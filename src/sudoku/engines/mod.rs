//! The engines that know Sudoku.

pub(crate) mod backtrack;
pub(crate) mod bands;
pub(crate) mod lanes;
pub(crate) mod stacks;
mod transpose;
