//! The record of some rows, with what is doubtful or wrong about them.

use super::layout::{self, Doubt, Layout, Pending, Seen};
use super::row::Kind;
use super::{MOST_PENDING, assemble, spare};
use crate::sudoku::formats::read::context::Context;
use crate::sudoku::formats::read::judge::{Entry, Finding};
use crate::text::{Message, ParseError, Remedy};

pub(super) fn is_sound(entry: &Entry) -> bool {
    entry.puzzle().is_some_and(|puzzle| puzzle.clashes().is_empty())
}

/// The record of rows that are a whole grid, leave no doubt, and are answered without waiting.
pub(super) fn plainly_sound(pending: &[Pending], context: &mut Context) -> Option<Entry> {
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

pub(super) fn record(pending: &[Pending], layout: &Layout<'_>, context: &mut Context) -> Entry {
    let line = pending[layout.rows[0].at].line;
    let side = layout.rows.len();
    let puzzle = assemble::puzzle(pending, &layout.rows, side, &mut context.dialect);
    let mut entry = Entry::new(line, puzzle);
    spare::judge_layout(&mut entry, pending, layout);
    let is_framed = layout.rows.iter().all(|row| pending[row.at].row.starts_with_bar);
    let refuse = |cause: Message| Entry::invalid(ParseError::new(line, None, cause));
    let doubt = match layout.doubt.filter(|_| entry.puzzle().is_some()) {
        Some(Doubt::EitherEdge) => {
            let cause = "empty rows stand both above and below, so it is unclear which belong to the grid; write a 0 in those that do";
            return refuse(cause.into());
        }
        // Where the input has no other row, there is no other way to read it.
        Some(Doubt::EmptyEdge) if pending.len() == side && context.has_only_this_record() => {
            return entry;
        }
        Some(Doubt::EmptyEdge) => "whether an empty row at the top or bottom is a row of the grid",
        // A frame has its labels outside it.
        Some(Doubt::Labels) if is_sound(&entry) || is_framed => return entry,
        Some(Doubt::Frame) => "whether two lines without givens are rows or a frame",
        Some(Doubt::Labels)
            if [4, 6, 9, 16, 25].contains(&(side - 1)) && context.dialect.boxes.is_none() =>
        {
            let problem = format!(
                "this is a {side}×{side} grid whose givens clash, or a smaller one with damaged labels; if it is the first, give "
            );
            return refuse(Message::from(problem).remedy(Remedy::Boxes));
        }
        Some(Doubt::Labels) => "whether the first row or column has labels",
        None => return entry,
    };
    entry.add(Finding::of_layout(doubt));
    entry
}

/// Rows that do not come out even. In a long run, the sound grids at either end are spared.
pub(super) fn broken(pending: &[Pending], context: &mut Context) -> (usize, Option<Entry>) {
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
    let error =
        assemble::puzzle(pending, rows, side, &mut context.dialect).err().unwrap_or_else(uneven);
    (used, Some(Entry::new(line, Err(error))))
}
