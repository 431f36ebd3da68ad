//! The rules that have only a name.

use std::fmt;
use std::str::FromStr;

use super::RulesError;

/// A rule that needs no more than its name. It displays as that name, and parses from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// There are no boxes.
    Latin,
    /// Both long diagonals hold every value.
    Diagonal,
    /// The diagonal from the top left holds every value.
    MainDiagonal,
    /// The diagonal from the top right holds every value.
    AntiDiagonal,
    /// Each window holds every value. The windows are further boxes, one cell in from the edge and
    /// one cell apart.
    Windoku,
    /// The cells that have the same place, in reading order, in their boxes or regions hold every value.
    Disjoint,
    /// Cells a knight's move apart differ.
    AntiKnight,
    /// Cells a king's move apart differ.
    AntiKing,
    /// Cells that share an edge do not differ by 1, unless a dot of a difference or a ratio joins them.
    NonConsecutive,
    /// Cells that share an edge do not differ by 1, whatever joins them.
    AntiConsecutive,
    /// Cells that share an edge without a dot of a difference or a ratio are in no ratio that some
    /// dot has. If no dot has a ratio, they are not in the ratio 2.
    NegativeRatio,
    /// Cells that share an edge without an X or a V add up to neither 10 nor 5.
    NegativeXv,
    /// No two cells with the value `n` are `n` steps apart along rows and columns.
    AntiTaxicab,
    /// Every 2×2 square has a low, a middle and a high value.
    GlobalEntropy,
    /// Every 2×2 square has each remainder modulo 3.
    GlobalMod,
    /// With the values from 1 to 9, each 5 has a 1 just above it or a 9 just below.
    DutchFlatmates,
    /// Values may repeat in a row or a column.
    NoLines,
    /// The board is that of [`Geometry::samurai`](crate::sudoku::Geometry::samurai). The rows and columns of its
    /// five grids hold every value, in place of those of the board.
    Samurai,
    /// The largest of the rows, columns and regions all hold one set of values.
    RegionSameValues,
    /// A line with a [rank](super::Figure::Rank) may equal another line.
    AnyRankTies,
    /// No two rows or columns, read from either end, are equal.
    NoRankTies,
}

/// Each variant with its name and its aliases, in the order of the enum.
const NAMES: [(Variant, &str, &[&str]); 21] = [
    (Variant::Latin, "latin", &["latinsquare"]),
    (Variant::Diagonal, "diagonal", &["diagonals", "x"]),
    (Variant::MainDiagonal, "main-diagonal", &["diagonal-"]),
    (Variant::AntiDiagonal, "anti-diagonal", &["diagonal+"]),
    (Variant::Windoku, "windoku", &["hyper"]),
    (Variant::Disjoint, "disjoint", &["disjointgroups", "disjoint-groups"]),
    (Variant::AntiKnight, "anti-knight", &[]),
    (Variant::AntiKing, "anti-king", &[]),
    (Variant::NonConsecutive, "non-consecutive", &[]),
    (Variant::AntiConsecutive, "anti-consecutive", &[]),
    (Variant::NegativeRatio, "negative-ratio", &[]),
    (Variant::NegativeXv, "negative-xv", &["strict-xv"]),
    (Variant::AntiTaxicab, "anti-taxicab", &[]),
    (Variant::GlobalEntropy, "global-entropy", &[]),
    (Variant::GlobalMod, "global-mod", &[]),
    (Variant::DutchFlatmates, "dutch-flatmates", &[]),
    (Variant::NoLines, "no-lines", &[]),
    (Variant::Samurai, "samurai", &[]),
    (Variant::RegionSameValues, "region-same-values", &[]),
    (Variant::AnyRankTies, "any-rank-ties", &[]),
    (Variant::NoRankTies, "no-rank-ties", &[]),
];

impl Variant {
    pub(super) fn name(self) -> &'static str {
        let (_, name, _) = NAMES[self as usize];
        name
    }

    /// The rule with this name, in any letter case, with or without its hyphens.
    pub(crate) fn named(text: &str) -> Option<Self> {
        let given = text.trim().to_ascii_lowercase().replace('_', "-");
        for (variant, name, aliases) in NAMES {
            let without_hyphens = name.bytes().filter(|&byte| byte != b'-');
            if given == name
                || given.bytes().eq(without_hyphens)
                || aliases.contains(&given.as_str())
            {
                return Some(variant);
            }
        }
        None
    }

    /// All names, as a list for a message.
    pub(super) fn names() -> String {
        NAMES.map(|(_, name, _)| name).join(", ")
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Variant {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        Self::named(text).ok_or_else(|| {
            let known = Self::names();
            RulesError(format!("the rule {text:?} is not supported; the named ones are {known}"))
        })
    }
}
