//! `quadrille rate`

use std::io::Write;

use anyhow::Result;
use clap::Args;
use quadrille::sudoku::{
    Candidate, Grid, RateError, Rated, RatedStep, Rating, Record, Solver, Technique,
};
use quadrille::{Job, Outcome, Reservation, Stop};
use serde_json::json;

use super::searcher::Searcher;
use crate::cli::args::{Common, Form};
use crate::cli::pipeline::verb::Verb;
use crate::cli::report::doubt::{self, Layout};
use crate::cli::report::page::Page;
use crate::cli::report::totals::{Kind, Status};
use crate::cli::report::{Reply, Table, end_line, heading};
use crate::cli::text::{escape_controls, spaced};

const EXAMPLES: &str = "\
Examples:
  quadrille rate puzzles.txt
  quadrille rate --steps 001000600059002000400006002000870010200090007040053000800500006000100790004000500
  quadrille rate --to csv dataset.csv -o rated.csv";

const KEYS: &[&str] = &["rating", "technique", "verdict", "reason", "steps"];

/// Rate each plain 9×9 on the Sudoku Explainer scale
///
/// The rating is that of the hardest step needed, from 1.0 up, and its technique follows. A puzzle that
/// takes nested chains gets >=9.5, and one that is not unique gets its verdict.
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
        let table = if self.steps { Table(KEYS) } else { Table(KEYS).without_last_key() };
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
        reporter.each(&self.table, page, records, |page, record, puzzle| {
            match rate(solver, puzzle) {
                Err(error @ RateError::NotPlain) => reporter.refuse(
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
            match solver.rate(puzzle).map(|outcome| (outcome.value.rating, outcome.stats)) {
                _ if page.buffer.is_last => break,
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
        let Rated { rating, technique, .. } = outcome.value;
        let steps = std::mem::take(&mut outcome.value.steps);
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
                if let Some(rating) = rating {
                    reporter.style.say(out, &sentence(rating, technique));
                } else {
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
                let values = [
                    json!(rating),
                    json!(technique),
                    reply.kind.name().into(),
                    json!(reply.reason),
                    steps,
                ];
                self.table.row(form, page, record, values);
            }
        }
        reporter.add_up(page, reply.kind, reply.status, reply.stats);
    }
}

fn sentence(rating: Rating, technique: Option<Technique>) -> String {
    match technique {
        _ if rating == Rating::BEYOND => {
            "Rating: 9.5 or more. The rest takes nested chains.".into()
        }
        Some(technique) => format!("Rating: {rating} ({technique})."),
        None => format!("Rating: {rating}. The grid is full."),
    }
}

fn step_line(
    RatedStep { rating, technique, reason, placed, removed, .. }: &RatedStep,
    givens: &Grid,
) -> String {
    let effect = |candidate: &Candidate, sign| {
        format!("{}{sign}{}", candidate.cell, givens.symbol(candidate.value))
    };
    let mut effects = Vec::new();
    if let Some(candidate) = placed {
        effects.push(effect(candidate, '='));
    }
    for candidate in removed {
        effects.push(effect(candidate, '≠'));
    }
    format!("{rating} {technique} {}: {reason}", spaced(effects))
}
