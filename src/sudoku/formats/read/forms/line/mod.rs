//! One puzzle on a line, with any text before and after it.

mod notes;
mod plain;

pub(crate) use notes::split_note;
pub(super) use plain::push_bare;

use std::borrow::Cow;

use super::table::split;
use super::{Detected, Form, OneLine, Start};
use crate::sudoku::formats::read::context::Context;
use crate::sudoku::formats::read::dialect::{Dialect, Fault};
use crate::sudoku::formats::read::record::Record;
use crate::sudoku::formats::read::tidy;
use crate::sudoku::formats::read::values::cells::{
    has_blanks, holds_cells, is_jigsaw, is_like_cells, is_rounded, is_small, plainest,
    read_solution, side_of,
};
use crate::sudoku::formats::read::values::names::unnamed;
use crate::sudoku::grid::alphabet::is_blank_mark;
use crate::text::{Line, ParseError, Unread};
use notes::{SEPARATORS, remark, split_quoted_id};

pub(super) fn detect(start: &Start<'_>, context: &mut Context) -> Detected {
    let is_one = has_puzzle(start.text, &context.dialect);
    is_one.then(|| {
        Box::new(List { first: OneLine(Some(read)), may_skim: context.dialect.column.is_none() })
            as _
    })
}

/// A line, and the plain ones after it.
struct List {
    first: OneLine,
    may_skim: bool,
}

impl Form for List {
    fn take(&mut self, line: Line<'_>, context: &mut Context) -> Result<bool, ParseError> {
        self.first.take(line, context)
    }

    fn skim(&self, unread: &mut Unread<'_>, records: &mut Vec<Record>, most: usize) {
        if self.may_skim {
            plain::skim(unread, records, most);
        }
    }
}

/// Whether something in the line looks like a whole puzzle, sound or not.
pub(super) fn has_puzzle(text: &[u8], dialect: &Dialect) -> bool {
    let text = split_note(split_quoted_id(text).map_or(text, |parts| parts.0)).0;
    !grids(text, dialect).is_empty() || is_spaced_puzzle(text) || spread_puzzle(text).is_some()
}

/// Whether a line that starts like a comment is rather `#12` and a puzzle.
pub(crate) fn is_numbered(text: &[u8]) -> bool {
    let mut words =
        text[1..].split(|symbol| SEPARATORS.contains(symbol)).filter(|word| !word.is_empty());
    words.next().is_some_and(|id| id.len() < 12)
        && (words.next().is_some_and(|cells| cells.len() > 70 && is_like_cells(cells))
            || (!text.contains(&b' ') || text.contains(&b'[')) && holds_cells(text))
}

fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    text.split(|symbol| SEPARATORS.contains(symbol)).filter(|word| !word.is_empty())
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
    let mut grids = Vec::from_iter(words(text).filter(is_grid));
    // Beside a puzzle, a long number is an id.
    let longest = grids.iter().map(|grid| grid.len()).max().unwrap_or(0).min(81);
    grids.retain(|grid| 2 * grid.len() > longest || is_rounded(grid));
    grids
}

pub(super) fn read(line: Line<'_>, dialect: &mut Dialect) -> Record {
    let (text, id) =
        split_quoted_id(line.text).map_or((line.text, None), |(text, id)| (text, Some(id)));
    // An id keeps its own characters, unless the cells need plainer ones.
    let mut record = read_text(Line { text, ..line }, dialect);
    if record.puzzle.is_err()
        && let Cow::Owned(text) = tidy::plain(text)
    {
        record = read_text(Line { text: &text, ..line }, dialect);
    }
    id.inspect(|id| record.set_id(id.clone()));
    record
}

fn read_text(line: Line<'_>, dialect: &mut Dialect) -> Record {
    let (text, note) = split_note(line.text);
    let mut grids = grids(text, dialect);
    let chosen = match choose(line, text, &grids, dialect) {
        Ok(chosen) => chosen,
        Err(error) => return Record::new(line.number, Err(error)),
    };
    grids.retain(|&grid| !chosen.as_ptr_range().contains(&grid.as_ptr()));
    let rival = grids
        .iter()
        .find(|grid| grid.len() == chosen.len() && has_blanks(grid) && !is_jigsaw(grid));
    if let Some(rival) = rival
        .filter(|_| dialect.column.is_none() && !(chosen.contains(&b'.') && chosen.len() == 256))
    {
        return Record::invalid(
            line.error_in(rival, "two fields could be the puzzle; say which with --column"),
        );
    }
    // Region labels after a separator must not pass for a remark.
    let labels = words(text)
        .find(|w| w.as_ptr() > chosen.as_ptr() && w.len() == chosen.len() && is_jigsaw(w));
    let (note, left_out) = dialect.heeded(note);
    let puzzle =
        dialect.read_puzzle(&[chosen, labels.unwrap_or_default()].concat(), note.as_deref());
    let locate = |Fault { cell, cause }| match cell {
        Some(cell) if !chosen.contains(&b',') => {
            line.error_in(&chosen[cell.min(chosen.len())..], cause)
        }
        _ => line.error_in(chosen, cause),
    };
    let mut record = Record::new(line.number, puzzle.map_err(locate));
    left_out.iter().for_each(|name| record.leave_out(name));
    grids.retain(|&grid| Some(grid) != labels);
    for &stated in &grids {
        if let Some(read) = record.puzzle().ok().and_then(|puzzle| read_solution(stated, puzzle)) {
            record.state(read.map_err(|cause| line.error_in(stated, cause)));
        }
    }
    describe(
        &mut record,
        text,
        labels.unwrap_or(chosen),
        &[Some(chosen), grids.first().copied(), labels],
    );
    record
}

