//! `quadrille count`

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
  quadrille count 6.......9.1.4..36..7.9.31......498...2.....3...863......13.4.7..46..7.2.7.....5.4
  quadrille count --limit 1000 puzzles.txt";

/// Count the solutions of each puzzle
///
/// A count is exact, such as 507806, or a lower bound, such as >=1000.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Count {
    /// Stop at this many solutions
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,

    #[command(flatten)]
    common: Common,
}

impl Count {
    pub fn run(self) -> Result<Status> {
        self.common.run(&Counting(Searcher::new(&self.common, self.limit)?))
    }
}

struct Counting<'a>(Searcher<'a>);

impl Verb for Counting<'_> {
    fn sudoku(&self, records: &[Record], page: &mut Page<'_>) -> Result<()> {
        let outcomes = self.0.solver.count_batch(puzzles(records));
        self.0.reporter.report_batch(page, records, outcomes, |r, o| Reply::of_count(r, o))
    }

    fn cover(&self, parsed: &Parsed, page: &mut Page<'_>) -> Result<()> {
        let (record, outcome) = (CoverRecord::of(parsed), self.0.search(parsed)?.count()?);
        _ = self.0.reporter.report(page, &record, &Reply::of_count(&record, &outcome));
        Ok(())
    }

    fn reporter(&self) -> Option<&Reporter> {
        Some(&self.0.reporter)
    }
}
