//! Houses that follow from the shape of the boxes: windoku, disjoint groups and Samurai.

use super::{AddResult, require};
use crate::sudoku::constraints::Layout;
use crate::sudoku::grid::geometry::SAMURAI_CORNERS;
use crate::sudoku::grid::{Cell, Geometry};
use crate::sudoku::rules::builder::RulesBuilder;
use crate::sudoku::rules::error::RulesError;

/// The further boxes of a windoku.
pub(crate) fn windows(side: usize) -> Result<Vec<Vec<Cell>>, RulesError> {
    let size = side.isqrt();
    if size * size != side {
        return Err(RulesError("windoku needs a side that is a square, such as 9".into()));
    }
    let mut windows = Vec::new();
    for window in Cell::all(size - 1) {
        let top = 1 + window.row * (size + 1);
        let left = 1 + window.column * (size + 1);
        let cells = Cell::all(size).map(|offset| Cell::new(top + offset.row, left + offset.column));
        windows.push(cells.collect());
    }
    Ok(windows)
}

pub(super) fn add_disjoint_groups(
    plan: &RulesBuilder,
    layout: &mut Layout,
) -> Result<(), RulesError> {
    let regions = plan.region_cells();
    let size = regions.first().map_or(0, Vec::len);
    let fill_the_grid = regions.len() * size == plan.geometry.grid_cell_count();
    if !fill_the_grid
        || regions.len() > layout.value_count
        || regions.iter().any(|cells| cells.len() != size)
    {
        return Err(RulesError("disjoint groups need boxes, or regions that fill the grid".into()));
    }
    for place in 0..size {
        let mut group = Vec::from_iter(regions.iter().map(|cells| cells[place]));
        group.sort_unstable();
        layout.all_different(group);
    }
    Ok(())
}

/// The rows and the columns of the five grids.
pub(super) fn add_samurai(layout: &mut Layout) -> AddResult {
    let has_the_board = layout.geometry.grid_cells().eq(Geometry::samurai().grid_cells());
    require(has_the_board && layout.value_count >= 9, "the board of a Samurai")?;
    for corner in SAMURAI_CORNERS {
        for line in 0..9 {
            layout.all_different(
                (0..9).map(|step| Cell::new(corner.row + line, corner.column + step)),
            );
            layout.all_different(
                (0..9).map(|step| Cell::new(corner.row + step, corner.column + line)),
            );
        }
    }
    Ok(())
}
