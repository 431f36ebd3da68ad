//! How often each value comes among some cells. A value's count has to lie within what its places
//! allow, and the counts of all values have to add up to the number of cells.

use fearless_simd::prelude::*;

use super::cell_set::CellSet;
use super::distinct::{Pointer, Scope};
use super::lanes::Lanes;
use super::pass::Pass;
use crate::sudoku::constraints::{Layout, Tally};

/// The propagator for a [`Tally`].
pub(super) struct TallyPropagator {
    pub tally: Tally,
    /// Ways to divide the cells into groups. A value comes at most once in each group.
    divisions: Vec<Vec<Vec<u16>>>,
    pointers: Vec<Pointer>,
}

impl TallyPropagator {
    pub fn new(tally: Tally, scope: Scope, layout: &Layout) -> Self {
        let cells = CellSet::of(tally.cells.iter().copied(), layout);
        let mut divisions = vec![cells.clone().groups(layout)];
        if divisions[0].len() > 2 {
            let others = Vec::from_iter(
                cells.divisions(layout).filter(|division| *division != divisions[0]),
            );
            divisions.extend(others);
        }
        Self { pointers: Pointer::all(&tally.cells, scope, layout), tally, divisions }
    }

    pub fn cost(&self) -> usize {
        let per_value = 40 + self.tally.cells.len() * (4 + 4 * self.divisions.len());
        self.tally.counts.len() * per_value + Pointer::cost(&self.pointers)
    }
}

impl<S: Simd, V: Lanes<S>> Pass<'_, S, V> {
    /// A set of counts is bits, as in the tally. The scratch space has two rows with a place for each
    /// value: its possible counts, and the counts from the number of its filled cells upwards.
    #[inline(always)]
    pub fn tally(
        &mut self,
        TallyPropagator { tally, divisions, pointers }: &TallyPropagator,
    ) -> V::Mask {
        let value_count = self.value_count;
        let one = self.splat(1);
        let (least_total, most_total) = self.possible_counts(tally, divisions);

        // Narrow each value's counts by what the other values can make up.
        let cells = self.splat(tally.cells.len() as u64);
        let spare = cells - least_total;
        let excess = most_total - cells;
        let mut failed = spare.is_negative() | excess.is_negative();
        // The values that can come no more often than they are placed, and the values that must come.
        let mut full = self.zero;
        let mut required = self.zero;
        for bit in 0..value_count {
            let value = self.splat(1 << bit);
            let counts = self.read_scratch(bit);
            let too_many = self.zero - (counts.lowest().position() + spare + one).bit();
            let too_few = (self.highest(counts).max(excess) - excess).bit() - one;
            let counts = counts & !too_many & !too_few;
            failed |= counts.is_empty();
            let above_placed = self.read_scratch(value_count + bit) << 1;
            full |= value.only_if((counts & above_placed).is_empty());
            required |= value.only_if((counts & one).is_empty());
            self.write_scratch(bit, counts);
        }

        for division in divisions {
            let values = self.needed_in_each_group(division);
            for group in division {
                self.place_hidden_singles(group, values);
            }
        }
        for &cell in &tally.cells {
            let candidates = self.candidates(cell);
            let is_filled = candidates.without_lowest().is_empty();
            failed |= self.keep(cell, is_filled.select(candidates, !full));
        }
        self.point(pointers, required);
        failed
    }

    /// Fills both rows of the scratch space. Returns the sum of each value's least count, and the sum
    /// of each value's greatest count.
    #[inline(always)]
    fn possible_counts(&mut self, tally: &Tally, divisions: &[Vec<Vec<u16>>]) -> (V, V) {
        let value_count = self.value_count;
        let mut least_total = self.zero;
        let mut most_total = self.zero;
        for bit in 0..value_count {
            let value = self.splat(1 << bit);
            let mut from_placed = !self.zero;
            for &cell in &tally.cells {
                let is_placed = self.candidates(cell).simd_eq(value);
                from_placed = is_placed.select(from_placed << 1, from_placed);
            }
            let mut counts = self.splat(tally.counts[bit] & ((2 << value_count) - 1)) & from_placed;
            for division in divisions {
                counts &= self.up_to_places(division, value);
            }
            self.write_scratch(bit, counts);
            self.write_scratch(value_count + bit, from_placed);
            least_total += counts.lowest().position();
            most_total += self.highest(counts);
        }
        (least_total, most_total)
    }

    /// The values that reach their least count only if they come in every group with a place for them.
    #[inline(always)]
    fn needed_in_each_group(&self, division: &[Vec<u16>]) -> V {
        let mut values = self.zero;
        for bit in 0..self.value_count {
            let value = self.splat(1 << bit);
            let counts = self.read_scratch(bit);
            let below_places = self.up_to_places(division, value) >> 1;
            values |= value.only_if((counts & below_places).is_empty());
        }
        values
    }

    /// The set of the counts from 0 to the number of groups that have a place for a value.
    #[inline(always)]
    fn up_to_places(&self, division: &[Vec<u16>], value: V) -> V {
        let mut counts = self.splat(1);
        for group in division {
            let has_place = (self.union(group) & value).is_some();
            counts = has_place.select(counts << 1 | self.splat(1), counts);
        }
        counts
    }

    /// The position of the highest bit.
    #[inline(always)]
    fn highest(&self, set: V) -> V {
        self.splat(u64::from(V::BITS) - 1) - set.reverse_bits().lowest().position()
    }

    /// Places each of the values that has just one place in a group.
    #[inline(always)]
    fn place_hidden_singles(&mut self, group: &[u16], values: V) {
        let mut once = self.zero;
        let mut twice = self.zero;
        for &cell in group {
            let candidates = self.candidates(cell);
            twice |= once & candidates;
            once |= candidates;
        }
        for &cell in group {
            let candidates = self.candidates(cell);
            let forced = candidates & values & !twice;
            self.set(cell, forced.is_some().select(forced, candidates));
        }
    }
}
