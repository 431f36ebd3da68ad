//! A Samurai as a picture of 21 rows, or on request as five grids.

use super::{Detected, Form, Start};
use crate::sudoku::formats::read::between::Placement;
use crate::sudoku::formats::read::context::Context;
use crate::sudoku::formats::read::dialect::{Fault, Format};
use crate::sudoku::formats::read::judge::{Entry, Place};
use crate::sudoku::formats::read::syntax::cells::plainest;
use crate::sudoku::formats::read::tidy;
use crate::sudoku::grid::geometry::SAMURAI_CORNERS;
use crate::sudoku::grid::{Alphabet, Cell, Geometry};
use crate::sudoku::model::Puzzle;
use crate::sudoku::rules::Rules;
use crate::text::{HeldLine, Line, ParseError};

const SIDE: usize = 21;
/// Rows, with a line of a frame and a blank line between each two.
const MOST_LINES: usize = 3 * 5 * 9 + 1;

pub(super) fn detect(start: &Start<'_>, context: &mut Context) -> Detected {
    let is_requested = context.dialect.format == Some(Format::Samurai);
    let may_be_picture = context.dialect.allows(&[Format::Samurai, Format::Grid, Format::Csv])
        && context.dialect.boxes.is_none()
        && start.line.number > context.last_line_of_no_samurai;
    // The top of a frame is wider than that of a 9×9.
    let is_top_of_frame = || {
        start.text.len() > 36
            && start.text.iter().any(|symbol| b"-=".contains(symbol))
            && is_decoration(start.text)
    };
    if may_be_picture
        && (18..200).contains(&start.text.len())
        && (is_top_of_frame() || row(start.text, 0).is_some())
    {
        Some(Box::new(Picture::default()))
    } else if is_requested && values(start.text).is_some_and(|values| values.len() >= 9) {
        Some(Box::new(FiveGrids::default()))
    } else {
        None
    }
}

fn value(text: &[u8]) -> Option<u8> {
    Alphabet::Digits.read(plainest(text), 9)
}

/// The text of each cell of a line. Between commas or tabs, a cell may be empty.
fn cells(text: &[u8]) -> Vec<&[u8]> {
    let fields =
        Vec::from_iter(text.split(|symbol| b",;\t".contains(symbol)).map(<[u8]>::trim_ascii));
    if fields.len() >= 9 {
        return fields;
    }
    let words = Vec::from_iter(
        text.split(|symbol| b" \t|".contains(symbol)).filter(|word| !word.is_empty()),
    );
    if words.len() >= 9 && words.iter().all(|word| plainest(word).len() == 1) {
        return words;
    }
    words.into_iter().flat_map(|word| word.chunks(1)).collect()
}

fn values(text: &[u8]) -> Option<Vec<u8>> {
    cells(text).into_iter().map(value).collect()
}

/// The values of a line as this row of the picture, whose gaps may be left out or filled with anything but a value.
fn row(text: &[u8], row: usize) -> Option<Vec<u8>> {
    let is_cell = |column: &usize| {
        let has_cell = |corner: &Cell| {
            (corner.row..corner.row + 9).contains(&row)
                && (corner.column..corner.column + 9).contains(column)
        };
        SAMURAI_CORNERS.iter().any(has_cell)
    };
    let columns = Vec::from_iter((0..SIDE).filter(is_cell));
    let cells = cells(text);
    if cells.len() == columns.len() {
        return values(text);
    }
    let has_gaps = cells.len() == SIDE || cells.len() == columns[columns.len() - 1] + 1;
    let is_gap = |text: &[u8]| {
        plainest(text).len() <= 1
            && !plainest(text)
                .iter()
                .any(|symbol| matches!(symbol, b'1'..=b'9' | b'A'..=b'L' | b'a'..=b'l'))
    };
    let are_gaps_empty =
        cells.iter().enumerate().all(|(column, text)| is_cell(&column) || is_gap(text));
    if has_gaps && are_gaps_empty {
        columns.iter().map(|&column| value(cells[column])).collect()
    } else {
        None
    }
}

/// Whether a line is blank, or draws a frame.
fn is_decoration(text: &[u8]) -> bool {
    text.iter().all(|symbol| b" \t-=+|".contains(symbol))
}

fn push(lines: &[HeldLine], values: Result<Vec<u8>, Fault>, context: &mut Context) {
    let first = lines[0].number;
    let puzzle = values
        .and_then(|values| Ok(Puzzle::new(&context.dialect.rules(Rules::samurai())?, &values)?));
    let mut entry = Entry::new(first, puzzle.map_err(|fault| fault.on_line(first)));
    for held in lines {
        if held.raw.iter().any(u8::is_ascii_alphabetic) {
            entry.judge_text(held.line().text, Place::Remark);
        }
        if context.dialect.keeps_text {
            entry.kept().append_text(&held.raw);
        }
    }
    context.push(entry, Placement::Block);
}

