//! What f-puzzles only draws: lines, shapes, text, outlines and the colours of cells.

use std::collections::BTreeMap;

use serde_json::Value;

use super::{figures, is_in_use};
use crate::sudoku::formats::read::dialect::simple_name;
use crate::sudoku::formats::read::drawings::Drawings;
use crate::sudoku::formats::read::judge::drawings::{
    area_repeats_rules, line_repeats_a_rule, mark_repeats_a_rule,
};
use crate::sudoku::grid::Cell;
use crate::sudoku::rules::Rules;

pub(super) const KEYS: [&str; 4] = ["line", "circle", "rectangle", "text"];

/// The drawings that are more than the picture of a rule. `keys` are those of the enforced rules.
pub(super) fn free(
    shapes: &[(&str, &Value)],
    cells: &[&Value],
    keys: &[&str],
    rules: &Rules,
) -> Drawings {
    let is_free = |(key, shape): &&(&str, &Value)| {
        // A shape that names its rule is no picture of another rule on the same cells.
        let names_its_rule = is_in_use(&shape["fromConstraint"]);
        !is_made_from_a_rule(shape, keys) && (names_its_rule || !repeats_a_rule(key, shape, rules))
    };
    let shapes = shapes.iter().filter(is_free).map(|&(key, shape)| (key.into(), shape.clone()));
    let mut by_colour = BTreeMap::<String, Vec<(Cell, Value)>>::new();
    for (cell, content) in Cell::all(rules.side()).zip(cells) {
        let colour =
            [&content["c"], &content["cArray"][0]].into_iter().find(|colour| is_a_colour(colour));
        if let Some(colour) = colour {
            by_colour.entry(colour.to_string()).or_default().push((cell, colour.clone()));
        }
    }
    let is_free_colour = |coloured: &Vec<(Cell, Value)>| {
        !area_repeats_rules(&Vec::from_iter(coloured.iter().map(|(cell, _)| *cell)), rules)
    };
    let colours = by_colour.into_values().filter(is_free_colour).flatten();
    Drawings { shapes: shapes.collect(), colours: colours.collect() }
}

fn is_a_colour(value: &Value) -> bool {
    let is_white = |name: &str| ["#ffffff", "#fff", "0"].contains(&&*name.to_ascii_lowercase());
    is_in_use(value) && *value != 0 && !value.as_str().is_some_and(is_white)
}

/// Whether the userscript has marked a shape as the picture of a rule that has a key of its own.
fn is_made_from_a_rule(shape: &Value, keys: &[&str]) -> bool {
    let named = simple_name(shape["fromConstraint"].as_str().unwrap_or_default());
    if named.is_empty() {
        return is_in_use(&shape["isNewConstraint"]) && keys.iter().any(|key| figures::is_key(key));
    }
    // German and Dutch whispers share a key.
    keys.iter().any(|key| named.contains(key.trim_end_matches('s').trim_end_matches("line")))
}

fn repeats_a_rule(key: &str, shape: &Value, rules: &Rules) -> bool {
    let cells = |names: &Value| -> Option<Vec<Cell>> {
        names.as_array()?.iter().map(|name| Cell::named(name.as_str()?)).collect()
    };
    let repeats = |line: &Value| cells(line).is_some_and(|line| line_repeats_a_rule(&line, rules));
    match (key, cells(&shape["cells"]).as_deref()) {
        _ if is_in_use(&shape["value"]) => false,
        ("line", _) => shape["lines"].as_array().is_some_and(|lines| lines.iter().all(repeats)),
        ("cage", Some(cells)) => area_repeats_rules(cells, rules),
        ("circle" | "rectangle", Some(&[cell])) => mark_repeats_a_rule(cell, rules),
        // A text without a value shows nothing.
        _ => key == "text",
    }
}
