//! The text of Interactive Sudoku Solver: one puzzle on many lines, or a puzzle on each.
//!
//! Lines that follow each other are one puzzle, as they are to that program, across blank lines and
//! comments too. Only a line that starts with `.Shape`, after another that did, starts the next.
//! Lines that look like a list of whole puzzles are refused, unless the caller has said which it is.

use super::line::split_note;
use super::{Detected, Form, OneLine, Start};
use crate::sudoku::formats::read::context::Context;
use crate::sudoku::formats::read::dialect::{Dialect, Format, LONGEST_RECORD_MIB};
use crate::sudoku::formats::read::record::Record;
use crate::sudoku::formats::read::tidy;
use crate::sudoku::formats::read::values::cells::{is_like_cells, read_solution};
use crate::sudoku::formats::read::values::iss;
use crate::text::{HeldLine, Line, ParseError};

/// With this many rules and givens, a line may be a whole puzzle.
const WHOLE: usize = 6;
const REMEDY: &str = "--from iss reads them as one, and --from line as one each";

fn without_spaces(text: &[u8]) -> Vec<u8> {
    text.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).collect()
}

/// Whether a line starts with a type, or with givens.
fn is_start(text: &[u8]) -> bool {
    let dots = text.iter().take_while(|&&byte| byte == b'.').count();
    match &text[dots..] {
        _ if dots == 0 => false,
        [b'~', b'R' | b'r', ..] => true,
        [b'A'..=b'Z', rest @ ..] => {
            let name =
                &rest[..rest.iter().take_while(|symbol| symbol.is_ascii_alphabetic()).count()];
            let is_word = name.iter().filter(|own| own.is_ascii_lowercase()).count() >= 4
                && matches!(rest[name.len()..].trim_ascii_start(), [] | [b'.', ..])
                && !is_like_cells(text);
            is_word
                || rest.get(name.len()) == Some(&b'~')
                || memchr::memmem::find(rest, b"~R").is_some()
        }
        _ => false,
    }
}

/// Whether a line may be the rest of a string that was wrapped.
fn is_piece(text: &[u8]) -> bool {
    let is_plain =
        text.iter().all(|byte| byte.is_ascii_alphanumeric() || b"~._-%= ".contains(byte));
    let is_end_of_cell = text.len() < 4 && text.last().is_some_and(u8::is_ascii_hexdigit);
    is_plain && (text.contains(&b'~') || text.starts_with(b"_") || is_end_of_cell)
}

pub(super) fn detect(start: &Start<'_>, context: &mut Context) -> Detected {
    let read = |line: Line<'_>, dialect: &mut Dialect| iss::read(line.number, line.text, dialect);
    is_start(start.text.trim_ascii()).then(|| match context.dialect.format {
        Some(Format::Line) => OneLine::read_by(read),
        _ => Box::new(Text::default()),
    })
}

/// How much a line says.
#[derive(Clone, Copy, Default)]
struct Weight {
    parts: usize,
    givens: usize,
}

impl Weight {
    fn of(text: &[u8]) -> Self {
        let parts = text.split(|&byte| byte == b'.').filter(|part| !part.is_empty());
        let givens = parts.clone().filter(|part| part.starts_with(b"~")).flatten();
        Self { parts: parts.count(), givens: givens.filter(|&&byte| byte == b'~').count() }
    }

    fn is_whole(self) -> bool {
        self.parts + self.givens >= WHOLE
    }

    /// In one puzzle with a part on each line, no two lines are like this.
    fn rivals(self, other: Self) -> bool {
        let are_alike = self.parts.max(other.parts) > 1 || self.givens.min(other.givens) > 0;
        self.is_whole() && other.is_whole() && are_alike
    }
}

#[derive(Default)]
struct Text {
    first: u64,
    text: Vec<u8>,
    raw: Vec<u8>,
    solution: Option<HeldLine>,
    /// That of the line before, unless it was blank or a comment.
    last: Option<Weight>,
    /// The lines that start with a part, and whether any of them has several.
    starts: usize,
    has_long_line: bool,
    may_be_list: bool,
}

impl Form for Text {
    fn take(&mut self, line: Line<'_>, _: &mut Context) -> Result<bool, ParseError> {
        let text = tidy::plain(line.text);
        let (text, last) = (text.trim_ascii(), self.last.take());
        match text {
            [] => {}
            // That is for a grid below it.
            [b'#', ..] if split_note(text).1.is_some() => return Ok(false),
            [b'#', ..] => {}
            [b'=', cells @ ..] if is_like_cells(cells.trim_ascii()) && self.solution.is_none() => {
                self.solution = Some(HeldLine::of(line))
            }
            _ if text.starts_with(b".Shape~") && self.text.starts_with(b".Shape~") => {
                return Ok(false);
            }
            _ if is_start(text) => {
                let own = Weight::of(text);
                self.may_be_list |= last.is_some_and(|last| last.rivals(own));
                self.has_long_line |= own.parts > 1;
                (self.starts, self.last) = (self.starts + 1, Some(own));
                self.text.extend(without_spaces(text));
            }
            _ if is_piece(text) && (last.is_some() || text.starts_with(b"~")) => {
                self.last = Some(Weight::default());
                self.text.extend(without_spaces(text));
            }
            _ => return Ok(false),
        }
        if self.raw.is_empty() {
            self.first = line.number;
        }
        self.raw.extend(line.raw);
        if self.raw.len() > LONGEST_RECORD_MIB << 20 {
            return Err(
                line.error(format!("this puzzle is past the limit of {LONGEST_RECORD_MIB} MiB"))
            );
        }
        Ok(true)
    }

    fn end(&mut self, context: &mut Context) {
        context.refuse_note();
        let is_unsaid = context.dialect.format != Some(Format::Iss);
        let mut record = match self.may_be_list && is_unsaid {
            true => Record::invalid(ParseError::new(
                self.first,
                None,
                format!("these lines could be one puzzle or many: {REMEDY}"),
            )),
            false => iss::read(self.first, &self.text, &mut context.dialect),
        };
        if self.starts > 1 && self.has_long_line && is_unsaid && record.puzzle().is_ok() {
            record
                .extras()
                .warnings
                .push(format!("{} lines are taken for one puzzle: {REMEDY}", self.starts));
        }
        if let Some(line) = self.solution.as_ref().map(HeldLine::line)
            && let Ok(puzzle) = record.puzzle()
            && let Some(stated) = read_solution(line.text.trim_ascii()[1..].trim_ascii(), puzzle)
        {
            record.state(stated.map_err(|cause| line.error(cause)));
        }
        context.push_line(record, &self.raw, false);
    }
}
