//! A row per line.
//!
//! Rows wait until a [`layout`] accounts for all of them up to a blank line or the end of the
//! block, so that a grid never borrows a line from its neighbour. All else in their lines is
//! [`spare`], and goes to the judge.

mod assemble;
mod layout;
mod records;
mod row;
mod spaced;
mod spare;

pub(super) use row::is_like_marks;

use super::{Detected, Form, Start, is_comment, json, line};
use crate::sudoku::formats::read::between::{Shape, Sort};
use crate::sudoku::formats::read::context::Context;
use crate::sudoku::formats::read::dialect::{Dialect, Format, LONGEST_RECORD_MIB};
use crate::sudoku::formats::read::judge::{Entry, Finding, text};
use crate::sudoku::formats::read::syntax::cells::{is_like_cells, is_small, side_of};
use crate::sudoku::formats::read::tidy;
use crate::text::{HeldLine, Line, ParseError};
use layout::Pending;
use records::{broken, is_sound, plainly_sound, record};
use row::{Kind, Piece, Row};

/// Rows without a blank line among them are held this far, to see whether they come out even.
const MOST_PENDING: usize = 200;
/// More lines than this beside a grid's own are not its labels or its frame.
const MOST_EXTRA_LINES: usize = 5;

pub(super) fn detect(start: &Start<'_>, context: &mut Context) -> Detected {
    // Among small puzzles, a line of about their length is one with a slip.
    let text = start.text.trim_ascii();
    let has_size = (text.len().saturating_sub(2)..=text.len() + 2).any(|n| side_of(n).is_some());
    let is_slip = context.between.is_in_list() && has_size && is_like_cells(text);
    let is_one = context.dialect.allows(&[Format::Grid, Format::Marks, Format::Csv])
        && !is_slip
        && !matches!(first_piece(start.text, &context.dialect), Piece::Other);
    is_one.then(|| Box::new(Grids::default()) as _)
}

pub(super) fn is_row_with_values(text: &[u8], dialect: &Dialect) -> bool {
    match first_piece(text, dialect) {
        Piece::Row(row) => row.kind != Kind::Empty,
        Piece::Frame => text.iter().any(|byte| b"+=*".contains(byte)),
        Piece::Other => false,
    }
}

/// What a line is where no grid is under way, and so it may be a whole small puzzle instead.
fn first_piece(text: &[u8], dialect: &Dialect) -> Piece {
    let piece = if json::starts(text) || line::is_spaced_puzzle(text) {
        Piece::Other
    } else {
        row::classify(text, false, dialect.alphabet)
    };
    let Piece::Row(Row { kind: Kind::Cells, cells, .. }) = &piece else { return piece };
    let side = dialect.boxes.map(|(rows, columns)| rows.saturating_mul(columns));
    let texts = || cells.iter().map(|cell| cell.text.as_bytes());
    let first_word = text.trim_ascii().split(u8::is_ascii_whitespace).next().unwrap_or_default();
    let has_remark = first_word.len() >= 16 && first_word.len() < cells.len();
    let is_whole =
        is_small(texts()) || has_remark || (cells.len() == 32 && is_small(texts().take(16)));
    if is_whole && dialect.format != Some(Format::Grid) && side != Some(cells.len()) {
        Piece::Other
    } else {
        piece
    }
}

#[derive(Default)]
struct Grids {
    pending: Vec<Pending>,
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
            self.gap(context);
            return Ok(true);
        } else if is_comment(text.trim_ascii()) {
            // One after a grid, or one with rules, may be about the next.
            if !is_inside || text::rule_string_start(text).is_some() {
                return Ok(false);
            }
            self.keep(line, context);
            spare::note(&mut self.remarks, line.number, text);
            return Ok(true);
        }
        // In a frame, a row of small values is no small puzzle.
        let is_framed = self.frame.is_some() && !self.ends_with_gap && text.contains(&b'|');
        let piece = if is_framed && !is_inside {
            row::classify(text, false, context.dialect.alphabet)
        } else if is_inside && !self.is_another_record(text, &context.dialect) {
            row::classify(text, true, context.dialect.alphabet)
        } else {
            first_piece(text, &context.dialect)
        };
        match piece {
            Piece::Other => return Ok(false),
            Piece::Frame => self.take_frame(line, text, context),
            Piece::Row(row) => self.take_row(line, text, row, context),
        }
        self.ends_with_gap = false;
        Ok(true)
    }

    fn end(&mut self, context: &mut Context) {
        while self.cut(true, context) {}
        for remark in &self.remarks {
            context.add_loose(remark.line(), Sort::Comment);
        }
        context.between.has_gap = self.ends_with_gap;
    }

    fn pause(&mut self, context: &mut Context) {
        if self.pending.len() >= 4
            && let Some(entry) = plainly_sound(&self.pending, context)
        {
            self.push(self.pending.len(), Some(entry), context);
        }
    }
}

