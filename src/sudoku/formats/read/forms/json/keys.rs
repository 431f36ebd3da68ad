//! What the keys around a puzzle are for.

use compact_str::CompactString;

use crate::sudoku::formats::read::dialect::simple_name;
use crate::sudoku::formats::read::tidy;
use crate::sudoku::formats::read::values::names::{Role, lists_cells, role};
use crate::sudoku::formats::read::values::syntax::{self, Member};

/// Keys under which an object may hold bare puzzles.
pub(super) const LISTS: [&str; 8] =
    ["data", "sudokus", "records", "items", "results", "grids", "boards", "games"];

pub(super) fn key(member: &Member<'_>) -> CompactString {
    tidy::text(&syntax::content(member.key.unwrap_or_default()))
}

/// Whether some key within the value names a puzzle, or a list of them.
pub(super) fn has_puzzle_key(value: &[u8]) -> bool {
    let is_known = |word: &[u8]| {
        str::from_utf8(word).is_ok_and(|word| {
            (4..16).contains(&word.len())
                && (matches!(role(word), Role::Puzzle(_)) || LISTS.contains(&word))
        })
    };
    let words = Vec::from_iter(value.split(|byte| b"\"'".contains(byte)).take(200));
    words.windows(2).any(|pair| is_known(pair[0]) && pair[1].trim_ascii_start().starts_with(b":"))
}

/// Whether an object under this key may tell the rules or the solution of its record.
pub(super) fn is_about_it(key: &[u8]) -> bool {
    const KEYS: [&str; 9] = [
        "meta",
        "metadata",
        "info",
        "config",
        "options",
        "settings",
        "properties",
        "details",
        "extra",
    ];
    KEYS.contains(&&*simple_name(&tidy::text(&syntax::content(key))))
}

/// Whether a key beside a list of puzzles may give rules to them all.
pub(super) fn is_rule(member: &Member<'_>) -> bool {
    match role(&key(member)) {
        Role::Puzzle(_) | Role::Solution | Role::Id | Role::Commentary => false,
        Role::Other => {
            lists_cells(member.value)
                && !has_puzzle_key(member.value)
                && !LISTS.contains(&&*key(member))
        }
        _ => true,
    }
}

pub(super) fn rules_among<'a>(
    members: &[Member<'a>],
) -> impl Iterator<Item = (&'a [u8], &'a [u8])> {
    members
        .iter()
        .filter(|member| is_rule(member))
        .map(|member| (member.key.unwrap_or_default(), member.value))
}
