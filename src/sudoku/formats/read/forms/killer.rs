//! A compact killer on a line of its own, perhaps with a name or a solution after it.

use super::line::split_note;
use super::{Detected, OneLine, Start};
use crate::sudoku::formats::read::context::Context;
use crate::sudoku::formats::read::dialect::Dialect;
use crate::sudoku::formats::read::record::Record;
use crate::sudoku::formats::read::tidy;
use crate::sudoku::formats::read::values::cells::{is_like_cells, read_solution};
use crate::sudoku::formats::read::values::killer;
use crate::text::Line;

fn split(text: &[u8]) -> (&[u8], &[u8]) {
    let text = text.trim_ascii();
    let (word, rest) =
        text.split_at(text.iter().position(u8::is_ascii_whitespace).unwrap_or(text.len()));
    (word, rest.trim_ascii())
}

pub(super) fn detect(start: &Start<'_>, _: &mut Context) -> Detected {
    killer::is_one(split(start.text).0).then(|| OneLine::read_by(read))
}

fn read(line: Line<'_>, dialect: &mut Dialect) -> Record {
    let text = tidy::plain(line.text);
    let (text, note) = split_note(&text);
    let ((word, mut rest), (note, left_out)) = (split(text), dialect.heeded(note));
    let puzzle = killer::read(word, note.as_deref(), dialect);
    let mut record = Record::new(line.number, puzzle.map_err(|fault| line.error(fault.cause)));
    left_out.iter().for_each(|name| record.leave_out(name));
    let (stated, after) = split(rest);
    if is_like_cells(stated)
        && let Some(read) = record.puzzle().ok().and_then(|puzzle| read_solution(stated, puzzle))
    {
        record.state(read.map_err(|cause| line.error(cause)));
        rest = after;
    }
    if !rest.is_empty() {
        record.set_id(tidy::text(rest));
    }
    record
}
