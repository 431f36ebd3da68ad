//! `quadrille solve`

use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use quadrille::cover::{Gap, Search};
use quadrille::sudoku::{Puzzle, Record};
use quadrille::{Job, Jobs, Outcome, Reservation, Verdict};

use super::searcher::Searcher;
use crate::cli::args::{Common, Form, GroupArgs};
use crate::cli::model::Model;
use crate::cli::pipeline::verb::Verb;
use crate::cli::report::book::{BookArgs, BookWriter};
use crate::cli::report::doubt::{self, Layout};
use crate::cli::report::page::Page;
use crate::cli::report::totals::{Kind, Status};
use crate::cli::report::{
    Automorphisms, CoverRecord, Extreme, Printable, Reply, Reporter, SHORT_LISTING, Start, Style,
    puzzles,
};

const EXAMPLES: &str = "\
Examples:
  quadrille solve 6.4.....9.1.4..36..7.9.31......498...2.....3...863......13.4.7..46..7.2.7.....5.4
  quadrille solve puzzles.txt -o solutions.txt
  quadrille solve -n 10 --to grid puzzles.txt
  quadrille solve --all --distinct soma.tiles
  quadrille solve --cheapest -n 3 roster.dlx
  quadrille solve --maximise --gap 1% --items knapsack.dlx";

const NO_COSTS: &str = "--cheapest and --dearest are for exact covers, and a Sudoku has no costs; for a file of OR-Library, give --from orlib, scp or rail";

/// Print a solution of each puzzle or problem
///
/// Where there is no solution to print, the answer is none, unknown (as for check) or invalid
/// (unreadable).
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Solve {
    /// Print up to N solutions of each
    #[arg(short = 'n', group = "several", value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    most: Option<u64>,

    /// Print every solution of each
    #[arg(long, group = "several")]
    all: bool,

    /// With --all or -n: print one solution of each class under the problem's symmetries
    #[arg(long, requires = "several", conflicts_with = "by_cost")]
    distinct: bool,

    #[command(flatten)]
    group: GroupArgs,

    /// With --distinct: add each class's number of automorphisms as the last field
    #[arg(long, requires = "distinct")]
    automorphisms: bool,

    /// Print the cheapest covers, in order, with the cost as the last field
    ///
    /// If a budget runs out they are the best so far, and come with a proved bound and the gap.
    #[arg(long, group = "by_cost", help_heading = "Costs")]
    cheapest: bool,

    /// Print the covers of the greatest cost, as --cheapest prints the cheapest
    #[arg(
        long,
        visible_alias = "maximise",
        alias = "maximize",
        group = "by_cost",
        help_heading = "Costs"
    )]
    dearest: bool,

    /// Stop once the covers are within this much of the proved bound, as 10 or 1%
    ///
    /// Unless they are then proved to be the best, standard error says so, with the bound and the gap.
    #[arg(long, requires = "by_cost", help_heading = "Costs")]
    gap: Option<Gap>,

    /// Start from the cover in this file, as an earlier run has written it
    #[arg(long, value_name = "FILE", requires = "by_cost", help_heading = "Costs")]
    start: Option<PathBuf>,

    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    book: BookArgs,
}

impl Solve {
    pub fn run(self) -> Result<Status> {
        let is_listing = self.all || self.most.is_some() || self.cheapest || self.dearest;
        let Common { report, search, .. } = &self.common;
        report.destination.keep_apart_from_file(self.group.file.as_deref())?;
        report.destination.keep_apart_from_file(self.start.as_deref())?;
        let wants_a_book = report.to == Some(Form::Pdf);
        let book_writer =
            self.book.book_writer(wants_a_book, &report.destination, search.solver()?)?;
        if is_listing {
            let searcher = Searcher::new(&self.common, self.most)?;
            return self.common.run(&Solving {
                searcher,
                args: &self,
                goal: self.goal_of_a_listing(),
            });
        }
        if let Some(book_writer) = book_writer {
            return self.common.run(&MakingBook { book_writer, reporter: report.reporter() });
        }
        let searcher = Searcher::allowing_svg(&self.common, self.most)?;
        let is_watched =
            searcher.reporter.form == Form::Grid && searcher.reporter.style != Style::Plain;
        let goal = if is_watched { Goal::OneAndWhetherUnique } else { Goal::One };
        self.common.run(&Solving { searcher, args: &self, goal })
    }

