//! The JSON of f-puzzles, which SudokuPad loads too.

mod figures;
mod keys;

use serde_json::{Map, Value};

use super::cells::read_solution;
use super::rule_fields::refusal;
use crate::sudoku::formats::read::context::ENTRIES;
use crate::sudoku::formats::read::dialect::{Dialect, Fault};
use crate::sudoku::formats::read::record::Record;
use crate::sudoku::grid::{Alphabet, Cell, Grid};
use crate::sudoku::model::Puzzle;
use crate::sudoku::rules::Rules;
use crate::text::ParseError;

const CELL_KEYS: [&str; 12] = [
    "value",
    "given",
    "region",
    "givenPencilMarks",
    "centerPencilMarks",
    "cornerPencilMarks",
    "c",
    "cArray",
    "highlight",
    "candidates",
    "parity",
    "_region",
];

pub(crate) fn is_one(object: &Map<String, Value>) -> bool {
    object.get("grid").is_some_and(|grid| grid[0][0].is_object())
}

/// What an object says beside its puzzle.
#[derive(Default)]
struct Remarks<'a> {
    /// Titles, solutions and the like, from wherever they stand.
    metadata: Vec<(&'a str, Value)>,
    /// Those that are in use.
    keys: Vec<&'a str>,
    left_out: Vec<&'a str>,
    refused: Vec<&'a str>,
}

pub(crate) fn read(line: u64, object: &Map<String, Value>, dialect: &mut Dialect) -> Record {
    let keys = object.iter().filter(|own| is_in_use(own.1)).map(|own| &**own.0).collect();
    let mut remarks = Remarks { keys, ..Remarks::default() };
    let inner = object.get("metadata").and_then(Value::as_object).into_iter().flatten();
    let wanted = |(key, _): &(&String, &Value)| {
        ["title", "author", "solution", "ruleset", "rules"].contains(&&***key)
    };
    remarks.metadata.extend(
        object.iter().chain(inner).filter(wanted).map(|(key, value)| (&**key, value.clone())),
    );
    let error = |cause: String| ParseError::new(line, None, cause);
    let mut record = Record::new(
        line,
        puzzle(object, &mut remarks, dialect).map_err(|fault| error(fault.cause)),
    );
    for (key, value) in remarks.metadata.iter().filter(|own| is_in_use(&own.1)) {
        let text = value.as_str().map_or_else(|| value.to_string(), String::from);
        match *key {
            "title" if record.id().is_none() => record.set_id(text.into()),
            "author" => record.add_field("author".into(), &text),
            "rules" | "ruleset" => {
                record.leave_out(key);
                record.extras().prose = Some(text);
            }
            // All dots or all zeros stand for none.
            "solution"
                if text.contains(|c: char| c.is_alphanumeric() && c != '0')
                    && !dialect.ignores(key) =>
            {
                if let Some(stated) =
                    record.puzzle().ok().map(|puzzle| stated_solution(value, &text, puzzle))
                {
                    record.state(stated.map_err(error));
                }
            }
            _ => {}
        }
    }
    remarks.left_out.iter().for_each(|name| record.leave_out(name));
    record
}

fn stated_solution(value: &Value, text: &str, puzzle: &Puzzle) -> Result<Grid, String> {
    match value
        .as_array()
        .and_then(|cells| cells.iter().map(small_number).collect::<Option<Vec<u8>>>())
    {
        Some(values) => Puzzle::new(puzzle.rules(), &values)
            .map(|own| own.givens)
            .map_err(|error| error.to_string()),
        None => {
            let alphabet = if text.contains(',') { Alphabet::Numbers } else { Alphabet::Digits };
            read_solution(text.as_bytes(), &puzzle.clone().with_alphabet(alphabet))
                .unwrap_or_else(|| Err("it is no list of values".into()))
        }
    }
}

