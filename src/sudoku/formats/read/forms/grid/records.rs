//! The record of some rows, with what is doubtful or wrong about them.

use super::layout::{self, Doubt, Layout, Pending, Seen};
use super::row::Kind;
use super::{MOST_PENDING, assemble};
use crate::sudoku::formats::read::context::Context;
use crate::sudoku::formats::read::record::Record;
use crate::text::ParseError;

pub(super) fn is_sound(record: &Record) -> bool {
    record.puzzle().is_ok_and(|puzzle| puzzle.clashes().is_empty())
}

/// The record of rows that are a whole grid, leave no doubt, and are answered without waiting.
pub(super) fn plainly_sound(pending: &[Pending], context: &mut Context) -> Option<Record> {
    let (rows, width) = layout::view(pending);
    let leading = rows.iter().take_while(|row| row.kind == Kind::Empty).count();
    let own = Some(&rows[leading..])
        .filter(|own| own.len() == width && own[width - 1].at + 1 == pending.len())?;
    let may_be_frame = width == 9 && [3, 7].iter().all(|&at| own[at].kind != Kind::Cells)
        || own[0].kind != Kind::Cells && own[width / 2].kind != Kind::Cells;
    let is_plain = !may_be_frame
        && !own.iter().any(|row| row.kind == Kind::Empty)
        && !layout::seems_labelled(own);
    let layout = Layout { rows: own.to_vec(), used: pending.len(), title: None, doubt: None };
    is_plain.then(|| record(pending, &layout, context)).filter(is_sound)
}

pub(super) fn record(pending: &[Pending], layout: &Layout<'_>, context: &mut Context) -> Record {
    let (line, side) = (pending[layout.rows[0].at].line, layout.rows.len());
    let (note, left_out) = context.dialect.heeded(context.note.as_ref().map(|note| &*note.1));
    let mut record = Record::new(
        line,
        assemble::puzzle(pending, &layout.rows, side, note.as_deref(), &mut context.dialect),
    );
    left_out.iter().for_each(|name| record.leave_out(name));
    if let Some(title) = layout.title {
        record.set_id(pending[title].row.cells.iter().map(|cell| &*cell.0).collect());
    }
    let refuse = |cause: &str| Record::invalid(ParseError::new(line, None, cause));
    let warning = match layout.doubt.filter(|_| record.puzzle.is_ok()) {
        Some(Doubt::EitherEdge) => {
            return refuse(
                "empty rows stand both above and below, so it is unclear which belong to the grid; write a 0 in those that do",
            );
        }
        Some(Doubt::EmptyEdge) => {
            "an empty row at the top or bottom is taken for a row of the grid; if one has been lost, the answer is wrong"
        }
        Some(Doubt::Labels) if is_sound(&record) => return record,
        Some(Doubt::Frame) => {
            "two lines without givens are taken for rows; if they are the frame, the grid lacks rows and the answer is wrong"
        }
        Some(Doubt::Labels)
            if [4, 6, 9, 16, 25].contains(&(side - 1)) && context.dialect.boxes.is_none() =>
        {
            return refuse(&format!(
                "this is a {side}×{side} grid whose givens clash, or a smaller one with damaged labels; if it is the first, give --box"
            ));
        }
        Some(Doubt::Labels) => {
            "the givens clash, and the first row or column may be labels; if so, a line has been lost"
        }
        None => return record,
    };
    record.extras().warnings.push(warning.into());
    record
}

/// Rows that do not come out even. In a long run, the sound grids at either end are spared.
pub(super) fn broken(pending: &[Pending], context: &mut Context) -> (usize, Option<Record>) {
    let (mut rows, side) = layout::view(pending);
    let mut grid = |own: &[Seen<'_>]| {
        record(pending, &Layout { rows: own.to_vec(), used: 0, title: None, doubt: None }, context)
    };
    let mut used = pending.len();
    if rows.len() + 1 >= 2 * side {
        let first = grid(&rows[..side]);
        // A run that is only too long to hold has no fault to show.
        if is_sound(&first) || pending.len() >= MOST_PENDING {
            context.is_adrift |= pending.len() < MOST_PENDING;
            return (rows[side - 1].at + 1, Some(first));
        }
        while rows.len() > side && is_sound(&grid(&rows[rows.len() - side..])) {
            used = rows[rows.len() - side].at;
            rows.truncate(rows.len() - side);
        }
    }
    let Some(first) = rows.iter().position(|row| row.kind != Kind::Empty) else {
        return (used, None);
    };
    let rows = &rows[first..=rows.iter().rposition(|row| row.kind != Kind::Empty).unwrap_or(first)];
    let line = pending[rows[0].at].line;
    let uneven = || {
        ParseError::new(
            line,
            None,
            "blank or empty lines part these rows, and it is unclear whether they are one grid",
        )
    };
    let error = assemble::puzzle(pending, rows, side, None, &mut context.dialect)
        .err()
        .unwrap_or_else(uneven);
    (used, Some(Record::new(line, Err(error))))
}
