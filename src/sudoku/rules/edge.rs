//! The places of clues outside the grid.

use crate::sudoku::grid::{Cell, Geometry};

/// Where a clue stands outside the grid. The clue looks along a row or a column, numbered from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Edge {
    /// Above this column.
    Top(usize),
    /// Below this column.
    Bottom(usize),
    /// Left of this row.
    Left(usize),
    /// Right of this row.
    Right(usize),
}

impl Edge {
    /// The cells that the clue looks at, the nearest first.
    pub(crate) fn cells(self, geometry: &Geometry) -> Vec<Cell> {
        let length = match self {
            Self::Top(_) | Self::Bottom(_) => geometry.rows(),
            Self::Left(_) | Self::Right(_) => geometry.columns(),
        };
        let cell = |step: usize| match self {
            Self::Top(column) => Cell::new(step, column),
            Self::Bottom(column) => Cell::new(length - 1 - step, column),
            Self::Left(row) => Cell::new(row, step),
            Self::Right(row) => Cell::new(row, length - 1 - step),
        };
        (0..length.min(super::LARGEST_SIDE)).map(cell).collect()
    }

    /// The direction in which the clue looks, in rows down and columns across.
    pub(crate) fn step(self) -> (isize, isize) {
        match self {
            Self::Top(_) => (1, 0),
            Self::Bottom(_) => (-1, 0),
            Self::Left(_) => (0, 1),
            Self::Right(_) => (0, -1),
        }
    }

    /// The place from which just these cells are seen.
    pub(crate) fn of(cells: &[Cell], geometry: &Geometry) -> Option<Self> {
        let Cell { row, column } = *cells.first()?;
        let places = [Self::Top(column), Self::Bottom(column), Self::Left(row), Self::Right(row)];
        places
            .into_iter()
            .find(|edge| edge.cells(geometry) == cells && geometry.is_in_grid(cells[0]))
    }
}

/// The cells from the first to the edge, in steps of so many rows and columns.
pub(crate) fn ray(first: Cell, (down, across): (isize, isize), geometry: &Geometry) -> Vec<Cell> {
    let next = |cell: &Cell| cell.moved(down, across);
    let cells = std::iter::successors(Some(first), next);
    cells.take_while(|cell| geometry.is_in_grid(*cell)).collect()
}

/// The step along these cells, if they are a whole diagonal.
pub(crate) fn diagonal_step(cells: &[Cell], geometry: &Geometry) -> Option<(isize, isize)> {
    let first = *cells.first()?;
    let directions = [(1, 1), (1, -1), (-1, 1), (-1, -1)];
    directions.into_iter().find(|&(down, across)| {
        let before = first.moved(-down, -across);
        let starts_at_edge = before.is_none_or(|cell| !geometry.is_in_grid(cell));
        starts_at_edge && ray(first, (down, across), geometry) == cells
    })
}
