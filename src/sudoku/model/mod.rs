//! A puzzle: givens and pencil marks under rules, and what breaks them.

mod faults;
mod puzzle;
mod verify;

pub use puzzle::{Puzzle, PuzzleError};
