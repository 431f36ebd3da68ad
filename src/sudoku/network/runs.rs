//! The runs along some arms, by dynamic programming over their total length. Each entry is the set of the
//! origin's values with which it can come about.

use fearless_simd::prelude::*;

use super::lanes::Lanes;
use super::pass::Pass;
use crate::sudoku::constraints::Runs;

/// The propagator for [`Runs`].
pub(super) struct RunsPropagator {
    pub runs: Runs,
    arms: Vec<Vec<u16>>,
    /// The totals from 0 that the arms can make and the counter can say.
    totals: usize,
}

impl RunsPropagator {
    pub fn new(runs: Runs, value_count: usize) -> Self {
        let arms = Vec::from_iter(runs.arms().into_iter().map(<[u16]>::to_vec));
        let longest: usize = runs.arm_lengths.iter().sum();
        let totals = longest.min((value_count as i32 + runs.excess).max(0) as usize) + 1;
        Self { runs, arms, totals }
    }

    pub fn cost(&self) -> usize {
        (self.runs.cells.len() + self.arms.len()) * (20 + 9 * self.totals)
    }

    pub fn scratch(&self) -> usize {
        self.supports() + self.runs.cells.len()
    }

    /// The row of the scratch space for the totals that the arms before this one can make.
    fn reached(&self, arm: usize) -> usize {
        arm * self.totals
    }

    /// The row for the totals before this arm that the rest of the arms can complete.
    fn useful(&self, arm: usize) -> usize {
        (self.arms.len() + 1 + arm) * self.totals
    }

    /// The row for the lengths of one run that are part of a solution.
    fn supports(&self) -> usize {
        self.useful(self.arms.len() + 1)
    }

    /// The counter's value for a total, as a set.
    fn counter_for(&self, total: usize) -> u64 {
        let code = total as i32 - self.runs.excess;
        if code >= 1 { 1 << (code - 1) } else { 0 }
    }
}

impl<S: Simd, V: Lanes<S>> Pass<'_, S, V> {
    #[inline(always)]
    pub fn runs(&mut self, propagator: &RunsPropagator) -> V::Mask {
        let RunsPropagator { runs, arms, totals } = propagator;
        for place in 0..propagator.supports() {
            self.write_scratch(place, self.zero);
        }
        self.write_scratch(propagator.reached(0), self.candidates(runs.origin()));
        for arm in 0..arms.len() {
            self.runs_forward(propagator, arm);
        }
        let counter = self.candidates(runs.counter());
        let mut kept = self.zero;
        for total in 0..*totals {
            let value = counter & self.splat(propagator.counter_for(total));
            let origins =
                self.read_scratch(propagator.reached(arms.len()) + total).only_if(value.is_some());
            self.write_scratch(propagator.useful(arms.len()) + total, origins);
            kept |= value.only_if(origins.is_some());
        }
        for arm in (0..arms.len()).rev() {
            self.runs_backward(propagator, arm);
            self.narrow_arm(&arms[arm], propagator.supports());
        }
        // A known count says nothing of other cells until the origin has a label.
        self.urge(runs.origin(), self.all_values.only_if(counter.without_lowest().is_empty()));
        self.keep(runs.counter(), kept)
            | self.keep(runs.origin(), self.read_scratch(propagator.useful(0)))
    }

    /// The origin's values for which a run can end after `length` cells, as far as the next cell is concerned.
    #[inline(always)]
    fn ending_after(&self, arm: &[u16], length: usize) -> V {
        if length < arm.len() { !self.candidates(arm[length]).if_single() } else { self.all_values }
    }

    #[inline(always)]
    fn runs_forward(&mut self, propagator: &RunsPropagator, arm: usize) {
        let cells = &propagator.arms[arm];
        let mut running = self.all_values;
        for length in 0..propagator.totals.min(cells.len() + 1) {
            if length > 0 {
                running &= self.candidates(cells[length - 1]);
            }
            let origins = running & self.ending_after(cells, length);
            for total in 0..propagator.totals - length {
                let before = self.read_scratch(propagator.reached(arm) + total);
                self.add_to_scratch(propagator.reached(arm + 1) + total + length, before & origins);
            }
        }
    }

    #[inline(always)]
    fn runs_backward(&mut self, propagator: &RunsPropagator, arm: usize) {
        let cells = &propagator.arms[arm];
        let mut running = self.all_values;
        for length in 0..=cells.len() {
            if length > 0 {
                running &= self.candidates(cells[length - 1]);
            }
            let origins = running & self.ending_after(cells, length);
            let mut support = self.zero;
            for total in 0..propagator.totals.saturating_sub(length) {
                let before = self.read_scratch(propagator.reached(arm) + total);
                let after = self.read_scratch(propagator.useful(arm + 1) + total + length);
                let live = before & origins & after;
                self.add_to_scratch(propagator.useful(arm) + total, live);
                support |= live;
            }
            self.write_scratch(propagator.supports() + length, support);
        }
    }

    /// Keeps in each cell of an arm what it may hold within the run, just after it, or beyond.
    #[inline(always)]
    fn narrow_arm(&mut self, cells: &[u16], supports: usize) {
        let mut shorter = self.zero;
        for position in 0..cells.len() {
            let mut within = self.zero;
            for length in position + 1..=cells.len() {
                within |= self.read_scratch(supports + length);
            }
            let ending_here = self.read_scratch(supports + position);
            let just_after = (!ending_here.if_single()).only_if(ending_here.is_some());
            let beyond = self.all_values.only_if(shorter.is_some());
            self.keep(cells[position], within | just_after | beyond);
            shorter |= ending_here;
        }
    }
}
