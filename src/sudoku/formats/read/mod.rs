//! Reads puzzles from text.
//!
//! The [`Reader`] feeds lines to the [`router`]. That asks each of the [`forms`] whether a line starts
//! one of its records, and lets the first that says so parse what follows. A line that none claims
//! is [`prose`], which is either plainly decoration or reported.
//!
//! The forms share the reading of [`values`]: cells, arrays, and named fields with their rules.

mod context;
mod dialect;
mod forms;
mod prose;
mod reader;
mod record;
mod router;
mod stated;
mod tidy;
mod values;

pub use dialect::Format;
pub use reader::Reader;
pub use record::Record;
pub use stated::Misstatement;
