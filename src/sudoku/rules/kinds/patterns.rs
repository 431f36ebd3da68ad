//! Houses that follow from the shape of the boxes: windoku and disjoint groups.

use crate::sudoku::grid::Cell;
use crate::sudoku::rules::builder::RulesBuilder;
use crate::sudoku::rules::error::RulesError;
use crate::sudoku::rules::layout::Layout;

/// The further boxes of a windoku.
pub(crate) fn windows(side: usize) -> Result<Vec<Vec<Cell>>, RulesError> {
    let size = side.isqrt();
    if size * size != side {
        return Err(RulesError("windoku needs a side that is a square, such as 9".into()));
    }
    let line = |window: usize, offset: usize| 1 + window * (size + 1) + offset;
    let window = |at: Cell| {
        Cell::all(size)
            .map(|cell| Cell::new(line(at.row, cell.row), line(at.column, cell.column)))
            .collect()
    };
    Ok(Cell::all(size - 1).map(window).collect())
}

pub(super) fn add_disjoint_groups(
    plan: &RulesBuilder,
    layout: &mut Layout,
) -> Result<(), RulesError> {
    let needs_boxes = || RulesError("disjoint groups need rectangular boxes".into());
    let (rows, columns) = plan.box_shape().ok_or_else(needs_boxes)?;
    let place = |cell: &Cell| cell.row % rows * columns + cell.column % columns;
    for own in 0..plan.side {
        layout.all_different(Cell::all(plan.side).filter(|cell| place(cell) == own));
    }
    Ok(())
}
