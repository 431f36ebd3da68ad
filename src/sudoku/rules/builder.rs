//! What the rules are, before they are checked and turned into tables.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};

use super::error::RulesError;
use super::rule::Rule;
use super::variant::Variant;
use super::{Built, DEEPEST, LARGEST_SIDE, Rules, kinds};
use crate::sudoku::grid::{Cell, Geometry, Grid};

/// How the grid is divided, beside its rows and columns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Regions {
    None,
    /// The rows and the columns of each box.
    Boxes(usize, usize),
    /// The label of the region of each cell of the grid. Once the rules are built, regions are numbered in the order
    /// in which they are first met.
    Irregular(Vec<Option<u16>>),
}

/// Collects rules, which may be freely combined. See [`Rules`] for an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct RulesBuilder {
    pub(crate) geometry: Geometry,
    pub(crate) regions: Regions,
    pub(super) rules: BTreeSet<Rule>,
}

impl RulesBuilder {
    pub(super) fn new(geometry: Geometry) -> Self {
        Self { regions: Regions::usual(&geometry), geometry, rules: BTreeSet::new() }
    }

    /// The cells, and the values that they take. Some rules add extra cells to it.
    pub fn geometry(&self) -> &Geometry {
        &self.geometry
    }

    /// Gives the boxes this many rows and columns.
    pub fn boxes(self, rows: usize, columns: usize) -> Self {
        Self { regions: Regions::Boxes(rows, columns), ..self }
    }

    /// Replaces the boxes by regions of any shape. Each cell of the grid, in reading order, has the label of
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
    /// If the geometry is past its limits, a cell is outside the grid, or a rule does not fit it.
    pub fn build(mut self) -> Result<Rules, RulesError> {
        let geometry = &self.geometry;
        geometry.check().map_err(RulesError)?;
        let outside =
            self.rules.iter().flat_map(Rule::cells).find(|&&cell| geometry.index(cell).is_none());
        if let Some(cell) = outside {
            return Err(RulesError(format!("{cell} is outside the grid")));
        }
        if self.rules.iter().any(|rule| rule.depth() > DEEPEST) {
            return Err(RulesError(format!("the limit is {DEEPEST} rules within each other")));
        }
        self.regions = self.regions.simplified(geometry)?;
        let layout = kinds::layout(&self)?;
        let blank = Grid::blank(&self.geometry);
        Ok(Rules(Arc::new(Built {
            plan: self,
            layout,
            blank,
            network: OnceLock::new(),
            house_tables: OnceLock::new(),
        })))
    }

    pub(crate) fn rules(&self) -> impl Iterator<Item = &Rule> {
        self.rules.iter()
    }

    pub(crate) fn box_shape(&self) -> Option<(usize, usize)> {
        if let Regions::Boxes(rows, columns) = self.regions { Some((rows, columns)) } else { None }
    }

    pub(crate) fn region(&self, cell: Cell) -> Option<u16> {
        self.regions.label_of(cell, &self.geometry)
    }

    /// The cells of each box or jigsaw region.
    pub(crate) fn region_cells(&self) -> Vec<Vec<Cell>> {
        let mut regions: BTreeMap<u16, Vec<Cell>> = BTreeMap::new();
        let usual_size = Regions::usual_size(&self.geometry);
        for cell in self.geometry.grid_cells() {
            if let Some(label) = self.region(cell) {
                regions.entry(label).or_insert_with(|| Vec::with_capacity(usual_size)).push(cell);
            }
        }
        regions.into_values().collect()
    }

    pub(crate) fn has(&self, variant: Variant) -> bool {
        self.rules.contains(&Rule::Named(variant))
    }

    /// Whether no value repeats in a row or a column of the grid.
    pub(crate) fn has_lines(&self) -> bool {
        !self.has(Variant::NoLines) && !self.has(Variant::Samurai)
    }

    pub(crate) fn has_usual_regions(&self) -> bool {
        self.regions == Regions::usual(&self.geometry)
    }

    /// Whether it has just the rows, the columns and the usual boxes of its geometry.
    pub(crate) fn has_only_usual_rules(&self) -> bool {
        self.rules.is_empty() && self.has_usual_regions()
    }
}

