//! Rules on cells that all differ, and hold one of some sets of values.

use super::{Added, distinct, room};
use crate::sudoku::constraints::{Choice, Layout, Relation, TooLarge};
use crate::sudoku::grid::Cell;
use crate::sudoku::grid::digits::{self, Digits};
use crate::sudoku::rules::error::RulesError;

/// The sets of all such rules together. A 16×16 killer has a few thousand.
const MOST_SETS: usize = 200_000;
/// Where a relation on all pairs leaves more sets than this, the pairs are quicker.
const MOST_CLIQUES: usize = 2000;

fn room_for_sets(layout: &Layout) -> usize {
    MOST_SETS - layout.constraints.choices.iter().map(|choice| choice.sets.len()).sum::<usize>()
}

fn add(cells: Vec<u16>, mut sets: Vec<Digits>, layout: &mut Layout) -> Result<(), RulesError> {
    if sets.len() > room_for_sets(layout) {
        return Err(RulesError(format!(
            "the cages are past the limit of {MOST_SETS} ways to make their sums"
        )));
    }
    sets.sort_unstable();
    let possible = sets.iter().fold(0, |all, set| all | set);
    cells.iter().for_each(|&cell| layout.allowed[usize::from(cell)] &= possible);
    layout.size += sets.len();
    layout.constraints.choices.push(Choice { cells, sets });
    Ok(())
}

pub(super) fn add_cage(
    cells: &[Cell],
    sums: impl IntoIterator<Item = u32>,
    layout: &mut Layout,
) -> Result<(), RulesError> {
    let cells = layout.numbers(cells.iter().copied());
    let room = room_for_sets(layout);
    let sets =
        sums.into_iter().flat_map(|sum| digits::with_sum(layout.side, cells.len(), sum, room));
    let sets = sets.take(room + 1).collect();
    add(cells, sets, layout)
}

pub(super) fn add_renban(cells: &[u16], layout: &mut Layout) -> Added {
    let cells = distinct(cells);
    let lows = 0..(layout.side + 1).saturating_sub(cells.len());
    let runs = lows.map(|low| digits::all(cells.len()) << low).collect();
    Ok(add(cells, runs, layout)?)
}

pub(super) fn add_rellik(cells: &[u16], sum: u32, layout: &mut Layout) -> Added {
    let sets = grown(cells.len(), room(layout)?, layout, |set, value| {
        !has_subset(set, sum.wrapping_sub(value.into()))
    })?;
    Ok(add(cells.to_vec(), sets, layout)?)
}

/// Whether some of the values, or none, have this sum.
fn has_subset(set: Digits, sum: u32) -> bool {
    let top = digits::greatest(set);
    if sum == 0 || sum > digits::total(set) {
        return sum == 0;
    }
    let rest = set & !digits::only(top);
    has_subset(rest, sum.wrapping_sub(top.into())) || has_subset(rest, sum)
}

pub(super) fn add_equality(cells: &[u16], layout: &mut Layout) -> Added {
    let side = layout.side;
    let half = cells.len() as u32 / 2;
    let odd = digits::those(side, |value| value % 2 == 1);
    let low = digits::all(side / 2);
    let high = digits::all(side) & !digits::all(side.div_ceil(2));
    let sets = grown(cells.len(), room(layout)?, layout, |set, value| {
        let set = set | digits::only(value);
        set & !(low | high) == 0
            && [odd, !odd, low, high].iter().all(|class| (set & class).count_ones() <= half)
    })?;
    Ok(add(cells.to_vec(), sets, layout)?)
}

/// Relates each cell to every later one.
pub(super) fn add_all_pairs(cells: &[u16], allows: impl Fn(i32, i32) -> bool, layout: &mut Layout) {
    let cells = distinct(cells);
    let relation = Relation::new(layout.side, allows);
    let is_on_sets = relation == Relation::new(layout.side, |a, b| a != b && relation.allows(b, a));
    let fits = |set, value: u8| set & !relation.partners()[usize::from(value - 1)] == 0;
    if is_on_sets
        && let Ok(sets) = grown(cells.len(), MOST_CLIQUES, layout, fits)
        && add(cells.clone(), sets, layout).is_ok()
    {
        return;
    }
    for (index, &first) in cells.iter().enumerate() {
        cells[index + 1..].iter().for_each(|&second| layout.relate([first, second], &relation));
    }
}

/// The sets of this size in which each value `fits` those below it, unless there are more than `room`
/// on the way.
fn grown(
    size: usize,
    room: usize,
    layout: &mut Layout,
    fits: impl Fn(Digits, u8) -> bool,
) -> Result<Vec<Digits>, TooLarge> {
    let side = layout.side;
    let mut sets = vec![0];
    for left in (0..size.min(side + 1)).rev() {
        let larger = sets.iter().flat_map(|&set| {
            let values = digits::greatest(set) + 1..=side.saturating_sub(left) as u8;
            let fits = &fits;
            values
                .filter(move |&value| fits(set, value))
                .map(move |value| set | digits::only(value))
        });
        sets = larger.take(room + 1).collect();
        if sets.len() > room {
            return Err(TooLarge(sets.len()));
        }
        layout.size += sets.len();
    }
    Ok(sets)
}
