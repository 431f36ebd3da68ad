//! `count --estimate`

use std::io::Write;

use anyhow::Result;
use quadrille::sudoku::Record;
use quadrille::{Estimate, Job, Outcome, Reservation, Sampling, Stop};

use crate::cli::args::Form;
use crate::cli::commands::searcher::Searcher;
use crate::cli::model::Model;
use crate::cli::pipeline::verb::Verb;
use crate::cli::report::doubt::Layout;
use crate::cli::report::page::Page;
use crate::cli::report::totals::{Kind, Status};
use crate::cli::report::{CoverRecord, Subject, Table, end_line, heading};
use crate::cli::text::{counted, grouped};

const TABLE: Table = Table(&["estimate", "low", "high", "nodes", "samples", "reliable", "reason"]);
const THIN: &str = "the sample is too thin to trust";

pub struct Estimating<'a> {
    pub searcher: Searcher<'a>,
    pub sampling: Sampling,
}

impl Verb for Estimating<'_> {
    fn reserve(&self, records: &[Record]) -> Option<Reservation> {
        self.searcher.reserve(Job::Estimate, records)
    }

    fn sudoku(&self, records: &[Record], page: &mut Page<'_>) -> Result<()> {
        self.searcher.reporter.each(&TABLE, page, records, |page, record, puzzle| {
            self.write(page, record, &self.searcher.solver.estimate(puzzle, self.sampling)?);
            Ok(())
        })
    }

    fn doubted(&self, records: &[Record], page: &mut Page<'_>) -> Result<()> {
        self.searcher.report_doubts(page, records, Layout::Rows(&TABLE))
    }

    fn cover(&self, model: &Model, page: &mut Page<'_>) -> Result<()> {
        let outcome = self.searcher.search(model)?.estimate(self.sampling)?;
        self.write(page, &CoverRecord::of(model), &outcome);
        Ok(())
    }

    fn invalid_cover(&self, error: &quadrille::ParseError, page: &mut Page<'_>) {
        self.searcher.reporter.invalid(&TABLE, page, &CoverRecord::unreadable(error), error);
    }

    fn header(&self, columns: &[String]) -> Vec<u8> {
        TABLE.header(self.searcher.reporter.form, columns)
    }
}

impl Estimating<'_> {
    fn write(&self, page: &mut Page<'_>, subject: &impl Subject, outcome: &Outcome<Estimate>) {
        let reporter = &self.searcher.reporter;
        let Estimate { solutions, low, high, nodes, samples, is_reliable, .. } = outcome.value;
        let short = outcome.stopped.map(|stop| format!("{stop} before the precision was reached"));
        let reason = if is_reliable { short } else { Some(THIN.into()) };
        match reporter.form {
            Form::Line => {
                let reason =
                    reason.as_ref().map(|reason| format!("\t{reason}")).unwrap_or_default();
                _ = write!(page.sheet.text, "~{solutions}\t{low}\t{high}\t{nodes}{reason}");
                end_line(&mut page.sheet.text, subject);
            }
            Form::Grid => {
                heading(page, subject, reporter.style);
                let sentence = match samples {
                    0 if is_reliable => {
                        format!("About {solutions} solutions, from a search of the whole tree.")
                    }
                    _ => format!(
                        "About {solutions} solutions (95% interval: {low} to {high}), from {}.",
                        counted(samples, "random path")
                    ),
                };
                reporter.style.say(&mut page.sheet.text, &sentence);
                reporter.style.say(
                    &mut page.sheet.text,
                    &format!("The search tree has about {nodes} nodes."),
                );
            }
            form => {
                let [a, b, c, d] =
                    [solutions, low, high, nodes].map(|number| number.to_string().into());
                TABLE.row(
                    form,
                    page,
                    subject,
                    [a, b, c, d, samples.into(), is_reliable.into(), reason.clone().into()],
                );
            }
        }
        if let Some(reason) = reason {
            page.warn(&page.at(subject.line(), &format!("{reason} ({} paths)", grouped(samples))));
        }
        let status = if outcome.stopped.is_some() { Status::Unfinished } else { Status::Success };
        reporter.add_up(page, Kind::Estimated, status, Some(&outcome.stats));
        page.sheet.is_last |= outcome.stopped == Some(Stop::Cancelled);
    }
}
