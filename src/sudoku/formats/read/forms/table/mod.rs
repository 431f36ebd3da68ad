//! CSV and its kin: a header, then a record per row.

mod header;
mod plain;

use std::ops::Range;

use smallvec::SmallVec;

use super::{Detected, Form, Start, grid, is_comment, line};
use crate::sudoku::formats::read::between::{Shape, Sort};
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
use plain::PlainRows;

pub(super) fn detect(start: &Start<'_>, context: &mut Context) -> Detected {
    let Context { dialect, between, .. } = context;
    if !dialect.allows(&[Format::Csv]) {
        return None;
    } else if let Some(header) = Header::named(start.text, dialect) {
        return Some(Box::new(Table::new(header, None)));
    }
    let above = between.last_words().filter(|_| line::has_puzzle(start.text, dialect))?;
    let header = Header::guessed(above.text, Line { text: start.text, ..start.line }, dialect)?;
    Some(Box::new(Table::new(header, between.take_last_words())))
}

struct Table {
    header: Header,
    plain: Option<PlainRows>,
    /// The header's line, until a row has come under it.
    unused: Option<HeldLine>,
    has_header: bool,
    /// A row with a quote that is still open.
    open_row: Option<HeldLine>,
}

impl Form for Table {
    fn take(&mut self, line: Line<'_>, context: &mut Context) -> Result<bool, ParseError> {
        if !std::mem::replace(&mut self.has_header, true) {
            self.unused = Some(HeldLine::of(line));
            return Ok(true);
        } else if self.continue_row(line, context)? {
            return Ok(true);
        }
        let text = tidy::plain(line.text);
        let separator = self.header.separator;
        let is_filler =
            |byte: &u8| byte.is_ascii_whitespace() || *byte == separator || b"\"-:=".contains(byte);
        if self.header.fits(line.text) && !self.may_be_a_comment(&text) {
            // A row, whatever else it looks like.
        } else if self.unused.is_some() && self.is_a_title(&text, context) {
            return Ok(false);
        } else if text.iter().all(is_filler)
            && text.len() != 81
            && !split::fields(&text, self.header.separator).1
        {
            return Ok(true);
        } else if is_comment(&text) && !self.is_a_row_without_a_puzzle(&text) {
            context.add_loose(line, Sort::Comment);
            return Ok(true);
        } else if text.starts_with(b"```") || Header::named(&text, &context.dialect).is_some() {
            return Ok(false);
        }
        if !self.push_row(line, context) {
            self.open_row = Some(HeldLine::of(line));
        }
        Ok(true)
    }

    fn end(&mut self, context: &mut Context) {
        if let Some(held) = self.open_row.take() {
            self.reject_open_row(&held, context);
        }
        // A header without rows may be a title, or may say anything else.
        if let Some(header) = self.unused.take() {
            context.add_loose(header.line(), Sort::Comment);
        }
    }

    fn skim(&self, unread: &mut Unread<'_>, records: &mut Vec<Record>, most: usize) {
        if let (Some(plain), None, None) = (&self.plain, &self.unused, &self.open_row) {
            plain.skim(unread, records, most);
        }
    }
}

impl Table {
    fn new(header: Header, line: Option<HeldLine>) -> Self {
        Self {
            plain: PlainRows::of(&header),
            header,
            has_header: line.is_some(),
            unused: line,
            open_row: None,
        }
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
        let fields = split::fields(text, self.header.separator).0;
        fields.len() > 1 && fields.len() == self.header.columns() && !self.may_be_a_comment(text)
    }

    /// Whether the header was rather a title that happens to be the name of a column.
    fn is_a_title(&mut self, below: &[u8], context: &mut Context) -> bool {
        let is_grid =
            !self.header.has_cell_columns() && grid::is_row_with_values(below, &context.dialect);
        if let Some(title) = self.unused.take_if(|_| is_grid) {
            context.between.add_text(title.line(), Sort::Words);
        }
        is_grid
            || (self.header.columns() == 1 && !matches!(below.trim_ascii(), [] | [b'"' | b'#', ..]))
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
            return Err(held
                .line()
                .error("a quote is never closed, and the record is past the limit of 1 MiB"));
        }
        // The line alone tells, so that a long row is not split anew for each of its lines.
        let is_still_open = split::fields(&[b"\"", line.text].concat(), self.header.separator).1
            || !self.push_row(held.line(), context);
        self.open_row = is_still_open.then_some(held);
        Ok(true)
    }

    fn reject_open_row(&mut self, held: &HeldLine, context: &mut Context) {
        let error = held.line().error("a quote is opened and never closed");
        self.push(Entry::invalid(error), held.line(), context);
    }

    /// Returns `false` if the row goes on in the next line.
    fn push_row(&mut self, line: Line<'_>, context: &mut Context) -> bool {
        let (columns, is_open) = split::fields(line.text, self.header.separator);
        if !is_open {
            let entry = self.read(line, &columns, &mut context.dialect);
            self.push(entry, line, context);
        }
        !is_open
    }

    fn read(&self, line: Line<'_>, columns: &[&[u8]], dialect: &mut Dialect) -> Entry {
        let Header { schema, spans, .. } = &self.header;
        let wanted = self.header.columns();
        if self.header.has_cell_columns() && columns.len() != wanted {
            return Entry::invalid(line.error(format!(
                "this row has {} fields, but the header has {wanted}",
                columns.len()
            )));
        }
        let field = |(at, span): (usize, &Range<usize>)| match columns.get(span.clone())? {
            [only] if schema.puzzles.contains(&at) || schema.roles[at] == Role::Solution => {
                Some(if only.contains(&b'"') {
                    split::content(only)
                } else {
                    split::bare(only).into()
                })
            }
            [only] => Some(split::content(only)),
            cells => Some(cells.join(&b',').into()),
        };
        let fields = SmallVec::<[Field<'_>; 8]>::from_iter(spans.iter().enumerate().map(field));
        let mut entry =
            schema.read(line.number, &fields, dialect, |text, Fault { cell, cause }| {
                match line.text.as_ptr_range().contains(&text.as_ptr()) {
                    true => line.error_in(&text[cell.unwrap_or(0).min(text.len())..], cause),
                    false => line.error(cause),
                }
            });
        for (place, text) in columns.iter().enumerate().skip(wanted).filter(|own| !own.1.is_empty())
        {
            // A stray separator has shifted the fields, so a rule or a solution may be among these.
            let value = split::content(text);
            if !entry.judge_field(&unnamed(place), Role::Other, &value, dialect) {
                entry.kept().add_field(unnamed(place), &tidy::text(&value));
            }
        }
        entry
    }

    fn push(&mut self, mut entry: Entry, line: Line<'_>, context: &mut Context) {
        let header = self.unused.take();
        if context.dialect.keeps_text {
            entry.kept().append_text(line.raw);
            header.inspect(|header| entry.kept().prepend_header(&header.raw));
        }
        context.push(entry, Shape::Part);
    }
}

/// Whether the open quote holds the first rows of an array, whose later rows look like puzzles too.
fn is_within_grid(held: &HeldLine) -> bool {
    held.raw.rsplit(|&byte| byte == b'"').next().is_some_and(|open| open.starts_with(b"["))
}
