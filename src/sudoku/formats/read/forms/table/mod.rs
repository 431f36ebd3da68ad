//! CSV and its kin: a header, then a record per row.

mod header;

use std::ops::Range;

use smallvec::SmallVec;

use super::one_line;
use super::plain_fields::{PlainFields, Punctuation};
use super::{Detected, Form, Start, grid, is_comment, line};
use crate::sudoku::formats::read::between::{LooseKind, Placement};
use crate::sudoku::formats::read::context::Context;
use crate::sudoku::formats::read::dialect::{Dialect, Fault, Format, LONGEST_RECORD_MIB};
use crate::sudoku::formats::read::judge::Entry;
use crate::sudoku::formats::read::record::Record;
use crate::sudoku::formats::read::syntax::roles::{Role, unnamed};
use crate::sudoku::formats::read::syntax::split;
use crate::sudoku::formats::read::tidy;
use crate::sudoku::formats::read::values::schema::{Field, Schema};
use crate::text::{HeldLine, Line, ParseError, Unread};
use header::Header;

pub(super) fn detect(start: &Start<'_>, context: &mut Context) -> Detected {
    let Context { dialect, between, .. } = context;
    if !dialect.allows(&[Format::Csv]) {
        return None;
    }
    // The rules of a rule string end in the names of cells, as the columns of some tables do.
    let has_rule_string = one_line::head(start.text).len() < start.text.len();
    let is_a_record = has_rule_string && line::has_puzzle(start.text, dialect);
    if !is_a_record && let Some(header) = Header::named(start.text, dialect) {
        return Some(Box::new(Table::before_header_line(header)));
    }
    let above = between.last_words()?;
    if !line::has_puzzle(start.text, dialect) {
        return None;
    }
    let header = Header::guessed(above.text, Line { text: start.text, ..start.line }, dialect)?;
    Some(Box::new(Table::after_header_line(header, between.take_last_words()?)))
}

struct Table {
    header: Header,
    plain: Option<PlainFields>,
    /// The header's line, until a row has come under it.
    header_line: Option<HeldLine>,
    has_header: bool,
    /// A row with a quote that is still open.
    open_row: Option<HeldLine>,
}

/// What a line under a header is.
enum LineKind {
    Row,
    /// Only separators, or the rule under a header in Markdown.
    Filler,
    Comment,
    /// The first row of a grid, so the header was a title that happens to be the name of a column.
    RowOfGrid,
    /// No part of this table.
    Other,
}

impl Form for Table {
    fn take(&mut self, line: Line<'_>, context: &mut Context) -> Result<bool, ParseError> {
        if !self.has_header {
            self.has_header = true;
            self.header_line = Some(HeldLine::of(line));
            return Ok(true);
        }
        let continues_row = self.continue_row(line, context)?;
        if continues_row {
            return Ok(true);
        }
        match self.classify(line, &context.dialect) {
            LineKind::Row => {
                let is_complete = self.push_row(line, context);
                if !is_complete {
                    self.open_row = Some(HeldLine::of(line));
                }
            }
            LineKind::Filler => {}
            LineKind::Comment => context.add_loose(line, LooseKind::Comment),
            LineKind::RowOfGrid => {
                if let Some(title) = self.header_line.take() {
                    context.between.add_text(title.line(), LooseKind::Words);
                }
                return Ok(false);
            }
            LineKind::Other => return Ok(false),
        }
        Ok(true)
    }

    fn end(&mut self, context: &mut Context) {
        if let Some(held) = self.open_row.take() {
            self.reject_open_row(&held, context);
        }
        // A header without rows may be a title, or may say anything else.
        if let Some(header) = self.header_line.take() {
            context.add_loose(header.line(), LooseKind::Comment);
        }
    }

    fn skim(&self, unread: &mut Unread<'_>, records: &mut Vec<Record>, most: usize) {
        if self.header_line.is_none()
            && self.open_row.is_none()
            && let Some(plain) = &self.plain
        {
            plain.skim(unread, records, most);
        }
    }
}

impl Table {
    /// A table whose first line will be the header's.
    fn before_header_line(header: Header) -> Self {
        let may_be_plain = !header.has_cell_columns() && b",;\t|".contains(&header.separator);
        let plain = PlainFields::of(&header.schema, Punctuation::Table(header.separator))
            .filter(|_| may_be_plain);
        Self { header, plain, header_line: None, has_header: false, open_row: None }
    }

    /// A table whose first line will be a row.
    fn after_header_line(header: Header, line: HeldLine) -> Self {
        Self { header_line: Some(line), has_header: true, ..Self::before_header_line(header) }
    }

    /// A row may start with `#` where that is a part of its id.
    fn may_be_a_comment(&self, text: &[u8]) -> bool {
        let Schema { roles, puzzles, .. } = &self.header.schema;
        text.starts_with(b"#")
            && roles[0] != Role::Id
            && (text.starts_with(b"# ") || puzzles.contains(&0))
    }

    /// A line with just the fields of a row is one, although it starts with `#`.
    fn is_a_row_without_a_puzzle(&self, text: &[u8]) -> bool {
        let fields = split::row(text, self.header.separator).fields;
        fields.len() > 1 && fields.len() == self.header.columns() && !self.may_be_a_comment(text)
    }

