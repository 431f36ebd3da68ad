//! JSON, JSON Lines, and arrays pasted from Python, Java, Prolog, Lisp, MiniZinc and the like.
//!
//! These differ in small ways, a list of records may be larger than memory, and a broken record
//! must not take the next with it, so no strict parser will do. The [`cutter`] finds where documents
//! and their items end, [`document`] finds the puzzles in them, and [`records`] reads each.
//! `serde_json` parses the f-puzzles objects and the escapes in strings that are found this way.

mod cutter;
mod document;
mod items;
mod lists;
mod records;
mod spool;

use std::io;

use super::plain_fields::{PlainFields, Punctuation};
use super::{Detected, Form, Start};
use crate::sudoku::formats::read::between::{LooseKind, Placement};
use crate::sudoku::formats::read::context::Context;
use crate::sudoku::formats::read::dialect::Format;
use crate::sudoku::formats::read::judge::{Place, fields, text};
use crate::sudoku::formats::read::record::Record;
use crate::sudoku::formats::read::syntax::brackets::{self, is_closer, is_opener};
use crate::sudoku::formats::read::syntax::roles::{Role, role};
use crate::sudoku::formats::read::tidy;
use crate::text::Unread;
use crate::text::{Line, ParseError};
use cutter::{Cutter, Document};
use document::{LineNumbers, Walk};
use records::{NOT_CLOSED, Pair, Records, Refusal};
use spool::SpoolWriter;

/// The records of a longer document are made one by one, to keep them out of memory.
const LONG_DOCUMENT: usize = 1 << 20;
/// As many as the smallest puzzle has. Outside all brackets they show that one has been lost.
const STRAY_DIGITS: usize = 12;

pub(super) fn detect(start: &Start<'_>, context: &mut Context) -> Detected {
    let is_forced = context.dialect.format == Some(Format::Json)
        && start.text.iter().any(|&byte| is_opener(byte));
    let is_one = context.dialect.allows(&[Format::Json]) && starts(start.text);
    (is_one || is_forced).then(open)
}

pub(crate) fn open() -> Box<dyn Form> {
    Box::new(Json::default())
}

/// Whether a line starts a value, perhaps after `grid =`, `np.array` or `puzzle(1,`.
pub(crate) fn starts(text: &[u8]) -> bool {
    let text = text.trim_ascii();
    let value = &text[code_before(text)..];
    let name = value
        .iter()
        .take_while(|symbol| symbol.is_ascii_alphanumeric() || b"._!@#'".contains(symbol))
        .count();
    let [opener, inside @ ..] = &value[name..] else { return false };
    if !is_opener(*opener) || (name > 0 && value[0].is_ascii_digit()) || value.starts_with(b".") {
        return false;
    }
    let is_object = *opener == b'{' && inside.contains(&b':');
    !is_one_row(inside) && (is_object || is_data(&value[..name], *opener, inside))
}

fn count_values(text: &[u8]) -> usize {
    text.split(|symbol| b", ".contains(symbol)).filter(|word| !word.is_empty()).count()
}

/// Whether the text after a bracket is one row, which belongs to a grid.
fn is_one_row(inside: &[u8]) -> bool {
    if inside.len() >= 70 || inside.iter().any(|&symbol| is_opener(symbol) || symbol == b':') {
        return false;
    }
    let closer = inside.iter().position(|&symbol| is_closer(symbol));
    closer.is_some_and(|end| (4..16).contains(&count_values(&inside[..end])))
}

/// Whether the text after a bracket is data, rather than a title in brackets. `name` is the word
/// before the bracket.
fn is_data(name: &[u8], opener: u8, inside: &[u8]) -> bool {
    let starts_like_data =
        inside.trim_ascii_start().first().is_none_or(|symbol| b"[{(\"'@]}#/|%".contains(symbol));
    let goes_on = inside.last().is_some_and(|&last| last == b',' || is_opener(last));
    if starts_like_data || goes_on || inside.windows(2).any(|pair| pair == b"[[" || pair == b"((") {
        return true;
    }
    let is_unclosed = !inside.iter().any(|&symbol| is_closer(symbol));
    if is_unclosed && opener == b'(' && (!name.is_empty() || inside.starts_with(b"def")) {
        return true;
    }
    let is_word = |letters: &[u8]| letters.iter().all(u8::is_ascii_lowercase) && letters != b"null";
    let fewest_values = if is_unclosed && opener == b'[' { 4 } else { 15 };
    !inside.windows(4).any(is_word) && count_values(inside) >= fewest_values
}

/// The length of an assignment such as `int[][] grid = new `.
fn code_before(text: &[u8]) -> usize {
    if text.first().is_some_and(|&first| is_opener(first)) {
        return 0;
    }
    let Some(at) = text.iter().take(80).position(|&symbol| symbol == b'=') else { return 0 };
    if text[..at].contains(&b'(') {
        return 0;
    }
    let value = text[at + 1..].trim_ascii_start();
    text.len() - value.strip_prefix(b"new ").unwrap_or(value).len()
}

