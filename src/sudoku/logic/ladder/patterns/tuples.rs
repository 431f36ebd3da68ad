//! Finds `k` of some sets that have only `k` members between them.
//!
//! Naked sets, hidden sets and fish all come down to this search, so they share it.

use std::ops::RangeInclusive;

use smallvec::SmallVec;

use crate::runtime::ones;
use crate::sudoku::logic::ladder::board::size;

/// A choice among sets.
#[derive(Clone, Copy)]
pub(super) struct Tuple {
    /// A bit for the index of each chosen set.
    pub chosen: u64,
    /// The union of the chosen sets.
    pub union: u64,
}

pub(super) type Tuples = SmallVec<[Tuple; 4]>;

/// The ways to choose `count` sets, of two members or more, whose union has `count` members.
#[inline]
pub(super) fn tuples(sets: &[u64], count: usize) -> Tuples {
    completions(sets, 2..=count, Tuple { chosen: 0, union: 0 }, count)
}

/// The ways to add `missing` sets to `start`, each with a size in `sizes`, so that the union has as
/// many members as the largest of `sizes`.
#[inline]
pub(super) fn completions(
    sets: &[u64],
    sizes: RangeInclusive<usize>,
    start: Tuple,
    missing: usize,
) -> Tuples {
    let mut eligible = 0;
    for (index, &set) in sets.iter().enumerate() {
        eligible |= u64::from(sizes.contains(&size(set))) << index;
    }
    let mut found = Tuples::new();
    if size(eligible) >= missing {
        extend(sets, eligible & !start.chosen, start, missing, *sizes.end(), &mut found);
    }
    found
}

/// Adds `missing` of the `eligible` sets to `tuple` in every way, and keeps in `found` the results
/// whose union has `union_size` members.
fn extend(
    sets: &[u64],
    eligible: u64,
    tuple: Tuple,
    missing: usize,
    union_size: usize,
    found: &mut Tuples,
) {
    if missing == 0 {
        if size(tuple.union) == union_size {
            found.push(tuple);
        }
        return;
    }
    // The next set must leave enough eligible sets after it.
    let choices = (size(eligible) + 1).saturating_sub(missing);
    for index in ones(eligible).take(choices) {
        let union = tuple.union | sets[index];
        if size(union) <= union_size {
            let later = eligible & !((2 << index) - 1);
            let larger = Tuple { chosen: tuple.chosen | 1 << index, union };
            extend(sets, later, larger, missing - 1, union_size, found);
        }
    }
}
