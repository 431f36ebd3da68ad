//! Makes a puzzle of rows.

use super::layout::{PendingRow, RowView};
use super::signs;
use crate::sudoku::formats::read::dialect::{Dialect, Fault, Spacing};
use crate::sudoku::formats::read::syntax::cells::is_jigsaw;
use crate::sudoku::grid::Alphabet;
use crate::sudoku::grid::alphabet::NO_CANDIDATE;
use crate::sudoku::grid::digits::{self, Digits};
use crate::sudoku::model::Puzzle;
use crate::sudoku::rules::Rules;
use crate::text::{ParseError, quoted};

pub(super) fn puzzle(
    pending: &[PendingRow],
    rows: &[RowView<'_>],
    side: usize,
    dialect: &mut Dialect,
) -> Result<Puzzle, ParseError> {
    let error_in =
        |row: &RowView<'_>, cause: String| ParseError::new(pending[row.at].line, None, cause);
    if let Some(odd) = rows.iter().find(|row| row.cells.len() != side) {
        let cause = format!("this row has {} cells, but the others have {side}", odd.cells.len());
        return Err(error_in(odd, cause));
    }
    if let [only] = rows {
        let cause = format!("found {side} cells, but a puzzle has 81, or another square number");
        return Err(error_in(only, cause));
    }
    if rows.len() != side {
        let cause = format!("the grid has {} rows of {side} cells; it needs {side}", rows.len());
        return Err(error_in(&rows[0], cause));
    }
    if maps_regions(rows) {
        let cause = "this seems to map the regions of a jigsaw, which are not enforced in this form; put the labels after the cells on one line";
        return Err(error_in(&rows[0], cause.into()));
    }
    let cells =
        Vec::from_iter(rows.iter().flat_map(|row| row.cells).map(|cell| cell.text.as_bytes()));
    let mut plan = Rules::builder(side);
    if let Some(signs) = signs::read(pending, rows) {
        plan = signs::add(plan, &signs, dialect.boxes.is_some());
    }
    let puzzle = if side <= 9 && cells.iter().any(|cell| cell.len() > 1) {
        candidates(&cells, side).and_then(|marks| dialect.marked(&marks, plan))
    } else {
        let is_spaced = rows.iter().all(|row| pending[row.at].row.is_spaced);
        let spacing = if is_spaced { Spacing::Separated } else { Spacing::Packed };
        dialect.puzzle(&cells, spacing, plan)
    };
    puzzle.map_err(|fault| {
        let Some(cell) = fault.cell else { return fault.on_line(pending[rows[0].at].line) };
        let row = rows[cell / side];
        let column = row.cells[cell % side].start + 1;
        ParseError::new(pending[row.at].line, Some(column), fault.cause)
    })
}

pub(super) fn maps_regions(rows: &[RowView<'_>]) -> bool {
    let cells = || rows.iter().flat_map(|row| row.cells);
    cells().all(|cell| cell.text.len() == 1)
        && is_jigsaw(&Vec::from_iter(cells().flat_map(|cell| cell.text.bytes())))
}

fn candidates(cells: &[&[u8]], side: usize) -> Result<Vec<Digits>, Fault> {
    let mut sets = Vec::with_capacity(cells.len());
    for (cell, text) in cells.iter().enumerate() {
        let Some(set) = candidates_of_cell(text, side) else {
            let cause = format!("{} is neither a value nor a list of candidates", quoted(text));
            return Err(Fault::at(cell, cause));
        };
        sets.push(set);
    }
    Ok(sets)
}

fn candidates_of_cell(text: &[u8], side: usize) -> Option<Digits> {
    let value_of = |symbol: &[u8]| Alphabet::Digits.read(symbol, side);
    // What a player has entered is no clue.
    let is_entry = matches!(text, [b'u', _]);
    if is_entry || value_of(text) == Some(0) {
        return Some(digits::all(side));
    }
    if text == NO_CANDIDATE.as_bytes() {
        return Some(0);
    }
    let mut set: Digits = 0;
    for symbol in text.chunks(1) {
        let candidate = digits::only(value_of(symbol).filter(|&value| value > 0)?);
        if set & candidate != 0 {
            return None;
        }
        set |= candidate;
    }
    Some(set)
}
