//! Puzzles in the form that the page edits.

use std::collections::BTreeMap;

use quadrille::sudoku::{Alphabet, Cell, Doubt, Geometry, Puzzle, Rules, RulesBuilder, Variant};
use serde::{Deserialize, Serialize};

use crate::Failure;

/// A puzzle in parts. A cell goes by its place in reading order.
#[derive(Clone, Serialize, Deserialize)]
pub struct Draft {
    shape: Shape,
    pub alphabet: Symbols,
    pub position: Position,
    /// Of the cells of the grid. None at all stand for the usual boxes.
    regions: Vec<Option<u16>>,
    /// Each rule as its part of a rule string.
    pub rules: Vec<String>,
    pub about: About,
    /// Prose or drawings that came with it and may be rules.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub doubt: Option<Doubt>,
}

/// The words that go with a puzzle. No answer depends on them.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct About {
    pub title: String,
    pub author: String,
    pub prose: String,
    /// The names of what its file had and the puzzle lacks, beside those of a doubt.
    pub left_out: Vec<String>,
}

/// The values and the pencil marks on a board.
#[derive(Clone, Serialize, Deserialize)]
pub struct Position {
    values: Vec<Option<u8>>,
    /// The cells that pencil marks restrict, each with the values that it allows.
    marks: BTreeMap<String, Vec<u8>>,
}

/// A [`Geometry`].
#[derive(Clone, Serialize, Deserialize)]
struct Shape {
    rows: usize,
    columns: usize,
    least: u8,
    greatest: u8,
    /// The row and the column of each.
    holes: Vec<(usize, usize)>,
    /// The number of cells and of columns of each group of extra cells.
    extra: Vec<(usize, usize)>,
}

/// An [`Alphabet`].
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Symbols {
    Digits,
    Hex,
    Letters,
    Numbers,
}

impl Draft {
    pub fn of(puzzle: &Puzzle) -> Self {
        let rules = puzzle.rules();
        let geometry = rules.geometry();
        let grid_cells = geometry.cells().filter(|cell| cell.row < geometry.rows());
        let region_of = |cell| rules.region(cell).map(|region| region as u16);
        Self {
            shape: Shape::of(geometry),
            alphabet: Symbols::of(puzzle),
            position: Position::of(puzzle),
            regions: grid_cells.map(region_of).collect(),
            rules: rules.iter().map(ToString::to_string).collect(),
            about: About::default(),
            doubt: None,
        }
    }

    /// The puzzle for a count, a rating or an analysis, which any doubt makes unknown.
    pub fn certain_puzzle(&self) -> Result<Puzzle, Failure> {
        match &self.doubt {
            Some(doubt) => Err(format!("the answer is not known; {}", doubt.reason(None)).into()),
            None => self.puzzle(),
        }
    }

    pub fn puzzle(&self) -> Result<Puzzle, Failure> {
        let mut builder = Rules::on(self.shape.geometry());
        // Choosing `latin` removes the regions that the board had.
        let is_latin = self.rules.contains(&Variant::Latin.to_string());
        if !self.regions.is_empty() && !is_latin {
            builder = builder.jigsaw(self.regions.iter().copied());
        }
        for rule in &self.rules {
            builder = builder.note(rule)?;
        }
        Ok(self.position.under(&builder.build()?)?.with_alphabet(self.alphabet.into()))
    }
}

impl Position {
    pub fn of(puzzle: &Puzzle) -> Self {
        let givens = puzzle.givens();
        let mut values = Vec::new();
        let mut marks = BTreeMap::new();
        for (index, cell) in givens.cells().enumerate() {
            let given = givens.get(cell);
            let allowed = Vec::from_iter(puzzle.allowed(cell));
            let allowed_without_marks = if given.is_some() { 1 } else { givens.side() };
            if allowed.len() < allowed_without_marks {
                marks.insert(index.to_string(), allowed);
            }
            values.push(given);
        }
        Self { values, marks }
    }

    pub fn under(&self, rules: &Rules) -> Result<Puzzle, Failure> {
        let mut puzzle = Puzzle::empty(rules);
        for (index, cell) in rules.geometry().cells().enumerate() {
            puzzle.set(cell, self.values.get(index).copied().flatten())?;
            if let Some(allowed) = self.marks.get(&index.to_string()) {
                puzzle.mark(cell, allowed)?;
            }
        }
        Ok(puzzle)
    }

    pub fn without_marks(&self) -> Self {
        Self { values: self.values.clone(), marks: BTreeMap::new() }
    }
}

impl Shape {
    fn of(geometry: &Geometry) -> Self {
        let mut holes = Vec::new();
        for row in 0..geometry.rows() {
            for column in 0..geometry.columns() {
                if geometry.index(Cell::new(row, column)).is_none() {
                    holes.push((row, column));
                }
            }
        }
        let mut extra = Vec::new();
        for cells in geometry.extra_groups() {
            let columns = cells.iter().filter(|cell| cell.row == cells[0].row).count();
            extra.push((cells.len(), columns));
        }
        Self {
            rows: geometry.rows(),
            columns: geometry.columns(),
            least: *geometry.values().start(),
            greatest: *geometry.values().end(),
            holes,
            extra,
        }
    }

    fn geometry(&self) -> Geometry {
        let holes = self.holes.iter().map(|&(row, column)| Cell::new(row, column));
        let mut geometry = Geometry::new(self.rows, self.columns)
            .with_values(self.least..=self.greatest)
            .with_holes(holes);
        for &(count, columns) in &self.extra {
            geometry = geometry.with_extra_cells(count, columns);
        }
        geometry
    }
}

impl Symbols {
    /// Another board than a usual square has no choice of symbols.
    fn of(puzzle: &Puzzle) -> Self {
        match puzzle.givens().alphabet() {
            _ if !puzzle.rules().geometry().is_usual() => Self::Digits,
            Alphabet::Hex => Self::Hex,
            Alphabet::Letters => Self::Letters,
            Alphabet::Numbers => Self::Numbers,
            _ => Self::Digits,
        }
    }
}

impl From<Symbols> for Alphabet {
    fn from(symbols: Symbols) -> Self {
        match symbols {
            Symbols::Digits => Self::Digits,
            Symbols::Hex => Self::Hex,
            Symbols::Letters => Self::Letters,
            Symbols::Numbers => Self::Numbers,
        }
    }
}

/// The plain rules of a size, which is a side or `samurai`.
pub fn plain_rules(size: &str) -> Result<RulesBuilder, Failure> {
    if size == "samurai" {
        return Ok(Rules::samurai());
    }
    Ok(Rules::builder(size.parse()?))
}
