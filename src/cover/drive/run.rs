//! One search of a matrix: which engine walks it, and for how long at a stretch.

use crate::cover::engine::Engine;
use crate::cover::engines::walk::{Move, Advance, Walk};
use crate::cover::engines::{bitset, dlx, sat};
use crate::cover::model::Matrix;
use crate::cover::work::split::split;
use crate::cover::work::unit::{Unit, Within};
use crate::runtime::{Budget, Meter, SearchError, VectorLevel};

#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub budget: Budget,
    pub threads: usize,
    pub vector: VectorLevel,
    /// Bytes for tables and caches.
    pub memory: usize,
}

impl Default for Settings {
    fn default() -> Self {
        Self { budget: Budget::new(), threads: 1, vector: VectorLevel::best(), memory: 1 << 30 }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Run<'a> {
    pub matrix: &'a Matrix,
    pub engine: Engine,
    pub settings: &'a Settings,
}

impl Run<'_> {
    /// This run with the engine that is to walk the tree: `Dlx`, `Bitset` or `Sat`.
    pub fn walking(self, meter: &mut Meter) -> Result<Self, SearchError> {
        let (matrix, memory) = (self.matrix, self.settings.memory);
        let engine = match self.engine {
            Engine::Auto if bitset::suits(matrix, memory / self.settings.threads) => Engine::Bitset,
            Engine::Auto | Engine::Dlx => Engine::Dlx,
            Engine::Bitset if bitset::memory(matrix) > memory => {
                return Err(self.engine.cannot("fit this problem in the memory allowed"));
            }
            Engine::Sat if matrix.has_bounds() => return Err(self.engine.cannot("handle bounds")),
            Engine::Bitset | Engine::Sat => self.engine,
            Engine::Memo => return Err(self.engine.cannot("list solutions")),
        };
        let run = Self { engine, ..self };
        run.announce(meter);
        Ok(run)
    }

    /// Tells the meter what is about to run.
    pub fn announce(self, meter: &mut Meter) {
        let least = if self.engine == Engine::Sat { sat::WORK_PER_NODE } else { 0 };
        meter.pace(self.matrix.entry_count().max(least));
        meter.stats.engine = self.engine.name();
        meter.stats.vector = (self.engine == Engine::Bitset).then_some(self.settings.vector);
        (meter.stats.items, meter.stats.options) = (self.matrix.items, self.matrix.options());
    }

    /// Starts the walk of a unit. The run must be [`walking`](Self::walking).
    pub fn open(self, unit: &Unit, meter: &mut Meter) -> Box<dyn Walk> {
        let walk_of = |matrix| match self.engine {
            Engine::Bitset => bitset::walk(matrix, self.settings.vector),
            Engine::Sat => Box::new(sat::Sat::new(matrix)),
            _ => dlx::walk(matrix),
        };
        let walk = if unit.is_whole() {
            walk_of(self.matrix)
        } else {
            let residue = unit.residue(self.matrix);
            let walk = walk_of(&residue.matrix);
            Box::new(Within { walk, forced: unit.forced.clone(), numbers: residue.numbers })
        };
        meter.end_setup();
        walk
    }

    /// The nodes of a stretch: some milliseconds' worth, and enough to pay for setting it up.
    pub(crate) fn stretch(self) -> u64 {
        let nodes = (1 << 14) + self.matrix.entry_count() as u64;
        if self.engine == Engine::Bitset { 8 * nodes } else { nodes }
    }

    /// The units that a paused walk has still to search, unless they are so many that setting them
    /// all up would outweigh the `nodes` that it has spent.
    pub(crate) fn remainder(self, unit: &Unit, walk: &dyn Walk, nodes: u64) -> Option<Vec<Unit>> {
        let trail = walk.trail()?;
        let branches = trail.iter().filter(|step| matches!(step, Move::Take { left: 1.., .. }));
        let cost = (branches.count() as u64).saturating_mul(self.matrix.entry_count() as u64);
        let mut units = (cost / 32 <= nodes).then(|| unit.remainder(&trail))?;
        // The last holds most of the work, and as one piece would keep all but one thread waiting.
        let last = Vec::from_iter(units.pop());
        units.extend(split(self.matrix, last, 4));
        Some(units)
    }

    /// Lets `go` walk a unit for a stretch or more, and returns what is left of the unit. That is
    /// `None` if the meter stopped it where the rest cannot be told.
    pub(crate) fn walk_a_stretch(
        self,
        unit: &Unit,
        meter: &mut Meter,
        mut go: impl FnMut(&mut dyn Walk, &mut Meter) -> Advance,
    ) -> Option<Vec<Unit>> {
        let (mut walk, start) = (self.open(unit, meter), meter.nodes());
        loop {
            let nodes = self.stretch().max(meter.nodes() - start);
            if meter.within(nodes, |meter| go(&mut *walk, meter)) != Advance::Paused {
                return Some(Vec::new());
            }
            let rest = self.remainder(unit, &*walk, meter.nodes() - start);
            if rest.is_some() || !meter.may_go_on() {
                return rest;
            }
        }
    }
}
