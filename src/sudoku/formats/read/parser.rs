//! Tells the forms apart, a line at a time, and finds the next record after a broken one.

use std::collections::VecDeque;

use compact_str::CompactString;

use super::Format::{Csv, Grid, Json, Line as OnePerLine, Marks};
use super::dialect::Dialect;
use super::grid::Grids;
use super::reader::LONGEST_RECORD_MIB;
use super::row::{self, Kind, Piece};
use super::table::{Table, TableRow};
use super::{Record, json, line, link, tidy};
use crate::text::{Line, ParseError, quoted};

/// How many lines of text may stand above a grid or a header.
const MOST_PROSE: usize = 200;
/// Sections of an .sdk file that hold no puzzle.
const OTHER_SECTIONS: [&[u8]; 5] =
    [b"[state]", b"[solution]", b"[colours]", b"[colors]", b"[pencilmarks]"];

/// A line that is kept until later ones show what it is.
struct Held {
    number: u64,
    raw: Vec<u8>,
}

impl Held {
    fn of(line: Line<'_>) -> Self {
        Self { number: line.number, raw: line.raw.to_vec() }
    }

    fn line(&self) -> Line<'_> {
        Line { number: self.number, text: self.raw.trim_ascii_end(), raw: &self.raw }
    }
}

/// What the last record was, which says what text after it is.
#[derive(Default, PartialEq)]
enum Last {
    #[default]
    Nothing,
    /// In a list of lines, text is a broken record.
    Line,
    /// Between grids, it is prose.
    Block,
}

#[derive(Default)]
pub(super) struct Parser {
    pub dialect: Dialect,
    pub ready: VecDeque<Record>,
    last: Last,
    prose: VecDeque<Held>,
    grids: Grids,
    json: json::Stream,
    table: Option<Table>,
    /// The table's header, until a row has come under it.
    header: Option<Held>,
    /// A row of the table with a quote that is still open.
    open_row: Option<Held>,
    is_in_other_section: bool,
    /// For the next record.
    quoted_id: Option<CompactString>,
    /// Whether the last line was a whole standard puzzle, so that nothing else is under way.
    pub is_in_plain_list: bool,
}

impl Parser {
    /// Takes a line. The commonest records go straight to `records`, and the others to `ready`,
    /// which must be empty. An error is past a limit.
    #[inline]
    pub fn line(&mut self, line: Line<'_>, records: &mut Vec<Record>) -> Result<(), ParseError> {
        if self.is_in_plain_list
            && let Some(record) = line::read_plain(line)
        {
            records.push(record);
            return Ok(());
        }
        self.any_line(line)
    }

    fn any_line(&mut self, line: Line<'_>) -> Result<(), ParseError> {
        self.is_in_plain_list = false;
        if self.json.is_open()
            || self.dialect.format == Some(Json) && link::find(line.text).is_none()
        {
            return self.json_line(line, true);
        } else if self.table.is_some() && self.table_line(line)? {
            return Ok(());
        }
        let mut line = line;
        if let Some((text, id)) = line::split_quoted_id(line.text) {
            (line.text, self.quoted_id) = (text, Some(id));
        }
        let text = &tidy::plain(line.text)[..];
        let trimmed = text.trim_ascii();
        if OTHER_SECTIONS.iter().any(|name| trimmed.eq_ignore_ascii_case(name))
            || trimmed.eq_ignore_ascii_case(b"[puzzle]")
        {
            self.end_grid();
            self.is_in_other_section = !trimmed.eq_ignore_ascii_case(b"[puzzle]");
        } else if self.is_in_other_section {
        } else if self.last == Last::Line
            && self.grids.is_idle()
            && trimmed.iter().all(|s| b",; ".contains(s))
        {
            // An empty row of a table without a header.
        } else if trimmed.is_empty() && !(text.starts_with(b"\t\t\t") && self.last != Last::Line) {
            let record = self.grids.gap(&mut self.dialect);
            self.push_block(record);
        } else if trimmed.starts_with(b"#") {
            if let (_, Some(note)) = line::split_note(trimmed) {
                self.grids.note = Some(note.to_owned());
                self.keep_for_grid(line);
            }
        } else if !self.grid_line(line, text) {
            self.end_grid();
            self.other_line(line, text)?;
        }
        Ok(())
    }

