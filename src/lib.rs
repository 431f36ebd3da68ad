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
//! [kept in a file](ResumableCount) and cut into [`Shard`]s. A [`Prover`] writes a proof of an
//! answer, which an independent program can check.
//!
//! # Features
//!
//! All are on by default. With `default-features = false` the crate has exact covers alone.
//!
//! | Feature | Adds |
//! |---|---|
//! | `sudoku` | The module [`sudoku`], and `files` |
//! | `tiling` | The module [`tiling`] |
//! | `files` | Checkpoints and shards, proofs, [`OutputFile`], and input in gzip or UTF-16 |
//! | `pdf` | Books of puzzles, and `sudoku` |
//! | `cli` | The command line, and all the others |

// The lower layers have helpers that only Sudoku or tilings use.
#![cfg_attr(not(all(feature = "sudoku", feature = "tiling")), allow(dead_code, unused_imports))]

pub mod cover;
#[cfg(feature = "files")]
mod files;
mod runtime;
#[cfg(feature = "sudoku")]
pub mod sudoku;
mod text;
#[cfg(feature = "tiling")]
pub mod tiling;

#[cfg(feature = "files")]
pub use cover::checkpoint::{
    Checkpoint, CheckpointFile, MergeError, Shard, ShardResult, StoredError,
};
pub use cover::estimate::{Estimate, Magnitude, Sampling};
pub use cover::interface::{Jobs, Visitor};
pub use cover::jobs::{Class, Classes};
#[cfg(feature = "files")]
pub use cover::proof::{
    MOST_PROVED_SOLUTIONS, ProofError, ProofFiles, ProofMethod, ProofTarget, ProofTexts, Prover,
};
#[cfg(feature = "files")]
pub use cover::resumable::{ResumableCount, ResumableRun, ResumeError};
#[cfg(feature = "files")]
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
