//! Houses that follow from the shape of the boxes: windoku and disjoint groups.

use crate::sudoku::constraints::Layout;
use crate::sudoku::grid::Cell;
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
    let mut groups = vec![Vec::new(); plan.side];
    // For each region, how many of its cells have been put in a group.
    let mut grouped = vec![0; plan.side];
    for (index, cell) in Cell::all(plan.side).enumerate() {
        // With every cell in one of `side` regions, none of which is too large, all are full.
        let region = plan.region(index).map(usize::from).filter(|&region| region < plan.side);
        let Some(region) = region else {
            return Err(RulesError(
                "disjoint groups need boxes, or regions that fill the grid".into(),
            ));
        };
        groups[grouped[region]].push(cell);
        grouped[region] += 1;
    }
    for group in groups {
        layout.all_different(group);
    }
    Ok(())
}
