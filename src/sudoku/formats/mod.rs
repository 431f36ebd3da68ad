//! Reads puzzles from text, and writes them.

mod fpuzzles;
mod iss;
mod killer;
pub(super) mod read;
pub(super) mod write;
