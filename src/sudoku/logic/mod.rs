//! Deductions as a person makes them.
//!
//! A [`Deducer`] gives grades. It tries three [`techniques`] in one of its [`orders`], on a [`CandidateGrid`],
//! and suits a puzzle with any number of solutions. The [`ladder`] gives ratings and hints. It has all the
//! techniques of the Sudoku Explainer scale, some of which need a puzzle with one solution.

mod candidate_grid;
mod deducer;
mod deduction;
mod grade;
pub(crate) mod ladder;
pub(crate) mod orders;
mod rating;
mod technique;
mod techniques;

pub(crate) use candidate_grid::CandidateGrid;
pub(crate) use deducer::Deducer;
pub(crate) use deduction::{Contradiction, End, Reason, Single};
pub use grade::Grade;
pub(crate) use orders::deduce;
pub use rating::Rating;
pub use technique::Technique;
