//! Sudoku: solve, check and count puzzles.
//!
//! Parse a [`Puzzle`] and call [`solve`](Puzzle::solve), [`check`](Puzzle::check) or
//! [`count`](Puzzle::count). A [`Solver`] adds budgets, a choice of [`Engine`] and batches, and a
//! [`Reader`] streams puzzles from a file. [`Rules`] give other sizes and variants, on any
//! [`Geometry`].
//!
//! For setters, a solver can [`analyze`](Solver::analyze), [`minimize`](Solver::minimize),
//! [`generate`](Solver::generate), [`rate`](Solver::rate) and [`explain`](Solver::explain), and a puzzle has a
//! [`canonical`](Puzzle::canonical) form.

mod auto;
mod config;
mod constraints;
mod contenders;
mod encode;
mod engine;
mod engines;
mod formats;
mod grid;
mod jobs;
mod logic;
mod model;
mod network;
mod rules;
mod solver;
mod tools;

pub use engine::Engine;
pub use formats::read::{BareLines, Doubt, Format, LineShape, Misstatement, Reader, Record};
#[cfg(feature = "pdf")]
pub use formats::write::{Book, BookEntry, Paper};
pub use formats::write::{ForeignFormat, WriteError, fpuzzles_link, iss_link};
pub use grid::{Alphabet, Cell, Geometry, Grid};
pub use logic::{Grade, Rating, Technique};
pub use model::{Puzzle, PuzzleError};
pub use rules::{Edge, Figure, Nfa, Rule, Rules, RulesBuilder, RulesError, Variant};
pub use solver::{Search, Solver};
pub use tools::{
    Ambiguity, Analysis, Candidate, CanonicalKey, CanonicalSet, Conflict, Drawing, Explanation,
    GenerateError, Generator, Hint, HintError, Minimized, Mistake, Pattern, RateError, Rated,
    RatedStep, Scale, Step, Symmetry,
};
