//! The grades of deductions and of puzzles.

use std::fmt;
use std::str::FromStr;

use crate::runtime::{UnknownName, parse_name};

/// The kind of a deduction; for a puzzle, the hardest kind that it needs. Equivalent puzzles have
/// the same grade.
///
/// A grade does not measure how hard people find a puzzle. For that, use a [`Rating`](super::Rating).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Grade {
    /// A cell has one candidate.
    NakedSingle,
    /// A value has one place in a box, row or column.
    HiddenSingle,
    /// One of a cell's two candidates leads, by singles, to a contradiction.
    Trial,
    /// Singles and trials do not settle the puzzle.
    Search,
}

impl Grade {
    /// Every grade, the easiest first.
    pub const ALL: &[Self] = &[Self::NakedSingle, Self::HiddenSingle, Self::Trial, Self::Search];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::NakedSingle => "naked-single",
            Self::HiddenSingle => "hidden-single",
            Self::Trial => "trial",
            Self::Search => "search",
        }
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Grade {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        parse_name(text, Self::ALL, Self::name)
    }
}

crate::runtime::serialize_as_text!(Grade);
