//! A setter's tools. Apart from the canonical form and the shuffle, they are all made of small searches and deductions.

mod analysis;
#[cfg(feature = "pdf")]
mod book_entry;
mod candidate_counts;
mod candidates;
mod canon;
mod canonical_set;
mod copies;
mod explain;
mod full_rows;
mod generate;
mod hint;
mod lockstep;
mod minimize;
mod probe;
mod rate;
mod rule_clues;
mod shuffle;
mod small_canon;
mod symmetry;

pub use analysis::{Ambiguity, Analysis, Conflict};
pub use canonical_set::{CanonicalKey, CanonicalSet};
pub use explain::{Explanation, Step};
pub use generate::{Drawing, GenerateError, Generator, Pattern};
pub use hint::{Hint, HintError, Mistake};
pub use minimize::Minimized;
pub use rate::{Candidate, RateError, Rated, RatedStep, Scale};
pub use symmetry::Symmetry;
