//! Counts by enumeration, on all threads, and by `memo`.

use num_bigint::BigUint;

use super::tree::TreeSearch;
use crate::cover::engines::memo::Counter;
use crate::cover::engines::walk::{Advance, Walk};
use crate::cover::model::Matrix;
use crate::cover::work::reduction::Reduction;
use crate::cover::work::split::{scatter, split};
use crate::cover::work::tally::{CountUnit, Counted, Tally};
use crate::cover::work::unit::Unit;
use crate::runtime::{Halted, Meter, Settings};

/// Most counts end within this many nodes, beside those of one path, and so need no threads.
const FIRST_NODES: u64 = 1 << 15;
/// A count that outlasts those is expected to take at least this many.
const EXPECTED_NODES: u64 = 32 * FIRST_NODES;
/// The units that a count is cut into so that its progress can be told.
const WATCHED_UNITS: usize = 256;

/// A count by a tree search that has had its first nodes.
pub(super) struct Enumeration<'a> {
    tree: TreeSearch<'a>,
    walk: Box<dyn Walk>,
    pub found: u64,
    /// `None` if the count is over, because it is complete or was stopped.
    pub covers_per_node: Option<f64>,
}

impl<'a> Enumeration<'a> {
    pub fn start(tree: TreeSearch<'a>, meter: &mut Meter) -> Result<Self, Halted> {
        tree.announce(meter);
        let (mut walk, mut found) = (tree.open(&Unit::default(), meter)?, 0);
        let nodes = FIRST_NODES + 2 * tree.matrix.primaries as u64;
        let limit = tree.settings.budget.most_solutions();
        let step = meter.within(nodes, |meter| walk.count(&mut found, limit, meter));
        let goes_on = step == Advance::Paused && meter.stop.is_none();
        Ok(Self {
            tree,
            walk,
            found,
            covers_per_node: goes_on.then_some(found as f64 / nodes as f64),
        })
    }

    /// Counts on until the end, the budget's limit on solutions, or the meter's stop.
    pub fn finish(self, meter: &mut Meter) -> BigUint {
        let Self { tree, mut walk, mut found, covers_per_node } = self;
        if covers_per_node.is_none() {
            return found.into();
        }
        tree.announce(meter);
        let is_watched = meter.progress().is_some();
        if (tree.settings.threads() > 1 || is_watched)
            && let Some(mut units) = tree.remainder(&Unit::default(), &*walk, EXPECTED_NODES, meter)
        {
            drop(walk);
            if is_watched {
                units.reverse();
                units = scatter(split(tree.matrix, units, WATCHED_UNITS, meter));
            }
            let count = &|unit: &Unit, meter: &mut Meter| tree.count_unit(unit, meter);
            let count = CountUnit { count, bytes: tree.task_bytes() };
            let mut tally = Tally { found: found.into(), units };
            return tally.advance(tree.settings, meter, &count, &mut |_| ());
        }
        walk.count(&mut found, tree.settings.budget.most_solutions(), meter);
        found.into()
    }
}

impl TreeSearch<'_> {
    /// Counts a unit for a stretch.
    pub(super) fn count_unit(self, unit: &Unit, meter: &mut Meter) -> Counted {
        let (most, mut found) = (self.settings.budget.most_solutions(), 0);
        let rest = self.walk_a_stretch(unit, meter, |walk, m| walk.count(&mut found, most, m));
        Counted { found: found.into(), rest }
    }
}

/// Sets `memo` up beside `other_bytes` of tables. `None` if its frontier is too wide for the memory.
pub(super) fn memo(
    matrix: &Matrix,
    settings: &Settings,
    other_bytes: usize,
    meter: &mut Meter,
) -> Result<Option<Counter>, Halted> {
    let lease = settings.lease().with(other_bytes);
    Counter::new(matrix, settings.budget.solutions, settings.memory(), lease, meter)
}

/// Counts one of `units` to its end with `memo`, or for a stretch with `fallback` if it is too wide.
pub(super) fn memo_unit(
    fallback: TreeSearch<'_>,
    unit: &Unit,
    units: usize,
    meter: &mut Meter,
) -> Counted {
    let TreeSearch { matrix, settings, .. } = fallback;
    // Without an equal share, the first thread's cache would leave the others nothing.
    let (limit, memory) =
        (settings.budget.solutions, settings.memory() / settings.threads().min(units));
    let counter = Reduction::copied(matrix, unit, meter)
        .and_then(|rest| Counter::new(&rest.matrix, limit, memory, settings.lease(), meter));
    match counter {
        Err(Halted) => Counted::NOTHING,
        Ok(None) => fallback.count_unit(unit, meter),
        Ok(Some(mut counter)) => {
            let (is_done, found) = (counter.run(meter), counter.found());
            let is_cut_off = limit.is_some_and(|limit| found >= limit.into());
            Counted::whole_or_cut(found, is_done && !is_cut_off)
        }
    }
}
