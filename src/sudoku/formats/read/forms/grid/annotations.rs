//! Gives the judge all that the lines of a grid have beside its cells.

use super::layout::{self, Layout, PendingRow, RowView};
use super::row::{RowCell, RowKind};
use super::{assemble, signs};
use crate::sudoku::formats::read::context::Context;
use crate::sudoku::formats::read::judge::frame::Gap;
use crate::sudoku::formats::read::judge::{ENTRIES, Entry, Finding, Kind, Place};
use crate::text::HeldLine;

/// Keeps a text for the judge, unless it only draws a frame.
pub(super) fn note(remarks: &mut Vec<HeldLine>, number: u64, text: &[u8]) {
    /// An endless comment must not fill the memory.
    const MOST_REMARKS: usize = 1000;
    if text.iter().any(u8::is_ascii_alphanumeric) && remarks.len() < MOST_REMARKS {
        remarks.push(HeldLine { number, raw: text.to_vec() });
    }
}

/// Keeps what follows the cells of a row for the judge, unless it only draws a frame.
pub(super) fn note_end_of_row(remarks: &mut Vec<HeldLine>, number: u64, text: &[u8]) {
    if is_lone_sign(text) {
        remarks.push(HeldLine { number, raw: text.to_vec() });
    } else {
        note(remarks, number, text);
    }
}

fn is_lone_sign(text: &[u8]) -> bool {
    matches!(text.trim_ascii(), b"<" | b">")
}

/// Judges the words around the rows of a record, and a player's entries in them.
pub(super) fn judge_rows(entry: &mut Entry, rows: &[PendingRow]) {
    for remark in rows.iter().flat_map(|row| &row.remarks) {
        if is_lone_sign(&remark.raw) {
            entry.refuse_frame("a sign after the last cell of a row");
            continue;
        }
        let is_comment = matches!(remark.raw.trim_ascii(), [b'#' | b'%' | b'/', ..]);
        entry.judge_text(&remark.raw, if is_comment { Place::Comment } else { Place::Remark });
    }
    // The corner of a header may hold any text.
    for cell in rows.iter().flat_map(|row| &row.row.cells).filter(|cell| cell.text.len() > 3) {
        entry.judge_text(cell.text.as_bytes(), Place::Remark);
    }
    if rows.iter().flat_map(|row| &row.row.cells).any(|cell| cell.text.starts_with('u')) {
        entry.add(Finding::of_key(ENTRIES, Kind::NoRule));
    }
}

/// Judges the title, the labels and the frame of a grid.
pub(super) fn judge_layout(entry: &mut Entry, pending: &[PendingRow], layout: &Layout<'_>) {
    if let Some(title) = layout.title.map(|at| &pending[at].row) {
        entry.kept().set_id(title.cells.iter().map(|cell| &*cell.text).collect());
        let filled = title.cells.iter().filter(|cell| !cell.text.is_empty()).count();
        let spaces: usize =
            title.cells.iter().skip(1).map(|cell| cell.gap.matches([' ', '\t']).count()).sum();
        if (title.is_spaced && filled > 2) || spaces >= 2 {
            entry.add(Finding::of_layout("whether the line above the grid has clues"));
        }
    }
    let rows = &layout.rows;
    if rows.iter().any(|row| row.cells.len() != rows.len()) {
        return;
    }
    let labels = Vec::from_iter(rows.iter().filter_map(|row| pending[row.at].row.label));
    let counts_by =
        |step: i64| labels.windows(2).all(|pair| i64::from(pair[1]) - i64::from(pair[0]) == step);
    if labels.len() > 2 && !counts_by(1) && !counts_by(-1) {
        entry.refuse_frame("a number before each row");
    }
    let is_blank = |cell: &&RowCell| matches!(&*cell.text, "." | "0" | "_" | "-" | "*" | "x");
    let blanks = || rows.iter().flat_map(|row| row.cells).filter(is_blank);
    if blanks().any(|cell| cell.is_bracketed) && !blanks().all(|cell| cell.is_bracketed) {
        entry.refuse_frame("a bracket around some of the blanks");
    }
    if let Some(signs) = signs::read(pending, rows) {
        if entry.puzzle().is_some_and(|puzzle| signs::may_lack_its_boxes(puzzle, &signs)) {
            entry.add(Finding::of_key("boxes", Kind::Suspect));
        }
        return;
    }
    let across = Vec::from_iter(rows.iter().map(gaps_within));
    let down = Vec::from_iter(rows.windows(2).map(|pair| gap_between(pending, &pair[0], &pair[1])));
    entry.judge_frame(&across, &down);
}

fn gaps_within<'a>(row: &RowView<'a>) -> Vec<Gap<'a>> {
    let gap = |cell: &'a RowCell| Gap { text: cell.gap.as_bytes(), width: cell.gap.len() };
    row.cells.iter().skip(1).map(gap).collect()
}

fn gap_between<'a>(pending: &'a [PendingRow], above: &RowView<'_>, below: &RowView<'_>) -> Gap<'a> {
    let skipped = &pending[above.at + 1..below.at];
    let has_blank_line = pending[above.at..below.at].iter().any(|row| row.has_gap)
        || skipped.iter().any(|row| row.row.kind == RowKind::Empty);
    let frame = pending[below.at].frame_above.trim_ascii();
    // A line that is drawn with one mark waits among the rows.
    let has_stroke = skipped.iter().any(|row| matches!(row.row.kind, RowKind::Uniform(b'!'..)));
    let text = if frame.is_empty() && has_stroke { b"-" } else { frame };
    Gap { text, width: usize::from(has_blank_line) }
}

/// Rows that are no puzzle may be clues for the grid above: a map of its regions, or a few lines of
/// numbers for its rows and columns.
pub(super) fn doubt_the_grid_above(rows: &[PendingRow], context: &mut Context) {
    let Some(above) = context.held() else { return };
    let Some(side) = above.puzzle().map(|puzzle| puzzle.givens().side()) else { return };
    let (rows, _) = layout::view(rows);
    let is_too_large = |cell: &RowCell| cell.text.parse().is_ok_and(|value: usize| value > side);
    let has_large_number = rows.iter().flat_map(|row| row.cells).any(is_too_large);
    if rows.len() <= side / 2 || has_large_number || assemble::maps_regions(&rows) {
        above.add(Finding::of_layout("whether the rows below it are clues for it"));
    }
}
