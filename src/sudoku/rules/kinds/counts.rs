//! Rules on how often values come.

use super::{AddResult, add_automaton, lines, sums, without_repeats};
use crate::sudoku::constraints::{Constraint, Layout, Tally};
use crate::sudoku::grid::digits::{self, Digits};

/// Up to this side, an automaton can keep the set of values that it has met.
const LARGEST_SIDE_FOR_SETS: usize = 10;

/// Says how often each value may come. `allowed_counts` gives a set of counts, with a bit for each.
fn add_tally(cells: &[u16], allowed_counts: impl Fn(u8) -> u64, layout: &mut Layout) {
    let counts = (1..=layout.side as u8).map(allowed_counts).collect();
    layout.add(Constraint::Tally(Tally { cells: without_repeats(cells), counts }));
}

fn times_listed(values: &[u8], value: u8) -> usize {
    values.iter().filter(|&&listed| listed == value).count()
}

/// The set of just this count. A count that is too large for a set becomes one that no value reaches.
fn exactly(count: usize) -> u64 {
    1 << count.min(63)
}

/// The set of this count and all higher counts.
fn at_least(count: usize) -> u64 {
    !(exactly(count) - 1)
}

pub(super) fn add_at_least(cells: &[u16], values: &[u8], layout: &mut Layout) {
    add_tally(cells, |value| at_least(times_listed(values, value)), layout);
}

pub(super) fn add_exactly(cells: &[u16], values: &[u8], layout: &mut Layout) {
    let allowed_counts = |value| match times_listed(values, value) {
        0 => Tally::ANY,
        count => exactly(count),
    };
    add_tally(cells, allowed_counts, layout);
}

/// Takes pairs of a count and a value.
pub(super) fn add_look_and_say(cells: &[u16], pairs: &[(u8, u8)], layout: &mut Layout) {
    let allowed_counts = |value| {
        let mut allowed = Tally::ANY;
        for &(count, counted_value) in pairs {
            if counted_value == value {
                allowed &= exactly(count.into());
            }
        }
        allowed
    };
    add_tally(cells, allowed_counts, layout);
}

pub(super) fn add_circles(cells: &[u16], layout: &mut Layout) {
    add_tally(cells, |value| exactly(0) | exactly(value.into()), layout);
}

/// The first cell is the number of different values in the rest.
pub(super) fn add_count_distinct(cells: &[u16], layout: &mut Layout) -> AddResult {
    let counter = &cells[..1];
    let counted = &without_repeats(&cells[1..])[..];
    if layout.side <= LARGEST_SIDE_FOR_SETS {
        // The automaton reads the counter last. Its state is the set of values that it has met.
        let step = |&met: &Digits, position: usize, value: i32| {
            if position < counted.len() {
                Some(met | digits::only(value as u8))
            } else {
                (met.count_ones() as i32 == value).then_some(0)
            }
        };
        return add_automaton(&[counted, counter].concat(), 0, step, |_| true, layout);
    }
    // The automaton makes a pass over the cells for each value, and then reads the counter. Its state
    // is the number of values found so far, and whether the value of this pass is among them.
    let counter_position = counted.len() * layout.side;
    let step = |&(found, is_found): &(i32, bool), position: usize, value: i32| {
        if position >= counter_position {
            return (found == value).then_some((0, false));
        }
        let starts_pass = position.is_multiple_of(counted.len());
        let sought = position / counted.len() + 1;
        if is_found && !starts_pass {
            Some((found, true))
        } else if value as usize == sought {
            Some((found + 1, true))
        } else {
            Some((found, false))
        }
    };
    let cells = [&counted.repeat(layout.side), counter].concat();
    add_automaton(&cells, (0, false), step, |_| true, layout)
}

/// The cells, cut into this many equal parts, hold the same values in any order.
pub(super) fn add_same_values(cells: &[u16], parts: usize, layout: &mut Layout) -> AddResult {
    let length = cells.len() / parts;
    if length == 1 {
        lines::add_equal(cells.iter().zip(&cells[1..]), layout);
        return Ok(());
    }
    for two_parts in cells.windows(2 * length).step_by(length) {
        for counted_value in 1..=layout.side as i32 {
            // The state is how often the second part has yet to repeat the counted value.
            let step = |&owed: &usize, position: usize, value: i32| {
                if value != counted_value {
                    Some(owed)
                } else if position < length {
                    Some(owed + 1)
                } else {
                    owed.checked_sub(1)
                }
            };
            add_automaton(two_parts, 0, step, |&owed| owed == 0, layout)?;
        }
        let (first, second) = two_parts.split_at(length);
        sums::hint_equal(first, second, layout);
    }
    Ok(())
}
