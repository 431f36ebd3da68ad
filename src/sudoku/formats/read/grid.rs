//! Gathers rows into grids.
//!
//! A grid ends when it has as many rows as most of them have cells. It is broken off if something
//! else comes first, or if blank lines fall in it other than at even steps.

use compact_str::CompactString;

use super::Record;
use super::dialect::{Dialect, Fault};
use super::row::{Kind, Row};
use crate::sudoku::grid::alphabet::NO_CANDIDATE;
use crate::sudoku::grid::digits::{self, Digits};
use crate::sudoku::model::Puzzle;
use crate::text::{ParseError, quoted};

/// More lines than any grid has.
const MOST_LINES: usize = 120;

struct Entry {
    line: u64,
    row: Row,
    /// Whether a blank line follows it.
    has_gap: bool,
}

#[derive(Default)]
pub(super) struct Grids {
    entries: Vec<Entry>,
    /// The empty rows of a spreadsheet between two grids, once that is known.
    separators: Option<usize>,
    /// What is said of the grid above it.
    pub title: Option<CompactString>,
    pub note: Option<String>,
    /// The bytes since the last grid, if they are kept.
    pub text: Vec<u8>,
}

impl Grids {
    /// Whether a grid has begun for certain.
    pub fn is_inside(&self) -> bool {
        self.entries.iter().any(|entry| entry.row.kind == Kind::Cells)
    }

    #[inline]
    pub fn is_idle(&self) -> bool {
        self.entries.is_empty()
    }

    /// Takes a row, and returns the grid that it completes or shows to be broken.
    pub fn row(&mut self, line: u64, row: Row, dialect: &mut Dialect) -> Option<Record> {
        if self.entries.len() >= MOST_LINES && !self.is_inside() {
            self.entries.remove(0);
        }
        self.entries.push(Entry { line, row, has_gap: false });
        let (rows, side) = (self.rows(), self.side());
        let step = rows.iter().position(|entry| entry.has_gap).map(|at| at + 1);
        if let Some(step) = step.filter(|&step| rows.len() > step && (rows.len() - 1) % step == 0)
            && !rows[rows.len() - 2].has_gap
        {
            // The gap before was the end of a grid that is short of rows.
            let first = rows[rows.len() - 1 - step].line;
            let rest =
                self.entries.split_off(self.entries.partition_point(|entry| entry.line < first));
            let broken = self.end(dialect);
            self.entries = rest;
            return broken;
        }
        let leading = rows.iter().take_while(|entry| entry.row.kind == Kind::Empty).count();
        let is_undecided =
            self.entries.iter().any(|entry| self.is_blank_row(entry)) && self.could_be_framed();
        let is_full = rows.len() - leading >= side && !is_undecided;
        (self.is_inside() && (is_full || self.entries.len() > MOST_LINES))
            .then(|| self.end(dialect))
            .flatten()
    }

    /// Takes a blank line.
    pub fn gap(&mut self, dialect: &mut Dialect) -> Option<Record> {
        let (rows, side) = (self.rows(), self.side());
        let step = rows.iter().position(|entry| entry.has_gap).map_or(rows.len(), |at| at + 1);
        if !self.is_inside()
            || step >= side
            || side % step != 0
            || rows.len() % step != 0
            || rows.len() >= side
        {
            return self.end(dialect);
        }
        let last = rows.last()?.line;
        self.entries
            .iter_mut()
            .filter(|entry| entry.line == last)
            .for_each(|entry| entry.has_gap = true);
        None
    }

    /// The commonest number of cells in a row; of equals, 9.
    fn side(&self) -> usize {
        if self.is_padded() {
            return 9;
        }
        let widths =
            self.entries.iter().filter(|e| e.row.kind == Kind::Cells).map(|e| e.row.cells.len());
        widths
            .clone()
            .max_by_key(|&own| (widths.clone().filter(|&width| width == own).count(), own == 9))
            .unwrap_or(9)
    }

    /// Whether it is a 9×9 from a spreadsheet that has empty columns after it.
    fn is_padded(&self) -> bool {
        self.entries.iter().all(|Entry { row, .. }| {
            let is_fitting =
                |(at, (text, _)): (usize, &(Vec<u8>, _))| text.len() <= usize::from(at < 9);
            row.cells.len() > 9 && row.cells.iter().enumerate().all(is_fitting)
        })
    }

    /// Whether a line of one mark is a row, because other rows have that mark for a blank.
    fn is_blank_row(&self, entry: &Entry) -> bool {
        let Kind::Uniform(mark) = entry.row.kind else { return false };
        let others = self.entries.iter().filter(|other| other.row.kind == Kind::Cells);
        entry.row.cells.len() == self.side()
            && others.flat_map(|other| &other.row.cells).any(|cell| cell.0 == [mark])
    }

