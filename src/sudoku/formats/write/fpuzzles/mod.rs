//! The JSON of f-puzzles, which SudokuPad loads too.

mod drawings;

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::WriteError;
use crate::sudoku::formats::fpuzzles::{DIRECTIONS, INDEXERS, LINES, NOTE, SWITCHES};
use crate::sudoku::grid::{Cell, Geometry};
use crate::sudoku::model::Puzzle;
use crate::sudoku::rules::{
    Edge, Figure, Rule, Rules, Shape, Variant, diagonal_step, each_once, is_square, windows,
};

const FORM: &str = "f-puzzles";

/// A key, with an entry of its list or `true`.
type Entry = (&'static str, Value);

impl Puzzle {
    /// The puzzle and its rules as the JSON of f-puzzles, on one line, with drawings of the rules that
    /// SudokuPad would not show.
    ///
    /// ```
    /// let puzzle: quadrille::sudoku::Puzzle = "1............... rules=diagonal".parse()?;
    /// assert_eq!(puzzle.to_fpuzzles()?.parse(), Ok(puzzle));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If f-puzzles or SudokuPad would get another puzzle: there is no key for some rules, one clue
    /// would hide another, or a cell has no candidate. The error names them.
    pub fn to_fpuzzles(&self) -> Result<String, WriteError> {
        self.check_fit_for_fpuzzles()?;
        Ok(self.to_json())
    }

    /// Any puzzle as JSON on one line that quadrille reads back. It is the
    /// [JSON of f-puzzles](Self::to_fpuzzles), with one more key for the rules that have none there.
    /// Other programs skip that key, and so may get another puzzle. A puzzle whose geometry is not
    /// [usual](Geometry::is_usual) is an object with its [line](Self::to_line) and its rule string instead.
    pub fn to_json(&self) -> String {
        self.fpuzzles_object().to_string()
    }

    fn check_fit_for_fpuzzles(&self) -> Result<(), WriteError> {
        let rules = self.rules();
        WriteError::of_geometry(FORM, rules.geometry())?;
        WriteError::of_rules(FORM, rules.iter().filter(|rule| entries(rule, rules).is_none()))?;
        let refusal = |what: String| Err(WriteError { form: FORM, what });
        let mut clues = BTreeMap::new();
        for rule in rules.iter() {
            let Some(place) = place_of(rule, rules.geometry()) else { continue };
            if let Some(earlier) = clues.insert(place, rule) {
                return refusal(format!("two clues in one place: {earlier} and {rule}"));
            }
        }
        match self.givens().cells().find(|&cell| self.allowed(cell).next().is_none()) {
            Some(cell) => refusal(format!("a cell without a candidate, as {cell} is")),
            None => Ok(()),
        }
    }

    pub(crate) fn fpuzzles_object(&self) -> Value {
        if !self.givens().is_usual() {
            return json!({ "puzzle": self.to_line(), "rules": self.rules().to_string() });
        }
        let side = self.givens().side();
        let cells = Vec::from_iter(Cell::all(side).map(|cell| self.fpuzzles_cell(cell)));
        let mut object = json!({ "size": side, "grid": Vec::from_iter(cells.chunks(side)) });
        add_rules(&mut object, self.rules());
        object
    }

    fn fpuzzles_cell(&self, place: Cell) -> Value {
        let rules = self.rules();
        let given = self.givens().get(place);
        let marks = Vec::from_iter(self.allowed(place));
        if marks.is_empty() {
            // f-puzzles cannot say that there is no candidate, so the reader knows this very cell.
            return json!({ "value": 1, "given": true, "givenPencilMarks": [2], "region": rules.region(place) });
        }
        let mut cell = given.map_or(json!({}), |value| json!({ "value": value, "given": true }));
        if !rules.plan().has_usual_regions() {
            cell["region"] = rules.region(place).into();
        }
        if marks.len() < rules.side() && given.is_none() {
            cell["givenPencilMarks"] = marks.clone().into();
            // SudokuPad shows only these.
            cell["centerPencilMarks"] = marks.into();
        }
        cell
    }
}

/// A link that opens the [JSON of f-puzzles](Puzzle::to_fpuzzles) there. SudokuPad takes it too.
///
/// ```
/// use quadrille::sudoku::{Puzzle, fpuzzles_link};
///
/// let puzzle: Puzzle = "1............... rules=diagonal".parse()?;
/// assert_eq!(fpuzzles_link(&puzzle.to_fpuzzles()?).parse(), Ok(puzzle));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn fpuzzles_link(json: &str) -> String {
    format!("https://www.f-puzzles.com/?load={}", lz_str::compress_to_base64(json))
}

