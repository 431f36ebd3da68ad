//! One puzzle on a line, with any text before and after it.

mod plain;

pub(super) use plain::push_bare;

use super::one_line::{self, OneLine};
use super::{Detected, Form, Start};
use crate::sudoku::formats::read::context::Context;
use crate::sudoku::formats::read::dialect::{Dialect, Fault};
use crate::sudoku::formats::read::judge::{Entry, separated_words};
use crate::sudoku::formats::read::line_shape::LineShape;
use crate::sudoku::formats::read::record::Record;
use crate::sudoku::formats::read::syntax::cells::{
    has_blanks, holds_cells, is_jigsaw, is_like_cells, is_rounded, is_small, plainest, side_of,
};
use crate::sudoku::formats::read::syntax::split;
use crate::sudoku::grid::alphabet::is_blank_mark;
use crate::text::{Line, Message, ParseError, Remedy, Unread};

pub(super) fn detect(start: &Start<'_>, context: &mut Context) -> Detected {
    if !has_puzzle(start.text, &context.dialect) {
        return None;
    }
    let may_skim = context.dialect.column.is_none();
    Some(Box::new(List { judged: OneLine::new(read), may_skim, shape: None, cell_count: None }))
}

/// A line, and those after it that are plain or have its shape.
struct List {
    /// Takes the next line that is not skimmed.
    judged: OneLine,
    may_skim: bool,
    /// The shape of the last line, unless that was a standard puzzle.
    shape: Option<LineShape>,
    /// The number of cells with which the last line started, if only a rule string followed them.
    cell_count: Option<usize>,
}

impl Form for List {
    fn take(&mut self, line: Line<'_>, context: &mut Context) -> Result<bool, ParseError> {
        // A line with the shape of the one before needs no detection.
        let cell_count = leading_cell_count(line.text);
        if cell_count.is_some() && cell_count == self.cell_count {
            self.judged = OneLine::new(read);
        }
        self.cell_count = cell_count;
        let stands_alone = context.has_nothing_waiting();
        let is_taken = self.judged.take(line, context)?;
        let record = context.last_record().filter(|_| is_taken && stands_alone && self.may_skim);
        let record =
            record.filter(|record| record.puzzle().is_ok_and(|puzzle| !puzzle.is_standard()));
        self.shape = record.and_then(|record| LineShape::of(line.text, record));
        Ok(is_taken)
    }

    fn has_bare_lines(&self) -> bool {
        self.may_skim
    }

    fn skim_repeats(&self, unread: &mut Unread<'_>, records: &mut Vec<Record>, most: usize) {
        if let Some(shape) = &self.shape {
            shape.skim(unread, records, most);
        }
    }

    fn skim(&self, unread: &mut Unread<'_>, records: &mut Vec<Record>, most: usize) {
        if self.may_skim {
            plain::skim(unread, records, most);
        }
    }
}

/// The length of the cells with which a line starts, if they could be a whole grid and at most a rule string follows.
fn leading_cell_count(text: &[u8]) -> Option<usize> {
    let (cells, rest) = text.split_at(memchr::memchr2(b' ', b'\t', text).unwrap_or(text.len()));
    let is_one = side_of(cells.len()).is_some()
        && (rest.is_empty() || rest[1..].starts_with(b"rules="))
        && cells.iter().all(|&cell| {
            cell == b'.' || cell.is_ascii_digit() || (cells.len() > 81 && cell.is_ascii_uppercase())
        });
    is_one.then_some(cells.len())
}

/// Whether something in the line looks like a whole puzzle, sound or not.
pub(super) fn has_puzzle(text: &[u8], dialect: &Dialect) -> bool {
    let text = one_line::head(text);
    !grids(text, dialect).is_empty() || is_spaced_puzzle(text) || is_spread_puzzle(text)
}

/// Whether a line that starts like a comment is rather `#12` and a puzzle.
pub(crate) fn is_numbered(text: &[u8]) -> bool {
    let mut words = separated_words(&text[1..]);
    if words.next().is_none_or(|id| id.len() >= 12) {
        return false;
    }
    let is_followed_by_cells =
        words.next().is_some_and(|cells| cells.len() > 70 && is_like_cells(cells));
    let is_sentence = text.contains(&b' ') && !text.contains(&b'[');
    is_followed_by_cells || (!is_sentence && holds_cells(text))
}

/// The words that look like grids.
fn grids<'a>(text: &'a [u8], dialect: &Dialect) -> Vec<&'a [u8]> {
    let is_spelt_out = |word: &[u8]| dialect.alphabet.is_some() && side_of(word.len()).is_some();
    // No small puzzle has two marks for blanks, but the line of a frame has corners.
    let is_frame = |word: &[u8]| {
        word.len() < 76 && word.contains(&b'.') && memchr::memmem::find(word, b"---").is_some()
    };
    let is_grid = |word: &&[u8]| {
        (is_like_cells(word) && plainest(word).len() > 2 && !is_frame(word))
            || is_rounded(word)
            || is_spelt_out(word)
    };
    let mut grids = Vec::from_iter(separated_words(text).filter(is_grid));
    // Beside a puzzle, a long number is an id.
    let longest = grids.iter().map(|grid| grid.len()).max().unwrap_or(0).min(81);
    grids.retain(|grid| 2 * grid.len() > longest || is_rounded(grid));
    grids
}