    /// Whether lines of one mark stand just where a frame would, and so may still be one.
    fn could_be_framed(&self) -> bool {
        let top =
            usize::from(self.entries.first().is_some_and(|entry| entry.row.kind != Kind::Cells));
        let is_line =
            |at: usize| self.entries.get(top + at).is_some_and(|entry| self.is_blank_row(entry));
        self.side() == 9 && is_line(3) && is_line(7) && self.entries.len() < 11 + top
    }

    fn rows(&self) -> Vec<&Entry> {
        let is_row = |entry: &&Entry| {
            !matches!(entry.row.kind, Kind::Uniform(_)) || self.is_blank_row(entry)
        };
        let mut rows = Vec::from_iter(self.entries.iter().filter(is_row));
        if self.side() == 9 && rows.len() >= 11 && rows.iter().any(|entry| self.is_blank_row(entry))
        {
            let top = rows.len() - 11;
            rows = (0..)
                .zip(&rows[top..])
                .filter(|(at, _)| at % 4 != 3)
                .map(|(_, row)| *row)
                .collect();
        }
        rows
    }

    /// Ends the grid that has begun, if one has.
    pub fn end(&mut self, dialect: &mut Dialect) -> Option<Record> {
        if !self.is_inside() {
            self.entries.clear();
            return None;
        }
        if self.is_padded() {
            self.entries.iter_mut().for_each(|entry| entry.row.cells.truncate(9));
        }
        let (mut rows, side) = (self.rows(), self.side());
        let is_empty = |entry: &&&Entry| entry.row.kind == Kind::Empty;
        let (leading, trailing) = (
            rows.iter().take_while(is_empty).count(),
            rows.iter().rev().take_while(is_empty).count(),
        );
        let surplus = rows.len().saturating_sub(side).min(leading);
        let is_ambiguous = surplus > 0 && trailing > 0 && self.separators != Some(surplus);
        rows.drain(..surplus);
        let first = rows[0].line;
        let puzzle = match is_ambiguous {
            true => Err(ParseError::new(
                first,
                None,
                "empty rows stand both above and below, so it is unclear which belong to the grid; write a 0 in those that do",
            )),
            false => assemble(&rows, side, self.note.as_deref(), dialect),
        };
        let mut record = Record::new(first, puzzle);
        (record.extras().id, record.extras().text) =
            (self.title.take(), std::mem::take(&mut self.text));
        self.separators =
            Some(surplus).filter(|&surplus| surplus > 0 && !is_ambiguous).or(self.separators);
        self.note = None;
        self.entries.clear();
        Some(record)
    }
}

fn assemble(
    rows: &[&Entry],
    side: usize,
    note: Option<&str>,
    dialect: &mut Dialect,
) -> Result<Puzzle, ParseError> {
    let fault = |entry: &Entry, cause: String| ParseError::new(entry.line, None, cause);
    if let Some(odd) = rows.iter().find(|entry| entry.row.cells.len() != side) {
        return Err(fault(
            odd,
            format!("this row has {} cells, but the others have {side}", odd.row.cells.len()),
        ));
    } else if let [only] = rows {
        return Err(fault(
            only,
            format!("found {side} cells, but a puzzle has 81, or another square number"),
        ));
    } else if rows.len() != side {
        return Err(fault(
            rows[0],
            format!("the grid has {} rows of {side} cells; it needs {side}", rows.len()),
        ));
    }
    let cells =
        Vec::from_iter(rows.iter().flat_map(|entry| &entry.row.cells).map(|cell| &cell.0[..]));
    let puzzle = dialect.plan(side, note).and_then(|plan| {
        match side <= 9 && cells.iter().any(|cell| cell.len() > 1) {
            true => dialect.marked(&candidates(&cells, side)?, plan),
            false => dialect.puzzle(&cells, rows.iter().all(|entry| entry.row.is_spaced), plan),
        }
    });
    puzzle.map_err(|Fault { cell, cause }| match cell {
        Some(cell) => ParseError::new(
            rows[cell / side].line,
            Some(rows[cell / side].row.cells[cell % side].1 + 1),
            cause,
        ),
        None => fault(rows[0], cause),
    })
}

fn candidates(cells: &[&[u8]], side: usize) -> Result<Vec<Digits>, Fault> {
    let value = |symbol: &[u8]| crate::sudoku::Alphabet::Digits.read(symbol, side);
    let set = |text: &[u8]| match text {
        // What a player has entered is no clue.
        [b'u', _] => Some(digits::all(side)),
        _ if value(text) == Some(0) => Some(digits::all(side)),
        _ if text == NO_CANDIDATE.as_bytes() => Some(0),
        _ => text.chunks(1).try_fold(0, |set, symbol| {
            let own = digits::only(value(symbol).filter(|&value| value > 0)?);
            (set & own == 0).then_some(set | own)
        }),
    };
    let fault = |cell, text| Fault {
        cell: Some(cell),
        cause: format!("{} is neither a value nor a list of candidates", quoted(text)),
    };
    cells
        .iter()
        .enumerate()
        .map(|(cell, text)| set(text).ok_or_else(|| fault(cell, text)))
        .collect()
}
