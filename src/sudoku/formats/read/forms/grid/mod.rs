//! A row per line.
//!
//! Rows wait until a [`layout`] accounts for all of them up to a blank line or the end of the
//! block, so that a grid never borrows a line from its neighbour. All else in their lines goes to
//! the judge as [`annotations`].

mod annotations;
mod assemble;
mod layout;
mod plain;
mod records;
mod row;
mod signs;
mod spaced;

pub(crate) use plain::PlainGrids;
pub(super) use row::is_like_marks;

use super::{Detected, Form, Start, is_comment, json, line};
use crate::sudoku::formats::read::between::{LooseKind, Placement};
use crate::sudoku::formats::read::context::Context;
use crate::sudoku::formats::read::dialect::{Dialect, Format, LONGEST_RECORD_MIB};
use crate::sudoku::formats::read::judge::{Entry, Finding, text};
use crate::sudoku::formats::read::syntax::cells::{is_like_cells, is_small, side_of};
use crate::sudoku::formats::read::tidy;
use crate::text::{HeldLine, Line, ParseError};
use layout::{Layout, PendingRow, RowView};
use records::{broken, is_sound, plainly_sound, record};
use row::{GridLine, Position, Row, RowKind};

/// Rows without a blank line among them are held this far, to see whether they come out even.
const MOST_PENDING: usize = 200;
/// More lines than this beside a grid's rows are not its labels or its frame.
const MOST_EXTRA_LINES: usize = 5;

pub(super) fn detect(start: &Start<'_>, context: &mut Context) -> Detected {
    // Among small puzzles, a line of about their length is one with a slip.
    let before_rules = memchr::memmem::find(start.text, b"rules=").unwrap_or(start.text.len());
    let text = start.text[..before_rules].trim_ascii();
    let has_size =
        (text.len().saturating_sub(2)..=text.len() + 2).any(|length| side_of(length).is_some());
    let is_slip = context.between.is_in_list() && has_size && is_like_cells(text);
    let is_one = context.dialect.allows(&[Format::Grid, Format::Marks, Format::Csv])
        && !is_slip
        && !matches!(classify_first_line(start.text, &context.dialect), GridLine::Other);
    if is_one { Some(Box::new(Grids::default())) } else { None }
}

pub(super) fn is_row_with_values(text: &[u8], dialect: &Dialect) -> bool {
    match classify_first_line(text, dialect) {
        GridLine::Row(row) => row.kind != RowKind::Empty,
        GridLine::Frame => text.iter().any(|byte| b"+=*".contains(byte)),
        GridLine::Other => false,
    }
}

/// What a line is where no grid is under way, and so it may be a whole small puzzle instead.
fn classify_first_line(text: &[u8], dialect: &Dialect) -> GridLine {
    let grid_line = if json::starts(text) || line::is_spaced_puzzle(text) {
        GridLine::Other
    } else {
        row::classify(text, Position::Outside, dialect.alphabet)
    };
    let GridLine::Row(Row { kind: RowKind::Cells, cells, .. }) = &grid_line else {
        return grid_line;
    };
    let side = dialect.boxes.map(|(rows, columns)| rows.saturating_mul(columns));
    let texts = || cells.iter().map(|cell| cell.text.as_bytes());
    let first_word = text.trim_ascii().split(u8::is_ascii_whitespace).next().unwrap_or_default();
    let has_remark = first_word.len() >= 16 && first_word.len() < cells.len();
    let is_whole =
        is_small(texts()) || has_remark || (cells.len() == 32 && is_small(texts().take(16)));
    if is_whole && dialect.format != Some(Format::Grid) && side != Some(cells.len()) {
        GridLine::Other
    } else {
        grid_line
    }
}

/// Whether more rows may follow those that are pending.
#[derive(Clone, Copy, PartialEq)]
enum Block {
    Open,
    Ended,
}

