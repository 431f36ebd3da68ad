//! `count --distinct`

use anyhow::Result;
use quadrille::sudoku::{Puzzle, Record};
use quadrille::{Job, Reservation};

use super::watch::with_progress_bar;
use crate::cli::commands::searcher::Searcher;
use crate::cli::model::Model;
use crate::cli::pipeline::verb::Verb;
use crate::cli::report::doubt::Layout;
use crate::cli::report::page::Page;
use crate::cli::report::{CoverRecord, Reply, Reporter};

pub struct Classifying<'a>(pub Searcher<'a>);

impl Verb for Classifying<'_> {
    fn reserve(&self, records: &[Record]) -> Option<Reservation> {
        self.0.reserve(Job::Count, records)
    }

    fn sudoku(&self, records: &[Record], page: &mut Page<'_>) -> Result<()> {
        let Searcher { solver, reporter, .. } = &self.0;
        let answer = |page: &mut Page<'_>, record: &Record, puzzle: &Puzzle| {
            _ = reporter.report_classes(page, record, &solver.count_distinct(puzzle))?;
            Ok(())
        };
        page.each_puzzle(records, answer, |page, record, error| {
            _ = reporter.report(page, record, &Reply::invalid(page.locate(error)));
        })
    }

    fn doubted(&self, records: &[Record], page: &mut Page<'_>) -> Result<()> {
        self.0.report_doubts(page, records, Layout::Replies)
    }

    fn cover(&self, model: &Model, page: &mut Page<'_>) -> Result<()> {
        let search = self.0.search(model)?;
        let outcome =
            with_progress_bar(self.0.budget(), |budget| search.budget(budget).count_distinct());
        _ = self.0.reporter.report_classes(page, &CoverRecord::of(model), &outcome)?;
        Ok(())
    }

    fn reporter(&self) -> Option<&Reporter> {
        Some(&self.0.reporter)
    }
}
