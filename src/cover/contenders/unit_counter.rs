//! Counts any unit of a problem by one method, a stretch at a time.

use std::sync::Arc;

use num_bigint::BigUint;

use super::stretch::Stretches;
use super::tree::{TreeSearch, announce};
use crate::cover::engines::counter::{Counter, Enumerator};
use crate::cover::engines::memo::{Memo, SharedSetUp, UnitOptions};
use crate::cover::engines::walk::Advance;
use crate::cover::engines::{Kind, Method};
use crate::cover::model::Matrix;
use crate::cover::work::reduction::options_within;
use crate::cover::work::tally::Counted;
use crate::cover::work::unit::Unit;
use crate::runtime::split::Splittable;
use crate::runtime::{Halted, Meter, Settings, Stop};

/// A method with all that it needs to count any unit of a problem.
pub(crate) struct UnitCounter<'a> {
    pub matrix: &'a Matrix,
    pub settings: &'a Settings,
    pub method: &'static Method,
    /// A count may end once it has found this many.
    pub limit: Option<u64>,
    /// For a walk, the bytes that it may keep as it goes.
    pub memory: usize,
    /// For `memo`, what its searches share.
    pub memo_set_up: Arc<SharedSetUp>,
    /// For `memo`, its tables, once they are prepared.
    pub memo: Option<Memo>,
}

impl UnitCounter<'_> {
    /// Makes what all units share, and must come before any count. The meter is stopped if that does
    /// not fit the memory.
    pub fn prepare(&mut self, meter: &mut Meter) -> Result<(), Halted> {
        announce(self.method, self.matrix, self.settings, meter);
        if let Kind::Memo(branching) = self.method.kind
            && self.memo.is_none()
        {
            self.memo = Memo::new(self.matrix, branching, &self.memo_set_up, meter)?;
            if self.memo.is_none() {
                meter.halt(Stop::Memory);
                return Err(Halted);
            }
            meter.end_setup();
        }
        Ok(())
    }

    /// Whether this many covers are all that is asked for.
    pub fn is_enough(&self, found: &BigUint) -> bool {
        self.limit.is_some_and(|limit| *found >= limit.into())
    }

    /// Starts the count of a unit. `None` if the unit's choices conflict.
    pub fn open(&self, unit: &Unit, meter: &mut Meter) -> Result<Option<Box<dyn Counter>>, Halted> {
        let Some(memo) = &self.memo else {
            let walk = self.tree().open(unit, meter)?;
            let limit = self.limit.unwrap_or(u64::MAX);
            return Ok(Some(Box::new(Enumerator { walk, found: 0, limit })));
        };
        if unit.is_whole() {
            return Ok(Some(memo.open(None, self.limit)));
        }
        let Some(within) = options_within(self.matrix, unit, meter)? else { return Ok(None) };
        let unit_options = UnitOptions { forced: &unit.forced, forbidden: &unit.forbidden, within };
        Ok(Some(memo.open(Some(unit_options), self.limit)))
    }

    pub(super) fn stretches(&self) -> Stretches<'_> {
        Stretches { matrix: self.matrix, method: self.method, settings: self.settings }
    }

    fn tree(&self) -> TreeSearch<'_> {
        let Self { matrix, method, settings, memory, .. } = *self;
        TreeSearch { matrix, method, settings, memory }
    }
}

impl Splittable for UnitCounter<'_> {
    type Unit = Unit;
    type Found = BigUint;

    fn search_stretch(&self, unit: &Unit, meter: &mut Meter) -> Counted {
        let Ok(counter) = self.open(unit, meter) else { return Counted::NOTHING };
        let Some(mut counter) = counter else { return Counted::NO_COVER };
        let count = |counter: &mut (dyn Counter + 'static), meter: &mut Meter| {
            if !counter.run(meter) {
                Advance::Paused
            } else if self.is_enough(&counter.found()) {
                Advance::Solution
            } else {
                Advance::Exhausted
            }
        };
        let rest = self.stretches().run(unit, &mut *counter, meter, count, Counter::trail);
        Counted { found: counter.found(), rest }
    }

    fn stretch_bytes(&self) -> usize {
        let Some(memo) = &self.memo else { return self.tree().task_bytes() };
        let search_bytes = (self.method.bytes)(self.matrix.size()) / 2;
        search_bytes + memo.stack_bytes() + self.stretches().bytes()
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::ChaCha8Rng;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::cover::engines::dlx::DLX;
    use crate::cover::engines::memo::{FIXED_MEMO, FREE_MEMO};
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
            if other < primaries as u32 && other < first + 3 {
                matrix.push(other, 0);
            }
            let secondary = primaries as u32 + first / 2;
            if rng.random_bool(0.4) {
                matrix.push(secondary, rng.random_range(0..colours));
            }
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
            let memo_set_up =
                Arc::new(SharedSetUp::new([1 << 20, 2000][case % 2], settings.lease()));
            let methods = [&DLX, &FIXED_MEMO, &FREE_MEMO];
            let counters = methods.map(|method| {
                let matrix = &matrix;
                let settings = &settings;
                let memo_set_up = Arc::clone(&memo_set_up);
                let mut counter = UnitCounter {
                    matrix,
                    settings,
                    method,
                    limit: None,
                    memory: 0,
                    memo_set_up,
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
                    let Counted { found: more, rest } = counter.search_stretch(&unit, meter);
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
