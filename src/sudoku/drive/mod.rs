//! Takes puzzles to engines.
//!
//! [`auto`] makes a plan, which holds every choice between engines. A [`Route`] follows it for one
//! puzzle, and a [`Batch`] first takes many through the vector lanes.

mod all_lanes;
mod auto;
mod batch;
pub(super) mod checkpoint;
mod config;
mod duel;
pub(super) mod many;
mod route;
mod sampling;
mod sweep;
mod units;

pub(super) use auto::bytes;
pub(super) use batch::Batch;
pub(super) use config::Config;
pub(super) use route::Route;
pub(super) use sampling::sample;
