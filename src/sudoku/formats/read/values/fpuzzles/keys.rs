//! What each key says.

use serde_json::Value;

use super::{Remarks, figures, is_in_use, number};
use crate::sudoku::formats::fpuzzles::{NOTE, SWITCHES};
use crate::sudoku::formats::read::dialect::{Fault, simple_name};
use crate::sudoku::grid::Cell;
use crate::sudoku::rules::{RulesBuilder, Variant};

/// Keys that only draw.
const DRAWINGS: [&str; 4] = ["line", "circle", "rectangle", "text"];
/// Keys that say nothing about the solutions.
const REMARKS: [&str; 12] = [
    "size",
    "grid",
    "title",
    "author",
    "solution",
    "highlightConflicts",
    "disabledlogic",
    "truecandidatesoptions",
    "metadata",
    "fogofwar",
    "foglight",
    "triggereffect",
];

/// Adds what one key says.
pub(super) fn add_rule<'a>(
    plan: RulesBuilder,
    key: &'a str,
    value: &'a Value,
    remarks: &mut Remarks<'a>,
) -> Result<RulesBuilder, Fault> {
    if let Some(&(_, variant)) = SWITCHES.iter().find(|switch| switch.0 == key) {
        return Ok(plan.variant(variant));
    }
    let entries = value.as_array().map(Vec::as_slice);
    match (key, entries) {
        ("killercage" | "extraregion" | "odd" | "even" | "cage", Some(entries)) => {
            let added =
                entries.iter().try_fold(plan, |plan, entry| add_entry(plan, key, entry, remarks));
            return added.ok_or_else(|| format!("an entry of {key:?} has a cell that is not like R1C1, or a sum that is out of range").into());
        }
        ("negative", Some(entries)) => {
            let add = |plan: RulesBuilder, entry: &'a Value| match entry.as_str() {
                Some("ratio") => plan.variant(Variant::NegativeRatio),
                Some("xv") => plan.variant(Variant::NegativeXv),
                Some("foglight") => plan,
                _ => {
                    remarks.refused.push(key);
                    plan
                }
            };
            return Ok(entries.iter().fold(plan, add));
        }
        (NOTE, None) => return Ok(plan.note(value.as_str().unwrap_or(key))?),
        (_, Some(entries)) if figures::is_key(key) => {
            let side = plan.side;
            let own = entries
                .iter()
                .map(|entry| figures::read(key, entry, side, remarks))
                .collect::<Option<Vec<_>>>();
            let own = own.ok_or_else(|| {
                format!("an entry of {key:?} has a field that is missing, misspelt or out of range")
            })?;
            return Ok(own
                .into_iter()
                .flatten()
                .fold(plan, |plan, (kind, cells)| plan.figure(kind, cells)));
        }
        (_, None) if figures::is_key(key) => return Err(format!("{key:?} must be a list").into()),
        (_, Some(entries)) if DRAWINGS.contains(&key) => {
            let is_free = entries.iter().any(|entry| is_free_drawing(entry, remarks));
            remarks.left_out.extend(is_free.then_some(key))
        }
        _ if REMARKS.contains(&key) || key == "ruleset" => {}
        _ => remarks.refused.push(key),
    }
    Ok(plan)
}

/// Whether a drawing is more than the picture of a rule that the puzzle has under a key of its own.
fn is_free_drawing(entry: &Value, remarks: &Remarks<'_>) -> bool {
    let named = simple_name(entry["fromConstraint"].as_str().unwrap_or_default());
    let is_its_key = |key: &&str| match named.is_empty() {
        true => is_in_use(&entry["isNewConstraint"]) && figures::is_key(key),
        // German and Dutch whispers share a key.
        false => named.contains(key.trim_end_matches('s').trim_end_matches("line")),
    };
    !remarks.keys.iter().filter(|key| !DRAWINGS.contains(key)).any(is_its_key)
}

fn add_entry<'a>(
    plan: RulesBuilder,
    key: &'a str,
    entry: &'a Value,
    remarks: &mut Remarks<'a>,
) -> Option<RulesBuilder> {
    let cell = |name: &Value| Cell::named(name.as_str()?);
    let cells = || entry["cells"].as_array()?.iter().map(cell).collect::<Option<Vec<_>>>();
    let label = entry["value"].as_str().unwrap_or_default().trim();
    let is_visible =
        is_in_use(&entry["cells"]) && (is_in_use(&entry["outlineC"]) || is_in_use(&entry["fontC"]));
    Some(match (key, number(&entry["value"])) {
        ("killercage", _) if cells()?.is_empty() => plan,
        ("killercage", Some(sum @ 1..)) => plan.cage(cells()?, Some(sum.try_into().ok()?)),
        ("killercage", sum) => {
            // A label such as `<10` may well be a rule, which only the prose explains.
            remarks.left_out.extend(
                (sum.is_none() && !matches!(label, "" | "?"))
                    .then_some("the label of a killercage"),
            );
            plan.cage(cells()?, None)
        }
        ("extraregion", _) => plan.extra_region(cells()?),
        ("odd", _) => plan.odd(cell(&entry["cell"])?),
        ("even", _) => plan.even(cell(&entry["cell"])?),
        _ => match (
            label.strip_prefix("DR").and_then(|root| root.parse().ok()),
            label.split_once(':'),
        ) {
            (Some(root), _) => plan.root_cage(cells()?, root),
            (None, Some((name, text))) if !is_visible => {
                remarks.metadata.push((name.trim(), text.trim().into()));
                plan
            }
            _ => {
                let is_fog = ["FOW", "FOGLIGHT"].iter().any(|fog| label.eq_ignore_ascii_case(fog));
                remarks
                    .left_out
                    .extend((!is_fog && is_free_drawing(entry, remarks)).then_some(key));
                plan
            }
        },
    })
}
