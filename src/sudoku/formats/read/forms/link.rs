//! A link on a line of its own.

use super::{Detected, OneLine, Start};
use crate::sudoku::formats::read::context::Context;
use crate::sudoku::formats::read::dialect::Dialect;
use crate::sudoku::formats::read::tidy;
use crate::sudoku::formats::read::values::cells::is_like_cells;
use crate::sudoku::formats::read::values::link;
use crate::text::Line;

pub(super) fn detect(start: &Start<'_>, _: &mut Context) -> Detected {
    // Beside a puzzle, an address only says where that is from.
    let text = start.text.trim_ascii();
    let mut later_words = text.split(|byte| b" \t,;".contains(byte)).skip(1);
    let is_source = later_words.any(|word| word.len() == 81 && is_like_cells(word));
    let read = |line: Line<'_>, dialect: &mut Dialect| {
        link::read(line.number, tidy::plain(line.text).trim_ascii(), dialect)
    };
    (link::is_link(text) && !is_source).then(|| OneLine::read_by(read))
}
