//! A linear equation: bounds that know which cells must differ, and exact for up to three open cells.
//!
//! Values are counted from 0 here. A cell with a negative factor is replaced by its mirror image, so
//! that all factors are positive. In the mirror, a least sum is a greatest, so one bound does for both.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::cell_set::CellSet;
use super::lanes::Lanes;
use super::pass::Pass;
use crate::sudoku::constraints::{Layout, Sum};

/// The largest factor for which a long sum has a cell that many times, since each time costs a term.
const MOST_LAYERS: i32 = 3;

pub(super) struct Total {
    /// Group by group.
    pub cells: Vec<u16>,
    groups: Vec<Group>,
    /// The equation, and its mirror image.
    views: [View; 2],
    /// Whether every factor is 1 or -1.
    is_unit: bool,
}

/// Cells that must differ, and have one factor.
struct Group {
    places: Range<usize>,
    factor: i64,
}

struct View {
    slots: Vec<u16>,
    total: i64,
}

impl Total {
    pub fn new(sum: &Sum, layout: &Layout) -> Self {
        let mut factors = sum.factors.clone();
        let mut terms = Vec::new();
        let mut groups = Vec::new();
        factors.sort_unstable();
        factors.dedup();
        let is_unit = factors.iter().all(|factor| factor.abs() == 1);
        // A long sum needs large groups most, so there a cell with a small factor comes that often.
        let is_layered = sum.cells.len() > layout.side
            && factors.iter().all(|factor| factor.abs() <= MOST_LAYERS);
        if is_layered {
            factors = (-MOST_LAYERS..=MOST_LAYERS).filter(|&factor| factor != 0).collect();
        }
        for level in factors {
            let is_in =
                |&(_, own): &(u16, i32)| if is_layered { own / level >= 1 } else { own == level };
            let factor = i64::from(if is_layered { level.signum() } else { level });
            for group in
                CellSet::of(sum.terms().filter(is_in).map(|term| term.0), layout).groups(layout)
            {
                groups.push(Group {
                    places: terms.len()..terms.len() + group.len(),
                    factor: factor.abs(),
                });
                terms.extend(group.into_iter().map(|cell| (cell, factor)));
            }
        }
        let views = [1, -1].map(|sign| {
            let is_mirrored = |factor: i64| sign * factor < 0;
            let slot = |&(cell, factor): &(u16, i64)| {
                cell + u16::from(is_mirrored(factor)) * layout.side.pow(2) as u16
            };
            let least = |&(_, factor): &(u16, i64)| {
                sign * factor * if is_mirrored(factor) { layout.side as i64 } else { 1 }
            };
            View {
                slots: terms.iter().map(slot).collect(),
                total: sign * i64::from(sum.total) - terms.iter().map(least).sum::<i64>(),
            }
        });
        Self { cells: terms.iter().map(|term| term.0).collect(), groups, views, is_unit }
    }

    pub fn groups(&self) -> usize {
        self.groups.len()
    }

    /// The sum, if it is that of a cage.
    pub fn cage_sum(&self, sum: &Sum) -> Option<u32> {
        (self.is_unit && self.groups() == 1)
            .then(|| (sum.factors[0] * sum.total).try_into().unwrap_or(0))
    }

    /// How far the total is from the nearest extreme that the cells could make.
    pub fn slack(&self) -> i64 {
        let least = self
            .groups
            .iter()
            .map(|own| own.factor * (own.places.len() * (own.places.len() - 1) / 2) as i64);
        self.views[0].total.min(self.views[1].total) - least.sum::<i64>()
    }

    /// Whether its numbers may not fit 16 bits.
    pub fn is_wide(&self) -> bool {
        let most =
            self.groups.iter().map(|own| 16 * own.factor * own.places.len() as i64).sum::<i64>();
        self.views.iter().any(|view| view.total.abs() + most > i16::MAX.into())
    }

    pub fn cost(&self) -> usize {
        200 + 50 * self.cells.len()
    }
}

