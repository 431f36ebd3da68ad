//! Tells a list of puzzles from the cells or the rows of one.

use super::keys::key;
use crate::sudoku::formats::read::values::array;
use crate::sudoku::formats::read::values::cells::side_of;
use crate::sudoku::formats::read::values::names::{Role, role};
use crate::sudoku::formats::read::values::syntax::{self, BROKEN, Member};
use crate::sudoku::rules::LARGEST_SIDE;

/// Whether a member of a list is more than a cell or a row.
pub(super) fn is_record(value: &[u8]) -> bool {
    match syntax::members(value) {
        Some(members) => {
            members.len() > LARGEST_SIDE
                || members.iter().any(|member| member.key.is_some() || array::is_row(member.value))
        }
        None if syntax::is_nest(value) => true,
        None => {
            value.contains(&BROKEN)
                || value.iter().filter(|byte| !b" ,|\"'".contains(byte)).count() > LARGEST_SIDE + 16
                // 81 cells in quotes, of which most may be spaces.
                || value.len() == 83
        }
    }
}

/// The cells that a string or a flat list has.
pub(super) fn length(value: &[u8]) -> usize {
    syntax::members(value).map_or_else(|| syntax::content(value).len(), |members| members.len())
}

/// Whether a list holds puzzles, rather than being one.
pub(super) fn holds_records(members: &[Member<'_>]) -> bool {
    // Whole 4×4 to 6×6 grids are as long as the rows of a large one, but not as many.
    let is_small = |member: &Member<'_>| {
        Some(length(member.value)).is_some_and(|cells| {
            cells != members.len() && (side_of(cells).is_some() || cells == 32)
        })
    };
    members.iter().any(|member| is_record(member.value))
        || (!members.is_empty() && members.iter().all(is_small))
}

/// The members of a value that has a puzzle for each: a list of them, or a column of pandas.
pub(super) fn column(value: &[u8]) -> Option<syntax::Members<'_>> {
    if !syntax::is_nest(value) || array::standard_values(value).is_some() {
        return None;
    }
    let members = syntax::members(value)?;
    let is_keyed = members.first().is_some_and(|first| first.key.is_some());
    let is_record = || members.iter().any(|member| matches!(role(&key(member)), Role::Puzzle(_)));
    (if is_keyed { !is_record() } else { holds_records(&members) }).then_some(members)
}
