//! The forms that puzzles come in. A new one is a module, and its `detect` in the list below.

mod foreign;
mod grid;
mod hodoku;
mod iss;
pub(super) mod json;
mod killer;
pub(super) mod line;
mod link;
mod sdk;
mod table;
mod xml;

use std::panic::{RefUnwindSafe, UnwindSafe};

use super::context::Context;
use super::dialect::Dialect;
use super::record::Record;
use crate::text::{Line, ParseError, Unread};

/// Says whether a line starts a form, and gives the parser for it. The first that does is taken,
/// so those with the plainest signs come first.
const DETECTORS: [fn(&Start<'_>, &mut Context) -> Detected; 11] = [
    killer::detect,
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
    /// Its text, in plainer characters.
    pub text: &'a [u8],
}

pub(super) fn detect(start: &Start<'_>, context: &mut Context) -> Detected {
    DETECTORS.iter().find_map(|detect| detect(start, context))
}

/// The parser of one stretch of an input. The bounds are those that a `Reader` has.
pub(super) trait Form: Send + Sync + UnwindSafe + RefUnwindSafe {
    /// Takes a line, from the first on, and returns whether it is its own. If not, the form is
    /// ended. An error is past a limit.
    fn take(&mut self, line: Line<'_>, context: &mut Context) -> Result<bool, ParseError>;

    /// Makes records of what it holds.
    fn end(&mut self, _: &mut Context) {}

    /// Takes the commonest lines of standard puzzles the short way, until there are `most` records.
    fn skim(&self, _: &mut Unread<'_>, _records: &mut Vec<Record>, _most: usize) {}

    /// Whether it is in the middle of something that it can take in pieces.
    fn is_inside_document(&self) -> bool {
        false
    }

    /// Takes a part of a line, of which more follows.
    fn take_piece(&mut self, _: Line<'_>, _: &mut Context) -> Result<(), ParseError> {
        Ok(())
    }
}

/// A form whose records are one line each.
struct OneLine(Option<fn(Line<'_>, &mut Dialect) -> Record>);

impl OneLine {
    fn read_by(read: fn(Line<'_>, &mut Dialect) -> Record) -> Box<dyn Form> {
        Box::new(Self(Some(read)))
    }
}

impl Form for OneLine {
    fn take(&mut self, line: Line<'_>, context: &mut Context) -> Result<bool, ParseError> {
        let Some(read) = self.0.take() else { return Ok(false) };
        context.refuse_note();
        let record = read(line, &mut context.dialect);
        context.push_line(record, line.raw, true);
        Ok(true)
    }
}