    /// Returns whether the line belongs to a grid.
    fn grid_line(&mut self, line: Line<'_>, text: &[u8]) -> bool {
        let is_inside = self.grids.is_inside();
        if !self.dialect.allows(&[Grid, Marks, Csv])
            || (!is_inside && (json::starts(text) || line::is_spaced_puzzle(text)))
        {
            return false;
        }
        match row::classify(text, is_inside, self.dialect.alphabet) {
            Piece::Other => return false,
            Piece::Frame if !is_inside => return true,
            Piece::Frame => self.keep_for_grid(line),
            Piece::Row(row) => {
                let side = self.dialect.boxes.map(|(rows, columns)| rows.saturating_mul(columns));
                let may_be_whole = !is_inside
                    && self.dialect.format != Some(Grid)
                    && side != Some(row.cells.len());
                let has_remark = || {
                    text.trim_ascii()
                        .split(u8::is_ascii_whitespace)
                        .next()
                        .is_some_and(|w| w.len() >= 16 && w.len() < row.cells.len())
                };
                let is_small_jigsaw = row.cells.len() == 32
                    && line::is_small(row.cells[..16].iter().map(|cell| &cell.0[..]));
                if may_be_whole
                    && row.kind == Kind::Cells
                    && (line::is_small(row.cells.iter().map(|cell| &cell.0[..]))
                        || has_remark()
                        || is_small_jigsaw)
                {
                    return false;
                }
                if !is_inside && row.kind == Kind::Cells {
                    self.take_title();
                }
                self.keep_for_grid(line);
                let record = self.grids.row(line.number, row, &mut self.dialect);
                self.push_block(record);
            }
        }
        true
    }

    fn other_line(&mut self, line: Line<'_>, text: &[u8]) -> Result<(), ParseError> {
        if self.dialect.allows(&[Json]) && json::starts(text) {
            self.prose.clear();
            return self.json_line(line, true);
        }
        let tidied = Line { text, ..line };
        let record = match link::find(text) {
            Some(payload) => Some(link::read(tidied, payload, &mut self.dialect)),
            None => {
                let plain =
                    line::read(line, &mut self.dialect).filter(|record| record.puzzle.is_ok());
                plain.or_else(|| line::read(tidied, &mut self.dialect))
            }
        };
        let may_be_table = self.dialect.allows(&[Csv]);
        let above = self.prose.back().filter(|_| may_be_table && record.is_some());
        if let Some(table) =
            above.and_then(|above| Table::guessed(above.line().text, tidied, &mut self.dialect))
        {
            (self.table, self.header) = (Some(table), self.prose.pop_back());
            self.table_line(line)?;
        } else if let Some(record) = record {
            self.reject_prose();
            self.push_line(record, line);
            let dialect = &self.dialect;
            self.is_in_plain_list =
                dialect.is_standard() && dialect.column.is_none() && !dialect.keeps_text;
        } else if let Some(table) = Table::under(text, &self.dialect).filter(|_| may_be_table) {
            (self.table, self.header) = (Some(table), Some(Held::of(line)));
        } else {
            self.prose.push_back(Held::of(line));
            let bytes: usize = self.prose.iter().map(|held| held.raw.len()).sum();
            let is_cells = text.iter().filter(|&&s| s.is_ascii_digit() || s == b'.').count()
                > 40.max(text.len() / 2);
            if self.last == Last::Line
                || is_cells
                || self.dialect.format == Some(OnePerLine)
                || self.prose.len() > MOST_PROSE
                || bytes > 1 << 16
            {
                self.reject_prose();
            }
        }
        Ok(())
    }

    /// Returns whether the line belongs to the table.
    #[inline]
    fn table_line(&mut self, line: Line<'_>) -> Result<bool, ParseError> {
        let Some(table) = &self.table else { return Ok(false) };
        if let Some(mut held) = self.open_row.take() {
            if table.fits(line.text)
                && !matches!(table.read(line, &mut self.dialect), TableRow::Unfinished)
            {
                self.reject_open_row(&held);
            } else {
                held.raw.extend(line.raw);
                if held.raw.len() > LONGEST_RECORD_MIB << 20 {
                    return Err(held.line().error(
                        "a quote is never closed, and the record is past the limit of 1 MiB",
                    ));
                }
                let is_still_open = !line.text.contains(&b'"') || !self.table_row(held.line());
                self.open_row = is_still_open.then_some(held);
                return Ok(true);
            }
        } else if self.header.is_some()
            && !table.fits(line.text)
            && !line.text.trim_ascii().is_empty()
        {
            let is_grid = !matches!(
                row::classify(&tidy::plain(line.text), false, self.dialect.alphabet),
                Piece::Other | Piece::Row(row::Row { kind: Kind::Empty, .. })
            );
            if is_grid || table.is_one_column() && !line.text.starts_with(b"\"") {
                // It was a title that happens to be the name of a column.
                self.table = None;
                self.prose.extend(self.header.take().filter(|_| is_grid));
                return Ok(false);
            }
        }
        if !self.table_row(line) {
            self.open_row = Some(Held::of(line));
        }
        Ok(true)
    }

