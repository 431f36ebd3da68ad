//! Tells a list of puzzles from the cells or the rows of one.

use crate::sudoku::formats::read::dialect::simple_name;
use crate::sudoku::formats::read::syntax::array;
use crate::sudoku::formats::read::syntax::brackets::{self, BROKEN, Member};
use crate::sudoku::formats::read::syntax::cells::{
    has_blanks, holds_cells, is_like_cells, side_of,
};
use crate::sudoku::formats::read::syntax::roles::{Role, role};
use crate::sudoku::rules::LARGEST_SIDE;

/// Keys under which an object may hold bare puzzles.
const LISTS: [&str; 8] =
    ["data", "sudokus", "records", "items", "results", "grids", "boards", "games"];

/// Whether a member of an object is a puzzle or holds some, although its key does not say so.
pub(super) fn holds_puzzles(member: &Member<'_>) -> bool {
    let name = member.name();
    let value = member.value;
    if !brackets::is_nest(value) {
        // Only a puzzle with blanks is told from other strings.
        let cells = brackets::content(value);
        let is_puzzle = cells.len() > 73 && is_like_cells(&cells) && has_blanks(&cells);
        return is_puzzle && role(&name) == Role::Other;
    }
    is_record(value)
        && value.len() > 30
        && matches!(role(&name), Role::Other | Role::Described)
        && (has_puzzle_key(value) || holds_cells(value) || LISTS.contains(&&*simple_name(&name)))
}

/// Whether some key within the value names a puzzle, or a list of them.
fn has_puzzle_key(value: &[u8]) -> bool {
    let is_known = |word: &[u8]| {
        str::from_utf8(word).is_ok_and(|word| {
            (4..16).contains(&word.len())
                && (matches!(role(word), Role::Puzzle(_)) || LISTS.contains(&word))
        })
    };
    let words = Vec::from_iter(value.split(|byte| b"\"'".contains(byte)).take(200));
    words.windows(2).any(|pair| is_known(pair[0]) && pair[1].trim_ascii_start().starts_with(b":"))
}

/// Whether a member of a list is more than a cell or a row.
pub(super) fn is_record(value: &[u8]) -> bool {
    match brackets::members(value) {
        Some(members) => {
            members.len() > LARGEST_SIDE
                || members.iter().any(|member| member.key.is_some() || array::is_row(member.value))
        }
        None if brackets::is_nest(value) => true,
        None => {
            let symbols = value.iter().filter(|byte| !b" ,|\"'".contains(byte)).count();
            // 81 cells in quotes, of which most may be spaces.
            let is_quoted_line = value.len() == 83;
            value.contains(&BROKEN) || symbols > LARGEST_SIDE + 16 || is_quoted_line
        }
    }
}

/// The cells that a string or a flat list has.
pub(super) fn length(value: &[u8]) -> usize {
    match brackets::members(value) {
        Some(members) => members.len(),
        None => brackets::content(value).len(),
    }
}

/// Whether a list holds puzzles, rather than being one.
pub(super) fn holds_records(members: &[Member<'_>]) -> bool {
    // Whole 4×4 to 6×6 grids are as long as the rows of a large one, but not as many.
    let is_small = |member: &Member<'_>| {
        let cells = length(member.value);
        cells != members.len() && (side_of(cells).is_some() || cells == 32)
    };
    members.iter().any(|member| is_record(member.value))
        || (!members.is_empty() && members.iter().all(is_small))
}

/// The members of a value that has a puzzle for each: a list of them, or a column of pandas.
pub(super) fn column(value: &[u8]) -> Option<brackets::Members<'_>> {
    if !brackets::is_nest(value) || array::standard_values(value).is_some() {
        return None;
    }
    let members = brackets::members(value)?;
    let is_keyed = members.first().is_some_and(|first| first.key.is_some());
    let names_a_puzzle = |member: &Member<'_>| matches!(role(&member.name()), Role::Puzzle(_));
    let is_column =
        if is_keyed { !members.iter().any(names_a_puzzle) } else { holds_records(&members) };
    is_column.then_some(members)
}
