//! The keys for lines, dots and clues outside the grid.

use serde_json::Value;

use super::{Spare, is_in_use, number, small_number};
use crate::sudoku::formats::fpuzzles::{DIRECTIONS, INDEXERS, LINES};
use crate::sudoku::grid::Cell;
use crate::sudoku::rules::{Edge, Figure, diagonal_step, ray};

const OUTSIDE: [&str; 4] = ["sandwichsum", "xsum", "skyscraper", "littlekillersum"];
const OTHERS: [&str; 11] = [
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
    LINES
        .iter()
        .chain(&INDEXERS)
        .map(|own| own.0)
        .chain(OUTSIDE)
        .chain(OTHERS)
        .any(|own| own == key)
}

/// The figures of one entry, unless it is malformed.
pub(super) fn read(
    key: &str,
    entry: &Value,
    side: usize,
    spare: &mut Spare<'_>,
) -> Option<Figures> {
    entry.as_object()?;
    let value = |usual: usize| {
        if is_in_use(&entry["value"]) { small_number(&entry["value"]) } else { Some(usual as u8) }
    };
    let on_lines =
        |kind: Figure| Some(lines(entry)?.into_iter().map(|line| (kind.clone(), line)).collect());
    let on_cells = |kind: Figure| Some(vec![(kind, cells(&entry["cells"])?)]);
    if let Some((_, kind)) = LINES.iter().find(|own| own.0 == key) {
        return on_lines(kind.clone());
    } else if let Some((_, kind)) = INDEXERS.iter().find(|own| own.0 == key) {
        return Some(
            cells(&entry["cells"])?.into_iter().map(|cell| (kind.clone(), vec![cell])).collect(),
        );
    } else if OUTSIDE.contains(&key) {
        let Some(clue) = number(&entry["value"]) else {
            if is_in_use(&entry["value"]) && entry["value"] != "?" {
                spare.add_label("the label of a clue outside the grid");
            }
            return Some(Vec::new());
        };
        return outside(key, entry, clue.try_into().ok()?, side);
    }
    match key {
        "whispers" | "germanwhispers" => on_lines(Figure::Whisper(value(side.div_ceil(2))?)),
        "dutchwhispers" => on_lines(Figure::Whisper(value(side.div_ceil(2).saturating_sub(1))?)),
        "arrow" => {
            let bulb = cells(&entry["cells"])?;
            let shafts = if entry["lines"].is_null() { Vec::new() } else { lines(entry)? };
            let arrow = |line: &Vec<Cell>| {
                Some((Figure::Arrow(bulb.len().try_into().ok()?), [&bulb, &line[1..]].concat()))
            };
            shafts.iter().filter(|line| line.len() > 1).map(arrow).collect()
        }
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
        "clone" => {
            let halves = [cells(&entry["cells"])?, cells(&entry["cloneCells"])?];
            let clone = (!halves[0].is_empty()).then(|| (Figure::Clone, halves.concat()));
            (halves[0].len() == halves[1].len()).then(|| Vec::from_iter(clone))
        }
        "quadruple" if !is_in_use(&entry["values"]) => Some(Vec::new()),
        "quadruple" => on_cells(Figure::Quadruple(
            entry["values"].as_array()?.iter().map(small_number).collect::<Option<_>>()?,
        )),
        _ => None,
    }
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
    let inside = |cell: Cell| cell.moved(-1, -1).filter(|own| own.index(side).is_some());
    let kind = match key {
        "sandwichsum" => Figure::Sandwich(clue),
        "xsum" => Figure::XSum(clue),
        "skyscraper" => Figure::Skyscraper(clue.try_into().ok()?),
        _ if clue == 0 => return Some(Vec::new()),
        _ => {
            let &(_, step) = DIRECTIONS.iter().find(|own| entry["direction"] == own.0)?;
            let first = inside(place).or_else(|| inside(place.moved(step.0, step.1)?))?;
            let cells = ray(first, step, side);
            // From inside the grid it need not be a whole diagonal.
            let kind = match diagonal_step(&cells, side) {
                Some(_) => Figure::LittleKiller(clue),
                None => Figure::Sum(clue.try_into().ok()?, Vec::new()),
            };
            return Some(vec![(kind, cells)]);
        }
    };
    let edge = match (place.row.checked_sub(1), place.column.checked_sub(1)) {
        (None, Some(column)) => Edge::Top(column),
        (Some(row), None) => Edge::Left(row),
        (Some(row), Some(column)) if row == side => Edge::Bottom(column),
        (Some(row), Some(column)) if column == side => Edge::Right(row),
        _ => return None,
    };
    Some(vec![(kind, edge.cells(side))])
}
