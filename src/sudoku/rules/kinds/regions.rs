//! Rows, columns, boxes or jigsaw regions, and extra regions.

use std::collections::BTreeMap;

use crate::sudoku::constraints::Layout;
use crate::sudoku::grid::Cell;
use crate::sudoku::rules::builder::RulesBuilder;
use crate::sudoku::rules::error::RulesError;

/// What every grid has: its rows, its columns, and its boxes or jigsaw regions.
pub(super) fn add_basic(plan: &RulesBuilder, layout: &mut Layout) -> Result<(), RulesError> {
    let side = plan.side;
    (0..side).for_each(|row| layout.all_different((0..side).map(|at| Cell::new(row, at))));
    (0..side).for_each(|column| layout.all_different((0..side).map(|at| Cell::new(at, column))));
    let mut regions: BTreeMap<u16, Vec<Cell>> = BTreeMap::new();
    for (index, cell) in Cell::all(side).enumerate() {
        if let Some(label) = plan.region(index) {
            regions.entry(label).or_default().push(cell);
        }
    }
    regions.values().try_for_each(|cells| add(cells, layout))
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
