//! Rules on how often values come.

use super::{AddResult, add_automaton, lines, require, sums, without_repeats};
use crate::sudoku::constraints::{Constraint, Layout, Tally, Variety};
use crate::sudoku::grid::Cell;
use crate::sudoku::rules::RulesBuilder;

/// Up to this many values, an automaton can keep the set of values that it has met.
const MOST_VALUES_FOR_SETS: usize = 10;
/// The last bit of a set of counts, which stands for all higher counts too.
const LAST_COUNT: usize = 63;

/// Says how often each value may come. `allowed_counts` gives a set of counts, with a bit for each.
fn add_tally(cells: &[u16], allowed_counts: impl Fn(u8) -> u64, layout: &mut Layout) -> AddResult {
    let cells = without_repeats(cells);
    let is_in_grid = |&cell: &u16| usize::from(cell) < layout.geometry.grid_cell_count();
    let is_once_a_row =
        layout.has_lines && !layout.geometry.has_holes() && cells.iter().all(is_in_grid);
    if is_once_a_row || cells.len() <= layout.value_count {
        let counts = layout.geometry.values().map(allowed_counts).collect();
        layout.add(Constraint::Tally(Tally { cells, counts }));
        return Ok(());
    }
    // A value may come more often than a tally can count.
    for counted in layout.geometry.values().filter(|&value| allowed_counts(value) != Tally::ANY) {
        let counts = allowed_counts(counted);
        let fits = cells.len() < LAST_COUNT || counts != exactly(LAST_COUNT);
        require(fits, format_args!("counts below {LAST_COUNT}"))?;
        let step = |&count: &usize, _, value: i32| {
            Some((count + usize::from(value == i32::from(counted))).min(LAST_COUNT))
        };
        add_automaton(&cells, 0, step, |&count| Tally::allows(counts, count), layout)?;
    }
    Ok(())
}

fn times_listed(values: &[u8], value: u8) -> usize {
    values.iter().filter(|&&listed| listed == value).count()
}

/// The set of just this count. A count that is too large for a set becomes one that no value reaches.
fn exactly(count: usize) -> u64 {
    1 << count.min(LAST_COUNT)
}

/// The set of this count and all higher counts.
fn at_least(count: usize) -> u64 {
    !(exactly(count) - 1)
}

pub(super) fn add_at_least(cells: &[u16], values: &[u8], layout: &mut Layout) -> AddResult {
    add_tally(cells, |value| at_least(times_listed(values, value)), layout)
}

pub(super) fn add_exactly(cells: &[u16], values: &[u8], layout: &mut Layout) -> AddResult {
    let allowed_counts = |value| match times_listed(values, value) {
        0 => Tally::ANY,
        count => exactly(count),
    };
    add_tally(cells, allowed_counts, layout)
}

/// Takes pairs of a count and a value.
pub(super) fn add_look_and_say(
    cells: &[u16],
    pairs: &[(u8, u8)],
    layout: &mut Layout,
) -> AddResult {
    let allowed_counts = |value| {
        let mut allowed = Tally::ANY;
        for &(count, counted_value) in pairs {
            if counted_value == value {
                allowed &= exactly(count.into());
            }
        }
        allowed
    };
    add_tally(cells, allowed_counts, layout)
}

pub(super) fn add_circles(cells: &[u16], layout: &mut Layout) -> AddResult {
    add_tally(cells, |value| exactly(0) | exactly(value.into()), layout)
}

/// The first cell is the number of different values in the rest.
pub(super) fn add_count_distinct(
    cells: &[u16],
    plan: &RulesBuilder,
    layout: &mut Layout,
) -> AddResult {
    let counter = &cells[..1];
    let counted = &without_repeats(&cells[1..])[..];
    // The regions of a chaos construction are long undecided, and an automaton would cost more than it finds.
    let is_extra = |&cell: &u16| usize::from(cell) >= layout.geometry.grid_cell_count();
    if plan.region_labels().is_some() && counted.iter().all(is_extra) {
        let variety = Variety { cells: [counted, counter].concat(), shift: layout.shift() as u32 };
        layout.add(Constraint::Variety(variety));
        return Ok(());
    }
    let least = layout.geometry.least();
    if layout.value_count <= MOST_VALUES_FOR_SETS {
        // The automaton reads the counter last. Its state is the set of values that it has met.
        let step = |&met: &u64, position: usize, value: i32| {
            if position < counted.len() {
                Some(met | 1 << value)
            } else {
                (met.count_ones() as i32 == value).then_some(0)
            }
        };
        return add_automaton(&[counted, counter].concat(), 0, step, |_| true, layout);
    }
    // The automaton makes a pass over the cells for each value, and then reads the counter. Its state
    // is the number of values found so far, and whether the value of this pass is among them.
    let counter_position = counted.len() * layout.value_count;
    let step = |&(found, is_found): &(i32, bool), position: usize, value: i32| {
        if position >= counter_position {
            return (found == value).then_some((0, false));
        }
        let starts_pass = position.is_multiple_of(counted.len());
        let sought = (position / counted.len()) as i32 + least;
        if is_found && !starts_pass {
            Some((found, true))
        } else if value == sought {
            Some((found + 1, true))
        } else {
            Some((found, false))
        }
    };
    let cells = [&counted.repeat(layout.value_count), counter].concat();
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
        for counted_value in layout.geometry.values().map(i32::from) {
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

/// The largest of the rows, columns and regions all hold one set of values.
pub(super) fn add_region_same_values(plan: &RulesBuilder, layout: &mut Layout) -> AddResult {
    let geometry = &plan.geometry;
    require(layout.has_lines && !geometry.has_holes(), "rows and columns")?;
    let line_length = geometry.rows().max(geometry.columns());
    let mut regions = plan.region_cells();
    let size = regions.iter().map(Vec::len).fold(line_length, usize::max);
    if size == layout.value_count {
        return Ok(());
    }
    if size == line_length {
        // With one set in the longer lines the grid has no other values, so the regions of that size have it too.
        let lines = geometry.rows().min(geometry.columns());
        return add_tally(
            &layout.numbers(geometry.grid_cells()),
            |_| exactly(0) | exactly(lines),
            layout,
        );
    }
    regions.retain(|cells: &Vec<Cell>| cells.len() == size);
    add_same_values(&layout.numbers(regions.concat()), regions.len(), layout)
}
