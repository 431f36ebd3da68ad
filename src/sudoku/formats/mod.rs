//! Reads puzzles from text, and writes them.

pub(super) mod read;
mod write;
