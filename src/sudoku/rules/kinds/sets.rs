//! Rules on cells that all differ, and hold one of some sets of values.

use super::{AddResult, without_repeats, words_left};
use crate::sudoku::constraints::{Choice, Layout, Relation, TooLarge};
use crate::sudoku::grid::Cell;
use crate::sudoku::grid::digits::{self, Digits};
use crate::sudoku::rules::error::RulesError;

/// The limit on the sets of all these rules together. A 16×16 killer has a few thousand.
const MOST_SETS: usize = 200_000;
/// Where a relation on all pairs leaves more sets than this, the pairs are quicker.
const MOST_CLIQUES: usize = 2000;

fn room_for_sets(layout: &Layout) -> usize {
    let used: usize = layout.constraints.choices.iter().map(|choice| choice.sets.len()).sum();
    MOST_SETS - used
}

/// Says that the cells hold the values of one of the sets.
pub(super) fn add_choice(
    cells: Vec<u16>,
    mut sets: Vec<Digits>,
    layout: &mut Layout,
) -> Result<(), RulesError> {
    if sets.len() > room_for_sets(layout) {
        return Err(RulesError(format!(
            "the cages are past the limit of {MOST_SETS} ways to make their sums"
        )));
    }
    sets.sort_unstable();
    let possible = sets.iter().fold(0, |all, set| all | set);
    for &cell in &cells {
        layout.allowed[usize::from(cell)] &= possible;
    }
    layout.size += sets.len();
    layout.constraints.choices.push(Choice { cells, sets });
    Ok(())
}

/// Adds a cage whose values have one of these sums.
pub(super) fn add_cage(
    cells: &[Cell],
    sums: impl IntoIterator<Item = u32>,
    layout: &mut Layout,
) -> Result<(), RulesError> {
    let cells = layout.numbers(cells.iter().copied());
    let room = room_for_sets(layout);
    let sums_of_codes =
        sums.into_iter().map(|sum| sum.saturating_add(cells.len() as u32 * layout.shift() as u32));
    let sets =
        sums_of_codes.flat_map(|sum| digits::with_sum(layout.value_count, cells.len(), sum, room));
    // One set more than there is room for is enough to give the error.
    let sets = sets.take(room + 1).collect();
    add_choice(cells, sets, layout)
}

pub(super) fn add_one_of(cells: &[Cell], values: &[u8], layout: &mut Layout) {
    let allowed = layout.those(|value| values.contains(&(value as u8)));
    for &cell in cells {
        layout.restrict(cell, allowed);
    }
}

pub(super) fn add_renban(cells: &[u16], layout: &mut Layout) -> AddResult {
    let cells = without_repeats(cells);
    let run_count = (layout.value_count + 1).saturating_sub(cells.len());
    let runs = (0..run_count).map(|shift| digits::all(cells.len()) << shift).collect();
    add_choice(cells, runs, layout)?;
    Ok(())
}

pub(super) fn add_rellik(cells: &[u16], sum: u32, layout: &mut Layout) -> AddResult {
    // Shifting a set of codes gives its values without any 0, which changes no sum.
    let shift = layout.shift() as u32;
    let can_add = |set: Digits, code: u8| match sum.checked_sub(u32::from(code) - shift) {
        Some(rest) => !has_subset_with_sum(set >> shift, rest),
        None => true,
    };
    let sets = grow_sets(cells.len(), words_left(layout)?, layout, can_add)?;
    add_choice(cells.to_vec(), sets, layout)?;
    Ok(())
}

/// Whether some of the values, or none, have this sum.
fn has_subset_with_sum(set: Digits, sum: u32) -> bool {
    if sum == 0 {
        return true;
    }
    if sum > digits::total(set) {
        return false;
    }
    let greatest = digits::greatest(set);
    let smaller = set & !digits::only(greatest);
    let works_with_greatest =
        sum.checked_sub(greatest.into()).is_some_and(|rest| has_subset_with_sum(smaller, rest));
    works_with_greatest || has_subset_with_sum(smaller, sum)
}

pub(super) fn add_equality(cells: &[u16], layout: &mut Layout) -> AddResult {
    let value_count = layout.value_count;
    let half = cells.len() as u32 / 2;
    let odd = layout.those(|value| value % 2 == 1);
    let low = digits::all(value_count / 2);
    let high = digits::all(value_count) & !digits::all(value_count.div_ceil(2));
    let can_add = |set: Digits, value| {
        let larger = set | digits::only(value);
        let has_middle_value = larger & !(low | high) != 0;
        !has_middle_value
            && [odd, !odd, low, high].iter().all(|class| (larger & class).count_ones() <= half)
    };
    let sets = grow_sets(cells.len(), words_left(layout)?, layout, can_add)?;
    add_choice(cells.to_vec(), sets, layout)?;
    Ok(())
}

/// Relates each cell to every later one.
pub(super) fn add_all_pairs(cells: &[u16], allows: impl Fn(i32, i32) -> bool, layout: &mut Layout) {
    let cells = without_repeats(cells);
    let relation = layout.relation(allows);
    // If the relation is symmetric and allows no equal values, only the set of the values matters.
    let is_on_sets =
        relation == Relation::new(layout.value_count, |a, b| a != b && relation.allows(b, a));
    let can_add = |set, value: u8| set & !relation.partners()[usize::from(value - 1)] == 0;
    if is_on_sets && let Ok(cliques) = grow_sets(cells.len(), MOST_CLIQUES, layout, can_add) {
        let added = add_choice(cells.clone(), cliques, layout);
        if added.is_ok() {
            return;
        }
    }
    for (index, &first) in cells.iter().enumerate() {
        for &second in &cells[index + 1..] {
            layout.relate([first, second], &relation);
        }
    }
}

/// The sets of `size` values that can be built in ascending order, where `can_add` says whether a
/// value may join a set of lower values. Fails if there are more than `room` sets at any size.
fn grow_sets(
    size: usize,
    room: usize,
    layout: &mut Layout,
    can_add: impl Fn(Digits, u8) -> bool,
) -> Result<Vec<Digits>, TooLarge> {
    let value_count = layout.value_count;
    let mut sets = vec![0];
    for values_to_follow in (0..size.min(value_count + 1)).rev() {
        let highest = value_count.saturating_sub(values_to_follow) as u8;
        let mut larger_sets = Vec::new();
        for set in sets {
            for value in digits::greatest(set) + 1..=highest {
                if can_add(set, value) {
                    larger_sets.push(set | digits::only(value));
                }
                if larger_sets.len() > room {
                    return Err(TooLarge(larger_sets.len()));
                }
            }
        }
        sets = larger_sets;
        layout.size += sets.len();
    }
    Ok(sets)
}
