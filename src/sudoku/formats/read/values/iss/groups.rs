//! The groups of a string: `.And`, `.Or` or `.Replicate`, each up to its `.End`.

use std::collections::BTreeMap;

use super::cells::CellNames;
use super::{Part, PartError};
use crate::sudoku::formats::iss::{bits_of_key, placed_clues};
use crate::sudoku::formats::read::dialect::{Dialect, Fault};
use crate::sudoku::grid::Cell;
use crate::sudoku::rules::{DEEPEST, MOST_FIGURES, RulesBuilder};
use crate::text::quoted;

/// The parts of a string, with what is in an `Or` or a `Replicate` as the contents of that part. An `And` is just
/// its contents, unless it is a branch of an `Or`.
#[derive(Default)]
pub(super) struct Nested<'a> {
    pub kept: Vec<Part<'a>>,
    /// The types that the caller ignores.
    pub left_out: Vec<&'a str>,
}

/// What the clue in each place of a group says.
type Clues = BTreeMap<String, String>;

/// A group whose `End` has not come yet.
struct OpenGroup<'a> {
    part: Part<'a>,
    clues: Clues,
}

pub(super) fn nest<'a>(
    parts: impl Iterator<Item = Part<'a>>,
    dialect: &Dialect,
) -> Result<Nested<'a>, Fault> {
    let mut left_out = Vec::new();
    let open = |part| OpenGroup { part, clues: Clues::new() };
    let mut group = open(Part::new("And"));
    let mut outer_groups = Vec::new();
    for mut part in parts {
        if matches!(part.name, "And" | "Or" | "Replicate") {
            if outer_groups.len() == DEEPEST {
                return Err(format!("the limit is {DEEPEST} groups within each other").into());
            }
            outer_groups.push(std::mem::replace(&mut group, open(part)));
            continue;
        }
        if part.name == "End" {
            let outer = outer_groups.pop().ok_or("there is an End that closes no group")?;
            part = std::mem::replace(&mut group, outer).part;
        }
        let is_branch = group.part.name == "Or";
        if dialect.ignores(part.name) {
            left_out.push(part.name);
            // A branch that is left out holds always. Without it, the others would have to.
            group.part.contents.extend(is_branch.then(|| Part::new("And")));
        } else if is_branch {
            group.part.contents.push(part);
        } else if part.name == "And" {
            group.part.contents.append(&mut part.contents);
        } else {
            add_clues(&part, &mut group.clues)?;
            group.part.contents.push(part);
        }
    }
    if !outer_groups.is_empty() {
        return Err(unclosed(group.part.name));
    }
    Ok(Nested { kept: group.part.contents, left_out })
}

/// Adds the copies of a `Replicate` with these arguments.
pub(super) fn with_copies(
    plan: RulesBuilder,
    template: RulesBuilder,
    arguments: &[&str],
    names: &CellNames,
) -> Result<RulesBuilder, PartError> {
    let (key, origin) = match *arguments {
        [key] | [key, ""] => (key, Some(Cell::new(0, 0))),
        [key, origin] => (key, names.cell(origin)),
        _ => return Err(PartError::Malformed),
    };
    let origin = origin.ok_or(PartError::Malformed)?;
    let group = names.group_of(origin).ok_or(PartError::Malformed)?;
    let from_origin = &group[group.partition_point(|&cell| cell < origin)..];
    let targets = bits_of_key(key)
        .and_then(|bits| bits.into_iter().map(|bit| from_origin.get(bit).copied()).collect());
    let targets: Vec<Cell> = targets.ok_or(PartError::Malformed)?;
    if plan.rule_count() + targets.len() * template.rule_count() > MOST_FIGURES {
        return Err(PartError::TooMany);
    }
    let copies = plan.branch().repeat(template, origin, targets);
    if !copies.rules().flat_map(|rule| rule.cells()).all(|cell| group.binary_search(cell).is_ok()) {
        return Err(PartError::Needs(
            "copies that stay within the grid, or within the group of its origin",
        ));
    }
    Ok(copies.rules().cloned().fold(plan, RulesBuilder::rule))
}

fn unclosed(name: &str) -> Fault {
    format!("the group {name} has no End, so the string may be cut short").into()
}

/// ISS drops the earlier of two clues in one place, so the setter may have meant either puzzle.
fn add_clues(part: &Part<'_>, group: &mut Clues) -> Result<(), Fault> {
    for clue in placed_clues(part.name, &part.arguments) {
        let earlier = group.insert(clue.place.clone(), clue.says.clone());
        if earlier.is_some_and(|earlier| earlier != clue.says) {
            return Err(format!(
                "there are two different clues for {}, and ISS keeps only the last; remove one, or put each between .And and .End",
                quoted(clue.place.as_bytes())
            )
            .into());
        }
    }
    Ok(())
}
