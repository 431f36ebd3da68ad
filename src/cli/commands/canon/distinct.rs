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
use crate::cli::report::{RecordCopier, Style};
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

    let collecting = CollectingKeys(Mutex::default());
    let totals = pipeline::stream(&collecting, &args.input, &others, Output::nowhere(), threads);
    let status = totals.map_or(Status::Success, |(totals, _)| totals.status);
    // If a part of --without were unread, puzzles from that part would be passed on.
    ensure!(
        status == Status::Success || signals::exit_code().is_some(),
        "nothing is written, since not all of --without could be read"
    );

    let style = Style::of(args.output.destination.is_terminal());
    let dropping = DroppingEquivalents {
        seen: collecting.0,
        drops_repeats: args.distinct,
        copier: RecordCopier::new(style),
    };
    pipeline::run(&dropping, &args.input, &args.output.destination, threads)
}

/// The key of each record, or `None` after a complaint.
fn keys(records: &[Record], page: &mut Page<'_>) -> Vec<Option<CanonicalKey>> {
    let mut keys = Vec::with_capacity(records.len());
    for record in records {
        let key = match record.puzzle() {
            Ok(puzzle) => puzzle.canonical_key().ok_or_else(|| page.at(record.line(), NO_FORM)),
            Err(error) => Err(page.locate(error)),
        };
        if let Err(reason) = &key {
            page.reject(reason);
        }
        keys.push(key.ok());
    }
    keys
}

/// Collects the keys of the puzzles of `--without`.
struct CollectingKeys(Mutex<CanonicalSet>);

impl Verb for CollectingKeys {
    fn sudoku(&self, records: &[Record], page: &mut Page<'_>) -> Result<()> {
        let keys = keys(records, page);
        let mut seen = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        for key in keys.into_iter().flatten() {
            seen.insert(key);
        }
        Ok(())
    }

    fn doubted(&self, records: &[Record], page: &mut Page<'_>) -> Result<()> {
        // A record in doubt counts as its puzzle, since it is safer to hold back too much.
        self.sudoku(records, page)
    }
}

/// Passes on the records that are equivalent to none that was seen.
struct DroppingEquivalents {
    seen: Mutex<CanonicalSet>,
    drops_repeats: bool,
    copier: RecordCopier,
}

impl Verb for DroppingEquivalents {
    fn preview(&self, batch: u64, starts_an_input: bool, records: &[Record]) {
        self.copier.preview(batch, starts_an_input, records);
    }

    fn sudoku(&self, records: &[Record], page: &mut Page<'_>) -> Result<()> {
        self.copier.check_header(page)?;
        let keys = keys(records, page);
        // Which record is the first of its class depends on all before it.
        if page.take_turn().is_break() {
            return Ok(());
        }
        let mut seen = self.seen.lock().unwrap_or_else(PoisonError::into_inner);
        for (record, key) in records.iter().zip(keys) {
            self.copier.copy_header(page, record);
            let Some(key) = key else { continue };
            let is_new = if self.drops_repeats { seen.insert(key) } else { !seen.contains(key) };
            if is_new {
                self.copier.copy_record(page, record);
                page.buffer.totals.record(Kind::Written, Status::Success);
            } else {
                page.buffer.totals.record(Kind::Dropped, Status::Success);
            }
        }
        Ok(())
    }

    fn doubted(&self, records: &[Record], page: &mut Page<'_>) -> Result<()> {
        self.copier.check_header(page)?;
        let solver = args::plain_solver()?;
        for record in records {
            let is_plain = record.puzzle().is_ok_and(|puzzle| puzzle.rules().is_standard());
            match doubt::confirm(record, &solver)? {
                Err((status, reason)) if is_plain => {
                    // It is not known to repeat any other, so it is kept.
                    self.copier.copy_header(page, record);
                    self.copier.copy_record(page, record);
                    page.buffer.totals.has_other_results = true;
                    page.warn(&page.at(record.line(), &reason));
                    page.buffer.totals.record(Kind::Unknown, status);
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
