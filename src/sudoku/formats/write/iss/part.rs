//! One part of an ISS string, such as `.Thermo~R1C1~R1C2`, and how the parts are joined.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use crate::sudoku::formats::iss::{key_of_pairs, line_digit, placed_clues};
use crate::sudoku::grid::Cell;
use crate::sudoku::grid::digits::{self, Digits};

/// A type and its arguments.
pub(super) struct Part {
    name: &'static str,
    arguments: Vec<String>,
}

impl Part {
    pub fn new(name: &'static str) -> Self {
        Self { name, arguments: Vec::new() }
    }

    /// Adds an argument.
    pub fn with(mut self, argument: impl Display) -> Self {
        self.arguments.push(argument.to_string());
        self
    }

    /// Adds an argument for each cell.
    pub fn on(mut self, cells: &[Cell]) -> Self {
        self.arguments.extend(cells.iter().copied().map(cell_name));
        self
    }

    /// The start of a `Pair` or a `PairX` that allows these pairs of values.
    pub fn relation(name: &'static str, pairs: &[(u8, u8)], side: usize) -> Self {
        Self::new(name).with(key_of_pairs(pairs.iter().copied(), side)).with("_")
    }

    /// The start of a `Sum`. Without factors, all are 1.
    pub fn sum(total: i32, factors: &[i32]) -> Self {
        if factors.iter().all(|&factor| factor == 1) {
            return Self::new("Sum").with(total);
        }
        Self::new("Sum").with(format!("{total}_=_{}", list(factors)))
    }

    /// The candidates of the cells, in reading order. `None` if every cell may hold every value.
    pub fn givens(allowed: &[Digits], side: usize) -> Option<Self> {
        let mut part = Self::new("");
        for (cell, &candidates) in Cell::all(side).zip(allowed) {
            let name = cell_name(cell);
            if candidates == 0 {
                // ISS intersects what is given for one cell, so two different givens leave no value.
                part = part.with(format!("{name}_1")).with(format!("{name}_2"));
            } else if candidates != digits::all(side) {
                part = part.with(format!("{name}_{}", list(digits::values(candidates))));
            }
        }
        if part.arguments.is_empty() { None } else { Some(part) }
    }

    /// Where this part has clues of which ISS keeps only one at each place.
    fn places(&self) -> Vec<String> {
        let arguments = Vec::from_iter(self.arguments.iter().map(String::as_str));
        placed_clues(self.name, &arguments).into_iter().map(|clue| clue.place).collect()
    }
}

impl Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, ".{}", self.name)?;
        for argument in &self.arguments {
            write!(f, "~{argument}")?;
        }
        Ok(())
    }
}

/// The whole string. Clues that share a place get a group each, in which ISS keeps them all.
pub(super) fn join(parts: &[Part]) -> String {
    let mut clues_at = BTreeMap::new();
    for place in parts.iter().flat_map(Part::places) {
        *clues_at.entry(place).or_insert(0) += 1;
    }
    let mut text = String::new();
    for part in parts {
        if part.places().iter().any(|place| clues_at[place] > 1) {
            text += &format!(".And{part}.End");
        } else {
            text += &part.to_string();
        }
    }
    text
}

/// Numbers as one argument.
pub(super) fn list(numbers: impl IntoIterator<Item = impl Display>) -> String {
    Vec::from_iter(numbers.into_iter().map(|number| number.to_string())).join("_")
}

fn cell_name(cell: Cell) -> String {
    format!("R{}C{}", line_digit(cell.row), line_digit(cell.column))
}
