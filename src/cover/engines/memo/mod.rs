//! The `memo` engine: counts each subproblem once, however often it comes up.
//!
//! Options are decided in a fixed order. Between two decisions, only the items that have options
//! on both sides matter to the future; their state is the key under which the number of ways to go
//! on is cached. [`order`] keeps that frontier narrow, [`plan`] packs it into a few words,
//! [`count`] searches and [`cache`] remembers. Parts that share no item are multiplied.

mod cache;
mod count;
mod order;
mod plan;
mod sum;

use crate::cover::model::Size;

pub(crate) use count::Counter;

/// A bound on the bytes of a plan and a stack. The cache comes on top, as far as there is room.
pub(crate) fn bytes(size: Size) -> usize {
    size.bytes(96, 128, 96)
}
