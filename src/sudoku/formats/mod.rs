//! Reads puzzles from text.

mod error;
mod line;
mod lines;
mod reader;
mod record;

pub use error::{ParseError, ReadError};
pub use reader::Reader;
pub use record::Record;
