//! `--to pdf`: gathers puzzles with their answers and ratings, and makes the PDF at the end.

use std::sync::{Mutex, PoisonError};

use anyhow::{Result, ensure};
use clap::Args;
use quadrille::sudoku::{Book, BookEntry, Paper, Puzzle, Record, Solver};
use quadrille::{Job, Outcome, Reservation, Stats, Stop, Verdict};

use super::page::Page;
use super::printable::Identity;
use super::sudoku::puzzles;
use super::totals::{Kind, Status};
use crate::cli::args::{self, Destination};
use crate::cli::text;

/// The form of a book.
#[derive(Args)]
pub struct BookArgs {
    /// With --to pdf: how many puzzles go on a page [default: 4]
    #[arg(long, value_name = "N", help_heading = "Books")]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=Book::MOST_PER_PAGE as i64))]
    per_page: Option<u8>,

    /// The size of its pages [default: a4]
    #[arg(long, value_name = "NAME", help_heading = "Books", ignore_case = true)]
    #[arg(value_parser = args::one_of(Paper::ALL, Paper::name))]
    paper: Option<Paper>,

    /// Its title
    #[arg(long, value_name = "TEXT", help_heading = "Books")]
    title: Option<String>,
}

impl BookArgs {
    /// `solver` finds the answers, if a book `is_wanted`.
    pub fn book_writer(
        &self,
        is_wanted: bool,
        destination: &Destination,
        solver: Solver,
    ) -> Result<Option<BookWriter>> {
        let has_no_flags = self.per_page.is_none() && self.paper.is_none() && self.title.is_none();
        ensure!(is_wanted || has_no_flags, "--per-page, --paper and --title are for --to pdf");
        ensure!(
            !is_wanted || !destination.is_terminal(),
            "a PDF cannot be shown here; name a file with -o"
        );
        if self.title.as_deref().is_some_and(|title| !Book::can_print(title)) {
            text::inform("warning: the title has characters that are printed as ?");
        }
        if !is_wanted {
            return Ok(None);
        }
        let mut book = Book::new().paper(self.paper.unwrap_or_default());
        if let Some(title) = &self.title {
            book = book.title(title);
        }
        if let Some(per_page) = self.per_page {
            book = book.per_page(per_page.into());
        }
        Ok(Some(BookWriter { book, solver, entries: Mutex::default() }))
    }
}

pub struct BookWriter {
    book: Book,
    solver: Solver,
    /// Each entry with the number of its batch.
    entries: Mutex<Vec<(u64, BookEntry)>>,
}

impl BookWriter {
    pub fn solver(&self) -> &Solver {
        &self.solver
    }

    pub fn reserve(&self, records: &[Record]) -> Reservation {
        self.solver.reserve(Job::Tools, puzzles(records))
    }

    /// Adds a puzzle, with a warning unless it is unique. Returns how its search ended.
    pub fn add(
        &self,
        page: &mut Page<'_>,
        origin: &impl Identity,
        puzzle: &Puzzle,
    ) -> Result<((Kind, Status), Stats)> {
        let Outcome { value: mut entry, stopped, stats, .. } =
            self.solver.book_entry(puzzle.clone())?;
        entry.title = origin.id().map(String::from);
        if stopped == Some(Stop::Cancelled) {
            return Ok(((Kind::Unknown, Status::Unfinished), stats));
        }
        let (end, caveat) = match entry.verdict {
            Verdict::Unique(()) if stopped.is_some() => {
                ((Kind::Unknown, Status::Unfinished), Some("has no rating, since a budget ran out"))
            }
            Verdict::Unique(()) => ((Kind::Solved, Status::Success), None),
            Verdict::Multiple(..) => (
                (Kind::Solved, Status::Success),
                Some("has several solutions, of which one is printed"),
            ),
            Verdict::None => ((Kind::None, Status::Negative), Some("has no solution")),
            _ => {
                ((Kind::Unknown, Status::Unfinished), Some("has no answer, since a budget ran out"))
            }
        };
        let mut warn = |caveat: &str| {
            let located = page.at(origin.line(), &format!("this puzzle of the book {caveat}"));
            page.warn(&format!("warning: {located}"));
        };
        if let Some(caveat) = caveat {
            warn(caveat);
        }
        if entry.title.as_deref().is_some_and(|title| !Book::can_print(title)) {
            warn("has a title with characters that are printed as ?");
        }
        self.entries.lock().unwrap_or_else(PoisonError::into_inner).push((page.batch, entry));
        Ok((end, stats))
    }

    /// The PDF, or no bytes if there is no puzzle.
    pub fn finish(&self) -> Vec<u8> {
        let mut entries =
            std::mem::take(&mut *self.entries.lock().unwrap_or_else(PoisonError::into_inner));
        entries.sort_by_key(|&(batch, _)| batch);
        let entries = Vec::from_iter(entries.into_iter().map(|(_, entry)| entry));
        if entries.is_empty() { Vec::new() } else { self.book.to_pdf(&entries) }
    }
}
