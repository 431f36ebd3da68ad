//! The answers to one batch of records, on their way to the output.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::sync::LazyLock;

use quadrille::ParseError;
use quadrille::sudoku::{Puzzle, Record};

use super::columns::Columns;
use super::totals::{Kind, Status, Totals};
use crate::cli::{flags, signals, text};

/// A page that grows past this is written before it is finished.
const SPILL_SIZE: usize = 1 << 16;

/// What a page holds.
#[derive(Default)]
pub struct Buffer {
    /// For the very start of the output.
    pub header: Vec<u8>,
    /// For the output.
    pub text: Vec<u8>,
    /// For standard error.
    pub notes: String,
    pub totals: Totals,
    /// Nothing after this buffer is to be written, because the run was cut short in it.
    pub is_last: bool,
}

pub struct Page<'a> {
    /// The name of the input that the records are from.
    pub source: &'a str,
    /// Whether they were typed as an argument.
    pub is_typed: bool,
    /// The place of the batch among all, from 0.
    pub batch: u64,
    pub columns: &'a Columns,
    pub buffer: Buffer,
    /// Waits for this page's turn, then writes and empties the buffer.
    pub write_early: &'a dyn Fn(&mut Buffer) -> ControlFlow<()>,
}

impl<'a> Page<'a> {
    /// A page outside any pipeline, which its owner writes.
    pub fn alone(source: &'a str) -> Self {
        static NO_COLUMNS: LazyLock<Columns> = LazyLock::new(Columns::default);
        let buffer = Buffer::default();
        let write_early = &|_: &mut Buffer| ControlFlow::Continue(());
        Self { source, is_typed: false, batch: 0, columns: &NO_COLUMNS, buffer, write_early }
    }

    /// Says which record a message is about.
    pub fn at(&self, line: u64, message: &str) -> String {
        format!("{}: line {line}: {message}", self.source)
    }

    /// Keeps memory bounded where one record has much to say. Breaks if the output has ended.
    pub fn spill(&mut self) -> ControlFlow<()> {
        if self.buffer.text.len() < SPILL_SIZE {
            return ControlFlow::Continue(());
        }
        (self.write_early)(&mut self.buffer)
    }

    /// Waits for the page's turn, so that no search has to wait for it while its time runs.
    pub fn take_turn(&mut self) -> ControlFlow<()> {
        (self.write_early)(&mut self.buffer)
    }

    /// Passes on each record with its puzzle or its fault, until the run is cut short.
    pub fn each_puzzle(
        &mut self,
        records: &[Record],
        mut answer: impl FnMut(&mut Self, &Record, &Puzzle) -> anyhow::Result<()>,
        invalid: impl Fn(&mut Self, &Record, &ParseError),
    ) -> anyhow::Result<()> {
        for record in records {
            self.buffer.is_last |= signals::cancel().is_cancelled();
            if self.buffer.is_last {
                break;
            }
            if self.spill().is_break() {
                break;
            }
            match record.puzzle() {
                Ok(puzzle) => answer(self, record, puzzle)?,
                Err(error) => invalid(self, record, error),
            }
        }
        Ok(())
    }

    /// Adds a line for standard error about this source.
    pub fn warn(&mut self, message: &str) {
        self.buffer.notes += &text::message_line(message);
    }

    pub fn warn_of(&mut self, warnings: &[ParseError]) {
        for warning in warnings {
            self.warn(&format!("warning: {}", self.locate(warning)));
        }
    }

    #[inline]
    pub fn warn_about(&mut self, record: &Record) {
        for warning in record.warnings() {
            let located = self.at(record.line(), &flags::in_remark(warning));
            self.warn(&format!("warning: {located}"));
        }
    }

    /// Says where and why a record cannot be read.
    pub fn locate(&self, error: &ParseError) -> String {
        format!("{}: {}", self.source, flags::in_error(error))
    }

    /// Counts an invalid record and says why on standard error.
    pub fn reject(&mut self, reason: &str) {
        self.warn(reason);
        self.buffer.totals.record(Kind::Invalid, Status::Fault);
    }

    /// Reports a fault of the run or of a whole input, rather than of one record.
    pub fn fail(&mut self, error: &anyhow::Error) {
        self.buffer.notes += &text::complaint(error);
        self.buffer.totals.fail();
    }
}

impl Write for Page<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.flush()?;
        self.buffer.text.extend_from_slice(bytes);
        Ok(bytes.len())
    }

    /// Fails if nothing more is to be written.
    fn flush(&mut self) -> io::Result<()> {
        if signals::cancel().is_cancelled() || self.spill().is_break() {
            return Err(io::ErrorKind::BrokenPipe.into());
        }
        Ok(())
    }
}
