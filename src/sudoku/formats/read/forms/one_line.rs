//! What the forms of one line have in common. Each reads a slice of the line, and the rest of the
//! line goes to the judge from here.

use std::borrow::Cow;

use super::Form;
use crate::sudoku::formats::read::between::Placement;
use crate::sudoku::formats::read::context::Context;
use crate::sudoku::formats::read::dialect::Dialect;
use crate::sudoku::formats::read::judge::{Entry, Label, Place, text};
use crate::sudoku::formats::read::tidy;
use crate::text::{Line, ParseError};

/// A longer id is no label such as `Solution`.
const LONGEST_LABEL: usize = 11;

/// Finds the puzzle in a line, and returns it with the slice that it was read from.
pub(super) type ReadLine = for<'a> fn(Line<'a>, &mut Dialect) -> (Entry, &'a [u8]);

pub(super) struct OneLine {
    /// `None` once the line has been read.
    read: Option<ReadLine>,
}

impl OneLine {
    pub fn new(read: ReadLine) -> Self {
        Self { read: Some(read) }
    }

    pub fn read_by(read: ReadLine) -> Box<dyn Form> {
        Box::new(Self::new(read))
    }
}

impl Form for OneLine {
    fn take(&mut self, line: Line<'_>, context: &mut Context) -> Result<bool, ParseError> {
        let Some(read) = self.read.take() else { return Ok(false) };
        let mut entry = entry(line, read, &mut context.dialect);
        entry.label = entry.kept().id().filter(|id| id.len() <= LONGEST_LABEL).and_then(Label::of);
        if context.dialect.keeps_text {
            entry.kept().append_text(line.raw);
        }
        context.push(entry, Placement::Line);
        Ok(true)
    }
}

pub(super) fn entry(line: Line<'_>, read: ReadLine, dialect: &mut Dialect) -> Entry {
    let (text, id) = text::split_quoted_id(line.text);
    let head = before_rule_strings(text);
    // An id keeps its characters as written, unless the cells need plainer ones.
    let mut entry = read_head(Line { text: head, ..line }, read, dialect);
    if entry.puzzle().is_none()
        && let Cow::Owned(head) = tidy::plain(head)
    {
        entry = read_head(Line { text: &head, ..line }, read, dialect);
    }
    entry.judge_text(&text[head.len()..], Place::Remark);
    if let Some(id) = id {
        entry.kept().set_id(id);
    }
    entry
}

fn read_head(line: Line<'_>, read: ReadLine, dialect: &mut Dialect) -> Entry {
    let (mut entry, puzzle_text) = read(line, dialect);
    entry.judge_rest_of_line(line.text, puzzle_text, dialect);
    entry
}

/// The part of a line in which its puzzle may be: all before a rule string or an id in quotes.
pub(super) fn head(text: &[u8]) -> &[u8] {
    before_rule_strings(text::without_quoted_id(text))
}

fn before_rule_strings(text: &[u8]) -> &[u8] {
    &text[..text::rule_string_start(text).unwrap_or(text.len())]
}
