//! Writes pages in the order of their batches, however they finish.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::feed::Slot;
use super::verb::Verb;
use crate::cli::drafts::Extent;
use crate::cli::output::{self, Output};
use crate::cli::progress::Progress;
use crate::cli::report::page::Buffer;
use crate::cli::report::totals::Totals;
use crate::cli::{signals, text};

/// What the batches that are read and not yet written may take together, unless there is only one.
const BYTES_IN_FLIGHT: usize = 16 << 20;

pub struct Collator {
    writer: Mutex<Writer>,
    turn_passed: Condvar,
    /// How far a batch may be ahead of the output before its thread waits.
    lead: u64,
}

struct Writer {
    output: Output,
    progress: Progress,
    totals: Totals,
    /// The number of the batch to be written next.
    turn: u64,
    bytes_in_flight: usize,
    /// The batches that are finished before their turn.
    early: BTreeMap<u64, (Buffer, Slot)>,
    ended: bool,
    pipe_closed: bool,
}

impl Collator {
    pub fn new(output: Output, progress: Progress, lead: usize) -> Self {
        let writer = Writer {
            output,
            progress,
            totals: Totals::default(),
            turn: 0,
            bytes_in_flight: 0,
            early: BTreeMap::new(),
            ended: false,
            pipe_closed: false,
        };
        Self { writer: Mutex::new(writer), turn_passed: Condvar::new(), lead: lead as u64 }
    }

    /// Waits until there is room for a batch. Batches must come here in order.
    pub fn admit(&self, slot: &Slot) {
        let is_full = |writer: &mut Writer| {
            writer.bytes_in_flight > 0 && writer.bytes_in_flight + slot.bytes > BYTES_IN_FLIGHT
        };
        let writer = self.writer.lock().unwrap_or_else(PoisonError::into_inner);
        let waited = self.turn_passed.wait_while(writer, is_full);
        let mut writer = waited.unwrap_or_else(PoisonError::into_inner);
        writer.bytes_in_flight += slot.bytes;
    }

    /// Waits until every earlier batch is written.
    pub fn wait_for_turn(&self, slot: &Slot) {
        drop(self.wait_for(slot.number));
    }

    /// Takes a finished buffer, and returns an empty one.
    pub fn submit(&self, buffer: Buffer, slot: Slot) -> Buffer {
        let mut writer = self.wait_for(slot.number.saturating_sub(self.lead));
        writer.early.insert(slot.number, (buffer, slot));
        let writer = &mut *writer;
        let mut spare = Buffer::default();
        while let Some((mut buffer, slot)) = writer.early.remove(&writer.turn) {
            writer.write(&mut buffer);
            writer.progress.update(writer.totals.records(), slot.position);
            writer.turn += 1;
            writer.bytes_in_flight -= slot.bytes;
            // Each thread keeps one spare, so together they stay within the same bound.
            if buffer.text.capacity() <= BYTES_IN_FLIGHT / self.lead as usize {
                spare = buffer;
            }
        }
        self.turn_passed.notify_all();
        spare
    }

    /// Writes the start of an unfinished buffer, once every earlier batch is written.
    pub fn write_in_turn(&self, number: u64, buffer: &mut Buffer) -> ControlFlow<()> {
        let mut writer = self.wait_for(number);
        writer.write(buffer);
        if writer.ended { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Writes the verb's footer, and ends the output.
    pub fn finish(self, verb: &dyn Verb) -> Option<(Totals, Duration)> {
        let mut writer = self.writer.into_inner().unwrap_or_else(PoisonError::into_inner);
        // After a signal, what is finished is written.
        if signals::exit_code().is_some() && !writer.pipe_closed {
            writer.ended = false;
        }
        writer.write(&mut Buffer { text: verb.footer(), ..Buffer::default() });
        let has_no_results = if verb.may_write_nothing() {
            !writer.totals.has_decided() && !writer.totals.has_other_results
        } else {
            !writer.output.has_text()
        };
        let extent = if has_no_results { Extent::Nothing } else { writer.totals.extent() };
        if let Err(error) = writer.progress.aside(|| writer.output.finish(extent)) {
            writer.progress.aside(|| text::complain(&error));
            writer.totals.fail();
        }
        if writer.pipe_closed {
            return None;
        }
        Some((writer.totals, writer.progress.started.elapsed()))
    }

    fn wait_for(&self, turn: u64) -> MutexGuard<'_, Writer> {
        let writer = self.writer.lock().unwrap_or_else(PoisonError::into_inner);
        let writer = self.turn_passed.wait_while(writer, |writer| writer.turn < turn);
        writer.unwrap_or_else(PoisonError::into_inner)
    }
}

impl Writer {
    /// Writes a buffer, unless the output has ended, and empties it.
    fn write(&mut self, buffer: &mut Buffer) {
        if !buffer.header.is_empty() {
            self.output.set_header(std::mem::take(&mut buffer.header));
        }
        if !self.ended {
            self.totals.merge(&buffer.totals);
            if self.totals.extent() != Extent::Nothing {
                self.output.mark_worth_keeping();
            }
            let has_answers = !buffer.text.is_empty() || buffer.totals.records() > 0;
            let written = self.progress.aside(|| {
                let written = if has_answers { self.output.write(&buffer.text) } else { Ok(()) };
                text::note(&buffer.notes);
                written
            });
            self.ended = buffer.is_last || written.is_err();
            match written {
                Err(error) if output::is_closed_pipe(&error) => self.pipe_closed = true,
                Err(error) => {
                    self.progress.aside(|| text::complain(&error));
                    self.totals.fail();
                }
                Ok(()) => {}
            }
            if self.ended {
                self.totals.is_incomplete = true;
                signals::output_ended(if self.pipe_closed { 0 } else { self.totals.status.code() });
            }
        }
        buffer.text.clear();
        buffer.notes.clear();
        buffer.totals = Totals::default();
        buffer.is_last = false;
    }
}