#[derive(Default)]
struct Json {
    cutter: Cutter,
    records: Records,
    has_begun: bool,
    /// What has stood outside the brackets of the open document.
    outside: Vec<u8>,
    /// How many lines have been one object each, and were not skimmed.
    whole_lines: u64,
    /// For the lines that have the keys and the spaces of one of those.
    plain: Option<PlainFields>,
}

impl Form for Json {
    fn take(&mut self, line: Line<'_>, context: &mut Context) -> Result<bool, ParseError> {
        let mut text = line.text;
        if !self.cutter.is_open() {
            let is_first = !self.has_begun;
            self.has_begun = true;
            self.records.variable.clear();
            let is_read = self.read_whole_line(line, context);
            if is_read {
                return Ok(true);
            }
            if !is_first && !starts(text) {
                return Ok(false);
            }
            text = self.take_assignment(text);
        }
        self.cutter.feed_line(Line { text, ..line })?;
        self.read_ended(line.number, context).map_err(|error| spool_failure(line, &error))?;
        Ok(true)
    }

    fn end(&mut self, context: &mut Context) {
        self.cutter.finish();
        if let Some(rest) = self.cutter.ended.pop_if(|last| last.is_continued) {
            let cause = "the list is never closed, so the input may be cut short";
            context.lost_end = Some(ParseError::new(rest.line, None, cause));
        }
        // What is given up has no tails, so nothing is put aside and nothing can fail.
        let _ = self.read_ended(0, context);
    }

    #[inline]
    fn resume(&mut self, context: &mut Context) -> io::Result<bool> {
        self.records.resume(context)
    }

    fn skim(&self, unread: &mut Unread<'_>, records: &mut Vec<Record>, most: usize) {
        if let Some(plain) = self.plain.as_ref().filter(|_| !self.cutter.is_open()) {
            plain.skim(unread, records, most);
        }
    }

    fn keeps_line_ends(&self) -> bool {
        false
    }

    fn is_inside_document(&self) -> bool {
        self.cutter.is_open()
    }

    fn take_piece(&mut self, piece: Line<'_>, context: &mut Context) -> Result<(), ParseError> {
        self.has_begun = true;
        self.cutter.feed_piece(piece)?;
        self.read_ended(piece.number, context).map_err(|error| spool_failure(piece, &error))
    }
}

fn spool_failure(line: Line<'_>, error: &io::Error) -> ParseError {
    line.error(format!("a long list cannot be put aside: {error}"))
}

impl Json {
    /// The short way for JSON Lines. Returns whether the line is one sound object.
    fn read_whole_line(&mut self, line: Line<'_>, context: &mut Context) -> bool {
        let text = line.text.trim_ascii_end();
        if !text.starts_with(b"{\"") {
            return false;
        }
        let Some(members) = brackets::members(text) else { return false };
        if members[0].key.is_none() {
            return false;
        }
        self.records.follows_foreign_object = false;
        self.whole_lines += 1;
        // Ever more seldom, so that it costs little where no line can be skimmed.
        if self.whole_lines.is_power_of_two() {
            self.plain = self.plain_like(line.text, &members, context);
        }
        let lines = LineNumbers::new(line.number, &[]);
        let records = &mut self.records;
        let mut walk =
            Walk { context, records, text, lines, tails: Vec::new(), placement: Placement::Part };
        // Only a spool can fail, and a line is too short for one.
        walk.object(line.text, &members, &[]).is_ok()
    }

