//! Cuts a search into units, which threads, checkpoints and shards then share out.

pub(super) mod fillers;
pub(super) mod parts;
pub(super) mod reduction;
pub(super) mod split;
pub(super) mod surcharge;
pub(crate) mod tally;
pub(crate) mod unit;
