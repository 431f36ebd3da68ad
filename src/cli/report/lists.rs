//! Writes several solutions of one record, each as it is found.

use std::ops::ControlFlow;

use anyhow::Result;
use quadrille::cover::Cheapest;
use quadrille::sudoku::{Puzzle, Record};
use quadrille::{BigUint, Count, Jobs, Outcome, SearchError, Stop, Visitor};

use super::cover::CoverRecord;
use super::listing::Listing;
use super::page::Page;
use super::printable::Printable;
use super::reply::{Extreme, Reply, Shortfall};
use super::reporter::Reporter;
use super::totals::{Kind, Status};
use super::{csv, human, jsonl, line};
use crate::cli::args::Form;
use crate::cli::text::counted;

/// A page holds this many solutions of one record without waiting to write them.
pub const SHORT_LISTING: u64 = 256;

const CUT_SHORT: &str = "the list is cut short";

/// When the search of a record starts.
#[derive(Clone, Copy)]
pub enum Start {
    AtOnce,
    /// Only when all records before it are written, so that it never waits while its time runs.
    InTurn,
}

/// Where a list of classes shows the number of automorphisms of each.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Automorphisms {
    /// A line and a row of a table have only the solution, so that they can be read back.
    InSentencesAndJson,
    InEveryForm,
}

impl Reporter {
    /// Writes each solution as `search` finds it, and then how the search ended.
    pub fn list<S: Printable>(
        &self,
        page: &mut Page<'_>,
        subject: &S,
        search: impl FnOnce(Visitor<'_, S::Solution>) -> Result<Outcome<Count>, SearchError>,
    ) -> Result<ControlFlow<()>> {
        let mut listing = Listing::default();
        let outcome =
            search(&mut |solution| self.list_one(page, subject, &solution, None, &mut listing))?;
        let reply = Reply::of_count(subject, &outcome).into_listing();
        Ok(self.end_list(page, subject, &reply, listing, CUT_SHORT))
    }

    /// Writes one solution of each class as it is found, and then how the search ended.
    pub fn list_distinct<S: Printable>(
        &self,
        page: &mut Page<'_>,
        subject: &S,
        jobs: &dyn Jobs<Solution = S::Solution>,
        shown: Automorphisms,
    ) -> Result<ControlFlow<()>> {
        let mut listing = Listing::default();
        let is_shown =
            shown == Automorphisms::InEveryForm || matches!(self.form, Form::Grid | Form::Jsonl);
        let outcome = jobs.for_each_class(&mut |class| {
            let automorphisms = is_shown.then_some(&class.automorphisms);
            self.list_one(page, subject, &class.solution, automorphisms, &mut listing)
        });
        let reply = match &outcome {
            Ok(outcome) => Reply::of_classes(subject, outcome).into_listing(),
            Err(error) => Self::without_a_group(page, subject, error)?,
        };
        Ok(self.end_list(page, subject, &reply, listing, CUT_SHORT))
    }

    /// Writes the covers that a search for the `most` cheapest or dearest found.
    pub fn list_cheapest(
        &self,
        page: &mut Page<'_>,
        record: &CoverRecord<'_>,
        outcome: Outcome<Cheapest>,
        extreme: Extreme,
        most: usize,
    ) -> ControlFlow<()> {
        let mut listing = Listing::default();
        if outcome.stopped.is_some() && outcome.value.gap() != Some(0) {
            listing.caveat = Some("not proved to be among the best");
        }
        for cover in &outcome.value.covers {
            self.list_one(page, record, cover, None, &mut listing)?;
        }
        let costs: Vec<_> =
            outcome.value.covers.iter().filter_map(|cover| record.cost(cover)).collect();
        let mut shortfall = None;
        if outcome.stopped.is_some()
            && let Some(bound) = outcome.value.decimal_bound()
        {
            shortfall = Some(Shortfall { bound, gap: outcome.value.decimal_gap() });
        }
        let is_all = costs.len() < most && outcome.stopped.is_none();
        let listed = costs.len().into();
        let count = if is_all { Count::Exactly(listed) } else { Count::AtLeast(listed) };
        let outcome = outcome.map(|_| count);
        let mut reply = Reply {
            costs: Some(&costs),
            shortfall,
            ..Reply::of_count(record, &outcome).into_listing()
        };
        if !is_all && outcome.stopped.is_none() {
            reply.count = None;
            reply.reason = Some(format!("no cover that is left out is {}", extreme.comparative()));
        } else if let Some(reason) = &mut reply.reason
            && let Some(shortfall) = shortfall
        {
            *reason += &format!("; {}", shortfall.in_words(extreme, costs.last().copied()));
        }
        if outcome.stopped == Some(Stop::Gap) {
            // The answer is unproved, but it is what was asked for.
            reply.status = Status::Success;
        }
        let caveat = match shortfall.and_then(|shortfall| shortfall.gap) {
            Some(gap) if gap.units() == 0 => {
                format!("these are the {}, but the list is cut short", extreme.superlative())
            }
            _ => "these are the best so far, and unproved".into(),
        };
        self.end_list(page, record, &reply, listing, &caveat)
    }

    fn list_one<S: Printable>(
        &self,
        page: &mut Page<'_>,
        subject: &S,
        solution: &S::Solution,
        automorphisms: Option<&BigUint>,
        listing: &mut Listing,
    ) -> ControlFlow<()> {
        let listed = listing.length;
        match self.form {
            Form::Line | Form::Svg | Form::Pdf => {
                line::list(&mut page.buffer.text, subject, solution, automorphisms, listed);
            }
            Form::Grid => human::list(page, subject, solution, automorphisms, listed, self.style),
            Form::Jsonl => {
                listing.automorphisms.extend(automorphisms.map(BigUint::to_string));
                jsonl::list(page, subject, solution, listing);
            }
            Form::Csv => {
                let reason = match automorphisms {
                    Some(number) => Some(counted(number, "automorphism")),
                    None => listing.caveat.map(String::from),
                };
                csv::write(page, subject, &Reply { reason, ..Reply::listed(solution) });
            }
        }
        listing.length += 1;
        page.buffer.totals.has_other_results = true;
        if listed < SHORT_LISTING { ControlFlow::Continue(()) } else { page.spill() }
    }

    /// `caveat` is the warning for a list whose search was stopped.
    fn end_list<S: Printable>(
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
                line::end_list(&mut page.buffer.text, subject, reply, listed);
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
        self.add_up_reply(page, reply);
        page.buffer.is_last |= reply.stopped == Some(Stop::Cancelled);
        if page.buffer.is_last { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Lets `list` write the listing of each record that has a puzzle, and writes the others as invalid.
    pub fn list_each(
        &self,
        page: &mut Page<'_>,
        records: &[Record],
        start: Start,
        list: impl Fn(&mut Page<'_>, &Record, &Puzzle) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        for record in records {
            let written = match start {
                Start::AtOnce => page.spill(),
                Start::InTurn => page.take_turn(),
            };
            if written.is_break() {
                break;
            }
            let flow = match record.puzzle() {
                Ok(puzzle) => list(page, record, puzzle)?,
                Err(error) => {
                    if self.form == Form::Line {
                        page.buffer.text.push(b'\n');
                    }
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
