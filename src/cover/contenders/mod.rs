//! The engines as contenders in a [race](crate::runtime::race).
//!
//! A complete method counts as a [`Counting`](counting::Counting), and a method that walks lists as a
//! [`Listing`]. Both start on one thread, and [split](crate::runtime::split) into units once they have
//! proved long. An incomplete method takes part as a [`Probing`]. A [`Roster`] says which methods fit
//! in the memory together.

mod branch_and_bound;
mod count_contender;
mod counting;
mod frontier;
mod gauge;
mod listing;
mod polishing;
mod probing;
mod roster;
mod stretch;
mod tree;
mod unit_counter;

pub(super) use branch_and_bound::{BoundByLinks, BoundBySimplex, CostSearch, SharedCostSearch};
pub(super) use count_contender::CountContender;
pub(super) use listing::{CoversMet, Listing, RivalListing};
pub(super) use polishing::Polishing;
pub(super) use probing::Probing;
pub(super) use roster::{Roster, admitted};
pub(super) use tree::{TreeSearch, announce};
