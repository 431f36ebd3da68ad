//! One pass of all propagators over the candidates in all lanes.

use fearless_simd::prelude::*;

use super::Network;
use super::lanes::{Lanes, Slot};
use super::propagator::Propagator;

/// The candidates in all lanes, and room to work on them.
pub(crate) struct LaneCandidates {
    /// The candidates of each cell, and then of each cell's mirror image, in which the value `v`
    /// stands for `value_count + 1 - v`.
    slots: Vec<Slot>,
    /// The candidates of each cell at the start of the pass.
    before: Vec<Slot>,
    /// For each cell, its values that have just one other place in some house.
    paired: Vec<Slot>,
    /// For each cell, the values to try before any others. It is empty if no propagator has such guesses.
    urgent: Vec<Slot>,
    scratch: Vec<Slot>,
    pub labelling: Labelling,
}

/// How a search names the regions that it finds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Labelling {
    /// As a solution has them: the labels first come in ascending order.
    InOrder,
    /// A guess gives an unused label to any cell, and the solution is renamed afterwards. That lets the search
    /// start from the hardest part of the grid.
    AsGuessed,
}

/// What a pass has found, in each lane.
pub(crate) struct Report<V> {
    /// The number, from 1, of the first propagator that has failed.
    pub culprits: V,
    /// A bit for each lane that has no solution.
    pub failed: u64,
    /// A bit for each lane that has lost candidates.
    pub changed: u64,
}

/// What the propagators work on. Each propagator is a method that returns the lanes in which it has
/// failed.
pub(super) struct Pass<'a, S, V> {
    pub simd: S,
    pub value_count: usize,
    pub cell_count: usize,
    pub labelling: Labelling,
    slots: &'a mut [Slot],
    pub paired: &'a mut [Slot],
    urgent: &'a mut [Slot],
    pub scratch: &'a mut [Slot],
    /// In every lane the number 0, which is also the empty set.
    pub zero: V,
    /// In every lane the set of all values.
    pub all_values: V,
}

/// Runs a long propagator as a function of its own. One function with them all takes minutes to compile.
macro_rules! out_of_line {
    ($simd:expr, $propagation:expr) => {
        vectorized(
            $simd,
            #[inline(always)]
            || $propagation,
        )
    };
}

