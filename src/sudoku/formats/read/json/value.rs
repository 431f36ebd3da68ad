//! A puzzle from a JSON value: a string, a flat list, rows, or an object that has one of those.

use serde_json::{Map, Value};

use crate::sudoku::formats::read::dialect::{Dialect, Fault};
use crate::sudoku::formats::read::fields::{
    self, ID_NAMES, PUZZLE_NAMES, RULES_NAME, SOLUTION_NAMES, find,
};
use crate::sudoku::formats::read::{Record, fpuzzles};
use crate::sudoku::grid::Cell;
use crate::sudoku::model::Puzzle;
use crate::text::ParseError;

pub(in crate::sudoku::formats) fn read(line: u64, value: &Value, dialect: &mut Dialect) -> Record {
    match value {
        Value::Object(object) if fpuzzles::is_one(object) => fpuzzles::read(line, object, dialect),
        Value::Object(object) => read_object(line, object, dialect),
        _ => Record::new(line, puzzle(line, value, None, dialect)),
    }
}

fn read_object(line: u64, object: &Map<String, Value>, dialect: &mut Dialect) -> Record {
    let (names, values) = (object.keys().map(|key| &**key), Vec::from_iter(object.values()));
    let chosen = dialect
        .column
        .as_deref()
        .map_or(find(names.clone(), &PUZZLE_NAMES), |key| find(names.clone(), &[key]));
    let [solution, id, rules] =
        [&SOLUTION_NAMES[..], &ID_NAMES, &[RULES_NAME]].map(|wanted| find(names.clone(), wanted));
    let puzzle = match chosen {
        Some(at) => puzzle(line, values[at], rules.and_then(|at| values[at].as_str()), dialect),
        None => Err(ParseError::new(
            line,
            None,
            "the object has no key \"puzzle\"; name another with --column",
        )),
    };
    let mut record = Record::new(line, puzzle);
    for (at, (key, value)) in
        object.iter().enumerate().filter(|&(at, _)| Some(at) != chosen && Some(at) != rules)
    {
        let stated = match (&record.puzzle, value) {
            (Ok(puzzle), _) if Some(at) == solution => {
                cells(value).ok().and_then(|text| fields::read_solution(text.as_bytes(), puzzle))
            }
            _ => None,
        };
        let text =
            |value: &Value| value.as_str().map_or_else(|| value.to_string().into(), Into::into);
        match (stated, value) {
            (Some(stated), _) => {
                record.state(Some(stated.map_err(|cause| ParseError::new(line, None, cause))))
            }
            (_, Value::Null) => {}
            _ if Some(at) == id => record.extras().id = Some(text(value)),
            (_, Value::Object(fields)) if key == "fields" => {
                record
                    .extras()
                    .fields
                    .extend(fields.iter().map(|(key, value)| (key.as_str().into(), text(value))));
            }
            _ => record.extras().fields.push((key.as_str().into(), text(value))),
        }
    }
    record
}

fn puzzle(
    line: u64,
    value: &Value,
    note: Option<&str>,
    dialect: &mut Dialect,
) -> Result<Puzzle, ParseError> {
    let text = cells(value).map_err(|cause| ParseError::new(line, None, cause))?;
    dialect.read_puzzle(text.as_bytes(), note).map_err(|Fault { cell, cause }| {
        let side =
            fields::side_of(if value.is_array() { text.split(',').count() } else { text.len() });
        let place = cell.zip(side).map(|(cell, side)| format!("{}: ", Cell::at(cell, side)));
        ParseError::new(line, None, place.unwrap_or_default() + &cause)
    })
}

/// The cells as a line would have them.
fn cells(value: &Value) -> Result<String, String> {
    let cell = |value: &Value| match value {
        Value::Null => Ok(".".to_owned()),
        Value::String(text) if text.trim().is_empty() => Ok(".".to_owned()),
        Value::String(text) if text.chars().count() <= 2 && !text.contains(',') => Ok(text.clone()),
        Value::Number(number) if (0..100).any(|n| number.as_f64() == Some(n.into())) => {
            Ok(format!("{}", number.as_f64().unwrap_or(0.0)))
        }
        _ => Err(format!(
            "{} is no cell; use a number, and 0 or null for a blank",
            crate::text::quoted(value.to_string().as_bytes())
        )),
    };
    let row = |value: &Value| match value {
        Value::Array(cells) => cells.iter().map(cell).collect(),
        Value::String(text) => {
            text.chars().map(|symbol| cell(&symbol.to_string().into())).collect()
        }
        _ => Err("a row must be a list or a string".to_owned()),
    };
    match value {
        Value::String(text) => Ok(text.clone()),
        Value::Array(items) if items.len() == 1 => cells(&items[0]),
        Value::Array(items)
            if items.iter().any(|item| {
                item.is_array() || item.as_str().is_some_and(|text| text.chars().count() > 3)
            }) =>
        {
            let rows: Vec<Vec<String>> = items.iter().map(row).collect::<Result<_, String>>()?;
            match rows.iter().position(|row| row.len() != rows.len()) {
                Some(at) => Err(format!(
                    "there are {} rows, but row {} has {} cells",
                    rows.len(),
                    at + 1,
                    rows[at].len()
                )),
                None => Ok(rows.concat().join(",")),
            }
        }
        Value::Array(_) => Ok(row(value)?.join(",")),
        _ => Err("expected a puzzle, as a string or a list".into()),
    }
}
