//! The strings of Interactive Sudoku Solver, as its links hold them: `.Type~argument~argument...`.

use std::collections::BTreeSet;

use super::rule_fields::refusal;
use crate::sudoku::formats::read::dialect::{Dialect, Fault};
use crate::sudoku::formats::read::record::Record;
use crate::sudoku::formats::read::tidy;
use crate::sudoku::grid::Cell;
use crate::sudoku::grid::digits::{self, Digits};
use crate::sudoku::model::Puzzle;
use crate::sudoku::rules::{Rules, RulesBuilder, Variant};
use crate::text::ParseError;

pub(super) fn read(line: u64, text: &[u8], dialect: &mut Dialect) -> Record {
    let text = String::from_iter(tidy::text(text).chars().filter(|c| !c.is_whitespace()));
    let parts = Vec::from_iter(text.split('.').filter(|part| !part.is_empty()).map(|part| {
        let mut words = part.split('~');
        (words.next().unwrap_or_default(), Vec::from_iter(words))
    }));
    let (ignored, parts): (Vec<_>, Vec<_>) =
        parts.into_iter().partition(|part| dialect.ignores(part.0));
    let mut record = Record::new(
        line,
        puzzle(&parts, dialect).map_err(|fault| ParseError::new(line, None, fault.cause)),
    );
    ignored.iter().for_each(|part| record.leave_out(part.0));
    record
}

type Part<'a> = (&'a str, Vec<&'a str>);

fn puzzle(parts: &[Part<'_>], dialect: &mut Dialect) -> Result<Puzzle, Fault> {
    let side = match parts.iter().find(|part| part.0 == "Shape").map(|part| &part.1[..]) {
        None => Some(9),
        Some([shape]) => shape
            .split_once('x')
            .filter(|(rows, columns)| rows == columns)
            .and_then(|own| own.0.parse().ok()),
        Some(_) => None,
    };
    let side: usize =
        side.filter(|side| (4..=16).contains(side)).ok_or_else(|| refusal(["Shape"]))?;
    if parts.len() > MOST_PARTS {
        return Err(format!("the link is past the limit of {MOST_PARTS} parts").into());
    }
    let has_boxes = !parts.iter().any(|part| part.0 == "NoBoxes");
    let mut plan = dialect.plan(side, None)?;
    if !has_boxes {
        plan = plan.variant(Variant::Latin);
    }
    let (mut candidates, mut refused) = (vec![digits::all(side); side * side], Vec::new());
    for (name, arguments) in parts {
        let is_known = match *name {
            "" | "Given" => {
                arguments.iter().all(|given| restrict(&mut candidates, side, given).is_some())
            }
            _ => with_rule(plan.clone(), name, arguments, side, has_boxes)
                .map(|more| plan = more)
                .is_some(),
        };
        refused.extend((!is_known).then_some(if name.is_empty() { "Given" } else { name }));
    }
    if refused.is_empty() {
        dialect.marked(&candidates, plan)
    } else {
        Err(refusal(refused).into())
    }
}

/// Several for each cell of the largest grid.
const MOST_PARTS: usize = 1000;

/// A row and a column are one digit each, in base 17.
fn cell(name: &str) -> Option<Cell> {
    let [b'R' | b'r', row, b'C' | b'c', column] = *name.as_bytes() else { return None };
    let line = |digit: u8| (char::from(digit).to_digit(17)? as usize).checked_sub(1);
    Some(Cell::new(line(row)?, line(column)?))
}

/// Applies `R1C1_5`, or `R1C1_1_2` for candidates.
fn restrict(candidates: &mut [Digits], side: usize, given: &str) -> Option<()> {
    let mut words = given.split('_');
    let index = cell(words.next()?)?.index(side)?;
    let value = |word: &str| {
        word.parse().ok().filter(|value| (1..=side as u8).contains(value)).map(digits::only)
    };
    candidates[index] &= words.map(value).try_fold(0, |set, own| Some(set | own?))?;
    Some(())
}

fn with_rule(
    plan: RulesBuilder,
    name: &str,
    arguments: &[&str],
    side: usize,
    has_boxes: bool,
) -> Option<RulesBuilder> {
    let cells = |names: &[&str]| names.iter().map(|name| cell(name)).collect::<Option<Vec<_>>>();
    let default_boxes = Rules::builder(side).box_shape().filter(|_| has_boxes);
    Some(match (name, arguments) {
        ("Shape" | "NoBoxes" | "SearchPriority", _) => plan,
        ("Diagonal", ["1"]) => plan.variant(Variant::AntiDiagonal),
        ("Diagonal", ["-1"]) => plan.variant(Variant::MainDiagonal),
        ("AntiKnight", []) => plan.variant(Variant::AntiKnight),
        ("AntiKing", []) => plan.variant(Variant::AntiKing),
        ("AntiConsecutive", []) => plan.variant(Variant::NonConsecutive),
        ("Windoku", []) if default_boxes.is_some_and(|(rows, columns)| rows == columns) => {
            plan.variant(Variant::Windoku)
        }
        ("DisjointSets", []) if default_boxes.is_some() => plan.variant(Variant::Disjoint),
        ("AllDifferent", names) | ("Cage", ["" | "0", names @ ..]) => {
            plan.cage(cells(names)?, None)
        }
        ("Cage", [sum, names @ ..]) => plan.cage(cells(names)?, Some(sum.parse().ok()?)),
        ("Jigsaw", [.., labels]) if labels.len() == side * side => {
            // Its regions come on top of any boxes.
            let region = |label: u8| {
                Cell::all(side)
                    .zip(labels.bytes())
                    .filter(move |own| own.1 == label)
                    .map(|own| own.0)
            };
            match has_boxes || plan.region(0).is_some() {
                true => BTreeSet::from_iter(labels.bytes())
                    .into_iter()
                    .map(region)
                    .fold(plan, RulesBuilder::extra_region),
                false => plan.jigsaw(labels.bytes().map(|label| Some(label.into()))),
            }
        }
        _ => return None,
    })
}
