//! What the rules are, before they are checked and turned into tables.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use super::error::RulesError;
use super::rule::Rule;
use super::variant::Variant;
use super::{Built, LARGEST_SIDE, Rules, kinds};
use crate::sudoku::grid::Cell;

/// How the grid is divided, beside its rows and columns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Regions {
    None,
    /// The rows and the columns of each box.
    Boxes(usize, usize),
    /// The label of each cell's region. Once the rules are built, regions are numbered in the order
    /// in which they are first met.
    Irregular(Vec<Option<u16>>),
}

/// Collects rules, which may be freely combined. See [`Rules`] for an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct RulesBuilder {
    pub(crate) side: usize,
    pub(crate) regions: Regions,
    pub(super) rules: BTreeSet<Rule>,
}

impl RulesBuilder {
    pub(super) fn new(side: usize) -> Self {
        let height = (2..=side.isqrt().min(6)).rev().find(|&height| side.is_multiple_of(height));
        let regions = match height {
            Some(height) => Regions::Boxes(height, side / height),
            None => Regions::None,
        };
        Self { side, regions, rules: BTreeSet::new() }
    }

    /// Gives the boxes this many rows and columns.
    pub fn boxes(self, rows: usize, columns: usize) -> Self {
        Self { regions: Regions::Boxes(rows, columns), ..self }
    }

    /// Replaces the boxes by regions of any shape. Each cell, in reading order, has the label of
    /// its region or none. No value repeats in a region.
    pub fn jigsaw(self, labels: impl IntoIterator<Item = Option<u16>>) -> Self {
        Self { regions: Regions::Irregular(labels.into_iter().collect()), ..self }
    }

    /// Adds a rule, such as one that other [`Rules`] have.
    pub fn rule(mut self, rule: Rule) -> Self {
        match rule {
            Rule::Named(Variant::Latin) => self.regions = Regions::None,
            Rule::Named(Variant::Diagonal) => {
                self.rules.extend([Variant::MainDiagonal, Variant::AntiDiagonal].map(Rule::Named));
            }
            rule => {
                self.rules.insert(rule);
            }
        }
        self
    }

    /// Adds a named rule.
    pub fn variant(self, variant: Variant) -> Self {
        self.rule(Rule::Named(variant))
    }

    /// Adds a set of cells in which no value repeats.
    pub fn extra_region(self, cells: impl IntoIterator<Item = Cell>) -> Self {
        self.rule(Rule::ExtraRegion { cells: in_reading_order(cells) })
    }

    /// Adds a killer cage: no value repeats in it, and its values add up to `sum` if there is one.
    pub fn cage(self, cells: impl IntoIterator<Item = Cell>, sum: Option<u32>) -> Self {
        self.rule(Rule::Cage { cells: in_reading_order(cells), sum })
    }

    /// Adds a cage in which no value repeats, and whose sum has this digital root.
    pub fn root_cage(self, cells: impl IntoIterator<Item = Cell>, root: u8) -> Self {
        self.rule(Rule::RootCage { cells: in_reading_order(cells), root })
    }

    /// Lets a cell hold only odd values.
    pub fn odd(self, cell: Cell) -> Self {
        self.rule(Rule::Odd(cell))
    }

    /// Lets a cell hold only even values.
    pub fn even(self, cell: Cell) -> Self {
        self.rule(Rule::Even(cell))
    }

    /// Finishes the rules. They need not allow a solution.
    ///
    /// # Errors
    /// If the side is not from 4 to 36, a cell is outside the grid, or a rule does not fit it.
    pub fn build(mut self) -> Result<Rules, RulesError> {
        let side = self.side;
        if !(4..=LARGEST_SIDE).contains(&side) {
            return Err(RulesError(format!("the side is {side}, but the limits are 4 and 36")));
        }
        let outside =
            self.rules.iter().flat_map(Rule::cells).find(|cell| cell.index(side).is_none());
        if let Some(cell) = outside {
            return Err(RulesError(format!("{cell} is outside the grid")));
        }
        self.regions = self.regions.simplified(side)?;
        let layout = kinds::layout(&self)?;
        Ok(Rules(Arc::new(Built { plan: self, layout, network: OnceLock::new() })))
    }

    pub(crate) fn box_shape(&self) -> Option<(usize, usize)> {
        if let Regions::Boxes(rows, columns) = self.regions { Some((rows, columns)) } else { None }
    }

    pub(crate) fn region(&self, cell: usize) -> Option<u16> {
        self.regions.label_of(cell, self.side)
    }
}

impl Regions {
    fn label_of(&self, cell: usize, side: usize) -> Option<u16> {
        match self {
            Self::None => None,
            Self::Boxes(rows, columns) => {
                let band = cell / side / rows;
                let stack = cell % side / columns;
                // A band has as many boxes as a box has rows.
                Some((band * rows + stack) as u16)
            }
            Self::Irregular(labels) => labels[cell],
        }
    }

    /// The one form that each division of the grid is given, so that equal rules compare equal.
    pub(super) fn simplified(&self, side: usize) -> Result<Self, RulesError> {
        match self {
            &Self::Boxes(rows, columns) if rows.checked_mul(columns) != Some(side) => {
                Err(RulesError(format!("boxes of {rows}×{columns} do not fit a side of {side}")))
            }
            Self::Boxes(1, _) | Self::Boxes(_, 1) | Self::None => Ok(Self::None),
            Self::Boxes(..) => Ok(self.clone()),
            Self::Irregular(labels) if labels.len() != side * side => Err(RulesError(format!(
                "{} region labels do not fit {} cells",
                labels.len(),
                side * side
            ))),
            Self::Irregular(labels) => Ok(Self::from_labels(renumbered(labels), side)),
        }
    }

    /// Boxes or no regions if the labels describe just that, and otherwise the labels themselves.
    fn from_labels(labels: Vec<Option<u16>>, side: usize) -> Self {
        let box_heights = (2..side).filter(|&rows| side.is_multiple_of(rows));
        let boxes = box_heights.map(|rows| Self::Boxes(rows, side / rows));
        for regular in boxes.chain([Self::None]) {
            if (0..labels.len()).all(|cell| regular.label_of(cell, side) == labels[cell]) {
                return regular;
            }
        }
        Self::Irregular(labels)
    }
}

/// The labels, numbered from 0 in the order in which they are first met.
fn renumbered(labels: &[Option<u16>]) -> Vec<Option<u16>> {
    let mut seen = Vec::new();
    let mut numbers = labels.to_vec();
    for label in numbers.iter_mut().flatten() {
        let number = seen.iter().position(|known| known == label).unwrap_or(seen.len());
        if number == seen.len() {
            seen.push(*label);
        }
        *label = number as u16;
    }
    numbers
}

pub(super) fn in_reading_order(cells: impl IntoIterator<Item = Cell>) -> Vec<Cell> {
    BTreeSet::from_iter(cells).into_iter().collect()
}
