//! Exact cover in general, in Knuth's words.
//!
//! A problem has *items* and *options*, and each option is a set of items. A *cover* is a set of
//! options that has every *primary* item exactly once and every *secondary* item at most once.
//!
//! ```
//! use quadrille::cover::Problem;
//!
//! let mut builder = Problem::builder();
//! builder.primary('a').primary('b').primary('c');
//! builder.option("left", ['a', 'b']);
//! builder.option("right", ['b', 'c']);
//! builder.option("last", ['c']);
//! let problem = builder.build()?;
//!
//! for cover in problem.search().solutions()? {
//!     assert!(problem.labels(&cover).eq(&["left", "last"]));
//! }
//! assert!(problem.search().check()?.value.is_unique());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod budget;
mod builder;
mod dlx;
mod engine;
pub(crate) mod matrix;
pub(crate) mod meter;
pub(crate) mod outcome;
mod problem;
pub(crate) mod run;
mod search;
pub(crate) mod solutions;
pub(crate) mod vector;
pub(crate) mod walk;

pub use builder::{BuildError, Builder, OptionBuilder};
pub use engine::Engine;
pub use problem::{Cover, OptionRef, Problem};
pub use search::Search;

pub(crate) mod shared {
    //! The types that Sudoku shares, which are public at the crate's root.
    pub use super::budget::{Budget, Cancel, Stop};
    pub use super::engine::SearchError;
    pub use super::outcome::{Answer, Count, Outcome, Stats, Verdict};
    pub use super::solutions::Solutions;
    pub use super::vector::VectorLevel;
}
pub(crate) use shared::*;
