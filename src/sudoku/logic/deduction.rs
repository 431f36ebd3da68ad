//! The steps that techniques find, and the ways in which a run of steps ends.

use super::grade::Grade;
use super::marks::{Cells, Mark, Marks};
use super::names::Names;
use super::rating::Rating;
use super::technique::Technique;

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
pub(crate) type Found = Result<Option<Deduction>, End>;

pub(crate) enum Deduction {
    Single(Single),
    Pattern(Box<Pattern>),
}

impl Deduction {
    pub fn single(cell: usize, value: u8, reason: Reason) -> Self {
        Self::Single(Single { cell, value, reason })
    }

    pub fn effect(&self) -> Effect {
        match self {
            Self::Single(single) => {
                Effect::Place(Mark { cell: single.cell, digit: usize::from(single.value - 1) })
            }
            Self::Pattern(pattern) => pattern.effect,
        }
    }
}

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
    /// The cell is the last open one of the house.
    LastCell { house: usize },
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
            Self::LastCell { .. } | Self::OnlyPlace { .. } => Grade::HiddenSingle,
            Self::FailedTrial { .. } => Grade::Trial,
        }
    }
}

/// The place of a step on the Sudoku Explainer scale.
#[derive(Clone, Copy)]
pub(crate) struct Score {
    pub technique: Technique,
    pub rating: Rating,
}

impl Score {
    pub const fn new(technique: Technique, tenths: u8) -> Self {
        Self { technique, rating: Rating::new(tenths) }
    }

    /// The score of a chain with this many nodes, where `self` is the score of the shortest chains.
    pub fn for_chain_of(self, nodes: usize) -> Self {
        Self { rating: self.rating.for_chain_of(nodes), ..self }
    }
}

/// A step in a plain 9×9 that is not a [`Single`].
pub(crate) struct Pattern {
    pub score: Score,
    pub effect: Effect,
    /// The cells that the step rests on.
    pub cells: Cells,
    /// Says why the step holds. The text is built on demand, since few callers ask for it.
    pub describe: Box<dyn Fn(&Names<'_>) -> String>,
}

#[derive(Clone, Copy)]
pub(crate) enum Effect {
    Place(Mark),
    Remove(Marks),
}

impl Pattern {
    pub fn new(
        score: Score,
        effect: Effect,
        cells: Cells,
        describe: impl Fn(&Names<'_>) -> String + 'static,
    ) -> Self {
        Self { score, effect, cells, describe: Box::new(describe) }
    }

    /// A step that removes candidates, or `None` if there are none to remove.
    #[inline]
    pub fn removing(
        score: Score,
        removed: Marks,
        cells: Cells,
        describe: impl Fn(&Names<'_>) -> String + 'static,
    ) -> Option<Self> {
        if removed.is_empty() {
            return None;
        }
        Some(Self::new(score, Effect::Remove(removed), cells, describe))
    }
}

/// A pattern that dynamic chains may use as a link, for which they need to know its premises.
pub(crate) struct BasicPattern {
    pub pattern: Pattern,
    /// The pattern holds because none of these is a candidate.
    pub absent: Marks,
}
