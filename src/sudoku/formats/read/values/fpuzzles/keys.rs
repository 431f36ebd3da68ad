//! Turns each key of an f-puzzles object into rules.

use serde_json::Value;

use super::{Leftovers, drawings, figures, is_in_use, number};
use crate::sudoku::formats::fpuzzles::{NOTE, SWITCHES};
use crate::sudoku::formats::read::dialect::Fault;
use crate::sudoku::formats::read::judge::{Finding, Kind, LABELS};
use crate::sudoku::formats::read::syntax::roles::{Role, role};
use crate::sudoku::grid::Cell;
use crate::sudoku::rules::{RulesBuilder, Variant};

/// Keys that are read elsewhere, or that only steer an editor or a player's view.
const NO_RULES: [&str; 8] = [
    "size",
    "grid",
    "highlightConflicts",
    "disabledlogic",
    "truecandidatesoptions",
    "fogofwar",
    "foglight",
    "triggereffect",
];
/// The keys of an entry that are read.
const ENTRY_KEYS: [&str; 9] = [
    "cell",
    "cells",
    "lines",
    "value",
    "values",
    "cloneCells",
    "direction",
    "fromConstraint",
    "isNewConstraint",
];

/// Adds the rules of one key, and leaves all else to `leftovers`.
pub(super) fn add_rule<'a>(
    mut plan: RulesBuilder,
    key: &'a str,
    value: &'a Value,
    leftovers: &mut Leftovers<'a>,
) -> Result<RulesBuilder, Fault> {
    if let Some(&(_, variant)) = SWITCHES.iter().find(|(name, _)| *name == key) {
        return Ok(plan.variant(variant));
    }
    let entries = value.as_array().map(Vec::as_slice);
    for entry in entries.unwrap_or_default().iter().filter_map(Value::as_object) {
        leftovers
            .details
            .extend(entry.iter().filter(|(name, _)| !ENTRY_KEYS.contains(&name.as_str())));
    }
    match (key, entries) {
        ("killercage" | "extraregion" | "odd" | "even" | "cage", Some(entries)) => {
            for entry in entries {
                plan = add_entry(plan, key, entry, leftovers).ok_or_else(|| {
                    format!("an entry of {key:?} has a cell that is not like R1C1, or a sum that is out of range")
                })?;
            }
        }
        ("negative", Some(entries)) => {
            for entry in entries {
                match entry.as_str() {
                    Some("ratio") => plan = plan.variant(Variant::NegativeRatio),
                    Some("xv") => plan = plan.variant(Variant::NegativeXv),
                    Some("foglight") => {}
                    _ => leftovers.findings.push(Finding::of_key(key, Kind::Unsupported)),
                }
            }
        }
        (NOTE, None) => plan = plan.note(value.as_str().unwrap_or(key))?,
        (_, Some(entries)) if figures::is_key(key) => {
            for entry in entries {
                let figures = figures::read(key, entry, plan.geometry.rows(), leftovers).ok_or_else(|| {
                    format!(
                        "an entry of {key:?} has a field that is missing, misspelt or out of range"
                    )
                })?;
                for (kind, cells) in figures {
                    plan = plan.figure(kind, cells);
                }
            }
        }
        (_, None) if figures::is_key(key) => return Err(format!("{key:?} must be a list").into()),
        (_, Some(entries)) if drawings::KEYS.contains(&key) => {
            leftovers.shapes.extend(entries.iter().map(|entry| (key, entry)));
        }
        _ if NO_RULES.contains(&key) => {}
        // Each rule of f-puzzles is a key, so one that we do not know is a rule.
        _ if key != "metadata" && role(key) == Role::Other => {
            leftovers.findings.push(Finding::of_key(key, Kind::Unsupported));
        }
        _ => leftovers.fields.push((key, value.clone())),
    }
    Ok(plan)
}

fn add_entry<'a>(
    plan: RulesBuilder,
    key: &'a str,
    entry: &'a Value,
    leftovers: &mut Leftovers<'a>,
) -> Option<RulesBuilder> {
    let cell = |name: &Value| Cell::named(name.as_str()?);
    let cells = || entry["cells"].as_array()?.iter().map(cell).collect::<Option<Vec<_>>>();
    let label = entry["value"].as_str().unwrap_or_default().trim();
    Some(match (key, number(&entry["value"])) {
        ("killercage", _) if cells()?.is_empty() => {
            add_hidden_text(label, leftovers);
            plan
        }
        ("killercage", Some(sum @ 1..)) => plan.cage(cells()?, Some(sum.try_into().ok()?)),
        ("killercage", sum) => {
            if sum.is_none() && is_in_use(&entry["value"]) && !matches!(label, "" | "?") {
                leftovers.add_label("the label of a killercage");
            }
            plan.cage(cells()?, None)
        }
        ("extraregion", _) => plan.extra_region(cells()?),
        ("odd", _) => plan.odd(cell(&entry["cell"])?),
        ("even", _) => plan.even(cell(&entry["cell"])?),
        _ => {
            let digital_root = label.strip_prefix("DR").and_then(|root| root.parse().ok());
            if let Some(root) = digital_root {
                plan.root_cage(cells()?, root)
            } else {
                add_outline(entry, label, leftovers);
                plan
            }
        }
    })
}

/// A `cage` is a drawing, fog, or a hidden place for a key and its value.
fn add_outline<'a>(entry: &'a Value, label: &'a str, leftovers: &mut Leftovers<'a>) {
    let has_cells = is_in_use(&entry["cells"]);
    let is_visible = has_cells && (is_in_use(&entry["outlineC"]) || is_in_use(&entry["fontC"]));
    let is_fog = ["FOW", "FOGLIGHT"].iter().any(|fog| label.eq_ignore_ascii_case(fog));
    if !has_cells || (!is_visible && label.contains(':')) {
        add_hidden_text(label, leftovers);
    } else if !is_fog {
        leftovers.shapes.push(("cage", entry));
    }
}

fn add_hidden_text<'a>(label: &'a str, leftovers: &mut Leftovers<'a>) {
    let (name, text) = label.split_once(':').unwrap_or(("cage", label));
    let name = if name == "cage" { "the text of a cage" } else { name.trim() };
    leftovers.fields.push((name, text.trim().into()));
}

impl Leftovers<'_> {
    /// A label such as `<10` may well be a rule, which only the prose explains.
    pub(super) fn add_label(&mut self, name: &str) {
        self.findings.push(Finding { key: LABELS.into(), name: name.into(), kind: Kind::Drawing });
    }
}
