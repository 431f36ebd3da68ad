//! Where to guess: at the cell that has been in the most failures lately, for each of its candidates.

use fearless_simd::prelude::*;

use crate::sudoku::network::{Board, Lanes, Network, Slot};
use crate::sudoku::rules::Rules;

/// Each failure weighs this much more than the one before, so that some thousands are remembered.
const GROWTH: f32 = 1.0 + 1.0 / 4000.0;
/// At this weight all are scaled down, so that none overflows.
const HEAVIEST: f32 = 1e6;
/// A score is the blame, scaled to this, times a worth. Together they fit 16 bits.
const SCALE: f32 = 1000.0;
/// The worth of a cell with at most so many candidates, which is about inverse to their number.
const WORTHS: [(u64, u64); 5] = [(6, 22), (4, 31), (3, 42), (2, 63), (1, 0)];
const LEAST_WORTH: u64 = 16;
/// A value with two places in a house is nearly as good a guess as a cell with two values.
const PAIRED_WORTH: u64 = 57;

#[derive(Clone)]
pub(crate) struct Blame {
    cells: Vec<f32>,
    /// What the next failure weighs.
    weight: f32,
}

impl Blame {
    /// As if each propagator had failed once.
    pub fn new(rules: &Rules) -> Self {
        let mut blame = Self { cells: vec![0.0; rules.side().pow(2)], weight: 1.0 };
        rules.network().scopes().for_each(|cells| blame.share(cells));
        blame
    }

    #[inline(always)]
    fn share(&mut self, cells: &[u16]) {
        let each = self.weight / cells.len() as f32;
        for &cell in cells {
            self.cells[usize::from(cell)] += each;
        }
    }

    /// Takes the number of the propagator that has failed, from 1, or 0 if that is not known.
    #[inline(always)]
    pub(super) fn note(&mut self, network: &Network, culprit: usize) {
        let Some(number) = culprit.checked_sub(1) else { return };
        self.share(network.scope(number));
        self.weight *= GROWTH;
        if self.weight > HEAVIEST {
            // The floor keeps them from becoming denormal, and slow.
            self.cells.iter_mut().for_each(|own| *own = (*own / HEAVIEST).max(f32::EPSILON));
            self.weight = 1.0;
        }
    }

    /// For each lane, a cell and the value to try there first. That is none if all cells are filled.
    #[inline(always)]
    pub(super) fn choose<S: Simd, V: Lanes<S>>(
        &self,
        simd: S,
        board: &Board,
        side: usize,
    ) -> [Slot; 2] {
        let mut most = 0;
        for &own in &self.cells {
            // Positive floats are in the order of their bits, which compare faster.
            most = own.to_bits().max(most);
        }
        let scale = SCALE / f32::from_bits(most);
        let none = V::of(simd, 0);
        let [mut best, mut place, mut values] = [none; 3];
        for cell in 0..self.cells.len() {
            let own = V::load(simd, &board.cells()[cell]);
            let count = own.count_ones();
            let paired = own & V::load(simd, &board.paired()[cell]);
            let mut worth = none.all(LEAST_WORTH);
            for (most, own) in WORTHS {
                worth = count.simd_le(none.all(most)).select(none.all(own), worth);
            }
            let is_by_place = paired.is_some() & count.simd_gt(none.all(2));
            let blame = none.all(u64::from((self.cells[cell] * scale) as u16) + 1);
            let score = is_by_place.select(none.all(PAIRED_WORTH), worth) * blame;
            let is_better = score.simd_gt(best);
            best = best.max(score);
            place = is_better.select(none.all(cell as u64), place);
            values = is_better.select(is_by_place.select(paired, own), values);
        }
        // The value nearest to either end says most to sums and orders.
        let low = values.lowest();
        let high = values.mirrored(side).lowest();
        let mut slots = [Slot::EMPTY; 2];
        place.store(&mut slots[0]);
        high.simd_lt(low).select(high.mirrored(side), low).store(&mut slots[1]);
        slots
    }
}