/// What the first pending rows have turned out to be.
struct Cut {
    /// How many rows they are.
    used: usize,
    /// Their record, or `None` if they are decoration.
    entry: Option<Entry>,
}

/// Consecutive grids, with their frames and labels.
#[derive(Default)]
struct Grids {
    pending: Vec<PendingRow>,
    /// The bytes since the last row, if they are kept.
    text: Vec<u8>,
    /// The last line of a frame since the last row.
    frame: Option<Vec<u8>>,
    /// The words that go with the next row.
    remarks: Vec<HeldLine>,
    ends_with_gap: bool,
    has_grid: bool,
    /// Whether the pending rows follow those of a record without a blank line.
    is_mid_run: bool,
    /// The empty rows of a spreadsheet between two grids, once that is known.
    separators: Option<usize>,
}

impl Form for Grids {
    fn take(&mut self, line: Line<'_>, context: &mut Context) -> Result<bool, ParseError> {
        let text = &tidy::plain(line.text)[..];
        let is_inside = self.is_inside();
        if text.trim_ascii().is_empty() && !text.starts_with(b"\t\t\t") {
            self.ends_with_gap = true;
            self.note_gap(context);
            return Ok(true);
        }
        if is_comment(text.trim_ascii()) {
            // A comment after a grid, or one with rules, may be about the next.
            if !is_inside || text::rule_string_start(text).is_some() {
                return Ok(false);
            }
            self.keep_text(line, context);
            annotations::note(&mut self.remarks, line.number, text);
            return Ok(true);
        }
        // In a frame, a row of small values is no small puzzle.
        let is_framed = self.frame.is_some() && !self.ends_with_gap && text.contains(&b'|');
        let grid_line = if is_framed && !is_inside {
            row::classify(text, Position::Outside, context.dialect.alphabet)
        } else if self.follows_row_of_marks() && row::is_line_of_signs(text) {
            GridLine::Frame
        } else if is_inside && !self.is_another_record(text, &context.dialect) {
            row::classify(text, Position::Inside, context.dialect.alphabet)
        } else {
            classify_first_line(text, &context.dialect)
        };
        match grid_line {
            GridLine::Other => return Ok(false),
            GridLine::Frame => self.take_frame(line, text, context),
            GridLine::Row(row) => self.take_row(line, text, row, context),
        }
        self.ends_with_gap = false;
        Ok(true)
    }

    fn end(&mut self, context: &mut Context) {
        self.take_records(Block::Ended, context);
        for remark in &self.remarks {
            context.add_loose(remark.line(), LooseKind::Comment);
        }
        context.between.has_gap = self.ends_with_gap;
    }

    fn is_between_grids(&self) -> bool {
        let is_bare_row = |waiting: &PendingRow| {
            waiting.row.cells.len() == 9 && waiting.row.kind == RowKind::Cells && !waiting.has_gap
        };
        self.pending.len() == 9
            && self.pending.iter().all(is_bare_row)
            && self.frame.is_none()
            && self.remarks.is_empty()
    }

    fn pause(&mut self, context: &mut Context) {
        if self.pending.len() >= 4
            && let Some(entry) = plainly_sound(&self.pending, context)
        {
            self.push(Cut { used: self.pending.len(), entry: Some(entry) }, context);
        }
    }
}

impl Grids {
    /// Whether a grid has begun and lacks rows.
    fn is_inside(&self) -> bool {
        let all_rows = self.pending.iter().map(|waiting| &waiting.row);
        let rows = Vec::from_iter(all_rows.filter(|row| row.kind == RowKind::Cells));
        let Some(last) = rows.last() else { return false };
        let width = last.by_place.as_ref().unwrap_or(&last.cells).len();
        width == 0 || !rows.len().is_multiple_of(width)
    }

    /// Whether the first rows have nothing but one mark such as `_`, so that they are not yet known to be a grid.
    fn follows_row_of_marks(&self) -> bool {
        !self.pending.is_empty()
            && self.pending.iter().all(|waiting| matches!(waiting.row.kind, RowKind::Uniform(_)))
    }

