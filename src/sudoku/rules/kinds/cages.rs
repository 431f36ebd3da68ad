//! Killer cages: a cage with a sum holds one of the sets of values that add up to it.

use super::{Layout, RulesBuilder, RulesError};
use crate::sudoku::grid::digits::{self, Digits};
use crate::sudoku::rules::layout::Choice;

/// The sets of all cages together. A 16×16 killer has a few thousand.
const MOST_SETS: usize = 200_000;

pub(super) fn add(plan: &RulesBuilder, layout: &mut Layout) -> Result<(), RulesError> {
    let mut room = MOST_SETS;
    for cage in &plan.cages {
        let Some(sum) = cage.sum else {
            layout.all_different(cage.cells.iter().copied());
            continue;
        };
        let (cells, mut sets) = (layout.numbers(cage.cells.iter().copied()), Vec::new());
        collect_sets(plan.side as u32, cells.len() as u32, sum, 0, &mut sets, room);
        room = room.checked_sub(sets.len()).ok_or_else(|| {
            RulesError(format!(
                "the cages are past the limit of {MOST_SETS} ways to make their sums"
            ))
        })?;
        sets.sort_unstable();
        let possible = sets.iter().fold(0, |all, set| all | set);
        cells.iter().for_each(|&cell| layout.allowed[usize::from(cell)] &= possible);
        layout.choices.push(Choice { cells, sets });
    }
    Ok(())
}

/// Completes `set` by `count` values up to `largest` that add up to `sum`; stops once past `room`.
fn collect_sets(
    largest: u32,
    count: u32,
    sum: u32,
    set: Digits,
    sets: &mut Vec<Digits>,
    room: usize,
) {
    if count > largest || sets.len() > room {
        return;
    }
    let least = count * (count + 1) / 2;
    if !(least..=least + count * (largest - count)).contains(&sum) {
        return;
    } else if count == 0 {
        return sets.push(set);
    }
    for value in 1..=largest.min(sum) {
        collect_sets(
            value - 1,
            count - 1,
            sum - value,
            set | digits::only(value as u8),
            sets,
            room,
        );
    }
}
