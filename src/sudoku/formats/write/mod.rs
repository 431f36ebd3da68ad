//! Writes puzzles as text and as pictures.

mod draw;
mod line;
mod svg;
