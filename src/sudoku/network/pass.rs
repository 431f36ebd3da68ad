//! One pass of all propagators over the candidates in all lanes.

use fearless_simd::prelude::*;

use super::lanes::{Lanes, Slot};
use super::{Network, Propagator};

/// The candidates in all lanes, and room to work on them.
pub(crate) struct Board {
    /// For each cell, and then for each cell's mirror image, in which `v` is `side + 1 - v`.
    slots: Vec<Slot>,
    before: Vec<Slot>,
    /// For each cell, its values that have just one other place in some house.
    paired: Vec<Slot>,
    scratch: Vec<Slot>,
}

/// What a pass has found, in each lane.
pub(crate) struct Report<V> {
    /// The number, from 1, of the first propagator that has failed.
    pub culprits: V,
    /// Whether it has no solution, as a bit for each lane.
    pub failed: u64,
    /// Likewise whether it has lost candidates.
    pub changed: u64,
}

pub(super) struct Pass<'a, S, V> {
    pub simd: S,
    pub side: usize,
    slots: &'a mut [Slot],
    pub paired: &'a mut [Slot],
    pub scratch: &'a mut [Slot],
    pub none: V,
    pub every: V,
}

impl Board {
    pub fn new(network: &Network) -> Self {
        let slots = |count| vec![Slot::EMPTY; count];
        let cells = network.side.pow(2);
        Self {
            slots: slots(2 * cells),
            before: slots(cells),
            paired: slots(cells),
            scratch: slots(network.scratch),
        }
    }

    #[inline(always)]
    pub fn cells(&self) -> &[Slot] {
        &self.slots[..self.before.len()]
    }

    #[inline(always)]
    pub fn cells_mut(&mut self) -> &mut [Slot] {
        &mut self.slots[..self.before.len()]
    }

    #[inline(always)]
    pub fn paired(&self) -> &[Slot] {
        &self.paired
    }

    /// Runs every propagator. A lane whose cells are all filled, and that has neither changed nor
    /// failed, is a solution.
    #[inline(always)]
    pub fn pass<S: Simd, V: Lanes<S>>(&mut self, simd: S, network: &Network) -> Report<V> {
        let cells = self.before.len();
        let none = V::of(simd, 0);
        self.before.copy_from_slice(&self.slots[..cells]);
        self.paired.fill(Slot::EMPTY);
        let mut pass = Pass {
            simd,
            side: network.side,
            slots: &mut self.slots,
            paired: &mut self.paired,
            scratch: &mut self.scratch,
            none,
            every: V::of(simd, network.all),
        };
        let mut culprits = none;
        for number in 0..network.propagators.len() {
            let failed = match &network.propagators[number] {
                Propagator::Arcs(own) => pass.arcs(own),
                Propagator::Distinct(own) => pass.distinct(own),
                Propagator::Twins(own) => pass.twins(own),
                Propagator::Mirror(cells) => pass.mirror(cells),
                Propagator::Total(own) => apart(
                    simd,
                    #[inline(always)]
                    || pass.total(own),
                ),
                Propagator::Unmirror(cells) => pass.unmirror(cells),
                Propagator::Tally(own) => apart(
                    simd,
                    #[inline(always)]
                    || pass.tally(own),
                ),
                Propagator::Table(own) => apart(
                    simd,
                    #[inline(always)]
                    || pass.table(own),
                ),
                Propagator::Stretches(own) => apart(
                    simd,
                    #[inline(always)]
                    || pass.stretches(own),
                ),
                Propagator::Automaton(own) => apart(
                    simd,
                    #[inline(always)]
                    || pass.automaton(own),
                ),
            };
            culprits = (failed & culprits.is_empty()).select(none.all(number as u64 + 1), culprits);
        }
        let mut failed = culprits.is_some();
        let mut lost = none;
        for cell in 0..cells {
            let own = V::load(simd, &self.slots[cell]);
            failed |= own.is_empty();
            lost |= own ^ V::load(simd, &self.before[cell]);
        }
        Report { culprits, failed: failed.to_bitmask(), changed: lost.is_some().to_bitmask() }
    }
}

/// Runs a long propagator as a function of its own. One function with them all takes minutes to compile.
#[inline(never)]
fn apart<S: Simd, T>(simd: S, propagator: impl FnOnce() -> T) -> T {
    simd.vectorize(propagator)
}

/// Each propagator returns the lanes in which it has failed.
impl<S: Simd, V: Lanes<S>> Pass<'_, S, V> {
    #[inline(always)]
    pub fn of(&self, number: u64) -> V {
        V::of(self.simd, number)
    }

    #[inline(always)]
    pub fn nowhere(&self) -> V::Mask {
        V::Mask::splat(self.simd, false)
    }

    #[inline(always)]
    pub fn at(&self, cell: u16) -> V {
        V::load(self.simd, &self.slots[usize::from(cell)])
    }

    #[inline(always)]
    pub fn set(&mut self, cell: u16, candidates: V) {
        candidates.store(&mut self.slots[usize::from(cell)]);
    }

    /// Strikes out all other candidates of a cell, and returns the lanes in which none is left.
    #[inline(always)]
    pub fn keep(&mut self, cell: u16, kept: V) -> V::Mask {
        let left = self.at(cell) & kept;
        self.set(cell, left);
        left.is_empty()
    }

    #[inline(always)]
    pub fn union(&self, cells: &[u16]) -> V {
        let mut union = self.none;
        for &cell in cells {
            union |= self.at(cell);
        }
        union
    }

    #[inline(always)]
    pub fn recall(&self, place: usize) -> V {
        V::load(self.simd, &self.scratch[place])
    }

    #[inline(always)]
    pub fn note(&mut self, place: usize, vector: V) {
        vector.store(&mut self.scratch[place]);
    }

    /// Adds to what is noted at a place.
    #[inline(always)]
    pub fn gather(&mut self, place: usize, vector: V) {
        self.note(place, self.recall(place) | vector);
    }

    /// Two sets of cells hold the same values.
    #[inline(always)]
    fn twins(&mut self, halves: &[Vec<u16>; 2]) -> V::Mask {
        let shared = self.union(&halves[0]) & self.union(&halves[1]);
        let mut failed = self.nowhere();
        for half in halves {
            for &cell in half {
                failed |= self.keep(cell, shared);
            }
        }
        failed
    }
}
