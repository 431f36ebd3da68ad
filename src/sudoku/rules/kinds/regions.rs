//! Rows, columns, boxes or jigsaw regions, and extra regions.

use crate::sudoku::constraints::Layout;
use crate::sudoku::grid::Cell;
use crate::sudoku::rules::Edge;
use crate::sudoku::rules::builder::RulesBuilder;
use crate::sudoku::rules::error::RulesError;

/// What every grid has: its rows, its columns, and its boxes or jigsaw regions.
pub(super) fn add_basic(plan: &RulesBuilder, layout: &mut Layout) -> Result<(), RulesError> {
    let geometry = &plan.geometry;
    if plan.has_lines() {
        for row in 0..geometry.rows() {
            add_line("row", Edge::Left(row), layout)?;
        }
        layout.row_houses = layout.houses.len();
        for column in 0..geometry.columns() {
            add_line("column", Edge::Top(column), layout)?;
        }
        layout.line_houses = layout.houses.len();
    }
    for cells in plan.region_cells() {
        add(&cells, layout)?;
    }
    Ok(())
}

fn add_line(name: &str, edge: Edge, layout: &mut Layout) -> Result<(), RulesError> {
    let mut cells = edge.cells(&layout.geometry);
    cells.retain(|&cell| layout.geometry.is_in_grid(cell));
    add_named_area(name, &cells, layout)
}

pub(super) fn add(cells: &[Cell], layout: &mut Layout) -> Result<(), RulesError> {
    add_named_area("region", cells, layout)
}

fn add_named_area(name: &str, cells: &[Cell], layout: &mut Layout) -> Result<(), RulesError> {
    let size = cells.len();
    let value_count = layout.value_count;
    if size > value_count {
        let first = cells[0];
        return Err(RulesError(format!(
            "the {name} of {first} has {size} cells, but there are only {value_count} values"
        )));
    }
    layout.all_different(cells.iter().copied());
    Ok(())
}