    fn goal_of_a_listing(&self) -> Goal {
        if self.cheapest || self.dearest {
            let extreme = if self.dearest { Extreme::Dearest } else { Extreme::Cheapest };
            let most = if self.all { u64::MAX } else { self.most.unwrap_or(1) };
            return Goal::ByCost { extreme, most: most.try_into().unwrap_or(usize::MAX) };
        }
        let is_long = self.most.is_none_or(|most| most > SHORT_LISTING);
        let has_timeout = self.common.search.resources.timeout.is_some();
        let start = if is_long && has_timeout { Start::InTurn } else { Start::AtOnce };
        Goal::List { start, is_distinct: self.distinct }
    }
}

/// `--to pdf`
struct MakingBook {
    book_writer: BookWriter,
    /// Only for the totals.
    reporter: Reporter,
}

impl Verb for MakingBook {
    fn reserve(&self, records: &[Record]) -> Option<Reservation> {
        Some(self.book_writer.reserve(records))
    }

    fn sudoku(&self, records: &[Record], page: &mut Page<'_>) -> Result<()> {
        let add = |page: &mut Page<'_>, record: &Record, puzzle: &Puzzle| {
            let ((kind, status), stats) = self.book_writer.add(page, record, puzzle)?;
            self.reporter.add_up(page, kind, status, Some(&stats));
            Ok(())
        };
        page.each_puzzle(records, add, |page, _, error| page.reject(&page.locate(error)))
    }

    fn doubted(&self, records: &[Record], page: &mut Page<'_>) -> Result<()> {
        for record in records {
            match doubt::confirm(record, self.book_writer.solver())? {
                Ok(()) => self.sudoku(std::slice::from_ref(record), page)?,
                Err((status, reason)) => {
                    page.warn(&page.at(record.line(), &reason));
                    page.buffer.totals.record(Kind::Unknown, status);
                }
            }
        }
        Ok(())
    }

    fn cover(&self, _: &Model, page: &mut Page<'_>) -> Result<()> {
        bail!("{} is an exact cover, but --to pdf is for Sudoku", page.source)
    }

    fn footer(&self) -> Vec<u8> {
        self.book_writer.finish()
    }
}

enum Goal {
    One,
    OneAndWhetherUnique,
    List { start: Start, is_distinct: bool },
    ByCost { extreme: Extreme, most: usize },
}

impl Goal {
    fn job(&self) -> Job {
        if matches!(self, Self::List { .. }) { Job::List } else { Job::Solve }
    }
}

struct Solving<'a> {
    searcher: Searcher<'a>,
    args: &'a Solve,
    goal: Goal,
}

impl Solving<'_> {
    /// Answers one problem of any kind. Where puzzles get one solution each, a batch is faster.
    fn answer<S: Printable>(
        &self,
        page: &mut Page<'_>,
        subject: &S,
        jobs: &dyn Jobs<Solution = S::Solution>,
    ) -> Result<ControlFlow<()>> {
        let reporter = &self.searcher.reporter;
        match self.goal {
            Goal::One => {
                Ok(reporter.report(page, subject, &Reply::of_answer(subject, &jobs.solve()?)))
            }
            Goal::OneAndWhetherUnique => {
                Ok(reporter.report(page, subject, &first_solution(subject, &jobs.check()?)))
            }
            Goal::List { is_distinct: true, .. } => {
                let shown = if self.args.automorphisms {
                    Automorphisms::InEveryForm
                } else {
                    Automorphisms::InSentencesAndJson
                };
                reporter.list_distinct(page, subject, jobs, shown)
            }
            Goal::List { .. } => reporter.list(page, subject, |visit| jobs.for_each(visit)),
            Goal::ByCost { .. } => bail!(NO_COSTS),
        }
    }

    /// The search with the tolerated gap and the start, if those were given.
    fn search_by_cost<'p>(&self, model: &'p Model) -> Result<Search<'p>> {
        let mut search = self.searcher.search(model)?;
        if let Some(gap) = self.args.gap {
            search = search.tolerate(gap);
        }
        if let Some(path) = &self.args.start {
            search = search.start_from(model.read_cover(path)?);
        }
        Ok(search)
    }
}

