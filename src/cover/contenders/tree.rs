//! A method that walks, set to one matrix.

use super::stretch::Stretches;
use crate::cover::engines::walk::Walk;
use crate::cover::engines::{Kind, Method, WalkSettings};
use crate::cover::model::Matrix;
use crate::cover::work::reduction::Reduction;
use crate::cover::work::unit::Unit;
use crate::runtime::{Halted, Meter, Settings};

#[derive(Clone, Copy)]
pub(crate) struct TreeSearch<'a> {
    pub matrix: &'a Matrix,
    /// It must be of the kind that walks.
    pub method: &'static Method,
    pub settings: &'a Settings,
    /// The bytes that a walk may keep as it goes.
    pub memory: usize,
}

/// Tells the meter which method is running, for its pace and its statistics.
pub(crate) fn announce(method: &Method, matrix: &Matrix, settings: &Settings, meter: &mut Meter) {
    meter.pace(method.work_per_node(matrix));
    meter.stats.engine = method.name;
    meter.stats.vector = method.uses_vectors.then_some(settings.vector);
    meter.stats.items = matrix.items;
    meter.stats.options = matrix.options();
}

impl<'a> TreeSearch<'a> {
    /// A search that has all the memory to itself.
    pub fn alone(matrix: &'a Matrix, method: &'static Method, settings: &'a Settings) -> Self {
        Self { matrix, method, settings, memory: settings.ceiling() }
    }

    pub fn announce(self, meter: &mut Meter) {
        announce(self.method, self.matrix, self.settings, meter);
    }

    /// Starts the walk of a unit.
    pub fn open(self, unit: &Unit, meter: &mut Meter) -> Result<Box<dyn Walk>, Halted> {
        let Kind::Walk(open) = self.method.kind else {
            unreachable!("a tree search is made only of a method that walks")
        };
        let Reduction { matrix, way_back } = Reduction::new(self.matrix, unit, meter)?;
        let settings = WalkSettings { level: self.settings.vector, memory: self.memory };
        let walk = open(&matrix, settings, meter)?;
        meter.end_setup();
        Ok(way_back.around(walk))
    }

    pub(super) fn stretches(self) -> Stretches<'a> {
        Stretches { matrix: self.matrix, method: self.method, settings: self.settings }
    }

    /// A bound on what a thread holds to walk a unit, with the units that it leaves.
    pub fn task_bytes(self) -> usize {
        let size = self.matrix.size();
        let walk = (self.method.bytes)(size);
        walk.saturating_add(Reduction::bytes(size)).saturating_add(self.stretches().bytes())
    }
}
