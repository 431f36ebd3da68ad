//! The general engines by name, and what each can do.

use std::fmt;

/// A method of searching an exact-cover problem.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Chooses from the problem and from node counts, never from the clock or the processor.
    #[default]
    Auto,
    /// Dancing links: the reference, which handles everything.
    Dlx,
    /// The same search on sets of bits, several times faster. Its tables grow with the square of the problem.
    Bitset,
    /// Counts each repeated subproblem once. It lists no solutions.
    Memo,
    /// Clause learning, for a few solutions of a large, tight problem. It does not count, and
    /// does not handle bounds.
    Sat,
}

impl Engine {
    /// Every engine.
    pub const ALL: &[Self] = &[Self::Auto, Self::Dlx, Self::Bitset, Self::Memo, Self::Sat];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Dlx => "dlx",
            Self::Bitset => "bitset",
            Self::Memo => "memo",
            Self::Sat => "sat",
        }
    }

    pub(super) fn cannot(self, job: &'static str) -> SearchError {
        SearchError::Unsupported { engine: self.name(), job, instead: Self::Dlx.name() }
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Why a search could not start.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// The engine that was asked for cannot do this job.
    #[error("the {engine} engine cannot {job}; the {instead} engine can")]
    #[non_exhaustive]
    Unsupported {
        /// The engine's name.
        engine: &'static str,
        /// What it cannot do.
        job: &'static str,
        /// The name of an engine that can.
        instead: &'static str,
    },
    /// An option that was forced or forbidden is not in the problem.
    #[error("there is no option {option}: the problem's options are numbered from 0")]
    #[non_exhaustive]
    UnknownOption {
        /// The number that was given.
        option: usize,
    },
    /// The checkpoint to resume was made for something else.
    #[error("it is from another problem")]
    OtherProblem,
}
