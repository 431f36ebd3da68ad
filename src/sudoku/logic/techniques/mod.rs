//! A file for each technique. [`tuples`], [`implications`] and [`proof`] are shared by several.

pub(super) mod aligned;
pub(super) mod chain;
pub(super) mod fish;
pub(super) mod forcing;
pub(super) mod grave;
pub(super) mod hidden_set;
pub(super) mod hidden_single;
mod implications;
pub(super) mod locked;
pub(super) mod naked_set;
pub(super) mod naked_single;
mod proof;
#[cfg(test)]
mod tests;
pub(super) mod trial;
mod tuples;
pub(super) mod unique_loop;
pub(super) mod wing;
