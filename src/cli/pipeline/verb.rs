//! What a subcommand does with its inputs, and the run around it.

use std::io::{self, IsTerminal};

use anyhow::{Result, bail};
use quadrille::ParseError;
use quadrille::cover::Parsed;
use quadrille::sudoku::Record;

use crate::cli::args::{Destination, InputArgs};
use crate::cli::report::page::Page;
use crate::cli::report::totals::Status;
use crate::cli::report::{CoverRecord, Reply, Reporter};
use crate::cli::{pipeline, text};

/// Answers records. An error ends the run, after the answers before it are written.
pub trait Verb: Sync {
    fn sudoku(&self, records: &[Record], page: &mut Page<'_>) -> Result<()>;

    fn cover(&self, _: &Parsed, page: &mut Page<'_>) -> Result<()> {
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

    /// What goes after the last.
    fn footer(&self) -> Vec<u8> {
        Vec::new()
    }

    /// Is shown each batch in order, before any thread answers it.
    fn preview(&self, _batch: u64, _: &[Record]) {}

    /// Whether the summary is wanted even where standard error is no terminal.
    fn always_sums_up(&self) -> bool {
        false
    }
}

/// Answers every input in order, and closes with a summary.
pub fn run(
    verb: &dyn Verb,
    input: &InputArgs,
    destination: &Destination,
    threads: usize,
) -> Result<Status> {
    let sources = input.sources();
    let output = destination.open(&sources)?;
    let Some((totals, elapsed)) = pipeline::run(verb, input, &sources, output, threads) else {
        return Ok(Status::Success);
    };
    let statistics = totals.statistics();
    text::note(&statistics);
    let is_wanted = io::stderr().is_terminal() || verb.always_sums_up() || !statistics.is_empty();
    if totals.records() > 1 && is_wanted {
        text::note(&totals.summary(elapsed));
    }
    Ok(totals.status)
}