/// These keys come right after the switches, in this order.
const FIRST_KEYS: [&str; 5] = ["extraregion", "killercage", "odd", "even", "cage"];

fn add_rules(object: &mut Value, rules: &Rules) {
    let mut all = Vec::new();
    let mut foreign = Vec::new();
    for rule in rules.iter() {
        match entries(rule, rules) {
            Some(entries) => all.extend(entries),
            None => foreign.push(rule.to_string()),
        }
    }
    let leading_keys = Vec::from_iter(SWITCHES.iter().map(|&(key, _)| key).chain(FIRST_KEYS));
    all.sort_by_cached_key(|(key, _)| {
        leading_keys.iter().position(|leading| leading == key).unwrap_or(leading_keys.len())
    });
    for (key, entry) in all {
        if entry == Value::Bool(true) {
            object[key] = entry;
        } else if let Value::Array(list) = &mut object[key] {
            list.push(entry);
        } else {
            object[key] = json!([entry]);
        }
    }
    if !foreign.is_empty() {
        object[NOTE] = foreign.join(",").into();
    }
}

fn name(cell: Cell) -> String {
    cell.to_string().to_uppercase()
}

fn names(cells: &[Cell]) -> Value {
    cells.iter().copied().map(name).collect()
}

/// The name of the cell outside the grid in which a figure's clue stands, if it is such a clue.
fn outside_cell(kind: &Figure, cells: &[Cell], geometry: &Geometry) -> Option<String> {
    let (down, across) = match kind.shape() {
        Shape::Sight => Edge::of(cells, geometry)?.step(),
        Shape::Diagonal => diagonal_step(cells, geometry)?,
        _ => return None,
    };
    let row = cells[0].row as isize + 1 - down;
    let column = cells[0].column as isize + 1 - across;
    Some(format!("R{row}C{column}"))
}

/// The edge, the corner or the cell outside the grid that a clue fills.
fn place_of(rule: &Rule, geometry: &Geometry) -> Option<String> {
    let Rule::Figure { kind, cells } = rule else { return None };
    if kind.shape() == Shape::Dot || matches!(kind, Figure::Quadruple(_)) {
        return Some(names(cells).to_string());
    }
    outside_cell(kind, cells, geometry)
}

/// The entries that say a rule and show it. `None` if no key says just the same.
fn entries(rule: &Rule, rules: &Rules) -> Option<Vec<Entry>> {
    let set = |cells: &[Cell]| json!({ "cells": names(cells) });
    let has_dots = || rules.plan().figures().any(|(kind, _)| kind.is_kropki_dot());
    let entry = match rule {
        Rule::ExtraRegion { cells } => ("extraregion", set(cells)),
        Rule::Named(Variant::Windoku) => {
            let windows = windows(rules.side()).unwrap_or_default();
            return Some(windows.iter().map(|cells| ("extraregion", set(cells))).collect());
        }
        Rule::Named(Variant::NegativeRatio) => ("negative", "ratio".into()),
        Rule::Named(Variant::NegativeXv) => ("negative", "xv".into()),
        Rule::Named(Variant::AntiConsecutive) if !has_dots() => ("nonconsecutive", true.into()),
        Rule::Named(variant) => {
            let &(key, _) = SWITCHES.iter().find(|(_, switched)| switched == variant)?;
            (key, true.into())
        }
        Rule::Odd(cell) => ("odd", json!({ "cell": name(*cell) })),
        Rule::Even(cell) => ("even", json!({ "cell": name(*cell) })),
        Rule::Cage { cells, sum: None } => ("killercage", set(cells)),
        // Readers take a sum of 0 for none, and skip a cage without cells.
        Rule::Cage { sum: Some(0), .. } => return None,
        Rule::Cage { cells, .. } | Rule::RootCage { cells, .. } if cells.is_empty() => return None,
        Rule::Cage { cells, sum: Some(sum) } => {
            ("killercage", json!({ "cells": names(cells), "value": sum.to_string() }))
        }
        Rule::RootCage { cells, root } => (
            "cage",
            json!({ "cells": names(cells), "value": format!("DR{root}"), "outlineC": "#000000", "fontC": "#000000" }),
        ),
        Rule::AnyOf { .. } => return None,
        // This whisper forbids nothing, and readers refuse its gap.
        Rule::Figure { kind: Figure::Whisper(0), .. } => return Some(Vec::new()),
        Rule::Figure { kind, cells } => {
            let mut entries = vec![figure(kind, cells, rules.geometry())?];
            entries.extend(drawings::of(kind, cells, rules));
            return Some(entries);
        }
    };
    Some(vec![entry])
}

