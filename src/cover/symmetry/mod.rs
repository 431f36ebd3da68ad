//! The symmetries of a problem, and what they are good for.
//!
//! A *symmetry* permutes items and options, and keeps the items' kinds and bounds, the weights, and which options
//! agree in a colour. It takes covers to covers. Only what it does to the options is kept, so two
//! that differ in items alone count as one.
//!
//! | Module | What it does |
//! |---|---|
//! | [`graph`], [`partition`], [`finder`], [`detect`] | Find generators of the [`OptionGroup`], and its order |
//! | [`branches`] | Cuts a count into units, each of which stands for several |
//! | [`given`], [`cycles`] | Take a group from the caller, as permutations of the items |
//! | [`quotient`] | Makes the problem whose covers are those that a group fixes |
//! | [`action`], [`equal_options`] | Pair a matrix with the group that sorts its covers into classes |
//! | [`elements`], [`conjugacy`] | Give the terms of Burnside's lemma, which counts classes |
//! | [`sieve`] | Lets one cover of each class through, from a list of all |
//! | [`chain`], [`transversal`], [`mover`] | Hold a group of any order |
//! | [`orderly`], [`orbit_branches`], [`path`] | Search for one cover of each class, and skip the others |
//! | [`group`], [`permutation`], [`digest`] | The types and the hash that the others share |

mod action;
mod branches;
mod chain;
mod conjugacy;
mod cycles;
mod detect;
mod digest;
mod elements;
mod equal_options;
mod finder;
mod given;
mod graph;
mod group;
mod mover;
mod orbit_branches;
mod orderly;
mod partition;
mod path;
mod permutation;
mod quotient;
mod sieve;
mod transversal;

pub(crate) use action::{Action, Equivalence};
pub(super) use branches::Branches;
pub(super) use conjugacy::{ConjugacyClasses, Conjugates};
pub(super) use detect::{bytes, find, orbits_keeping_costs};
pub(super) use elements::for_each_class;
pub(super) use finder::Effort;
pub use given::{Group, GroupError};
pub(crate) use group::{OptionGroup, Symmetries};
pub(super) use orderly::{Orderly, Representative};
pub(super) use quotient::{fixed_covers, quotient};
pub(super) use sieve::Sieve;
