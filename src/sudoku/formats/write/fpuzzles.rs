//! The JSON of f-puzzles, which SudokuPad loads too.

use serde_json::{Value, json};

use crate::sudoku::grid::Cell;
use crate::sudoku::model::Puzzle;
use crate::sudoku::rules::{Rule, Rules, SWITCHES, Variant, windows};

impl Puzzle {
    /// The puzzle and its rules as the JSON of f-puzzles, on one line.
    ///
    /// ```
    /// let puzzle: quadrille::sudoku::Puzzle = "1............... rules=diagonal".parse()?;
    /// assert_eq!(puzzle.to_fpuzzles().parse(), Ok(puzzle));
    /// # Ok::<(), quadrille::ParseError>(())
    /// ```
    pub fn to_fpuzzles(&self) -> String {
        self.fpuzzles_object().to_string()
    }

    pub(crate) fn fpuzzles_object(&self) -> Value {
        let side = self.givens().side();
        let cells = Vec::from_iter(Cell::all(side).map(|cell| self.fpuzzles_cell(cell)));
        let mut object = json!({ "size": side, "grid": Vec::from_iter(cells.chunks(side)) });
        add_rules(&mut object, self.rules());
        object
    }

    fn fpuzzles_cell(&self, place: Cell) -> Value {
        let (rules, given) = (self.rules(), self.givens().get(place));
        let marks = Vec::from_iter(self.allowed(place));
        if marks.is_empty() {
            // f-puzzles cannot say that there is no candidate, so the reader knows this very cell.
            return json!({ "value": 1, "given": true, "givenPencilMarks": [2], "region": rules.region(place) });
        }
        let mut cell = given.map_or(json!({}), |value| json!({ "value": value, "given": true }));
        if rules.plan().regions != Rules::builder(rules.side()).regions {
            cell["region"] = rules.region(place).into();
        }
        if marks.len() < rules.side() && given.is_none() {
            cell["givenPencilMarks"] = marks.into();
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
/// assert_eq!(fpuzzles_link(&puzzle.to_fpuzzles()).parse(), Ok(puzzle));
/// # Ok::<(), quadrille::ParseError>(())
/// ```
pub fn fpuzzles_link(json: &str) -> String {
    format!("https://www.f-puzzles.com/?load={}", lz_str::compress_to_base64(json))
}

fn add_rules(object: &mut Value, rules: &Rules) {
    let name = |cell: &Cell| cell.to_string().to_uppercase();
    let set = |cells: &[Cell]| json!({ "cells": Vec::from_iter(cells.iter().map(name)) });
    for (key, _) in SWITCHES.iter().filter(|switch| rules.has(switch.1)) {
        object[key] = true.into();
    }
    let [mut regions, mut cages, mut odd, mut even, mut drawn] = [const { Vec::new() }; 5];
    for rule in rules.iter() {
        match rule {
            Rule::ExtraRegion { cells } => regions.push(set(cells)),
            Rule::Named(Variant::Windoku) => {
                regions.extend(windows(rules.side()).iter().flatten().map(|cells| set(cells)));
            }
            Rule::Named(variant) => {
                debug_assert!(SWITCHES.iter().any(|switch| switch.1 == *variant))
            }
            Rule::Odd(cell) => odd.push(json!({ "cell": name(cell) })),
            Rule::Even(cell) => even.push(json!({ "cell": name(cell) })),
            Rule::Cage { cells, sum } => {
                let mut cage = set(cells);
                // A sum of 0 would be read as none, and no cage has a sum of 0 or of this.
                if let Some(sum) = sum.map(|sum| if sum == 0 { u32::MAX } else { sum }) {
                    cage["value"] = sum.to_string().into();
                }
                cages.push(cage);
            }
            Rule::RootCage { cells, root } => {
                let mut cage = set(cells);
                for (key, value) in [
                    ("value", &*format!("DR{root}")),
                    ("outlineC", "#000000"),
                    ("fontC", "#000000"),
                ] {
                    cage[key] = value.into();
                }
                drawn.push(cage);
            }
        }
    }
    for (key, list) in [
        ("extraregion", regions),
        ("killercage", cages),
        ("odd", odd),
        ("even", even),
        ("cage", drawn),
    ] {
        if !list.is_empty() {
            object[key] = list.into();
        }
    }
}
