//! A link on a line of its own.

use super::line::split_note;
use super::{Detected, OneLine, Start};
use crate::sudoku::formats::read::context::Context;
use crate::sudoku::formats::read::dialect::Dialect;
use crate::sudoku::formats::read::record::Record;
use crate::sudoku::formats::read::tidy;
use crate::sudoku::formats::read::values::cells::is_like_cells;
use crate::sudoku::formats::read::values::link;
use crate::text::Line;

pub(super) fn detect(start: &Start<'_>, _: &mut Context) -> Detected {
    // Beside a puzzle, an address only says where that is from.
    let text = start.text.trim_ascii();
    let mut later_words = text.split(|byte| b" \t,;".contains(byte)).skip(1);
    let is_source = later_words.any(|word| word.len() == 81 && is_like_cells(word));
    (link::is_link(text) && !is_source).then(|| OneLine::read_by(read))
}

fn read(line: Line<'_>, dialect: &mut Dialect) -> Record {
    let text = tidy::plain(line.text);
    let (text, note) = split_note(&text);
    let (note, left_out) = dialect.heeded(note);
    let mut record = match note {
        Some(_) => Record::invalid(
            line.error("a note cannot add rules to a link; write its puzzle as a line"),
        ),
        None => link::read(line.number, text.trim_ascii(), dialect),
    };
    left_out.iter().for_each(|name| record.leave_out(name));
    record
}
