//! The names of cells: `R1C1` in the grid, and a prefix with a number in a group of extra cells.

use std::collections::BTreeMap;

use crate::sudoku::formats::iss;
use crate::sudoku::grid::{Cell, Geometry};

/// The prefix of the cells that hold the regions of a chaos construction.
pub(super) const REGIONS: &str = "CC";

pub(super) struct CellNames {
    rows: usize,
    grid: Vec<Cell>,
    /// The cells under each prefix.
    groups: BTreeMap<String, Vec<Cell>>,
}

impl CellNames {
    pub fn of_grid(geometry: &Geometry) -> Self {
        let grid = geometry.grid_cells().collect();
        Self { rows: geometry.rows(), grid, groups: BTreeMap::new() }
    }

    /// Returns whether the prefix is new.
    pub fn add_group(&mut self, prefix: &str, cells: &[Cell]) -> bool {
        self.groups.insert(prefix.into(), cells.to_vec()).is_none()
    }

    /// The cells under a prefix, or those of the grid if it is empty.
    pub fn group(&self, prefix: &str) -> Option<&[Cell]> {
        if prefix.is_empty() {
            Some(&self.grid)
        } else {
            self.groups.get(prefix).map(Vec::as_slice)
        }
    }

    /// The grid or the group that has this cell.
    pub fn group_of(&self, cell: Cell) -> Option<&[Cell]> {
        let mut groups = [&self.grid].into_iter().chain(self.groups.values());
        groups.find(|cells| cells.binary_search(&cell).is_ok()).map(Vec::as_slice)
    }

    pub fn cell(&self, name: &str) -> Option<Cell> {
        if let Some(cell) = iss::cell(name) {
            // Under the grid, the name would stand for an extra cell.
            return (cell.row < self.rows || self.group_of(cell).is_none()).then_some(cell);
        }
        let prefix = name.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
        match (&name[prefix.len()..], &self.groups.get(prefix)?[..]) {
            ("", &[only]) => Some(only),
            (number, cells) => cells.get(number.parse::<usize>().ok()?.checked_sub(1)?).copied(),
        }
    }

    pub fn cells(&self, names: &[&str]) -> Option<Vec<Cell>> {
        names.iter().map(|name| self.cell(name)).collect()
    }

    /// The cells of the grid whose regions are in the cells with these names.
    pub fn cells_of_regions(&self, names: &[&str]) -> Option<Vec<Cell>> {
        let labels = self.group(REGIONS)?;
        let in_grid = |label: &Cell| Some(self.grid[labels.binary_search(label).ok()?]);
        self.cells(names)?.iter().map(in_grid).collect()
    }
}
