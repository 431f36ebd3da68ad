//! `quadrille check`

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};
use quadrille::sudoku::{BareLines, Grid, Record};
use quadrille::{Job, Outcome, Reservation, Stop, Verdict};

use super::searcher::Searcher;
use crate::cli::args::Common;
use crate::cli::model::Model;
use crate::cli::pipeline::verb::Verb;
use crate::cli::report::doubt;
use crate::cli::report::page::Page;
use crate::cli::report::totals::{Kind, Status};
use crate::cli::report::{RecordCopier, Reply, Reporter, puzzles};

const EXAMPLES: &str = "\
Examples:
  quadrille check puzzles.txt
  quadrille check --engine dlx --stats puzzles.txt
  quadrille check --to jsonl -o report.jsonl dataset.csv.gz
  quadrille check --only clean -o clean.csv dataset.csv";

/// The records that `--only` can pass on.
#[derive(Clone, Copy, ValueEnum)]
enum Wanted {
    /// Unique, and any solution that it states is right
    Clean,
    Unique,
    Multiple,
    None,
    Unknown,
    Invalid,
}

impl Wanted {
    fn matches(self, reply: &Reply<'_, Grid>) -> bool {
        match self {
            Self::Clean => reply.kind == Kind::Unique && !reply.is_misstated,
            Self::Unique => reply.kind == Kind::Unique,
            Self::Multiple => reply.kind == Kind::Multiple,
            Self::None => reply.kind == Kind::None,
            Self::Unknown => reply.kind == Kind::Unknown,
            Self::Invalid => reply.kind == Kind::Invalid,
        }
    }
}

/// Tell whether each puzzle or problem has exactly one solution
///
/// The verdict is unique, multiple, none, unknown (a budget ran out, or prose or drawings that may
/// be rules were left out) or invalid (unreadable). A solution that a record states is verified too.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Check {
    /// Instead of verdicts, pass on the records that have one of these, unchanged
    #[arg(long, value_name = "VERDICT", value_delimiter = ',', conflicts_with = "to")]
    only: Vec<Wanted>,

    #[command(flatten)]
    common: Common,
}

impl Check {
    pub fn run(mut self) -> Result<Status> {
        self.common.input.keeps_text = !self.only.is_empty();
        let searcher = Searcher::new(&self.common, None)?;
        if self.only.is_empty() {
            return self.common.run(&Checking { searcher });
        }
        let copier = RecordCopier::new(searcher.reporter.style);
        self.common.run(&Filtering { searcher, wanted: &self.only, copier })
    }
}

/// The verdict, and what is wrong with the stated solution if anything is.
#[inline]
fn judge<'a>(record: &Record, outcome: &'a Outcome<Verdict<Grid>>) -> Reply<'a, Grid> {
    if let Some(reply) = doubt::of_verdict(record, outcome) {
        return reply;
    }
    let mut reply = Reply::of_verdict(record, outcome);
    reply.add_misstatement(record, &outcome.value);
    reply
}

/// Whether a record is unique, states no wrong solution, and has neither a header nor a doubt.
#[inline]
fn is_plainly_clean(record: &Record, outcome: &Outcome<Verdict<Grid>>) -> bool {
    outcome.value.is_unique()
        && record.header().is_empty()
        && record.doubt().is_none()
        && record.misstatement(&outcome.value).is_none()
}

struct Checking<'a> {
    searcher: Searcher<'a>,
}

