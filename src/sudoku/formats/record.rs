//! One entry of a file.

use super::ParseError;
use crate::sudoku::Puzzle;

/// One entry of a file: a puzzle with what was written beside it, or the reason why it is none.
#[derive(Clone, Debug)]
pub struct Record {
    pub(super) line: u64,
    pub(super) puzzle: Result<Puzzle, ParseError>,
    pub(super) id: Option<Box<str>>,
}

impl Record {
    /// The line on which it starts, from 1.
    #[inline]
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The puzzle.
    ///
    /// # Errors
    /// If the record cannot be read as one.
    #[inline]
    pub fn puzzle(&self) -> Result<&Puzzle, &ParseError> {
        self.puzzle.as_ref()
    }

    /// Its own id, or else the text that follows the puzzle.
    pub fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }
}
