//! `quadrille explain`

use std::io::Write;

use anyhow::Result;
use clap::Args;
use quadrille::sudoku::{Explanation, Grade, Record, Step};
use quadrille::{Job, Outcome, Reservation, Stop};
use serde_json::{Value, json};

use super::searcher::Searcher;
use crate::cli::args::{Common, Form};
use crate::cli::input::Source;
use crate::cli::pipeline::verb::Verb;
use crate::cli::report::doubt::Layout;
use crate::cli::report::page::Page;
use crate::cli::report::totals::{Kind, Status};
use crate::cli::report::{Reply, Table, end_line, heading};
use crate::cli::text::counted;

const EXAMPLES: &str = "\
Examples:
  quadrille explain 001000600059002000400006002000870010200090007040053000800500006000100790004000500
  quadrille explain --summary puzzles.txt
  quadrille explain --to jsonl puzzles.txt";

const KEYS: &[&str] = &["verdict", "grade", "solutions", "cells_left", "reason", "steps"];

/// Show the reasoning, step by step, and grade each puzzle
///
/// The techniques are naked-single, hidden-single and trial. A puzzle on which they stall has the grade
/// search. The grade says how much of this simple logic a puzzle takes, not how hard people find it:
/// for that, see rate.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Explain {
    /// Leave out the steps: a line per puzzle, with its grade and verdict
    #[arg(long)]
    summary: bool,

    #[command(flatten)]
    common: Common,
}

impl Explain {
    pub fn run(self) -> Result<Status> {
        let mut searcher = Searcher::new(&self.common, None)?;
        // A person who types a puzzle wants sentences, even if the output goes to a pager.
        let is_typed =
            self.common.input.sources().iter().all(|source| matches!(source, Source::Typed(_)));
        let form = match self.common.report.to {
            None if self.summary => Form::Line,
            None if is_typed => Form::Grid,
            _ => searcher.reporter.form,
        };
        searcher.reporter.form = form;
        let lacks_steps = self.summary || form == Form::Csv;
        let table = if lacks_steps { Table(KEYS).without_last_key() } else { Table(KEYS) };
        self.common.run(&Explaining { searcher, table, with_steps: !self.summary })
    }
}

struct Explaining<'a> {
    searcher: Searcher<'a>,
    table: Table<'static>,
    with_steps: bool,
}

impl Verb for Explaining<'_> {
    fn reserve(&self, records: &[Record]) -> Option<Reservation> {
        self.searcher.reserve(Job::Tools, records)
    }

    fn sudoku(&self, records: &[Record], page: &mut Page<'_>) -> Result<()> {
        self.searcher.reporter.each_puzzle(&self.table, page, records, |page, record, puzzle| {
            self.write(page, record, &self.searcher.solver.explain(puzzle)?);
            Ok(())
        })
    }

    fn doubted(&self, records: &[Record], page: &mut Page<'_>) -> Result<()> {
        self.searcher.report_doubts(page, records, Layout::Rows(&self.table))
    }

    fn header(&self, columns: &[String]) -> Vec<u8> {
        self.table.header(self.searcher.reporter.form, columns)
    }
}

impl Explaining<'_> {
    fn write(&self, page: &mut Page<'_>, record: &Record, outcome: &Outcome<Explanation>) {
        if outcome.stopped == Some(Stop::Cancelled) {
            page.buffer.is_last = true;
            return;
        }
        let reporter = &self.searcher.reporter;
        let explanation = &outcome.value;
        let verdict = outcome.clone().map(|explanation| explanation.verdict);
        let reply = Reply::of_verdict(record, &verdict);
        let grade = explanation.grade.map_or("unknown", Grade::name);
        let left = cells_left(explanation);
        match reporter.form {
            Form::Line => {
                let steps = counted(explanation.steps.len(), "step");
                let out = &mut page.buffer.text;
                let grid = explanation.remaining.givens();
                _ = write!(
                    out,
                    "{grade}\t{}\t{steps}\t{} left",
                    reply.kind.name(),
                    counted(left, "cell")
                );
                if self.with_steps {
                    for Step { cell, value, rule, reason, .. } in &explanation.steps {
                        _ = write!(out, "\t{cell}={} {rule}: {reason}", grid.symbol(*value));
                    }
                }
                end_line(out, record);
            }
            Form::Grid => {
                heading(page, record, reporter.style);
                if self.with_steps {
                    write_steps(&mut page.buffer.text, explanation);
                }
                write_ending(&mut page.buffer.text, explanation);
                reporter.describe(page, record, &reply);
                _ = writeln!(page.buffer.text, "Grade: {grade}");
            }
            form => {
                let solutions: Value = reply.solutions().map(ToString::to_string).collect();
                let reason = reply.reason.clone().or(explanation.contradiction.clone());
                let values = [
                    reply.kind.name().into(),
                    grade.into(),
                    solutions,
                    left.into(),
                    reason.into(),
                    json!(explanation.steps),
                ];
                self.table.row(form, page, record, values);
            }
        }
        let status = if reply.kind == Kind::Unknown { reply.status } else { Status::Success };
        reporter.add_up(page, reply.kind, status, reply.stats);
    }
}

fn cells_left(explanation: &Explanation) -> usize {
    let grid = explanation.remaining.givens();
    grid.values().len() - grid.filled()
}

fn write_steps(out: &mut Vec<u8>, explanation: &Explanation) {
    let grid = explanation.remaining.givens();
    for (number, step) in (1..).zip(&explanation.steps) {
        let cell = step.cell;
        let value = grid.symbol(step.value);
        let rule = step.rule;
        let left = step.cells_left;
        _ = writeln!(
            out,
            "{number:>3}. {cell} = {value}  {rule:<13}  {} ({left} left)",
            step.reason
        );
    }
}

/// Says where the steps end, unless they fill the grid.
fn write_ending(out: &mut Vec<u8>, explanation: &Explanation) {
    if let Some(contradiction) = &explanation.contradiction {
        _ = writeln!(out, "That is a contradiction: {contradiction}.");
    } else if explanation.grade == Some(Grade::Search) {
        _ = writeln!(
            out,
            "The ladder stalls with {} left, and these candidates:",
            counted(cells_left(explanation), "cell")
        );
        _ = writeln!(out, "{}The rest takes a search.", explanation.remaining.draw());
    }
}
