//! Deductions as a person makes them.
//!
//! A [`Ladder`] takes the easiest step that applies, again and again. Its rungs are [`techniques`], and
//! [`rungs`] has the two orders of them: three rungs for any size and rules, on a [`sheet`] of
//! candidates, and the Sudoku Explainer scale for the plain 9×9, which also has a [`board`].

mod board;
mod deduction;
mod grade;
mod ladder;
mod marks;
mod names;
mod rating;
pub(crate) mod rungs;
mod sheet;
mod technique;
mod techniques;

pub(crate) use deduction::{Contradiction, Deduction, Effect, End, Reason, Single};
pub use grade::Grade;
pub(crate) use ladder::Ladder;
pub(crate) use marks::Mark;
pub(crate) use names::Names;
pub use rating::Rating;
pub(crate) use rungs::deduce;
pub(crate) use sheet::Sheet;
pub use technique::Technique;
