//! Cuts a search into units.

pub(crate) mod split;
pub(crate) mod tally;
pub(crate) mod unit;
