//! Reads puzzles from text.

mod line;
mod reader;
mod record;

use crate::text::{ParseError, ReadError};
pub use reader::Reader;
pub use record::Record;
