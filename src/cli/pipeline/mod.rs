//! Streams records through a verb on several threads, in order and in bounded memory.
//!
//! Every thread does the same: take the next batch from the [`Feed`], answer it on a page, and
//! hand the page to the [`Collator`]. With one thread nothing is spawned and nothing waits.
//!
//! The library's `Solver::share_out` cannot do this, since it needs the number of puzzles beforehand.
//! Here the input may be endless, each thread reads and writes for itself, and a long answer is
//! written before its batch ends.

mod collator;
mod feed;
pub mod verb;

use std::io::{self, IsTerminal};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Result;
use quadrille::sudoku::{BareLines, Record};

use super::args::{Destination, InputArgs};
use super::input::Source;
use super::output::Output;
use super::progress::Progress;
use super::report::Columns;
use super::report::page::{Buffer, Page};
use super::report::totals::{Status, Totals};
use super::{signals, text};
use collator::Collator;
use feed::{Feed, Puzzles, Work};
use verb::Verb;

/// Records that are answered in less than this need no search, so no lane waits for a slow one. Their
/// time goes into moving them, and their batches are kept small enough for the cache.
const QUICK_RECORD: Duration = Duration::from_nanos(200);
const LARGEST_QUICK_BATCH: usize = 1024;
/// The threads' batches together hold no more records than this, which the collator admits at once.
const RECORDS_IN_FLIGHT: usize = 16 * 1024;
/// Batches grow and shrink to take about this long, so that slow records spread over the threads.
const BATCH_TIME: Duration = Duration::from_millis(25);
/// A few quick records say little about the next, so a batch is at most this many times the last.
const FASTEST_GROWTH: usize = 16;

/// Answers every input in order, and closes with a summary.
pub fn run(
    verb: &dyn Verb,
    input: &InputArgs,
    destination: &Destination,
    threads: usize,
) -> Result<Status> {
    let sources = input.sources();
    destination.keep_apart_from_file(input.fixed_by.as_deref())?;
    let output = destination.open(&sources)?;
    let Some((totals, elapsed)) = stream(verb, input, &sources, output, threads) else {
        return Ok(Status::Success);
    };
    let statistics = totals.statistics();
    text::note(&statistics);
    let is_wanted = io::stderr().is_terminal() || verb.always_sums_up() || !statistics.is_empty();
    if totals.records() > 1 && is_wanted {
        text::note(&totals.summary(elapsed));
    }
    Ok(totals.status)
}

/// Returns the results and the time taken, or `None` if the reader of the output went away.
pub fn stream(
    verb: &dyn Verb,
    input: &InputArgs,
    sources: &[Source],
    output: Output,
    threads: usize,
) -> Option<(Totals, Duration)> {
    let progress = Progress::new(sources);
    let feed = Mutex::new(Feed::new(input, sources, progress.consumed.clone()));
    let collator = Collator::new(output, progress, 2 * threads);
    let largest = (RECORDS_IN_FLIGHT / threads).max(1);
    let columns = OnceLock::new();
    let work = || answer_batches(verb, &feed, &collator, &columns, largest);
    std::thread::scope(|scope| {
        for _ in 1..threads {
            // If the system has no more threads, those that started do all the work.
            let _ = std::thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
    collator.finish(verb)
}

fn answer_batches(
    verb: &dyn Verb,
    feed: &Mutex<Feed<'_>>,
    collator: &Collator,
    columns: &OnceLock<Columns>,
    largest: usize,
) {
    let mut puzzles = Puzzles {
        records: Vec::new(),
        bare_lines: verb.wants_bare_lines().then(BareLines::default),
    };
    let mut size = 1;
    let mut buffer = Buffer::default();
    while !signals::cancel().is_cancelled() {
        let mut feed = feed.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(batch) = feed.next(&mut puzzles, size) else { return };
        let records = &puzzles.records;
        verb.preview(batch.slot.number, batch.starts_its_source, records);
        let columns = columns.get_or_init(|| {
            let columns = match records.first() {
                Some(first) => Columns::new(first.fields().map(|(name, _)| name)),
                None => Columns::default(),
            };
            buffer.header = verb.header(&columns.names);
            columns
        });
        // Room is taken in the order of the input, so no batch waits for a later one.
        collator.admit(&batch.slot);
        let mut reservation = None;
        let mut held_feed = None;
        if let Work::Cover(_) = batch.work {
            // A cover has all the threads and all the memory to itself, so no further batch starts.
            collator.wait_for_turn(&batch.slot);
            held_feed = Some(feed);
        } else {
            reservation = match puzzles.bare_lines.as_ref().filter(|lines| !lines.is_empty()) {
                // All bare lines need the same memory, so the first stands for the rest.
                Some(lines) => verb.reserve(&[lines.record(0)]),
                None => verb.reserve(records),
            };
            drop(feed);
        }
        let started = Instant::now();
        let mut page = Page {
            source: &batch.source.name(),
            is_typed: matches!(batch.source, Source::Typed(_)),
            batch: batch.slot.number,
            columns,
            buffer,
            write_early: &|buffer| collator.write_in_turn(batch.slot.number, buffer),
        };
        if let Err(error) = answer(verb, batch.work, &puzzles, &mut page) {
            page.fail(&error);
            page.buffer.is_last = true;
        }
        size = next_size(size, puzzles.len(), started.elapsed()).clamp(1, largest);
        puzzles.records.clear();
        drop(reservation);
        drop(held_feed);
        buffer = collator.submit(page.buffer, batch.slot);
    }
}

fn answer(verb: &dyn Verb, work: Work, puzzles: &Puzzles, page: &mut Page<'_>) -> Result<()> {
    match work {
        Work::Sudoku => {
            page.buffer.totals.has_puzzles = true;
            answer_records(verb, &puzzles.records, page)?;
        }
        Work::BareLines => {
            page.buffer.totals.has_puzzles = true;
            if let Some(lines) = &puzzles.bare_lines {
                verb.bare_lines(lines, page)?;
            }
        }
        Work::Cover(read) => match *read {
            Ok(model) => {
                page.warn_of(model.stated.warnings());
                verb.cover(&model, page)?;
            }
            Err(error) => {
                verb.invalid_cover(&error, page);
                // A cover is a whole input, so that input is unreadable.
                page.buffer.totals.fail();
            }
        },
        Work::Unreadable(error) => page.fail(&error),
    }
    Ok(())
}

/// Keeps the records that are in doubt apart, so that no verb takes one for its puzzle by oversight.
fn answer_records(verb: &dyn Verb, records: &[Record], page: &mut Page<'_>) -> Result<()> {
    let mut has_doubts = false;
    for record in records.iter().filter(|record| !record.warnings().is_empty()) {
        page.warn_about(record);
        has_doubts |= record.doubt().is_some();
    }
    if !has_doubts {
        return verb.sudoku(records, page);
    }
    for run in records.chunk_by(|one, next| one.doubt().is_some() == next.doubt().is_some()) {
        if page.buffer.is_last {
            break;
        }
        match run[0].doubt() {
            Some(_) => verb.doubted(run, page)?,
            None => verb.sudoku(run, page)?,
        }
    }
    Ok(())
}

/// The size to ask for after a batch of up to `size` that had so many `records`.
fn next_size(size: usize, records: usize, elapsed: Duration) -> usize {
    let fitting = (BATCH_TIME.div_duration_f64(elapsed) * records as f64) as usize;
    let is_quick = elapsed < QUICK_RECORD * records as u32;
    let wanted = if is_quick { LARGEST_QUICK_BATCH } else { fitting };
    wanted.min(FASTEST_GROWTH * size)
}
