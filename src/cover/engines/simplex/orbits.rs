//! Orbital branching: one cheapest cover is enough, so covers that a symmetry maps to each other need
//! not all be searched.
//!
//! Take the symmetries that keep the costs and what a node has decided. If a cover of the node has
//! any option of one of their orbits, then an equally cheap one has a chosen option of that orbit. So
//! one side takes that option, and the other rules out the whole orbit (Ostrowski, Linderoth, Rossi
//! and Smriglio).

use std::sync::Arc;

use fixedbitset::FixedBitSet;

use super::branching::Side;
use crate::cover::engines::propagator::Propagator;
use crate::cover::model::DisjointSets;
use crate::runtime::{Halted, Meter};

/// A source of symmetries that keep the costs.
pub(crate) trait FindOrbits: Send + Sync {
    /// The orbits of the options under some such symmetries that also keep these two sets.
    fn orbits(
        &self,
        taken: Vec<u32>,
        excluded: Vec<u32>,
        meter: &mut Meter,
    ) -> Result<DisjointSets, Halted>;
}

/// What is known of the symmetries of a node's covers.
#[derive(Clone, Default)]
pub(super) enum Symmetry {
    #[default]
    Unknown,
    /// None is looked for, here or further down.
    Ignored,
    Known(Orbits),
}

/// Per option, one option that stands for its orbit.
#[derive(Clone)]
pub(super) struct Orbits(Arc<[u32]>);

impl Symmetry {
    /// Looks for the symmetries of a position in a problem of so many options.
    pub fn of(
        position: &Propagator,
        options: usize,
        finder: &dyn FindOrbits,
        meter: &mut Meter,
    ) -> Result<Self, Halted> {
        meter.busy(10 * options)?;
        let mut is_possible = FixedBitSet::with_capacity(options);
        is_possible.extend(position.taken().chain(position.live()).map(|option| option as usize));
        let excluded = is_possible.zeroes().map(|option| option as u32).collect();
        let mut sets = finder.orbits(position.taken().collect(), excluded, meter)?;
        if position.live().all(|option| sets.size(option) == 1) {
            return Ok(Self::Ignored);
        }
        Ok(Self::Known(Orbits((0..options as u32).map(|option| sets.root(option)).collect())))
    }

    pub fn bytes(&self) -> usize {
        match self {
            Self::Known(Orbits(roots)) => size_of_val(&roots[..]),
            Self::Unknown | Self::Ignored => 0,
        }
    }
}

impl Orbits {
    /// The live options that are in an orbit with one of these.
    fn closure(&self, options: &[u32], position: &Propagator) -> Vec<u32> {
        let root = |option: u32| self.0[option as usize] as usize;
        let roots = FixedBitSet::from_iter(options.iter().copied().map(root));
        position.live().filter(|&option| roots.contains(root(option))).collect()
    }

    /// What holds of an option in all cheap covers holds of its whole orbit. Settling it all keeps the
    /// node symmetric.
    pub fn widen(&self, settled: &Side, position: &Propagator) -> Side {
        let taken = self.closure(&settled.taken, position);
        Side { taken, excluded: self.closure(&settled.excluded, position) }
    }

    /// The sides with the fullest option of the largest orbit that has a fractional one, and without
    /// that orbit. `None` if each of these options is alone in its orbit.
    pub fn split(&self, fractions: &[(u32, f64)], position: &Propagator) -> Option<[Side; 2]> {
        let mut sizes = vec![0; self.0.len()];
        for option in position.live() {
            sizes[self.0[option as usize] as usize] += 1;
        }
        let size = |option: u32| sizes[self.0[option as usize] as usize];
        let best =
            fractions.iter().max_by(|a, b| size(a.0).cmp(&size(b.0)).then(a.1.total_cmp(&b.1)));
        let &(option, _) = best.filter(|&&(option, _)| size(option) > 1)?;
        let with = Side { taken: vec![option], ..Side::default() };
        Some([with, Side { excluded: self.closure(&[option], position), ..Side::default() }])
    }
}