fn is_in_use(value: &Value) -> bool {
    !(value.is_null()
        || *value == false
        || *value == ""
        || value.as_array().is_some_and(Vec::is_empty))
}

fn number(value: &Value) -> Option<u64> {
    let whole =
        || value.as_f64().filter(|own| own.fract() == 0.0 && *own >= 0.0).map(|own| own as u64);
    value.as_u64().or_else(whole).or_else(|| value.as_str()?.trim().parse().ok())
}

fn small_number(value: &Value) -> Option<u8> {
    number(value)?.try_into().ok()
}

fn puzzle<'a>(
    object: &'a Map<String, Value>,
    remarks: &mut Remarks<'a>,
    dialect: &mut Dialect,
) -> Result<Puzzle, Fault> {
    let rows = object["grid"].as_array().map_or(&[][..], Vec::as_slice);
    let (side, cells) =
        (rows.len(), Vec::from_iter(rows.iter().filter_map(Value::as_array).flatten()));
    let is_square = rows.iter().all(|row| row.as_array().is_some_and(|row| row.len() == side));
    if !is_square || object.get("size").is_some_and(|size| number(size) != Some(side as u64)) {
        return Err("the grid is not square, or not of the stated size".into());
    }
    let mut plan = dialect.plan(side, None)?;
    for (key, value) in object.iter().filter(|(_, value)| is_in_use(value)) {
        if dialect.ignores(key) {
            remarks.left_out.push(key);
        } else {
            plan = keys::add_rule(plan, key, value, remarks)?;
        }
    }
    for (key, value) in cells.iter().filter_map(|cell| cell.as_object()).flatten() {
        if is_in_use(value) && !CELL_KEYS.contains(&&**key) {
            if dialect.ignores(key) { &mut remarks.left_out } else { &mut remarks.refused }
                .push(key);
        }
    }
    if !remarks.refused.is_empty() {
        return Err(refusal(&remarks.refused).into());
    }
    let needs_regions =
        ["regionsumline", "boxindexer"].iter().any(|&key| object.get(key).is_some_and(is_in_use));
    if cells.iter().any(|cell| cell.get("region").is_some())
        || (needs_regions && Rules::builder(side).region(0).is_none())
    {
        let usual = Rules::builder(side);
        let label = |(index, cell): (usize, &&Value)| match cell.get("region") {
            // Where there are no boxes, f-puzzles has the rows for regions.
            None => Ok(usual.region(index).or(Some((index / side) as u16))),
            Some(Value::Null) => Ok(None),
            Some(label) => small_number(label)
                .map(|label| Some(label.into()))
                .ok_or("a region must be a number or null"),
        };
        plan = plan.jigsaw(cells.iter().enumerate().map(label).collect::<Result<Vec<_>, _>>()?);
    }
    let mut puzzle = Puzzle::empty(&dialect.rules(plan)?);
    for (place, cell) in Cell::all(side).zip(cells) {
        let value = |value: &Value| {
            small_number(value).ok_or_else(|| format!("{place} has {value}, which is no value"))
        };
        let marks = cell["givenPencilMarks"].as_array().filter(|marks| !marks.is_empty());
        let (has_value, is_given) = (is_in_use(&cell["value"]), is_in_use(&cell["given"]));
        if !cell.is_object() {
            return Err(format!("{place} is no object").into());
        } else if has_value && is_given {
            puzzle.set(place, Some(value(&cell["value"])?))?;
        } else if has_value {
            remarks.left_out.push(ENTRIES);
        }
        // A given overrides its marks, except in the very cell that stands for no candidate.
        let is_void = cell["value"] == 1
            && marks.is_some_and(|marks| marks[..] == [2])
            && cell.get("region").is_some();
        if let Some(marks) = marks.filter(|_| !(has_value && is_given) || is_void) {
            puzzle.mark(place, &marks.iter().map(value).collect::<Result<Vec<_>, _>>()?)?;
        }
    }
    Ok(puzzle)
}