/// The rows and columns of the squarest boxes of `size` cells that tile a grid, if any do. They are wider than
/// tall where they can be.
pub(crate) fn squarest_boxes(size: usize, geometry: &Geometry) -> Option<(usize, usize)> {
    let heights =
        (2..=size.min(LARGEST_SIDE).isqrt()).rev().filter(|&height| size.is_multiple_of(height));
    let mut shapes = heights.flat_map(|height| [(height, size / height), (size / height, height)]);
    shapes.find(|&shape| tile_the_grid(shape, geometry))
}

fn tile_the_grid((rows, columns): (usize, usize), geometry: &Geometry) -> bool {
    geometry.rows().is_multiple_of(rows) && geometry.columns().is_multiple_of(columns)
}

impl Regions {
    /// The cells of a usual region.
    pub(super) fn usual_size(geometry: &Geometry) -> usize {
        geometry.rows().max(geometry.columns()).min(geometry.value_count())
    }

    fn usual(geometry: &Geometry) -> Self {
        match squarest_boxes(Self::usual_size(geometry), geometry) {
            Some((rows, columns)) => Self::Boxes(rows, columns),
            None => Self::None,
        }
    }

    fn label_of(&self, cell: Cell, geometry: &Geometry) -> Option<u16> {
        let index = geometry.index(cell).filter(|_| cell.row < geometry.rows())?;
        match self {
            Self::None => None,
            Self::Boxes(rows, columns) => {
                let boxes_in_a_band = geometry.columns() / columns;
                Some((cell.row / rows * boxes_in_a_band + cell.column / columns) as u16)
            }
            Self::Irregular(labels) => labels[index],
        }
    }

    /// Whether boxes of this shape are boxes of the geometry. In a usual square they must hold every value.
    fn are_boxes((rows, columns): (usize, usize), geometry: &Geometry) -> bool {
        let Some(size) = rows.checked_mul(columns) else { return false };
        let least_size = Self::usual_size(geometry);
        (least_size..=geometry.value_count()).contains(&size)
            && tile_the_grid((rows, columns), geometry)
    }

    /// The one form that each division of the grid is given, so that equal rules compare equal.
    pub(super) fn simplified(&self, geometry: &Geometry) -> Result<Self, RulesError> {
        geometry.check().map_err(RulesError)?;
        let cell_count = geometry.grid_cell_count();
        match self {
            &Self::Boxes(rows, columns) if !Self::are_boxes((rows, columns), geometry) => {
                let grid = if geometry.is_usual() {
                    format!("a side of {}", geometry.rows())
                } else {
                    format!(
                        "a {}×{} grid with {} values",
                        geometry.rows(),
                        geometry.columns(),
                        geometry.value_count()
                    )
                };
                Err(RulesError(format!("boxes of {rows}×{columns} do not fit {grid}")))
            }
            Self::Boxes(1, _) | Self::Boxes(_, 1) if geometry.is_usual() => Ok(Self::None),
            Self::Boxes(..) | Self::None => Ok(self.clone()),
            Self::Irregular(labels) if labels.len() != cell_count => Err(RulesError(format!(
                "{} region labels do not fit {cell_count} cells",
                labels.len()
            ))),
            Self::Irregular(labels) => Ok(Self::from_labels(renumbered(labels), geometry)),
        }
    }

    /// Boxes or no regions if the labels describe just that, and otherwise the labels themselves.
    fn from_labels(labels: Vec<Option<u16>>, geometry: &Geometry) -> Self {
        let shapes = (2..=geometry.rows())
            .flat_map(|rows| (2..=geometry.columns()).map(move |columns| (rows, columns)));
        let boxes = shapes.filter(|&shape| Self::are_boxes(shape, geometry));
        for regular in boxes.map(|(rows, columns)| Self::Boxes(rows, columns)).chain([Self::None]) {
            let regular_labels = geometry.grid_cells().map(|cell| regular.label_of(cell, geometry));
            // Holes leave gaps among the numbers of the boxes.
            let are_the_same = if geometry.has_holes() {
                renumbered(&Vec::from_iter(regular_labels)) == labels
            } else {
                regular_labels.eq(labels.iter().copied())
            };
            if are_the_same {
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
