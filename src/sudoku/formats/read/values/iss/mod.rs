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
use crate::text::{ParseError, quoted};
use grid::Frame;

/// Several for each cell of the largest grid.
const MOST_PARTS: usize = 5000;

/// A type and its arguments.
type Part<'a> = (&'a str, Vec<&'a str>);

/// Why a part is not read.
enum Unread {
    Unsupported,
    Malformed,
    /// It is not defined on such a grid or such cells, or ISS makes another rule of it than it says.
    Needs(&'static str),
}

pub(crate) fn read(line: u64, text: &[u8], dialect: &mut Dialect) -> Entry {
    let text = String::from_iter(tidy::text(text).chars().filter(|c| !c.is_whitespace()));
    let parts = text.split('.').filter(|part| !part.is_empty()).map(|part| {
        let mut words = part.split('~');
        (words.next().unwrap_or_default(), Vec::from_iter(words))
    });
    let groups::Flattened { kept, left_out } = match groups::flatten(parts, dialect) {
        Ok(flattened) => flattened,
        Err(fault) => return Entry::invalid(ParseError::new(line, None, fault.cause)),
    };
    let mut refused = Vec::new();
    let puzzle = puzzle(&kept, &mut refused, dialect);
    let mut entry = Entry::new(line, puzzle.map_err(|e| ParseError::new(line, None, e.cause)));
    left_out.iter().for_each(|name| entry.add(Finding::of_key(name, Kind::NoRule)));
    refused.iter().for_each(|name| entry.add(Finding::of_key(name, Kind::Unsupported)));
    entry
}

/// Adds to `refused` the types that are not supported.
fn puzzle<'a>(
    parts: &[Part<'a>],
    refused: &mut Vec<&'a str>,
    dialect: &mut Dialect,
) -> Result<Puzzle, Fault> {
    if parts.len() > MOST_PARTS {
        return Err(format!("the string is past the limit of {MOST_PARTS} parts").into());
    }
    let frame = Frame::of(parts)?;
    let mut plan = frame.with_boxes(Rules::builder(frame.side));
    let mut candidates = vec![digits::all(frame.side); frame.side.pow(2)];
    for (name, arguments) in parts {
        let read = match *name {
            "" | "Given" => {
                let restrict = |given: &&str| restrict(&mut candidates, frame.side, given);
                arguments.iter().try_for_each(restrict).ok_or(Unread::Malformed)
            }
            _ => rules::add(&mut plan, name, arguments, &frame),
        };
        match read {
            Ok(()) => {}
            Err(Unread::Unsupported) => refused.push(name),
            Err(Unread::Needs(what)) => return Err(format!("the rule {name} needs {what}").into()),
            Err(Unread::Malformed) => {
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
    let value = |word: &str| {
        word.parse().ok().filter(|value| (1..=side as u8).contains(value)).map(digits::only)
    };
    candidates[index] &=
        words.map(value).try_fold(0, |set, own| Some(set | own?)).filter(|&set| set != 0)?;
    Some(())
}
