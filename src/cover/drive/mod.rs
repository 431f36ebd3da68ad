//! Runs engines to an answer.

pub(crate) mod counting;
pub(crate) mod listing;
pub(crate) mod race;
pub(crate) mod run;
