//! The forms that puzzles come in. A new one is a module, and its `detect` in the list below.

mod foreign;
mod grid;
mod hodoku;
mod iss;
pub(super) mod json;
mod line;
mod link;
mod one_line;
mod plain_fields;
mod samurai;
mod sdk;
mod table;
mod word;
mod xml;

use std::io;
use std::panic::{RefUnwindSafe, UnwindSafe};

pub(super) use grid::PlainGrids;

use super::context::Context;
use super::record::Record;
use crate::text::{Line, ParseError, Unread};

/// Says whether a line starts a form, and gives the parser for it. The first that does is taken,
/// so those with the plainest signs come first.
const DETECTORS: [fn(&Start<'_>, &mut Context) -> Detected; 12] = [
    word::detect,
    samurai::detect,
    iss::detect,
    foreign::detect,
    sdk::detect,
    xml::detect,
    json::detect,
    link::detect,
    hodoku::detect,
    table::detect,
    grid::detect,
    line::detect,
];

type Detected = Option<Box<dyn Form>>;

/// A line that may start a form.
pub(super) struct Start<'a> {
    pub line: Line<'a>,
    /// The line's text, in plainer characters.
    pub text: &'a [u8],
}

pub(super) fn detect(start: &Start<'_>, context: &mut Context) -> Detected {
    DETECTORS.iter().find_map(|detect| detect(start, context))
}

/// Whether a trimmed line is a comment. `#12` may number a puzzle, and `#REF!` stands where a
/// spreadsheet has lost one.
pub(super) fn is_comment(text: &[u8]) -> bool {
    let errors = ["#REF!", "#N/A", "#VALUE!", "#NAME?", "#NUM!", "#DIV/0!", "#NULL!", "#ERROR!"];
    match text {
        [b'#', b'0'..=b'9', ..] => !line::is_numbered(text),
        [b'#', ..] => !errors.iter().any(|error| text.starts_with(error.as_bytes())),
        _ => false,
    }
}

/// The parser of one stretch of an input. The bounds are those that a `Reader` has.
pub(super) trait Form: Send + Sync + UnwindSafe + RefUnwindSafe {
    /// Takes a line, from the first on, and returns whether it belongs to this form. If not, the form
    /// is ended. An error means that the input has passed a limit.
    fn take(&mut self, line: Line<'_>, context: &mut Context) -> Result<bool, ParseError>;

    /// Makes records of what it holds.
    fn end(&mut self, _: &mut Context) {}

    /// Makes a record of what it holds if that is plainly whole, since no more input has come.
    fn pause(&mut self, _: &mut Context) {}

    /// Makes some of the records that it has put aside, and returns whether there were any. It is
    /// given no line until there are none.
    fn resume(&mut self, _: &mut Context) -> io::Result<bool> {
        Ok(false)
    }

    /// Takes the commonest lines of standard puzzles the short way, until there are `most` records.
    /// All else in those lines must be [plainly harmless](super::judge::is_plainly_harmless).
    fn skim(&self, _: &mut Unread<'_>, _records: &mut Vec<Record>, _most: usize) {}

    /// Whether a line of just 81 digits and dots would be its next record.
    fn has_bare_lines(&self) -> bool {
        false
    }

    /// Takes the lines that differ from its last only in their givens, until there are `most` records.
    fn skim_repeats(&self, _: &mut Unread<'_>, _records: &mut Vec<Record>, _most: usize) {}

    /// Whether the text of its records includes the ends of their lines.
    fn keeps_line_ends(&self) -> bool {
        true
    }

    /// Whether it holds just the rows of a 9×9 grid, so that a blank line or a title would end it.
    fn is_between_grids(&self) -> bool {
        false
    }

    /// Whether it is in the middle of something that it can take in pieces.
    fn is_inside_document(&self) -> bool {
        false
    }

    /// Takes a part of a line, of which more follows.
    fn take_piece(&mut self, _: Line<'_>, _: &mut Context) -> Result<(), ParseError> {
        Ok(())
    }
}
