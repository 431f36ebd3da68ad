//! The general engines by name, and what each can do.

use std::fmt;

use crate::runtime::SearchError;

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
