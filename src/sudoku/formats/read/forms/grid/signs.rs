//! The signs between the cells of a futoshiki.

use super::layout::{PendingRow, RowView};
use crate::sudoku::grid::Cell;
use crate::sudoku::model::Puzzle;
use crate::sudoku::rules::{RulesBuilder, Variant};

/// A greater cell, and a lesser one.
type Sign = (Cell, Cell);

/// The signs of a square of rows. `None` if it has none, has a frame, or has one that is not plainly between two cells.
pub(super) fn read(pending: &[PendingRow], rows: &[RowView<'_>]) -> Option<Vec<Sign>> {
    let mut signs = Vec::new();
    for (number, row) in rows.iter().enumerate() {
        for (column, cell) in row.cells.iter().enumerate().skip(1) {
            let left = Cell::new(number, column - 1);
            let right = Cell::new(number, column);
            // A sign that clings to one cell, or has a field to itself, may stand in place of a digit.
            let is_centred =
                cell.gap.starts_with(' ') == cell.gap.ends_with(' ') && !cell.gap.contains('\t');
            match cell.gap.trim_ascii() {
                "" => {}
                _ if !is_centred => return None,
                ">" => signs.push((left, right)),
                "<" => signs.push((right, left)),
                _ => return None,
            }
        }
    }
    for (number, pair) in rows.windows(2).enumerate() {
        let line = &pending[pair[1].at].frame_above;
        // A gap as well may stand for a second line of signs.
        let is_parted = pending[pair[0].at].has_gap || pair[1].at > pair[0].at + 1;
        for (at, &symbol) in
            line.iter().enumerate().filter(|(_, symbol)| !symbol.is_ascii_whitespace())
        {
            let column = pair[0].cells.iter().position(|cell| cell.start == at)?;
            let upper = Cell::new(number, column);
            let lower = Cell::new(number + 1, column);
            match symbol {
                _ if is_parted || pair[1].cells.get(column)?.start != at => return None,
                b'v' | b'V' => signs.push((upper, lower)),
                b'^' => signs.push((lower, upper)),
                _ => return None,
            }
        }
    }
    if signs.is_empty() { None } else { Some(signs) }
}

/// Adds the signs to a plan with the usual boxes, and removes those unless the caller has asked for boxes. Signs
/// on all edges within the boxes, and on no other, are a greater-than Sudoku, which keeps them too.
pub(super) fn add(mut plan: RulesBuilder, signs: &[Sign], has_stated_boxes: bool) -> RulesBuilder {
    let side = plan.geometry().rows();
    let fills_the_boxes = plan.box_shape().is_some_and(|(rows, columns)| {
        let edges_of_a_box = rows * (columns - 1) + columns * (rows - 1);
        signs.len() == side * edges_of_a_box
            && signs.iter().all(|&(greater, less)| plan.region(greater) == plan.region(less))
    });
    if !has_stated_boxes && !fills_the_boxes {
        plan = plan.variant(Variant::Latin);
    }
    signs.iter().fold(plan, |plan, &(greater, less)| plan.greater(greater, less))
}

/// Whether a puzzle that was read as a futoshiki could as well be a Sudoku with a few signs. A futoshiki rests on its
/// signs, and a Sudoku on its givens.
pub(super) fn may_lack_its_boxes(puzzle: &Puzzle, signs: &[Sign]) -> bool {
    let plan = puzzle.rules().plan();
    plan.box_shape().is_none()
        && plan.branch().box_shape().is_some()
        && puzzle.givens().filled() > signs.len()
}
