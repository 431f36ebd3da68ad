//! The jobs that can be done on a puzzle, a page each.
//!
//! [`auto`](super::auto) makes a plan, which names the engines to use. A job is a method
//! of [`Route`], which follows that plan for one puzzle. A [`Batch`] first takes many puzzles through
//! the vector lanes.

mod all_lanes;
mod batch;
pub(super) mod checkpoint;
mod checkpoint_units;
mod count;
mod domains_race;
mod list;
mod route;
mod sample;
mod shared_rules;
mod short_tries;

pub(super) use batch::{Batch, Wanted, count_up_to_two};
pub(super) use route::Route;
pub(super) use sample::sample;
