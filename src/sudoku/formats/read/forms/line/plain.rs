//! The commonest lines, taken straight from the buffer.

use std::sync::{Arc, LazyLock};

use compact_str::CompactString;

use crate::sudoku::formats::read::judge::is_plainly_harmless;
use crate::sudoku::formats::read::record::{PackedFields, Record};
use crate::sudoku::formats::read::syntax::cells::{
    are_plain_cells, fill_values, is_rounded, plain_values,
};
use crate::sudoku::formats::read::syntax::roles::unnamed;
use crate::sudoku::formats::read::tidy;
use crate::sudoku::grid::Grid;
use crate::sudoku::model::Puzzle;
use crate::text::Unread;

/// A longer remark might hold a second grid.
const LONGEST_REMARK: usize = 31;

pub(super) fn skim(unread: &mut Unread<'_>, records: &mut Vec<Record>, most: usize) {
    while records.len() < most {
        let Some(rest) = take_line(unread, records) else { return };
        *unread = rest;
    }
}

/// Adds the record of the first line if that is a plain one, and returns what follows the line.
#[inline(always)]
fn take_line<'a>(unread: &Unread<'a>, records: &mut Vec<Record>) -> Option<Unread<'a>> {
    let text = unread.text;
    let number = unread.number;
    if let Some(rest) = unread.after(81) {
        let is_pushed = push_bare(number, text, None, records);
        if is_pushed {
            return Some(rest);
        }
    }
    if let Some(rest) = unread.after(163)
        && b" \t;,:".contains(&text[81])
    {
        let is_pushed = push_bare(number, text, Some(&text[82..]), records);
        if is_pushed {
            return Some(rest);
        }
    }
    let length = memchr::memchr2(b'\n', b'\r', &text[..text.len().min(163)])?;
    let rest = unread.after(length)?;
    let line = &text[..length];
    records.push(with_remark(number, line).or_else(|| after_id(number, line))?);
    Some(rest)
}

/// Adds a standard puzzle to `records`, with its solution if there is one, unless either has other
/// characters than it should. The values are made in place, since moving them costs as much.
#[inline(always)]
pub(crate) fn push_bare(
    number: u64,
    cells: &[u8],
    solution: Option<&[u8]>,
    records: &mut Vec<Record>,
) -> bool {
    // Without a branch per cell, so that it compiles to vector code.
    let all = |cells: &[u8], test: fn(u8) -> bool| {
        cells[..81].iter().fold(true, |all, &cell| all & test(cell))
    };
    // Neighbours that are equal would make it the regions of a jigsaw.
    let is_solution = |cells: &[u8]| {
        all(cells, |cell| matches!(cell, b'1'..=b'9')) && ![cells[1], cells[9]].contains(&cells[0])
    };
    if !are_plain_cells(&cells[..81], 9) || !solution.is_none_or(is_solution) {
        return false;
    }
    // Unlike `push`, this makes room first, so the record is built where it stays.
    records.extend(std::iter::once_with(|| Record::new(number, Ok(Puzzle::nine([0; 81])))));
    if let Some(Record { puzzle: Ok(puzzle), solution: stated, .. }) = records.last_mut() {
        fill(&mut puzzle.givens, cells);
        if let Some(solution) = solution {
            fill(stated.insert(Grid::nine([0; 81])), solution);
        }
    }
    true
}

#[inline(always)]
fn fill(grid: &mut Grid, cells: &[u8]) {
    if let Some(values) = grid.values.first_chunk_mut::<81>() {
        fill_values(values, &cells[..81]);
    }
}

/// A standard puzzle with a short remark that is no rule.
#[inline]
fn with_remark(number: u64, text: &[u8]) -> Option<Record> {
    let (cells, [separator, rest @ ..]) = text.split_first_chunk()? else { return None };
    if !b" \t;,:#".contains(separator)
        || rest.len() > LONGEST_REMARK
        || is_rounded(rest)
        // A quote may end an id in quotes.
        || rest.ends_with(b"\"")
        || !is_plainly_harmless(rest)
    {
        return None;
    }
    let mut record = Record::new(number, Ok(Puzzle::nine(plain_values(cells)?)));
    record.set_remark_as_id(rest);
    Some(record)
}

/// A short id, a standard puzzle and perhaps a rating, with spaces between them.
fn after_id(number: u64, text: &[u8]) -> Option<Record> {
    static RATING: LazyLock<Arc<Vec<CompactString>>> = LazyLock::new(|| vec![unnamed(2)].into());
    let id_length = memchr::memchr(b' ', text).filter(|at| (1..=LONGEST_REMARK).contains(at))?;
    let id = &text[..id_length];
    let (cells, rest) = text[id_length + 1..].split_first_chunk()?;
    if !matches!(rest, [] | [b' ', ..]) || rest.len() >= 16 {
        return None;
    }
    let rating = rest.trim_ascii();
    let is_plain =
        id.iter().chain(rating).all(|&symbol| symbol.is_ascii_alphanumeric() || symbol == b'.');
    if !is_plain || !is_plainly_harmless(id) || !is_plainly_harmless(rating) {
        return None;
    }
    let mut record = Record::new(number, Ok(Puzzle::nine(plain_values(cells)?)));
    let packed = record.packed.insert(PackedFields::default());
    packed.set_id(&tidy::text(id));
    if !rating.is_empty() {
        packed.names = Some(RATING.clone());
        packed.push(&tidy::text(rating));
    }
    Some(record)
}
