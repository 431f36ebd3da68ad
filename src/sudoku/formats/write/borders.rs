//! Which cells a picture parts with a heavy line.

use crate::sudoku::grid::{Cell, Geometry, Grid};
use crate::sudoku::rules::Rules;

/// The edges of a board and of its regions. A cell may lie one step off the board: its row or its column is then
/// past the end, or -1 wrapped around.
#[derive(Clone, Copy)]
pub(super) struct Borders<'a> {
    pub rules: &'a Rules,
    /// It shows the regions that the solver must find, as far as they are known.
    pub grid: &'a Grid,
}

impl Borders<'_> {
    pub fn geometry(&self) -> &Geometry {
        self.rules.geometry()
    }

    pub fn has(&self, cell: Cell) -> bool {
        self.geometry().index(cell).is_some()
    }

    /// Whether two cells are in different regions, or just one of them is on the board.
    pub fn are_between(&self, first: Cell, second: Cell) -> bool {
        if !self.has(first) || !self.has(second) {
            return self.has(first) != self.has(second);
        }
        let labels = self.found_region(first).zip(self.found_region(second));
        self.rules.region(first) != self.rules.region(second)
            || labels.is_some_and(|(one, other)| one != other)
    }

    pub fn are_above(&self, cell: Cell) -> bool {
        self.are_between(cell, Cell::new(cell.row.wrapping_sub(1), cell.column))
    }

    pub fn are_left_of(&self, cell: Cell) -> bool {
        self.are_between(cell, Cell::new(cell.row, cell.column.wrapping_sub(1)))
    }

    fn found_region(&self, cell: Cell) -> Option<u8> {
        if self.grid.is_usual() {
            return None;
        }
        let label = self.rules.plan().region_labels()?.get(self.geometry().index(cell)?)?;
        self.grid.get(*label)
    }
}
