//! Rules in which one cell says where a value stands.

use super::{Added, needs};
use crate::sudoku::constraints::{Constraint, Layout, Table};
use crate::sudoku::grid::{Cell, digits};
use crate::sudoku::rules::RulesBuilder;

/// The cell at `place` says where among the cells, which all differ, the target stands.
pub(super) fn add_pointer(cells: &[u16], place: usize, target: u8, layout: &mut Layout) {
    let all = digits::all(layout.side);
    let mut table = Table::new(cells);
    let only_if = |is_here, value| if is_here { digits::only(value) } else { !digits::only(value) };
    for aim in 0..cells.len() {
        table.add(|at| all & only_if(at == aim, target) & only_if(at == place, aim as u8 + 1), 0);
    }
    layout.add(Constraint::Table(table));
}

/// The cell says where among the cells the number of its own place stands.
pub(super) fn add_in(cells: &[Cell], cell: Cell, layout: &mut Layout) {
    let place = cells.iter().take_while(|&&own| own != cell).count();
    add_pointer(&layout.numbers(cells.iter().copied()), place, place as u8 + 1, layout);
}

pub(super) fn add_in_region(cell: Cell, plan: &RulesBuilder, layout: &mut Layout) -> Added {
    let region = |cell: Cell| plan.region(cell.row * plan.side + cell.column);
    needs(region(cell).is_some(), "a box or a region")?;
    let cells = Cell::all(plan.side).filter(|&other| region(other) == region(cell));
    add_in(&Vec::from_iter(cells), cell, layout);
    Ok(())
}

pub(super) fn add_value_index(cells: &[u16], layout: &mut Layout) {
    let side = layout.side;
    let mut table = Table::new(&cells[..cells.len().min(side + 2)]);
    for (distance, value) in
        (1..table.cells.len() - 1).flat_map(|d| (1..=side).map(move |v| (d, v)))
    {
        let set = |at: usize| match at {
            1 => digits::only(distance as u8),
            _ if at == 0 || at == 1 + distance => digits::only(value as u8),
            _ => digits::all(side),
        };
        table.add(set, 0);
    }
    layout.add(Constraint::Table(table));
}
