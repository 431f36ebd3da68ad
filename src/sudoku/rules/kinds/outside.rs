//! Clues on a row or a column, and the lunchbox, which is a sandwich anywhere.

use super::{AddResult, add_all_different, add_automaton, require, without_repeats, words_left};
use crate::sudoku::constraints::{Constraint, Layout, Table, TooLarge};
use crate::sudoku::grid::digits;

/// An automaton does not know that the values differ, and a table of their sets does. With more
/// entries than this, the table is the slower.
const MOST_RESTATED_ENTRIES: usize = 100_000;

/// How far a sandwich has been read. Its *crusts* are the least and the greatest value.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum SandwichState {
    /// Before the first crust.
    Before,
    /// Between the crusts, with this much of the sum still to come.
    Inside(i32),
    /// After the second crust.
    After,
}

pub(super) fn add_sandwich(cells: &[u16], sum: u32, layout: &mut Layout) -> AddResult {
    use SandwichState::*;
    let value_count = layout.value_count;
    if cells.len() < value_count {
        // The line need not have the least and the greatest value.
        require(cells.len() >= 2, "two cells or more")?;
        return add_lunchbox(cells, sum, layout);
    }
    let crusts = [layout.geometry.least(), layout.geometry.greatest()];
    let step = |&state: &SandwichState, _, value: i32| {
        let is_crust = crusts.contains(&value);
        match state {
            Before if is_crust => Some(Inside(sum as i32)),
            Inside(0) if is_crust => Some(After),
            _ if is_crust => None,
            Inside(left) => (left >= value).then_some(Inside(left - value)),
            Before | After => Some(state),
        }
    };
    add_automaton(cells, Before, step, |&state| state == After, layout)?;
    if let Ok(table) =
        sandwich_table(cells, &[(1, value_count)], sum, layout, MOST_RESTATED_ENTRIES)
    {
        layout.restate(Constraint::Table(table));
    }
    Ok(())
}

pub(super) fn add_lunchbox(cells: &[u16], sum: u32, layout: &mut Layout) -> AddResult {
    let cells = &without_repeats(cells);
    // The values all differ, so the crusts are far enough apart for the others to lie between.
    let least_gap = cells.len().max(2) - 1;
    let mut crusts = Vec::new();
    for low in 1..=layout.value_count {
        for high in low + least_gap..=layout.value_count {
            crusts.push((low, high));
        }
    }
    let table = sandwich_table(cells, &crusts, sum, layout, words_left(layout)?)?;
    layout.add(Constraint::Table(table));
    add_all_different(cells, layout);
    Ok(())
}

/// A table with a row for each pair of crusts, each *filling* of values between them that has the
/// sum, and each position of the first crust. The crusts are codes.
fn sandwich_table(
    cells: &[u16],
    crusts: &[(usize, usize)],
    sum: u32,
    layout: &Layout,
    room: usize,
) -> Result<Table, TooLarge> {
    let mut table = Table::new(cells);
    for &(low, high) in crusts {
        let crust_values = digits::only(low as u8) | digits::only(high as u8);
        let inner_count = high - low - 1;
        let inner_values = digits::all(inner_count) << low;
        let uses_all_inner_values = inner_count + 2 == cells.len();
        for length in 0..cells.len() - 1 {
            // Fillings are found with the lower crust taken from each value, and then shifted back.
            let lower_crust = low - layout.shift() as usize;
            let Some(lowered_sum) = sum.checked_sub((length * lower_crust) as u32) else { break };
            for lowered in digits::with_sum(inner_count, length, lowered_sum, room) {
                let filling = lowered << low;
                let present =
                    crust_values | if uses_all_inner_values { inner_values } else { filling };
                for first_crust in 0..cells.len() - length - 1 {
                    let second_crust = first_crust + length + 1;
                    let allowed_at = |position: usize| {
                        if position == first_crust || position == second_crust {
                            crust_values
                        } else if first_crust < position && position < second_crust {
                            filling
                        } else {
                            inner_values & !filling
                        }
                    };
                    table.add(allowed_at, present);
                }
                if table.rows.len() > room {
                    return Err(TooLarge(table.rows.len()));
                }
            }
        }
    }
    Ok(table)
}

pub(super) fn add_x_sum(cells: &[u16], sum: u32, layout: &mut Layout) -> AddResult {
    let least = layout.geometry.least();
    let greatest = layout.geometry.greatest();
    // The state is the number of cells that are still to be added, and the sum that they must have.
    let step = |&(mut cells_left, mut sum_left): &(i32, i32), position, value: i32| {
        if position == 0 {
            cells_left = Some(value).filter(|&count| count > 0)?;
        }
        if cells_left != 0 {
            cells_left -= 1;
            sum_left -= value;
        }
        let is_reachable = (cells_left * least..=cells_left * greatest).contains(&sum_left);
        is_reachable.then_some((cells_left, sum_left))
    };
    add_automaton(cells, (0, sum as i32), step, |&state| state == (0, 0), layout)?;
    if let Some(table) = x_sum_table(cells, sum, layout) {
        layout.restate(Constraint::Table(table));
    }
    Ok(())
}

/// A table with a row for each set of values that the summed cells can hold, unless it is too large.
fn x_sum_table(cells: &[u16], sum: u32, layout: &Layout) -> Option<Table> {
    let all = digits::all(layout.value_count);
    let mut table = Table::new(cells);
    for count in 1..=cells.len() {
        let first_value = layout.only(count);
        let sum_of_codes = sum + count as u32 * layout.shift() as u32;
        let sets = digits::with_sum(layout.value_count, count, sum_of_codes, MOST_RESTATED_ENTRIES);
        if table.rows.len() + sets.len() * cells.len() > MOST_RESTATED_ENTRIES {
            return None;
        }
        for summed in sets.into_iter().filter(|set| set & first_value != 0) {
            let allowed_at = |position: usize| match position {
                0 => first_value,
                _ if position < count => summed & !first_value,
                _ => all & !summed,
            };
            table.add(allowed_at, if cells.len() == layout.value_count { all } else { summed });
        }
    }
    Some(table)
}

pub(super) fn add_skyscraper(cells: &[u16], seen: i32, layout: &mut Layout) -> AddResult {
    let least = layout.geometry.least();
    let least_tallest =
        if cells.len() == layout.value_count { layout.geometry.greatest() } else { 0 };
    // The state is the greatest value so far, and the number of values that are visible. A 0 never is.
    let step = |&(mut tallest, mut visible): &(i32, i32), position: usize, value: i32| {
        if value == tallest && value > 0 {
            return None;
        }
        if value > tallest {
            tallest = value;
            visible += 1;
        }
        // The values all differ, so the greatest rises with the number of cells that were read.
        (tallest >= least + position as i32).then_some((tallest, visible))
    };
    add_automaton(
        cells,
        (0, 0),
        step,
        |&(tallest, visible)| tallest >= least_tallest && visible == seen,
        layout,
    )
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum HiddenSkyscraperState {
    /// The values have risen so far, up to this one.
    Rising(i32),
    /// The hidden value has been read.
    Found,
}

pub(super) fn add_hidden_skyscraper(cells: &[u16], hidden: i32, layout: &mut Layout) -> AddResult {
    use HiddenSkyscraperState::*;
    let step = |&state: &HiddenSkyscraperState, _, value: i32| match state {
        Rising(last) if value == hidden => (last > hidden).then_some(Found),
        Rising(last) => (value > last).then_some(Rising(value)),
        Found => (value != hidden).then_some(Found),
    };
    add_automaton(cells, Rising(-1), step, |&state| state == Found, layout)
}
