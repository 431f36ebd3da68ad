//! Where the search of a matrix is cut into [stretches](crate::runtime::split), and the units that
//! a cut leaves.

use crate::cover::engines::Method;
use crate::cover::engines::walk::{Advance, Move};
use crate::cover::model::Matrix;
use crate::cover::work::split::split;
use crate::cover::work::unit::Unit;
use crate::runtime::{Meter, Settings};

/// The nodes of dancing links in a stretch, beside one for each entry to pay for setting it up.
const STRETCH_NODES: u64 = 1 << 14;
/// Setting up a unit takes about one node's time for this many entries.
const ENTRIES_PER_NODE: u64 = 32;
/// The options that the units left by one stretch may name together.
const MOST_LEFT_OPTIONS: usize = 1 << 20;
/// The last unit that is left holds most of the work, and whole would keep other threads waiting.
const PARTS_OF_LAST: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Stretches<'a> {
    pub matrix: &'a Matrix,
    pub method: &'static Method,
    pub settings: &'a Settings,
}

impl Stretches<'_> {
    /// The nodes of one stretch.
    pub fn nodes(self) -> u64 {
        let nodes_of_links = STRETCH_NODES + self.matrix.entry_count() as u64;
        self.settings.shortened(self.method.stretch_factor * nodes_of_links)
    }

    /// A bound on the bytes of the units that a stretch leaves.
    pub fn bytes(self) -> usize {
        8 * self.matrix.options().saturating_mul(self.matrix.options()).min(MOST_LEFT_OPTIONS)
    }

    /// The units that a search paused at `trail` has still to do, unless they would be too large, or
    /// so many that setting them all up would outweigh the `nodes` that it has spent.
    pub fn remainder(
        self,
        unit: &Unit,
        trail: &[Move],
        nodes: u64,
        meter: &mut Meter,
    ) -> Option<Vec<Unit>> {
        let branches =
            trail.iter().filter(|step| matches!(step, Move::Take { left: 1.., .. })).count();
        let entries = (branches as u64).saturating_mul(self.matrix.entry_count() as u64);
        let options = branches.saturating_mul(unit.len() + trail.len());
        let set_up_nodes = self.settings.shortened(entries / ENTRIES_PER_NODE);
        // For a search that is stopped, the only other choice is to lose what it has done.
        let is_too_soon = set_up_nodes > nodes && meter.stop.is_none();
        if is_too_soon || options > MOST_LEFT_OPTIONS {
            return None;
        }
        let mut units = unit.remainder(trail);
        // `memo` shares counts only between units that follow its own order.
        if !self.method.is_memo() {
            let last = Vec::from_iter(units.pop());
            units.extend(split(self.matrix, last, PARTS_OF_LAST, meter));
        }
        Some(units)
    }

    /// Lets `advance` search a unit for a stretch or more, and returns what is left of the unit. That is
    /// `None` if `advance` ends on a solution, or the meter stops it where the rest cannot be told.
    pub fn run<S: ?Sized>(
        self,
        unit: &Unit,
        search: &mut S,
        meter: &mut Meter,
        mut advance: impl FnMut(&mut S, &mut Meter) -> Advance,
        trail: impl Fn(&S) -> Option<Vec<Move>>,
    ) -> Option<Vec<Unit>> {
        let start = meter.nodes();
        loop {
            let nodes = self.nodes().max(meter.nodes() - start);
            match meter.within(nodes, |meter| advance(search, meter)) {
                Advance::Exhausted => return Some(Vec::new()),
                Advance::Solution => return None,
                Advance::Paused => {}
            }
            let goes_on = meter.may_go_on();
            let nodes = meter.nodes() - start;
            let rest = trail(search).and_then(|trail| self.remainder(unit, &trail, nodes, meter));
            // A stretch that ends before its first choice would leave the unit as it was.
            let has_progressed =
                rest.as_ref().is_some_and(|rest| rest[..] != *std::slice::from_ref(unit));
            if has_progressed || !goes_on {
                return rest;
            }
        }
    }
}
