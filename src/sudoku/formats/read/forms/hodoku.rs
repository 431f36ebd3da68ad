//! A line of HoDoKu's library: `:technique:digits:cells:deleted candidates:...`.

use super::one_line::{self, OneLine};
use super::{Detected, Start};
use crate::sudoku::formats::read::context::Context;
use crate::sudoku::formats::read::dialect::{Dialect, Fault, Format};
use crate::sudoku::formats::read::judge::Entry;
use crate::sudoku::grid::Cell;
use crate::sudoku::model::Puzzle;
use crate::text::{Line, quoted};

pub(super) fn detect(start: &Start<'_>, context: &mut Context) -> Detected {
    let text = one_line::head(start.text);
    let fields = Vec::from_iter(text.trim_ascii().splitn(6, |&byte| byte == b':'));
    let is_one = matches!(fields[..], [[], [_, ..], _, cells, _, ..] if cells.len() > 60);
    let is_allowed = context.dialect.allows(&[Format::Line, Format::Marks]);
    (is_one && is_allowed).then(|| OneLine::read_by(read))
}

fn read<'a>(line: Line<'a>, dialect: &mut Dialect) -> (Entry, &'a [u8]) {
    let fields = Vec::from_iter(line.text.splitn(6, |&byte| byte == b':'));
    let [_, _, _, cells, deleted, ..] = fields[..] else {
        return (Entry::invalid(line.error("a line of HoDoKu has more colons")), line.text);
    };
    let puzzle = puzzle(cells, deleted, dialect).map_err(|fault| line.error(fault.cause));
    let start = fields[..3].iter().map(|field| field.len() + 1).sum();
    let length = cells.len() + 1 + deleted.len();
    (Entry::new(line.number, puzzle), &line.text[start..][..length])
}

fn puzzle(cells: &[u8], deleted: &[u8], dialect: &mut Dialect) -> Result<Puzzle, Fault> {
    // A plus marks a digit that has been placed, which holds as a given does.
    let is_mark = |at: usize| cells[at] == b'+' && matches!(cells.get(at + 1), Some(b'1'..=b'9'));
    let cells = Vec::from_iter((0..cells.len()).filter(|&at| !is_mark(at)).map(|at| cells[at]));
    if cells.len() != 81 {
        return Err(format!("found {} cells, but a line of HoDoKu has 81", cells.len()).into());
    }
    let mut puzzle = dialect.read_puzzle(&cells)?;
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