    /// Returns `false` if the row goes on in the next line.
    #[inline]
    fn table_row(&mut self, line: Line<'_>) -> bool {
        let Some(table) = &self.table else { return true };
        match table.read(line, &mut self.dialect) {
            TableRow::Record(record) if record.puzzle.is_ok() && !line.text.starts_with(b"#") => {
                self.push_line(record, line)
            }
            _ if line.text.starts_with(b"#")
                && !(table.has_id_first() && table.fits(line.text)) => {}
            TableRow::Record(record) => match Table::under(line.text, &self.dialect) {
                Some(next) => (self.table, self.header) = (Some(next), Some(Held::of(line))),
                None if tidy::plain(line.text).trim_ascii().is_empty() => {}
                None => self.push_line(record, line),
            },
            TableRow::Empty => {}
            TableRow::Unfinished => return false,
        }
        true
    }

    fn reject_open_row(&mut self, held: &Held) {
        let error = held.line().error("a quote is opened and never closed");
        self.push_line(Record::new(held.number, Err(error)), held.line());
    }

    /// What may stand between a puzzle and its solution if the next line is just those two.
    #[inline]
    pub fn pair_separators(&self) -> &[u8] {
        let is_at_a_row = self.header.is_none() && self.open_row.is_none();
        match &self.table {
            None if self.is_in_plain_list => b" \t;,:",
            Some(table)
                if is_at_a_row && self.dialect.is_standard() && !self.dialect.keeps_text =>
            {
                table.pair_separator()
            }
            _ => &[],
        }
    }

    /// Whether the start of a long line can be taken without its end.
    pub fn takes_pieces(&self, start: &[u8]) -> bool {
        self.json.is_open()
            || (self.table.is_none() && self.dialect.allows(&[Json]) && json::starts(start))
    }

    pub fn piece(&mut self, piece: Line<'_>) -> Result<(), ParseError> {
        self.is_in_plain_list = false;
        self.end_grid();
        self.json_line(piece, false)
    }

    fn json_line(&mut self, line: Line<'_>, is_whole: bool) -> Result<(), ParseError> {
        self.last = Last::Block;
        self.json.feed(line, is_whole, &mut self.dialect, &mut self.ready)
    }

    /// Ends the input. What is under way is judged only if the input `is_complete`.
    pub fn finish(&mut self, is_complete: bool) {
        if is_complete {
            self.end_grid();
            self.json.finish(&mut self.dialect, &mut self.ready);
            self.open_row.take().inspect(|held| self.reject_open_row(held));
            if self.last != Last::Block && self.header.is_none() {
                self.reject_prose();
            }
        }
    }

    fn end_grid(&mut self) {
        if !self.grids.is_idle() {
            let record = self.grids.end(&mut self.dialect);
            self.push_block(record);
        }
    }

    /// Takes the text above a grid for prose, and its last line for the title.
    fn take_title(&mut self) {
        let title = self.prose.pop_back();
        self.prose.clear();
        let Some(title) = title else { return };
        let text = tidy::text(title.line().text);
        self.grids.title = Some(text.trim_matches([' ', '\t', ',', ';', '"']).into());
        self.keep_for_grid(title.line());
    }

    fn keep_for_grid(&mut self, line: Line<'_>) {
        if self.dialect.keeps_text && self.grids.text.len() < LONGEST_RECORD_MIB << 20 {
            self.grids.text.extend(line.raw);
        }
    }

    fn push_block(&mut self, record: Option<Record>) {
        if let Some(record) = record {
            self.last = if record.puzzle.is_ok() || self.last == Last::Nothing {
                Last::Block
            } else {
                std::mem::take(&mut self.last)
            };
            self.push(record);
        }
    }

    #[inline]
    fn push(&mut self, mut record: Record) {
        if let Some(id) = self.quoted_id.take() {
            record.extras().id = Some(id);
        }
        self.ready.push_back(record);
    }

    #[inline]
    fn push_line(&mut self, mut record: Record, line: Line<'_>) {
        let header = self.header.take().inspect(|_| self.prose.clear());
        if self.dialect.keeps_text {
            record.extras().text = line.raw.to_vec();
            record.extras().header = header.map(|header| header.raw).unwrap_or_default();
        }
        self.last = Last::Line;
        self.push(record);
    }

    /// Reports the text that is held, since no grid or header has come to explain it.
    fn reject_prose(&mut self) {
        for held in std::mem::take(&mut self.prose) {
            let (line, text) = (held.line(), held.line().text.trim_ascii());
            let cause = match (text.starts_with(b"|") || text.contains(&b' '))
                && self.last == Last::Nothing
            {
                true => "put # before a comment, or use --from dlx for an exact cover",
                false => {
                    "one has 81 cells, of 1 to 9 and . or 0 for a blank; put # before a comment"
                }
            };
            let error = line.error_in(text, format!("{} is no puzzle; {cause}", quoted(text)));
            self.push_line(Record::new(line.number, Err(error)), line);
        }
    }
}
