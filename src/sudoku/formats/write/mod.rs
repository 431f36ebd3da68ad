//! Writes puzzles as text and as pictures.

mod cages;
mod draw;
mod error;
mod fpuzzles;
mod iss;
mod killer;
mod line;
mod svg;

pub use error::WriteError;
pub use fpuzzles::fpuzzles_link;
pub use iss::iss_link;
