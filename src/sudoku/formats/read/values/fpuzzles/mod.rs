//! The JSON of f-puzzles, which SudokuPad loads too.

mod drawings;
mod figures;
mod keys;

use serde_json::{Map, Value};

use crate::sudoku::formats::read::dialect::{Dialect, Fault};
use crate::sudoku::formats::read::judge::{ENTRIES, Entry, Finding, Kind, SHADING};
use crate::sudoku::formats::read::syntax::cells::read_solution;
use crate::sudoku::formats::read::syntax::roles::{Role, role};
use crate::sudoku::grid::{Alphabet, Cell, Grid};
use crate::sudoku::model::Puzzle;
use crate::sudoku::rules::Rules;
use crate::text::{Message, ParseError};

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

/// What an object has beside the rules that were read.
#[derive(Default)]
struct Spare<'a> {
    /// Titles, prose, solutions and the like, from wherever they stand.
    fields: Vec<(&'a str, Value)>,
    /// The keys of entries that are not read, which mostly give colours and widths.
    details: Vec<(&'a String, &'a Value)>,
    /// Drawings, each with its key.
    shapes: Vec<(&'a str, &'a Value)>,
    findings: Vec<Finding>,
}

pub(crate) fn read(line: u64, object: &Map<String, Value>, dialect: &mut Dialect) -> Entry {
    let mut spare = Spare::default();
    let puzzle = puzzle(object, &mut spare, dialect);
    let mut entry = Entry::new(line, puzzle.map_err(|e| ParseError::new(line, None, e.cause)));
    for (name, value) in &spare.fields {
        match value.as_object().filter(|_| *name == "metadata") {
            Some(inner) => inner.iter().for_each(|(k, v)| add_field(&mut entry, k, v, dialect)),
            None => add_field(&mut entry, name, value, dialect),
        }
    }
    for (name, value) in spare.details {
        entry.judge_field(name, role(name), text_of(value).as_bytes(), dialect);
    }
    spare.findings.into_iter().for_each(|finding| entry.add(finding));
    let Some(rules) = entry.puzzle().map(Puzzle::rules) else { return entry };
    let is_enforced = |(key, value): &(&String, &Value)| {
        is_in_use(value) && !dialect.ignores(key) && !drawings::KEYS.contains(&key.as_str())
    };
    let keys = Vec::from_iter(object.iter().filter(is_enforced).map(|(key, _)| key.as_str()));
    let drawings = drawings::free(&spare.shapes, &cells(object), &keys, rules);
    let names = drawings.shapes.iter().map(|shape| shape.0.as_str());
    let mut names = Vec::from_iter(names.chain(drawings.colours.first().map(|_| SHADING)));
    names.dedup();
    if !names.is_empty() {
        names.into_iter().for_each(|name| entry.add(Finding::of_key(name, Kind::Drawing)));
        entry.kept().extras().drawings = drawings;
    }
    entry
}

fn text_of(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}

/// Takes a key that is no rule of f-puzzles: a title, prose, a solution or anything else.
pub(crate) fn add_field(entry: &mut Entry, name: &str, value: &Value, dialect: &Dialect) {
    if !is_in_use(value) {
        return;
    }
    let text = text_of(value);
    let role = match (name, value) {
        // These are always prose here, however short.
        ("ruleset" | "rules", Value::String(_)) if !is_a_rule_string(&text) => Role::Prose,
        _ => role(name),
    };
    match name {
        "title" | "id" if entry.kept().id().is_none() => entry.kept().set_id(text.as_str().into()),
        "author" => entry.kept().add_field("author".into(), &text),
        _ if role == Role::Prose => {
            let prose = entry.kept().extras().prose.get_or_insert_default();
            prose.push_str(if prose.is_empty() { "" } else { "\n" });
            prose.push_str(&text);
        }
        // All dots or all zeros stand for none.
        "solution" if !text.contains(|c: char| c.is_alphanumeric() && c != '0') => return,
        "solution" if !dialect.ignores(name) => {
            if let Some(puzzle) = entry.puzzle() {
                entry.state(stated_solution(value, &text, puzzle));
            }
            return;
        }
        _ => {}
    }
    entry.judge_field(name, role, text.as_bytes(), dialect);
}

fn is_a_rule_string(text: &str) -> bool {
    Rules::builder(9).note(text).is_ok()
}

fn cells(object: &Map<String, Value>) -> Vec<&Value> {
    let rows = object["grid"].as_array().into_iter().flatten();
    rows.filter_map(Value::as_array).flatten().collect()
}

fn stated_solution(value: &Value, text: &str, puzzle: &Puzzle) -> Result<Grid, Message> {
    match value
        .as_array()
        .and_then(|cells| cells.iter().map(small_number).collect::<Option<Vec<u8>>>())
    {
        Some(values) => Puzzle::new(puzzle.rules(), &values)
            .map(|own| own.givens)
            .map_err(|error| error.to_string().into()),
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
    spare: &mut Spare<'a>,
    dialect: &mut Dialect,
) -> Result<Puzzle, Fault> {
    let rows = object["grid"].as_array().map_or(&[][..], Vec::as_slice);
    let side = rows.len();
    let cells = cells(object);
    let is_square = rows.iter().all(|row| row.as_array().is_some_and(|row| row.len() == side));
    if !is_square || object.get("size").is_some_and(|size| number(size) != Some(side as u64)) {
        return Err("the grid is not square, or not of the stated size".into());
    }
    let mut plan = Rules::builder(side);
    for (key, value) in object.iter().filter(|(_, value)| is_in_use(value)) {
        if dialect.ignores(key) && key != "ruleset" {
            spare.findings.push(Finding::of_key(key, Kind::NoRule));
        } else {
            plan = keys::add_rule(plan, key, value, spare)?;
        }
    }
    for (key, value) in cells.iter().filter_map(|cell| cell.as_object()).flatten() {
        if is_in_use(value) && !CELL_KEYS.contains(&&**key) {
            spare.findings.push(Finding::of_key(key, Kind::Unsupported));
        }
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
        let has_value = is_in_use(&cell["value"]);
        let is_given = is_in_use(&cell["given"]);
        if !cell.is_object() {
            return Err(format!("{place} is no object").into());
        } else if has_value && is_given {
            puzzle.set(place, Some(value(&cell["value"])?))?;
        } else if has_value {
            spare.findings.push(Finding::of_key(ENTRIES, Kind::NoRule));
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
