//! Whole records that several forms can hold: named fields, links, and other programs' puzzles.

pub(super) mod fpuzzles;
pub(super) mod iss;
pub(super) mod killer;
pub(super) mod link;
mod lz;
pub(super) mod schema;
pub(crate) mod setters;
pub(super) mod sudokumaker;
pub(super) mod tatham;
