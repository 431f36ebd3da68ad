//! How hard a deduction is, and so a puzzle.

use std::fmt;
use std::str::FromStr;

use crate::runtime::{UnknownName, parse_name};

/// A rung of the ladder; for a puzzle, the hardest that it needs. Equivalent puzzles have the same.
///
/// It is no measure of how hard people find a puzzle. A [`Rating`](super::Rating) is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Grade {
    /// A cell has one candidate.
    NakedSingle,
    /// A value has one place in a box, row or column.
    HiddenSingle,
    /// One of a cell's two candidates leads, by singles, to a contradiction.
    Trial,
    /// The ladder stalls.
    Search,
}

impl Grade {
    /// Every grade, the easiest first.
    pub const ALL: &[Self] = &[Self::NakedSingle, Self::HiddenSingle, Self::Trial, Self::Search];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        ["naked-single", "hidden-single", "trial", "search"][self as usize]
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
