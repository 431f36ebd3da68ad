//! Reads a text that holds exactly one record.

use std::str::FromStr;

use super::syntax::cells::plain_values;
use super::{Reader, Record};
use crate::sudoku::model::Puzzle;
use crate::text::{ParseError, ReadError};

/// Reads exactly one record that has a puzzle, in any form that a [`Reader`] detects.
impl FromStr for Record {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        if let Ok(cells) = text.as_bytes().try_into()
            && let Some(values) = plain_values(cells)
        {
            return Ok(Self::new(1, Ok(Puzzle::nine(values))));
        }
        Reader::new(text.as_bytes()).only_record()
    }
}

impl<R: std::io::Read> Reader<R> {
    /// The one record of the input.
    ///
    /// # Errors
    /// Unless there is exactly one, and that has a puzzle.
    pub fn only_record(self) -> Result<Record, ParseError> {
        let mut records = self.look_ahead().map(|record| match record {
            Ok(Record { puzzle: Err(error), .. }) | Err(ReadError::Parse(error)) => Err(error),
            Ok(record) => Ok(record),
            Err(error) => Err(ParseError::new(1, None, error.to_string())),
        });
        let Some(first) = records.next().transpose()? else {
            return Err(ParseError::new(1, None, "there is no puzzle"));
        };
        if let Some(second) = records.next().transpose()? {
            return Err(ParseError::new(second.line(), None, "there is more than one puzzle"));
        }
        Ok(first)
    }
}
