//! Rules in which one cell says where a value stands.

use super::{AddResult, require};
use crate::sudoku::constraints::{Constraint, Layout, Table};
use crate::sudoku::grid::{Cell, digits};
use crate::sudoku::rules::RulesBuilder;

/// The cell at the position `pointer` says where among the cells, which all differ, the value
/// `target` stands.
pub(super) fn add_pointer(cells: &[u16], pointer: usize, target: u8, layout: &mut Layout) {
    let all = digits::all(layout.value_count);
    let mut table = Table::new(cells);
    for target_position in 0..cells.len() {
        let target_set = layout.only(target.into());
        let pointer_set = layout.only(target_position + 1);
        // Each of the two values stands at its position, and nowhere else.
        let allowed_at = |position: usize| {
            let by_target = if position == target_position { target_set } else { !target_set };
            let by_pointer = if position == pointer { pointer_set } else { !pointer_set };
            all & by_target & by_pointer
        };
        table.add(allowed_at, 0);
    }
    layout.add(Constraint::Table(table));
}

/// The indexer, a cell of the house, says where in the house the number of its own position stands.
pub(super) fn add_indexer(house: &[Cell], indexer: Cell, layout: &mut Layout) {
    let position = house.iter().position(|&cell| cell == indexer).expect("the house has the cell");
    let cells = layout.numbers(house.iter().copied());
    add_pointer(&cells, position, position as u8 + 1, layout);
}

pub(super) fn add_box_indexer(
    indexer: Cell,
    plan: &RulesBuilder,
    layout: &mut Layout,
) -> AddResult {
    let region = |cell: Cell| plan.region(cell);
    require(region(indexer).is_some(), "a box or a region")?;
    let house = plan.geometry.grid_cells().filter(|&cell| region(cell) == region(indexer));
    add_indexer(&Vec::from_iter(house), indexer, layout);
    Ok(())
}

/// The first value comes again, as many cells past the second cell as the second cell says.
pub(super) fn add_value_index(cells: &[u16], layout: &mut Layout) {
    let values = layout.geometry.values();
    let reachable = &cells[..cells.len().min(usize::from(*values.end()) + 2)];
    let mut table = Table::new(reachable);
    for distance in 1..reachable.len() - 1 {
        for value in values.clone() {
            let allowed_at = |position: usize| match position {
                1 => layout.only(distance),
                _ if position == 0 || position == 1 + distance => layout.only(value.into()),
                _ => digits::all(layout.value_count),
            };
            table.add(allowed_at, 0);
        }
    }
    layout.add(Constraint::Table(table));
}
