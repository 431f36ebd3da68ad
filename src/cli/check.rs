//! `quadrille check`

use anyhow::Result;
use clap::Args;
use quadrille::cover::Parsed;
use quadrille::sudoku::Record;

use super::args::Common;
use super::page::Page;
use super::report::{CoverRecord, Reply, Reporter, puzzles};
use super::searcher::Searcher;
use super::tally::Status;
use super::verb::Verb;

const EXAMPLES: &str = "\
Examples:
  quadrille check puzzles.txt
  quadrille check --engine dlx --stats puzzles.txt
  quadrille check --to jsonl -o report.jsonl puzzles.txt";

/// Tell whether each puzzle has exactly one solution
///
/// The verdict is unique, multiple, none, unknown (a budget ran out) or invalid (unreadable).
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Check {
    #[command(flatten)]
    common: Common,
}

impl Check {
    pub fn run(self) -> Result<Status> {
        self.common.run(&Checking(Searcher::new(&self.common, None)?))
    }
}

struct Checking<'a>(Searcher<'a>);

impl Verb for Checking<'_> {
    fn sudoku(&self, records: &[Record], page: &mut Page<'_>) -> Result<()> {
        let solver = self.0.solver_for(records, page);
        let outcomes = solver.check_batch(puzzles(records));
        self.0.reporter.report_batch(page, records, outcomes, |r, o| Reply::of_verdict(r, o))
    }

    fn cover(&self, parsed: &Parsed, page: &mut Page<'_>) -> Result<()> {
        let (record, outcome) = (CoverRecord::of(parsed), self.0.search(parsed)?.check()?);
        _ = self.0.reporter.report(page, &record, &Reply::of_verdict(&record, &outcome));
        Ok(())
    }

    fn reporter(&self) -> Option<&Reporter> {
        Some(&self.0.reporter)
    }
}
