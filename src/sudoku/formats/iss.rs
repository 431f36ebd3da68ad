//! What reading and writing the strings of Interactive Sudoku Solver share.

use std::collections::BTreeSet;

use base64::engine::DecodePaddingMode;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};

use crate::sudoku::grid::{Cell, Geometry};
use crate::sudoku::rules::{Figure, Variant};

/// The encoding of the pattern of a `Regex`.
pub(super) const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::URL_SAFE,
    NO_PAD.with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// The types without arguments.
pub(super) const SWITCHES: [(&str, Variant); 8] = [
    ("RegionSameValues", Variant::RegionSameValues),
    ("AntiKnight", Variant::AntiKnight),
    ("AntiKing", Variant::AntiKing),
    ("StrictXV", Variant::NegativeXv),
    ("AntiTaxicab", Variant::AntiTaxicab),
    ("GlobalEntropy", Variant::GlobalEntropy),
    ("GlobalMod", Variant::GlobalMod),
    ("DutchFlatmates", Variant::DutchFlatmates),
];

/// The types whose arguments are just their cells.
pub(super) const LINES: [(&str, Figure); 13] = [
    ("Thermo", Figure::Thermo),
    ("Arrow", Figure::Arrow(1)),
    ("DoubleArrow", Figure::DoubleArrow),
    ("Renban", Figure::Renban),
    ("Palindrome", Figure::Palindrome),
    ("Zipper", Figure::Zipper),
    ("Between", Figure::Between),
    ("Entropic", Figure::Entropic),
    ("RegionSumLine", Figure::RegionSum),
    ("EqualityCage", Figure::Equality),
    ("CountingCircles", Figure::CountingCircles),
    ("CountDistinct", Figure::CountDistinct),
    ("ValueIndexing", Figure::ValueIndex),
];

/// The types that stand for a mark on each edge among their cells.
pub(super) const MARKS: [(&str, Figure); 5] = [
    ("WhiteDot", Figure::Difference(1)),
    ("BlackDot", Figure::Ratio(2)),
    ("X", Figure::X),
    ("V", Figure::V),
    ("GreaterThan", Figure::Greater),
];

/// In the name of a cell, a row or a column is one digit, in base 17.
fn line_number(digit: u8) -> Option<usize> {
    (char::from(digit).to_digit(17)? as usize).checked_sub(1)
}

pub(super) fn line_digit(line: usize) -> char {
    char::from_digit(line as u32 + 1, 17).expect("the side is at most 16")
}

pub(super) fn cell(name: &str) -> Option<Cell> {
    let [b'R' | b'r', row, b'C' | b'c', column] = *name.as_bytes() else { return None };
    Some(Cell::new(line_number(row)?, line_number(column)?))
}

/// The step of the little killer that starts in this cell, if one does.
pub(super) fn little_killer_step(
    Cell { row, column }: Cell,
    geometry: &Geometry,
) -> Option<(isize, isize)> {
    let is_above_bottom = row + 1 < geometry.rows();
    let is_at_right = column + 1 == geometry.columns();
    // In a square, the diagonals from the bottom corners are named by their other ends.
    let is_named =
        is_above_bottom || (column > 0 && !is_at_right) || geometry.rows() != geometry.columns();
    match (row, column) {
        _ if !is_named => None,
        (_, 0) if is_above_bottom => Some((1, 1)),
        (0, 1..) => Some((1, -1)),
        _ if is_at_right => Some((-1, -1)),
        _ if !is_above_bottom => Some((-1, 1)),
        _ => None,
    }
}

/// A clue of which ISS keeps just one in each place of a group: the last.
pub(super) struct PlacedClue {
    /// Its type and where it stands, such as `XSum after C2`.
    pub place: String,
    pub says: String,
}

/// The placed clues of one part of a string. Most types have none.
pub(super) fn placed_clues(name: &str, arguments: &[&str]) -> Vec<PlacedClue> {
    let clue = |place: String, numbers: &[&str]| {
        let mut numbers = numbers.to_vec();
        numbers.sort_unstable();
        PlacedClue { place: format!("{name} {place}"), says: numbers.join("~") }
    };
    match (name, arguments) {
        ("Quad", [corner, values @ ..]) => {
            vec![clue(format!("at {}", corner.to_uppercase()), values)]
        }
        ("Sandwich" | "LittleKiller", [sum, line]) => {
            vec![clue(format!("at {}", line.to_uppercase()), &[sum])]
        }
        (
            "XSum" | "Skyscraper" | "HiddenSkyscraper" | "NumberedRoom" | "FullRank",
            [line, numbers @ ..],
        ) => {
            let line = line.to_uppercase();
            let mut clues = Vec::new();
            for (number, end) in numbers.iter().zip(["before", "after"]) {
                if !number.is_empty() {
                    clues.push(clue(format!("{end} {line}"), &[number]));
                }
            }
            clues
        }
        _ => Vec::new(),
    }
}

/// Whether a relation is the same both ways round, as that of a `PairX` must be.
pub(super) fn is_symmetric(pairs: &[(u8, u8)]) -> bool {
    let allowed = BTreeSet::from_iter(pairs);
    pairs.iter().all(|&(first, second)| allowed.contains(&(second, first)))
}

/// The bits that are set in a key, which has six to a character and the lowest first.
pub(super) fn bits_of_key(key: &str) -> Option<Vec<usize>> {
    let sextet = |symbol| base64::alphabet::URL_SAFE.as_str().find(symbol);
    let sextets = key.chars().map(sextet).collect::<Option<Vec<_>>>()?;
    Some((0..6 * sextets.len()).filter(|bit| sextets[bit / 6] >> (bit % 6) & 1 == 1).collect())
}

/// The key of a relation has a bit for each pair of values.
pub(super) fn pairs_of_key(key: &str, geometry: &Geometry) -> Option<Vec<(u8, u8)>> {
    let count = geometry.value_count();
    let value = |place: usize| geometry.value(place as u8 + 1);
    let pair = |bit: usize| (bit < count * count).then(|| (value(bit / count), value(bit % count)));
    bits_of_key(key)?.into_iter().map(pair).collect()
}

pub(super) fn key_of_pairs(pairs: impl IntoIterator<Item = (u8, u8)>, side: usize) -> String {
    let mut sextets = vec![0; side.pow(2).div_ceil(6)];
    for (first, second) in pairs {
        let bit = usize::from(first - 1) * side + usize::from(second - 1);
        sextets[bit / 6] |= 1 << (bit % 6);
    }
    let symbols = base64::alphabet::URL_SAFE.as_str().as_bytes();
    let key =
        String::from_iter(sextets.into_iter().map(|sextet: usize| char::from(symbols[sextet])));
    key.trim_end_matches('A').to_owned()
}
