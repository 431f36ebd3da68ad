//! What a problem is: with the caller's labels, and as the numbers that engines see.

pub(crate) mod builder;
pub(crate) mod clauses;
mod matrix;
mod problem;
mod verify;

pub use builder::{BuildError, Builder, OptionBuilder};
pub(crate) use matrix::{Bounds, Matrix, PLAIN};
pub use problem::{Cover, OptionRef, Problem};
pub use verify::CoverError;