impl Verb for Checking<'_> {
    fn reserve(&self, records: &[Record]) -> Option<Reservation> {
        self.searcher.reserve(Job::Check, records)
    }

    fn sudoku(&self, records: &[Record], page: &mut Page<'_>) -> Result<()> {
        let solver = self.searcher.solver_for(Job::Check, records, page);
        let reporter = &self.searcher.reporter;
        // One pass over the records, since this is a large part of the time for easy puzzles.
        let mut has_solutions = false;
        let mut are_all_whole = true;
        for record in records {
            has_solutions |= record.stated_solution().is_some();
            are_all_whole &= record.puzzle().is_ok() && record.left_out().is_empty();
        }
        if !reporter.needs_only_verdicts() || !are_all_whole {
            reporter.report_batch(page, records, solver.check_iter(puzzles(records)), judge)
        } else if has_solutions {
            reporter.report_checks(page, records, solver.check_iter(puzzles(records)), judge)
        } else {
            reporter.report_verdicts(page, records, solver.verdict_iter(puzzles(records)))
        }
    }

    fn wants_bare_lines(&self) -> bool {
        self.searcher.reporter.needs_only_verdicts() && self.searcher.is_automatic()
    }

    fn bare_lines(&self, lines: &BareLines, page: &mut Page<'_>) -> Result<()> {
        let counts = Vec::from_iter(self.searcher.solver.count_up_to_two(lines));
        // The other lines get a reason, or another engine.
        let unsettled = (0..lines.len()).filter(|&index| !matches!(counts[index], Some(1 | 2)));
        let records = Vec::from_iter(unsettled.map(|index| lines.record(index)));
        let mut outcomes = self.searcher.solver.verdict_iter(puzzles(&records));
        let mut unreported = records.chunks(1);
        for count in counts {
            match count {
                Some(1) => Reporter::report_unique(page),
                Some(2) => Reporter::report_multiple(page),
                _ => {
                    self.searcher.reporter.report_verdicts(
                        page,
                        unreported.next().unwrap_or_default(),
                        &mut outcomes,
                    )?;
                    if page.buffer.is_last {
                        break;
                    }
                }
            }
        }
        Ok(())
    }

    fn doubted(&self, records: &[Record], page: &mut Page<'_>) -> Result<()> {
        let solver = self.searcher.solver_for(Job::Check, records, page);
        self.searcher.reporter.report_batch(
            page,
            records,
            solver.check_iter(puzzles(records)),
            judge,
        )
    }

    fn cover(&self, model: &Model, page: &mut Page<'_>) -> Result<()> {
        let record = self.searcher.record(model);
        let outcome = self.searcher.search(model)?.check()?;
        _ = self.searcher.reporter.report(page, &record, &Reply::of_verdict(&record, &outcome));
        Ok(())
    }

    fn reporter(&self) -> Option<&Reporter> {
        Some(&self.searcher.reporter)
    }
}

/// `--only`
struct Filtering<'a> {
    searcher: Searcher<'a>,
    wanted: &'a [Wanted],
    copier: RecordCopier,
}

impl Verb for Filtering<'_> {
    fn reserve(&self, records: &[Record]) -> Option<Reservation> {
        self.searcher.reserve(Job::Check, records)
    }

    fn preview(&self, batch: u64, starts_an_input: bool, records: &[Record]) {
        self.copier.preview(batch, starts_an_input, records);
    }

    fn sudoku(&self, records: &[Record], page: &mut Page<'_>) -> Result<()> {
        self.copier.check_header(page)?;
        let mut outcomes = self.searcher.solver.check_iter(puzzles(records));
        let wants_clean =
            self.wanted.iter().any(|wanted| matches!(wanted, Wanted::Clean | Wanted::Unique));
        for record in records {
            let next;
            let reply = match record.puzzle() {
                Ok(_) => {
                    // Borrowing the outcome is much quicker than moving it out of its `Option`.
                    next = outcomes.next().expect("a batch answers every puzzle");
                    let outcome = next.as_ref().map_err(Clone::clone)?;
                    if wants_clean && is_plainly_clean(record, outcome) {
                        self.copier.copy_record(page, record);
                        page.buffer.totals.has_other_results = true;
                        self.searcher.reporter.add_up(
                            page,
                            Kind::Unique,
                            Status::Success,
                            Some(&outcome.stats),
                        );
                        continue;
                    }
                    judge(record, outcome)
                }
                Err(error) => Reply::invalid(page.locate(error)),
            };
            if reply.stopped == Some(Stop::Cancelled) {
                page.buffer.is_last = true;
                break;
            }
            let is_wanted = self.wanted.iter().any(|wanted| wanted.matches(&reply));
            self.copier.copy_header(page, record);
            if is_wanted {
                self.copier.copy_record(page, record);
                page.buffer.totals.has_other_results = true;
                if reply.is_misstated
                    && let Some(reason) = &reply.reason
                {
                    page.warn(&page.at(record.line(), reason));
                }
            }
            self.searcher.reporter.add_up_reply(page, &reply);
        }
        Ok(())
    }

    fn doubted(&self, records: &[Record], page: &mut Page<'_>) -> Result<()> {
        self.sudoku(records, page)
    }

    fn cover(&self, _: &Model, page: &mut Page<'_>) -> Result<()> {
        bail!("{} is an exact cover, but --only filters Sudoku records", page.source)
    }

    fn may_write_nothing(&self) -> bool {
        true
    }

    fn always_sums_up(&self) -> bool {
        true
    }
}
