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
use crate::sudoku::rules::{Rules, RulesBuilder};
use crate::text::Message;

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
struct Leftovers<'a> {
    /// Titles, prose, solutions and the like, from wherever they stand.
    fields: Vec<(&'a str, Value)>,
    /// The keys of entries that are not read, which mostly give colours and widths.
    details: Vec<(&'a String, &'a Value)>,
    /// The drawings, each with its key.
    shapes: Vec<(&'a str, &'a Value)>,
    findings: Vec<Finding>,
}

pub(crate) fn read(line: u64, object: &Map<String, Value>, dialect: &mut Dialect) -> Entry {
    let mut leftovers = Leftovers::default();
    let puzzle = puzzle(object, &mut leftovers, dialect);
    let mut entry = Entry::new(line, puzzle.map_err(|fault| fault.on_line(line)));
    for (name, value) in &leftovers.fields {
        if *name == "metadata"
            && let Some(metadata) = value.as_object()
        {
            for (inner_name, inner_value) in metadata {
                add_field(&mut entry, inner_name, inner_value, dialect);
            }
        } else {
            add_field(&mut entry, name, value, dialect);
        }
    }
    for (name, value) in leftovers.details {
        entry.judge_field(name, role(name), text_of(value).as_bytes(), dialect);
    }
    entry.add_all(leftovers.findings);
    judge_drawings(&mut entry, object, &leftovers.shapes, dialect);
    entry
}

/// Keeps the drawings that no enforced rule accounts for, each with a finding.
fn judge_drawings(
    entry: &mut Entry,
    object: &Map<String, Value>,
    shapes: &[(&str, &Value)],
    dialect: &Dialect,
) {
    let Some(rules) = entry.puzzle().map(Puzzle::rules) else { return };
    let is_enforced = |(key, value): &(&String, &Value)| {
        is_in_use(value) && !dialect.ignores(key) && !drawings::KEYS.contains(&key.as_str())
    };
    let keys = Vec::from_iter(object.iter().filter(is_enforced).map(|(key, _)| key.as_str()));
    let drawings = drawings::free(shapes, &cells(object), &keys, rules);
    let mut names = Vec::from_iter(drawings.shapes.iter().map(|(key, _)| key.as_str()));
    if !drawings.colours.is_empty() {
        names.push(SHADING);
    }
    names.dedup();
    if names.is_empty() {
        return;
    }
    for name in names {
        entry.add(Finding::of_key(name, Kind::Drawing));
    }
    entry.kept().extras().drawings = drawings;
}

pub(super) fn text_of(value: &Value) -> String {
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
            if !prose.is_empty() {
                prose.push('\n');
            }
            prose.push_str(&text);
        }
        // All dots or all zeros stand for none.
        "solution" if !text.contains(is_value_symbol) => return,
        "solution" if !dialect.ignores(name) => {
            if let Some(puzzle) = entry.puzzle() {
                entry.state_solution(stated_solution(value, &text, puzzle));
            }
            return;
        }
        _ => {}
    }
    entry.judge_field(name, role, text.as_bytes(), dialect);
}

fn is_value_symbol(symbol: char) -> bool {
    symbol.is_alphanumeric() && symbol != '0'
}

fn is_a_rule_string(text: &str) -> bool {
    Rules::builder(9).note(text).is_ok()
}

fn cells(object: &Map<String, Value>) -> Vec<&Value> {
    let rows = object["grid"].as_array().into_iter().flatten();
    rows.filter_map(Value::as_array).flatten().collect()
}

fn stated_solution(value: &Value, text: &str, puzzle: &Puzzle) -> Result<Grid, Message> {
    if let Some(cells) = value.as_array()
        && let Some(values) = cells.iter().map(small_number).collect::<Option<Vec<u8>>>()
    {
        return match Puzzle::new(puzzle.rules(), &values) {
            Ok(solved) => Ok(solved.givens),
            Err(error) => Err(error.to_string().into()),
        };
    }
    let alphabet = if text.contains(',') { Alphabet::Numbers } else { Alphabet::Digits };
    let solution = read_solution(text.as_bytes(), &puzzle.clone().with_alphabet(alphabet));
    solution.unwrap_or_else(|| Err("it is no list of values".into()))
}

pub(super) fn is_in_use(value: &Value) -> bool {
    !(value.is_null()
        || *value == false
        || *value == ""
        || value.as_array().is_some_and(Vec::is_empty))
}

