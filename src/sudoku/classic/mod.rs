//! The two classic methods, written to be read: [`backtrack`] and the [`logic`] ladder.
//!
//! Both work on a [`sheet`] of candidates, at any size and under any rules.

mod backtrack;
mod explain;
mod logic;
mod sheet;

pub(super) use backtrack::Backtrack;
pub use explain::{Explanation, Step};
pub use logic::Grade;
pub(super) use logic::{Ladder, Logic};
