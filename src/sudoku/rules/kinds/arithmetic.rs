//! Products and sequences.

use super::{AddResult, add_automaton};
use crate::sudoku::constraints::Layout;

pub(super) fn add_product(cells: &[u16], product: u64, layout: &mut Layout) -> AddResult {
    if product == 0 {
        let step = |&has_zero: &bool, _, value: i32| Some(has_zero || value == 0);
        return add_automaton(cells, false, step, |&has_zero| has_zero, layout);
    }
    // The state is what the rest of the cells must multiply to.
    let step =
        |&left: &u64, _, value: i32| left.is_multiple_of(value as u64).then(|| left / value as u64);
    add_automaton(cells, product, step, |&left| left == 1, layout)
}

/// Each value differs from the one before it by the same amount, which may be 0.
pub(super) fn add_sequence(cells: &[u16], layout: &mut Layout) -> AddResult {
    // The state is the last value and the difference.
    let step = |&(last, difference): &(i32, i32), position: usize, value: i32| match position {
        0 => Some((value, 0)),
        1 => Some((value, value - last)),
        _ => (value - last == difference).then_some((value, difference)),
    };
    add_automaton(cells, (0, 0), step, |_| true, layout)
}
