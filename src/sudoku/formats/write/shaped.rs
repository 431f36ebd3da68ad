//! The line of a puzzle on any geometry, as in `(0-2)1../.[01].+..`.
//!
//! The values stand in brackets. The rows follow, with `/` between them and `~` for a hole. Each group of extra
//! cells follows a `+`. Pencil marks stand in square brackets.

use crate::sudoku::grid::Cell;
use crate::sudoku::model::Puzzle;

pub(super) fn line(puzzle: &Puzzle) -> String {
    let geometry = puzzle.givens().geometry();
    let rectangle = Vec::from_iter(
        (0..geometry.rows() * geometry.columns()).map(|at| Cell::at(at, geometry.columns())),
    );
    let mut groups = vec![rows(puzzle, &rectangle)];
    groups.extend(geometry.extra_groups().iter().map(|cells| rows(puzzle, cells)));
    format!("({}-{}){}", geometry.least(), geometry.greatest(), groups.join("+"))
}

fn rows(puzzle: &Puzzle, cells: &[Cell]) -> String {
    let write_row =
        |row: &[Cell]| String::from_iter(row.iter().map(|&cell| contents(puzzle, cell)));
    Vec::from_iter(cells.chunk_by(|cell, next| cell.row == next.row).map(write_row)).join("/")
}

fn contents(puzzle: &Puzzle, cell: Cell) -> String {
    let givens = puzzle.givens();
    if givens.geometry().index(cell).is_none() {
        return "~".into();
    }
    let candidates = Vec::from_iter(puzzle.allowed(cell).map(|value| givens.symbol(value)));
    let count_without_marks = if givens.get(cell).is_some() { 1 } else { givens.side() };
    if candidates.len() == count_without_marks {
        givens.symbol_at(cell)
    } else {
        format!("[{}]", candidates.concat())
    }
}
