//! Writes puzzles as text and as pictures.

#[cfg(feature = "pdf")]
mod book;
#[cfg(feature = "pdf")]
mod book_rules;
mod borders;
mod cages;
mod draw;
mod error;
mod foreign;
mod fpuzzles;
mod iss;
mod killer;
mod line;
mod shaped;
mod svg;
mod symbols;

#[cfg(feature = "pdf")]
pub use book::{Book, BookEntry, Paper};
pub use error::WriteError;
pub use foreign::ForeignFormat;
pub use fpuzzles::fpuzzles_link;
pub use iss::iss_link;
