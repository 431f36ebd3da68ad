//! Reads puzzles from text, and writes them.

pub(super) mod read;
pub(super) mod write;
