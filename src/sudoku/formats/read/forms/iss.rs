//! The text of Interactive Sudoku Solver: one puzzle on many lines, or a puzzle on each.
//!
//! Lines that follow each other are one puzzle, as they are to that program, across blank lines and
//! comments too. Only a line that starts with `.Shape`, after another that did, starts the next.
//! Lines that look like a list of whole puzzles are refused, unless the caller has said which it is.

use super::{Detected, Form, OneLine, Start};
use crate::sudoku::formats::read::context::Context;
use crate::sudoku::formats::read::dialect::{Dialect, Format, LONGEST_RECORD_MIB};
use crate::sudoku::formats::read::record::Record;
use crate::sudoku::formats::read::tidy;
use crate::sudoku::formats::read::values::cells::is_like_cells;
use crate::sudoku::formats::read::values::iss;
use crate::text::{Line, ParseError};

fn is_start(text: &[u8]) -> bool {
    match text {
        [b'.', b'~', b'R' | b'r', ..] => true,
        [b'.', b'A'..=b'Z', rest @ ..] => {
            let name = rest.iter().take_while(|symbol| symbol.is_ascii_alphabetic()).count();
            let has_small_letters =
                rest[..name].iter().filter(|own| own.is_ascii_lowercase()).count() >= 4;
            rest.get(name) == Some(&b'~')
                || memchr::memmem::find(rest, b"~R").is_some()
                || (has_small_letters && !is_like_cells(text) && !text.contains(&b' '))
        }
        _ => false,
    }
}

pub(super) fn detect(start: &Start<'_>, context: &mut Context) -> Detected {
    let read = |line: Line<'_>, dialect: &mut Dialect| iss::read(line.number, line.text, dialect);
    is_start(start.text.trim_ascii()).then(|| match context.dialect.format {
        Some(Format::Line) => OneLine::read_by(read),
        _ => Box::new(Text::default()),
    })
}

/// With this many rules and givens, a line may be a whole puzzle.
const PARTS_OF_A_PUZZLE: usize = 6;

/// The types on a line, if it may be a whole puzzle.
fn types_if_whole(text: &[u8]) -> Vec<Vec<u8>> {
    let parts = text.split(|&byte| byte == b'.').filter(|part| !part.is_empty());
    let count = parts.clone().count() + text.iter().filter(|&&byte| byte == b'_').count();
    let name = |part: &[u8]| part.split(|&byte| byte == b'~').next().unwrap_or_default().to_vec();
    if is_start(text) && count >= PARTS_OF_A_PUZZLE {
        parts.map(name).collect()
    } else {
        Vec::new()
    }
}

#[derive(Default)]
struct Text {
    first: u64,
    text: Vec<u8>,
    raw: Vec<u8>,
    last_types: Vec<Vec<u8>>,
    whole_lines: usize,
    /// Whether two of those in a row have had a type in common.
    may_be_list: bool,
}

impl Form for Text {
    fn take(&mut self, line: Line<'_>, _: &mut Context) -> Result<bool, ParseError> {
        let text = tidy::plain(line.text);
        let text = text.trim_ascii();
        let starts_another = text.starts_with(b".Shape~") && self.text.starts_with(b".Shape~");
        // A long string may be wrapped anywhere.
        let is_piece =
            text.iter().all(|byte| byte.is_ascii_alphanumeric() || b"~._-%=".contains(byte));
        let goes_on = is_start(text) || (is_piece && (text.contains(&b'~') || text.len() < 16));
        match text {
            [] | [b'#', ..] => {}
            _ if goes_on && !starts_another => self.text.extend(text),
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
        let mut types = types_if_whole(text);
        types.sort_unstable();
        self.may_be_list |= types.iter().any(|own| self.last_types.binary_search(own).is_ok());
        (self.whole_lines, self.last_types) =
            (self.whole_lines + usize::from(!types.is_empty()), types);
        Ok(true)
    }

    fn end(&mut self, context: &mut Context) {
        const REMEDY: &str = "--from iss reads them as one, and --from line as one each";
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
        if self.whole_lines > 1 && is_unsaid && record.puzzle().is_ok() {
            record
                .extras()
                .warnings
                .push(format!("several long lines are taken for one puzzle: {REMEDY}"));
        }
        context.push_line(record, &self.raw, false);
    }
}
