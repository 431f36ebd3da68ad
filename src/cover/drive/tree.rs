//! A search by an engine that walks.

use super::stretch::Stretches;
use crate::cover::engine::Engine;
use crate::cover::engines::walk::Walk;
use crate::cover::engines::{Method, Walker};
use crate::cover::model::Matrix;
use crate::cover::work::reduction::Reduction;
use crate::cover::work::unit::Unit;
use crate::runtime::{Halted, Meter, Settings};

#[derive(Clone, Copy)]
pub(crate) struct TreeSearch<'a> {
    pub matrix: &'a Matrix,
    pub walker: Walker,
    pub settings: &'a Settings,
    /// The bytes that a walk may keep as it goes.
    pub memory: usize,
}

/// Tells the meter what is about to run.
pub(super) fn announce(method: Method, matrix: &Matrix, settings: &Settings, meter: &mut Meter) {
    meter.pace(method.work_per_node(matrix));
    meter.stats.engine = Engine::of(method).name();
    meter.stats.vector = method.uses_vectors().then_some(settings.vector);
    meter.stats.items = matrix.items;
    meter.stats.options = matrix.options();
}

impl<'a> TreeSearch<'a> {
    /// A search that has all the memory to itself.
    pub fn alone(matrix: &'a Matrix, walker: Walker, settings: &'a Settings) -> Self {
        Self { matrix, walker, settings, memory: settings.ceiling() }
    }

    pub fn announce(self, meter: &mut Meter) {
        announce(Method::Walk(self.walker), self.matrix, self.settings, meter);
    }

    /// Starts the walk of a unit.
    pub fn open(self, unit: &Unit, meter: &mut Meter) -> Result<Box<dyn Walk>, Halted> {
        let Reduction { matrix, way_back } = Reduction::new(self.matrix, unit, meter)?;
        let walk = self.walker.open(&matrix, self.settings.vector, self.memory, meter)?;
        meter.end_setup();
        Ok(way_back.around(walk))
    }

    pub(super) fn stretches(self) -> Stretches<'a> {
        Stretches { matrix: self.matrix, method: Method::Walk(self.walker) }
    }

    /// A bound on what a thread holds to walk a unit, with the units that it leaves.
    pub fn task_bytes(self) -> usize {
        let size = self.matrix.size();
        let walk = Method::Walk(self.walker).bytes(size);
        walk.saturating_add(Reduction::bytes(size)).saturating_add(self.stretches().bytes())
    }
}
