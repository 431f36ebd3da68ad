//! Deductions as a person makes them.
//!
//! A [`Deducer`] takes the easiest step that applies, again and again. The steps are found by
//! [`techniques`], which are tried in one of two [`orders`]. The order for grades has three
//! techniques, which work at any size and under any rules on a [`CandidateGrid`]. The order
//! for ratings is the Sudoku Explainer scale, which needs a plain 9×9 and also uses a [`bitboard`].

mod bitboard;
mod candidate_grid;
mod deducer;
mod deduction;
mod grade;
mod marks;
mod names;
pub(crate) mod orders;
mod rating;
mod technique;
mod techniques;

pub(crate) use candidate_grid::CandidateGrid;
pub(crate) use deducer::Deducer;
pub(crate) use deduction::{Contradiction, Deduction, Effect, End, Reason, Score, Single};
pub use grade::Grade;
pub(crate) use marks::Mark;
pub(crate) use names::Names;
pub(crate) use orders::deduce;
pub use rating::Rating;
pub use technique::Technique;
