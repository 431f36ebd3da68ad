//! Reads puzzles from text.
//!
//! The [`Reader`] feeds lines to the [`router`]. That asks each of the [`forms`] whether a line starts
//! one of its records, and lets the first that says so parse what follows.
//!
//! A form reads the puzzle and nothing else. All other text goes to the [`judge`]: the rest of the
//! record from the form, and the lines [`between`] records from the router. Only the judge makes
//! records, and the [`context`] queues them.

mod bare;
mod between;
mod context;
mod dialect;
mod doubt;
mod drawings;
mod forms;
mod judge;
mod line_shape;
mod reader;
mod record;
mod router;
mod single;
mod stated;
mod syntax;
mod tidy;
mod values;

pub use bare::BareLines;
pub use dialect::Format;
pub use doubt::Doubt;
pub use line_shape::LineShape;
pub use reader::Reader;
pub use record::Record;
pub use stated::Misstatement;
