//! Chains: what follows from assuming that a candidate is true, or that it is false.
//!
//! | Module | What it holds |
//! |---|---|
//! | [`graph`] | The candidates, with their conflicts and the groups of which one is true |
//! | [`implications`] | All that follows from one assumption |
//! | [`alternating`] | Chains without a branch |
//! | [`level`] | What the chains with branches may use at each level of the scale |
//! | [`inner_patterns`] | Patterns and clues as links of those chains |
//! | [`arguments`] | The shortest way to each conclusion, given the implications of all cases |
//! | [`reasoner`] | Follows an assumption at a level, which may take inner chains |
//! | [`forcing`], [`proof`] | The steps that chains with branches give, and their wording |

pub(super) mod alternating;
mod arguments;
pub(super) mod forcing;
pub(super) mod graph;
mod implications;
mod inner_patterns;
pub(super) mod level;
mod proof;
mod reasoner;
