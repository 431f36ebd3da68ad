//! Writes the replies to a whole batch of puzzles.

use anyhow::Result;
use quadrille::sudoku::{Grid, Record};
use quadrille::{Outcome, SearchError, Verdict};

use super::page::Page;
use super::reply::Reply;
use super::reporter::Reporter;
use super::totals::{Kind, Status};
use crate::cli::args::Form;

impl Reporter {
    pub fn needs_only_verdicts(&self) -> bool {
        self.form == Form::Line && !self.with_stats
    }

    #[inline]
    pub fn report_unique(page: &mut Page<'_>) {
        page.buffer.text.extend_from_slice(b"unique\n");
        page.buffer.totals.record(Kind::Unique, Status::Success);
    }

    #[inline]
    pub fn report_multiple(page: &mut Page<'_>) {
        page.buffer.text.extend_from_slice(b"multiple\n");
        page.buffer.totals.record(Kind::Multiple, Status::Negative);
    }

    /// The fast path for `check` in a pipe, on records that all have a puzzle.
    pub fn report_verdicts(
        &self,
        page: &mut Page<'_>,
        records: &[Record],
        mut outcomes: impl Iterator<Item = Result<Outcome<Verdict<()>>, SearchError>>,
    ) -> Result<()> {
        for record in records {
            // Borrowing the outcome is much quicker than moving it out of its `Option`.
            let next = outcomes.next();
            match &next {
                Some(Ok(Outcome { value: Verdict::Unique(()), .. })) => {
                    Self::report_unique(page);
                    continue;
                }
                Some(Ok(Outcome { value: Verdict::Multiple(..), .. })) => {
                    Self::report_multiple(page);
                    continue;
                }
                _ => {}
            }
            let Some(outcome) = next.transpose()? else { break };
            let verdict = match outcome.value {
                Verdict::None => Verdict::None,
                _ => Verdict::Unknown,
            };
            let outcome = outcome.map(|_| verdict);
            if self.report(page, record, &Reply::of_verdict(record, &outcome)).is_break() {
                break;
            }
        }
        Ok(())
    }

    /// The fast path for `check` in a pipe, on records that may state a solution. Most are right.
    pub fn report_checks(
        &self,
        page: &mut Page<'_>,
        records: &[Record],
        mut outcomes: impl Iterator<Item = Result<Outcome<Verdict<Grid>>, SearchError>>,
        reply: impl for<'a> Fn(&Record, &'a Outcome<Verdict<Grid>>) -> Reply<'a, Grid>,
    ) -> Result<()> {
        for record in records {
            let next = outcomes.next();
            let outcome = match &next {
                Some(Ok(outcome)) => outcome,
                Some(Err(error)) => return Err(error.clone().into()),
                None => break,
            };
            if matches!(outcome.value, Verdict::Unique(_))
                && record.misstatement(&outcome.value).is_none()
            {
                Self::report_unique(page);
            } else if self.report(page, record, &reply(record, outcome)).is_break() {
                break;
            }
        }
        Ok(())
    }

    /// Reports on each record, given one outcome for each record that has a puzzle.
    #[inline]
    pub fn report_batch<T>(
        &self,
        page: &mut Page<'_>,
        records: &[Record],
        mut outcomes: impl Iterator<Item = Result<Outcome<T>, SearchError>>,
        reply: impl for<'a> Fn(&Record, &'a Outcome<T>) -> Reply<'a, Grid>,
    ) -> Result<()> {
        for record in records {
            let flow = match record.puzzle() {
                Err(error) => self.report(page, record, &Reply::invalid(page.locate(error))),
                Ok(_) => match &outcomes.next() {
                    Some(Ok(outcome)) => self.report(page, record, &reply(record, outcome)),
                    Some(Err(error)) => return Err(error.clone().into()),
                    None => break,
                },
            };
            if flow.is_break() {
                break;
            }
        }
        Ok(())
    }
}
