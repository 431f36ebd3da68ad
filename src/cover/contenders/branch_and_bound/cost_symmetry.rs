//! Finds the symmetries that keep the costs, for the orbital branching of `simplex`.

use crate::cover::engines::simplex::FindOrbits;
use crate::cover::model::{DisjointSets, Matrix};
use crate::cover::symmetry::{self, Effort};
use crate::cover::work::unit::Unit;
use crate::runtime::{Halted, Meter};

/// The work of one look for each entry: until it has a first generator, and in all.
const WORK_UNTIL_FIRST_GENERATOR: u64 = 500;
const MOST_WORK: u64 = 5000;

pub(super) struct CostSymmetry<'a> {
    matrix: &'a Matrix,
}

impl<'a> CostSymmetry<'a> {
    /// `None` if a look would take more than `memory` bytes, or if one pass over the matrix shows that
    /// most items cannot move. That is so wherever the costs are varied.
    pub fn new(
        matrix: &'a Matrix,
        memory: usize,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Halted> {
        if symmetry::bytes(matrix.size()) > memory {
            return Ok(None);
        }
        // Items that a symmetry exchanges have the same costs among their options.
        let mut digests = vec![0u64; matrix.items];
        for option in 0..matrix.options() {
            meter.busy(2 + matrix.items_of(option).len())?;
            let digest = mix(matrix.cost(option));
            for &item in matrix.items_of(option) {
                digests[item as usize] = digests[item as usize].wrapping_add(digest);
            }
        }
        meter.busy(20 * matrix.items)?;
        digests.sort_unstable();
        let alone = digests.chunk_by(u64::eq).filter(|alike| alike.len() == 1).count();
        Ok((2 * alone <= matrix.items).then_some(Self { matrix }))
    }

    /// A bound on what a look holds.
    pub fn bytes(&self) -> usize {
        symmetry::bytes(self.matrix.size())
    }
}

/// Scatters the bits of a cost, so that different sets of costs seldom have equal sums.
fn mix(cost: u64) -> u64 {
    let product = (cost ^ 0x9e37_79b9_7f4a_7c15).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    (product ^ product >> 32).wrapping_mul(0x94d0_49bb_1331_11eb)
}

impl FindOrbits for CostSymmetry<'_> {
    fn orbits(
        &self,
        taken: Vec<u32>,
        excluded: Vec<u32>,
        meter: &mut Meter,
    ) -> Result<DisjointSets, Halted> {
        let entries = self.matrix.entry_count() as u64;
        let until_first_generator = WORK_UNTIL_FIRST_GENERATOR * entries;
        let effort = Effort { until_first_generator, most: MOST_WORK * entries };
        let unit = Unit { forced: taken, forbidden: excluded, ..Unit::default() };
        symmetry::orbits_keeping_costs(self.matrix, &unit, effort, meter)
    }
}
