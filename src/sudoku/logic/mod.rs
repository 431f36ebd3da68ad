//! Deductions as a person makes them, on a [`sheet`] of candidates, at any size and under any rules.

mod ladder;
mod sheet;

pub use ladder::Grade;
pub(crate) use ladder::{Contradiction, Deduction, End, Ladder, Logic, Reason};
pub(crate) use sheet::Sheet;
