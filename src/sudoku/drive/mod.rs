//! Takes puzzles to engines.

pub(crate) mod batch;
pub(crate) mod checkpoint;
pub(crate) mod route;