    fn note_gap(&mut self, context: &mut Context) {
        if let Some(last) = self.pending.last_mut().filter(|last| !last.has_gap) {
            last.has_gap = true;
            self.take_records(Block::Open, context);
        }
    }

    /// Whether a line is a whole puzzle, and no row of the grid that has begun.
    fn is_another_record(&self, text: &[u8], dialect: &Dialect) -> bool {
        let cells = text.trim_ascii();
        let width = self.pending.last().map_or(0, |last| last.row.cells.len());
        (text.len() >= 70 && json::starts(text))
            || (cells.len() != width && is_small(cells.chunks(1)) && dialect.format.is_none())
    }

    fn keep_text(&mut self, line: Line<'_>, context: &Context) {
        if context.dialect.keeps_text && self.text.len() < LONGEST_RECORD_MIB << 20 {
            self.text.extend(line.raw);
        }
    }

    fn take_frame(&mut self, line: Line<'_>, text: &[u8], context: &mut Context) {
        let has_words = text != row::without_remark(text) || text.contains(&b'\\');
        if self.is_inside() || has_words {
            self.keep_text(line, context);
        }
        match self.pending.last_mut().filter(|last| !last.has_gap) {
            Some(last) => {
                annotations::note(&mut last.remarks, line.number, text);
                last.text.append(&mut self.text);
            }
            None => annotations::note(&mut self.remarks, line.number, text),
        }
        // Two lines in a row are the bottom of one frame and the top of the next.
        let follows_frame = self.frame.is_some();
        self.frame = Some(row::without_remark(text).to_vec());
        if follows_frame {
            self.note_gap(context);
        }
    }

    fn take_row(&mut self, line: Line<'_>, text: &[u8], row: Row, context: &mut Context) {
        self.keep_text(line, context);
        let mut remarks = std::mem::take(&mut self.remarks);
        annotations::note(&mut remarks, line.number, &text[..row.span.start]);
        annotations::note_end_of_row(&mut remarks, line.number, &text[row.span.end..]);
        self.pending.push(PendingRow {
            line: line.number,
            row,
            has_gap: false,
            frame_above: self.frame.take().unwrap_or_default(),
            remarks,
            text: std::mem::take(&mut self.text),
        });
        self.take_records(Block::Open, context);
    }

    /// Makes records of the first rows for as long as it is clear what they are.
    fn take_records(&mut self, block: Block, context: &mut Context) {
        loop {
            let block = if self.pending.len() >= MOST_PENDING { Block::Ended } else { block };
            let Some(cut) = self.first_cut(block, context) else { return };
            self.push(cut, context);
        }
    }

    /// Takes away the first rows, with their record unless they are decoration.
    fn push(&mut self, cut: Cut, context: &mut Context) {
        let taken = Vec::from_iter(self.pending.drain(..cut.used));
        let Some(mut entry) = cut.entry else {
            for remark in taken.iter().flat_map(|row| &row.remarks) {
                context.add_loose(remark.line(), LooseKind::Comment);
            }
            return;
        };
        self.doubt_unmarked_end(&mut entry, &taken, context);
        annotations::judge_rows(&mut entry, &taken);
        if entry.puzzle().is_none() {
            annotations::doubt_the_grid_above(&taken, context);
        }
        if context.dialect.keeps_text {
            for row in &taken {
                entry.kept().append_text(&row.text);
            }
            // Givens that clash would cast doubt on where the grid ends.
            if !is_sound(&entry) {
                entry.kept().append_text(b"\n");
            }
        }
        self.has_grid = true;
        context.push(entry, Placement::Block);
    }

