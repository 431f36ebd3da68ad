//! Lines that differ from the one before only in their givens, taken straight from the buffer. Their size, their
//! rules and their lack of doubt are those that the judge has found in that line.

use crate::sudoku::formats::read::record::Record;
use crate::sudoku::formats::read::syntax::cells::{are_plain_cells, fill_values};
use crate::sudoku::grid::Alphabet;
use crate::sudoku::model::Puzzle;
use crate::text::{Line, Unread};

pub(super) struct Repeats {
    model: Puzzle,
    /// What follows the cells: nothing, or a rule string.
    ending: Vec<u8>,
}

impl Repeats {
    /// `None` unless a line has just one digit or blank for each cell of its record, and perhaps a rule string.
    pub fn of(line: Line<'_>, record: &Record) -> Option<Self> {
        let model = record
            .puzzle()
            .ok()
            .filter(|puzzle| !puzzle.is_standard() && record.has_only_its_puzzle())?;
        let givens = model.givens();
        let (cells, ending) = line.text.split_at_checked(givens.values().len())?;
        let is_plain = givens.is_usual()
            && givens.side() <= 9
            && givens.alphabet() == Alphabet::Digits
            && !model.has_marks()
            && cells
                .iter()
                .map(|cell| cell.saturating_sub(b'0'))
                .eq(givens.values().iter().copied())
            && are_plain_cells(cells, givens.side())
            && (ending.is_empty()
                || (ending[0].is_ascii_whitespace() && ending[1..].starts_with(b"rules=")));
        is_plain.then(|| Self { model: model.clone(), ending: ending.to_vec() })
    }

    pub fn skim(&self, unread: &mut Unread<'_>, records: &mut Vec<Record>, most: usize) {
        let givens = self.model.givens();
        while records.len() < most
            && let Some((cells, after_cells)) = unread.text.split_at_checked(givens.values().len())
            && let Some(rest) = unread.after(cells.len() + self.ending.len())
            && self.has_the_ending(after_cells)
            && are_plain_cells(cells, givens.side())
        {
            let mut puzzle = self.model.clone();
            fill_values(&mut puzzle.givens.values, cells);
            records.push(Record::new(unread.number, Ok(puzzle)));
            *unread = rest;
        }
    }

    fn has_the_ending(&self, after_cells: &[u8]) -> bool {
        // `memcmp` is slow on the dangling pointer of an empty vector.
        self.ending.is_empty() || after_cells.starts_with(&self.ending)
    }
}
