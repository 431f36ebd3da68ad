//! Rows, columns, boxes or jigsaw regions, and extra regions.

use std::collections::BTreeMap;

use crate::sudoku::constraints::Layout;
use crate::sudoku::grid::Cell;
use crate::sudoku::rules::builder::RulesBuilder;
use crate::sudoku::rules::error::RulesError;

/// What every grid has: its rows, its columns, and its boxes or jigsaw regions.
pub(super) fn add_basic(plan: &RulesBuilder, layout: &mut Layout) -> Result<(), RulesError> {
    let side = plan.side;
    for row in 0..side {
        layout.all_different((0..side).map(|column| Cell::new(row, column)));
    }
    for column in 0..side {
        layout.all_different((0..side).map(|row| Cell::new(row, column)));
    }
    let mut regions: BTreeMap<u16, Vec<Cell>> = BTreeMap::new();
    for (index, cell) in Cell::all(side).enumerate() {
        if let Some(label) = plan.region(index) {
            regions.entry(label).or_default().push(cell);
        }
    }
    for cells in regions.values() {
        add(cells, layout)?;
    }
    Ok(())
}

pub(super) fn add(cells: &[Cell], layout: &mut Layout) -> Result<(), RulesError> {
    let size = cells.len();
    let side = layout.side;
    if size > side {
        let first = cells[0];
        return Err(RulesError(format!(
            "the region of {first} has {size} cells, but there are only {side} values"
        )));
    }
    layout.all_different(cells.iter().copied());
    Ok(())
}
