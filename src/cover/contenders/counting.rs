//! A count by one method, a turn at a time, and on all threads once it has proved long.

use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::gauge::Gauge;
use super::unit_counter::UnitCounter;
use crate::cover::engines::counter::Counter;
use crate::cover::engines::memo::Memo;
use crate::cover::work::split::{scatter, split};
use crate::cover::work::tally::Tally;
use crate::cover::work::unit::{Unit, part_of_work};
use crate::runtime::race::{CacheStanding, Contender, Pace, Standing, Status, Turn};
use crate::runtime::{Meter, Sink};

/// A shorter turn would end before threads had finished their first stretches.
const THREADED_TURN: u64 = 4_000_000;
/// A count that has come to such a turn is expected to take this many times its nodes so far.
const EXPECTED_GROWTH: u64 = 8;
/// The units that a count is cut into so that its progress can be told.
const WATCHED_UNITS: usize = 256;
/// A turn is broken off after this much work, to tell whoever is watching.
const WORK_PER_REPORT: u64 = 50_000_000;

enum Stage {
    /// Before the next of the waiting units.
    Between,
    /// One unit, on the caller's thread.
    Alone(Unit, Box<dyn Counter>),
    /// All that is left, on all threads.
    Split(Tally),
    /// It has found all covers, or as many as the limit.
    Done,
}

pub(crate) struct Counting<'a> {
    counter: UnitCounter<'a>,
    stage: Stage,
    /// The units that are not begun, and the covers of those that are done.
    waiting: Tally,
    /// The covers that are known to exist.
    found: BigUint,
    pace: Pace,
    /// The progress of the unit that is counted alone.
    gauge: Gauge,
}

impl Contender for Counting<'_> {
    type Solution = [u32];

    fn engine(&self) -> &'static str {
        self.counter.method.name
    }

    fn take_turn(&mut self, work: u64, meter: &mut Meter, _: &mut Sink<[u32]>) -> Turn {
        Turn::measured(meter, |meter| {
            self.count(work, meter);
            Status::finished_if(matches!(self.stage, Stage::Done))
        })
    }

    fn standing(&self) -> Standing {
        let cache = self.counter.memo.as_ref().map(|memo| CacheStanding {
            hit_rate: memo.hit_rate(),
            widest_bits: memo.widest_bits(),
        });
        Standing { found: self.found.clone(), fraction: self.fraction(), discarded_work: 0, cache }
    }
}

impl<'a> Counting<'a> {
    pub(super) fn new(counter: UnitCounter<'a>) -> Self {
        Self {
            counter,
            stage: Stage::Between,
            waiting: Tally { found: BigUint::ZERO, units: vec![Unit::default()] },
            found: BigUint::ZERO,
            pace: Pace::default(),
            gauge: Gauge::default(),
        }
    }

    /// Drops what it has done, and counts these units instead.
    pub fn start_over(&mut self, units: Vec<Unit>) {
        self.waiting = Tally { found: BigUint::ZERO, units: scatter(units) };
        self.stage = Stage::Between;
        self.found = BigUint::ZERO;
    }

    /// The tables and the cache, if the method is `memo`.
    pub fn into_memo(self) -> Option<Memo> {
        self.counter.memo
    }

    /// A guess at the part of the work that is done.
    fn fraction(&self) -> f64 {
        let begun = 1.0 - part_of_work(&self.waiting.units);
        match &self.stage {
            // In this order the tiny fraction of a hopeless search is not rounded away.
            Stage::Alone(unit, _) => {
                (begun - unit.part()).max(0.0) + self.gauge.fraction * unit.part()
            }
            Stage::Split(tally) => 1.0 - part_of_work(&tally.units),
            Stage::Between | Stage::Done => begun,
        }
    }

    fn count(&mut self, work: u64, meter: &mut Meter) {
        let end = meter.work.saturating_add(work);
        if self.counter.prepare(meter).is_err() {
            return;
        }
        while meter.work < end && !meter.is_halted() {
            match self.stage {
                Stage::Between => self.begin_unit(end - meter.work, meter),
                Stage::Alone(..) => self.count_alone(end - meter.work, meter),
                Stage::Split(_) => self.count_on_threads(end, meter),
                Stage::Done => return,
            }
        }
    }

    fn threaded_turn(&self) -> u64 {
        self.counter.settings.shortened(THREADED_TURN)
    }

    fn has_threads(&self) -> bool {
        self.counter.settings.threads() > 1
    }

    fn begin_unit(&mut self, work: u64, meter: &mut Meter) {
        let Some(unit) = self.waiting.units.last() else {
            self.stage = Stage::Done;
            return;
        };
        if !unit.is_whole() && work >= self.threaded_turn() && self.has_threads() {
            self.stage = Stage::Split(std::mem::take(&mut self.waiting));
            return;
        }
        let Ok(opened) = self.counter.open(unit, meter) else { return };
        let unit = self.waiting.units.pop().expect("it was the last");
        if let Some(counter) = opened {
            self.stage = Stage::Alone(unit, counter);
            self.gauge = Gauge::default();
        }
    }

    fn count_alone(&mut self, work: u64, meter: &mut Meter) {
        // A tree search tells its progress best by many small units.
        let is_watched_walk = meter.progress().is_some() && !self.counter.method.is_memo();
        let is_to_be_split =
            work >= self.threaded_turn() && (self.has_threads() || is_watched_walk);
        // Most counts end soon, and so need no threads.
        let work_before_split = self.threaded_turn().div_ceil(4) + self.pace.nodes;
        let work = work.min(if is_to_be_split { work_before_split } else { WORK_PER_REPORT });

        let Stage::Alone(unit, counter) = &mut self.stage else { return };
        let slice = |meter: &mut Meter| {
            if counter.run(meter) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let is_unit_done = self.pace.run(work, meter, slice).is_some();
        self.found = &self.waiting.found + counter.found() * unit.weight;
        let is_enough = self.counter.is_enough(&self.found);
        if is_unit_done || is_enough {
            self.waiting.found.clone_from(&self.found);
            let is_last = is_enough || self.waiting.units.is_empty();
            self.stage = if is_last { Stage::Done } else { Stage::Between };
            return;
        }

        let Some(trail) = counter.trail() else { return };
        self.gauge.read(&trail);
        let share = ((1.0 - self.gauge.fraction) * unit.share as f64) as u64;
        let rest = Unit { share, ..unit.clone() };
        if let Some(progress) = meter.progress() {
            progress.set(self.fraction(), self.found.clone());
        }
        if !is_to_be_split {
            return;
        }
        let expected_nodes = EXPECTED_GROWTH * self.pace.nodes;
        let stretches = self.counter.stretches();
        let Some(mut units) = stretches.remainder(&rest, &trail, expected_nodes, meter) else {
            return;
        };
        units.append(&mut self.waiting.units);
        if is_watched_walk {
            units.reverse();
            units = scatter(split(self.counter.matrix, units, WATCHED_UNITS, meter));
        }
        self.stage = Stage::Split(Tally { found: self.found.clone(), units });
    }

    /// Counts until the meter's work has reached `end`.
    fn count_on_threads(&mut self, end: u64, meter: &mut Meter) {
        let Stage::Split(tally) = &mut self.stage else { return };
        let UnitCounter { settings, limit, .. } = self.counter;
        let known = tally.advance(settings, limit, end, meter, &self.counter, &mut |_| ());
        if known > self.found {
            self.found = known;
        }
        if tally.units.is_empty() || self.counter.is_enough(&self.found) {
            self.stage = Stage::Done;
        }
    }
}
