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

/// The propagator for a linear equation.
pub(super) struct SumPropagator {
    /// The cell of each term, group by group.
    pub cells: Vec<u16>,
    groups: Vec<Group>,
    /// The equation, and its mirror image.
    views: [View; 2],
    /// Whether every factor is 1 or -1.
    has_unit_factors: bool,
}

/// Cells that must differ, and have one factor.
struct Group {
    /// Where its terms are among all the terms.
    places: Range<usize>,
    /// The factor without its sign.
    factor: i64,
}

struct Term {
    cell: u16,
    factor: i64,
}

/// The equation with only positive factors, and with values that are counted from 0.
struct View {
    /// For each term, the slot of its cell or of that cell's mirror image.
    slots: Vec<u16>,
    total: i64,
}

impl View {
    /// The view of an equation after both sides are multiplied by `sign`.
    fn new(terms: &[Term], total: i32, sign: i64, layout: &Layout) -> Self {
        let mut slots = Vec::with_capacity(terms.len());
        let mut total = sign * i64::from(total);
        for term in terms {
            let factor = sign * term.factor;
            if factor < 0 {
                slots.push(term.cell + layout.cell_count as u16);
                total -= factor * layout.value_count as i64;
            } else {
                slots.push(term.cell);
                total -= factor;
            }
        }
        Self { slots, total }
    }
}

/// Divides a sum's terms into classes, each of which is a factor and the cells that have it.
fn classes_by_factor(sum: &Sum, layout: &Layout) -> Vec<(i32, CellSet)> {
    let cells_where = |test: &dyn Fn(i32) -> bool| {
        let terms = sum.terms().filter(|&(_, factor)| test(factor));
        CellSet::of(terms.map(|(cell, _)| cell), layout)
    };
    let mut classes = Vec::new();
    // A long sum needs large groups most, so there a cell with the small factor ±n is n terms of ±1.
    let is_layered = sum.cells.len() > layout.value_count
        && sum.factors.iter().all(|factor| factor.abs() <= MOST_LAYERS);
    if is_layered {
        for layer in (-MOST_LAYERS..=MOST_LAYERS).filter(|&layer| layer != 0) {
            classes.push((layer.signum(), cells_where(&|factor| factor / layer >= 1)));
        }
    } else {
        let mut factors = sum.factors.clone();
        factors.sort_unstable();
        factors.dedup();
        for wanted in factors {
            classes.push((wanted, cells_where(&|factor| factor == wanted)));
        }
    }
    classes
}

impl SumPropagator {
    pub fn new(sum: &Sum, layout: &Layout) -> Self {
        let mut terms = Vec::new();
        let mut groups = Vec::new();
        for (factor, cells) in classes_by_factor(sum, layout) {
            let factor = i64::from(factor);
            for group in cells.groups(layout) {
                let places = terms.len()..terms.len() + group.len();
                groups.push(Group { places, factor: factor.abs() });
                terms.extend(group.into_iter().map(|cell| Term { cell, factor }));
            }
        }
        Self {
            cells: terms.iter().map(|term| term.cell).collect(),
            groups,
            views: [1, -1].map(|sign| View::new(&terms, sum.total, sign, layout)),
            has_unit_factors: sum.factors.iter().all(|factor| factor.abs() == 1),
        }
    }

    pub fn groups(&self) -> usize {
        self.groups.len()
    }

    /// What the values add up to, if the equation is that of a cage. A negative total gives 0, which
    /// no cage can make either.
    pub fn cage_sum(&self, sum: &Sum) -> Option<u32> {
        if !self.has_unit_factors || self.groups() != 1 {
            return None;
        }
        Some(u32::try_from(sum.factors[0] * sum.total).unwrap_or(0))
    }

    /// How far the total is from the nearest extreme that the cells could make.
    pub fn slack(&self) -> i64 {
        let mut least = 0;
        for group in &self.groups {
            let size = group.places.len();
            least += group.factor * (size * (size - 1) / 2) as i64;
        }
        self.views[0].total.min(self.views[1].total) - least
    }

    /// Whether the equation's numbers may not fit 16 bits.
    pub fn is_wide(&self) -> bool {
        let most: i64 =
            self.groups.iter().map(|group| 16 * group.factor * group.places.len() as i64).sum();
        self.views.iter().any(|view| view.total.abs() + most > i16::MAX.into())
    }