impl LaneCandidates {
    pub fn new(network: &Network, labelling: Labelling) -> Self {
        let slots = |count| vec![Slot::EMPTY; count];
        let cells = network.cell_count;
        Self {
            slots: slots(2 * cells),
            before: slots(cells),
            paired: slots(cells),
            urgent: slots(if network.propagators.iter().any(Propagator::urges_guesses) {
                cells
            } else {
                0
            }),
            scratch: slots(network.scratch),
            labelling,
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

    #[inline(always)]
    pub fn urgent(&self) -> &[Slot] {
        &self.urgent
    }

    /// Runs every propagator. A lane whose cells are all filled, and that has neither changed nor
    /// failed, is a solution.
    #[inline(always)]
    pub fn pass<S: Simd, V: Lanes<S>>(&mut self, simd: S, network: &Network) -> Report<V> {
        let cells = self.before.len();
        let zero = V::of(simd, 0);
        self.before.copy_from_slice(&self.slots[..cells]);
        self.paired.fill(Slot::EMPTY);
        self.urgent.fill(Slot::EMPTY);
        let mut pass = Pass {
            simd,
            value_count: network.value_count,
            cell_count: cells,
            labelling: self.labelling,
            slots: &mut self.slots,
            paired: &mut self.paired,
            urgent: &mut self.urgent,
            scratch: &mut self.scratch,
            zero,
            all_values: V::of(simd, network.all_values),
        };
        let mut culprits = zero;
        for number in 0..network.propagators.len() {
            let failed = match &network.propagators[number] {
                Propagator::Arcs(arcs) => pass.arcs(arcs),
                Propagator::Distinct(distinct) => pass.distinct(distinct),
                Propagator::SameValues(halves) => pass.same_values(halves),
                Propagator::Mirror(cells) => pass.mirror(cells),
                Propagator::Unmirror(cells) => pass.unmirror(cells),
                Propagator::Sum(sum) => out_of_line!(simd, pass.sum(sum)),
                Propagator::Tally(tally) => out_of_line!(simd, pass.tally(tally)),
                Propagator::Table(table) => out_of_line!(simd, pass.table(table)),
                Propagator::Stretches(line) => out_of_line!(simd, pass.stretches(line)),
                Propagator::Automaton(automaton) => out_of_line!(simd, pass.automaton(automaton)),
                Propagator::Rank(rank) => out_of_line!(simd, pass.rank(rank)),
                Propagator::Connected(area) => out_of_line!(simd, pass.connected(area)),
                Propagator::Partition(regions) => out_of_line!(simd, pass.partition(regions)),
                Propagator::Runs(runs) => out_of_line!(simd, pass.runs(runs)),
                Propagator::Variety(variety) => out_of_line!(simd, pass.variety(variety)),
                Propagator::HasLabel(cells) => pass.candidates(cells[0]).is_empty(),
                Propagator::EnterDisjunction(frame) => pass.enter_disjunction(frame, &mut culprits),
                Propagator::Restrict(allowed) => pass.restrict(allowed),
                Propagator::EndBranch(frame) => pass.end_branch(frame, &mut culprits),
                Propagator::LeaveDisjunction(frame) => pass.leave_disjunction(frame, &mut culprits),
            };
            let is_first_failure = failed & culprits.is_empty();
            culprits = is_first_failure.select(zero.constant(number as u64 + 1), culprits);
        }
        let mut failed = culprits.is_some();
        let mut lost = zero;
        for cell in 0..cells {
            let candidates = V::load(simd, &self.slots[cell]);
            failed |= candidates.is_empty();
            lost |= candidates ^ V::load(simd, &self.before[cell]);
        }
        Report { culprits, failed: failed.to_bitmask(), changed: lost.is_some().to_bitmask() }
    }
}

#[inline(never)]
fn vectorized<S: Simd, T>(simd: S, propagator: impl FnOnce() -> T) -> T {
    simd.vectorize(propagator)
}

impl<S: Simd, V: Lanes<S>> Pass<'_, S, V> {
    /// A vector with this number in every lane.
    #[inline(always)]
    pub fn splat(&self, number: u64) -> V {
        V::of(self.simd, number)
    }

    #[inline(always)]
    pub fn no_lanes(&self) -> V::Mask {
        V::Mask::splat(self.simd, false)
    }

    #[inline(always)]
    pub fn candidates(&self, cell: u16) -> V {
        V::load(self.simd, &self.slots[usize::from(cell)])
    }

    #[inline(always)]
    pub fn set(&mut self, cell: u16, candidates: V) {
        candidates.store(&mut self.slots[usize::from(cell)]);
    }

    /// Strikes out all other candidates of a cell, and returns the lanes in which none is left.
    #[inline(always)]
    pub fn keep(&mut self, cell: u16, kept: V) -> V::Mask {
        let left = self.candidates(cell) & kept;
        self.set(cell, left);
        left.is_empty()
    }

    /// Marks values of a cell as good guesses.
    #[inline(always)]
    pub fn suggest(&mut self, cell: u16, values: V) {
        let slot = &mut self.paired[usize::from(cell)];
        (V::load(self.simd, slot) | values).store(slot);
    }

    /// Marks values of a cell as guesses to make before any others.
    #[inline(always)]
    pub fn urge(&mut self, cell: u16, values: V) {
        let slot = &mut self.urgent[usize::from(cell)];
        (V::load(self.simd, slot) | values).store(slot);
    }

    /// The values that any of these cells may hold.
    #[inline(always)]
    pub fn union(&self, cells: &[u16]) -> V {
        let mut union = self.zero;
        for &cell in cells {
            union |= self.candidates(cell);
        }
        union
    }

    #[inline(always)]
    pub fn read_scratch(&self, place: usize) -> V {
        V::load(self.simd, &self.scratch[place])
    }

    #[inline(always)]
    pub fn write_scratch(&mut self, place: usize, vector: V) {
        vector.store(&mut self.scratch[place]);
    }

    /// Adds to the set at a place of the scratch space.
    #[inline(always)]
    pub fn add_to_scratch(&mut self, place: usize, vector: V) {
        self.write_scratch(place, self.read_scratch(place) | vector);
    }

    /// Keeps the values that both halves may hold, since the halves hold the same values.
    #[inline(always)]
    fn same_values(&mut self, halves: &[Vec<u16>; 2]) -> V::Mask {
        let shared = self.union(&halves[0]) & self.union(&halves[1]);
        let mut failed = self.no_lanes();
        for half in halves {
            for &cell in half {
                failed |= self.keep(cell, shared);
            }
        }
        failed
    }
}
