//! JSON, JSON Lines, and arrays pasted from Python, Java, Prolog, Lisp, MiniZinc and the like.
//!
//! These differ in small ways, a list of records may be larger than memory, and a broken record
//! must not take the next with it, so no strict parser will do. The [`cutter`] finds where documents
//! and their items end, [`document`] finds the puzzles in them, and [`records`] reads each.

mod cutter;
mod document;
mod keys;
mod lists;
mod records;

use super::{Detected, Form, Start};
use crate::sudoku::formats::read::context::Context;
use crate::sudoku::formats::read::dialect::Format;
use crate::sudoku::formats::read::prose::Next;
use crate::sudoku::formats::read::tidy;
use crate::sudoku::formats::read::values::syntax::{is_closer, is_opener};
use crate::text::{Line, ParseError};
use cutter::Cutter;
use document::Documents;

pub(super) fn detect(start: &Start<'_>, context: &mut Context) -> Detected {
    let is_forced = context.dialect.format == Some(Format::Json)
        && start.text.iter().any(|&byte| is_opener(byte));
    let is_one = context.dialect.allows(&[Format::Json]) && starts(start.text);
    (is_one || is_forced).then(|| open(context))
}

pub(crate) fn open(context: &mut Context) -> Box<dyn Form> {
    context.settle_prose(Next::Block);
    context.refuse_note();
    Box::new(Json { cutter: Cutter::default(), documents: Documents::default(), is_first: true })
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
    let is_nested = inside.iter().any(|&symbol| is_opener(symbol));
    let closer = inside.iter().position(|&symbol| is_closer(symbol));
    let values = |text: &[u8]| {
        text.split(|symbol| b", ".contains(symbol)).filter(|word| !word.is_empty()).count()
    };
    // One row in brackets belongs to a grid, and a word in brackets is a title.
    let is_row = !is_nested
        && closer.is_some_and(|end| (4..16).contains(&values(&inside[..end])))
        && !inside.contains(&b':')
        && inside.len() < 70;
    let has_words =
        inside.windows(4).any(|word| word.iter().all(u8::is_ascii_lowercase) && word != b"null");
    let is_data =
        inside.trim_ascii_start().first().is_none_or(|symbol| b"[{(\"'@]}#/|%".contains(symbol))
            || (values(inside) > 14 && !has_words)
            || inside.ends_with(b",")
            || inside.last().is_some_and(|&last| is_opener(last))
            || (closer.is_none() && *opener == b'(' && (name > 0 || inside.starts_with(b"def")))
            || inside.windows(2).any(|pair| pair == b"[[" || pair == b"((")
            || (*opener == b'[' && closer.is_none() && !has_words && values(inside) >= 4);
    !is_row && (is_data || (*opener == b'{' && inside.contains(&b':')))
}

/// The length of an assignment such as `int[][] grid = new `.
fn code_before(text: &[u8]) -> usize {
    let assigned = text
        .iter()
        .take(80)
        .position(|&symbol| symbol == b'=')
        .filter(|_| !text.first().is_some_and(|&first| is_opener(first)));
    let Some(at) = assigned.filter(|&at| !text[..at].contains(&b'(')) else { return 0 };
    let value = text[at + 1..].trim_ascii_start();
    text.len() - value.strip_prefix(b"new ").unwrap_or(value).len()
}

struct Json {
    cutter: Cutter,
    documents: Documents,
    is_first: bool,
}

impl Form for Json {
    fn take(&mut self, line: Line<'_>, context: &mut Context) -> Result<bool, ParseError> {
        let mut text = line.text;
        if !self.cutter.is_open() {
            let is_first = std::mem::take(&mut self.is_first);
            self.documents.name.clear();
            if self.documents.read_whole_line(line, context) {
                return Ok(true);
            } else if !is_first && !starts(text) {
                return Ok(false);
            }
            let (code, value) = text.trim_ascii_start().split_at(code_before(text.trim_ascii()));
            let variable = code.split(|&symbol| symbol == b'=').next().unwrap_or_default();
            let name = variable.split(u8::is_ascii_whitespace).rfind(|word| !word.is_empty());
            (self.documents.name, text) = (tidy::text(name.unwrap_or_default()), value);
        }
        self.feed(Line { text, ..line }, true, context).map(|()| true)
    }

    fn end(&mut self, context: &mut Context) {
        self.cutter.finish(&mut |cut| self.documents.read(cut, context));
    }

    fn is_inside_document(&self) -> bool {
        self.cutter.is_open()
    }

    fn take_piece(&mut self, piece: Line<'_>, context: &mut Context) -> Result<(), ParseError> {
        self.feed(piece, false, context)
    }
}

impl Json {
    fn feed(
        &mut self,
        line: Line<'_>,
        is_whole: bool,
        context: &mut Context,
    ) -> Result<(), ParseError> {
        self.is_first = false;
        self.cutter.feed(line, is_whole, &mut |cut| self.documents.read(cut, context))
    }
}
