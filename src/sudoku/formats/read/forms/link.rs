//! A link at the start of a line.

use super::one_line::OneLine;
use super::{Detected, Start};
use crate::sudoku::formats::read::context::Context;
use crate::sudoku::formats::read::dialect::Dialect;
use crate::sudoku::formats::read::judge::Entry;
use crate::sudoku::formats::read::syntax::cells::is_like_cells;
use crate::sudoku::formats::read::values::link;
use crate::text::Line;

pub(super) fn detect(start: &Start<'_>, _: &mut Context) -> Detected {
    // Beside a puzzle, an address only says where that is from.
    let text = start.text.trim_ascii();
    let mut later_words = text.split(|byte| b" \t,;".contains(byte)).skip(1);
    let is_source = later_words.any(|word| word.len() == 81 && is_like_cells(word));
    (link::is_link(text) && !is_source).then(|| OneLine::read_by(read))
}

fn read<'a>(line: Line<'a>, dialect: &mut Dialect) -> (Entry, &'a [u8]) {
    link::read(line.number, line.text.trim_ascii(), dialect)
}
