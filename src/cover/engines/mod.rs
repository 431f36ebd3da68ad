//! The engines that search any exact cover. Each describes itself by a [`Method`].

pub(super) mod bitset;
pub(super) mod bounding;
pub(super) mod counter;
pub(super) mod dlx;
mod known_covers;
pub(super) mod local;
mod luby;
pub(super) mod memo;
mod method;
pub(super) mod parity;
pub(super) mod probe;
pub(super) mod propagator;
pub(super) mod restart;
pub(crate) mod sat;
pub(super) mod simplex;
pub(crate) mod walk;

pub(crate) use method::{Growth, Kind, Limited, Method, WalkSettings};
