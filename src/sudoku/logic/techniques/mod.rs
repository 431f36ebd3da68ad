//! A file for each technique of the grades.

pub(super) mod hidden_single;
pub(super) mod naked_single;
pub(super) mod trial;
