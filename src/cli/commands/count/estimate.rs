//! `count --estimate`

use std::io::Write;

use anyhow::Result;
use quadrille::sudoku::Record;
use quadrille::{Estimate, Job, Jobs, Reservation, Sampling, Stop};
use serde_json::json;

use crate::cli::args::Form;
use crate::cli::commands::searcher::Searcher;
use crate::cli::model::Model;
use crate::cli::pipeline::verb::Verb;
use crate::cli::report::doubt::Layout;
use crate::cli::report::page::Page;
use crate::cli::report::totals::{Kind, Status};
use crate::cli::report::{CoverRecord, Printable, Table, end_line, heading};
use crate::cli::text::{counted, grouped};

const TABLE: Table = Table(&["estimate", "low", "high", "nodes", "samples", "reliable", "reason"]);
const THIN_SAMPLE: &str = "the sample is too thin to trust";

pub struct Estimating<'a> {
    pub searcher: Searcher<'a>,
    pub sampling: Sampling,
}

impl Verb for Estimating<'_> {
    fn reserve(&self, records: &[Record]) -> Option<Reservation> {
        self.searcher.reserve(Job::Estimate, records)
    }

    fn sudoku(&self, records: &[Record], page: &mut Page<'_>) -> Result<()> {
        self.searcher.reporter.each_puzzle(&TABLE, page, records, |page, record, puzzle| {
            self.answer(page, record, &self.searcher.solver.search(puzzle))
        })
    }

    fn doubted(&self, records: &[Record], page: &mut Page<'_>) -> Result<()> {
        self.searcher.report_doubts(page, records, Layout::Rows(&TABLE))
    }

    fn cover(&self, model: &Model, page: &mut Page<'_>) -> Result<()> {
        self.answer(page, &CoverRecord::of(model), &self.searcher.search(model)?)
    }

    fn invalid_cover(&self, error: &quadrille::ParseError, page: &mut Page<'_>) {
        self.searcher.reporter.invalid(&TABLE, page, &CoverRecord::unreadable(error), error);
    }

    fn header(&self, columns: &[String]) -> Vec<u8> {
        TABLE.header(self.searcher.reporter.form, columns)
    }
}

impl Estimating<'_> {
    fn answer<S: Printable>(
        &self,
        page: &mut Page<'_>,
        subject: &S,
        jobs: &dyn Jobs<Solution = S::Solution>,
    ) -> Result<()> {
        let outcome = jobs.estimate(self.sampling)?;
        let estimate = &outcome.value;
        let reason = if estimate.is_reliable {
            outcome.stopped.map(|stop| format!("{stop} before the precision was reached"))
        } else {
            Some(THIN_SAMPLE.into())
        };
        self.write(page, subject, estimate, reason.as_deref());
        if let Some(reason) = reason {
            let warning = format!("{reason} ({} paths)", grouped(estimate.samples));
            page.warn(&page.at(subject.line(), &warning));
        }
        let status = if outcome.stopped.is_some() { Status::Unfinished } else { Status::Success };
        self.searcher.reporter.add_up(page, Kind::Estimated, status, Some(&outcome.stats));
        page.buffer.is_last |= outcome.stopped == Some(Stop::Cancelled);
        Ok(())
    }

    fn write(
        &self,
        page: &mut Page<'_>,
        subject: &impl Printable,
        estimate: &Estimate,
        reason: Option<&str>,
    ) {
        let reporter = &self.searcher.reporter;
        let Estimate { solutions, low, high, nodes, samples, is_reliable, .. } = *estimate;
        match reporter.form {
            Form::Line => {
                _ = write!(page.buffer.text, "~{solutions}\t{low}\t{high}\t{nodes}");
                if let Some(reason) = reason {
                    _ = write!(page.buffer.text, "\t{reason}");
                }
                end_line(&mut page.buffer.text, subject);
            }
            Form::Grid => {
                heading(page, subject, reporter.style);
                let sentence = if samples == 0 && is_reliable {
                    format!("About {solutions} solutions, from a search of the whole tree.")
                } else {
                    let paths = counted(samples, "random path");
                    format!(
                        "About {solutions} solutions (95% interval: {low} to {high}), from {paths}."
                    )
                };
                let out = &mut page.buffer.text;
                reporter.style.say(out, &sentence);
                reporter.style.say(out, &format!("The search tree has about {nodes} nodes."));
            }
            form => {
                let mut object = json!(estimate);
                object["reason"] = reason.into();
                TABLE.row_from_object(form, page, subject, object);
            }
        }
    }
}
