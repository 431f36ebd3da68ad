//! A row per line.
//!
//! Rows wait until a [`layout`] accounts for all of them up to a blank line or the end of the
//! block, so that a grid never borrows a line from its neighbour. Only a grid that is plainly sound
//! is answered with its last row, for the sake of slow pipes.

mod assemble;
mod layout;
mod records;
mod row;
mod spaced;

pub(super) use row::is_like_marks;

use super::{Detected, Form, Start, json, line};
use crate::sudoku::formats::read::context::{Context, ENTRIES};
use crate::sudoku::formats::read::dialect::{Dialect, Format, LONGEST_RECORD_MIB};
use crate::sudoku::formats::read::prose::Next;
use crate::sudoku::formats::read::record::Record;
use crate::sudoku::formats::read::tidy;
use crate::sudoku::formats::read::values::cells::is_small;
use crate::text::{HeldLine, Line, ParseError};
use layout::Pending;
use records::{broken, is_sound, plainly_sound, record};
use row::{Kind, Piece, Row};

/// Rows without a blank line among them are held this far, to see whether they come out even.
const MOST_PENDING: usize = 200;
/// More lines than this beside a grid's own are not its labels or its frame.
const MOST_EXTRA_LINES: usize = 5;

pub(super) fn detect(start: &Start<'_>, context: &mut Context) -> Detected {
    let is_one = context.dialect.allows(&[Format::Grid, Format::Marks, Format::Csv])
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
    let texts = || cells.iter().map(|cell| cell.0.as_bytes());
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
    title: Option<HeldLine>,
    follows_frame: bool,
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
        let piece = match text.trim_ascii() {
            [] if !text.starts_with(b"\t\t\t") => {
                self.gap(context);
                return Ok(true);
            }
            // A comment within a grid is passed over, and one after it may be about the next.
            [b'#', ..] => {
                return Ok(is_inside
                    && line::split_note(text).1.is_none()
                    && !line::is_numbered(text.trim_ascii()));
            }
            _ if is_inside && (text.len() < 70 || !json::starts(text)) => {
                row::classify(text, true, context.dialect.alphabet)
            }
            _ => first_piece(text, &context.dialect),
        };
        let follows_frame =
            std::mem::replace(&mut self.follows_frame, matches!(piece, Piece::Frame));
        if context.dialect.keeps_text
            && (is_inside || !self.follows_frame)
            && self.text.len() < LONGEST_RECORD_MIB << 20
        {
            self.text.extend(line.raw);
        }
        match piece {
            Piece::Other => return Ok(false),
            // The bottom of one frame, and the top of the next.
            Piece::Frame if follows_frame => self.gap(context),
            Piece::Frame => {}
            Piece::Row(row) => {
                if row.kind == Kind::Cells
                    && !self.pending.iter().any(|own| own.row.kind == Kind::Cells)
                {
                    self.title = context.settle_prose(Next::Block);
                }
                self.pending.push(Pending {
                    line: line.number,
                    row,
                    has_gap: false,
                    text: std::mem::take(&mut self.text),
                });
                while self.cut(false, context) {}
            }
        }
        Ok(true)
    }

    fn end(&mut self, context: &mut Context) {
        while self.cut(true, context) {}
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

    /// Makes a record of the first rows, if it is clear what they are. Returns whether it took any.
    fn cut(&mut self, is_ended: bool, context: &mut Context) -> bool {
        let is_ended = is_ended || self.pending.len() >= MOST_PENDING;
        let Some((used, record)) = self.first_record(is_ended, context) else { return false };
        let taken = Vec::from_iter(self.pending.drain(..used));
        let Some(mut record) = record else { return true };
        self.weigh_drift(&mut record, &taken, context);
        let (title, note) = (self.title.take(), context.note.take());
        if let Some(title) = title.as_ref().map(|title| tidy::text(title.line().text)) {
            record.set_id(title.trim_matches([' ', '\t', ',', ';', '"']).into());
            record.weigh_remark(title.as_bytes());
        }
        taken.iter().for_each(|own| record.weigh_remark(&own.row.remark));
        if taken.iter().flat_map(|own| &own.row.cells).any(|cell| cell.0.starts_with('u'))
            && record.puzzle.is_ok()
        {
            record.leave_out(ENTRIES);
        }
        if context.dialect.keeps_text {
            let mut above = Vec::from_iter(title.into_iter().chain(note.map(|note| note.0)));
            above.sort_by_cached_key(|held| held.number);
            record.extras().text = above
                .into_iter()
                .map(|held| held.raw)
                .chain(taken.into_iter().map(|own| own.text))
                .flatten()
                .collect();
        }
        self.has_grid = true;
        let label = record.id().unwrap_or_default().to_owned();
        context.push_labelled(record, &label, true);
        true
    }

    /// Where only counting tells the grids apart, one line too many or too few shifts all later ones.
    fn weigh_drift(&mut self, record: &mut Record, taken: &[Pending], context: &mut Context) {
        let Some((last, others)) = taken.split_last() else { return };
        let has_more = !last.has_gap && !self.pending.is_empty();
        let is_counted = std::mem::replace(&mut self.is_mid_run, has_more)
            || has_more
            || others.iter().any(|own| own.has_gap && own.row.kind == Kind::Cells);
        if record.puzzle.is_err() {
            let (rows, side) = layout::view(taken);
            context.is_adrift |= rows.len() != side;
        } else if !is_counted {
            context.is_adrift = false;
        } else if context.is_adrift || !is_sound(record) {
            let warning = "only the count of rows parts this grid from the next; if a line has been lost or added, it has another's rows";
            record.extras().warnings.push(warning.into());
        }
    }

    /// How many rows come first, and their record unless they are decoration.
    fn first_record(
        &mut self,
        is_ended: bool,
        context: &mut Context,
    ) -> Option<(usize, Option<Record>)> {
        let (pending, mut nearest, mut earlier) = (&self.pending[..], None, 0);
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
        let may_hurry = !context.dialect.looks_ahead && pending.len() >= 4;
        may_hurry
            .then(|| plainly_sound(pending, context))
            .flatten()
            .map(|record| (pending.len(), Some(record)))
    }
}
