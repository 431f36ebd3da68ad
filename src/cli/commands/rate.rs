//! `quadrille rate`

use std::io::Write;

use anyhow::Result;
use clap::Args;
use quadrille::sudoku::{Grid, RateError, Rated, Rating, Record, Solver};
use quadrille::{Job, Outcome, Reservation, Stop};
use serde_json::json;

use super::searcher::Searcher;
use super::watch::with_steps_bar;
use crate::cli::args::{Common, Form};
use crate::cli::pipeline::verb::Verb;
use crate::cli::report::doubt::{self, Layout};
use crate::cli::report::page::Page;
use crate::cli::report::steps::{OUR_SCALE, is_ours, step_line};
use crate::cli::report::totals::{Kind, Status};
use crate::cli::report::{Reply, Table, end_line, heading};
use crate::cli::text::escape_controls;

const EXAMPLES: &str = "\
Examples:
  quadrille rate puzzles.txt
  quadrille rate --steps 001000600059002000400006002000870010200090007040053000800500006000100790004000500
  quadrille rate --to csv dataset.csv -o rated.csv";

const KEYS: &[&str] =
    &["rating", "technique", "verdict", "reason", "first_placement", "first_step", "scale"];
const KEYS_WITH_STEPS: &[&str] = &[
    "rating",
    "technique",
    "verdict",
    "reason",
    "steps",
    "first_placement",
    "first_step",
    "scale",
];

/// Rate each puzzle on the Sudoku Explainer scale
///
/// The rating is that of the hardest step needed, from 1.0 up, and its technique follows. Cages, lines and
/// dots add steps of quadrille's choosing, and the output then says so. A puzzle that is not unique gets
/// its verdict.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Rate {
    /// Show each deduction in words, with the cells that it rests on and what it removes
    #[arg(long)]
    steps: bool,

    #[command(flatten)]
    common: Common,
}

impl Rate {
    pub fn run(self) -> Result<Status> {
        let searcher = Searcher::new(&self.common, None)?;
        let table = Table(if self.steps { KEYS_WITH_STEPS } else { KEYS });
        self.common.run(&Rater { searcher, table, with_steps: self.steps })
    }
}

struct Rater<'a> {
    searcher: Searcher<'a>,
    table: Table<'static>,
    with_steps: bool,
}

impl Verb for Rater<'_> {
    fn reserve(&self, records: &[Record]) -> Option<Reservation> {
        self.searcher.reserve(Job::Tools, records)
    }

    fn sudoku(&self, records: &[Record], page: &mut Page<'_>) -> Result<()> {
        let Searcher { solver, reporter, .. } = &self.searcher;
        let rate = if self.with_steps { Solver::rate_with_steps } else { Solver::rate };
        reporter.each_puzzle(&self.table, page, records, |page, record, puzzle| {
            // A file of many puzzles has a bar for its records.
            let rated = if records.len() == 1 {
                with_steps_bar(self.searcher.budget(), |budget| {
                    rate(&solver.clone().budget(budget), puzzle)
                })
            } else {
                rate(solver, puzzle)
            };
            match rated {
                Err(error @ RateError::Rule { .. }) => reporter.refuse(
                    &self.table,
                    page,
                    record,
                    page.at(record.line(), &error.to_string()),
                ),
                outcome => self.write(page, record, puzzle.givens(), outcome?),
            }
            Ok(())
        })
    }

    fn doubted(&self, records: &[Record], page: &mut Page<'_>) -> Result<()> {
        let Searcher { solver, reporter, .. } = &self.searcher;
        let layout = Layout::Rows(&self.table);
        for (record, puzzle, doubt) in doubt::each(records) {
            if page.buffer.is_last {
                break;
            }
            match solver.rate(puzzle).map(|outcome| (outcome.value.rating, outcome.stats)) {
                Ok((Some(rating), stats)) => {
                    let reason = doubt::reason(doubt, Some(&format!("rated {rating}")));
                    reporter.report_unknown(
                        page,
                        record,
                        &Reply::undecided(reason, &stats),
                        layout,
                    );
                }
                _ => reporter.report_doubts(page, std::slice::from_ref(record), solver, layout)?,
            }
        }
        Ok(())
    }

    fn header(&self, columns: &[String]) -> Vec<u8> {
        self.table.header(self.searcher.reporter.form, columns)
    }
}

