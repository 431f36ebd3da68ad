//! `quadrille analyze`

mod cover;
mod findings;
mod sudoku;

use anyhow::Result;
use clap::Args;
use quadrille::sudoku::Record;
use quadrille::{Job, ParseError, Reservation};

use super::searcher::Searcher;
use crate::cli::args::Common;
use crate::cli::model::Model;
use crate::cli::pipeline::verb::Verb;
use crate::cli::report::CoverRecord;
use crate::cli::report::doubt::Layout;
use crate::cli::report::page::Page;
use crate::cli::report::totals::Status;
use findings::TABLE;

const EXAMPLES: &str = "\
Examples:
  quadrille analyze puzzle.txt
  quadrille analyze --counts --to jsonl puzzle.txt
  quadrille analyze --force 3,17 roster.dlx";

/// Tell a setter or a modeller what to do next
///
/// With several solutions: the true candidates of each cell, and clues that make the puzzle unique.
/// With one: the spare clues. With none: clues that conflict, and each whose removal repairs it.
/// Cages, lines and dots are clues too.
///
/// For an exact cover: the options that are in no solution and in every one, or else a minimal set of
/// items that cannot be met together.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Analyze {
    /// Also count the solutions that each candidate or option has
    #[arg(long)]
    counts: bool,

    #[command(flatten)]
    common: Common,
}

impl Analyze {
    pub fn run(self) -> Result<Status> {
        self.common.run(&Analyzing {
            searcher: Searcher::new(&self.common, None)?,
            with_counts: self.counts,
        })
    }
}

struct Analyzing<'a> {
    searcher: Searcher<'a>,
    with_counts: bool,
}

impl Verb for Analyzing<'_> {
    fn reserve(&self, records: &[Record]) -> Option<Reservation> {
        // A count takes more than the other searches.
        self.searcher.reserve(if self.with_counts { Job::Count } else { Job::Tools }, records)
    }

    fn sudoku(&self, records: &[Record], page: &mut Page<'_>) -> Result<()> {
        let reporter = &self.searcher.reporter;
        reporter.each_puzzle(&TABLE, page, records, |page, record, puzzle| {
            let findings = sudoku::analyze(&self.searcher, puzzle, self.with_counts)?;
            findings.write(reporter, page, record);
            Ok(())
        })
    }

    fn doubted(&self, records: &[Record], page: &mut Page<'_>) -> Result<()> {
        self.searcher.report_doubts(page, records, Layout::Rows(&TABLE))
    }

    fn cover(&self, model: &Model, page: &mut Page<'_>) -> Result<()> {
        let findings = cover::analyze(&self.searcher, model, self.with_counts)?;
        findings.write(&self.searcher.reporter, page, &CoverRecord::of(model));
        Ok(())
    }

    fn invalid_cover(&self, error: &ParseError, page: &mut Page<'_>) {
        self.searcher.reporter.invalid(&TABLE, page, &CoverRecord::unreadable(error), error);
    }

    fn header(&self, columns: &[String]) -> Vec<u8> {
        TABLE.header(self.searcher.reporter.form, columns)
    }
}