impl Verb for Solving<'_> {
    fn reserve(&self, records: &[Record]) -> Option<Reservation> {
        self.searcher.reserve(self.goal.job(), records)
    }

    fn sudoku(&self, records: &[Record], page: &mut Page<'_>) -> Result<()> {
        self.args.group.refuse_for_sudoku()?;
        let solver = self.searcher.solver_for(self.goal.job(), records, page);
        let reporter = &self.searcher.reporter;
        match self.goal {
            Goal::One => {
                let outcomes = solver.solve_iter(puzzles(records));
                reporter.report_batch(page, records, outcomes, |record, outcome| {
                    Reply::of_answer(record, outcome)
                })
            }
            Goal::OneAndWhetherUnique => {
                let outcomes = solver.check_iter(puzzles(records));
                reporter.report_batch(page, records, outcomes, first_solution)
            }
            Goal::ByCost { .. } => bail!(NO_COSTS),
            Goal::List { start, .. } => {
                reporter.list_each(page, records, start, |page, record, puzzle| {
                    self.answer(page, record, &solver.search(puzzle))
                })
            }
        }
    }

    fn doubted(&self, records: &[Record], page: &mut Page<'_>) -> Result<()> {
        let Searcher { solver, reporter, .. } = &self.searcher;
        let layout = if self.goal.job() == Job::List { Layout::Lists } else { Layout::Replies };
        for (record, outcome) in records.iter().zip(solver.check_iter(puzzles(records))) {
            let outcome = outcome?;
            if page.buffer.is_last {
                break;
            }
            match (doubt::of_verdict(record, &outcome), &outcome.value, &self.goal) {
                (Some(reply), ..) => reporter.report_unknown(page, record, &reply, layout),
                (None, Verdict::Unique(only), Goal::One) => {
                    let reply = Reply { stats: Some(&outcome.stats), ..Reply::listed(only) };
                    _ = reporter.report(page, record, &reply);
                }
                _ => self.sudoku(std::slice::from_ref(record), page)?,
            }
        }
        Ok(())
    }

    fn cover(&self, model: &Model, page: &mut Page<'_>) -> Result<()> {
        let record = self.searcher.record(model);
        if let Goal::ByCost { extreme, most } = self.goal {
            let search = self.search_by_cost(model)?;
            let outcome = match extreme {
                Extreme::Cheapest => search.cheapest(most)?,
                Extreme::Dearest => search.dearest(most)?,
            };
            let record = CoverRecord { with_cost: true, ..record };
            _ = self.searcher.reporter.list_cheapest(page, &record, outcome, extreme, most);
        } else {
            let search = self.searcher.search(model)?;
            _ = self
                .args
                .group
                .with_search(model, search, |search| self.answer(page, &record, &search))?;
        }
        Ok(())
    }

    fn reporter(&self) -> Option<&Reporter> {
        Some(&self.searcher.reporter)
    }
}

/// One solution, and whether it is the only one; having others is no failure here.
fn first_solution<'a, S: Printable>(
    subject: &S,
    outcome: &'a Outcome<Verdict<S::Solution>>,
) -> Reply<'a, S::Solution> {
    let mut reply = Reply::of_verdict(subject, outcome);
    if reply.kind == Kind::Multiple {
        reply.status = Status::Success;
        reply.solutions[1] = None;
        reply.reason = Some("this is one of them".into());
    }
    reply
}
