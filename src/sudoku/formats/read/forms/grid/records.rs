//! The record of some rows, with what is doubtful or wrong about them.

use super::layout::{self, Ambiguity, Layout, PendingRow, RowView};
use super::row::RowKind;
use super::{Cut, MOST_PENDING, annotations, assemble};
use crate::sudoku::formats::read::context::Context;
use crate::sudoku::formats::read::judge::{Entry, Finding};
use crate::text::{Message, ParseError, Remedy};

pub(super) fn is_sound(entry: &Entry) -> bool {
    entry.puzzle().is_some_and(|puzzle| puzzle.clashes().is_empty())
}

/// The record of rows that are a whole grid, leave no doubt, and are answered without waiting.
pub(super) fn plainly_sound(pending: &[PendingRow], context: &mut Context) -> Option<Entry> {
    let (rows, width) = layout::view(pending);
    let leading = rows.iter().take_while(|row| row.kind == RowKind::Empty).count();
    let grid = &rows[leading..];
    if grid.len() != width || grid[width - 1].at + 1 != pending.len() {
        return None;
    }
    let may_be_line = |at: usize| grid[at].kind != RowKind::Cells;
    let may_have_frame = (width == 9 && may_be_line(3) && may_be_line(7))
        || (may_be_line(0) && may_be_line(width / 2));
    let has_empty_row = grid.iter().any(|row| row.kind == RowKind::Empty);
    if may_have_frame || has_empty_row || layout::seems_labelled(grid) {
        return None;
    }
    let layout = Layout { rows: grid.to_vec(), used: pending.len(), title: None, ambiguity: None };
    let entry = record(pending, &layout, context);
    is_sound(&entry).then_some(entry)
}

pub(super) fn record(pending: &[PendingRow], layout: &Layout<'_>, context: &mut Context) -> Entry {
    let line = pending[layout.rows[0].at].line;
    let side = layout.rows.len();
    let puzzle = assemble::puzzle(pending, &layout.rows, side, &mut context.dialect);
    let mut entry = Entry::new(line, puzzle);
    annotations::judge_layout(&mut entry, pending, layout);
    if entry.puzzle().is_none() {
        return entry;
    }
    let is_framed = layout.rows.iter().all(|row| pending[row.at].row.starts_with_bar);
    let refuse = |cause: Message| Entry::invalid(ParseError::new(line, None, cause));
    let doubt = match layout.ambiguity {
        Some(Ambiguity::EitherEdge) => {
            let cause = "empty rows stand both above and below, so it is unclear which belong to the grid; write a 0 in those that do";
            return refuse(cause.into());
        }
        // Where the input has no other row, there is no other way to read it.
        Some(Ambiguity::EmptyEdge) if pending.len() == side && context.has_only_this_record() => {
            return entry;
        }
        Some(Ambiguity::EmptyEdge) => {
            "whether an empty row at the top or bottom is a row of the grid"
        }
        // A frame has its labels outside it.
        Some(Ambiguity::Labels) if is_sound(&entry) || is_framed => return entry,
        Some(Ambiguity::Frame) => "whether two lines without givens are rows or a frame",
        Some(Ambiguity::Labels)
            if [4, 6, 9, 16, 25].contains(&(side - 1)) && context.dialect.boxes.is_none() =>
        {
            let problem = format!(
                "this is a {side}×{side} grid whose givens clash, or a smaller one with damaged labels; if it is the first, give "
            );
            return refuse(Message::from(problem).remedy(Remedy::Boxes));
        }
        Some(Ambiguity::Labels) => "whether the first row or column has labels",
        None => return entry,
    };
    entry.add(Finding::of_layout(doubt));
    entry
}

/// Rows that do not come out even. In a long run, the sound grids at either end are spared.
pub(super) fn broken(pending: &[PendingRow], context: &mut Context) -> Cut {
    let (mut rows, side) = layout::view(pending);
    let mut grid = |grid_rows: &[RowView<'_>]| {
        record(
            pending,
            &Layout { rows: grid_rows.to_vec(), used: 0, title: None, ambiguity: None },
            context,
        )
    };
    let mut used = pending.len();
    if rows.len() + 1 >= 2 * side {
        let first = grid(&rows[..side]);
        // A run that is only too long to hold has no fault to show.
        if is_sound(&first) || pending.len() >= MOST_PENDING {
            context.has_lost_grid_boundary |= pending.len() < MOST_PENDING;
            return Cut { used: rows[side - 1].at + 1, entry: Some(first) };
        }
        while rows.len() > side && is_sound(&grid(&rows[rows.len() - side..])) {
            used = rows[rows.len() - side].at;
            rows.truncate(rows.len() - side);
        }
    }
    let is_filled = |row: &RowView<'_>| row.kind != RowKind::Empty;
    let Some(first) = rows.iter().position(is_filled) else { return Cut { used, entry: None } };
    let last = rows.iter().rposition(is_filled).unwrap_or(first);
    let rows = &rows[first..=last];
    let line = pending[rows[0].at].line;
    let error = match assemble::puzzle(pending, rows, side, &mut context.dialect) {
        Err(error) => error,
        Ok(_) => {
            let cause =
                "blank or empty lines part these rows, and it is unclear whether they are one grid";
            ParseError::new(line, None, cause)
        }
    };
    Cut { used, entry: Some(Entry::new(line, Err(error))) }
}
