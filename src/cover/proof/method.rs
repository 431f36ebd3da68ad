//! The methods of proof, by name.

use std::fmt;
use std::str::FromStr;

use crate::runtime::{UnknownName, parse_name};

/// How a proof argues.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ProofMethod {
    /// The others race, and the first to finish writes the proof.
    #[default]
    Auto,
    /// A search tree, with a line for each failed guess.
    Tree,
    /// The clauses that are learnt from conflicts.
    Sat,
    /// Sums of the items at integer prices, with guesses where those do not suffice.
    Simplex,
    /// One sum of the items that cannot hold modulo some number. It can only show that there is no solution,
    /// and may not find such a sum.
    Parity,
}

impl ProofMethod {
    /// Every method.
    pub const ALL: &[Self] = &[Self::Auto, Self::Tree, Self::Sat, Self::Simplex, Self::Parity];

    /// Its name in lower case, as [`Stats::engine`](crate::Stats::engine) reports it after a proof.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Tree => "tree",
            Self::Sat => "sat",
            Self::Simplex => "simplex",
            Self::Parity => "parity",
        }
    }
}

impl fmt::Display for ProofMethod {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for ProofMethod {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        parse_name(text, Self::ALL, Self::name)
    }
}
