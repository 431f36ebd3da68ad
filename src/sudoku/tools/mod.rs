//! A setter's tools. Apart from the canonical form and the shuffle, they are all made of small searches.

mod analysis;
mod candidates;
mod canon;
mod explain;
mod generate;
mod layouts;
mod minimize;
mod probe;
mod rule_clues;
mod shuffle;
mod symmetry;

pub use analysis::{Ambiguity, Analysis, Conflict};
pub use explain::{Explanation, Step};
pub use generate::{GenerateError, Generator};
pub use minimize::Minimized;
pub use symmetry::Symmetry;