    /// What skims the lines that differ from this one only in their values.
    fn plain_like(
        &mut self,
        text: &[u8],
        members: &[brackets::Member<'_>],
        context: &Context,
    ) -> Option<PlainFields> {
        let mut between = Vec::new();
        let mut start = 0;
        for member in members {
            if member.key.is_none() || brackets::is_nest(member.value) {
                return None;
            }
            let value_start = member.value.as_ptr().addr() - text.as_ptr().addr();
            between.push(text[start..value_start].to_vec());
            start = value_start + member.value.len();
        }
        between.push(text[start..].to_vec());
        let pairs = Vec::from_iter(members.iter().map(records::Pair::of));
        PlainFields::of(self.records.schema(&pairs, &context.dialect), Punctuation::Object(between))
    }

    /// Notes the variable that a document is assigned to, and returns the text after the assignment.
    fn take_assignment<'a>(&mut self, text: &'a [u8]) -> &'a [u8] {
        let (code, value) = text.trim_ascii_start().split_at(code_before(text.trim_ascii()));
        let declaration = code.split(|&symbol| symbol == b'=').next().unwrap_or_default();
        let name = declaration.split(u8::is_ascii_whitespace).rfind(|word| !word.is_empty());
        self.records.variable = tidy::text(name.unwrap_or_default());
        if !self.is_assigned_to_rules() {
            self.outside.extend(code);
        }
        value
    }

    /// Whether the document is the value of a variable such as `cages`.
    fn is_assigned_to_rules(&self) -> bool {
        let name = &self.records.variable;
        !name.is_empty()
            && matches!(role(name), Role::Cages | Role::Regions | Role::OtherRule | Role::Rules)
            && !["sudoku", "puzzle", "grid"].iter().any(|word| name.contains(word))
    }

    /// Reads the documents that have ended on this line, and judges what stood around them.
    fn read_ended(&mut self, number: u64, context: &mut Context) -> io::Result<()> {
        let comment = std::mem::take(&mut self.cutter.comment);
        if !text::findings(&comment, Place::Comment).is_empty() {
            let comment = [b"# ", &comment[..], b"\n"].concat();
            let text = comment.trim_ascii_end();
            context.add_loose(Line { number, text, raw: &comment }, LooseKind::Comment);
        }
        let outside = std::mem::take(&mut self.cutter.outside);
        self.outside.extend(&outside);
        let ended = std::mem::take(&mut self.cutter.ended);
        if !ended.is_empty() || !self.cutter.is_open() {
            self.read_documents(ended, number, context)?;
        }
        if outside.iter().filter(|byte| byte.is_ascii_digit()).count() >= STRAY_DIGITS
            && text::rule_string_start(&outside).is_none()
        {
            self.records.refuse(number, &outside, Refusal::Because(NOT_CLOSED), context)?;
        }
        Ok(())
    }

    fn read_documents(
        &mut self,
        ended: Vec<Document>,
        number: u64,
        context: &mut Context,
    ) -> io::Result<()> {
        let words = std::mem::take(&mut self.outside);
        let words = words.trim_ascii();
        let has_findings = !text::findings(words, Place::Remark).is_empty();
        // The words around a list that comes in parts cannot reach all its records.
        let is_whole = |document: &Document| !document.is_continued && !is_nothing(document);
        let has_owner = !self.cutter.is_open() && ended.iter().any(is_whole);
        let remarks;
        let mut shared = Vec::new();
        if has_findings && has_owner {
            remarks = serde_json::Value::from(&*tidy::text(words)).to_string();
            shared.push(Pair::new(b"\"remarks\"", remarks.as_bytes()));
        } else if has_findings {
            context.add_loose(Line { number, text: words, raw: words }, LooseKind::Words);
        }
        for document in ended.into_iter().filter(|document| !is_nothing(document)) {
            self.read(document, &shared, context)?;
        }
        Ok(())
    }

    fn read(
        &mut self,
        document: Document,
        shared: &[Pair<'_>],
        context: &mut Context,
    ) -> io::Result<()> {
        let Document { text, line, gaps, tails, is_continued } = document;
        if self.is_assigned_to_rules() && tails.is_empty() {
            let name = &self.records.variable;
            let assignment = [name.as_bytes(), b" = ", &text, b"\n"].concat();
            let line = Line { number: line, text: assignment.trim_ascii_end(), raw: &assignment };
            context.between.add(line, LooseKind::Words, fields::findings(name, role(name), &text));
            return Ok(());
        }
        let is_long_object =
            text[0] == b'{' && text.len() > LONG_DOCUMENT && !text.ends_with(&[brackets::BROKEN]);
        let is_long = is_long_object || !tails.is_empty();
        if is_long && self.records.aside.is_none() {
            self.records.aside = Some(SpoolWriter::new());
        }
        if !is_continued {
            self.records.follows_foreign_object = false;
        }
        // Code and arrays on several lines stand among other text, as grids do.
        let is_block = !self.records.variable.is_empty() || text.contains(&b'\n');
        let placement = if is_block { Placement::Block } else { Placement::Part };
        let lines = LineNumbers::new(line, &gaps);
        let records = &mut self.records;
        let mut walk = Walk { context, records, text: &text, lines, tails, placement };
        if is_continued {
            walk.continued_list(shared)?;
        } else {
            walk.value(&text, shared)?;
        }
        if !walk.tails.is_empty() {
            // The rest of some list has not been seen, so no record of the document is known.
            walk.records.aside = Some(SpoolWriter::new());
            walk.refuse(
                &text[..1],
                "a record, or a list beside the records, is past the limit of 1 MiB",
            )?;
        }
        Ok(())
    }
}

/// Whether a document holds no value. `int[][]` and `[9][9]int` name types, and the last part of a
/// list may be empty.
fn is_nothing(document: &Document) -> bool {
    let text = &document.text;
    text[0] == b'[' && (text.len() <= 4 || text[1..].iter().all(|byte| b", \t\n]".contains(byte)))
}
