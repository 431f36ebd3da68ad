//! Clues on a row or a column, and the lunchbox, which is a sandwich anywhere.

use super::{Added, add_automaton, differ, distinct, room};
use crate::sudoku::constraints::{Constraint, Layout, Table, TooLarge};
use crate::sudoku::grid::digits::{self, Digits};

/// An automaton does not know that the values differ, and a table of their sets does. With more
/// entries than this, the table is the slower.
const MOST_RESTATED_ENTRIES: usize = 100_000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Bite {
    Before,
    /// With this much of the sum to come.
    Inside(i32),
    After,
}

pub(super) fn add_sandwich(cells: &[u16], sum: u32, layout: &mut Layout) -> Added {
    let side = layout.side;
    let step = |&state: &Bite, _, value: i32| match (state, value == 1 || value == side as i32) {
        (Bite::Before, true) => Some(Bite::Inside(sum as i32)),
        (Bite::Inside(0), true) => Some(Bite::After),
        (Bite::Inside(left), false) => (left >= value).then_some(Bite::Inside(left - value)),
        (_, is_crust) => (!is_crust).then_some(state),
    };
    add_automaton(cells, Bite::Before, step, |&state| state == Bite::After, layout)?;
    if let Ok(table) = sandwiches(cells, [(1, side)], sum, MOST_RESTATED_ENTRIES) {
        layout.restate(Constraint::Table(table));
    }
    Ok(())
}

pub(super) fn add_lunchbox(cells: &[u16], sum: u32, layout: &mut Layout) -> Added {
    let cells = &distinct(cells);
    let side = layout.side;
    let crusts = (1..=side)
        .flat_map(|low| (low + cells.len().max(2) - 1..=side).map(move |high| (low, high)));
    layout.add(Constraint::Table(sandwiches(cells, crusts, sum, room(layout)?)?));
    differ(cells, layout);
    Ok(())
}

/// A row for each least and greatest value, each set between them, and each place of that.
fn sandwiches(
    cells: &[u16],
    crusts: impl IntoIterator<Item = (usize, usize)>,
    sum: u32,
    room: usize,
) -> Result<Table, TooLarge> {
    let mut table = Table::new(cells);
    for (low, high) in crusts {
        let crust = 1 << (low - 1) | 1 << (high - 1);
        let inner = digits::all(high - low - 1) << low;
        for length in 0..cells.len() - 1 {
            let Some(above_low) = sum.checked_sub((length * low) as u32) else { break };
            for filling in digits::with_sum(high - low - 1, length, above_low, room) {
                let filling = filling << low;
                let is_full = high - low + 1 == cells.len();
                for first in 0..cells.len() - length - 1 {
                    let set = |at: usize| match at.wrapping_sub(first) {
                        offset if offset == 0 || offset == length + 1 => crust,
                        offset if offset <= length => filling,
                        _ => inner & !filling,
                    };
                    table.add(set, crust | if is_full { inner } else { filling });
                }
                if table.rows.len() > room {
                    return Err(TooLarge(table.rows.len()));
                }
            }
        }
    }
    Ok(table)
}

pub(super) fn add_x_sum(cells: &[u16], sum: u32, layout: &mut Layout) -> Added {
    let side = layout.side;
    // A state is the cells and the sum that are still to come.
    let step = |&(count, left): &(i32, i32), position, value: i32| {
        let count = if position == 0 { value } else { count };
        let next = if count == 0 { (0, left) } else { (count - 1, left - value) };
        (next.0..=next.0 * side as i32).contains(&next.1).then_some(next)
    };
    add_automaton(cells, (0, sum as i32), step, |&state| state == (0, 0), layout)?;
    let mut table = Table::new(cells);
    for count in 1..=side {
        let (own, all): (Digits, _) = (digits::only(count as u8), digits::all(side));
        let sets = digits::with_sum(side, count, sum, MOST_RESTATED_ENTRIES);
        if table.rows.len() + sets.len() * side > MOST_RESTATED_ENTRIES {
            return Ok(());
        }
        for set in sets.into_iter().filter(|set| set & own != 0) {
            let set = |at: usize| match at {
                0 => own,
                _ if at < count => set & !own,
                _ => all & !set,
            };
            table.add(set, all);
        }
    }
    layout.restate(Constraint::Table(table));
    Ok(())
}

pub(super) fn add_skyscraper(cells: &[u16], seen: i32, layout: &mut Layout) -> Added {
    let side = layout.side as i32;
    let step = |&(tallest, count): &(i32, i32), position: usize, value: i32| {
        let next = (tallest.max(value), count + i32::from(value > tallest));
        // So many different values cannot all be lower.
        (value != tallest && next.0 > position as i32).then_some(next)
    };
    add_automaton(cells, (0, 0), step, |&state| state == (side, seen), layout)
}

pub(super) fn add_hidden_skyscraper(cells: &[u16], hidden: i32, layout: &mut Layout) -> Added {
    // A state is the last value, while they rise.
    let step = |&state: &Option<i32>, _, value: i32| match state {
        Some(last) if value == hidden => (last > hidden).then_some(None),
        Some(last) => (value > last).then_some(Some(value)),
        None => (value != hidden).then_some(None),
    };
    add_automaton(cells, Some(0), step, Option::is_none, layout)
}
