//! The numbers by which SudokuMaker names cells, edges, corners and places outside the grid.

use serde_json::Value;

use crate::sudoku::formats::read::values::fpuzzles::number;
use crate::sudoku::grid::{Cell, Geometry};
use crate::sudoku::rules::{Edge, ray, square_from};

/// The place with this number, in rows of this length.
fn at(value: &Value, columns: usize) -> Option<Cell> {
    Some(Cell::at(u16::try_from(number(value)?).ok()?.into(), columns))
}

pub(super) fn cells(numbers: &Value, geometry: &Geometry) -> Option<Vec<Cell>> {
    numbers.as_array()?.iter().map(|number| at(number, geometry.columns())).collect()
}

/// The lists of cells that are not empty.
pub(super) fn lines(lists: &Value, geometry: &Geometry) -> Option<Vec<Vec<Cell>>> {
    let mut lines =
        lists.as_array()?.iter().map(|list| cells(list, geometry)).collect::<Option<Vec<_>>>()?;
    lines.retain(|line| !line.is_empty());
    Some(lines)
}

/// The two cells at an edge, in reading order. Each row has the edges left of its cells, and then those below them.
pub(super) fn edge(number: &Value, geometry: &Geometry) -> Option<[Cell; 2]> {
    let Cell { row, column } = at(number, geometry.columns())?;
    let cell = Cell::new(row / 2, column);
    Some(if row % 2 == 0 { [cell.moved(0, -1)?, cell] } else { [cell, cell.moved(1, 0)?] })
}

/// The four cells around a corner.
pub(super) fn corner(number: &Value, geometry: &Geometry) -> Option<[Cell; 4]> {
    Some(square_from(at(number, geometry.columns() + 1)?.moved(-1, -1)?))
}

/// The end of a row or a column at which an outer cell stands.
pub(super) fn end_of_line(outer_cell: &Value, geometry: &Geometry) -> Option<Edge> {
    let Cell { row, column } = at(outer_cell, geometry.columns() + 2)?;
    match (row.checked_sub(1), column.checked_sub(1)) {
        (None, Some(column)) => Some(Edge::Top(column)),
        (Some(row), None) => Some(Edge::Left(row)),
        (Some(row), Some(column)) if row == geometry.rows() => Some(Edge::Bottom(column)),
        (Some(row), Some(column)) if column == geometry.columns() => Some(Edge::Right(row)),
        _ => None,
    }
}

/// The diagonal that runs into the grid from an outer cell. It rises to the right if the slope is 1, and falls if it is -1.
pub(super) fn diagonal(
    outer_cell: &Value,
    slope: &Value,
    geometry: &Geometry,
) -> Option<Vec<Cell>> {
    let place = at(outer_cell, geometry.columns() + 2)?;
    let slope = slope.as_i64().filter(|slope| slope.abs() == 1)? as isize;
    let from_step = |(down, across): (isize, isize)| {
        let first = place.moved(down - 1, across - 1).filter(|&cell| geometry.is_in_grid(cell))?;
        Some(ray(first, (down, across), geometry))
    };
    [(-slope, 1), (slope, -1)].into_iter().find_map(from_step)
}
