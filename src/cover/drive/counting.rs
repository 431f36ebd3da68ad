//! A count by one method, a turn at a time, and on all threads once it has proved long.

use std::ops::ControlFlow;
use std::sync::Arc;

use num_bigint::BigUint;

use super::gauge::Gauge;
use super::schedule::Pace;
use super::stretch::Stretches;
use super::tree::{TreeSearch, announce};
use crate::cover::engines::Method;
use crate::cover::engines::counter::{Counter, Enumerator};
use crate::cover::engines::memo::{Common, Confines, Memo};
use crate::cover::engines::walk::Advance;
use crate::cover::model::Matrix;
use crate::cover::work::reduction::options_within;
use crate::cover::work::split::{scatter, split};
use crate::cover::work::tally::{CountUnit, Counted, Tally};
use crate::cover::work::unit::{Unit, part_of_work};
use crate::runtime::{Halted, Meter, Settings, Stop};

/// A shorter turn would end before threads had finished their first stretches.
const THREADED_TURN: u64 = 4_000_000;
/// A count that has come to such a turn is expected to take this many times its nodes so far.
const EXPECTED_GROWTH: u64 = 8;
/// The units that a count is cut into so that its progress can be told.
const WATCHED_UNITS: usize = 256;
/// A turn is broken off after this much work, to tell whoever is watching.
const WORK_PER_REPORT: u64 = 50_000_000;

/// A method with all that it needs to count any unit of a problem.
pub(super) struct UnitCounter<'a> {
    pub matrix: &'a Matrix,
    pub settings: &'a Settings,
    pub method: Method,
    /// A count may end once it has found this many.
    pub limit: Option<u64>,
    /// For a walk, the bytes that it may keep as it goes.
    pub memory: usize,
    /// For `memo`, what its searches share, and then its tables once they are made.
    pub common: Arc<Common>,
    pub memo: Option<Memo>,
}

impl UnitCounter<'_> {
    /// Makes what all units share. The meter is stopped if that does not fit the memory.
    pub fn prepare(&mut self, meter: &mut Meter) -> Result<(), Halted> {
        announce(self.method, self.matrix, self.settings, meter);
        if let (Method::Memo(branching), None) = (self.method, &self.memo) {
            self.memo = Memo::new(self.matrix, branching, &self.common, meter)?;
            if self.memo.is_none() {
                meter.stop = meter.stop.or(Some(Stop::Memory));
                return Err(Halted);
            }
            meter.end_setup();
        }
        Ok(())
    }

    /// Gives `go` the way to count units for a stretch each. It must be prepared.
    pub fn lend<T>(&self, go: impl FnOnce(&CountUnit<'_>) -> T) -> T {
        let bytes = match (self.tree(), &self.memo) {
            (Some(tree), _) => tree.task_bytes(),
            (None, memo) => {
                let own = self.method.bytes(self.matrix.size()) / 2 + self.stretches().bytes();
                own + memo.as_ref().map_or(0, Memo::stack_bytes)
            }
        };
        go(&CountUnit { count: &|unit, meter| self.count_a_stretch(unit, meter), bytes })
    }

    fn count_a_stretch(&self, unit: &Unit, meter: &mut Meter) -> Counted {
        let Ok(counter) = self.open(unit, meter) else { return Counted::NOTHING };
        let Some(mut counter) = counter else { return Counted::whole_or_cut(BigUint::ZERO, true) };
        let go = |counter: &mut (dyn Counter + 'static), meter: &mut Meter| match counter.run(meter)
        {
            false => Advance::Paused,
            true if self.limit.is_some_and(|most| counter.found() >= most.into()) => {
                Advance::Solution
            }
            true => Advance::Exhausted,
        };
        let rest = self.stretches().run(unit, &mut *counter, meter, go, Counter::trail);
        Counted { found: counter.found(), rest }
    }

    /// `None` if the unit's own choices conflict.
    fn open(&self, unit: &Unit, meter: &mut Meter) -> Result<Option<Box<dyn Counter>>, Halted> {
        if let Some(tree) = self.tree() {
            let walk = tree.open(unit, meter)?;
            let limit = self.limit.unwrap_or(u64::MAX);
            return Ok(Some(Box::new(Enumerator { walk, found: 0, limit })));
        }
        let memo = self.memo.as_ref().expect("it was prepared");
        if unit.is_whole() {
            return Ok(Some(memo.open(None, self.limit)));
        }
        let forced = &unit.forced;
        let forbidden = &unit.forbidden;
        let within = options_within(self.matrix, unit, meter)?;
        Ok(within.map(|within| memo.open(Some(Confines { forced, forbidden, within }), self.limit)))
    }

    fn tree(&self) -> Option<TreeSearch<'_>> {
        let Self { matrix, settings, memory, .. } = *self;
        let Method::Walk(walker) = self.method else { return None };
        Some(TreeSearch { matrix, walker, settings, memory })
    }

    fn stretches(&self) -> Stretches<'_> {
        Stretches { matrix: self.matrix, method: self.method }
    }
}