impl Grids {
    /// Whether a grid has begun and lacks rows.
    fn is_inside(&self) -> bool {
        let rows = Vec::from_iter(self.pending.iter().filter(|own| own.row.kind == Kind::Cells));
        let width = |own: &&Pending| own.row.by_place.as_ref().unwrap_or(&own.row.cells).len();
        let is_whole = rows
            .last()
            .is_some_and(|last| width(last) > 0 && rows.len().is_multiple_of(width(last)));
        !rows.is_empty() && !is_whole
    }

    fn gap(&mut self, context: &mut Context) {
        if let Some(last) = self.pending.last_mut().filter(|last| !last.has_gap) {
            last.has_gap = true;
            while self.cut(false, context) {}
        }
    }

    /// Whether a line is a whole puzzle, and no row of the grid that has begun.
    fn is_another_record(&self, text: &[u8], dialect: &Dialect) -> bool {
        let cells = text.trim_ascii();
        let width = self.pending.last().map_or(0, |last| last.row.cells.len());
        (text.len() >= 70 && json::starts(text))
            || (cells.len() != width && is_small(cells.chunks(1)) && dialect.format.is_none())
    }

    fn keep(&mut self, line: Line<'_>, context: &Context) {
        if context.dialect.keeps_text && self.text.len() < LONGEST_RECORD_MIB << 20 {
            self.text.extend(line.raw);
        }
    }

    fn take_frame(&mut self, line: Line<'_>, text: &[u8], context: &mut Context) {
        let has_words = text != row::without_remark(text) || text.contains(&b'\\');
        if self.is_inside() || has_words {
            self.keep(line, context);
        }
        match self.pending.last_mut().filter(|last| !last.has_gap) {
            Some(last) => {
                spare::note(&mut last.remarks, line.number, text);
                last.text.append(&mut self.text);
            }
            None => spare::note(&mut self.remarks, line.number, text),
        }
        // The bottom of one frame, and the top of the next.
        if self.frame.replace(row::without_remark(text).to_vec()).is_some() {
            self.gap(context);
        }
    }

    fn take_row(&mut self, line: Line<'_>, text: &[u8], row: Row, context: &mut Context) {
        self.keep(line, context);
        let mut remarks = std::mem::take(&mut self.remarks);
        spare::note(&mut remarks, line.number, &text[..row.span.start]);
        spare::note(&mut remarks, line.number, &text[row.span.end..]);
        self.pending.push(Pending {
            line: line.number,
            row,
            has_gap: false,
            frame_above: self.frame.take().unwrap_or_default(),
            remarks,
            text: std::mem::take(&mut self.text),
        });
        while self.cut(false, context) {}
    }

    /// Makes a record of the first rows, if it is clear what they are. Returns whether it took any.
    fn cut(&mut self, is_ended: bool, context: &mut Context) -> bool {
        let is_ended = is_ended || self.pending.len() >= MOST_PENDING;
        let Some((used, entry)) = self.first_record(is_ended, context) else { return false };
        self.push(used, entry, context);
        true
    }

