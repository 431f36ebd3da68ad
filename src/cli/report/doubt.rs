//! Answers for records whose left-out prose or drawings may be rules.

use anyhow::Result;
use quadrille::sudoku::{Doubt, Grid, Puzzle, Record, Solver};
use quadrille::{Outcome, Stop, Verdict};

use super::page::Page;
use super::reply::Reply;
use super::reporter::Reporter;
use super::table::Table;
use super::totals::Status;
use crate::cli::args::Form;
use crate::cli::flags;

/// Why an answer is unknown, and how to get the plain one. `result` is that under the rules read.
pub fn reason(doubt: &Doubt, result: Option<&str>) -> String {
    with_remedy(doubt, &doubt.reason(result))
}

fn with_remedy(doubt: &Doubt, reason: &str) -> String {
    let names = doubt.names().iter().map(|name| name.replace(|c: char| !c.is_alphanumeric(), "-"));
    let names = Vec::from_iter(names).join(",");
    format!("{}; if it is none, give --ignore {names}", flags::in_remark(reason))
}

/// The reply to a check, unless the record has no doubt or its verdict stands.
pub fn of_verdict<'a>(
    record: &Record,
    outcome: &'a Outcome<Verdict<Grid>>,
) -> Option<Reply<'a, Grid>> {
    let doubt = record.doubt().filter(|doubt| !doubt.lets_stand(&outcome.value))?;
    Some(unknown(doubt, outcome))
}

/// The reply for a record in doubt whose puzzle has been checked.
pub fn unknown<'a>(doubt: &Doubt, outcome: &'a Outcome<Verdict<Grid>>) -> Reply<'a, Grid> {
    if outcome.stopped.is_some() {
        return Reply::unknown(outcome);
    }
    let reason = with_remedy(doubt, &doubt.reason_with_verdict(&outcome.value));
    Reply::undecided(reason, &outcome.stats)
}

/// Each record with its puzzle and its doubt.
pub fn each(records: &[Record]) -> impl Iterator<Item = (&Record, &Puzzle, &Doubt)> {
    records.iter().filter_map(|record| Some((record, record.puzzle().ok()?, record.doubt()?)))
}

/// How a verb lays out its answers.
#[derive(Clone, Copy)]
pub enum Layout<'a> {
    Replies,
    Lists,
    Rows(&'a Table<'a>),
}

impl Reporter {
    /// Answers each record with `unknown`, and the verdict under the rules that were read.
    pub fn report_doubts(
        &self,
        page: &mut Page<'_>,
        records: &[Record],
        solver: &Solver,
        layout: Layout<'_>,
    ) -> Result<()> {
        for (record, puzzle, doubt) in each(records) {
            if !page.buffer.is_last {
                self.report_unknown(page, record, &unknown(doubt, &solver.check(puzzle)?), layout);
            }
        }
        Ok(())
    }

    pub fn report_unknown(
        &self,
        page: &mut Page<'_>,
        record: &Record,
        reply: &Reply<'_, Grid>,
        layout: Layout<'_>,
    ) {
        if reply.stopped == Some(Stop::Cancelled) {
            page.buffer.is_last = true;
            return;
        }
        match layout {
            Layout::Rows(table) if matches!(self.form, Form::Csv | Form::Jsonl) => {
                table.row_without_a_result(self.form, page, record, reply);
                self.add_up_reply(page, reply);
            }
            Layout::Lists if self.form == Form::Line => {
                page.buffer.text.push(b'\n');
                _ = self.report(page, record, reply);
            }
            _ => _ = self.report(page, record, reply),
        }
    }
}

/// Whether a record can be taken for its puzzle as that was read. If not, how it ends and why.
pub fn confirm(record: &Record, solver: &Solver) -> Result<Result<(), (Status, String)>> {
    let puzzle = match record.puzzle() {
        Ok(puzzle) if record.doubt().is_some() => puzzle,
        _ => return Ok(Ok(())),
    };
    let outcome = solver.check(puzzle)?;
    Ok(match of_verdict(record, &outcome) {
        Some(reply) => Err((reply.status, reply.reason.unwrap_or_default())),
        None => Ok(()),
    })
}
