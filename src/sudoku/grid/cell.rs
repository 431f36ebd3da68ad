//! The places in a grid.

use std::fmt;

/// A place in a grid. It displays as `r1c1` for row 0 and column 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The row, from 0 at the top.
    pub row: usize,
    /// The column, from 0 at the left.
    pub column: usize,
}

impl Cell {
    /// The cell in this row and column, both from 0.
    pub fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }

    /// The cell at a position in reading order, in rows of this many columns.
    pub(crate) fn at(index: usize, columns: usize) -> Self {
        Self::new(index / columns, index % columns)
    }

    /// Every cell of a square, in reading order.
    pub(crate) fn all(side: usize) -> impl Iterator<Item = Self> + Clone {
        (0..side * side).map(move |index| Self::at(index, side))
    }

    /// The cell that is written like `r1c1` or `R1C1`.
    pub(crate) fn named(name: &str) -> Option<Self> {
        let (row, column) = name.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
        let line = |number: &str| number.parse::<usize>().ok()?.checked_sub(1);
        Some(Self::new(line(row)?, line(column)?))
    }

    /// The cell so many rows down and columns across, unless that is above or left of the grid.
    pub(crate) fn moved(self, down: isize, across: isize) -> Option<Self> {
        Some(Self::new(self.row.checked_add_signed(down)?, self.column.checked_add_signed(across)?))
    }

    /// Whether two cells share an edge.
    pub(crate) fn touches(self, other: Self) -> bool {
        let down = self.row.abs_diff(other.row);
        let across = self.column.abs_diff(other.column);
        matches!((down, across), (0, 1) | (1, 0))
    }

    /// The cell's position in reading order, if it is inside a square of this side.
    pub(crate) fn index(self, side: usize) -> Option<usize> {
        (self.row < side && self.column < side).then(|| self.row * side + self.column)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row.saturating_add(1), self.column.saturating_add(1))
    }
}
