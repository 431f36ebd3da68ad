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
    let mut groups = vec![Vec::new(); plan.side];
    let mut met = vec![0; plan.side];
    for (index, cell) in Cell::all(plan.side).enumerate() {
        // With every cell in one of `side` regions, none of which is too large, all are full.
        let place = plan.region(index).and_then(|region| met.get_mut(usize::from(region)));
        let place = place.ok_or_else(|| {
            RulesError("disjoint groups need boxes, or regions that fill the grid".into())
        })?;
        groups[*place].push(cell);
        *place += 1;
    }
    groups.into_iter().for_each(|cells| layout.all_different(cells));
    Ok(())
}