/// A whole number from 0, written as an integer, a float or a string.
pub(super) fn number(value: &Value) -> Option<u64> {
    if let Some(integer) = value.as_u64() {
        return Some(integer);
    }
    if let Some(float) = value.as_f64() {
        return (float.fract() == 0.0 && float >= 0.0).then_some(float as u64);
    }
    value.as_str()?.trim().parse().ok()
}

pub(super) fn small_number(value: &Value) -> Option<u8> {
    number(value)?.try_into().ok()
}

fn puzzle<'a>(
    object: &'a Map<String, Value>,
    leftovers: &mut Leftovers<'a>,
    dialect: &mut Dialect,
) -> Result<Puzzle, Fault> {
    let rows = object["grid"].as_array().map_or(&[][..], Vec::as_slice);
    let side = rows.len();
    let cells = cells(object);
    let is_square = rows.iter().all(|row| row.as_array().is_some_and(|row| row.len() == side));
    if !is_square || object.get("size").is_some_and(|size| number(size) != Some(side as u64)) {
        return Err("the grid is not square, or not of the stated size".into());
    }
    if side < 4 {
        return Err(format!("the side is {side}, but f-puzzles is read from 4×4 up").into());
    }
    let mut plan = Rules::builder(side);
    for (key, value) in object.iter().filter(|(_, value)| is_in_use(value)) {
        if dialect.ignores(key) && key != "ruleset" {
            leftovers.findings.push(Finding::of_key(key, Kind::NoRule));
        } else {
            plan = keys::add_rule(plan, key, value, leftovers)?;
        }
    }
    for (key, value) in cells.iter().filter_map(|cell| cell.as_object()).flatten() {
        if is_in_use(value) && !CELL_KEYS.contains(&&**key) {
            leftovers.findings.push(Finding::of_key(key, Kind::Unsupported));
        }
    }
    let needs_regions =
        ["regionsumline", "boxindexer"].iter().any(|&key| object.get(key).is_some_and(is_in_use));
    let has_regions = cells.iter().any(|cell| cell.get("region").is_some());
    if has_regions || (needs_regions && Rules::builder(side).box_shape().is_none()) {
        plan = with_regions(plan, &cells, side)?;
    }
    let mut puzzle = Puzzle::empty(&dialect.rules(plan)?);
    for (place, cell) in Cell::all(side).zip(cells) {
        read_cell(&mut puzzle, place, cell, leftovers)?;
    }
    Ok(puzzle)
}

fn with_regions(plan: RulesBuilder, cells: &[&Value], side: usize) -> Result<RulesBuilder, Fault> {
    let usual = Rules::builder(side);
    let mut labels = Vec::new();
    for (index, cell) in cells.iter().enumerate() {
        let label = match cell.get("region") {
            // Where there are no boxes, f-puzzles has the rows for regions.
            None => Some(usual.region(Cell::at(index, side)).unwrap_or((index / side) as u16)),
            Some(Value::Null) => None,
            Some(label) => {
                let number = small_number(label).ok_or("a region must be a number or null")?;
                Some(u16::from(number))
            }
        };
        labels.push(label);
    }
    Ok(plan.jigsaw(labels))
}

/// Puts the given and the pencil marks of one cell into the puzzle.
fn read_cell(
    puzzle: &mut Puzzle,
    place: Cell,
    cell: &Value,
    leftovers: &mut Leftovers<'_>,
) -> Result<(), Fault> {
    if !cell.is_object() {
        return Err(format!("{place} is no object").into());
    }
    let read_value = |value: &Value| {
        small_number(value).ok_or_else(|| format!("{place} has {value}, which is no value"))
    };
    let has_value = is_in_use(&cell["value"]);
    let is_given = has_value && is_in_use(&cell["given"]);
    if is_given {
        puzzle.set(place, Some(read_value(&cell["value"])?))?;
    } else if has_value {
        leftovers.findings.push(Finding::of_key(ENTRIES, Kind::NoRule));
    }
    let Some(marks) = cell["givenPencilMarks"].as_array().filter(|marks| !marks.is_empty()) else {
        return Ok(());
    };
    // A given overrides its marks, except in the very cell that stands for no candidate.
    let has_no_candidate = cell["value"] == 1 && marks[..] == [2] && cell.get("region").is_some();
    if !is_given || has_no_candidate {
        let candidates = marks.iter().map(read_value).collect::<Result<Vec<_>, _>>()?;
        puzzle.mark(place, &candidates)?;
    }
    Ok(())
}
