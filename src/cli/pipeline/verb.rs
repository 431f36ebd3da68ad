//! What a subcommand does with its inputs.

use anyhow::{Result, bail};
use quadrille::sudoku::{BareLines, Record};
use quadrille::{ParseError, Reservation};

use crate::cli::model::Model;
use crate::cli::report::page::Page;
use crate::cli::report::{CoverRecord, Reply, Reporter};

/// Answers records. An error ends the run, after the answers before it are written.
pub trait Verb: Sync {
    /// Answers records of which none has a [doubt](Record::doubt).
    fn sudoku(&self, records: &[Record], page: &mut Page<'_>) -> Result<()>;

    /// Answers records of which each has a puzzle and a doubt.
    fn doubted(&self, records: &[Record], page: &mut Page<'_>) -> Result<()>;

    /// Whether it is faster on [`BareLines`] than on a record for each line.
    fn wants_bare_lines(&self) -> bool {
        false
    }

    fn bare_lines(&self, lines: &BareLines, page: &mut Page<'_>) -> Result<()> {
        self.sudoku(&Vec::from_iter((0..lines.len()).map(|index| lines.record(index))), page)
    }

    /// Answers an exact cover, which is a whole input.
    fn cover(&self, _: &Model, page: &mut Page<'_>) -> Result<()> {
        bail!("{} is an exact cover, but this command is for Sudoku", page.source)
    }

    fn invalid_cover(&self, error: &ParseError, page: &mut Page<'_>) {
        match self.reporter() {
            Some(reporter) => {
                let record = CoverRecord::unreadable(error);
                _ = reporter.report(page, &record, &Reply::invalid(page.locate(error)));
            }
            None => page.reject(&page.locate(error)),
        }
    }

    /// What writes the answers, if they are verdicts, solutions or counts.
    fn reporter(&self) -> Option<&Reporter> {
        None
    }

    /// What goes before the first answer.
    fn header(&self, columns: &[String]) -> Vec<u8> {
        self.reporter().map(|reporter| reporter.header(columns)).unwrap_or_default()
    }

    /// What goes after the last answer.
    fn footer(&self) -> Vec<u8> {
        Vec::new()
    }

    /// Is shown each batch in order, before any thread answers it.
    fn preview(&self, _batch: u64, _starts_an_input: bool, _: &[Record]) {}

    /// Waits for the memory that the search of these records takes.
    fn reserve(&self, _: &[Record]) -> Option<Reservation> {
        None
    }

    /// Whether an empty output is an answer, as that of a filter is.
    fn may_write_nothing(&self) -> bool {
        false
    }

    /// Whether the summary is wanted even where standard error is no terminal.
    fn always_sums_up(&self) -> bool {
        false
    }
}