    /// Tells what a line is that continues no open row.
    fn classify(&self, line: Line<'_>, dialect: &Dialect) -> LineKind {
        let text = tidy::plain(line.text);
        if self.header.fits(line.text) && !self.may_be_a_comment(&text) {
            return LineKind::Row;
        }
        // Until a row has come, the header may turn out to be a title.
        if self.header_line.is_some() {
            if !self.header.has_cell_columns() && grid::is_row_with_values(&text, dialect) {
                return LineKind::RowOfGrid;
            }
            if self.header.columns() == 1 && !matches!(text.trim_ascii(), [] | [b'"' | b'#', ..]) {
                return LineKind::Other;
            }
        }
        let separator = self.header.separator;
        let is_filler =
            |byte: &u8| byte.is_ascii_whitespace() || *byte == separator || b"\"-:=".contains(byte);
        if text.iter().all(is_filler) && text.len() != 81 && !split::row(&text, separator).is_open {
            LineKind::Filler
        } else if is_comment(&text) && !self.is_a_row_without_a_puzzle(&text) {
            LineKind::Comment
        } else if text.starts_with(b"```") || Header::named(&text, dialect).is_some() {
            LineKind::Other
        } else {
            LineKind::Row
        }
    }

    /// Returns whether the line goes on with a row whose quote is open.
    fn continue_row(&mut self, line: Line<'_>, context: &mut Context) -> Result<bool, ParseError> {
        let Some(mut held) = self.open_row.take() else { return Ok(false) };
        if self.header.fits(line.text)
            && !split::closes_a_quote(line.text, self.header.separator)
            && !is_within_grid(&held)
        {
            self.reject_open_row(&held, context);
            return Ok(false);
        }
        held.raw.extend(line.raw);
        if held.raw.len() > LONGEST_RECORD_MIB << 20 {
            let cause = "a quote is never closed, and the record is past the limit of 1 MiB";
            return Err(held.line().error(cause));
        }
        // The line alone tells, so that a long row is not split anew for each of its lines.
        let within_quotes = [b"\"", line.text].concat();
        if !split::row(&within_quotes, self.header.separator).is_open {
            let is_complete = self.push_row(held.line(), context);
            if is_complete {
                return Ok(true);
            }
        }
        self.open_row = Some(held);
        Ok(true)
    }

    fn reject_open_row(&mut self, held: &HeldLine, context: &mut Context) {
        let error = held.line().error("a quote is opened and never closed");
        self.push(Entry::invalid(error), held.line(), context);
    }

    /// Returns `false` if the row goes on in the next line.
    fn push_row(&mut self, line: Line<'_>, context: &mut Context) -> bool {
        let row = split::row(line.text, self.header.separator);
        if row.is_open {
            return false;
        }
        let entry = self.read(line, &row.fields, &mut context.dialect);
        self.push(entry, line, context);
        true
    }

    fn read(&self, line: Line<'_>, columns: &[&[u8]], dialect: &mut Dialect) -> Entry {
        let Header { schema, spans, .. } = &self.header;
        let wanted = self.header.columns();
        if self.header.has_cell_columns() && columns.len() != wanted {
            let cause =
                format!("this row has {} fields, but the header has {wanted}", columns.len());
            return Entry::invalid(line.error(cause));
        }
        let field = |(at, span): (usize, &Range<usize>)| {
            let is_grid = schema.puzzles.contains(&at) || schema.roles[at] == Role::Solution;
            match columns.get(span.clone())? {
                [only] if is_grid && !only.contains(&b'"') => Some(split::bare(only).into()),
                [only] => Some(split::content(only)),
                cells => Some(cells.join(&b',').into()),
            }
        };
        let fields = SmallVec::<[Field<'_>; 8]>::from_iter(spans.iter().enumerate().map(field));
        let mut entry =
            schema.read(line.number, &fields, dialect, |text, fault| locate(line, text, fault));
        // A stray separator has shifted the fields, so a rule or a solution may be past the last column.
        for (place, text) in columns.iter().enumerate().skip(wanted) {
            if text.is_empty() {
                continue;
            }
            let value = split::content(text);
            let is_used_up = entry.judge_field(&unnamed(place), Role::Other, &value, dialect);
            if !is_used_up {
                entry.kept().add_field(unnamed(place), &tidy::text(&value));
            }
        }
        entry
    }

    fn push(&mut self, mut entry: Entry, line: Line<'_>, context: &mut Context) {
        let header = self.header_line.take();
        if context.dialect.keeps_text {
            entry.kept().append_text(line.raw);
            if let Some(header) = header {
                entry.kept().prepend_header(&header.raw);
            }
        }
        context.push(entry, Placement::Part);
    }
}

/// The error for a fault in a field. It has a column if the field is a slice of the line.
fn locate(line: Line<'_>, field: &[u8], fault: Fault) -> ParseError {
    if !line.text.as_ptr_range().contains(&field.as_ptr()) {
        return line.error(fault.cause);
    }
    let offset = fault.cell.unwrap_or(0).min(field.len());
    line.error_in(&field[offset..], fault.cause)
}

/// Whether the open quote holds the first rows of an array, whose later rows look like puzzles too.
fn is_within_grid(held: &HeldLine) -> bool {
    held.raw.rsplit(|&byte| byte == b'"').next().is_some_and(|open| open.starts_with(b"["))
}
