//! The strings of Interactive Sudoku Solver: `.Type~argument~argument...`.

mod grid;
mod groups;
mod rules;

use crate::sudoku::formats::iss::cell;
use crate::sudoku::formats::read::dialect::{Dialect, Fault};
use crate::sudoku::formats::read::judge::{Entry, Finding, Kind};
use crate::sudoku::formats::read::tidy;
use crate::sudoku::grid::digits::{self, Digits};
use crate::sudoku::model::Puzzle;
use crate::sudoku::rules::Rules;
use crate::text::quoted;
use grid::GridShape;

/// Several for each cell of the largest grid.
const MOST_PARTS: usize = 5000;

/// A type and its arguments.
struct Part<'a> {
    name: &'a str,
    arguments: Vec<&'a str>,
}

/// Why a part is not read.
enum PartError {
    Unsupported,
    Malformed,
    /// The rule is not defined on such a grid or such cells, or ISS makes another rule of it than it says.
    Needs(&'static str),
}

pub(crate) fn read(line: u64, text: &[u8], dialect: &mut Dialect) -> Entry {
    let text = String::from_iter(tidy::text(text).chars().filter(|symbol| !symbol.is_whitespace()));
    let parts = text.split('.').filter(|part| !part.is_empty()).map(|part| {
        let mut words = part.split('~');
        let name = words.next().unwrap_or_default();
        Part { name, arguments: words.collect() }
    });
    let groups::Flattened { kept, left_out } = match groups::flatten(parts, dialect) {
        Ok(flattened) => flattened,
        Err(fault) => return Entry::invalid(fault.on_line(line)),
    };
    let mut refused = Vec::new();
    let puzzle = puzzle(&kept, &mut refused, dialect);
    let mut entry = Entry::new(line, puzzle.map_err(|fault| fault.on_line(line)));
    for name in left_out {
        entry.add(Finding::of_key(name, Kind::NoRule));
    }
    for name in refused {
        entry.add(Finding::of_key(name, Kind::Unsupported));
    }
    entry
}

/// Reads the parts as a puzzle, and adds to `refused` the types that are not supported.
fn puzzle<'a>(
    parts: &[Part<'a>],
    refused: &mut Vec<&'a str>,
    dialect: &mut Dialect,
) -> Result<Puzzle, Fault> {
    if parts.len() > MOST_PARTS {
        return Err(format!("the string is past the limit of {MOST_PARTS} parts").into());
    }
    let shape = GridShape::of(parts)?;
    let mut plan = shape.with_boxes(Rules::builder(shape.side));
    let mut candidates = vec![digits::all(shape.side); shape.side.pow(2)];
    for Part { name, arguments } in parts {
        let read = match *name {
            "" | "Given" => {
                let restrict = |given: &&str| restrict(&mut candidates, shape.side, given);
                arguments.iter().try_for_each(restrict).ok_or(PartError::Malformed)
            }
            _ => rules::add(&mut plan, name, arguments, &shape),
        };
        match read {
            Ok(()) => {}
            Err(PartError::Unsupported) => refused.push(name),
            Err(PartError::Needs(what)) => {
                return Err(format!("the rule {name} needs {what}").into());
            }
            Err(PartError::Malformed) => {
                let part = quoted(format!(".{name}~{}", arguments.join("~")).as_bytes());
                return Err(format!(
                    "{part} has an argument that is missing, misspelt, or a cell that it cannot have"
                )
                .into());
            }
        }
    }
    dialect.marked(&candidates, plan)
}

/// Applies `R1C1_5`, or `R1C1_1_2` for candidates.
fn restrict(candidates: &mut [Digits], side: usize, given: &str) -> Option<()> {
    let mut words = given.split('_');
    let index = cell(words.next()?)?.index(side)?;
    let mut allowed: Digits = 0;
    for word in words {
        let value = word.parse().ok().filter(|value| (1..=side as u8).contains(value))?;
        allowed |= digits::only(value);
    }
    if allowed == 0 {
        return None;
    }
    candidates[index] &= allowed;
    Some(())
}
