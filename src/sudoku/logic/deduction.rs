//! The steps that techniques find, and the ways in which a run of steps ends.

use super::grade::Grade;

#[derive(Clone, Copy)]
pub(crate) enum Contradiction {
    NoCandidate { cell: usize },
    NoPlace { value: u8, house: usize },
}

/// Why no further step is taken.
#[derive(Clone, Copy)]
pub(crate) enum End {
    Solved,
    Contradiction(Contradiction),
    /// No technique applies.
    Stalled,
    /// The meter has stopped, and has the reason.
    Stopped,
}

/// A technique finds a step, finds nothing, or ends the run.
pub(crate) type Found = Result<Option<Single>, End>;

/// A step that fills a cell, at any size and under any rules.
#[derive(Clone, Copy)]
pub(crate) struct Single {
    pub cell: usize,
    pub value: u8,
    pub reason: Reason,
}

/// Why the cell of a [`Single`] has its value.
#[derive(Clone, Copy)]
pub(crate) enum Reason {
    /// The value has no other place in the house.
    OnlyPlace { house: usize },
    /// The cell has no other candidate.
    OnlyCandidate,
    /// The cell's other candidate was tried, and met the contradiction after this many singles.
    FailedTrial { tried: u8, singles: usize, contradiction: Contradiction },
}

impl Reason {
    pub fn grade(self) -> Grade {
        match self {
            Self::OnlyCandidate => Grade::NakedSingle,
            Self::OnlyPlace { .. } => Grade::HiddenSingle,
            Self::FailedTrial { .. } => Grade::Trial,
        }
    }
}
