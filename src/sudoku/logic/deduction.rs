//! What a rung of the ladder finds.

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

#[derive(Clone, Copy)]
pub(crate) enum End {
    Solved,
    Broken(Contradiction),
    Stalled,
    /// The meter says why.
    Stopped,
}

/// A rung finds a step, finds nothing, or ends the climb.
pub(crate) type Found = Result<Option<Deduction>, End>;

pub(crate) enum Deduction {
    Single(Single),
    Pattern(Box<Pattern>),
}

/// A cell is filled, at any size and under any rules.
#[derive(Clone, Copy)]
pub(crate) struct Single {
    pub cell: usize,
    pub value: u8,
    pub reason: Reason,
}

#[derive(Clone, Copy)]
pub(crate) enum Reason {
    LastCell {
        house: usize,
    },
    OnlyPlace {
        house: usize,
    },
    OnlyCandidate,
    /// The cell's other candidate met the contradiction after this many singles.
    OtherFails {
        other: u8,
        singles: usize,
        contradiction: Contradiction,
    },
}

impl Reason {
    pub fn grade(self) -> Grade {
        match self {
            Self::OnlyCandidate => Grade::NakedSingle,
            Self::LastCell { .. } | Self::OnlyPlace { .. } => Grade::HiddenSingle,
            Self::OtherFails { .. } => Grade::Trial,
        }
    }

    pub fn of(self, cell: usize, value: u8) -> Deduction {
        Deduction::Single(Single { cell, value, reason: self })
    }
}

/// Any other step, in a plain 9×9.
pub(crate) struct Pattern {
    pub technique: Technique,
    pub rating: Rating,
    pub effect: Effect,
    /// Those that it rests on.
    pub cells: Cells,
    /// Why it holds. Few callers ask.
    pub words: Box<dyn Fn(&Names<'_>) -> String>,
}

#[derive(Clone, Copy)]
pub(crate) enum Effect {
    Place(Mark),
    Remove(Marks),
}

impl Pattern {
    pub fn new(
        (technique, rating): (Technique, Rating),
        effect: Effect,
        cells: Cells,
        words: impl Fn(&Names<'_>) -> String + 'static,
    ) -> Self {
        Self { technique, rating, effect, cells, words: Box::new(words) }
    }

    /// `None` if there is nothing to remove.
    #[inline]
    pub fn removing(
        score: (Technique, Rating),
        marks: Marks,
        cells: Cells,
        words: impl Fn(&Names<'_>) -> String + 'static,
    ) -> Option<Self> {
        (!marks.is_empty()).then(|| Self::new(score, Effect::Remove(marks), cells, words))
    }
}

/// A pattern that dynamic chains may use, and so have to know the grounds of.
pub(crate) struct Basic {
    pub pattern: Pattern,
    /// It holds because none of these is a candidate.
    pub absent: Marks,
}
