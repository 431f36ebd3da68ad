//! What the verbs that search have in common once their flags are read.

use anyhow::{Result, ensure};
use quadrille::cover::Search;
use quadrille::sudoku::{Engine, Record, Solver};
use quadrille::{Budget, Job, Reservation};

use crate::cli::args::{Common, Form, SearchArgs};
use crate::cli::model::Model;
use crate::cli::pipeline::verb::Verb;
use crate::cli::report::doubt::Layout;
use crate::cli::report::page::Page;
use crate::cli::report::totals::Status;
use crate::cli::report::{CoverRecord, Reporter, puzzles};
use crate::cli::{auto, pipeline};

pub struct Searcher<'a> {
    pub solver: Solver,
    pub reporter: Reporter,
    args: &'a SearchArgs,
    solutions: Option<u64>,
}

impl<'a> Searcher<'a> {
    /// `solutions` is the limit for counts and listings.
    pub fn new(common: &'a Common, solutions: Option<u64>) -> Result<Self> {
        ensure!(
            common.report.to != Some(Form::Svg),
            "--to svg draws one solution or puzzle: use it without -n, --all or --cheapest, with solve, sample, convert, minimize or generate"
        );
        Self::allowing_svg(common, solutions)
    }

    /// A searcher for a verb that gives one solution, and so allows `--to svg`.
    pub fn allowing_svg(common: &'a Common, solutions: Option<u64>) -> Result<Self> {
        ensure!(
            common.report.to != Some(Form::Pdf),
            "--to pdf makes a book: use it with generate, convert or plain solve"
        );
        let solver = common.search.solver_up_to(solutions)?;
        let reporter = common.report.reporter();
        Ok(Self { solver, reporter, args: &common.search, solutions })
    }

    pub fn budget(&self) -> Budget {
        self.args.budget(self.solutions)
    }

    /// Answers records that are in doubt with `unknown`.
    pub fn report_doubts(
        &self,
        page: &mut Page<'_>,
        records: &[Record],
        layout: Layout<'_>,
    ) -> Result<()> {
        self.reporter.report_doubts(page, records, &self.solver, layout)
    }

    /// Whether the user has left the engine to `auto`.
    pub fn is_automatic(&self) -> bool {
        self.args.engine == Engine::Auto
    }

    /// Whether the user has limited the time or the nodes.
    pub fn has_limits(&self) -> bool {
        self.args.resources.timeout.is_some() || self.args.resources.max_nodes.is_some()
    }

    pub fn search<'p>(&self, model: &'p Model) -> Result<Search<'p>> {
        self.args.search(model, self.solutions)
    }

    /// The record of a problem whose covers are to be written.
    pub fn record<'m>(&self, model: &'m Model) -> CoverRecord<'m> {
        CoverRecord { by_items: self.reporter.by_items, ..CoverRecord::of(model) }
    }

    pub fn solver_for(&self, job: Job, records: &[Record], page: &Page<'_>) -> Solver {
        self.solver.clone().engine(auto::for_puzzles(self.args.engine, job, records, page.is_typed))
    }

    pub fn reserve(&self, job: Job, records: &[Record]) -> Option<Reservation> {
        Some(self.solver.reserve(job, puzzles(records)))
    }
}

impl Common {
    pub fn run(&self, verb: &dyn Verb) -> Result<Status> {
        // Only the first record is drawn, so it has to be the first that is answered.
        let threads =
            if self.report.to == Some(Form::Svg) { 1 } else { self.search.resources.threads() };
        pipeline::run(verb, &self.input, &self.report.destination, threads)
    }
}
