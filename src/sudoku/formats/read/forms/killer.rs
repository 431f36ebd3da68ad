//! A compact killer at the start of a line.

use super::one_line::OneLine;
use super::{Detected, Start};
use crate::sudoku::formats::read::context::Context;
use crate::sudoku::formats::read::dialect::Dialect;
use crate::sudoku::formats::read::judge::Entry;
use crate::sudoku::formats::read::values::killer;
use crate::text::Line;

fn first_word(text: &[u8]) -> &[u8] {
    let text = text.trim_ascii();
    &text[..text.iter().position(u8::is_ascii_whitespace).unwrap_or(text.len())]
}

pub(super) fn detect(start: &Start<'_>, _: &mut Context) -> Detected {
    killer::is_one(first_word(start.text)).then(|| OneLine::read_by(read))
}

fn read<'a>(line: Line<'a>, dialect: &mut Dialect) -> (Entry, &'a [u8]) {
    let word = first_word(line.text);
    let puzzle = killer::read(word, dialect).map_err(|fault| line.error(fault.cause));
    (Entry::new(line.number, puzzle), word)
}
