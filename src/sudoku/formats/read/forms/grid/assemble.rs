//! Makes a puzzle of rows.

use super::layout::{Pending, Seen};
use crate::sudoku::formats::read::dialect::{Dialect, Fault};
use crate::sudoku::formats::read::syntax::cells::is_jigsaw;
use crate::sudoku::grid::Alphabet;
use crate::sudoku::grid::alphabet::NO_CANDIDATE;
use crate::sudoku::grid::digits::{self, Digits};
use crate::sudoku::model::Puzzle;
use crate::sudoku::rules::Rules;
use crate::text::{ParseError, quoted};

pub(super) fn puzzle(
    pending: &[Pending],
    rows: &[Seen<'_>],
    side: usize,
    dialect: &mut Dialect,
) -> Result<Puzzle, ParseError> {
    let fault = |row: &Seen<'_>, cause: String| ParseError::new(pending[row.at].line, None, cause);
    if let Some(odd) = rows.iter().find(|row| row.cells.len() != side) {
        return Err(fault(
            odd,
            format!("this row has {} cells, but the others have {side}", odd.cells.len()),
        ));
    } else if let [only] = rows {
        return Err(fault(
            only,
            format!("found {side} cells, but a puzzle has 81, or another square number"),
        ));
    } else if rows.len() != side {
        return Err(fault(
            &rows[0],
            format!("the grid has {} rows of {side} cells; it needs {side}", rows.len()),
        ));
    }
    let cells =
        Vec::from_iter(rows.iter().flat_map(|row| row.cells).map(|cell| cell.text.as_bytes()));
    if maps_regions(rows) {
        let cause = "this seems to map the regions of a jigsaw, which are not enforced in this form; put the labels after the cells on one line";
        return Err(fault(&rows[0], cause.into()));
    }
    let plan = Rules::builder(side);
    let puzzle = if side <= 9 && cells.iter().any(|cell| cell.len() > 1) {
        candidates(&cells, side).and_then(|marks| dialect.marked(&marks, plan))
    } else {
        dialect.puzzle(&cells, rows.iter().all(|row| pending[row.at].row.is_spaced), plan)
    };
    puzzle.map_err(|Fault { cell, cause }| {
        match cell.map(|cell| (rows[cell / side], cell % side)) {
            Some((row, column)) => {
                ParseError::new(pending[row.at].line, Some(row.cells[column].start + 1), cause)
            }
            None => ParseError::new(pending[rows[0].at].line, None, cause),
        }
    })
}

pub(super) fn maps_regions(rows: &[Seen<'_>]) -> bool {
    let cells = || rows.iter().flat_map(|row| row.cells);
    cells().all(|cell| cell.text.len() == 1)
        && is_jigsaw(&Vec::from_iter(cells().flat_map(|cell| cell.text.bytes())))
}

fn candidates(cells: &[&[u8]], side: usize) -> Result<Vec<Digits>, Fault> {
    let value = |symbol: &[u8]| Alphabet::Digits.read(symbol, side);
    let set = |text: &[u8]| match text {
        // What a player has entered is no clue.
        [b'u', _] => Some(digits::all(side)),
        _ if value(text) == Some(0) => Some(digits::all(side)),
        _ if text == NO_CANDIDATE.as_bytes() => Some(0),
        _ => text.chunks(1).try_fold(0, |set, symbol| {
            let own = digits::only(value(symbol).filter(|&value| value > 0)?);
            (set & own == 0).then_some(set | own)
        }),
    };
    let fault = |cell, text| Fault {
        cell: Some(cell),
        cause: format!("{} is neither a value nor a list of candidates", quoted(text)).into(),
    };
    cells
        .iter()
        .enumerate()
        .map(|(cell, text)| set(text).ok_or_else(|| fault(cell, text)))
        .collect()
}
