//! A puzzle that is the first word of its line: a compact killer, a game id, or a line that shows its geometry.

use super::one_line::OneLine;
use super::{Detected, Start};
use crate::sudoku::formats::read::context::Context;
use crate::sudoku::formats::read::dialect::{Dialect, Fault};
use crate::sudoku::formats::read::judge::Entry;
use crate::sudoku::formats::read::syntax::shaped;
use crate::sudoku::formats::read::values::{killer, tatham};
use crate::sudoku::model::Puzzle;
use crate::text::Line;

type ReadWord = fn(&[u8], &mut Dialect) -> Result<Puzzle, Fault>;

fn first_word(text: &[u8]) -> &[u8] {
    let text = text.trim_ascii();
    &text[..text.iter().position(u8::is_ascii_whitespace).unwrap_or(text.len())]
}

fn reader_of(word: &[u8]) -> Option<ReadWord> {
    if killer::is_one(word) {
        Some(killer::read)
    } else if shaped::is_one(word) {
        Some(shaped::read)
    } else if tatham::is_one(word) {
        Some(tatham::read)
    } else {
        None
    }
}

pub(super) fn detect(start: &Start<'_>, _: &mut Context) -> Detected {
    reader_of(first_word(start.text)).map(|_| OneLine::read_by(read))
}

fn read<'a>(line: Line<'a>, dialect: &mut Dialect) -> (Entry, &'a [u8]) {
    let word = first_word(line.text);
    // The line is read again in plainer characters if this fails.
    let read = reader_of(word).unwrap_or(killer::read);
    (Entry::new(line.number, read(word, dialect).map_err(|fault| line.error(fault.cause))), word)
}
