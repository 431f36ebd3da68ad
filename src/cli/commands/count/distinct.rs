//! `count --distinct`

use anyhow::Result;
use quadrille::sudoku::{Puzzle, Record};
use quadrille::{Job, Reservation};

use crate::cli::args::GroupArgs;
use crate::cli::commands::searcher::Searcher;
use crate::cli::commands::watch::with_progress_bar;
use crate::cli::model::Model;
use crate::cli::pipeline::verb::Verb;
use crate::cli::report::doubt::Layout;
use crate::cli::report::page::Page;
use crate::cli::report::{CoverRecord, Reply, Reporter};

pub struct Classifying<'a> {
    pub searcher: Searcher<'a>,
    pub group: &'a GroupArgs,
}

impl Verb for Classifying<'_> {
    fn reserve(&self, records: &[Record]) -> Option<Reservation> {
        self.searcher.reserve(Job::Count, records)
    }

    fn sudoku(&self, records: &[Record], page: &mut Page<'_>) -> Result<()> {
        self.group.refuse_for_sudoku()?;
        let Searcher { solver, reporter, .. } = &self.searcher;
        let answer = |page: &mut Page<'_>, record: &Record, puzzle: &Puzzle| {
            _ = reporter.report_classes(page, record, &solver.count_distinct(puzzle))?;
            Ok(())
        };
        page.each_puzzle(records, answer, |page, record, error| {
            _ = reporter.report(page, record, &Reply::invalid(page.locate(error)));
        })
    }

    fn doubted(&self, records: &[Record], page: &mut Page<'_>) -> Result<()> {
        self.searcher.report_doubts(page, records, Layout::Replies)
    }

    fn cover(&self, model: &Model, page: &mut Page<'_>) -> Result<()> {
        let search = self.searcher.search(model)?;
        let outcome = self.group.with_search(model, search, |search| {
            Ok(with_progress_bar(self.searcher.budget(), |budget| {
                search.budget(budget).count_distinct()
            }))
        })?;
        _ = self.searcher.reporter.report_classes(page, &CoverRecord::of(model), &outcome)?;
        Ok(())
    }

    fn reporter(&self) -> Option<&Reporter> {
        Some(&self.searcher.reporter)
    }
}
