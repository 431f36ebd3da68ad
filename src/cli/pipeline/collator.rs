//! Writes pages in the order of their batches, however they finish.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::feed::Ticket;
use super::verb::Verb;
use crate::cli::drafts::Extent;
use crate::cli::output::{self, Output};
use crate::cli::progress::Progress;
use crate::cli::report::page::Sheet;
use crate::cli::report::totals::Totals;
use crate::cli::{signals, text};

/// What the batches that are read and not yet written may take together, unless there is only one.
const BYTES_IN_FLIGHT: usize = 16 << 20;

pub struct Collator {
    desk: Mutex<Desk>,
    turn_passed: Condvar,
    /// How far a batch may be ahead of the output before its thread waits.
    lead: u64,
}

struct Desk {
    output: Output,
    progress: Progress,
    totals: Totals,
    /// The number of the batch to be written next.
    turn: u64,
    bytes_in_flight: usize,
    early: BTreeMap<u64, (Sheet, Ticket)>,
    ended: bool,
    pipe_closed: bool,
}

impl Collator {
    pub fn new(output: Output, progress: Progress, lead: usize) -> Self {
        let totals = Totals::default();
        let early = BTreeMap::new();
        let desk = Desk {
            output,
            progress,
            totals,
            turn: 0,
            bytes_in_flight: 0,
            early,
            ended: false,
            pipe_closed: false,
        };
        Self { desk: Mutex::new(desk), turn_passed: Condvar::new(), lead: lead as u64 }
    }

    /// Waits until there is room for a batch. Batches must come here in order.
    pub fn admit(&self, ticket: &Ticket) {
        let is_full = |desk: &mut Desk| {
            desk.bytes_in_flight > 0 && desk.bytes_in_flight + ticket.bytes > BYTES_IN_FLIGHT
        };
        let desk = self.desk.lock().unwrap_or_else(PoisonError::into_inner);
        let desk = self.turn_passed.wait_while(desk, is_full);
        desk.unwrap_or_else(PoisonError::into_inner).bytes_in_flight += ticket.bytes;
    }

    /// Waits until every earlier batch is written.
    pub fn wait_for_turn(&self, ticket: &Ticket) {
        drop(self.wait_for(ticket.number));
    }

    /// Takes a finished sheet, and returns an empty one.
    pub fn hand_in(&self, sheet: Sheet, ticket: Ticket) -> Sheet {
        let mut desk = self.wait_for(ticket.number.saturating_sub(self.lead));
        desk.early.insert(ticket.number, (sheet, ticket));
        let desk = &mut *desk;
        let mut spare = Sheet::default();
        while let Some((mut sheet, ticket)) = desk.early.remove(&desk.turn) {
            desk.write(&mut sheet);
            desk.progress.update(desk.totals.records(), ticket.position);
            desk.turn += 1;
            desk.bytes_in_flight -= ticket.bytes;
            // Each thread keeps one, so together they stay within the same bound.
            if sheet.text.capacity() <= BYTES_IN_FLIGHT / self.lead as usize {
                spare = sheet;
            }
        }
        self.turn_passed.notify_all();
        spare
    }

    /// Writes the start of an unfinished sheet, once every earlier batch is written.
    pub fn write_in_turn(&self, number: u64, sheet: &mut Sheet) -> ControlFlow<()> {
        let mut desk = self.wait_for(number);
        desk.write(sheet);
        if desk.ended { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Writes the verb's footer, and ends the output.
    pub fn finish(self, verb: &dyn Verb) -> Option<(Totals, Duration)> {
        let mut desk = self.desk.into_inner().unwrap_or_else(PoisonError::into_inner);
        // After a signal, what is finished is written.
        desk.ended &= desk.pipe_closed || signals::exit_code().is_none();
        desk.write(&mut Sheet { text: verb.footer(), ..Sheet::default() });
        let is_void = if verb.may_write_nothing() {
            !desk.totals.has_decided() && !desk.totals.has_other_results
        } else {
            !desk.output.has_text()
        };
        let extent = if is_void { Extent::Nothing } else { desk.totals.extent() };
        if let Err(error) = desk.progress.aside(|| desk.output.finish(extent)) {
            desk.progress.aside(|| text::complain(&error));
            desk.totals.fail();
        }
        (!desk.pipe_closed).then(|| (desk.totals, desk.progress.started.elapsed()))
    }

    fn wait_for(&self, turn: u64) -> MutexGuard<'_, Desk> {
        let desk = self.desk.lock().unwrap_or_else(PoisonError::into_inner);
        let desk = self.turn_passed.wait_while(desk, |desk| desk.turn < turn);
        desk.unwrap_or_else(PoisonError::into_inner)
    }
}

impl Desk {
    /// Writes a sheet, unless the output has ended, and empties it.
    fn write(&mut self, sheet: &mut Sheet) {
        if !sheet.header.is_empty() {
            self.output.set_header(std::mem::take(&mut sheet.header));
        }
        if !self.ended {
            self.totals.merge(&sheet.totals);
            if self.totals.extent() != Extent::Nothing {
                self.output.mark_worth_keeping();
            }
            let has_answers = !sheet.text.is_empty() || sheet.totals.records() > 0;
            let written = self.progress.aside(|| {
                let written = if has_answers { self.output.write(&sheet.text) } else { Ok(()) };
                text::note(&sheet.notes);
                written
            });
            self.ended = sheet.is_last || written.is_err();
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
        sheet.text.clear();
        sheet.notes.clear();
        sheet.totals = Totals::default();
        sheet.is_last = false;
    }
}
