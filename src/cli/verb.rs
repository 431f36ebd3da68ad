//! What a subcommand does with its inputs, and the run around it.

use std::io::{self, IsTerminal};

use anyhow::{Result, bail};
use quadrille::ParseError;
use quadrille::cover::Parsed;
use quadrille::sudoku::Record;

use super::args::{Destination, InputArgs};
use super::page::Page;
use super::pipeline;
use super::report::{CoverRecord, Reply, Reporter};
use super::tally::Status;
use super::text;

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
    fn header(&self) -> Vec<u8> {
        self.reporter().map(Reporter::header).unwrap_or_default()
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
    let output = destination.open(&sources)?.with_header(&verb.header());
    let Some((tally, elapsed)) = pipeline::run(verb, input, &sources, output, threads) else {
        return Ok(Status::Success);
    };
    text::note(&tally.statistics());
    if tally.records() > 1 && io::stderr().is_terminal() {
        text::note(&tally.summary(elapsed));
    }
    Ok(tally.status)
}
