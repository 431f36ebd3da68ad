//! Cuts the inputs into numbered batches.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Context, Result, bail};
use quadrille::ParseError;
use quadrille::sudoku::{BareLines, Reader, Record};

use crate::cli::args::InputArgs;
use crate::cli::input::{Input, Opened, Source};
use crate::cli::model::Model;
use crate::cli::signals::{self, Unwritten};

/// Roughly the bytes that a bare line and its answer take.
const BARE_LINE_BYTES: usize = 200;

pub struct Feed<'a> {
    input: &'a InputArgs,
    /// The source being read, then those after it.
    sources: &'a [Source],
    reader: Option<Box<Reader<Input>>>,
    consumed: Arc<AtomicU64>,
    batches: u64,
}

/// Where a thread keeps its batch.
#[derive(Default)]
pub struct Puzzles {
    pub records: Vec<Record>,
    /// `None` if the verb has no use for them.
    pub bare_lines: Option<BareLines>,
}

impl Puzzles {
    pub fn len(&self) -> usize {
        self.records.len() + self.bare_lines.as_ref().map_or(0, BareLines::len)
    }
}

pub struct Batch<'a> {
    pub source: &'a Source,
    pub starts_its_source: bool,
    pub work: Work,
    pub slot: Slot,
}

pub enum Work {
    /// The records are in the caller's [`Puzzles`].
    Sudoku,
    /// The lines are in the caller's [`Puzzles`].
    BareLines,
    Cover(Box<Result<Model, ParseError>>),
    /// The rest of the source is lost.
    Unreadable(anyhow::Error),
}

/// A batch's place in the output.
pub struct Slot {
    pub number: u64,
    /// The bytes of input that had been read when it was cut.
    pub position: u64,
    /// Roughly what its records and their answers take.
    pub bytes: usize,
    _unwritten: Unwritten,
}

impl<'a> Feed<'a> {
    pub fn new(input: &'a InputArgs, sources: &'a [Source], consumed: Arc<AtomicU64>) -> Self {
        Self { input, sources, reader: None, consumed, batches: 0 }
    }

    pub fn next(&mut self, puzzles: &mut Puzzles, most: usize) -> Option<Batch<'a>> {
        while !signals::cancel().is_cancelled() {
            let source = self.sources.first()?;
            let starts_its_source = self.reader.is_none();
            let work = match self.read(source, puzzles, most) {
                Ok(work) => work,
                Err(_) if signals::cancel().is_cancelled() => break,
                Err(error) => Some(Work::Unreadable(error)),
            };
            if !matches!(work, Some(Work::Sudoku | Work::BareLines)) {
                puzzles.records.clear();
                self.sources = &self.sources[1..];
                self.reader = None;
            }
            if let Some(work) = work {
                let number = self.batches;
                let position = self.consumed.load(Ordering::Relaxed);
                self.batches += 1;
                let slot = Slot {
                    number,
                    position,
                    bytes: puzzles.records.iter().map(weight).sum::<usize>()
                        + BARE_LINE_BYTES * puzzles.bare_lines.as_ref().map_or(0, BareLines::len),
                    _unwritten: Unwritten::new(),
                };
                return Some(Batch { source, starts_its_source, work, slot });
            }
        }
        None
    }

    /// The next work from a source, or `None` at its end.
    fn read(
        &mut self,
        source: &Source,
        Puzzles { records, bare_lines }: &mut Puzzles,
        most: usize,
    ) -> Result<Option<Work>> {
        let is_fresh = self.reader.is_none();
        let reader = match &mut self.reader {
            Some(reader) => reader,
            None => match self.input.open(source, &self.consumed)? {
                Opened::Cover(read) => return Ok(Some(Work::Cover(read))),
                Opened::Sudoku(reader) => self.reader.insert(reader),
            },
        };
        if let Some(lines) = bare_lines {
            reader.read_bare_lines(lines, most);
            if !lines.is_empty() {
                return Ok(Some(Work::BareLines));
            }
        }
        reader.read_batch(records, most).with_context(|| source.name())?;
        if records.is_empty() && is_fresh {
            bail!("{}: there is no puzzle in it", source.name());
        }
        Ok(if records.is_empty() { None } else { Some(Work::Sudoku) })
    }
}

/// Roughly the bytes that a record and its answer take. Text may double as it is written.
#[inline]
fn weight(record: &Record) -> usize {
    3 * record.footprint()
}
