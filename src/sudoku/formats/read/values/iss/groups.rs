//! The groups of a string: `.And`, `.Or` or `.Replicate`, each up to its `.End`.

use std::collections::BTreeMap;

use super::Part;
use crate::sudoku::formats::iss::placed_clues;
use crate::sudoku::formats::read::dialect::{Dialect, Fault};
use crate::text::quoted;

/// The parts of a string that must all hold.
#[derive(Default)]
pub(super) struct Flattened<'a> {
    /// An `And` is just its contents. Any other group is here as its first part alone, since what is in
    /// it is no rule by itself.
    pub kept: Vec<Part<'a>>,
    /// The types that the caller ignores.
    pub left_out: Vec<&'a str>,
}

/// What the clue in each place of a group says.
type Clues = BTreeMap<String, String>;

pub(super) fn flatten<'a>(
    mut parts: impl Iterator<Item = Part<'a>>,
    dialect: &Dialect,
) -> Result<Flattened<'a>, Fault> {
    let mut flattened = Flattened::default();
    let mut top_level = Clues::new();
    let mut open_groups: Vec<Clues> = Vec::new();
    while let Some(part) = parts.next() {
        let name = part.name;
        if name == "End" {
            open_groups.pop().ok_or("there is an End that closes no group")?;
        } else if dialect.ignores(name) {
            flattened.left_out.push(name);
            skip_contents(name, &mut parts)?;
        } else if name == "And" {
            open_groups.push(Clues::new());
        } else {
            add_clues(&part, open_groups.last_mut().unwrap_or(&mut top_level))?;
            flattened.kept.push(part);
            skip_contents(name, &mut parts)?;
        }
    }
    if !open_groups.is_empty() {
        return Err(unclosed("And"));
    }
    Ok(flattened)
}

/// If this type opens a group, takes the parts up to its `End`.
fn skip_contents<'a>(name: &str, parts: &mut impl Iterator<Item = Part<'a>>) -> Result<(), Fault> {
    let opens_group = |name: &str| matches!(name, "And" | "Or" | "Replicate");
    if !opens_group(name) {
        return Ok(());
    }
    let mut depth = 1;
    while depth > 0 {
        let inner = parts.next().ok_or_else(|| unclosed(name))?.name;
        if opens_group(inner) {
            depth += 1;
        } else if inner == "End" {
            depth -= 1;
        }
    }
    Ok(())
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
