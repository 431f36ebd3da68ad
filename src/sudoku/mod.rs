//! Sudoku: solve, check and count puzzles.
//!
//! Parse a [`Puzzle`] and call [`solve`](Puzzle::solve), [`check`](Puzzle::check) or
//! [`count`](Puzzle::count). A [`Solver`] adds budgets, a choice of [`Engine`] and batches, and a
//! [`Reader`] streams puzzles from a file. [`Rules`] give other sizes and variants.
//!
//! For setters, a solver can [`analyze`](Solver::analyze), [`minimize`](Solver::minimize),
//! [`generate`](Solver::generate) and [`explain`](Solver::explain), and a puzzle has a
//! [`canonical`](Puzzle::canonical) form.

mod alphabet;
mod bands;
mod batch;
mod classic;
mod digits;
mod draw;
mod encode;
mod engine;
mod faults;
mod formats;
mod grid;
mod lanes;
mod long;
mod presolve;
mod problem;
mod puzzle;
mod route;
mod rules;
mod solver;
mod stacks;
mod tools;
mod transpose;

pub use alphabet::Alphabet;
pub use classic::{Explanation, Grade, Step};
pub use engine::Engine;
pub use formats::{Format, Reader, Record};
pub use grid::{Cell, Grid};
pub use puzzle::{Puzzle, PuzzleError};
pub use rules::{Rules, RulesBuilder, RulesError, Variant};
pub use solver::Solver;
pub use tools::{Ambiguity, Analysis, Conflict, GenerateError, Generator, Symmetry};
