//! Constraints that follow from the others, and that a search would not see for itself.
//!
//! Each comes from a *block*: some houses that do not overlap, and so hold every value equally often.

use foldhash::HashSet;

use super::cell_set::CellSet;
use super::dense::{Dense, is_plain};
use super::sum::Total;
use crate::sudoku::constraints::{Layout, Sum};
use crate::sudoku::grid::Cell;

/// A longer sum, or one in more groups, seldom strikes out enough to pay for its time. That is
/// unless it is a cage, or within `TIGHT` of an extreme.
const MOST_CELLS: usize = 6;
const MOST_GROUPS: usize = 4;
const TIGHT: i64 = 4;

/// Every run of rows and of columns, every other house, and every two regions that touch.
fn blocks(layout: &Layout) -> Vec<Vec<u16>> {
    let side = layout.side;
    let mut blocks = layout.houses[2 * layout.side..].to_vec();
    for lines in layout.partitions().take(2) {
        blocks.extend((1..=side).flat_map(|length| lines.windows(length)).map(<[_]>::concat));
    }
    let regions = layout.partitions().nth(2).unwrap_or_default();
    let touch = |a: u16, b: u16| Cell::at(a.into(), side).touches(Cell::at(b.into(), side));
    for (index, region) in regions.iter().enumerate() {
        let beside = regions[..index]
            .iter()
            .filter(|other| other.iter().any(|&a| region.iter().any(|&b| touch(a, b))));
        blocks.extend(beside.map(|other| [&region[..], other].concat()));
    }
    blocks
}

/// What is left of each block without the sums inside it, what sticks out of it, and a mix of both.
pub(super) fn sums(known: &[Sum], layout: &Layout) -> Vec<Sum> {
    let side = layout.side;
    let mut known = Vec::from_iter(known.iter().filter(|sum| is_plain(sum, side)));
    known.sort_by_cached_key(|sum| usize::MAX - sum.cells.len());
    if known.is_empty() {
        return Vec::new();
    }
    let mut seen = HashSet::from_iter(known.iter().copied().cloned());
    let mut implied = Vec::new();
    let mut offer = |dense: &Dense| {
        let cells = dense.cells();
        if cells >= 2 * side - 2 || (cells, dense.total) == (0, 0) {
            return;
        }
        let sum = dense.sparse();
        if seen.insert(sum.clone()) {
            let total = Total::new(&sum, layout);
            let is_short = cells <= MOST_CELLS && total.groups() <= MOST_GROUPS;
            implied
                .extend((is_short || total.groups() == 1 || total.slack() < TIGHT).then_some(sum));
        }
    };
    for block in blocks(layout) {
        let mut dense = Dense { total: (block.len() * (side + 1) / 2) as i32, ..Dense::new(side) };
        block.iter().for_each(|&cell| dense.factors[usize::from(cell)] = 1);
        if take_away(&mut dense, &known, -1, |dense, sum| {
            dense.gain(sum, -1) == sum.cells.len() as i32
        }) {
            offer(&dense);
        }
        let mut outside = dense.clone();
        let covers = |dense: &Dense, sum: &Sum| {
            !sum.factors.contains(&-1)
                && sum.cells.iter().any(|&cell| dense.factors[usize::from(cell)] > 0)
        };
        if take_away(&mut outside, &known, -1, covers)
            && outside.factors.iter().all(|&factor| factor <= 0)
        {
            offer(&outside);
        }
        let changes = [-1, 1].map(|times| {
            take_away(&mut dense, &known, times, |dense, sum| dense.gain(sum, times) > 0)
        });
        if changes.contains(&true) {
            offer(&dense);
        }
    }
    implied
}

/// Adds each sum that is wanted so many times, and returns whether any was.
fn take_away(
    dense: &mut Dense,
    sums: &[&Sum],
    times: i32,
    is_wanted: impl Fn(&Dense, &Sum) -> bool,
) -> bool {
    let mut has_changed = false;
    for sum in sums {
        if is_wanted(dense, sum) {
            dense.add(sum, times);
            has_changed = true;
        }
    }
    has_changed
}

/// A jigsaw's leftovers: what a run of lines from an edge does not share with as many regions holds
/// the same values as what those do not share with it.
pub(super) fn twins(layout: &Layout) -> Vec<[Vec<u16>; 2]> {
    let side = layout.side;
    let mut twins = Vec::new();
    let Some(regions) = layout.partitions().nth(2) else { return twins };
    let is_box = |region: &Vec<u16>| {
        let first = usize::from(region[0]);
        let last = usize::from(region[side - 1]);
        (last / side + 1 - first / side) * (last % side + 1).saturating_sub(first % side) == side
    };
    for lines in layout.partitions().take(if regions.iter().all(is_box) { 0 } else { 2 }) {
        for length in 1..side {
            let run = CellSet::of(lines[..length].concat(), layout);
            let mut nearest = regions.to_vec();
            nearest
                .sort_by_cached_key(|region| region.iter().filter(|&&cell| !run.has(cell)).count());
            let block = CellSet::of(nearest[..length].concat(), layout);
            let halves = [(&run, &block), (&block, &run)]
                .map(|(own, other)| Vec::from_iter(own.cells().filter(|&cell| !other.has(cell))));
            twins.extend((1..=side).contains(&halves[0].len()).then_some(halves));
        }
    }
    twins
}
