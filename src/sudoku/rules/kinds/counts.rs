//! Rules on how often values come.

use super::{Added, add_automaton, distinct, lines, sums};
use crate::sudoku::constraints::{Constraint, Layout, Tally};
use crate::sudoku::grid::digits::{self, Digits};

/// Up to this side, an automaton can keep the set of values that it has met.
const LARGEST_SIDE_FOR_SETS: usize = 10;

fn add(cells: &[u16], counts: impl Fn(u8) -> u64, layout: &mut Layout) {
    let counts = (1..=layout.side as u8).map(counts).collect();
    layout.add(Constraint::Tally(Tally { cells: distinct(cells), counts }));
}

fn times_listed(values: &[u8], value: u8) -> usize {
    values.iter().filter(|&&own| own == value).count()
}

/// The set of just this count, or of one that no value reaches.
fn just(count: usize) -> u64 {
    1 << count.min(63)
}

pub(super) fn add_at_least(cells: &[u16], values: &[u8], layout: &mut Layout) {
    add(cells, |value| !(just(times_listed(values, value)) - 1), layout);
}

pub(super) fn add_exactly(cells: &[u16], values: &[u8], layout: &mut Layout) {
    let listed = (1..=layout.side as u8).map(|value| (times_listed(values, value), value));
    add_counts(cells, listed.filter(|own| own.0 > 0), layout);
}

/// Takes pairs of a count and a value.
pub(super) fn add_counts(
    cells: &[u16],
    pairs: impl Iterator<Item = (usize, u8)> + Clone,
    layout: &mut Layout,
) {
    let counts = |value| {
        pairs.clone().filter(|own| own.1 == value).fold(Tally::ANY, |all, own| all & just(own.0))
    };
    add(cells, counts, layout);
}

pub(super) fn add_circles(cells: &[u16], layout: &mut Layout) {
    add(cells, |value| just(0) | just(value.into()), layout);
}

pub(super) fn add_distinct(cells: &[u16], layout: &mut Layout) -> Added {
    let counter = &cells[..1];
    let counted = &distinct(&cells[1..])[..];
    if layout.side <= LARGEST_SIDE_FOR_SETS {
        let step = |&met: &Digits, position: usize, value: i32| match position < counted.len() {
            true => Some(met | digits::only(value as u8)),
            false => (met.count_ones() as i32 == value).then_some(0),
        };
        return add_automaton(&[counted, counter].concat(), 0, step, |_| true, layout);
    }
    // It reads the cells once for each value. A state is the count, and whether that has this value.
    let reads = counted.len() * layout.side;
    let step = |&(count, is_met): &(i32, bool), position: usize, value: i32| {
        let is_met = is_met && !position.is_multiple_of(counted.len());
        let is_new = !is_met && value as usize == position / counted.len() + 1;
        match position < reads {
            true => Some((count + i32::from(is_new), is_met || is_new)),
            false => (count == value).then_some((0, false)),
        }
    };
    let cells = [&counted.repeat(layout.side), counter].concat();
    add_automaton(&cells, (0, false), step, |_| true, layout)
}

pub(super) fn add_same(cells: &[u16], parts: usize, layout: &mut Layout) -> Added {
    let length = cells.len() / parts;
    if length == 1 {
        lines::add_equal(cells.iter().zip(&cells[1..]), layout);
        return Ok(());
    }
    for both in cells.windows(2 * length).step_by(length) {
        for own in 1..=layout.side as i32 {
            // A state is how often the second part has yet to repeat this value.
            let step = |&owed: &usize, position: usize, value: i32| match value == own {
                true if position < length => Some(owed + 1),
                true => owed.checked_sub(1),
                false => Some(owed),
            };
            add_automaton(both, 0, step, |&owed| owed == 0, layout)?;
        }
        sums::hint_equal(&both[..length], &both[length..], layout);
    }
    Ok(())
}