#[derive(Default)]
struct Picture {
    lines: Vec<HeldLine>,
    rows: Vec<Vec<u8>>,
    first_width: Option<usize>,
    /// Whether its rows differ in length, as those of no square grid do.
    is_ragged: bool,
    /// The first line that is no row, after the picture has shown what it is.
    faulty_line: Option<u64>,
}

impl Form for Picture {
    fn take(&mut self, line: Line<'_>, _: &mut Context) -> Result<bool, ParseError> {
        let text = &tidy::plain(line.text)[..];
        if self.lines.len() == MOST_LINES
            || (self.rows.len() == SIDE && (text.trim_ascii().is_empty() || !is_decoration(text)))
        {
            return Ok(false);
        }
        let values = if self.rows.len() < SIDE { row(text, self.rows.len()) } else { None };
        let is_row_of_cells = cells(text).len() >= 7
            && text.iter().any(|symbol| symbol.is_ascii_digit() || *symbol == b'.');
        if let Some(values) = values {
            let width = cells(text).len();
            self.is_ragged |= self.first_width.is_some_and(|first| first != width);
            self.first_width.get_or_insert(width);
            self.rows.push(values);
        } else if self.is_ragged && is_row_of_cells {
            self.faulty_line.get_or_insert(line.number);
            self.rows.push(Vec::new());
        } else if !is_decoration(text) {
            return Ok(false);
        }
        self.lines.push(HeldLine::of(line));
        Ok(true)
    }

    fn end(&mut self, context: &mut Context) {
        let is_whole = self.rows.len() == SIDE;
        let has_givens = self.rows.iter().flatten().any(|&value| value > 0);
        let values = match self.faulty_line {
            Some(line) => Err(format!("as a row of a Samurai, line {line} has too few or too many cells, or one that is no digit").into()),
            None if is_whole && (self.is_ragged || has_givens) => Ok(self.rows.concat()),
            None if self.is_ragged => Err(format!("the Samurai has {} rows; it needs {SIDE}", self.rows.len()).into()),
            None => {
                context.last_line_of_no_samurai = self.lines.last().map_or(0, |held| held.number);
                context.given_back = std::mem::take(&mut self.lines);
                return;
            }
        };
        push(&self.lines, values, context);
    }
}

#[derive(Default)]
struct FiveGrids {
    lines: Vec<HeldLine>,
    values: Vec<u8>,
}

impl Form for FiveGrids {
    fn take(&mut self, line: Line<'_>, _: &mut Context) -> Result<bool, ParseError> {
        if self.values.len() >= 5 * 81 || self.lines.len() == MOST_LINES {
            return Ok(false);
        }
        let text = &tidy::plain(line.text)[..];
        let values = values(text).filter(|values| values.len() == 9 || !is_decoration(text));
        self.values.extend(values.into_iter().flatten());
        self.lines.push(HeldLine::of(line));
        Ok(true)
    }

    fn end(&mut self, context: &mut Context) {
        push(&self.lines, joined(&self.values), context);
    }
}

/// The cells of the Samurai, in the one order of its grids in which the boxes that they share agree.
fn joined(values: &[u8]) -> Result<Vec<u8>, Fault> {
    if values.len() != 5 * 81 {
        return Err(format!("five grids have 405 cells, but these have {}", values.len()).into());
    }
    let orders = [[0, 1, 2, 3, 4], [0, 1, 3, 4, 2]];
    let mut boards = Vec::from_iter(orders.into_iter().filter_map(|order| overlaid(values, order)));
    boards.dedup();
    match boards.len() {
        0 => Err("the boxes that the five grids share do not agree, whether the middle grid is the third or the last".into()),
        1 => Ok(boards.remove(0)),
        _ => Err("the middle grid could be the third or the last; write the Samurai as a picture".into()),
    }
}

/// `order` has the place of each grid among the [`SAMURAI_CORNERS`].
fn overlaid(values: &[u8], order: [usize; 5]) -> Option<Vec<u8>> {
    let geometry = Geometry::samurai();
    let mut board = vec![None; geometry.cell_count()];
    for (grid, place) in values.chunks(81).zip(order) {
        let corner = SAMURAI_CORNERS[place];
        for (cell, &value) in Cell::all(9).zip(grid) {
            let index =
                geometry.index(Cell::new(corner.row + cell.row, corner.column + cell.column))?;
            if *board[index].get_or_insert(value) != value {
                return None;
            }
        }
    }
    board.into_iter().collect()
}
