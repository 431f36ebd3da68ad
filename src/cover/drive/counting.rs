//! Counts by whichever means is quickest.
//!
//! `auto` first enumerates briefly, which finishes most problems. It then gives `memo` a trial, and
//! lets it go on only for as long as it is far ahead of enumeration. All of that is decided by node
//! counts, so it is the same on every machine.

use num_bigint::BigUint;

use super::run::{Run, Settings};
use crate::cover::engine::Engine;
use crate::cover::engines::memo::Counter;
use crate::cover::engines::walk::{Advance, Walk};
use crate::cover::work::split::{scatter, split};
use crate::cover::work::tally::Tally;
use crate::cover::work::unit::Unit;
use crate::runtime::{Meter, SearchError};

const PROBE_NODES: u64 = 1 << 15;
const FIRST_TRIAL_NODES: u64 = 1 << 12;
/// With a frontier of at most this many bits, `memo` is quick whatever the problem.
const NARROW_BITS: u32 = 20;
/// How many times more covers per node `memo` must find, since its nodes are dearer.
const WORTHY_GAIN: f64 = 16.0;
/// Where no cover turns up, only the hit rate speaks for `memo`, and only for this long.
const BLIND_TRIAL_NODES: u64 = 1 << 24;
/// How long a trial runs where it only has to choose the engine.
const LONGEST_TRIAL_NODES: u64 = 1 << 19;
/// The units that a count is cut into so that its progress can be told.
const WATCHED_UNITS: usize = 256;

impl Run<'_> {
    /// Counts until the end, the budget's limit on solutions, or the meter's stop.
    pub fn count(self, meter: &mut Meter) -> Result<BigUint, SearchError> {
        if self.engine == Engine::Sat {
            return Err(self.engine.cannot("count"));
        } else if self.engine == Engine::Memo {
            let mut counter = self.memo().ok_or_else(|| {
                self.engine.cannot("fit the frontier of this problem in the memory allowed")
            })?;
            self.announce(meter);
            meter.end_setup();
            counter.run(meter);
            return Ok(counter.found());
        }
        let run = self.walking(meter)?;
        let mut walk = run.open(&Unit::default(), meter);
        let (mut found, rate) = self.probe(&mut *walk, meter);
        let Some(rate) = rate else { return Ok(found.into()) };
        if self.engine == Engine::Auto
            && let Some(counter) = self.try_memo(rate, u64::MAX, meter)
        {
            Self { engine: Engine::Memo, ..self }.announce(meter);
            return Ok(counter.found().max(found.into()));
        }
        let is_watched = meter.progress().is_some();
        if (self.settings.threads > 1 || is_watched)
            && let Some(mut units) = run.remainder(&Unit::default(), &*walk, 32 * PROBE_NODES)
        {
            if is_watched {
                units =
                    scatter(split(self.matrix, units.into_iter().rev().collect(), WATCHED_UNITS));
            }
            let count = |unit: &Unit, meter: &mut Meter| run.count_unit(unit, meter);
            let mut tally = Tally { found: found.into(), units };
            return Ok(tally.advance(self.settings, meter, &count, &mut |_| ()));
        }
        walk.count(&mut found, self.settings.budget.most_solutions(), meter);
        Ok(found.into())
    }

    /// Counts a unit for a stretch, or to the end with `memo`; see `CountUnit`.
    pub(crate) fn count_unit(self, unit: &Unit, meter: &mut Meter) -> (BigUint, Option<Vec<Unit>>) {
        let (limit, mut found) = (self.settings.budget.solutions, 0);
        let memory = self.settings.memory / self.settings.threads;
        let (count, rest) = if self.engine == Engine::Memo
            && let Some(mut counter) =
                Counter::new(&unit.residue(self.matrix).matrix, limit, memory)
        {
            let is_done = counter.run(meter);
            (counter.found(), is_done.then(Vec::new))
        } else {
            let most = self.settings.budget.most_solutions();
            let rest = self.walk_a_stretch(unit, meter, |walk, m| walk.count(&mut found, most, m));
            (found.into(), rest)
        };
        let is_cut_off = limit.is_some_and(|limit| count >= limit.into());
        (count, rest.filter(|_| !is_cut_off))
    }

    /// Whether `auto` would count this unit with `memo`, judged by a trial of bounded length.
    pub(crate) fn prefers_memo(self, unit: &Unit) -> bool {
        let settings = &Settings { memory: self.settings.memory, ..Settings::default() };
        let run = Run { matrix: &unit.residue(self.matrix).matrix, engine: Engine::Auto, settings };
        let meter = &mut Meter::start(&settings.budget);
        let mut walk = run.walking(meter).unwrap_or(run).open(&Unit::default(), meter);
        let (_, rate) = run.probe(&mut *walk, meter);
        rate.is_some_and(|rate| run.try_memo(rate, LONGEST_TRIAL_NODES, meter).is_some())
    }

    /// Enumerates briefly. Returns the covers found and, if more is to do, how many per node.
    fn probe(self, walk: &mut dyn Walk, meter: &mut Meter) -> (u64, Option<f64>) {
        let (limit, mut found) = (self.settings.budget.most_solutions(), 0);
        let nodes = PROBE_NODES + 2 * self.matrix.primaries as u64;
        let step = meter.within(nodes, |meter| walk.count(&mut found, limit, meter));
        (
            found,
            (step == Advance::Paused && meter.stop.is_none()).then_some(found as f64 / nodes as f64),
        )
    }

    fn memo(self) -> Option<Counter> {
        Counter::new(self.matrix, self.settings.budget.solutions, self.settings.memory)
    }

    /// Runs `memo` to its end, the meter's stop or `most_nodes`, unless enumeration looks quicker.
    fn try_memo(self, covers_per_node: f64, most_nodes: u64, meter: &mut Meter) -> Option<Counter> {
        let (mut counter, start) = (self.memo()?, meter.nodes());
        let mut nodes = FIRST_TRIAL_NODES + self.matrix.entry_count() as u64 / 4;
        nodes += 4 * self.matrix.primaries as u64;
        while !meter.within(nodes, |meter| counter.run(meter)) && meter.stop.is_none() {
            nodes = meter.nodes() - start;
            let is_ahead = match counter.yield_bits() {
                0 => covers_per_node == 0.0 && nodes < BLIND_TRIAL_NODES && counter.is_hitting(),
                bits => {
                    let needed = WORTHY_GAIN * (covers_per_node * nodes as f64).max(1.0);
                    bits as f64 > needed.log2()
                }
            };
            if !is_ahead && counter.widest_bits() > NARROW_BITS {
                return None;
            } else if nodes >= most_nodes {
                break;
            }
        }
        Some(counter)
    }
}