enum Stage {
    /// Before the next of the waiting units.
    Between,
    /// One unit, on the caller's thread.
    Alone(Unit, Box<dyn Counter>),
    /// All that is left, on all threads.
    Units(Tally),
    Done,
}

pub(super) struct Counting<'a> {
    pub units: UnitCounter<'a>,
    stage: Stage,
    /// The units that are not begun, and the covers of those that are done.
    waiting: Tally,
    /// The covers that are known to exist.
    pub found: BigUint,
    pace: Pace,
    /// Of the unit that is counted alone.
    gauge: Gauge,
}

impl<'a> Counting<'a> {
    pub fn new(units: UnitCounter<'a>) -> Self {
        let waiting = Tally { found: BigUint::ZERO, units: vec![Unit::default()] };
        let (found, pace, gauge) = Default::default();
        Self { units, stage: Stage::Between, waiting, found, pace, gauge }
    }

    /// Drops what it has done, and counts these units instead.
    pub fn start_over(&mut self, units: Vec<Unit>) {
        self.waiting = Tally { found: BigUint::ZERO, units: scatter(units) };
        self.stage = Stage::Between;
        self.found = BigUint::ZERO;
    }

    /// Whether it has found all covers, or as many as the limit.
    pub fn is_done(&self) -> bool {
        matches!(self.stage, Stage::Done)
    }

    /// A guess at the part of the work that is done.
    pub fn fraction(&self) -> f64 {
        let begun = 1.0 - part_of_work(&self.waiting.units);
        match &self.stage {
            // In this order the tiny fraction of a hopeless search is not rounded away.
            Stage::Alone(unit, _) => {
                (begun - unit.part()).max(0.0) + self.gauge.fraction * unit.part()
            }
            Stage::Units(tally) => 1.0 - part_of_work(&tally.units),
            Stage::Between | Stage::Done => begun,
        }
    }

    pub fn take_turn(&mut self, work: u64, meter: &mut Meter) {
        let end = meter.work.saturating_add(work);
        if self.units.prepare(meter).is_err() {
            return;
        }
        while !self.is_done() && meter.work < end && meter.stop.is_none() && !meter.is_dismissed() {
            match &mut self.stage {
                Stage::Between => self.begin_unit(end - meter.work, meter),
                Stage::Alone(..) => self.count_alone(end - meter.work, meter),
                Stage::Units(_) => self.count_units(end, meter),
                Stage::Done => {}
            }
        }
    }

    fn begin_unit(&mut self, work: u64, meter: &mut Meter) {
        let Some(unit) = self.waiting.units.last() else { return self.stage = Stage::Done };
        if !unit.is_whole() && work >= THREADED_TURN && self.units.settings.threads() > 1 {
            return self.stage = Stage::Units(std::mem::take(&mut self.waiting));
        }
        let Ok(opened) = self.units.open(unit, meter) else { return };
        if let (Some(unit), Some(counter)) = (self.waiting.units.pop(), opened) {
            self.stage = Stage::Alone(unit, counter);
            self.gauge = Gauge::default();
        }
    }

