//! Why a search ended early.

use std::fmt;

/// Why a search ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// It found as many solutions as the budget asked for.
    Solutions,
    /// The node budget ran out.
    Nodes,
    /// The time budget ran out.
    Time,
    /// It was cancelled.
    Cancelled,
    /// The engine does not search, and its deductions ran out.
    Stalled,
    /// What the search has to keep, such as the covers found so far, filled the memory allowed.
    Memory,
    /// A search by cost came within the tolerated gap. Its covers are not proved to be the best.
    Gap,
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Solutions => "the limit on solutions was reached",
            Self::Nodes => "the node budget ran out",
            Self::Time => "the time budget ran out",
            Self::Cancelled => "the search was interrupted",
            Self::Stalled => "no further deduction applies",
            Self::Memory => "the memory allowed ran out",
            Self::Gap => "the gap is within the tolerance",
        })
    }
}
