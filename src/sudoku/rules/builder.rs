//! What the rules are, before they are checked and turned into tables.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use super::error::RulesError;
use super::rule::Rule;
use super::variant::Variant;
use super::{Built, LARGEST_SIDE, Rules, kinds};
use crate::sudoku::grid::Cell;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Regions {
    None,
    /// Rows and columns.
    Boxes(usize, usize),
    /// Per cell. Once built, regions are numbered in the order that they are first met.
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
        Self {
            side,
            regions: height.map_or(Regions::None, |height| Regions::Boxes(height, side / height)),
            rules: BTreeSet::new(),
        }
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
            rule => _ = self.rules.insert(rule),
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
        self.regions = self.simplest_regions()?;
        let layout = kinds::layout(&self)?;
        Ok(Rules(Arc::new(Built { plan: self, layout, network: OnceLock::new() })))
    }

    /// One form for each division of the grid, so that equal rules compare equal.
    pub(super) fn simplest_regions(&self) -> Result<Regions, RulesError> {
        let side = self.side;
        match &self.regions {
            &Regions::Boxes(rows, columns) if rows.checked_mul(columns) != Some(side) => {
                Err(RulesError(format!("boxes of {rows}×{columns} do not fit a side of {side}")))
            }
            Regions::Boxes(1, _) | Regions::Boxes(_, 1) => Ok(Regions::None),
            Regions::Irregular(labels) if labels.len() != side * side => Err(RulesError(format!(
                "{} region labels do not fit {} cells",
                labels.len(),
                side * side
            ))),
            Regions::Irregular(labels) => {
                let mut seen = Vec::new();
                let mut number = |label| match seen.iter().position(|&known| known == label) {
                    Some(number) => number as u16,
                    None => {
                        seen.push(label);
                        seen.len() as u16 - 1
                    }
                };
                let labels = Vec::from_iter(labels.iter().map(|label| label.map(&mut number)));
                let shapes = (2..side).filter(|&rows| side.is_multiple_of(rows));
                let mut simpler =
                    shapes.map(|rows| Regions::Boxes(rows, side / rows)).chain([Regions::None]);
                let is_same = |other: &Regions| {
                    (0..).zip(&labels).all(|(cell, &own)| other.of(cell, side) == own)
                };
                Ok(simpler.find(is_same).unwrap_or(Regions::Irregular(labels)))
            }
            other => Ok(other.clone()),
        }
    }

    pub(crate) fn box_shape(&self) -> Option<(usize, usize)> {
        if let Regions::Boxes(rows, columns) = self.regions { Some((rows, columns)) } else { None }
    }

    pub(crate) fn region(&self, cell: usize) -> Option<u16> {
        self.regions.of(cell, self.side)
    }
}

impl Regions {
    fn of(&self, cell: usize, side: usize) -> Option<u16> {
        match self {
            Self::None => None,
            Self::Boxes(rows, columns) => {
                Some((cell / side / rows * rows + cell % side / columns) as u16)
            }
            Self::Irregular(labels) => labels[cell],
        }
    }
}

pub(super) fn in_reading_order(cells: impl IntoIterator<Item = Cell>) -> Vec<Cell> {
    BTreeSet::from_iter(cells).into_iter().collect()
}
