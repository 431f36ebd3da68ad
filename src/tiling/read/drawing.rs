//! The drawing of a board or a piece.

use crate::text::words::words;
use crate::text::{Line, ParseError};
use crate::tiling::design::{Copies, MOST_CELLS};
use crate::tiling::shape::Point;

/// Whether a line has only the marks of a drawing.
pub(super) fn is_row(text: &[u8]) -> bool {
    text.iter().all(|mark| b"#.? \t".contains(mark))
}

/// Whether a line starts like a row, and so is no statement.
pub(super) fn is_meant_as_row(text: &[u8]) -> bool {
    matches!(text.trim_ascii_start(), [b'#' | b'.' | b'?', ..])
}

/// What a drawing shows.
pub(super) enum Subject {
    Board,
    Piece { name: String, copies: Copies },
}

pub(super) struct Drawing {
    pub subject: Subject,
    /// The line of the statement that the drawing follows.
    pub line: u64,
    pub required: Vec<Point>,
    pub optional: Vec<Point>,
    /// Where each layer starts in a line, as the first row shows.
    starts: Vec<usize>,
    rows: usize,
    columns: usize,
    is_ended: bool,
}

impl Drawing {
    pub fn new(subject: Subject, line: u64) -> Self {
        Self {
            subject,
            line,
            required: Vec::new(),
            optional: Vec::new(),
            starts: Vec::new(),
            rows: 0,
            columns: 0,
            is_ended: false,
        }
    }

    /// A blank line ends the drawing, unless it comes before the first row.
    pub fn add_blank(&mut self) {
        self.is_ended = self.rows > 0;
    }

    pub fn add_row(&mut self, line: Line<'_>) -> Result<(), ParseError> {
        self.check_marks(line)?;
        self.measure(line)?;
        for (layer, marks) in words(line.text).enumerate() {
            for (column, mark) in marks.iter().enumerate() {
                let cell = [layer, self.rows, column];
                match mark {
                    b'.' => {}
                    b'#' => self.required.push(cell),
                    _ => self.optional.push(cell),
                }
            }
        }
        self.rows += 1;
        Ok(())
    }

    fn check_marks(&self, line: Line<'_>) -> Result<(), ParseError> {
        if let Some(stray) = line.text.iter().position(|&mark| !is_row(&[mark])) {
            let cause = "a drawing has only #, . and ?, and a comment starts with //";
            return Err(line.error_at(stray, cause));
        }
        if self.is_ended {
            let cause = "a blank line has ended the drawing; the layers of a solid stand side by side, a space apart";
            return Err(line.error(cause));
        }
        if let Subject::Piece { .. } = self.subject
            && let Some(at) = memchr::memchr(b'?', line.text)
        {
            let cause = "only a board has cells that may stay empty; a piece is drawn with # and .";
            return Err(line.error_at(at, cause));
        }
        Ok(())
    }

    /// Notes the layers and the width of a new row. It must line up, and keep the drawing within the limit.
    fn measure(&mut self, line: Line<'_>) -> Result<(), ParseError> {
        let start_of = |layer: &[u8]| layer.as_ptr().addr() - line.text.as_ptr().addr();
        let starts = words(line.text).map(start_of);
        if self.rows == 0 {
            self.starts = starts.collect();
        } else if !starts.eq(self.starts.iter().copied()) {
            let cause = "this row does not line up with the first; write . for a gap, since a space parts two layers";
            return Err(line.error(cause));
        }
        for layer in words(line.text) {
            self.columns = self.columns.max(layer.len());
        }
        let layers = self.starts.len();
        if layers.saturating_mul(self.rows + 1).saturating_mul(self.columns) > MOST_CELLS {
            return Err(line.error("the drawing is past the limit of a million cells"));
        }
        Ok(())
    }
}
