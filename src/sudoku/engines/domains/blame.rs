//! Chooses where to guess: at the cell with the most recent failures for its number of candidates.
//!
//! This is the heuristic dom/wdeg, with weights that decay.

use std::ops::Range;

use fearless_simd::prelude::*;

use crate::sudoku::network::{LaneCandidates, Lanes, Network, Slot};
use crate::sudoku::rules::Rules;

/// Each failure weighs this much more than the one before, so that some thousands of them are remembered.
const GROWTH: f32 = 1.0 + 1.0 / 4000.0;
/// At this weight all blame is scaled down, so that nothing overflows.
const HEAVIEST: f32 = 1e6;
/// A score is the blame, scaled to this, times a worth. Together they fit 16 bits.
const SCALE: f32 = 1000.0;
/// Pairs of a number of candidates and the worth of a cell with at most so many. The worth is about
/// inverse to the number.
const WORTHS: [(u64, u64); 5] = [(6, 22), (4, 31), (3, 42), (2, 63), (1, 0)];
/// The worth of a cell with more candidates than `WORTHS` lists.
const LEAST_WORTH: u64 = 16;
/// A value with two places in a house is nearly as good a guess as a cell with two values.
const PAIRED_WORTH: u64 = 57;

/// The bit that puts the score of an urgent guess above all others, which are halved to make room.
const URGENT: u64 = 1 << 15;

/// The guess for each lane.
pub(super) struct Guesses {
    pub cells: Slot,
    /// The value to try first, as a set. It is empty if all cells of the lane are filled.
    pub values: Slot,
    /// The values that the other branch rules out: the one that is tried, or all unused labels if it is one.
    pub refuted: Slot,
}

/// How much each cell has had to do with recent failures.
#[derive(Clone)]
pub(crate) struct Blame {
    cells: Vec<f32>,
    /// What the next failure weighs.
    weight: f32,
}

impl Blame {
    /// The blame as if each propagator had failed once.
    pub fn new(rules: &Rules) -> Self {
        let mut blame = Self { cells: vec![0.0; rules.layout().cell_count], weight: 1.0 };
        for cells in rules.network().scopes() {
            blame.share(cells);
        }
        blame
    }

    /// Shares the weight of one failure among these cells.
    #[inline(always)]
    fn share(&mut self, cells: &[u16]) {
        let each = self.weight / cells.len() as f32;
        for &cell in cells {
            self.cells[usize::from(cell)] += each;
        }
    }

    /// Records a failure. `culprit` is the number of the propagator from 1, or 0 if it is not known.
    #[inline(always)]
    pub(super) fn record_failure(&mut self, network: &Network, culprit: usize) {
        let Some(number) = culprit.checked_sub(1) else { return };
        self.share(network.scope(number));
        self.weight *= GROWTH;
        if self.weight > HEAVIEST {
            for blame in &mut self.cells {
                // The floor keeps the numbers from becoming denormal, which is slow.
                *blame = (*blame / HEAVIEST).max(f32::EPSILON);
            }
            self.weight = 1.0;
        }
    }

    /// Chooses for each lane a cell, and the value to try there first.
    ///
    /// The cells of `free_labels` hold labels that are given as they are guessed. The unused labels are then
    /// interchangeable, so they are one candidate.
    #[inline(always)]
    pub(super) fn choose<S: Simd, V: Lanes<S>>(
        &self,
        simd: S,
        board: &LaneCandidates,
        value_count: usize,
        free_labels: Range<usize>,
    ) -> Guesses {
        let scale = SCALE / self.greatest();
        let zero = V::of(simd, 0);
        let mut unused = !zero;
        for cell in free_labels.clone() {
            unused &= !V::load(simd, &board.cells()[cell]).if_single();
        }
        let mut best_score = zero;
        let mut best_cell = zero;
        let mut best_values = zero;
        for cell in 0..self.cells.len() {
            let mut candidates = V::load(simd, &board.cells()[cell]);
            let mut count = candidates.count_ones();
            if free_labels.contains(&cell) {
                candidates &= !(candidates & unused).without_lowest();
                // A cell that needs a new label is still open.
                count = candidates.count_ones().max(count.min(zero.constant(2)));
            }
            let paired = candidates & V::load(simd, &board.paired()[cell]);
            let mut worth = zero.constant(LEAST_WORTH);
            for (most, listed_worth) in WORTHS {
                worth =
                    count.simd_le(zero.constant(most)).select(zero.constant(listed_worth), worth);
            }
            let is_by_place = paired.is_some() & count.simd_gt(zero.constant(2));
            let blame = zero.constant(u64::from((self.cells[cell] * scale) as u16) + 1);
            let mut score = is_by_place.select(zero.constant(PAIRED_WORTH), worth) * blame;
            let mut values = is_by_place.select(paired, candidates);
            if let Some(slot) = board.urgent().get(cell) {
                let urgent = (candidates & V::load(simd, slot)).only_if(score.is_some());
                score = (score >> 1) | zero.constant(URGENT).only_if(urgent.is_some());
                let suggested = urgent & paired;
                values =
                    suggested.is_some().select(suggested, urgent.is_some().select(urgent, values));
            }
            let is_better = score.simd_gt(best_score);
            best_score = best_score.max(score);
            best_cell = is_better.select(zero.constant(cell as u64), best_cell);
            best_values = is_better.select(values, best_values);
        }
        // The value nearest to either end says most to sums and orders.
        let lowest = best_values.lowest();
        let mirrored_highest = best_values.mirrored(value_count).lowest();
        let mut guesses = Guesses { cells: Slot::EMPTY, values: Slot::EMPTY, refuted: Slot::EMPTY };
        best_cell.store(&mut guesses.cells);
        let value =
            mirrored_highest.simd_lt(lowest).select(mirrored_highest.mirrored(value_count), lowest);
        value.store(&mut guesses.values);
        let is_label = (best_cell - zero.constant(free_labels.start as u64))
            .simd_lt(zero.constant(free_labels.len() as u64));
        (is_label & (value & unused).is_some()).select(unused, value).store(&mut guesses.refuted);
        guesses
    }

    /// The greatest blame of any cell.
    #[inline(always)]
    fn greatest(&self) -> f32 {
        let mut greatest_bits = 0;
        for &blame in &self.cells {
            // Positive floats are in the order of their bits, which compare faster.
            greatest_bits = blame.to_bits().max(greatest_bits);
        }
        f32::from_bits(greatest_bits)
    }
}
