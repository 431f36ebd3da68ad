//! Lines that differ from one that has been read only in their givens. Their size, their rules and
//! their lack of doubt are those that the judge has found in that line.

use super::dialect::is_noise;
use super::record::Record;
use super::syntax::cells::{are_plain_cells, fill_values};
use crate::sudoku::grid::Alphabet;
use crate::sudoku::model::Puzzle;
use crate::sudoku::rules::RulesError;
use crate::text::Unread;

/// Longer lines may be other things, such as a Samurai or pencil marks.
const LARGEST_SIDE: usize = 16;

/// All of a line but its givens. It reads further lines of that shape, much faster than parsing does,
/// and their puzzles share the tables of their rules.
///
/// A [`Reader`](super::Reader) does this by itself. It is for lines that come as separate texts.
///
/// ```
/// use quadrille::sudoku::{LineShape, Puzzle, Record};
///
/// let first = "1............... rules=diagonal";
/// let shape = LineShape::of(first.as_bytes(), &first.parse::<Record>()?).unwrap();
/// let second = ".....2.......3.. rules=diagonal";
/// assert_eq!(shape.read(second.as_bytes()), Some(second.parse::<Puzzle>()?));
/// assert_eq!(shape.read(b".....2.......3.."), None);
/// # Ok::<(), quadrille::ParseError>(())
/// ```
#[derive(Clone, Debug)]
pub struct LineShape {
    model: Puzzle,
    /// What follows the cells: nothing, or a rule string.
    ending: Vec<u8>,
}

impl LineShape {
    /// The shape of a line, given the record that was read from it. It is `None` unless the line has
    /// just one symbol for each cell, in the [usual alphabet](Alphabet::Digits), and perhaps a rule string.
    /// Above 9×9 its symbols must leave no doubt of that alphabet, and its side must be at most 16.
    pub fn of(line: &[u8], record: &Record) -> Option<Self> {
        let model = record.puzzle().ok().filter(|_| record.has_only_its_puzzle())?;
        let givens = model.givens();
        let (cells, ending) = line.split_at_checked(givens.values().len())?;
        let is_plain = givens.is_usual()
            && givens.side() <= LARGEST_SIDE
            && givens.alphabet() == Alphabet::Digits
            && !model.has_marks()
            && are_certain_cells(cells, givens.side())
            && cells.iter().map(|&cell| value_of(cell)).eq(givens.values().iter().copied())
            && (ending.is_empty()
                || (b" \t".contains(&ending[0]) && ending[1..].starts_with(b"rules=")));
        is_plain.then(|| Self { model: model.clone(), ending: ending.to_vec() })
    }

    /// The shape whose puzzles have [further rules](Puzzle::with_further_rules). It is `None` if
    /// those add cells.
    ///
    /// # Errors
    /// If the rule string has a fault, or does not fit the grid or its rules.
    pub fn with_further_rules(&self, further: &str) -> Result<Option<Self>, RulesError> {
        let model = self.model.with_further_rules(further)?;
        let has_same_cells =
            model.givens().values().len() == self.cell_count() && !model.has_marks();
        Ok(has_same_cells.then(|| Self { model, ending: self.ending.clone() }))
    }

    /// Whether [`read`](Self::read) takes this line.
    #[inline]
    pub fn fits(&self, line: &[u8]) -> bool {
        let Some((cells, ending)) = line.split_at_checked(self.cell_count()) else { return false };
        // `memcmp` is slow on the dangling pointer of an empty vector.
        let has_the_ending =
            if self.ending.is_empty() { ending.is_empty() } else { ending == self.ending };
        has_the_ending && are_certain_cells(cells, self.model.givens().side())
    }

    /// The puzzle of a line, or `None` if the line has to be parsed.
    #[inline]
    pub fn read(&self, line: &[u8]) -> Option<Puzzle> {
        if !self.fits(line) {
            return None;
        }
        let mut puzzle = self.model.clone();
        if puzzle.givens.side() <= 9 {
            fill_values(&mut puzzle.givens.values, line);
        } else {
            for (value, &cell) in puzzle.givens.values.iter_mut().zip(line) {
                *value = value_of(cell);
            }
        }
        Some(puzzle)
    }

    /// Takes lines of this shape from the start of a text, until there are `most` records.
    pub(super) fn skim(&self, unread: &mut Unread<'_>, records: &mut Vec<Record>, most: usize) {
        let length = self.cell_count() + self.ending.len();
        while records.len() < most
            && let Some(rest) = unread.after(length)
            && let Some(puzzle) = self.read(&unread.text[..length])
        {
            records.push(Record::new(unread.number, Ok(puzzle)));
            *unread = rest;
        }
    }

    #[inline]
    fn cell_count(&self) -> usize {
        self.model.givens().values().len()
    }
}

/// The value of a dot, a digit or a capital letter in the usual alphabet.
#[inline(always)]
fn value_of(cell: u8) -> u8 {
    if cell >= b'A' { cell - b'A' + 10 } else { cell.saturating_sub(b'0') }
}

/// Whether these cells can only be read as a grid in the usual alphabet.
#[inline]
fn are_certain_cells(cells: &[u8], side: usize) -> bool {
    if side <= 9 {
        return are_plain_cells(cells, side);
    }
    let highest = b'A' + (side - 10) as u8;
    // Without a branch per cell, so that it compiles to vector code.
    let mut are_all_known = true;
    let mut has_a_digit = false;
    for &cell in cells {
        let is_digit = (b'1'..=b'9').contains(&cell);
        are_all_known &= is_digit | (cell == b'.') | (b'A'..=highest).contains(&cell);
        has_a_digit |= is_digit;
    }
    // Without a digit the values could start at A. With a 0, or without a G, they could be hexadecimal.
    are_all_known
        && has_a_digit
        && (side < 16 || cells.contains(&b'G'))
        && !is_noise(cells, side, value_of)
}
