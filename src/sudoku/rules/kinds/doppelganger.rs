//! Doppelganger: each row, column and region has a 0, and so lacks one digit, which an extra cell holds.

use super::nested::add_branches;
use super::{AddResult, require};
use crate::sudoku::constraints::Layout;
use crate::sudoku::grid::Cell;
use crate::sudoku::rules::{RulesBuilder, each_once};

/// `lacking` are the cells for the digit that each row lacks, then those of the columns, then of the regions.
pub(super) fn add(lacking: &[Cell], plan: &RulesBuilder, layout: &mut Layout) -> AddResult {
    let geometry = &plan.geometry;
    let side = geometry.rows();
    let is_square = geometry.columns() == side && !geometry.has_holes() && layout.has_lines;
    require(
        is_square && geometry.values() == (0..=side as u8),
        "a square with the values from 0 to its side",
    )?;
    let regions = plan.region_cells();
    require(
        regions.len() == side && regions.iter().all(|cells| cells.len() == side),
        "boxes or regions as long as a row",
    )?;
    let are_distinct = each_once(lacking).len() == lacking.len();
    let are_extra = are_distinct
        && lacking.len() == 3 * side
        && !lacking.iter().any(|&cell| geometry.is_in_grid(cell));
    require(are_extra, "an extra cell for each row, column and region")?;

    let zero = layout.only(0);
    let houses_of = |cell: Cell| {
        [cell.row, side + cell.column, 2 * side + plan.region(cell).map_or(0, usize::from)]
    };
    for (house, &extra) in lacking.iter().enumerate() {
        let cells = geometry.grid_cells().filter(|&cell| houses_of(cell).contains(&house));
        layout.all_different(cells.chain([extra]));
        layout.restrict(extra, !zero);
    }
    for of_one_kind in lacking.chunks(side) {
        // These hold every digit, which a choice knows and a mere group does not.
        let digits = layout.those(|value| value > 0);
        super::sets::add_choice(layout.numbers(of_one_kind.iter().copied()), vec![digits], layout)?;
    }
    if let Some((rows, columns)) = plan.box_shape() {
        hint_bands(&layout.numbers(lacking.iter().copied()), rows, columns, layout);
    }
    for cell in geometry.grid_cells() {
        let add = |holds_zero: bool, inner: &mut Layout| {
            if holds_zero {
                inner.restrict(cell, zero);
                inner.all_different(houses_of(cell).map(|house| lacking[house]));
            } else {
                inner.restrict(cell, !zero);
            }
            Ok(())
        };
        add_branches([false, true], add, layout)?;
    }
    Ok(())
}

/// Tells the search that the rows of a band lack the same digits as its boxes, and so do the columns of a stack.
fn hint_bands(lacking: &[u16], box_rows: usize, box_columns: usize, layout: &mut Layout) {
    let side = box_rows * box_columns;
    let of_boxes = &lacking[2 * side..];
    // A band has as many boxes as rows.
    for (rows, boxes) in lacking[..side].chunks(box_rows).zip(of_boxes.chunks(box_rows)) {
        layout.same_values.push([rows.to_vec(), boxes.to_vec()]);
    }
    for (stack, columns) in lacking[side..2 * side].chunks(box_columns).enumerate() {
        let boxes = of_boxes[stack..].iter().copied().step_by(box_rows);
        layout.same_values.push([columns.to_vec(), boxes.collect()]);
    }
}
