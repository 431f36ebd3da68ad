//! Naked sets, hidden sets and fish are all some of nine sets that have only as many members between them.

use std::ops::RangeInclusive;

use smallvec::SmallVec;

use crate::sudoku::logic::board::size;
use crate::sudoku::logic::marks::each;

/// Which of the sets are chosen, and their union.
pub(super) type Tuples = SmallVec<[(u16, u16); 4]>;

/// The ways to choose `count` sets, of two members or more, whose union has `count` members.
#[inline]
pub(super) fn tuples(sets: &[u16; 9], count: usize) -> Tuples {
    completing(sets, 2..=count, (0, 0), count)
}

/// The ways to add `more` sets, of these sizes, to those that are chosen, so that the union has as many
/// members as the largest size.
#[inline]
pub(super) fn completing(
    sets: &[u16; 9],
    sizes: RangeInclusive<usize>,
    chosen: (u16, u16),
    more: usize,
) -> Tuples {
    let fitting = (0..9)
        .fold(0, |fitting, index| fitting | u16::from(sizes.contains(&size(sets[index]))) << index);
    let mut found = Tuples::new();
    if size(fitting) >= more {
        extend(sets, fitting & !chosen.0, chosen, more, *sizes.end(), &mut found);
    }
    found
}

fn extend(
    sets: &[u16; 9],
    left: u16,
    (chosen, union): (u16, u16),
    more: usize,
    members: usize,
    found: &mut Tuples,
) {
    if more == 0 {
        return found.extend((size(union) == members).then_some((chosen, union)));
    }
    for index in each(left).take((size(left) + 1).saturating_sub(more)) {
        if size(union | sets[index]) <= members {
            let later = left & !((2 << index) - 1);
            extend(
                sets,
                later,
                (chosen | 1 << index, union | sets[index]),
                more - 1,
                members,
                found,
            );
        }
    }
}