impl<S: Simd, V: Lanes<S>> Pass<'_, S, V> {
    /// Makes the mirror images of these cells.
    #[inline(always)]
    pub fn mirror(&mut self, cells: &[u16]) -> V::Mask {
        for &cell in cells {
            self.set(cell + (self.side * self.side) as u16, self.at(cell).mirrored(self.side));
        }
        self.nowhere()
    }

    /// Takes over what their mirror images have lost.
    #[inline(always)]
    pub fn unmirror(&mut self, cells: &[u16]) -> V::Mask {
        for &cell in cells {
            self.keep(cell, self.at(cell + (self.side * self.side) as u16).mirrored(self.side));
        }
        self.nowhere()
    }

    #[inline(always)]
    pub fn total(&mut self, sum: &Total) -> V::Mask {
        let failed = self.bound(sum, &sum.views[0]) | self.bound(sum, &sum.views[1]);
        if sum.is_unit { failed | self.finish(sum) } else { failed }
    }

    /// Each cell of a group takes the first value from its own least on that no other has taken.
    /// That gives the least sum. In order of size, no value can exceed its counterpart by more than
    /// the total exceeds that sum.
    #[inline(always)]
    fn bound(&mut self, sum: &Total, View { slots, total }: &View) -> V::Mask {
        let mut slack = self.of(*total as u64);
        for Group { places, factor } in &sum.groups {
            let mut free = self.union(&slots[places.clone()]);
            let mut least = self.none;
            for place in places.start..places.end {
                let own = self.at(slots[place]);
                let value = (free & (own | (self.none - own))).lowest();
                self.note(place, value);
                free = free ^ value;
                least = least + value.position();
            }
            slack -= if *factor == 1 { least } else { least * self.of(*factor as u64) };
        }
        let unit_reach = (slack + self.of(1)).bit() - self.of(1);
        for Group { places, factor } in &sum.groups {
            let reach = if *factor == 1 { unit_reach } else { self.reach(slack, *factor) };
            let mut kept = self.none;
            for place in places.start..places.end {
                kept |= self.recall(place) * reach;
            }
            for &slot in &slots[places.clone()] {
                self.set(slot, self.at(slot) & kept);
            }
        }
        slack.is_negative()
    }

    /// A bit for each step, from 0, that a value with this factor can take within the slack.
    #[inline(always)]
    fn reach(&self, slack: V, factor: i64) -> V {
        let mut reach = self.of(1);
        for step in 1..self.side as i64 {
            reach |= self.of(1 << step).only_if(slack.simd_ge(self.of((step * factor) as u64)));
        }
        reach
    }

    /// In lanes with two or three open cells, keeps just the values with which those add up.
    #[inline(always)]
    fn finish(&mut self, sum: &Total) -> V::Mask {
        let View { slots, total } = &sum.views[0];
        let one = self.of(1);
        // The last three open cells, and their groups. Where there are fewer, the rest hold 0.
        let mut open = [one; 3];
        let mut groups = [self.none - one, self.none - one - one, self.none];
        let mut count = self.none;
        let mut rest = self.of(*total as u64);
        let mut number = self.none;
        for group in &sum.groups {
            number += one;
            for &slot in &slots[group.places.clone()] {
                let own = self.at(slot);
                let is_open = own.without_lowest().is_some();
                open = [
                    is_open.select(own, open[0]),
                    is_open.select(open[0], open[1]),
                    is_open.select(open[1], open[2]),
                ];
                groups = [
                    is_open.select(number, groups[0]),
                    is_open.select(groups[0], groups[1]),
                    is_open.select(groups[1], groups[2]),
                ];
                count = is_open.select(count + one, count);
                rest = is_open.select(rest, rest - own.position());
            }
        }
        // A large rest is a small one in the mirror, and then fits a lane as a bit.
        let other_rest = self.of(3 * (self.side as u64 - 1)) - rest;
        let is_mirrored = other_rest.simd_lt(rest);
        let rest = other_rest.min(rest);
        let applies = (count - one).simd_lt(self.of(3)) & rest.simd_lt(self.of(V::BITS.into()));
        if !applies.any_true() {
            return applies;
        }
        for own in &mut open {
            *own = is_mirrored.select(own.mirrored(self.side), *own);
        }
        let mut kept = self.add_up(open, groups, rest);
        for own in &mut kept {
            *own = applies.select(is_mirrored.select(own.mirrored(self.side), *own), self.every);
        }
        let failed = kept[0].is_empty();
        for &slot in slots.iter().rev() {
            let own = self.at(slot);
            let is_open = own.without_lowest().is_some();
            self.set(slot, is_open.select(own & kept[0], own));
            kept = [is_open.select(kept[1], kept[0]), is_open.select(kept[2], kept[1]), kept[2]];
        }
        failed
    }

    /// The values of three cells with which they make `rest`. Those of one group must differ.
    #[inline(always)]
    fn add_up(&self, [first, second, third]: [V; 3], groups: [V; 3], rest: V) -> [V; 3] {
        let whole = rest.bit();
        let half = (rest >> 1).bit();
        // Multiplying by this and reversing turns each value `v` into `rest - v`.
        let turn = whole.reverse_bits();
        let is_odd = (rest & self.of(1)).is_some();
        let shares = groups[0].simd_eq(groups[1]);
        // With the third at `value`: what the second leaves for the first, and what would be a repeat.
        let mut value = self.of(1);
        let mut left = (second * turn).reverse_bits();
        let mut as_second = [half.only_if(shares & !is_odd), half.only_if(shares & is_odd)];
        let mut as_third = self.of(1).only_if(groups[0].simd_eq(groups[2]));
        let mut second_as_third = whole.only_if(groups[1].simd_eq(groups[2]));
        let mut kept = [self.none; 3];
        for step in 0..self.side as u32 {
            let fitting = (first & left & !(as_second[0] | as_third | second_as_third))
                .only_if((third & value).is_some());
            kept = [
                kept[0] | fitting,
                kept[1] | fitting << step,
                kept[2] | value.only_if(fitting.is_some()),
            ];
            as_second = [as_second[1], as_second[0] >> 1];
            value = value + value;
            left = left >> 1;
            as_third = as_third + as_third;
            second_as_third = second_as_third >> 2;
        }
        [kept[0], (kept[1] * turn).reverse_bits(), kept[2]]
    }
}