    pub fn cost(&self) -> usize {
        200 + 50 * self.cells.len()
    }
}

impl<S: Simd, V: Lanes<S>> Pass<'_, S, V> {
    /// The slot of a cell's mirror image.
    #[inline(always)]
    fn image_of(&self, cell: u16) -> u16 {
        cell + self.cell_count as u16
    }

    /// Makes the mirror images of these cells.
    #[inline(always)]
    pub fn mirror(&mut self, cells: &[u16]) -> V::Mask {
        for &cell in cells {
            self.set(self.image_of(cell), self.candidates(cell).mirrored(self.value_count));
        }
        self.no_lanes()
    }

    /// Strikes from these cells what their mirror images have lost.
    #[inline(always)]
    pub fn unmirror(&mut self, cells: &[u16]) -> V::Mask {
        for &cell in cells {
            self.keep(cell, self.candidates(self.image_of(cell)).mirrored(self.value_count));
        }
        self.no_lanes()
    }

    /// Strikes out the values that are too high for a sum, then the values that are too low.
    #[inline(always)]
    pub fn sum(&mut self, sum: &SumPropagator) -> V::Mask {
        let mut failed = self.bound(sum, &sum.views[0]);
        failed |= self.bound(sum, &sum.views[1]);
        if sum.has_unit_factors {
            failed |= self.solve_last_three(sum);
        }
        failed
    }

    /// Strikes out the values that are too high for a view's total.
    ///
    /// Each cell of a group takes the first value, from its least candidate on, that no other cell
    /// has taken. That gives the least sum, and the *slack* is how far the total exceeds it. With the
    /// values in order of size, none can exceed its counterpart in the least sum by more than the slack.
    #[inline(always)]
    fn bound(&mut self, sum: &SumPropagator, View { slots, total }: &View) -> V::Mask {
        let mut slack = self.splat(*total as u64);
        for Group { places, factor } in &sum.groups {
            let mut free = self.union(&slots[places.clone()]);
            let mut least = self.zero;
            for place in places.start..places.end {
                let value = (free & self.candidates(slots[place]).least_and_above()).lowest();
                self.write_scratch(place, value);
                free ^= value;
                least += value.position();
            }
            slack -= if *factor == 1 { least } else { least * self.splat(*factor as u64) };
        }
        let unit_reach = (slack + self.splat(1)).bit() - self.splat(1);
        for Group { places, factor } in &sum.groups {
            let reach = if *factor == 1 { unit_reach } else { self.reach(slack, *factor) };
            let mut kept = self.zero;
            for place in places.start..places.end {
                // Multiplying by a value's bit shifts the steps up to start at that value.
                kept |= self.read_scratch(place) * reach;
            }
            for &slot in &slots[places.clone()] {
                self.set(slot, self.candidates(slot) & kept);
            }
        }
        slack.is_negative()
    }

    /// A bit for each step, from 0, that a value with this factor can take within the slack.
    #[inline(always)]
    fn reach(&self, slack: V, factor: i64) -> V {
        let mut reach = self.splat(1);
        for step in 1..self.value_count as i64 {
            let is_within = slack.simd_ge(self.splat((step * factor) as u64));
            reach |= self.splat(1 << step).only_if(is_within);
        }
        reach
    }

    /// Finds the last three open cells of a sum whose factors are all 1 or -1.
    #[inline(always)]
    fn open_cells(&self, sum: &SumPropagator) -> OpenCells<V> {
        let View { slots, total } = &sum.views[0];
        let one = self.splat(1);
        // Where fewer than three cells are open, the spare entries hold 0, each in a separate group.
        let mut open = [one; 3];
        let mut groups = [self.zero - one, self.zero - one - one, self.zero];
        let mut count = self.zero;
        let mut rest = self.splat(*total as u64);
        let mut number = self.zero;
        for group in &sum.groups {
            number += one;
            for &slot in &slots[group.places.clone()] {
                let candidates = self.candidates(slot);
                let is_open = candidates.without_lowest().is_some();
                open = [
                    is_open.select(candidates, open[0]),
                    is_open.select(open[0], open[1]),
                    is_open.select(open[1], open[2]),
                ];
                groups = [
                    is_open.select(number, groups[0]),
                    is_open.select(groups[0], groups[1]),
                    is_open.select(groups[1], groups[2]),
                ];
                count = is_open.select(count + one, count);
                rest = is_open.select(rest, rest - candidates.position());
            }
        }
        OpenCells { open, groups, count, rest }
    }

    /// In lanes with two or three open cells, keeps just the values with which those cells add up.
    #[inline(always)]
    fn solve_last_three(&mut self, sum: &SumPropagator) -> V::Mask {
        let OpenCells { mut open, groups, count, rest } = self.open_cells(sum);
        // A large rest is a small one in the mirror, and then fits a lane as a bit.
        let mirrored_rest = self.splat(3 * (self.value_count as u64 - 1)) - rest;
        let is_mirrored = mirrored_rest.simd_lt(rest);
        let rest = mirrored_rest.min(rest);
        let has_few_open = (count - self.splat(1)).simd_lt(self.splat(3));
        let applies = has_few_open & rest.simd_lt(self.splat(V::BITS.into()));
        if !applies.any_true() {
            // No lane is in `applies`, and no lane has failed.
            return applies;
        }
        for set in &mut open {
            *set = is_mirrored.select(set.mirrored(self.value_count), *set);
        }
        let mut kept = self.add_up(open, groups, rest);
        for set in &mut kept {
            let unmirrored = is_mirrored.select(set.mirrored(self.value_count), *set);
            *set = applies.select(unmirrored, self.all_values);
        }
        let failed = kept[0].is_empty();
        // Hand the three sets out to the open cells, from the last cell back.
        for &slot in sum.views[0].slots.iter().rev() {
            let candidates = self.candidates(slot);
            let is_open = candidates.without_lowest().is_some();
            self.set(slot, is_open.select(candidates & kept[0], candidates));
            kept = [is_open.select(kept[1], kept[0]), is_open.select(kept[2], kept[1]), kept[2]];
        }
        failed
    }

    /// The values of three cells with which they make `rest`. Cells of one group must differ.
    #[inline(always)]
    fn add_up(&self, [first, second, third]: [V; 3], groups: [V; 3], rest: V) -> [V; 3] {
        let whole = rest.bit();
        let half = (rest >> 1).bit();
        // Multiplying by this and reversing the bits turns each value `v` into `rest - v`.
        let complement = whole.reverse_bits();
        let is_odd = (rest & self.splat(1)).is_some();
        let first_sees_second = groups[0].simd_eq(groups[1]);

        // The loop tries each `value` for the third cell. The next sets are values of the first cell.
        let mut value = self.splat(1);
        // The values that some candidate of the second cell completes.
        let mut completed = (second * complement).reverse_bits();
        // The value that would equal the second cell's, at this step and at the next.
        let mut equals_second = half.only_if(first_sees_second & !is_odd);
        let mut next_equals_second = half.only_if(first_sees_second & is_odd);
        // The value that would equal the third cell's.
        let mut equals_third = self.splat(1).only_if(groups[0].simd_eq(groups[2]));
        // The value that would make the second cell equal the third.
        let mut second_equals_third = whole.only_if(groups[1].simd_eq(groups[2]));

        let mut kept_first = self.zero;
        let mut second_complements = self.zero;
        let mut kept_third = self.zero;
        for step in 0..self.value_count as u32 {
            let repeats = equals_second | equals_third | second_equals_third;
            let fitting = (first & completed & !repeats).only_if((third & value).is_some());
            kept_first |= fitting;
            second_complements |= fitting << step;
            kept_third |= value.only_if(fitting.is_some());

            let in_two_steps = equals_second >> 1;
            equals_second = next_equals_second;
            next_equals_second = in_two_steps;
            value += value;
            completed >>= 1;
            equals_third += equals_third;
            second_equals_third >>= 2;
        }
        let kept_second = (second_complements * complement).reverse_bits();
        [kept_first, kept_second, kept_third]
    }
}

/// The open cells of a sum, in each lane.
struct OpenCells<V> {
    /// The candidates of the last three open cells, from the last back.
    open: [V; 3],
    /// The number of the group of each of those three cells.
    groups: [V; 3],
    /// How many cells are open.
    count: V,
    /// What the open cells have to add up to.
    rest: V,
}
