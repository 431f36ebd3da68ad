//! Reads puzzles from text.
//!
//! The [`Reader`] feeds lines to the [`parser`], which tells the forms apart and hands each line to
//! the module of its form: [`line`], [`table`], [`grid`] or [`json`]. They all make their puzzles
//! through the [`dialect`], which knows sizes, alphabets and rules.

mod dialect;
mod fields;
mod fpuzzles;
mod grid;
mod json;
mod line;
mod link;
mod parser;
mod reader;
mod record;
mod row;
mod stated;
mod table;
mod tidy;

pub use reader::{Format, Reader};
pub use record::Record;
pub use stated::Misstatement;
