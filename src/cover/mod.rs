//! Exact cover in general, in Knuth's words.
//!
//! A problem has *items* and *options*, and each option is a set of items. A *cover* is a set of
//! options that has every *primary* item exactly once and every *secondary* item at most once.
//! *Bounds* let a primary item be covered more or less often, *colours* let options share a
//! secondary item, and *costs* rank the covers; see [`Builder`].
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

mod bitset;
pub(crate) mod budget;
mod builder;
mod clauses;
mod counting;
mod dlx;
mod engine;
mod estimate;
mod formats;
mod listing;
pub(crate) mod long;
pub(crate) mod matrix;
mod memo;
pub(crate) mod meter;
pub(crate) mod outcome;
mod problem;
mod progress;
mod race;
pub(crate) mod relay;
pub(crate) mod run;
mod sat;
mod search;
pub(crate) mod solutions;
mod split;
mod tally;
pub(crate) mod unit;
pub(crate) mod vector;
mod verify;
pub(crate) mod walk;

pub use builder::{BuildError, Builder, OptionBuilder};
pub use engine::Engine;
pub use formats::{Format, Parsed};
pub use problem::{Cover, OptionRef, Problem};
pub use search::Search;
pub use verify::CoverError;

pub(crate) mod shared {
    //! The types that Sudoku shares, which are public at the crate's root.
    pub use super::budget::{Budget, Cancel, Stop};
    pub use super::engine::SearchError;
    pub use super::estimate::{Estimate, Magnitude, Sampling};
    pub use super::long::{Checkpoint, MergeError, Shard, ShardResult, StoredError};
    pub use super::outcome::{Answer, Count, Outcome, Stats, Verdict};
    pub use super::progress::Progress;
    pub use super::solutions::Solutions;
    pub use super::vector::VectorLevel;
}
pub(crate) use shared::*;
