//! Deductions as a person makes them, on a [`sheet`] of candidates, at any size and under any rules.

mod grade;
mod ladder;
mod sheet;

pub use grade::Grade;
pub(crate) use ladder::{Contradiction, Deduction, End, Ladder, Reason, deduce};
pub(crate) use sheet::Sheet;
