//! The one reader behind which every format sits.

use std::fmt;
use std::io::Read;

use super::{ReadError, Record, line};
use crate::text::Lines;

/// Streams the records of an input, in constant memory. It needs no buffering around it.
///
/// ```
/// use quadrille::sudoku::Reader;
///
/// let text = format!("# a comment\n{} first\ntoo short\n", ".".repeat(81));
/// let records = Reader::new(text.as_bytes()).collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(records[0].id(), Some("first"));
/// assert_eq!(records[1].puzzle().unwrap_err().line(), 3);
/// # Ok::<(), quadrille::ReadError>(())
/// ```
pub struct Reader<R> {
    lines: Lines<R>,
}

impl<R: Read> Reader<R> {
    /// Reads from the start of `input`.
    pub fn new(input: R) -> Self {
        Self { lines: Lines::new(input, 1) }
    }

    /// Replaces `records` with up to `most` more. It waits for the first, but for no other, so a
    /// slow pipe is answered at once. At the end of the input `records` is left empty.
    ///
    /// # Errors
    /// If the input cannot be read any further; `records` is then empty.
    pub fn read_batch(&mut self, records: &mut Vec<Record>, most: usize) -> Result<(), ReadError> {
        records.clear();
        while records.len() < most.max(1) {
            if let Some(text) = self.lines.buffered() {
                records.extend(line::read(text.number, text.text));
            } else if !records.is_empty() || !self.lines.refill()? {
                break;
            }
        }
        Ok(())
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut records = Vec::with_capacity(1);
        self.read_batch(&mut records, 1).map(|()| records.pop()).transpose()
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").finish_non_exhaustive()
    }
}
