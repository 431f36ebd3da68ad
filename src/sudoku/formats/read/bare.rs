//! Lines that have nothing but a standard puzzle, without a record for each.

use super::record::Record;
use super::syntax::cells::{are_plain_cells, fill_values};
use crate::sudoku::model::Puzzle;
use crate::text::Unread;

/// Consecutive lines that each have the 81 cells of a standard puzzle, and nothing else.
///
/// An easy puzzle takes less time to solve than its [`Record`] takes to make and to drop. See
/// [`Reader::read_bare_lines`](super::Reader::read_bare_lines).
#[derive(Clone, Debug, Default)]
pub struct BareLines {
    first_line: u64,
    pub(crate) givens: Vec<[u8; 81]>,
}

impl BareLines {
    /// How many lines there are.
    pub fn len(&self) -> usize {
        self.givens.len()
    }

    /// Whether there is no line.
    pub fn is_empty(&self) -> bool {
        self.givens.is_empty()
    }

    /// The record that the reader would have made of the line with this index.
    ///
    /// # Panics
    /// If there are not that many lines.
    pub fn record(&self, index: usize) -> Record {
        Record::new(self.first_line + index as u64, Ok(Puzzle::nine(self.givens[index])))
    }

    /// Takes such lines from the start of a text, up to `most`. It must be empty before.
    pub(super) fn skim(&mut self, unread: &mut Unread<'_>, most: usize) {
        self.first_line = unread.number;
        while self.givens.len() < most
            && let Some(rest) = unread.after(81)
            && are_plain_cells(&unread.text[..81], 9)
        {
            // The values are made in place, since moving them costs as much.
            let index = self.givens.len();
            self.givens.resize(index + 1, [0; 81]);
            fill_values(&mut self.givens[index], &unread.text[..81]);
            *unread = rest;
        }
    }
}
