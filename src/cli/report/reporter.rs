//! Chooses the form for each reply, and keeps the totals.

use std::ops::ControlFlow;

use anyhow::{Result, ensure};
use quadrille::sudoku::{Puzzle, Record};
use quadrille::{Classes, Outcome, ParseError, SearchError, Stats, Stop};

use super::only_one::OnlyOne;
use super::page::Page;
use super::printable::{Printable, Style};
use super::reply::Reply;
use super::table::Table;
use super::totals::{Kind, Status};
use super::{csv, human, jsonl, line};
use crate::cli::args::{Form, ReportArgs};

pub struct Reporter {
    pub form: Form,
    pub style: Style,
    pub(super) with_stats: bool,
    /// Whether covers are written by the items of their options.
    pub by_items: bool,
    only_one: OnlyOne,
}

impl ReportArgs {
    pub fn reporter(&self) -> Reporter {
        let is_terminal = self.destination.is_terminal();
        let form = self.to.unwrap_or(if is_terminal { Form::Grid } else { Form::Line });
        Reporter {
            form,
            style: Style::of(is_terminal),
            with_stats: self.stats,
            by_items: self.items,
            only_one: OnlyOne::default(),
        }
    }
}

impl Reporter {
    pub fn header(&self, columns: &[String]) -> Vec<u8> {
        Table(csv::KEYS).header(self.form, columns)
    }

    /// Writes the reply to one record. Breaks if the search was interrupted, which ends the run.
    #[inline]
    pub fn report<S: Printable>(
        &self,
        page: &mut Page<'_>,
        subject: &S,
        reply: &Reply<'_, S::Solution>,
    ) -> ControlFlow<()> {
        let is_interrupted = reply.stopped == Some(Stop::Cancelled);
        // An interrupted count still has something to say.
        if !is_interrupted || reply.count.is_some() {
            match self.form {
                Form::Line => line::write(&mut page.buffer.text, subject, reply),
                Form::Grid => human::write(page, subject, reply, self.style),
                Form::Jsonl => jsonl::write(page, subject, reply, self.with_stats),
                Form::Csv => csv::write(page, subject, reply),
                Form::Svg | Form::Pdf => self.draw(page, subject, reply),
            }
            self.add_up_reply(page, reply);
        }
        page.buffer.is_last |= is_interrupted;
        if page.buffer.is_last { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Writes the grids and the sentence of a reply, under a heading that is already there.
    pub fn describe<S: Printable>(
        &self,
        page: &mut Page<'_>,
        subject: &S,
        reply: &Reply<'_, S::Solution>,
    ) {
        human::describe(&mut page.buffer.text, subject, reply, self.style);
    }

    #[cold]
    fn draw<S: Printable>(&self, page: &mut Page<'_>, subject: &S, reply: &Reply<'_, S::Solution>) {
        match self.only_one.claim().map(|()| subject.picture(reply.solutions[0])) {
            Ok(Some(picture)) if reply.kind == Kind::Solved => {
                page.buffer.text.extend(picture.bytes());
            }
            Ok(None) if reply.kind == Kind::Solved => {
                page.fail(&anyhow::anyhow!("an exact cover has no picture"));
            }
            Ok(_) => {
                let reason = reply.reason.as_ref().map(|reason| format!(": {reason}"));
                let verdict = [reply.kind.name(), &reason.unwrap_or_default()].concat();
                page.warn(
                    &page.at(subject.line(), &format!("there is nothing to draw: {verdict}")),
                );
            }
            Err(error) => {
                page.fail(&error);
                page.buffer.is_last = true;
            }
        }
    }

    /// Writes a count of classes.
    pub fn report_classes<S: Printable>(
        &self,
        page: &mut Page<'_>,
        subject: &S,
        outcome: &Result<Outcome<Classes>, SearchError>,
    ) -> Result<ControlFlow<()>> {
        let reply = match outcome {
            Ok(outcome) => Reply::of_classes(subject, outcome),
            Err(error) => Self::without_a_group(page, subject, error)?,
        };
        Ok(self.report(page, subject, &reply))
    }

    /// The reply for a record whose symmetries cannot all be found. Any other error ends the run.
    pub(super) fn without_a_group<'a, S: Printable>(
        page: &mut Page<'_>,
        subject: &S,
        error: &SearchError,
    ) -> Result<Reply<'a, S::Solution>> {
        ensure!(matches!(error, SearchError::HiddenSymmetry), error.clone());
        page.warn(&page.at(subject.line(), &error.to_string()));
        Ok(Reply::refused(error.to_string()))
    }

    /// Passes on the puzzle of each record that has one, and writes the others as invalid rows.
    pub fn each_puzzle(
        &self,
        table: &Table,
        page: &mut Page<'_>,
        records: &[Record],
        answer: impl FnMut(&mut Page<'_>, &Record, &Puzzle) -> Result<()>,
    ) -> Result<()> {
        page.each_puzzle(records, answer, |page, record, error| {
            self.invalid(table, page, record, error);
        })
    }

    /// Writes an invalid record among the rows of a table.
    pub fn invalid(
        &self,
        table: &Table,
        page: &mut Page<'_>,
        subject: &impl Printable,
        error: &ParseError,
    ) {
        self.refuse(table, page, subject, page.locate(error));
    }

    /// Writes a record that is refused for this reason among the rows of a table.
    pub fn refuse(
        &self,
        table: &Table,
        page: &mut Page<'_>,
        subject: &impl Printable,
        reason: String,
    ) {
        if matches!(self.form, Form::Line | Form::Grid) {
            _ = self.report(page, subject, &Reply::invalid(reason));
            return;
        }
        table.row_without_a_result(self.form, page, subject, &Reply::<()>::invalid(reason.clone()));
        page.reject(&reason);
    }

    /// Adds one record to the totals.
    #[inline]
    pub fn add_up(&self, page: &mut Page<'_>, kind: Kind, status: Status, stats: Option<&Stats>) {
        page.buffer.totals.record(kind, status);
        if self.with_stats
            && let Some(stats) = stats
        {
            page.buffer.totals.add_stats(1, stats);
        }
    }

    /// Adds a reply to the totals, and says on standard error why a record is invalid.
    #[inline]
    pub fn add_up_reply<T>(&self, page: &mut Page<'_>, reply: &Reply<'_, T>) {
        self.add_up(page, reply.kind, reply.status, reply.stats);
        if reply.is_misstated {
            page.buffer.totals.misstated += 1;
        }
        if reply.kind == Kind::Invalid {
            page.warn(reply.reason.as_deref().unwrap_or_default());
        }
    }
}
