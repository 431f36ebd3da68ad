//! Rules on every two cells that are some move apart.

use crate::sudoku::rules::builder::RulesBuilder;
use crate::sudoku::rules::layout::Layout;

/// Each move that goes down, and is not within a row or a column.
pub(super) const KNIGHT: &[(usize, isize)] = &[(1, -2), (1, 2), (2, -1), (2, 1)];
pub(super) const KING: &[(usize, isize)] = &[(1, -1), (1, 1)];

pub(super) fn add_different(moves: &[(usize, isize)], plan: &RulesBuilder, layout: &mut Layout) {
    for &(down, across) in moves {
        for pair in layout.pairs(down, across) {
            let [first, second] = pair.map(|cell| plan.region(cell.row * plan.side + cell.column));
            if first.is_none() || first != second {
                layout.all_different(pair);
            }
        }
    }
}

pub(super) fn add_non_consecutive(layout: &mut Layout) {
    for pair in layout.pairs(0, 1).chain(layout.pairs(1, 0)) {
        layout
            .constraints
            .apart
            .push(pair.map(|cell| (cell.row * layout.side + cell.column) as u16));
    }
}
