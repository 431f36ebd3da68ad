//! Counts by whichever means is quickest.
//!
//! `auto` first enumerates briefly, which finishes most problems. It then gives `memo` a trial, and
//! lets it go on only for as long as it is far ahead of enumeration. All of that is decided by node
//! counts, so it is the same on every machine.

use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::memo::Counter;
use super::meter::Meter;
use super::relay::{Leg, Relay};
use super::run::Run;
use super::unit::Unit;
use super::walk::Step;
use super::{Engine, SearchError};

const PROBE_NODES: u64 = 1 << 15;
const FIRST_TRIAL_NODES: u64 = 1 << 12;
/// With a frontier of at most this many bits, `memo` is quick whatever the problem.
const NARROW_BITS: u32 = 20;
/// How many times more covers per node `memo` must find, since its nodes are dearer.
const WORTHY_GAIN: f64 = 16.0;
/// Where no cover turns up, only the hit rate speaks for `memo`, and only for this long.
const BLIND_TRIAL_NODES: u64 = 1 << 24;

impl Run<'_> {
    /// Counts until the end, the budget's limit on solutions, or the meter's stop.
    pub fn count(self, meter: &mut Meter) -> Result<BigUint, SearchError> {
        if self.engine == Engine::Memo {
            let mut counter = self.memo().ok_or_else(|| {
                self.engine.cannot("fit the frontier of this problem in the memory allowed")
            })?;
            self.announce(meter);
            meter.end_setup();
            counter.run(meter);
            return Ok(counter.found());
        }
        let (run, limit) = (self.walking(meter)?, self.settings.budget.most_solutions());
        let (mut walk, mut found) = (run.open(&Unit::default(), meter), 0);
        let probe = PROBE_NODES + 2 * self.matrix.primaries as u64;
        let step = meter.within(probe, |meter| walk.count(&mut found, limit, meter));
        if step != Step::Paused || meter.stop.is_some() {
            return Ok(found.into());
        }
        if self.engine == Engine::Auto
            && let Some(count) = self.try_memo(found as f64 / probe as f64, meter)
        {
            return Ok(count.max(found.into()));
        }
        if self.settings.threads > 1
            && let Some(rest) = run.remainder(&Unit::default(), &*walk, u64::from(u32::MAX >> 12))
        {
            drop(walk);
            return Ok(run.count_units(rest, found, meter));
        }
        walk.count(&mut found, limit, meter);
        Ok(found.into())
    }

    fn memo(self) -> Option<Counter> {
        Counter::new(self.matrix, self.settings.budget.solutions, self.settings.memory)
    }

    /// The count, or a lower bound if the meter stops; `None` if enumeration looks quicker.
    fn try_memo(self, covers_per_node: f64, meter: &mut Meter) -> Option<BigUint> {
        let mut counter = self.memo()?;
        let start = meter.nodes();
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
            }
        }
        Self { engine: Engine::Memo, ..self }.announce(meter);
        Some(counter.found())
    }

    fn count_units(self, units: Vec<Unit>, found: u64, meter: &mut Meter) -> BigUint {
        let (limit, mut total) = (self.settings.budget.most_solutions(), u128::from(found));
        let leg = |unit: &Unit, meter: &mut Meter| {
            let mut result = 0;
            let rest =
                self.walk_a_stretch(unit, meter, |walk, m| walk.count(&mut result, limit, m));
            Leg { result, rest: rest.unwrap_or_default() }
        };
        Relay::new(units, false).run(self.settings.threads, meter, leg, |found, _| {
            total += u128::from(found);
            if total >= limit.into() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        total.into()
    }
}
