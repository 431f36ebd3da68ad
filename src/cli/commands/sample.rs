//! `quadrille sample`

use std::ops::ControlFlow;

use anyhow::Result;
use clap::Args;
use quadrille::Jobs;
use quadrille::sudoku::Record;

use super::searcher::Searcher;
use crate::cli::args::{self, Common, Form};
use crate::cli::model::Model;
use crate::cli::pipeline::{self, verb::Verb};
use crate::cli::report::doubt::Layout;
use crate::cli::report::page::Page;
use crate::cli::report::totals::Status;
use crate::cli::report::{Printable, Reply, Reporter, Start};

const EXAMPLES: &str = "\
Examples:
  quadrille sample -n 1000 --seed 1 dominoes.dlx
  quadrille sample --to svg pentominoes.tiles -o packing.svg";

/// Print solutions at random, each as likely as every other
///
/// The solutions are counted first, so this takes at least as long as count. The draws are
/// independent, and a solution may come twice. The output has the form of solve -n.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Sample {
    /// How many to draw for each puzzle or problem
    #[arg(short = 'n', value_name = "K", default_value = "1", value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,

    /// Draw the same solutions on every run [default: a random one, which is reported]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[command(flatten)]
    common: Common,
}

impl Sample {
    pub fn run(self) -> Result<Status> {
        let searcher = if self.count == 1 {
            Searcher::allowing_svg(&self.common, None)?
        } else {
            Searcher::new(&self.common, None)?
        };
        let sampler = Sampler { searcher, count: self.count, seed: args::seed(self.seed) };
        // The samples can depend on the memory, so records run one at a time, each with all of it.
        pipeline::run(&sampler, &self.common.input, &self.common.report.destination, 1)
    }
}

struct Sampler<'a> {
    searcher: Searcher<'a>,
    count: u64,
    seed: u64,
}

impl Verb for Sampler<'_> {
    fn sudoku(&self, records: &[Record], page: &mut Page<'_>) -> Result<()> {
        let Searcher { solver, reporter, .. } = &self.searcher;
        reporter.list_each(page, records, Start::AtOnce, |page, record, puzzle| {
            self.answer(page, record, &solver.search(puzzle))
        })
    }

    fn doubted(&self, records: &[Record], page: &mut Page<'_>) -> Result<()> {
        self.searcher.report_doubts(page, records, Layout::Lists)
    }

    fn cover(&self, model: &Model, page: &mut Page<'_>) -> Result<()> {
        _ = self.answer(page, &self.searcher.record(model), &self.searcher.search(model)?)?;
        Ok(())
    }

    fn reporter(&self) -> Option<&Reporter> {
        Some(&self.searcher.reporter)
    }
}

impl Sampler<'_> {
    fn answer<S: Printable>(
        &self,
        page: &mut Page<'_>,
        subject: &S,
        jobs: &dyn Jobs<Solution = S::Solution>,
    ) -> Result<ControlFlow<()>> {
        let reporter = &self.searcher.reporter;
        let Self { count, seed, .. } = *self;
        if reporter.form != Form::Svg {
            return reporter.list(page, subject, |visit| jobs.for_each_sample(count, seed, visit));
        }
        let mut only = None;
        let outcome = jobs.for_each_sample(count, seed, &mut |solution| {
            only = Some(solution);
            ControlFlow::Continue(())
        })?;
        let reply = Reply {
            solutions: [only.as_ref(), None],
            ..Reply::of_count(subject, &outcome).into_listing()
        };
        Ok(reporter.report(page, subject, &reply))
    }
}
