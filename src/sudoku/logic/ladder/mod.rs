//! The ladder of techniques behind ratings and hints, at any size and under any rules.
//!
//! | Module | What it holds |
//! |---|---|
//! | [`tables`], [`clues`] | What the techniques need to know of the houses, and of cages, lines and dots |
//! | [`board`] | The candidates, by cell and by house |
//! | [`step`], [`names`] | One deduction, and the words for it |
//! | [`patterns`], [`chains`] | The techniques |
//! | [`scale`] | The order in which they are tried |
//! | [`path`] | The steps that solve a puzzle |

mod board;
mod chains;
mod clues;
mod names;
mod path;
mod patterns;
mod scale;
mod step;
mod tables;
#[cfg(test)]
mod tests;

pub(crate) use board::{Board, Mark};
pub(crate) use names::{Names, Renaming};
pub(crate) use path::{Goal, Path, PathEnd, UnusableRule};
pub(crate) use scale::{Reach, RuleFeatures};
pub(crate) use step::{Effect, Step};
pub(crate) use tables::Tables;
