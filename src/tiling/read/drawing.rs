//! The drawing of a board or a piece.

use crate::text::words::words;
use crate::text::{Line, ParseError};
use crate::tiling::design::MOST_CELLS;
use crate::tiling::shape::Point;

/// Whether it has only the marks of a drawing.
pub(super) fn is_row(text: &[u8]) -> bool {
    text.iter().all(|mark| b"#.? \t".contains(mark))
}

/// Whether it starts like a row, and so is no statement.
pub(super) fn is_meant_as_row(text: &[u8]) -> bool {
    matches!(text.trim_ascii_start(), [b'#' | b'.' | b'?', ..])
}

pub(super) struct Drawing {
    pub required: Vec<Point>,
    pub optional: Vec<Point>,
    is_board: bool,
    /// Where each layer starts in a line, as the first row shows.
    starts: Vec<usize>,
    rows: usize,
    columns: usize,
    is_ended: bool,
}

impl Drawing {
    pub fn new(is_board: bool) -> Self {
        Self {
            required: Vec::new(),
            optional: Vec::new(),
            is_board,
            starts: Vec::new(),
            rows: 0,
            columns: 0,
            is_ended: false,
        }
    }

    pub fn add_blank(&mut self) {
        self.is_ended = self.rows > 0;
    }

    pub fn add(&mut self, line: Line<'_>) -> Result<(), ParseError> {
        if let Some(stray) = line.text.iter().position(|&mark| !is_row(&[mark])) {
            return Err(
                line.error_at(stray, "a drawing has only #, . and ?, and a comment starts with //")
            );
        } else if self.is_ended {
            return Err(line.error("a blank line has ended the drawing; the layers of a solid stand side by side, a space apart"));
        } else if let Some(at) = memchr::memchr(b'?', line.text).filter(|_| !self.is_board) {
            return Err(line.error_at(
                at,
                "only a board has cells that may stay empty; a piece is drawn with # and .",
            ));
        }
        let start_of = |layer: &[u8]| layer.as_ptr().addr() - line.text.as_ptr().addr();
        if self.rows == 0 {
            self.starts = words(line.text).map(start_of).collect();
        } else if !words(line.text).map(start_of).eq(self.starts.iter().copied()) {
            return Err(line.error("this row does not line up with the first; write . for a gap, since a space parts two layers"));
        }
        self.columns = words(line.text).map(<[u8]>::len).fold(self.columns, usize::max);
        if self.starts.len().saturating_mul(self.rows + 1).saturating_mul(self.columns) > MOST_CELLS
        {
            return Err(line.error("the drawing is past the limit of a million cells"));
        }
        for (layer, marks) in words(line.text).enumerate() {
            for (column, mark) in marks.iter().enumerate().filter(|own| *own.1 != b'.') {
                if *mark == b'#' { &mut self.required } else { &mut self.optional }
                    .push([layer, self.rows, column]);
            }
        }
        self.rows += 1;
        Ok(())
    }
}
