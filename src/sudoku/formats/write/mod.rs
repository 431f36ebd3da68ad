//! Writes puzzles as text and as pictures.

mod draw;
mod fpuzzles;
mod line;
mod svg;

pub use fpuzzles::fpuzzles_link;