    /// Where only counting tells the grids apart, one line too many or too few shifts all later ones.
    fn doubt_unmarked_end(
        &mut self,
        entry: &mut Entry,
        taken: &[PendingRow],
        context: &mut Context,
    ) {
        let Some((last, earlier)) = taken.split_last() else { return };
        let has_more = !last.has_gap && !self.pending.is_empty();
        let has_inner_gap =
            earlier.iter().any(|waiting| waiting.has_gap && waiting.row.kind == RowKind::Cells);
        let is_counted = self.is_mid_run || has_more || has_inner_gap;
        self.is_mid_run = has_more;
        if entry.puzzle().is_none() {
            let (rows, side) = layout::view(taken);
            context.has_lost_grid_boundary |= rows.len() != side;
        } else if !is_counted {
            context.has_lost_grid_boundary = false;
        } else if context.has_lost_grid_boundary || !is_sound(entry) {
            entry.add(Finding::of_layout(
                "where this grid ends, since no blank line parts it from the next",
            ));
        }
    }

    /// What the first rows are, if that is clear yet. Each blank line is tried as their end.
    fn first_cut(&mut self, block: Block, context: &mut Context) -> Option<Cut> {
        // The number of rows that has come nearest to a grid, and by how many it has missed.
        let mut nearest_length = 0;
        let mut nearest_distance = None;
        let mut filled_before = 0;
        for length in 1..=self.pending.len() {
            let is_last = block == Block::Ended && length == self.pending.len();
            if !self.pending[length - 1].has_gap && !is_last {
                continue;
            }
            let (rows, width) = layout::view(&self.pending[..length]);
            let has_values = rows.iter().any(|row| row.kind == RowKind::Cells)
                || (rows.len() == width && rows[0].kind != RowKind::Empty);
            let is_filler =
                !has_values && (rows.len() <= 1 || is_last || rows[0].kind == RowKind::Empty);
            let is_footer =
                self.has_grid && is_last && matches!(&rows[..], [only] if layout::is_header(only));
            if is_filler || is_footer {
                return Some(Cut { used: length, entry: None });
            }
            if let Some(layout) =
                layout::fit(&rows, width, self.separators, context.dialect.alphabet)
            {
                let entry = record(&self.pending, &layout, context);
                // Rows that blank lines part unevenly may be the remains of two grids.
                if is_parted_evenly(&self.pending, &layout) || is_sound(&entry) {
                    self.separators = separators_above(&rows, &layout).or(self.separators);
                    return Some(Cut { used: layout.used, entry: Some(entry) });
                }
            }

            let filled = rows.iter().filter(|row| row.kind != RowKind::Empty).count();
            // A whole grid after a blank line is no part of the rows above it.
            let is_apart = filled.saturating_sub(filled_before) >= width;
            filled_before = filled;
            let distance = filled.abs_diff(width);
            if nearest_distance.is_none_or(|nearest| distance < nearest && !is_apart) {
                nearest_length = length;
                nearest_distance = Some(distance);
            }
            let has_too_many = filled > width + MOST_EXTRA_LINES.min(width / 2);
            let has_enough = filled >= width && filled > 1;
            if has_too_many || has_enough || is_last {
                return Some(broken(&self.pending[..nearest_length], context));
            }
        }
        None
    }
}

/// Whether the blank lines within a grid part it into bands of one height.
fn is_parted_evenly(pending: &[PendingRow], layout: &Layout<'_>) -> bool {
    let are_adjacent = |above: &RowView<'_>, below: &RowView<'_>| {
        !pending[above.at..below.at].iter().any(|waiting| waiting.has_gap)
    };
    let heights = Vec::from_iter(layout.rows.chunk_by(are_adjacent).map(<[_]>::len));
    heights.iter().all(|&height| height == heights[0])
}

/// The number of empty rows above a grid, if there are some and none could belong to it.
fn separators_above(rows: &[RowView<'_>], layout: &Layout<'_>) -> Option<usize> {
    let is_empty_above =
        |row: &&RowView<'_>| row.at < layout.rows[0].at && row.kind == RowKind::Empty;
    let count = rows.iter().take_while(is_empty_above).count();
    (count > 0 && layout.ambiguity.is_none()).then_some(count)
}
