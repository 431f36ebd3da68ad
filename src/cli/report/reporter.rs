//! Chooses the form for each reply, and keeps the totals.

use std::ops::ControlFlow;

use anyhow::{Result, ensure};
use quadrille::cover::Cheapest;
use quadrille::sudoku::{Puzzle, Record};
use quadrille::{Classes, Count, Outcome, ParseError, SearchError, Stats, Stop};

use super::cover::CoverRecord;
use super::listing::Listing;
use super::only_one::OnlyOne;
use super::page::Page;
use super::reply::{Reply, Shortfall};
use super::subject::{Style, Subject};
use super::table::Table;
use super::totals::{Kind, Status};
use super::{csv, human, jsonl, line};
use crate::cli::args::{Form, ReportArgs};

/// A page holds this many solutions of one record without waiting to write them.
pub const SHORT_LISTING: u64 = 256;

const CUT_SHORT: &str = "the list is cut short";

pub struct Reporter {
    pub form: Form,
    pub style: Style,
    pub(super) with_stats: bool,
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
    pub fn report<S: Subject>(
        &self,
        page: &mut Page<'_>,
        subject: &S,
        reply: &Reply<'_, S::Solution>,
    ) -> ControlFlow<()> {
        let is_interrupted = reply.stopped == Some(Stop::Cancelled);
        // An interrupted count still has something to say.
        if !is_interrupted || reply.count.is_some() {
            match self.form {
                Form::Line => line::write(&mut page.sheet.text, subject, reply),
                Form::Grid => human::write(page, subject, reply, self.style),
                Form::Jsonl => jsonl::write(page, subject, reply, self.with_stats),
                Form::Csv => csv::write(page, subject, reply),
                Form::Svg | Form::Pdf => self.draw(page, subject, reply),
            }
            self.count(page, reply);
        }
        page.sheet.is_last |= is_interrupted;
        if page.sheet.is_last { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Writes the grids and the sentence of a reply, under a heading that is already there.
    pub fn describe<S: Subject>(
        &self,
        page: &mut Page<'_>,
        subject: &S,
        reply: &Reply<'_, S::Solution>,
    ) {
        human::describe(&mut page.sheet.text, subject, reply, self.style);
    }

    #[cold]
    fn draw<S: Subject>(&self, page: &mut Page<'_>, subject: &S, reply: &Reply<'_, S::Solution>) {
        match self.only_one.claim().map(|()| subject.picture(reply.solutions[0])) {
            Ok(Some(picture)) if reply.kind == Kind::Solved => {
                page.sheet.text.extend(picture.bytes())
            }
            Ok(None) if reply.kind == Kind::Solved => {
                page.fail(&anyhow::anyhow!("an exact cover has no picture"))
            }
            Ok(_) => {
                page.warn(&page.at(
                    subject.line(),
                    &format!("there is nothing to draw: {}", reply.kind.name()),
                ))
            }
            Err(error) => {
                page.fail(&error);
                page.sheet.is_last = true;
            }
        }
    }

    /// Writes each solution as `search` finds it, and then how the search ended.
    pub fn list<S: Subject>(
        &self,
        page: &mut Page<'_>,
        subject: &S,
        search: impl FnOnce(Visit<'_, S>) -> Result<Outcome<Count>, SearchError>,
    ) -> Result<ControlFlow<()>> {
        let (outcome, listing) = self.list_all(page, subject, search);
        let outcome = outcome?;
        Ok(self.end_list(
            page,
            subject,
            &Reply::of_count(subject, &outcome).into_listing(),
            listing,
            CUT_SHORT,
        ))
    }

    /// The same for one solution of each class.
    pub fn list_distinct<S: Subject>(
        &self,
        page: &mut Page<'_>,
        subject: &S,
        search: impl FnOnce(Visit<'_, S>) -> Result<Outcome<Classes>, SearchError>,
    ) -> Result<ControlFlow<()>> {
        let (outcome, listing) = self.list_all(page, subject, search);
        let reply = match &outcome {
            Ok(outcome) => Reply::of_classes(subject, outcome).into_listing(),
            Err(error) => Self::without_a_group(page, subject, error)?,
        };
        Ok(self.end_list(page, subject, &reply, listing, CUT_SHORT))
    }

    /// Writes a count of classes.
    pub fn report_classes<S: Subject>(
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

    /// A group that is too large or hidden costs only its own record the answer. Other errors end the run.
    fn without_a_group<'a, S: Subject>(
        page: &mut Page<'_>,
        subject: &S,
        error: &SearchError,
    ) -> Result<Reply<'a, S::Solution>> {
        ensure!(
            matches!(error, SearchError::GroupTooLarge { .. } | SearchError::HiddenSymmetry),
            error.clone()
        );
        page.warn(&page.at(subject.line(), &error.to_string()));
        Ok(Reply::refused(error.to_string()))
    }

    fn list_all<S: Subject, T>(
        &self,
        page: &mut Page<'_>,
        subject: &S,
        search: impl FnOnce(Visit<'_, S>) -> T,
    ) -> (T, Listing) {
        let mut listing = Listing::default();
        (search(&mut |solution| self.list_one(page, subject, &solution, &mut listing)), listing)
    }

    /// Writes the covers that a search for the `most` cheapest found.
    pub fn list_cheapest(
        &self,
        page: &mut Page<'_>,
        record: &CoverRecord<'_>,
        outcome: Outcome<Cheapest>,
        most: usize,
    ) -> ControlFlow<()> {
        let mut listing = Listing::default();
        for cover in &outcome.value.covers {
            self.list_one(page, record, cover, &mut listing)?;
        }
        let costs: Vec<i128> =
            outcome.value.covers.iter().filter_map(|cover| record.cost(cover)).collect();
        let bound = record.model.and_then(|model| model.file.parsed()?.bound_of(&outcome.value));
        let shortfall = bound.filter(|_| outcome.stopped.is_some());
        let shortfall = shortfall.map(|bound| Shortfall { bound, gap: outcome.value.gap() });
        let is_all = costs.len() < most && outcome.stopped.is_none();
        let outcome = outcome
            .map(|_| if is_all { Count::Exactly } else { Count::AtLeast }(costs.len().into()));
        let mut reply = Reply {
            costs: Some(&costs),
            shortfall,
            ..Reply::of_count(record, &outcome).into_listing()
        };
        if !is_all && outcome.stopped.is_none() {
            (reply.count, reply.reason) =
                (None, Some("no cover that is left out is cheaper".into()));
        } else if let Some((reason, shortfall)) = reply.reason.as_mut().zip(shortfall) {
            *reason += &format!("; {}", shortfall.in_words());
        }
        let caveat = match shortfall.and_then(|own| own.gap) {
            Some(0) => "these are the cheapest, but the list is cut short",
            _ => "these are the best so far, and unproved",
        };
        self.end_list(page, record, &reply, listing, caveat)
    }

    fn list_one<S: Subject>(
        &self,
        page: &mut Page<'_>,
        subject: &S,
        solution: &S::Solution,
        listing: &mut Listing,
    ) -> ControlFlow<()> {
        let listed = listing.length;
        match self.form {
            Form::Line | Form::Svg | Form::Pdf => {
                line::list(&mut page.sheet.text, subject, solution, listed)
            }
            Form::Grid => human::list(page, subject, solution, listed, self.style),
            Form::Jsonl => jsonl::list(page, subject, solution, listing),
            Form::Csv => csv::write(page, subject, &Reply::listed(solution)),
        }
        listing.length += 1;
        if listed < SHORT_LISTING { ControlFlow::Continue(()) } else { page.spill() }
    }

    /// `caveat` is the warning for a list whose search was stopped.
    fn end_list<S: Subject>(
        &self,
        page: &mut Page<'_>,
        subject: &S,
        reply: &Reply<'_, S::Solution>,
        listing: Listing,
        caveat: &str,
    ) -> ControlFlow<()> {
        let listed = listing.length;
        match self.form {
            Form::Line | Form::Svg | Form::Pdf => {
                line::end_list(&mut page.sheet.text, subject, reply, listed)
            }
            Form::Grid => human::end_list(page, subject, reply, listed, self.style),
            Form::Jsonl => jsonl::end_list(page, subject, reply, listing, self.with_stats),
            Form::Csv if reply.kind == Kind::Solved => {}
            Form::Csv => csv::write(page, subject, reply),
        }
        if listed > 0 && reply.kind == Kind::Unknown {
            let reason = reply.reason.as_deref().unwrap_or_default();
            page.warn(&page.at(subject.line(), &format!("{caveat}: {reason}")));
        }
        self.count(page, reply);
        page.sheet.is_last |= reply.stopped == Some(Stop::Cancelled);
        if page.sheet.is_last { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Lets `list` write the listing of each record that has a puzzle, and writes the others as invalid.
    /// `in_turn` says whether a record starts only once all before it are written.
    pub fn list_each(
        &self,
        page: &mut Page<'_>,
        records: &[Record],
        in_turn: bool,
        list: impl Fn(&mut Page<'_>, &Record, &Puzzle) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        for record in records {
            if (if in_turn { page.take_turn() } else { page.spill() }).is_break() {
                break;
            }
            let flow = match record.puzzle() {
                Ok(puzzle) => list(page, record, puzzle)?,
                Err(error) => {
                    page.sheet.text.extend((self.form == Form::Line).then_some(b'\n'));
                    self.report(page, record, &Reply::invalid(page.locate(error)))
                }
            };
            if flow.is_break() {
                break;
            }
        }
        Ok(())
    }

    /// Passes on the puzzle of each record that has one, and writes the others as invalid rows.
    pub fn each(
        &self,
        table: &Table,
        page: &mut Page<'_>,
        records: &[Record],
        answer: impl FnMut(&mut Page<'_>, &Record, &Puzzle) -> Result<()>,
    ) -> Result<()> {
        page.each_puzzle(records, answer, |page, record, error| {
            self.invalid(table, page, record, error)
        })
    }

    /// Writes an invalid record among the rows of a table.
    pub fn invalid(
        &self,
        table: &Table,
        page: &mut Page<'_>,
        subject: &impl Subject,
        error: &ParseError,
    ) {
        self.refuse(table, page, subject, page.locate(error));
    }

    /// The same for any reason.
    pub fn refuse(
        &self,
        table: &Table,
        page: &mut Page<'_>,
        subject: &impl Subject,
        reason: String,
    ) {
        if matches!(self.form, Form::Line | Form::Grid) {
            _ = self.report(page, subject, &Reply::invalid(reason));
            return;
        }
        let value = |key: &&str| match *key {
            "verdict" => Kind::Invalid.name().into(),
            "reason" => reason.as_str().into(),
            _ => serde_json::Value::Null,
        };
        table.row(self.form, page, subject, table.0.iter().map(value));
        page.reject(&reason);
    }

    #[inline]
    pub fn add_up(&self, page: &mut Page<'_>, kind: Kind, status: Status, stats: Option<&Stats>) {
        page.sheet.totals.record(kind, status);
        if let Some(stats) = stats.filter(|_| self.with_stats) {
            page.sheet.totals.add_stats(1, stats);
        }
    }

    #[inline]
    pub fn count<T>(&self, page: &mut Page<'_>, reply: &Reply<'_, T>) {
        self.add_up(page, reply.kind, reply.status, reply.stats);
        page.sheet.totals.misstated += u64::from(reply.is_misstated);
        if reply.kind == Kind::Invalid {
            page.warn(reply.reason.as_deref().unwrap_or_default());
        }
    }
}

pub type Visit<'a, S> = &'a mut dyn FnMut(<S as Subject>::Solution) -> ControlFlow<()>;
