//! How often each value comes: within what its places allow, and so that all can add up to the cells.

use fearless_simd::prelude::*;

use super::cell_set::CellSet;
use super::distinct::Pointer;
use super::lanes::Lanes;
use super::pass::Pass;
use crate::sudoku::constraints::{Layout, Tally};

pub(super) struct Counted {
    pub tally: Tally,
    /// A value comes at most once in each group of each division.
    divisions: Vec<Vec<Vec<u16>>>,
    pointers: Vec<Pointer>,
}

impl Counted {
    pub fn new(tally: Tally, layout: &Layout) -> Self {
        let cells = CellSet::of(tally.cells.iter().copied(), layout);
        let mut divisions = vec![cells.clone().groups(layout)];
        if divisions[0].len() > 2 {
            let others = Vec::from_iter(cells.divisions(layout).filter(|own| *own != divisions[0]));
            divisions.extend(others);
        }
        Self { pointers: Pointer::all(&tally.cells, layout), tally, divisions }
    }

    pub fn cost(&self) -> usize {
        self.tally.counts.len() * (40 + self.tally.cells.len() * (4 + 4 * self.divisions.len()))
            + Pointer::cost(&self.pointers)
    }
}

impl<S: Simd, V: Lanes<S>> Pass<'_, S, V> {
    /// Sets of counts are bits, as in the tally. The scratch has two rows with a place for each value.
    #[inline(always)]
    pub fn tally(&mut self, Counted { tally, divisions, pointers }: &Counted) -> V::Mask {
        let side = self.side;
        let one = self.of(1);
        let mut least_total = self.none;
        let mut most_total = self.none;
        for bit in 0..side {
            let value = self.of(1 << bit);
            let mut from_placed = !self.none;
            for &cell in &tally.cells {
                from_placed = self.at(cell).simd_eq(value).select(from_placed << 1, from_placed);
            }
            let mut counts = self.of(tally.counts[bit] & ((2 << side) - 1)) & from_placed;
            for division in divisions {
                counts &= self.up_to_places(division, value);
            }
            self.note(bit, counts);
            self.note(side + bit, from_placed);
            least_total += counts.lowest().position();
            most_total += self.highest(counts);
        }
        let cells = self.of(tally.cells.len() as u64);
        let spare = cells - least_total;
        let excess = most_total - cells;
        let mut failed = spare.is_negative() | excess.is_negative();
        let mut full = self.none;
        let mut required = self.none;
        for bit in 0..side {
            let value = self.of(1 << bit);
            let counts = self.recall(bit);
            let too_many = self.none - (counts.lowest().position() + spare + one).bit();
            let too_few = (self.highest(counts).max(excess) - excess).bit() - one;
            let counts = counts & !too_many & !too_few;
            failed |= counts.is_empty();
            full |= value.only_if((counts & self.recall(side + bit) << 1).is_empty());
            required |= value.only_if((counts & one).is_empty());
            self.note(bit, counts);
        }
        for division in divisions {
            let mut in_each = self.none;
            for bit in 0..side {
                let value = self.of(1 << bit);
                in_each |= value.only_if(
                    (self.recall(bit) & self.up_to_places(division, value) >> 1).is_empty(),
                );
            }
            for group in division {
                self.place_lone(group, in_each);
            }
        }
        for &cell in &tally.cells {
            let own = self.at(cell);
            failed |= self.keep(cell, own.without_lowest().is_empty().select(own, !full));
        }
        self.point(pointers, required);
        failed
    }

    /// The counts up to that of the groups with a place for a value.
    #[inline(always)]
    fn up_to_places(&self, division: &[Vec<u16>], value: V) -> V {
        let mut counts = self.of(1);
        for group in division {
            counts = (self.union(group) & value).is_some().select(counts << 1 | self.of(1), counts);
        }
        counts
    }

    /// The position of the highest bit.
    #[inline(always)]
    fn highest(&self, set: V) -> V {
        self.of(u64::from(V::BITS) - 1) - set.reverse_bits().lowest().position()
    }

    /// Fills in those of these values that have one place in a group.
    #[inline(always)]
    fn place_lone(&mut self, group: &[u16], values: V) {
        let mut once = self.none;
        let mut twice = self.none;
        for &cell in group {
            twice = twice | once & self.at(cell);
            once = once | self.at(cell);
        }
        for &cell in group {
            let own = self.at(cell);
            let forced = self.at(cell) & values & !twice;
            self.set(cell, forced.is_some().select(forced, own));
        }
    }
}
