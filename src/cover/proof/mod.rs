//! Proofs that VeriPB can check.
//!
//! The fast engines find what is to be claimed. The proof is then a job of its own on the raw matrix: it
//! refutes a formula which says that the claim is false.
//!
//! | Module | What it holds |
//! |---|---|
//! | [`prover`], [`subject`] | The public jobs, and what they need of a problem or a puzzle |
//! | [`claims`], [`log`] | The formula for each claim; the syntax of a proof |
//! | [`files`], [`target`] | The names of the files; writing to them, or to memory |
//! | [`method`], [`refuter`], [`race`] | The four methods of proof: their names, what each provides, and their race |
//! | [`tree`], [`guesses`] | A search tree, with a line for each failed guess |
//! | [`clauses`] | The clauses that `sat` learns |
//! | [`prices`], [`priced_sum`] | A search tree whose nodes are refuted by the prices of `simplex` |
//! | [`parity`] | A sum that cannot hold modulo some number |
//! | [`rows`] | The inequalities that the last two add up |

mod claims;
mod clauses;
mod error;
mod files;
mod guesses;
mod log;
mod method;
mod parity;
mod priced_sum;
mod prices;
mod prover;
mod race;
mod refuter;
mod rows;
mod subject;
mod target;
mod tree;

pub use error::{MOST_PROVED_SOLUTIONS, ProofError};
pub use files::ProofFiles;
pub use method::ProofMethod;
pub use prover::Prover;
pub(crate) use subject::{Encoding, Subject};
pub use target::{ProofTarget, ProofTexts};
