//! The engines.

pub(crate) mod bitset;
pub(crate) mod dlx;
pub(crate) mod memo;
pub(crate) mod sat;
pub(crate) mod walk;
