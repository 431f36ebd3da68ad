//! The JSON in the links of SudokuMaker.

mod constraints;
mod dots;
mod places;

use serde_json::{Map, Value};

use super::fpuzzles::{add_field, is_in_use, number, small_number, text_of};
use crate::sudoku::formats::read::dialect::{Dialect, Fault};
use crate::sudoku::formats::read::judge::{ENTRIES, Entry, Finding, Kind, SHADING};
use crate::sudoku::formats::read::syntax::roles::{Role, role};
use crate::sudoku::grid::{Geometry, Grid};
use crate::sudoku::model::Puzzle;
use crate::sudoku::rules::{Rules, RulesBuilder, Variant};

const ROWS_AND_COLUMNS: u64 = 2003;
const REGIONS: u64 = 1;
/// The keys of a puzzle that make its board and its rules.
const BOARD_KEYS: [&str; 8] =
    ["type", "size", "width", "height", "minDigit", "maxDigit", "cells", "constraints"];

pub(crate) fn is_one(object: &Map<String, Value>) -> bool {
    object
        .get("puzzle")
        .is_some_and(|puzzle| puzzle["cells"].is_array() && puzzle["constraints"].is_array())
}

pub(crate) fn read(line: u64, object: &Map<String, Value>, dialect: &mut Dialect) -> Entry {
    let json = &object["puzzle"];
    let mut findings = Vec::new();
    let puzzle = puzzle(json, &mut findings, dialect);
    let mut entry = Entry::new(line, puzzle.map_err(|fault| fault.on_line(line)));
    for (name, value) in
        json.as_object().into_iter().flatten().filter(|(_, value)| is_in_use(value))
    {
        match name.as_str() {
            "name" => add_field(&mut entry, "title", value, dialect),
            "comment" => {
                let text = text_of(value);
                entry.judge_field(name, Role::Prose, text.as_bytes(), dialect);
                entry.kept().extras().prose = Some(text);
            }
            _ if BOARD_KEYS.contains(&name.as_str()) => {}
            _ => add_field(&mut entry, name, value, dialect),
        }
    }
    for (name, value) in enabled(json).filter_map(Value::as_object).flatten() {
        if !constraints::KEYS.contains(&name.as_str()) && is_in_use(value) {
            entry.judge_field(name, role(name), text_of(value).as_bytes(), dialect);
        }
    }
    entry.add_all(findings);
    judge_cells(&mut entry, list(&json["cells"]));
    entry
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn enabled(json: &Value) -> impl Iterator<Item = &Value> + Clone {
    list(&json["constraints"]).iter().filter(|constraint| constraint["disabled"] != true)
}

fn geometry(json: &Value) -> Result<Geometry, Fault> {
    let read = |key: &str, usual: u8| match &json[key] {
        Value::Null => Ok(usual),
        value => small_number(value).ok_or_else(|| format!("{key:?} is no small whole number")),
    };
    let least = read("minDigit", 1)?;
    let geometry = match json["type"].as_str() {
        Some("custom") => {
            let grid = Geometry::new(read("height", 9)?.into(), read("width", 9)?.into());
            grid.with_values(least..=read("maxDigit", 9)?)
        }
        None | Some("sudoku") => {
            let size = read("size", 9)?;
            let greatest = read("maxDigit", size.saturating_add(least).saturating_sub(1))?;
            Geometry::square(size.into()).with_values(least..=greatest)
        }
        Some(other) => return Err(format!("SudokuMaker's type {other:?} is not supported").into()),
    };
    geometry.check()?;
    Ok(geometry)
}

fn puzzle(
    json: &Value,
    findings: &mut Vec<Finding>,
    dialect: &mut Dialect,
) -> Result<Puzzle, Fault> {
    let geometry = geometry(json)?;
    let all = Vec::from_iter(enabled(json));
    let mut plan = Rules::on(geometry.clone()).variant(Variant::Latin);
    if json["type"] == "custom"
        && !all.iter().any(|constraint| constraint["type"] == ROWS_AND_COLUMNS)
    {
        plan = plan.variant(Variant::NoLines);
    }
    // Some rules speak of the regions, so those come first.
    let (regions, others): (Vec<&Value>, _) =
        all.iter().partition(|constraint| constraint["type"] == REGIONS);
    for constraint in regions.into_iter().chain(others) {
        plan = add(plan, constraint, &all, findings)?;
    }
    let mut puzzle = Puzzle::empty(&dialect.rules(plan)?);
    let cells = list(&json["cells"]);
    if cells.len() > geometry.cell_count() {
        return Err(format!(
            "there are {} cells, but the grid has {}",
            cells.len(),
            geometry.cell_count()
        )
        .into());
    }
    for (place, cell) in geometry.cells().zip(cells).filter(|(_, cell)| is_in_use(&cell["given"])) {
        if !cell["value"].is_null() {
            let value = small_number(&cell["value"])
                .ok_or_else(|| format!("{place} has a given that is no value"))?;
            puzzle.set(place, Some(value))?;
        } else if number(&cell["candidates"]) > Some(0) {
            findings.push(Finding::of_key("candidates", Kind::Unsupported));
        }
    }
    Ok(puzzle)
}

fn add(
    plan: RulesBuilder,
    constraint: &Value,
    all: &[&Value],
    findings: &mut Vec<Finding>,
) -> Result<RulesBuilder, Fault> {
    let kind = number(&constraint["type"]).ok_or("a constraint has no type")?;
    let finding = match kind {
        1000 => Finding::of_key(
            constraint["definition"]["name"].as_str().unwrap_or("JavaScript"),
            Kind::Unsupported,
        ),
        2000..=2002 => Finding::of_key("drawings", Kind::Drawing),
        ROWS_AND_COLUMNS if is_in_use(&constraint["areas"]) => {
            Finding::of_key("areas", Kind::Unsupported)
        }
        // The givens, and fog.
        0 | ROWS_AND_COLUMNS | 4000 | 4001 => return Ok(plan),
        _ if constraints::is_known(kind) => {
            let name =
                constraint["name"].as_str().map(|name| format!(" {name:?}")).unwrap_or_default();
            let cause = format!(
                "SudokuMaker's rule{name} of type {kind} has a field that is missing, out of range, or in a form that is not supported"
            );
            return Ok(constraints::add(plan, kind, constraint, all).ok_or(cause)?);
        }
        _ => Finding::of_key(&format!("type {kind}"), Kind::Unsupported),
    };
    findings.push(finding);
    Ok(plan)
}

/// A value that is no given is the setter's solution if every cell has one, and else a part of somebody's work.
fn judge_cells(entry: &mut Entry, cells: &[Value]) {
    if cells.iter().any(|cell| is_in_use(&cell["colors"]) && cell["colors"] != 0) {
        entry.add(Finding::of_key(SHADING, Kind::Drawing));
    }
    if cells.iter().all(|cell| cell["value"].is_null() || is_in_use(&cell["given"])) {
        return;
    }
    match entry.puzzle().and_then(|puzzle| solution(cells, puzzle)) {
        Some(solution) => entry.state_solution(Ok(solution)),
        None => entry.add(Finding::of_key(ENTRIES, Kind::NoRule)),
    }
}

fn solution(cells: &[Value], puzzle: &Puzzle) -> Option<Grid> {
    let code = |cell: &Value| puzzle.givens().geometry().code(small_number(&cell["value"])?);
    let codes = cells.iter().map(code).collect::<Option<Vec<u8>>>()?;
    Some(Puzzle::new(puzzle.rules(), &codes).ok()?.givens)
}
