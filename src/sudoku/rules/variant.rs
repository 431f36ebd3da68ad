//! The rules that have only a name.

use std::fmt;
use std::str::FromStr;

use super::RulesError;

/// A rule that needs no more than its name. It displays as that, and parses from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// There are no boxes.
    Latin,
    /// Both long diagonals hold every value.
    Diagonal,
    /// The diagonal from the top left does.
    MainDiagonal,
    /// The diagonal from the top right does.
    AntiDiagonal,
    /// So do the windows: further boxes, one cell in from the edge and one cell apart.
    Windoku,
    /// So do the cells that have the same place, in reading order, in their boxes or regions.
    Disjoint,
    /// Cells a knight's move apart differ.
    AntiKnight,
    /// Cells that touch at a corner differ.
    AntiKing,
    /// Cells that share an edge differ by more than 1.
    NonConsecutive,
}

const NAMES: [(Variant, &str, &[&str]); 9] = [
    (Variant::Latin, "latin", &["latinsquare"]),
    (Variant::Diagonal, "diagonal", &["diagonals", "x"]),
    (Variant::MainDiagonal, "main-diagonal", &["diagonal-"]),
    (Variant::AntiDiagonal, "anti-diagonal", &["diagonal+"]),
    (Variant::Windoku, "windoku", &["hyper"]),
    (Variant::Disjoint, "disjoint", &["disjointgroups", "disjoint-groups"]),
    (Variant::AntiKnight, "anti-knight", &[]),
    (Variant::AntiKing, "anti-king", &[]),
    (Variant::NonConsecutive, "non-consecutive", &[]),
];

impl Variant {
    pub(super) fn names() -> String {
        NAMES.map(|entry| entry.1).join(", ")
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(NAMES[*self as usize].1)
    }
}

impl FromStr for Variant {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        let given = text.trim().to_ascii_lowercase().replace('_', "-");
        let is_named = |&(_, name, others): &(_, &str, &[&str])| {
            given == name || given == name.replace('-', "") || others.contains(&&*given)
        };
        NAMES.into_iter().find(is_named).map(|entry| entry.0).ok_or_else(|| {
            let known = Self::names();
            RulesError(format!("the rule {text:?} is not supported; the named ones are {known}"))
        })
    }
}

/// The rules that f-puzzles has a switch for, under its keys.
pub(crate) const SWITCHES: [(&str, Variant); 6] = [
    ("diagonal-", Variant::MainDiagonal),
    ("diagonal+", Variant::AntiDiagonal),
    ("antiknight", Variant::AntiKnight),
    ("antiking", Variant::AntiKing),
    ("disjointgroups", Variant::Disjoint),
    ("nonconsecutive", Variant::NonConsecutive),
];
