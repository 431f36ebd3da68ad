//! What `solve`, `check` and `count` have in common once their flags are read.

use anyhow::{Result, ensure};
use quadrille::Budget;
use quadrille::cover::{Parsed, Search};
use quadrille::sudoku::{Engine, Record, Solver};

use crate::cli::args::{Common, SearchArgs};
use crate::cli::pipeline::verb::{self, Verb};
use crate::cli::report::page::Page;
use crate::cli::report::totals::Status;
use crate::cli::report::{Form, Reporter, puzzles};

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
            "--to svg draws one solution or puzzle: use it with plain solve, convert, minimize or generate"
        );
        Self::drawing(common, solutions)
    }

    /// The same, but with `--to svg` allowed.
    pub fn drawing(common: &'a Common, solutions: Option<u64>) -> Result<Self> {
        let (solver, reporter) = (common.search.solver(solutions)?, common.report.reporter());
        Ok(Self { solver, reporter, args: &common.search, solutions })
    }

    pub fn budget(&self) -> Budget {
        self.args.budget(self.solutions)
    }

    pub fn search<'p>(&self, parsed: &'p Parsed) -> Result<Search<'p>> {
        self.args.search(&parsed.problem, self.solutions)
    }

    /// The solver, except that `auto` sends an ordinary puzzle typed in place to the reference.
    pub fn solver_for(&self, records: &[Record], page: &Page<'_>) -> Solver {
        let is_for_reference = page.is_typed
            && self.args.engine == Engine::Auto
            && puzzles(records).all(|puzzle| puzzle.rules().is_standard());
        self.solver.clone().engine(if is_for_reference { Engine::Dlx } else { self.args.engine })
    }
}

impl Common {
    pub fn run(&self, verb: &dyn Verb) -> Result<Status> {
        // Only the first record is drawn, so it has to be the first that is answered.
        let threads =
            if self.report.to == Some(Form::Svg) { 1 } else { self.search.resources.threads() };
        verb::run(verb, &self.input, &self.report.destination, threads)
    }
}