impl Rater<'_> {
    fn write(
        &self,
        page: &mut Page<'_>,
        record: &Record,
        givens: &Grid,
        mut outcome: Outcome<Rated>,
    ) {
        if outcome.stopped == Some(Stop::Cancelled) {
            page.buffer.is_last = true;
            return;
        }
        let reporter = &self.searcher.reporter;
        let Rated { rating, technique, first_step, first_placement, scale, .. } = outcome.value;
        let steps = std::mem::take(&mut outcome.value.steps);
        let rated = outcome.value.clone();
        let outcome = outcome.map(|rated| rated.verdict);
        let mut reply = Reply::of_verdict(record, &outcome);
        if reply.kind == Kind::Unique && rating.is_none() {
            reply = Reply::unknown(&outcome);
        }
        let lines = || steps.iter().map(|step| step_line(step, givens));
        match reporter.form {
            Form::Line => {
                let first = rating.map_or(reply.kind.name().into(), |rating| rating.to_string());
                let detail =
                    technique.map(|technique| technique.to_string()).or(reply.reason.clone());
                _ = write!(page.buffer.text, "{first}");
                if let Some(detail) = detail {
                    _ = write!(page.buffer.text, "\t{}", escape_controls(&detail));
                }
                if rating.is_some() && is_ours(scale) {
                    _ = write!(page.buffer.text, "\t{OUR_SCALE}");
                }
                for line in lines() {
                    _ = write!(page.buffer.text, "\t{}", escape_controls(&line));
                }
                end_line(&mut page.buffer.text, record);
            }
            Form::Grid => {
                heading(page, record, reporter.style);
                let out = &mut page.buffer.text;
                out.extend(reporter.style.frame(record.puzzle().expect("it was rated")).bytes());
                for (number, line) in (1..).zip(lines()) {
                    reporter.style.say(out, &format!("{number:>3}. {line}"));
                }
                for sentence in sentences(&rated) {
                    reporter.style.say(out, &sentence);
                }
                if rating.is_none() {
                    let bare =
                        Reply { solutions: [None; 2], reason: reply.reason.clone(), ..reply };
                    reporter.describe(page, record, &bare);
                }
            }
            form => {
                let steps = if form == Form::Csv {
                    json!(Vec::from_iter(lines()).join(" | "))
                } else {
                    json!(steps)
                };
                let row = json!({
                    "rating": rating,
                    "technique": technique,
                    "verdict": reply.kind.name(),
                    "reason": reply.reason,
                    "steps": steps,
                    "first_placement": first_placement,
                    "first_step": first_step,
                    "scale": rating.map(|_| scale),
                });
                self.table.row_from_object(form, page, record, row);
            }
        }
        reporter.add_up(page, reply.kind, reply.status, reply.stats);
    }
}

/// What a person is told of a rating, if there is one.
fn sentences(rated: &Rated) -> Vec<String> {
    let Some(rating) = rated.rating else { return Vec::new() };
    let scale = if is_ours(rated.scale) { format!(", {OUR_SCALE}") } else { String::new() };
    let mut sentences = vec![match rated.technique {
        _ if rating == Rating::BEYOND => {
            format!("Rating: 9.5 or more{scale}. The rest takes nested chains.")
        }
        Some(technique) => format!("Rating: {rating} ({technique}){scale}."),
        None => format!("Rating: {rating}. The grid is full."),
    }];
    if let (Some(placement), Some(step)) = (rated.first_placement, rated.first_step) {
        sentences.push(format!(
            "The first placement takes {placement} (EP), and the first step {step} (ED)."
        ));
    }
    sentences
}