/// The part of the line that is the puzzle.
fn choose<'a>(
    line: Line<'a>,
    text: &'a [u8],
    grids: &[&'a [u8]],
    dialect: &Dialect,
) -> Result<&'a [u8], ParseError> {
    let Some(&first) = grids.first() else {
        return Ok(if is_spaced_puzzle(text) { text } else { text.trim_ascii() });
    };
    if grids.iter().all(|grid| grid.len() < 76) && is_spaced_puzzle(text) {
        return Ok(text);
    } else if let Some(column) = &dialect.column {
        let cause =
            format!("there is no header, and no field {column:?}; give --column a number from 1");
        return split::numbered_field(text, column).ok_or_else(|| line.error(cause));
    }
    let chosen =
        grids.iter().copied().find(|grid| has_blanks(grid) || is_rounded(grid)).unwrap_or(first);
    // A stray separator cuts a puzzle in two, and one part may have the size of a smaller one.
    let is_cells =
        |word: &&[u8]| word.iter().all(|&symbol| symbol.is_ascii_digit() || is_blank_mark(symbol));
    let parts = Vec::from_iter(words(text).filter(is_cells));
    let is_cut = |pair: &[&[u8]]| {
        [81, 256, 625, 729].into_iter().any(|whole| {
            (whole - 2..=whole).contains(&(pair[0].len() + pair[1].len()))
                && if pair.contains(&chosen) {
                    chosen.len() < whole - 2
                } else {
                    !has_blanks(chosen)
                }
        })
    };
    match parts.windows(2).find(|pair| is_cut(pair)) {
        Some(pair) => Err(line.error_in(
            pair[1],
            "a separator stands among the cells, which together would be a puzzle; remove it",
        )),
        None => Ok(chosen),
    }
}

/// Keeps the rest of the line. `last` is the last part of the puzzle.
fn describe(record: &mut Record, text: &[u8], last: &[u8], grids: &[Option<&[u8]>; 3]) {
    let offset = |part: &[u8]| part.as_ptr().addr() - text.as_ptr().addr();
    let before = &text[..grids[0].map_or(0, offset).min(text.len())];
    let after = text.get(offset(last) + last.len()..).unwrap_or_default();
    let is_filler = |symbol: &u8| SEPARATORS.contains(symbol);
    if before.iter().all(is_filler) && grids[1].is_none() {
        let after = after.strip_prefix(b"\"").or(after.strip_prefix(b"'")).unwrap_or(after);
        record.set_id(remark(after.get(1..).unwrap_or_default()));
        record.weigh_remark(after);
        return;
    }
    let mut beside = before
        .iter()
        .rev()
        .take_while(|s| is_filler(s))
        .chain(after.iter().take_while(|s| is_filler(s)));
    let separator = beside.find(|symbol| b",;\t:|".contains(symbol)).copied().unwrap_or(b' ');
    let is_grid = |field: &[u8]| {
        grids.iter().flatten().any(|grid| memchr::memmem::find(field, grid).is_some())
    };

    let all = Vec::from_iter(
        split::fields(text, separator).0.into_iter().filter(|f| separator != b' ' || !f.is_empty()),
    );
    let first_grid = all.iter().position(|field| is_grid(field));
    for (place, field) in
        all.iter().enumerate().filter(|(_, field)| !field.is_empty() && !is_grid(field))
    {
        match place == 0 && first_grid == Some(1) {
            true => record.set_id(tidy::text(&split::content(field))),
            false => record.add_field(unnamed(place), &tidy::text(&split::content(field))),
        }
        record.weigh_remark(field);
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

/// The whole line, if it is one puzzle with separators between its cells or its rows.
fn spread_puzzle(text: &[u8]) -> Option<&[u8]> {
    let text = text.trim_ascii();
    let words = text.split(|symbol| b" \t,;|/".contains(symbol)).filter(|word| !word.is_empty());
    let (count, fields) =
        (words.clone().count(), text.iter().filter(|symbol| b",;\t".contains(symbol)).count());
    let is_cells = words.clone().all(|word| plainest(word).len() <= 2)
        && (count > 36 || fields > 36 || is_small(words.clone().map(plainest)));
    let is_rows = count == 9
        && words.clone().all(|word| word.len() == 9)
        && has_blanks(&words.clone().flatten().copied().collect::<Vec<_>>());
    (is_cells || is_rows).then_some(text)
}
