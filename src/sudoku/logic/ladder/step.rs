//! One deduction.

use super::board::Mark;
use super::names::Names;
use super::tables::Tables;
use crate::runtime::ones;
use crate::sudoku::grid::digits::Digits;
use crate::sudoku::logic::rating::Rating;
use crate::sudoku::logic::technique::Technique;

/// The place of a step on the scale.
#[derive(Clone, Copy)]
pub(crate) struct Score {
    pub technique: Technique,
    pub rating: Rating,
}

impl Score {
    pub(super) const fn new(technique: Technique, tenths: u8) -> Self {
        Self { technique, rating: Rating::new(tenths) }
    }

    /// The score of a chain with this many nodes, where `self` is the score of the shortest chains.
    pub(super) fn for_chain_of(self, nodes: usize) -> Self {
        Self { rating: self.rating.for_chain_of(nodes), ..self }
    }
}

pub(crate) enum Effect {
    Place(Mark),
    Remove(Vec<Mark>),
}

/// Some candidates of which one is true.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Group {
    /// The candidates of a cell.
    Cell(usize),
    /// The places of a digit in a house.
    Places { house: usize, digit: usize },
}

impl Group {
    /// The places of each of these digits in a house.
    pub fn of_digits(house: usize, digits: Digits) -> impl Iterator<Item = Self> {
        ones(digits).map(move |digit| Self::Places { house, digit })
    }

    /// Whether a candidate belongs to the group, or did before it was removed.
    fn includes(self, mark: Mark, tables: &Tables) -> bool {
        match self {
            Self::Cell(cell) => cell == mark.cell,
            Self::Places { house, digit } => {
                digit == mark.digit && tables.houses[house].cells.contains(&mark.cell)
            }
        }
    }
}

/// Which of the earlier removals a step needs.
pub(super) enum Premises {
    /// Those from the step's cells.
    Cells,
    /// Those from these groups.
    Groups(Vec<Group>),
    All,
}

pub(crate) struct Step {
    pub score: Score,
    pub effect: Effect,
    /// The cells that the step rests on, in any order and perhaps repeated.
    pub cells: Vec<usize>,
    premises: Premises,
    /// Says why the step holds. The text is built on demand, since few callers ask for it.
    pub describe: Box<dyn Fn(&Names<'_>) -> String>,
}

impl Step {
    pub(super) fn new(
        score: Score,
        effect: Effect,
        cells: Vec<usize>,
        premises: Premises,
        describe: impl Fn(&Names<'_>) -> String + 'static,
    ) -> Self {
        Self { score, effect, cells, premises, describe: Box::new(describe) }
    }

    /// Whether this step may need a candidate to be gone that an earlier step has removed.
    pub(super) fn needs(&self, earlier: &Self, tables: &Tables) -> bool {
        let Effect::Remove(removed) = &earlier.effect else { return true };
        removed.iter().any(|&mark| match &self.premises {
            Premises::Cells => self.cells.contains(&mark.cell),
            Premises::Groups(groups) => groups.iter().any(|group| group.includes(mark, tables)),
            Premises::All => true,
        })
    }
}

/// The effect of removing these candidates, unless there are none.
#[inline]
pub(super) fn removal(marks: Vec<Mark>) -> Option<Effect> {
    (!marks.is_empty()).then_some(Effect::Remove(marks))
}