pub(super) fn read<'a>(line: Line<'a>, dialect: &mut Dialect) -> (Entry, &'a [u8]) {
    let grids = grids(line.text, dialect);
    let chosen = match choose(line, &grids, dialect) {
        Ok(chosen) => chosen,
        Err(error) => return (Entry::invalid(error), line.text),
    };
    let is_rival = |grid: &&&[u8]| {
        !chosen.as_ptr_range().contains(&grid.as_ptr())
            && grid.len() == chosen.len()
            && has_blanks(grid)
            && !is_jigsaw(grid)
    };
    // In hexadecimal a 0 is a value.
    let may_be_hex = chosen.contains(&b'.') && chosen.len() == 256;
    if let Some(rival) = grids.iter().find(is_rival)
        && dialect.column.is_none()
        && !may_be_hex
    {
        let cause =
            Message::from("two fields could be the puzzle; say which with ").remedy(Remedy::Column);
        return (Entry::invalid(line.error_in(rival, cause)), line.text);
    }
    let locate = |Fault { cell, cause }| match cell {
        Some(cell) if !chosen.contains(&b',') => {
            line.error_in(&chosen[cell.min(chosen.len())..], cause)
        }
        _ => line.error_in(chosen, cause),
    };
    (Entry::new(line.number, dialect.read_puzzle(chosen).map_err(locate)), chosen)
}

/// The part of the line that is the puzzle.
fn choose<'a>(
    line: Line<'a>,
    grids: &[&'a [u8]],
    dialect: &Dialect,
) -> Result<&'a [u8], ParseError> {
    let text = line.text;
    let Some(&first) = grids.first() else {
        return Ok(if is_spaced_puzzle(text) { text } else { text.trim_ascii() });
    };
    if grids.iter().all(|grid| grid.len() < 76) && is_spaced_puzzle(text) {
        return Ok(text);
    }
    if let Some(column) = &dialect.column {
        return split::numbered_field(text, column).ok_or_else(|| {
            let cause = Message::from(format!("there is no column {column:?}; give "))
                .remedy(Remedy::Column)
                .text(" a name in the header, or a number from 1");
            line.error(cause)
        });
    }
    let chosen =
        grids.iter().copied().find(|grid| has_blanks(grid) || is_rounded(grid)).unwrap_or(first);
    // A stray separator cuts a puzzle in two, and one part may have the size of a smaller one.
    let is_cells =
        |word: &&[u8]| word.iter().all(|&symbol| symbol.is_ascii_digit() || is_blank_mark(symbol));
    let parts = Vec::from_iter(separated_words(text).filter(is_cells));
    let is_cut = |pair: &[&[u8]]| {
        let length = pair[0].len() + pair[1].len();
        let mut sizes = [81, 256, 625, 729].into_iter();
        let Some(whole) = sizes.find(|&whole| (whole - 2..=whole).contains(&length)) else {
            return false;
        };
        if pair.contains(&chosen) { chosen.len() < whole - 2 } else { !has_blanks(chosen) }
    };
    match parts.windows(2).find(|pair| is_cut(pair)) {
        Some(pair) => Err(line.error_in(
            pair[1],
            "a separator stands among the cells, which together would be a puzzle; remove it",
        )),
        None => Ok(chosen),
    }
}

/// Whether a line of 81 characters has spaces for its blanks.
pub(super) fn is_spaced_puzzle(text: &[u8]) -> bool {
    // A short line that is padded with spaces is more likely a row of a grid.
    text.len() == 81
        && text.iter().all(|&symbol| matches!(symbol, b' ' | b'1'..=b'9'))
        && text.trim_ascii().len() > 18
        && !super::grid::is_like_marks(text)
}

/// Whether a line is one puzzle with separators between its cells or its rows.
fn is_spread_puzzle(text: &[u8]) -> bool {
    let text = text.trim_ascii();
    let words = text.split(|symbol| b" \t,;|/".contains(symbol)).filter(|word| !word.is_empty());
    let count = words.clone().count();
    let fields = text.iter().filter(|symbol| b",;\t".contains(symbol)).count();
    let is_cells = words.clone().all(|word| plainest(word).len() <= 2)
        && (count > 36 || fields > 36 || is_small(words.clone().map(plainest)));
    let is_rows = count == 9
        && words.clone().all(|word| word.len() == 9)
        && has_blanks(&words.clone().flatten().copied().collect::<Vec<_>>());
    is_cells || is_rows
}
