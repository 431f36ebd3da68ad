//! The keys for lines, dots and clues outside the grid.

use serde_json::Value;

use super::{Leftovers, is_in_use, number, small_number};
use crate::sudoku::formats::fpuzzles::{DIRECTIONS, INDEXERS, LINES};
use crate::sudoku::grid::{Cell, Geometry};
use crate::sudoku::rules::{Edge, Figure, diagonal_step, ray};

const OUTSIDE: [&str; 4] = ["sandwichsum", "xsum", "skyscraper", "littlekillersum"];
const OTHERS: [&str; 12] = [
    "lockout",
    "whispers",
    "germanwhispers",
    "dutchwhispers",
    "arrow",
    "difference",
    "ratio",
    "xv",
    "minimum",
    "maximum",
    "clone",
    "quadruple",
];

type Figures = Vec<(Figure, Vec<Cell>)>;

pub(super) fn is_key(key: &str) -> bool {
    let is_plain_figure = LINES.iter().chain(&INDEXERS).any(|(name, _)| *name == key);
    is_plain_figure || OUTSIDE.contains(&key) || OTHERS.contains(&key)
}

/// The figures of one entry, unless it is malformed.
pub(super) fn read(
    key: &str,
    entry: &Value,
    side: usize,
    leftovers: &mut Leftovers<'_>,
) -> Option<Figures> {
    entry.as_object()?;
    let value = |usual: usize| {
        if is_in_use(&entry["value"]) { small_number(&entry["value"]) } else { Some(usual as u8) }
    };
    let on_lines =
        |kind: Figure| Some(lines(entry)?.into_iter().map(|line| (kind.clone(), line)).collect());
    let on_cells = |kind: Figure| Some(vec![(kind, cells(&entry["cells"])?)]);
    if let Some((_, kind)) = LINES.iter().find(|(name, _)| *name == key) {
        return on_lines(kind.clone());
    }
    if let Some((_, kind)) = INDEXERS.iter().find(|(name, _)| *name == key) {
        return Some(
            cells(&entry["cells"])?.into_iter().map(|cell| (kind.clone(), vec![cell])).collect(),
        );
    }
    if OUTSIDE.contains(&key) {
        let Some(clue) = number(&entry["value"]) else {
            if is_in_use(&entry["value"]) && entry["value"] != "?" {
                leftovers.add_label("the label of a clue outside the grid");
            }
            return Some(Vec::new());
        };
        return outside(key, entry, clue.try_into().ok()?, side);
    }
    match key {
        "whispers" | "germanwhispers" => on_lines(Figure::Whisper(value(side.div_ceil(2))?)),
        "dutchwhispers" => on_lines(Figure::Whisper(value(side.div_ceil(2).saturating_sub(1))?)),
        "lockout" => on_lines(Figure::Lockout(value(side / 2)?)),
        "arrow" => arrows(entry),
        "difference" => on_cells(Figure::Difference(value(1)?)),
        "ratio" => on_cells(Figure::Ratio(value(2)?)),
        "xv" if !is_in_use(&entry["value"]) => Some(Vec::new()),
        "xv" => match entry["value"].as_str()? {
            "X" | "x" => on_cells(Figure::X),
            "V" | "v" => on_cells(Figure::V),
            _ => None,
        },
        "minimum" => Some(vec![(Figure::Minimum, vec![cell(&entry["cell"])?])]),
        "maximum" => Some(vec![(Figure::Maximum, vec![cell(&entry["cell"])?])]),
        "clone" => clone(entry),
        "quadruple" if !is_in_use(&entry["values"]) => Some(Vec::new()),
        "quadruple" => {
            let values = entry["values"].as_array()?;
            on_cells(Figure::Quadruple(values.iter().map(small_number).collect::<Option<_>>()?))
        }
        _ => None,
    }
}

/// An arrow for each shaft that leaves the bulb.
fn arrows(entry: &Value) -> Option<Figures> {
    let bulb = cells(&entry["cells"])?;
    let shafts = if entry["lines"].is_null() { Vec::new() } else { lines(entry)? };
    let mut arrows = Figures::new();
    for shaft in shafts.iter().filter(|shaft| shaft.len() > 1) {
        let kind = Figure::Arrow(bulb.len().try_into().ok()?);
        arrows.push((kind, [&bulb, &shaft[1..]].concat()));
    }
    Some(arrows)
}

fn clone(entry: &Value) -> Option<Figures> {
    let original = cells(&entry["cells"])?;
    let copy = cells(&entry["cloneCells"])?;
    if original.len() != copy.len() {
        return None;
    }
    if original.is_empty() {
        return Some(Vec::new());
    }
    Some(vec![(Figure::Clone, [original, copy].concat())])
}

fn cell(name: &Value) -> Option<Cell> {
    Cell::named(name.as_str()?)
}

fn cells(names: &Value) -> Option<Vec<Cell>> {
    names.as_array()?.iter().map(cell).collect()
}

fn lines(entry: &Value) -> Option<Vec<Vec<Cell>>> {
    entry["lines"].as_array()?.iter().filter(|line| is_in_use(line)).map(cells).collect()
}

fn outside(key: &str, entry: &Value, clue: u32, side: usize) -> Option<Figures> {
    // Here rows and columns are from 1, so that 0 is outside.
    let (row, column) = entry["cell"].as_str()?.strip_prefix(['R', 'r'])?.split_once(['C', 'c'])?;
    let place = Cell::new(row.parse().ok()?, column.parse().ok()?);
    let kind = match key {
        "sandwichsum" => Figure::Sandwich(clue),
        "xsum" => Figure::XSum(clue),
        "skyscraper" => Figure::Skyscraper(clue.try_into().ok()?),
        _ if clue == 0 => return Some(Vec::new()),
        _ => return little_killer(entry, place, clue, side),
    };
    let edge = match (place.row.checked_sub(1), place.column.checked_sub(1)) {
        (None, Some(column)) => Edge::Top(column),
        (Some(row), None) => Edge::Left(row),
        (Some(row), Some(column)) if row == side => Edge::Bottom(column),
        (Some(row), Some(column)) if column == side => Edge::Right(row),
        _ => return None,
    };
    Some(vec![(kind, edge.cells(&Geometry::square(side)))])
}

/// The diagonal of a clue at `place`, whose rows and columns are from 1.
fn little_killer(entry: &Value, place: Cell, clue: u32, side: usize) -> Option<Figures> {
    let inside = |cell: Cell| cell.moved(-1, -1).filter(|moved| moved.index(side).is_some());
    let &(_, (down, across)) = DIRECTIONS.iter().find(|(name, _)| entry["direction"] == *name)?;
    let first = inside(place).or_else(|| inside(place.moved(down, across)?))?;
    let geometry = Geometry::square(side);
    let cells = ray(first, (down, across), &geometry);
    // From inside the grid it need not be a whole diagonal.
    let kind = match diagonal_step(&cells, &geometry) {
        Some(_) => Figure::LittleKiller(clue),
        None => Figure::Sum(clue.try_into().ok()?, Vec::new()),
    };
    Some(vec![(kind, cells)])
}
