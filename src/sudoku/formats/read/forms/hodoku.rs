//! A line of HoDoKu's library: `:technique:digits:cells:deleted candidates:...`.

use super::line::split_note;
use super::{Detected, OneLine, Start};
use crate::sudoku::formats::read::context::Context;
use crate::sudoku::formats::read::dialect::{Dialect, Fault, Format};
use crate::sudoku::formats::read::record::Record;
use crate::sudoku::formats::read::tidy;
use crate::sudoku::formats::read::values::names::unnamed;
use crate::sudoku::grid::Cell;
use crate::sudoku::model::Puzzle;
use crate::text::{Line, quoted};

pub(super) fn detect(start: &Start<'_>, context: &mut Context) -> Detected {
    let text = split_note(start.text).0;
    let fields = Vec::from_iter(text.trim_ascii().splitn(6, |&byte| byte == b':'));
    let is_one = matches!(fields[..], [[], [_, ..], _, cells, _, ..] if cells.len() > 60);
    (is_one && context.dialect.allows(&[Format::Line, Format::Marks]))
        .then(|| OneLine::read_by(read))
}

fn read(line: Line<'_>, dialect: &mut Dialect) -> Record {
    let text = tidy::plain(line.text);
    let (text, note) = split_note(&text);
    let (note, left_out) = dialect.heeded(note);
    let fields = Vec::from_iter(text.trim_ascii().split(|&byte| byte == b':'));
    let puzzle = puzzle(fields[3], fields[4], note.as_deref(), dialect);
    let mut record = Record::new(line.number, puzzle.map_err(|fault| line.error(fault.cause)));
    left_out.iter().for_each(|name| record.leave_out(name));
    for (place, field) in fields
        .iter()
        .enumerate()
        .filter(|(place, field)| !matches!(place, 3 | 4) && !field.is_empty())
    {
        record.add_field(unnamed(place), &tidy::text(field));
    }
    record
}

fn puzzle(
    cells: &[u8],
    deleted: &[u8],
    note: Option<&str>,
    dialect: &mut Dialect,
) -> Result<Puzzle, Fault> {
    // A plus marks a digit that has been placed, which holds as a given does.
    let is_mark = |at: usize| cells[at] == b'+' && matches!(cells.get(at + 1), Some(b'1'..=b'9'));
    let cells = Vec::from_iter((0..cells.len()).filter(|&at| !is_mark(at)).map(|at| cells[at]));
    if cells.len() != 81 {
        return Err(format!("found {} cells, but a line of HoDoKu has 81", cells.len()).into());
    }
    let mut puzzle = dialect.read_puzzle(&cells, note)?;
    for word in deleted.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()) {
        let &[digit @ b'1'..=b'9', row @ b'1'..=b'9', column @ b'1'..=b'9'] = word else {
            return Err(format!(
                "{} is no deleted candidate, which is a digit, a row and a column",
                quoted(word)
            )
            .into());
        };
        let cell = Cell::new((row - b'1').into(), (column - b'1').into());
        let left = puzzle.allowed(cell).filter(|&value| value != digit - b'0');
        puzzle.mark(cell, &Vec::from_iter(left))?;
    }
    Ok(puzzle)
}
