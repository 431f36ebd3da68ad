//! An exact-cover engine, with Sudoku as its first application.
//!
//! ```
//! use quadrille::sudoku::Puzzle;
//!
//! let puzzle: Puzzle =
//!     "6.4.....9.1.4..36..7.9.31......498...2.....3...863......13.4.7..46..7.2.7.....5.4".parse()?;
//! assert!(puzzle.check().is_unique());
//! assert!(puzzle.solve().unwrap().to_string().starts_with("634571289"));
//! assert_eq!(puzzle.count().to_string(), "1");
//! # Ok::<(), quadrille::ParseError>(())
//! ```
//!
//! - [`sudoku`] solves, checks and counts puzzles, one at a time or in batches.
//! - [`cover`] does the same for any exact-cover problem, with your own labels.
//! - [`tiling`] makes such a problem of a board and pieces.
//!
//! All three offer the same [`Jobs`]. Searches take a [`Budget`] and return an [`Outcome`]. A search
//! that was stopped says so: it never reports *none* or *unique*, and its [`Count`] is only a lower
//! bound. A count that is too long for one run can be [estimated](Sampling), or
//! [kept in a file](ResumableCount) and cut into [`Shard`]s.

pub mod cover;
mod files;
mod runtime;
pub mod sudoku;
mod text;
pub mod tiling;

pub use cover::checkpoint::{
    Checkpoint, CheckpointFile, MergeError, Shard, ShardResult, StoredError,
};
pub use cover::estimate::{Estimate, Magnitude, Sampling};
pub use cover::interface::{Jobs, Visitor};
pub use cover::jobs::Classes;
pub use cover::resumable::{ResumableCount, ResumableRun, ResumeError};
pub use files::OutputFile;
/// The integers that counts are made of.
pub use num_bigint::BigUint;
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
pub use runtime::set_clock;
pub use runtime::{Answer, Budget, Cancel, Count, Outcome, Progress, SearchError, Solutions};
pub use runtime::{Job, Reservation, Stats, Stop, UnknownName, VectorLevel, Verdict};
pub use text::{ParseError, ReadError, Remedy};

/// Runs the README's example as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
