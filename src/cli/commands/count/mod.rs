//! `quadrille count`

mod distinct;
mod estimate;
mod resumable;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use quadrille::sudoku::Record;
use quadrille::{Job, Reservation, Sampling, Shard, Stop};

use super::searcher::Searcher;
use super::watch::with_progress_bar;
use crate::cli::args::{self, Common};
use crate::cli::model::Model;
use crate::cli::pipeline::verb::Verb;
use crate::cli::report::doubt;
use crate::cli::report::page::Page;
use crate::cli::report::totals::Status;
use crate::cli::report::{CoverRecord, Reply, Reporter, puzzles};

const EXAMPLES: &str = "\
Examples:
  quadrille count 6.......9.1.4..36..7.9.31......498...2.....3...863......13.4.7..46..7.2.7.....5.4
  quadrille count --limit 1000 puzzles.txt
  quadrille count --distinct queens.dlx
  quadrille count --estimate --seed 1 queens.dlx
  quadrille count --shard 3/16 --checkpoint 3.checkpoint queens.dlx -o 3.json";

/// The default budget for a record in doubt. Without the rules that were left out, its puzzle may take
/// years to count, and that count only goes in the reason of an `unknown`.
const NODES_FOR_A_DOUBTED_COUNT: u64 = 5_000_000;

/// Count the solutions of each puzzle or problem
///
/// A count is exact, such as 507806, or a lower bound, such as >=1000.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct CountArgs {
    /// Stop at this many solutions
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,

    /// Count classes of solutions under the problem's own symmetries, and report the group's order
    ///
    /// For a tiling these are the rotations and reflections of the board that keep the set of pieces.
    #[arg(long, conflicts_with_all = ["estimate", "checkpoint", "shard"])]
    distinct: bool,

    #[command(flatten)]
    group: args::GroupArgs,

    /// Estimate from random paths: ~count, a 95% interval's ends, and the nodes of the tree
    #[arg(long, help_heading = "Estimates", conflicts_with_all = ["limit", "checkpoint", "shard"])]
    estimate: bool,

    /// Stop when the interval is this tight, as 5% or 0.05 [default: 2%]
    #[arg(long, value_parser = fraction, help_heading = "Estimates", requires = "estimate")]
    precision: Option<f64>,

    /// Sample the same paths on every run [default: a random one, which is reported]
    #[arg(long, value_name = "N", help_heading = "Estimates", requires = "estimate")]
    seed: Option<u64>,

    /// Save the count to this file as it goes, and resume from it if it exists
    #[arg(long, value_name = "FILE", help_heading = "Long counts")]
    checkpoint: Option<PathBuf>,

    /// How often to save [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = args::seconds)]
    #[arg(help_heading = "Long counts", requires = "checkpoint")]
    checkpoint_every: Option<Duration>,

    /// Count share I of N, from 1, and print a JSON result for merge
    #[arg(long, value_name = "I/N", help_heading = "Long counts")]
    #[arg(conflicts_with = "limit")]
    shard: Option<Shard>,

    #[command(flatten)]
    common: Common,
}

fn fraction(text: &str) -> Result<f64, &'static str> {
    let fraction = match text.strip_suffix('%') {
        Some(percentage) => percentage.parse().map(|percent: f64| percent / 100.0),
        None => text.parse(),
    };
    match fraction {
        Ok(fraction) if fraction > 0.0 && fraction < 1.0 => Ok(fraction),
        _ => Err("expected a percentage or a fraction, such as 5% or 0.05"),
    }
}

impl CountArgs {
    pub fn run(self) -> Result<Status> {
        self.common.report.destination.keep_apart_from_file(self.group.file.as_deref())?;
        let searcher = Searcher::new(&self.common, self.limit)?;
        if self.estimate {
            let mut sampling = Sampling::new(args::seed(self.seed));
            if let Some(precision) = self.precision {
                sampling = sampling.precision(precision);
            }
            self.common.run(&estimate::Estimating { searcher, sampling })
        } else if self.checkpoint.is_some() || self.shard.is_some() {
            resumable::run(&self, &searcher)
        } else if self.distinct {
            self.common.run(&distinct::Classifying { searcher, group: &self.group })
        } else {
            self.common.run(&Counting { searcher })
        }
    }
}

struct Counting<'a> {
    searcher: Searcher<'a>,
}

impl Verb for Counting<'_> {
    fn reserve(&self, records: &[Record]) -> Option<Reservation> {
        self.searcher.reserve(Job::Count, records)
    }

    fn sudoku(&self, records: &[Record], page: &mut Page<'_>) -> Result<()> {
        let count_all = |budget| {
            let solver = self.searcher.solver.clone().budget(budget);
            Vec::from_iter(solver.count_iter(puzzles(records)))
        };
        // Slow records come one to a batch.
        let outcomes = if records.len() == 1 {
            with_progress_bar(self.searcher.budget(), count_all)
        } else {
            count_all(self.searcher.budget())
        };
        self.searcher.reporter.report_batch(
            page,
            records,
            outcomes.into_iter(),
            |record, outcome| Reply::of_count(record, outcome),
        )
    }

    fn doubted(&self, records: &[Record], page: &mut Page<'_>) -> Result<()> {
        let mut budget = self.searcher.budget();
        if !self.searcher.has_limits() {
            budget = budget.nodes(NODES_FOR_A_DOUBTED_COUNT);
        }
        let solver = self.searcher.solver.clone().budget(budget);
        for (record, puzzle, doubt) in doubt::each(records) {
            let outcome = solver.count(puzzle)?;
            let reason = doubt::reason(doubt, Some(&format!("a count of {}", outcome.value)));
            let mut reply = Reply::undecided(reason, &outcome.stats);
            reply.stopped = outcome.stopped.filter(|&stop| stop == Stop::Cancelled);
            if self.searcher.reporter.report(page, record, &reply).is_break() {
                break;
            }
        }
        Ok(())
    }

    fn cover(&self, model: &Model, page: &mut Page<'_>) -> Result<()> {
        let record = CoverRecord::of(model);
        let search = self.searcher.search(model)?;
        let outcome =
            with_progress_bar(self.searcher.budget(), |budget| search.budget(budget).count())?;
        _ = self.searcher.reporter.report(page, &record, &Reply::of_count(&record, &outcome));
        Ok(())
    }

    fn reporter(&self) -> Option<&Reporter> {
        Some(&self.searcher.reporter)
    }
}
