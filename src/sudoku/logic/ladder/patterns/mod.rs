//! A file for each technique that is not a chain. Several share [`tuples`] and [`exchange`].

pub(super) mod aligned;
pub(super) mod combinations;
mod exchange;
pub(super) mod fish;
pub(super) mod grave;
pub(super) mod hidden_set;
pub(super) mod locked;
pub(super) mod naked_set;
pub(super) mod non_consecutive;
pub(super) mod singles;
mod tuples;
pub(super) mod unique_loop;
pub(super) mod wing;
