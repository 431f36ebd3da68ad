//! What reading and writing the JSON of f-puzzles share.

use crate::sudoku::rules::{Figure, Variant};

/// Our own key, for a rule string with the rules that f-puzzles has no key for.
pub(super) const NOTE: &str = "quadrille";

/// The rules that f-puzzles has a switch for, under its keys.
pub(crate) const SWITCHES: [(&str, Variant); 6] = [
    ("diagonal-", Variant::MainDiagonal),
    ("diagonal+", Variant::AntiDiagonal),
    ("antiknight", Variant::AntiKnight),
    ("antiking", Variant::AntiKing),
    ("disjointgroups", Variant::Disjoint),
    ("nonconsecutive", Variant::NonConsecutive),
];

/// The keys whose entries have just `lines`.
pub(super) const LINES: [(&str, Figure); 11] = [
    ("thermometer", Figure::Thermo),
    ("slowthermometer", Figure::SlowThermo),
    ("palindrome", Figure::Palindrome),
    ("betweenline", Figure::Between),
    ("renban", Figure::Renban),
    ("regionsumline", Figure::RegionSum),
    ("entropicline", Figure::Entropic),
    ("modularline", Figure::Modular(3)),
    ("nabner", Figure::Nabner),
    ("doublearrow", Figure::DoubleArrow),
    ("zipperline", Figure::Zipper),
];

/// The keys whose entries have `cells`, each of which is a rule.
pub(super) const INDEXERS: [(&str, Figure); 3] = [
    ("rowindexer", Figure::RowIndex),
    ("columnindexer", Figure::ColumnIndex),
    ("boxindexer", Figure::BoxIndex),
];

/// The directions of a little killer, in rows down and columns across.
pub(super) const DIRECTIONS: [(&str, (isize, isize)); 4] =
    [("UL", (-1, -1)), ("UR", (-1, 1)), ("DL", (1, -1)), ("DR", (1, 1))];
