//! Writes several solutions of one record, each as it is found.

use std::ops::ControlFlow;

use anyhow::Result;
use quadrille::cover::Cheapest;
use quadrille::sudoku::{Puzzle, Record};
use quadrille::{Count, Jobs, Outcome, SearchError, Stop, Visitor};

use super::cover::CoverRecord;
use super::listing::Listing;
use super::page::Page;
use super::reply::{Reply, Shortfall};
use super::reporter::Reporter;
use super::subject::Subject;
use super::totals::Kind;
use super::{csv, human, jsonl, line};
use crate::cli::args::Form;

/// A page holds this many solutions of one record without waiting to write them.
pub const SHORT_LISTING: u64 = 256;

const CUT_SHORT: &str = "the list is cut short";

impl Reporter {
    /// Writes each solution as `search` finds it, and then how the search ended.
    pub fn list<S: Subject>(
        &self,
        page: &mut Page<'_>,
        subject: &S,
        search: impl FnOnce(Visitor<'_, S::Solution>) -> Result<Outcome<Count>, SearchError>,
    ) -> Result<ControlFlow<()>> {
        let mut listing = Listing::default();
        let outcome =
            search(&mut |solution| self.list_one(page, subject, &solution, &mut listing))?;
        let reply = Reply::of_count(subject, &outcome).into_listing();
        Ok(self.end_list(page, subject, &reply, listing, CUT_SHORT))
    }

    /// Writes one solution of each class as it is found, and then how the search ended.
    pub fn list_distinct<S: Subject>(
        &self,
        page: &mut Page<'_>,
        subject: &S,
        jobs: &dyn Jobs<Solution = S::Solution>,
    ) -> Result<ControlFlow<()>> {
        let mut listing = Listing::default();
        let outcome = jobs.for_each_distinct(&mut |solution| {
            self.list_one(page, subject, &solution, &mut listing)
        });
        let reply = match &outcome {
            Ok(outcome) => Reply::of_classes(subject, outcome).into_listing(),
            Err(error) => Self::without_a_group(page, subject, error)?,
        };
        Ok(self.end_list(page, subject, &reply, listing, CUT_SHORT))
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
        let bound = record.model.and_then(|model| model.stated.file()?.bound_of(&outcome.value));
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
            reply.count = None;
            reply.reason = Some("no cover that is left out is cheaper".into());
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
        page.sheet.totals.has_other_results = true;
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
}
