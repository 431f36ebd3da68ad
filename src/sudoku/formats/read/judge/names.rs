//! Rules that are given by name, or as a rule string.

use super::finding::{Finding, Kind};
use crate::sudoku::formats::read::dialect::simple_name;
use crate::sudoku::rules::{Rules, Variant};

/// Words for the kind of a puzzle that add no rule.
const PLAIN_WORDS: &str = "plain classic standard normal regular vanilla basic default \
    traditional none original easy medium hard expert row rows column columns col box boxes";

/// The rules after `rules=`. Each must be written as we write it.
pub(super) fn of_rule_string(text: &str) -> impl Iterator<Item = Finding> {
    text.split(',').map(|part| Finding::of_key("rules", Kind::Rule(part.trim().to_owned())))
}

/// The rules in a list of names as people write them, such as `Sudoku X; anti-knight`.
pub(super) fn of_list(text: &str) -> Vec<Finding> {
    text.split([',', ';']).filter_map(|name| of_name(name.trim())).collect()
}

/// The rule with this name, or `None` for a name that adds no rule.
fn of_name(name: &str) -> Option<Finding> {
    let word = simple_name(name).replace("sudoku", "").replace("rules", "");
    let is_size = word
        .split_once('x')
        .is_some_and(|(rows, columns)| rows == columns && rows.parse::<u8>().is_ok());
    if word.is_empty() || is_size || PLAIN_WORDS.split(' ').any(|plain| plain == word) {
        return None;
    }
    let variant = name.parse::<Variant>().or_else(|_| word.parse());
    let kind = if let Ok(variant) = variant {
        Kind::Rule(variant.to_string())
    } else if Rules::builder(9).note(name).is_ok() {
        Kind::Rule(name.to_owned())
    } else {
        match &*word {
            "killer" => Kind::Requires("killer"),
            "jigsaw" | "irregular" => Kind::Requires("jigsaw"),
            _ => Kind::Unsupported,
        }
    };
    let first_word = name.split(':').next().unwrap_or(name);
    let key = if matches!(kind, Kind::Rule(_)) { first_word } else { &word };
    Some(Finding { key: key.into(), name: name.to_owned(), kind })
}
