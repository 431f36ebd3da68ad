//! A search by an engine that walks, a *stretch* at a time.
//!
//! After a stretch, the branches that are left become units. Where a stretch ends depends on node
//! counts alone, so one thread and many cut a search in the same places.

use crate::cover::engine::Engine;
use crate::cover::engines::walk::{Advance, Move, Walk};
use crate::cover::engines::{Method, Walker};
use crate::cover::model::Matrix;
use crate::cover::work::reduction::Reduction;
use crate::cover::work::split::split;
use crate::cover::work::unit::Unit;
use crate::runtime::{Halted, Meter, Settings};

/// The nodes of dancing links in a stretch, beside one for each entry to pay for setting it up.
const STRETCH_NODES: u64 = 1 << 14;
/// Setting up a unit takes about one node's time for this many entries.
const ENTRIES_PER_NODE: u64 = 32;
/// The options that the units left by one stretch may name together.
const MOST_LEFT_OPTIONS: usize = 1 << 20;
/// The last unit that is left holds most of the work, and whole would keep other threads waiting.
const PARTS_OF_LAST: usize = 4;

#[derive(Clone, Copy)]
pub(crate) struct TreeSearch<'a> {
    pub matrix: &'a Matrix,
    pub walker: Walker,
    pub settings: &'a Settings,
}

/// Tells the meter what is about to run.
pub(super) fn announce(method: Method, matrix: &Matrix, settings: &Settings, meter: &mut Meter) {
    meter.pace(method.work_per_node(matrix));
    meter.stats.engine = Engine::name_of(method);
    meter.stats.vector = method.uses_vectors().then_some(settings.vector);
    (meter.stats.items, meter.stats.options) = (matrix.items, matrix.options());
}

impl TreeSearch<'_> {
    pub fn announce(self, meter: &mut Meter) {
        announce(Method::Walk(self.walker), self.matrix, self.settings, meter);
    }

    /// Starts the walk of a unit.
    pub fn open(self, unit: &Unit, meter: &mut Meter) -> Result<Box<dyn Walk>, Halted> {
        self.open_within(unit, self.settings.ceiling(), meter)
    }

    /// The same, with less memory for what the walk keeps as it goes.
    pub(super) fn open_within(
        self,
        unit: &Unit,
        memory: usize,
        meter: &mut Meter,
    ) -> Result<Box<dyn Walk>, Halted> {
        let Reduction { matrix, way_back } = Reduction::new(self.matrix, unit, meter)?;
        let walk = self.walker.open(&matrix, self.settings.vector, memory, meter)?;
        meter.end_setup();
        Ok(way_back.around(walk))
    }

    /// A bound on what a thread holds to walk a unit, with the units that it leaves.
    pub fn task_bytes(self) -> usize {
        let size = self.matrix.size();
        let left = size.options.saturating_mul(size.options).min(MOST_LEFT_OPTIONS);
        self.walker.bytes(size).saturating_add(Reduction::bytes(size)).saturating_add(8 * left)
    }

    /// The units that a paused walk has still to search, unless they would be too large, or so many
    /// that setting them all up would outweigh the `nodes` that it has spent.
    pub(super) fn remainder(
        self,
        unit: &Unit,
        walk: &dyn Walk,
        nodes: u64,
        meter: &mut Meter,
    ) -> Option<Vec<Unit>> {
        let trail = walk.trail()?;
        let branches =
            trail.iter().filter(|step| matches!(step, Move::Take { left: 1.., .. })).count();
        let entries = (branches as u64).saturating_mul(self.matrix.entry_count() as u64);
        let options = branches.saturating_mul(unit.len() + trail.len());
        if entries / ENTRIES_PER_NODE > nodes || options > MOST_LEFT_OPTIONS {
            return None;
        }
        let mut units = unit.remainder(&trail);
        let last = Vec::from_iter(units.pop());
        units.extend(split(self.matrix, last, PARTS_OF_LAST, meter));
        Some(units)
    }

    /// Lets `go` walk a unit for a stretch or more, and returns what is left of the unit. That is
    /// `None` if `go` ends on a solution, or the meter stops it where the rest cannot be told.
    pub(super) fn walk_a_stretch(
        self,
        unit: &Unit,
        meter: &mut Meter,
        mut go: impl FnMut(&mut dyn Walk, &mut Meter) -> Advance,
    ) -> Option<Vec<Unit>> {
        let (mut walk, start) = (self.open(unit, meter).ok()?, meter.nodes());
        let stretch = self.walker.speed() * (STRETCH_NODES + self.matrix.entry_count() as u64);
        loop {
            let nodes = stretch.max(meter.nodes() - start);
            match meter.within(nodes, |meter| go(&mut *walk, meter)) {
                Advance::Exhausted => return Some(Vec::new()),
                Advance::Solution => return None,
                Advance::Paused => {}
            }
            let rest = self.remainder(unit, &*walk, meter.nodes() - start, meter);
            if rest.is_some() || !meter.may_go_on() {
                return rest;
            }
        }
    }
}
