//! `canon --distinct` and `--without`

use std::sync::{Mutex, PoisonError};

use anyhow::{Result, ensure};
use quadrille::sudoku::{CanonicalKey, CanonicalSet, Record};

use super::{Canon, NO_FORM};
use crate::cli::args;
use crate::cli::input::Source;
use crate::cli::output::Output;
use crate::cli::pipeline::{self, verb::Verb};
use crate::cli::report::doubt;
use crate::cli::report::page::Page;
use crate::cli::report::totals::{Kind, Status};
use crate::cli::report::{Passage, Style};
use crate::cli::signals;

pub fn run(args: &Canon) -> Result<Status> {
    let sources = args.input.sources();
    let threads = args.threads.count();
    let others = if args.without.is_empty() { Vec::new() } else { Source::all(&args.without) };
    let from_stdin = sources.iter().chain(&others).filter(|source| matches!(source, Source::Stdin));
    ensure!(
        args.without.is_empty() || from_stdin.count() < 2,
        "standard input can be read only once; name a file"
    );
    args.output.destination.keep_apart_from(&others)?;

    let gathering = Gathering(Mutex::default());
    let totals = pipeline::stream(&gathering, &args.input, &others, Output::nowhere(), threads);
    let status = totals.map_or(Status::Success, |own| own.0.status);
    // With a part of it unread, puzzles that are in it would be passed on.
    ensure!(
        status == Status::Success || signals::exit_code().is_some(),
        "nothing is written, since not all of --without could be read"
    );

    let style = Style::of(args.output.destination.is_terminal());
    let sifting =
        Sifting { seen: gathering.0, drops_repeats: args.distinct, passage: Passage::new(style) };
    pipeline::run(&sifting, &args.input, &args.output.destination, threads)
}

/// The key of each record, or `None` after a complaint.
fn keys(records: &[Record], page: &mut Page<'_>) -> Vec<Option<CanonicalKey>> {
    let key = |record: &Record| {
        let key = record.puzzle().map_err(|error| page.locate(error));
        let key = key.and_then(|puzzle| {
            puzzle.canonical_key().ok_or_else(|| page.at(record.line(), NO_FORM))
        });
        key.map_err(|reason| page.reject(&reason)).ok()
    };
    records.iter().map(key).collect()
}

struct Gathering(Mutex<CanonicalSet>);

impl Verb for Gathering {
    fn sudoku(&self, records: &[Record], page: &mut Page<'_>) -> Result<()> {
        let keys = keys(records, page);
        let mut seen = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        keys.into_iter().flatten().for_each(|key| _ = seen.insert(key));
        Ok(())
    }

    fn doubted(&self, records: &[Record], page: &mut Page<'_>) -> Result<()> {
        // To hold back too much is the safe side.
        self.sudoku(records, page)
    }
}

struct Sifting {
    seen: Mutex<CanonicalSet>,
    drops_repeats: bool,
    passage: Passage,
}

impl Verb for Sifting {
    fn preview(&self, batch: u64, starts_an_input: bool, records: &[Record]) {
        self.passage.preview(batch, starts_an_input, records);
    }

    fn sudoku(&self, records: &[Record], page: &mut Page<'_>) -> Result<()> {
        self.passage.admit(page)?;
        let keys = keys(records, page);
        // Which record is the first of its class depends on all before it.
        if page.take_turn().is_break() {
            return Ok(());
        }
        let mut seen = self.seen.lock().unwrap_or_else(PoisonError::into_inner);
        for (record, key) in records.iter().zip(keys) {
            let is_new = key
                .map(|key| if self.drops_repeats { seen.insert(key) } else { !seen.contains(key) });
            self.passage.pass(page, record, is_new == Some(true));
            if let Some(is_new) = is_new {
                page.sheet
                    .totals
                    .record(if is_new { Kind::Written } else { Kind::Dropped }, Status::Success);
            }
        }
        Ok(())
    }

    fn doubted(&self, records: &[Record], page: &mut Page<'_>) -> Result<()> {
        self.passage.admit(page)?;
        let solver = args::plain_solver()?;
        for record in records {
            let is_plain = record.puzzle().is_ok_and(|puzzle| puzzle.rules().is_standard());
            match doubt::confirm(record, &solver)? {
                Err((status, reason)) if is_plain => {
                    // It is not known to repeat any other, so it is kept.
                    self.passage.pass(page, record, true);
                    page.sheet.totals.has_other_results = true;
                    page.warn(&page.at(record.line(), &reason));
                    page.sheet.totals.record(Kind::Unknown, status);
                }
                _ => self.sudoku(std::slice::from_ref(record), page)?,
            }
        }
        Ok(())
    }

    fn may_write_nothing(&self) -> bool {
        true
    }

    fn always_sums_up(&self) -> bool {
        true
    }
}
