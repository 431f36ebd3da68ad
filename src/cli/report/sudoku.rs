//! Reports on Sudoku records.

use quadrille::sudoku::{Doubt, Engine, Grid, Puzzle, Record, Solver};

use super::printable::{Identity, Printable, Style};
use crate::cli::text::joined;

/// More clashes than this are summed up rather than named.
const NAMED_CLASHES: usize = 6;

/// The puzzles of the records that have one.
pub fn puzzles(records: &[Record]) -> impl Iterator<Item = &Puzzle> {
    records.iter().filter_map(|record| record.puzzle().ok())
}

impl Identity for Record {
    fn line(&self) -> u64 {
        self.line()
    }

    fn record(&self) -> Option<&Record> {
        Some(self)
    }
}

impl Printable for Record {
    type Solution = Grid;

    fn deduced(&self) -> Option<Grid> {
        let explained = Solver::new().engine(Engine::Logic).explain(self.puzzle().ok()?).ok()?;
        Some(explained.value.remaining.givens().clone())
    }

    fn picture(&self, solution: Option<&Grid>) -> Option<String> {
        Some(self.puzzle().ok()?.to_svg(solution))
    }

    #[inline]
    fn write(&self, solution: &Grid, out: &mut Vec<u8>) {
        solution.write_line(out);
    }

    /// The grid is a field by itself, and any extra cells are the next.
    #[inline]
    fn write_fields(&self, solution: &Grid, out: &mut Vec<u8>) {
        let start = out.len();
        solution.write_line(out);
        if solution.geometry().has_extra_cells()
            && let Some(at) = out[start..].iter().position(|&symbol| symbol == b'+')
        {
            out.insert(start + at, b'\t');
        }
    }

    fn draw(&self, solution: &Grid, other: Option<&Grid>, style: Style) -> String {
        let Ok(puzzle) = self.puzzle() else { return String::new() };
        let draw = if style == Style::Plain { Grid::draw } else { Grid::draw_with_cages };
        draw(solution, puzzle.rules(), |cell, text: String| {
            let is_given = puzzle.givens().get(cell).is_some();
            let differs = other.is_some_and(|other| other.get(cell) != solution.get(cell));
            let inner = &text[1..text.len() - 1];
            match style {
                Style::Coloured if is_given => format!("\x1b[1m{text}\x1b[0m"),
                Style::Coloured if differs => format!("\x1b[7;33m{text}\x1b[0m"),
                Style::Coloured => format!("\x1b[36m{text}\x1b[0m"),
                Style::Marked if is_given => format!("[{inner}]"),
                Style::Marked if differs => format!("<{inner}>"),
                Style::Marked | Style::Plain => text,
            }
        })
    }

    fn differences(&self, first: &Grid, second: &Grid) -> Vec<String> {
        first.differences(second).iter().map(ToString::to_string).collect()
    }

    fn why_none(&self) -> Option<String> {
        let puzzle = self.puzzle().ok()?;
        let givens = puzzle.givens();
        let clashes = puzzle.clashes();
        let symbol_at = |cell| givens.symbol_at(cell);
        let mut reasons = Vec::new();
        for &(first, second) in clashes.iter().take(NAMED_CLASHES) {
            let symbol = symbol_at(first);
            if symbol == symbol_at(second) {
                reasons.push(format!("{first} and {second} both hold {symbol}"));
            } else {
                reasons.push(format!("{first} and {second} are consecutive"));
            }
        }
        if clashes.len() > NAMED_CLASHES {
            reasons.push(format!("and {} more", clashes.len() - NAMED_CLASHES));
        }
        joined(&reasons)
    }
}

/// A puzzle that was made, with the record that it was made from if there is one.
#[derive(Clone, Copy)]
pub struct Origin<'a> {
    pub line: u64,
    pub record: Option<&'a Record>,
    pub puzzle: Option<&'a Puzzle>,
}

impl<'a> Origin<'a> {
    pub fn of(record: &'a Record) -> Self {
        Self { line: record.line(), record: Some(record), puzzle: record.puzzle().ok() }
    }
}

impl Identity for Origin<'_> {
    fn line(&self) -> u64 {
        self.line
    }

    fn record(&self) -> Option<&Record> {
        self.record
    }

    fn sudoku(&self) -> Option<&Puzzle> {
        self.puzzle
    }

    /// Only what may be a rule. Anything else, if written with a puzzle, would read back as a doubt.
    fn left_out(&self) -> &[String] {
        self.record.and_then(Record::doubt).map_or(&[], Doubt::names)
    }
}
