//! The JSON of f-puzzles, which SudokuPad loads too.

use serde_json::{Map, Value};

use super::Record;
use super::dialect::{Dialect, Fault};
use crate::sudoku::grid::Cell;
use crate::sudoku::model::Puzzle;
use crate::sudoku::rules::{Rules, RulesBuilder, SWITCHES};
use crate::text::ParseError;

const UNENFORCED: [&str; 6] = ["ruleset", "cage", "line", "circle", "rectangle", "text"];
/// Keys that say nothing about the solutions.
const REMARKS: [&str; 8] = [
    "size",
    "grid",
    "title",
    "author",
    "solution",
    "highlightConflicts",
    "disabledlogic",
    "truecandidatesoptions",
];
const CELL_KEYS: [&str; 10] = [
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
];

pub(super) fn is_one(object: &Map<String, Value>) -> bool {
    object.get("grid").is_some_and(|grid| grid[0][0].is_object())
}

pub(super) fn read(line: u64, object: &Map<String, Value>, dialect: &mut Dialect) -> Record {
    let puzzle = puzzle(object, dialect).map_err(|fault| ParseError::new(line, None, fault.cause));
    let mut record = Record::new(line, puzzle);
    let text = |key: &str| object.get(key).and_then(Value::as_str).filter(|text| !text.is_empty());
    let values = object
        .get("solution")
        .and_then(Value::as_array)
        .map(|cells| cells.iter().map(small_number));
    if let (Ok(puzzle), Some(Some(values))) =
        (&record.puzzle, values.map(Option::<Vec<u8>>::from_iter))
    {
        let stated = Puzzle::new(puzzle.rules(), &values).map(|stated| stated.givens().clone());
        let stated = stated.map_err(|error| ParseError::new(line, None, error.to_string()));
        record.state(values.iter().any(|&value| value > 0).then_some(stated));
    }
    let extras = record.extras();
    extras.id = text("title").map(Into::into);
    extras.fields.extend(text("author").map(|author| ("author".into(), author.into())));
    let unenforced = Vec::from_iter(
        UNENFORCED.into_iter().filter(|&key| object.get(key).is_some_and(is_in_use)),
    );
    if !unenforced.is_empty() {
        extras.warnings.push(format!(
            "rules in prose and drawings are not enforced ({})",
            unenforced.join(", ")
        ));
    }
    record
}

fn is_in_use(value: &Value) -> bool {
    !(value.is_null()
        || *value == false
        || *value == ""
        || value.as_array().is_some_and(Vec::is_empty))
}

fn number(value: &Value) -> Option<u64> {
    value.as_u64().or_else(|| value.as_str()?.trim().parse().ok())
}

fn small_number(value: &Value) -> Option<u8> {
    number(value)?.try_into().ok()
}

fn puzzle(object: &Map<String, Value>, dialect: &mut Dialect) -> Result<Puzzle, Fault> {
    let rows = object["grid"].as_array().map_or(&[][..], Vec::as_slice);
    let (side, cells) =
        (rows.len(), Vec::from_iter(rows.iter().filter_map(Value::as_array).flatten()));
    let is_square = rows.iter().all(|row| row.as_array().is_some_and(|row| row.len() == side));
    if !is_square || object.get("size").is_some_and(|size| number(size) != Some(side as u64)) {
        return Err("the grid is not square, or not of the stated size".into());
    }
    let mut plan = dialect.plan(side, None)?;
    for (key, value) in object.iter().filter(|(_, value)| is_in_use(value)) {
        plan = add_rule(plan, key, value)?;
    }
    let mut strange = cells.iter().filter_map(|cell| cell.as_object()).flatten();
    if let Some((key, _)) =
        strange.find(|(key, value)| is_in_use(value) && !CELL_KEYS.contains(&&***key))
    {
        return Err(format!("the key {key:?} of a cell is not supported").into());
    } else if cells.iter().any(|cell| cell.get("region").is_some()) {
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
        if !cell.is_object() {
            return Err(format!("{place} is no object").into());
        } else if is_in_use(&cell["given"]) && is_in_use(&cell["value"]) {
            puzzle.set(place, Some(value(&cell["value"])?))?;
        }
        if let Some(marks) = cell["givenPencilMarks"].as_array().filter(|marks| !marks.is_empty()) {
            puzzle.mark(place, &marks.iter().map(value).collect::<Result<Vec<_>, _>>()?)?;
        }
    }
    Ok(puzzle)
}

fn add_rule(plan: RulesBuilder, key: &str, value: &Value) -> Result<RulesBuilder, Fault> {
    if let Some(&(_, variant)) = SWITCHES.iter().find(|switch| switch.0 == key) {
        return Ok(plan.variant(variant));
    } else if REMARKS.contains(&key) || UNENFORCED.contains(&key) {
        return Ok(plan);
    } else if !["killercage", "extraregion", "odd", "even"].contains(&key) {
        return Err(format!(
            "the rule {key:?} is not supported, and without it the verdict would be false"
        )
        .into());
    }
    let cell = |name: &Value| Cell::named(name.as_str()?);
    let add = |plan: RulesBuilder, entry: &Value| {
        let cells = || entry["cells"].as_array()?.iter().map(cell).collect::<Option<Vec<_>>>();
        Some(match key {
            "killercage" if is_in_use(&entry["value"]) => {
                plan.cage(cells()?, Some(number(&entry["value"])?.try_into().ok()?))
            }
            "killercage" => plan.cage(cells()?, None),
            "extraregion" => plan.extra_region(cells()?),
            "odd" => plan.odd(cell(&entry["cell"])?),
            _ => plan.even(cell(&entry["cell"])?),
        })
    };
    let added = value.as_array().and_then(|entries| entries.iter().try_fold(plan, add));
    added.ok_or_else(|| {
        format!("an entry of {key:?} has a cell that is not like R1C1, or a sum that is no number")
            .into()
    })
}
