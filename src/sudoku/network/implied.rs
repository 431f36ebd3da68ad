//! Constraints that follow from the others, and that a search would not see for itself.
//!
//! Each constraint comes from a *block*: some houses that do not overlap, and so hold every value equally often.

use std::cmp::Reverse;

use foldhash::HashSet;

use super::cell_set::CellSet;
use super::dense::{DenseSum, is_plain};
use super::sum::SumPropagator;
use crate::sudoku::constraints::{Layout, Sum};

/// A sum of more cells than this seldom strikes out enough to pay for its time.
const MOST_CELLS: usize = 6;
/// A sum in more groups than this seldom pays for its time either.
const MOST_GROUPS: usize = 4;
/// A sum that is closer than this to an extreme is kept whatever its size, and so is a cage.
const TIGHT: i64 = 4;

/// Every house beyond the rows and columns, every run of rows and of columns, and every two regions
/// that touch.
fn blocks(layout: &Layout) -> Vec<Vec<u16>> {
    let mut blocks = layout.houses[layout.line_houses..].to_vec();
    for lines in layout.lines() {
        for length in 1..=lines.len() {
            blocks.extend(lines.windows(length).map(|run| run.concat()));
        }
    }
    let regions = layout.regions().unwrap_or_default();
    for (index, region) in regions.iter().enumerate() {
        for earlier in &regions[..index] {
            if touch(earlier, region, layout) {
                blocks.push([&region[..], earlier].concat());
            }
        }
    }
    blocks
}

/// Whether two regions share an edge.
fn touch(first: &[u16], second: &[u16], layout: &Layout) -> bool {
    let cell = |number: u16| layout.geometry.cell(number.into());
    first.iter().any(|&a| second.iter().any(|&b| cell(a).touches(cell(b))))
}

/// The *innies* and *outies* of each block: what is left of it without the sums inside it, what
/// sticks out of it, and a mix of both.
pub(super) fn sums(known: &[Sum], layout: &Layout) -> Vec<Sum> {
    let mut sums = Vec::new();
    for_each_sum(known, layout, &mut |sum, _| sums.push(sum));
    sums
}

/// Visits each of the [`sums`], with the cells of its block.
pub(super) fn for_each_sum(known: &[Sum], layout: &Layout, visit: &mut dyn FnMut(Sum, &[u16])) {
    let value_count = layout.value_count;
    let mut known = Vec::from_iter(known.iter().filter(|sum| is_plain(sum, value_count)));
    known.sort_by_cached_key(|sum| Reverse(sum.cells.len()));
    if known.is_empty() {
        return;
    }
    let seen = HashSet::from_iter(known.iter().copied().cloned());
    let mut found = FoundSums { layout, seen, kept: Vec::new() };
    for block in blocks(layout) {
        let mut left = DenseSum::new(layout.cell_count);
        left.total = (block.len() * (value_count + 1) / 2) as i32;
        for &cell in &block {
            left.factors[usize::from(cell)] = 1;
        }

        let has_innies = add_wanted(&mut left, &known, -1, lies_inside);
        if has_innies {
            found.offer(&left);
        }

        let mut outies = left.clone();
        let has_outies = add_wanted(&mut outies, &known, -1, covers_part);
        if has_outies && outies.factors.iter().all(|&factor| factor <= 0) {
            found.offer(&outies);
        }

        let has_subtracted = add_wanted(&mut left, &known, -1, |left, sum| left.gain(sum, -1) > 0);
        let has_added = add_wanted(&mut left, &known, 1, |left, sum| left.gain(sum, 1) > 0);
        if has_subtracted || has_added {
            found.offer(&left);
        }
        for sum in found.kept.drain(..) {
            visit(sum, &block);
        }
    }
}

/// Whether subtracting a sum cancels a term of the equation with each of its cells.
fn lies_inside(equation: &DenseSum, sum: &Sum) -> bool {
    equation.gain(sum, -1) == sum.cells.len() as i32
}

/// Whether a sum has only positive factors, and a cell that the equation still has.
fn covers_part(equation: &DenseSum, sum: &Sum) -> bool {
    !sum.factors.contains(&-1)
        && sum.cells.iter().any(|&cell| equation.factors[usize::from(cell)] > 0)
}

/// Adds `times` each sum that is wanted to the equation, and returns whether any sum was wanted.
fn add_wanted(
    equation: &mut DenseSum,
    sums: &[&Sum],
    times: i32,
    is_wanted: impl Fn(&DenseSum, &Sum) -> bool,
) -> bool {
    let mut has_changed = false;
    for sum in sums {
        if is_wanted(equation, sum) {
            equation.add(sum, times);
            has_changed = true;
        }
    }
    has_changed
}

/// The implied sums that have been found so far.
struct FoundSums<'a> {
    layout: &'a Layout,
    /// The known sums, and every sum that has been weighed.
    seen: HashSet<Sum>,
    kept: Vec<Sum>,
}

impl FoundSums<'_> {
    /// Keeps an equation if it is new and likely to pay for its time.
    fn offer(&mut self, equation: &DenseSum) {
        let cells = equation.cells();
        let is_trivial = cells == 0 && equation.total == 0;
        if cells + 2 >= 2 * self.layout.value_count || is_trivial {
            return;
        }
        let sum = equation.sparse();
        let is_new = self.seen.insert(sum.clone());
        if !is_new {
            return;
        }
        let propagator = SumPropagator::new(&sum, self.layout);
        let is_short = cells <= MOST_CELLS && propagator.groups() <= MOST_GROUPS;
        if is_short || propagator.groups() == 1 || propagator.slack() < TIGHT {
            self.kept.push(sum);
        }
    }
}

/// The *law of leftovers* in a jigsaw. Take a run of lines from an edge, and as many regions. The
/// cells that are only in the lines hold the same values as the cells that are only in the regions.
pub(super) fn leftovers(layout: &Layout) -> Vec<[Vec<u16>; 2]> {
    let value_count = layout.value_count;
    let Some(regions) = layout.regions() else { return Vec::new() };
    if regions.iter().all(|region| is_box(region, layout)) {
        return Vec::new();
    }
    let mut leftovers = Vec::new();
    for lines in layout.lines() {
        for length in 1..lines.len() {
            let run = CellSet::of(lines[..length].concat(), layout);
            let mut nearest = regions.to_vec();
            nearest
                .sort_by_cached_key(|region| region.iter().filter(|&&cell| !run.has(cell)).count());
            let block = CellSet::of(nearest[..length].concat(), layout);
            let only_in_lines = Vec::from_iter(run.cells().filter(|&cell| !block.has(cell)));
            let only_in_regions = Vec::from_iter(block.cells().filter(|&cell| !run.has(cell)));
            if (1..=value_count).contains(&only_in_lines.len()) {
                leftovers.push([only_in_lines, only_in_regions]);
            }
        }
    }
    leftovers
}

/// Whether the rectangle from a region's first cell to its last has just the region's size.
fn is_box(region: &[u16], layout: &Layout) -> bool {
    let first = layout.geometry.cell(region[0].into());
    let last = layout.geometry.cell(region[region.len() - 1].into());
    let height = (last.row + 1).saturating_sub(first.row);
    let width = (last.column + 1).saturating_sub(first.column);
    height * width == region.len()
}