fn figure(kind: &Figure, cells: &[Cell], geometry: &Geometry) -> Option<Entry> {
    use Figure::*;
    let key = |keys: &[(&'static str, Figure)]| {
        keys.iter().find(|(_, figure)| figure == kind).map(|&(key, _)| key)
    };
    let dot = |value: &dyn ToString| json!({ "cells": names(cells), "value": value.to_string() });
    let outside = |value: u32| {
        Some(json!({ "cell": outside_cell(kind, cells, geometry)?, "value": value.to_string() }))
    };
    Some(match *kind {
        // A dot is on an edge, and a quadruple on a corner with room for four values.
        Difference(_) | Ratio(_) | X | V if !cells[0].touches(cells[1]) => return None,
        Quadruple(ref values) if !is_square(cells) || values.len() > 4 => return None,
        // Readers refuse these numbers, or take them for none.
        Difference(0) => return None,
        Whisper(gap) if usize::from(gap) >= geometry.value_count() => return None,
        // A cell that came twice would have to differ from itself.
        Renban | Nabner => (key(&LINES)?, json!({ "lines": [names(&each_once(cells))] })),
        Thermo | SlowThermo | Palindrome | Between | RegionSum | Entropic | Modular(_)
        | DoubleArrow | Zipper => (key(&LINES)?, json!({ "lines": [names(cells)] })),
        RowIndex | ColumnIndex | BoxIndex => (key(&INDEXERS)?, json!({ "cells": names(cells) })),
        Whisper(gap) => ("whispers", json!({ "lines": [names(cells)], "value": gap.to_string() })),
        Lockout(gap @ 1..) => {
            ("lockout", json!({ "lines": [names(cells)], "value": gap.to_string() }))
        }
        Arrow(bulb) => {
            let (bulb, shaft) = cells.split_at(bulb.into());
            let line = [&[nearest(bulb, shaft[0])], shaft].concat();
            ("arrow", json!({ "cells": names(bulb), "lines": [names(&line)] }))
        }
        Difference(1) => ("difference", json!({ "cells": names(cells) })),
        Ratio(2) => ("ratio", json!({ "cells": names(cells) })),
        Difference(gap) => ("difference", dot(&gap)),
        Ratio(ratio) => ("ratio", dot(&ratio)),
        X => ("xv", dot(&"X")),
        V => ("xv", dot(&"V")),
        Minimum => ("minimum", json!({ "cell": name(cells[0]) })),
        Maximum => ("maximum", json!({ "cell": name(cells[0]) })),
        Clone => {
            let (cells, clones) = cells.split_at(cells.len() / 2);
            ("clone", json!({ "cells": names(cells), "cloneCells": names(clones) }))
        }
        Quadruple(ref values) => ("quadruple", json!({ "cells": names(cells), "values": values })),
        Sandwich(sum) => ("sandwichsum", outside(sum)?),
        XSum(sum) => ("xsum", outside(sum)?),
        Skyscraper(seen) => ("skyscraper", outside(seen.into())?),
        LittleKiller(sum @ 1..) => {
            let step = diagonal_step(cells, geometry)?;
            let (direction, _) = DIRECTIONS.iter().find(|(_, known)| *known == step)?;
            let clue = json!({
                "cell": outside_cell(kind, cells, geometry)?,
                "cells": names(cells),
                "direction": direction,
                "value": sum.to_string(),
            });
            ("littlekillersum", clue)
        }
        Lockout(0) | SumLine(_) | SumLoop(_) | ValueIndex | Pairs(_) | AllPairs(_) | Regex(_)
        | Greater | SameValues(_) | AtLeast(_) | Exactly(_) | LookAndSay(_) | Sum(..)
        | EqualSums(_) | Lunchbox(_) | Rellik(_) | Equality | CountingCircles | CountDistinct
        | HiddenSkyscraper(_) | NumberedRoom(_) | LittleKiller(0) | OneOf(_) | Product(_)
        | Subtraction(_) | Quotient(_) | Sequence | Nfa(..) | Rank(_) | Connected(..)
        | Doppelganger | Chaos(_) | ChaosArrow(..) | ChaosCount(_) => return None,
    })
}

/// The cell of a bulb from which its shaft sets out.
pub(super) fn nearest(bulb: &[Cell], first: Cell) -> Cell {
    let distance = |cell: &Cell| {
        cell.row.abs_diff(first.row).pow(2) + cell.column.abs_diff(first.column).pow(2)
    };
    bulb.iter().copied().min_by_key(distance).unwrap_or(first)
}
