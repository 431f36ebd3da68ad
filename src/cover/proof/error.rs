//! Why there is no proof.

use std::io;
use std::path::PathBuf;

use crate::runtime::{Halt, Halted, SearchError};

/// The most solutions whose number can be proved. The formula has a line for each.
pub const MOST_PROVED_SOLUTIONS: u64 = 100_000;

/// Why no proof was written, although the budget has not run out.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ProofError {
    /// The search could not start.
    #[error(transparent)]
    Search(#[from] SearchError),
    /// There are more than [`MOST_PROVED_SOLUTIONS`].
    #[error("there are more than 100,000 solutions, which is the most whose number can be proved")]
    TooManySolutions,
    /// [`ProofMethod::Parity`](crate::ProofMethod::Parity) was asked for, and has found no argument.
    #[error("the parity method has found no argument; the auto method proves any claim")]
    NoParityArgument,
    /// A [text](crate::ProofTexts) of the proof would be longer than the prover's memory.
    #[error("the proof is too long to be kept in memory")]
    TooLong,
    /// A file cannot be written.
    #[error("cannot write {}: {error}", path.display())]
    #[non_exhaustive]
    Write {
        /// The file.
        path: PathBuf,
        /// The cause.
        error: io::Error,
    },
    /// The proof has shown that the answer of the search before it was wrong.
    #[error(
        "the proof contradicts the search, which is a fault in quadrille; please report it with this input"
    )]
    Disagreement,
}

pub(super) enum Failure {
    /// The meter says why.
    Stopped,
    Error(ProofError),
}

impl From<Halted> for Failure {
    fn from(_: Halted) -> Self {
        Self::Stopped
    }
}

impl From<ProofError> for Failure {
    fn from(error: ProofError) -> Self {
        Self::Error(error)
    }
}

impl From<Halt> for Failure {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Stopped => Self::Stopped,
            Halt::Refused(error) => Self::Error(error.into()),
        }
    }
}
