//! The symmetries of a problem, and what they are good for.
//!
//! A *symmetry* permutes items and options, and keeps the items' kinds and bounds and which options
//! agree in a colour. It takes covers to covers. Only what it does to the options is kept, so two
//! that differ in items alone count as one.
//!
//! | Module | What it does |
//! |---|---|
//! | [`graph`], [`partition`], [`finder`] | Find generators of the [`Group`], and its order |
//! | [`branches`] | Cuts a count into units, each of which stands for several |
//! | [`elements`], [`quotient`] | Give the terms of Burnside's lemma, which counts classes of covers |
//! | [`sieve`] | Lets one cover of each class through |

mod branches;
mod elements;
mod finder;
mod graph;
mod group;
mod partition;
mod permutation;
mod quotient;
mod sieve;

pub(super) use branches::Branches;
pub(super) use elements::for_each_class;
pub(super) use finder::{Effort, bytes, find};
pub(crate) use group::{Group, Symmetries};
pub(super) use quotient::quotient;
pub(super) use sieve::Sieve;
