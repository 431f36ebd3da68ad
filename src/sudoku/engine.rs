//! The engines that can be asked to search a Sudoku.

use std::fmt;

use crate::cover;
use crate::runtime::SearchError;

/// A method of searching a Sudoku. Verdicts and counts do not depend on it; which of several
/// solutions comes first may.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Chooses from the puzzle, the call and node counts, never from the clock or the processor.
    #[default]
    Auto,
    /// Presolve, then dancing links: the reference.
    Dlx,
    /// One standard puzzle in each lane of a vector register, for batches.
    Lanes,
    /// One standard puzzle at a time, all in vector registers.
    Bands,
    /// Counts the solutions of a standard puzzle by a sum over its columns, however many they are.
    Stacks,
    /// Presolve, then [`cover::Engine::Bitset`].
    Bitset,
    /// Presolve, then [`cover::Engine::Memo`].
    Memo,
    /// Presolve, then [`cover::Engine::Sat`].
    Sat,
    /// Candidate elimination, and the cell with the fewest candidates first.
    Backtrack,
    /// Singles and two-candidate trials, without search. It may [stall](crate::Stop::Stalled).
    Logic,
}

impl Engine {
    /// Every engine.
    pub const ALL: &[Self] = &[
        Self::Auto,
        Self::Dlx,
        Self::Lanes,
        Self::Bands,
        Self::Stacks,
        Self::Bitset,
        Self::Memo,
        Self::Sat,
        Self::Backtrack,
        Self::Logic,
    ];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Dlx => "dlx",
            Self::Lanes => "lanes",
            Self::Backtrack => "backtrack",
            Self::Logic => "logic",
            Self::Bands => "bands",
            Self::Sat => "sat",
            Self::Stacks => "stacks",
            Self::Bitset => "bitset",
            Self::Memo => "memo",
        }
    }

    /// The general engine that this is, if it is one.
    pub fn general(self) -> Option<cover::Engine> {
        cover::Engine::ALL.iter().copied().find(|general| general.name() == self.name())
    }

    pub(crate) fn cannot(self, job: &'static str) -> SearchError {
        SearchError::Unsupported { engine: self.name(), job, instead: Self::Dlx.name() }
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