    /// Takes away the first rows, with their record unless they are decoration.
    fn push(&mut self, used: usize, entry: Option<Entry>, context: &mut Context) {
        let taken = Vec::from_iter(self.pending.drain(..used));
        let Some(mut entry) = entry else {
            for remark in taken.iter().flat_map(|row| &row.remarks) {
                context.add_loose(remark.line(), Sort::Comment);
            }
            return;
        };
        self.weigh_drift(&mut entry, &taken, context);
        spare::judge_rows(&mut entry, &taken);
        if entry.puzzle().is_none() {
            spare::doubt_the_grid_above(&taken, context);
        }
        if context.dialect.keeps_text {
            taken.iter().for_each(|row| entry.kept().append_text(&row.text));
            // Givens that clash would cast doubt on where the grid ends.
            if !is_sound(&entry) {
                entry.kept().append_text(b"\n");
            }
        }
        self.has_grid = true;
        context.push(entry, Shape::Block);
    }

    /// Where only counting tells the grids apart, one line too many or too few shifts all later ones.
    fn weigh_drift(&mut self, entry: &mut Entry, taken: &[Pending], context: &mut Context) {
        let Some((last, others)) = taken.split_last() else { return };
        let has_more = !last.has_gap && !self.pending.is_empty();
        let is_counted = std::mem::replace(&mut self.is_mid_run, has_more)
            || has_more
            || others.iter().any(|own| own.has_gap && own.row.kind == Kind::Cells);
        if entry.puzzle().is_none() {
            let (rows, side) = layout::view(taken);
            context.is_adrift |= rows.len() != side;
        } else if !is_counted {
            context.is_adrift = false;
        } else if context.is_adrift || !is_sound(entry) {
            entry.add(Finding::of_layout(
                "where this grid ends, since no blank line parts it from the next",
            ));
        }
    }

    /// How many rows come first, and their record unless they are decoration.
    fn first_record(
        &mut self,
        is_ended: bool,
        context: &mut Context,
    ) -> Option<(usize, Option<Entry>)> {
        let pending = &self.pending[..];
        let mut nearest = None;
        let mut earlier = 0;
        let is_closed =
            |length: usize| pending[length - 1].has_gap || (is_ended && length == pending.len());
        for length in (1..=pending.len()).filter(|&length| is_closed(length)) {
            let (rows, width) = layout::view(&pending[..length]);
            let has_values = rows.iter().any(|row| row.kind == Kind::Cells)
                || (rows.len() == width && rows[0].kind != Kind::Empty);
            let is_footer = self.has_grid
                && matches!(&rows[..], [only] if layout::is_header(only))
                && is_ended
                && length == pending.len();
            if !has_values
                && (rows.len() <= 1
                    || is_ended && length == pending.len()
                    || rows[0].kind == Kind::Empty)
                || is_footer
            {
                return Some((length, None));
            } else if let Some(layout) =
                layout::fit(&rows, width, self.separators, context.dialect.alphabet)
            {
                let record = record(pending, &layout, context);
                // Rows that blank lines part unevenly may be the remains of two grids.
                let parts = Vec::from_iter(
                    layout
                        .rows
                        .chunk_by(|above, below| {
                            !pending[above.at..below.at].iter().any(|own| own.has_gap)
                        })
                        .map(<[_]>::len),
                );
                if parts.iter().all(|&part| part == parts[0]) || is_sound(&record) {
                    let leading = rows
                        .iter()
                        .take_while(|row| row.at < layout.rows[0].at && row.kind == Kind::Empty)
                        .count();
                    self.separators = Some(leading)
                        .filter(|&own| own > 0 && layout.doubt.is_none())
                        .or(self.separators);
                    return Some((layout.used, Some(record)));
                }
            }
            let filled = rows.iter().filter(|row| row.kind != Kind::Empty).count();
            // A whole grid after a blank line is no part of the rows above it.
            let is_apart = filled.saturating_sub(std::mem::replace(&mut earlier, filled)) >= width;
            if nearest.is_none_or(|(_, distance)| filled.abs_diff(width) < distance && !is_apart) {
                nearest = Some((length, filled.abs_diff(width)));
            }
            if filled > width + MOST_EXTRA_LINES.min(width / 2)
                || (is_ended && length == pending.len())
                || (filled >= width && filled > 1)
            {
                return nearest.map(|(length, _)| broken(&pending[..length], context));
            }
        }
        None
    }
}
