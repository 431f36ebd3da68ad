//! The number of different values among some cells, by a bound from either side.

use fearless_simd::prelude::*;

use super::lanes::Lanes;
use super::pass::Pass;
use crate::sudoku::constraints::Variety;

impl<S: Simd, V: Lanes<S>> Pass<'_, S, V> {
    #[inline(always)]
    pub fn variety(&mut self, variety: &Variety) -> V::Mask {
        let one = self.splat(1);
        let mut placed = self.zero;
        for &cell in variety.counted() {
            placed |= self.candidates(cell).if_single();
        }
        // A cell whose candidates are all new adds a value, and a cell with any new candidate may add one.
        let mut claimed = placed;
        let mut fewest = placed.count_ones();
        let mut most = fewest;
        for &cell in variety.counted() {
            let candidates = self.candidates(cell);
            let is_apart = (candidates & claimed).is_empty();
            claimed |= candidates.only_if(is_apart);
            fewest += one.only_if(is_apart);
            most += one.only_if((candidates & !placed).is_some());
        }
        let shift = self.splat(variety.shift.into());
        let says_fewest = (fewest + shift - one).bit();
        let says_most = (most + shift - one).bit();
        let up_to_most = (most.min(self.union(variety.counted()).count_ones()) + shift).bit() - one;
        let failed = self.keep(variety.counter(), says_fewest.least_and_above() & up_to_most);

        let counter = self.candidates(variety.counter());
        let allowed = counter.simd_eq(says_fewest).select(claimed, self.all_values);
        let needs_all_new = counter.simd_eq(says_most);
        for &cell in variety.counted() {
            let candidates = self.candidates(cell);
            let new = candidates & !placed;
            self.set(cell, (needs_all_new & new.is_some()).select(new, candidates) & allowed);
        }
        failed
    }
}