    fn count_alone(&mut self, work: u64, meter: &mut Meter) {
        let Stage::Alone(unit, counter) = &mut self.stage else { return };
        let is_watched = meter.progress().is_some();
        let is_walk = self.units.memo.is_none();
        let is_to_be_cut =
            work >= THREADED_TURN && (self.units.settings.threads() > 1 || (is_watched && is_walk));
        // Most counts end soon, and so need no threads.
        let soon = THREADED_TURN / 4 + self.pace.nodes;
        let work = work.min(if is_to_be_cut { soon } else { WORK_PER_REPORT });
        let slice = |meter: &mut Meter| {
            if counter.run(meter) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let is_done = self.pace.run(work, meter, slice).is_some();
        self.found = &self.waiting.found + counter.found() * unit.weight;
        let is_enough = self.units.limit.is_some_and(|most| self.found >= most.into());
        if is_done || is_enough {
            self.waiting.found.clone_from(&self.found);
            let is_last = is_enough || self.waiting.units.is_empty();
            return self.stage = if is_last { Stage::Done } else { Stage::Between };
        }
        let Some(trail) = counter.trail() else { return };
        self.gauge.read(&trail);
        let share = ((1.0 - self.gauge.fraction) * unit.share as f64) as u64;
        let rest = Unit { share, ..unit.clone() };
        if let Some(progress) = meter.progress() {
            progress.set(self.fraction(), self.found.clone());
        }
        let expected = EXPECTED_GROWTH * self.pace.nodes;
        if is_to_be_cut
            && let Some(mut units) =
                self.units.stretches().remainder(&rest, &trail, expected, meter)
        {
            units.append(&mut self.waiting.units);
            if is_watched && is_walk {
                units.reverse();
                units = scatter(split(self.units.matrix, units, WATCHED_UNITS, meter));
            }
            self.stage = Stage::Units(Tally { found: self.found.clone(), units });
        }
    }

    fn count_units(&mut self, end: u64, meter: &mut Meter) {
        let Stage::Units(tally) = &mut self.stage else { return };
        let UnitCounter { settings, limit, .. } = self.units;
        let known =
            self.units.lend(|count| tally.advance(settings, limit, end, meter, count, &mut |_| ()));
        self.found = known.max(std::mem::take(&mut self.found));
        if tally.units.is_empty() || limit.is_some_and(|most| self.found >= most.into()) {
            self.stage = Stage::Done;
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::cover::engines::Walker;
    use crate::cover::engines::memo::Branching;
    use crate::cover::model::Bounds;
    use crate::runtime::Budget;

    /// Options of nearby items, so that subproblems come up again and some problems fall into parts.
    fn random_matrix(rng: &mut ChaCha8Rng) -> Matrix {
        let primaries = rng.random_range(4..12);
        let has_bounds = rng.random_bool(0.5);
        let mut matrix = Matrix::new(primaries, primaries);
        for item in (0..primaries).filter(|_| has_bounds) {
            let least = rng.random_range(0..3);
            matrix.set_bounds(item, Bounds { least, most: least.max(1) + rng.random_range(0..2) });
        }
        let colours = rng.random_range(1..9);
        for first in (0..primaries as u32).flat_map(|item| [item; 3]) {
            matrix.push(first, 0);
            let other = first + rng.random_range(1..5);
            (other < primaries as u32 && other < first + 3).then(|| matrix.push(other, 0));
            let secondary = primaries as u32 + first / 2;
            rng.random_bool(0.4).then(|| matrix.push(secondary, rng.random_range(0..colours)));
            matrix.end_option(0);
        }
        matrix
    }

    /// The public API cannot choose between `memo`'s two searches, or mix them.
    #[test]
    fn every_method_takes_up_the_units_that_any_other_leaves() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let settings = Settings::default();
        let mut cuts = 0;
        for case in 0..600 {
            let matrix = random_matrix(&mut rng);
            let common = Arc::new(Common::new([1 << 20, 2000][case % 2], settings.lease()));
            let methods = [
                Method::Walk(Walker::Dlx),
                Method::Memo(Branching::Fixed),
                Method::Memo(Branching::Free),
            ];
            let counters = methods.map(|method| {
                let matrix = &matrix;
                let settings = &settings;
                let common = Arc::clone(&common);
                let mut counter = UnitCounter {
                    matrix,
                    settings,
                    method,
                    limit: None,
                    memory: 0,
                    common,
                    memo: None,
                };
                counter.prepare(&mut Meter::start(&settings.budget)).unwrap();
                counter
            });
            let mut count = |first: usize, mixed: usize, nodes: u64| {
                let mut units = vec![Unit::default()];
                let mut found = BigUint::ZERO;
                for step in 0.. {
                    let Some(unit) = units.pop() else { break };
                    let counter = &counters[(first + mixed * step) % 3];
                    let meter = &mut Meter::start(&Budget::new().nodes(nodes + step as u64));
                    let Counted { found: more, rest } = counter.count_a_stretch(&unit, meter);
                    cuts += rest.iter().filter(|rest| rest.len() > 1).count();
                    found += if rest.is_some() { more } else { BigUint::ZERO };
                    units.extend(rest.unwrap_or(vec![unit]));
                }
                found
            };
            let expected = count(0, 0, 1 << 40);
            for (first, mixed) in [(1, 0), (2, 0), (1, 1), (2, 2)] {
                assert_eq!(count(first, mixed, 4), expected, "{matrix:?}");
            }
        }
        assert!(cuts > 3000, "{cuts}");
    }
}
