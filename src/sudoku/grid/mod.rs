//! Squares of values.

pub(crate) mod alphabet;
mod cell;
pub(crate) mod digits;
pub(crate) mod nine;

use std::fmt;
use std::hash::{Hash, Hasher};

use smallvec::SmallVec;

pub use alphabet::Alphabet;
pub use cell::Cell;

/// A square of values from 1, some of which may be blank: a solution, or a puzzle's givens.
///
/// It displays as one line, with `.` for a blank. Grids are equal if their values are.
#[derive(Clone)]
pub struct Grid {
    /// Inline for the common size, so that batches do not allocate.
    pub(crate) values: SmallVec<[u8; 81]>,
    side: u8,
    alphabet: Alphabet,
}

impl PartialEq for Grid {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        // A known length compiles to a few vector comparisons.
        match (<&[u8; 81]>::try_from(self.values()), <&[u8; 81]>::try_from(other.values())) {
            (Ok(left), Ok(right)) => {
                let mut are_equal = true;
                for (left_value, right_value) in left.iter().zip(right) {
                    are_equal &= left_value == right_value;
                }
                are_equal
            }
            _ => self.values == other.values,
        }
    }
}

impl Eq for Grid {}

impl Hash for Grid {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.values.hash(state);
    }
}

impl Grid {
    #[inline]
    pub(crate) fn nine(values: [u8; 81]) -> Self {
        Self::nine_in(values, Alphabet::Digits)
    }

    #[inline]
    pub(crate) fn nine_in(values: [u8; 81], alphabet: Alphabet) -> Self {
        Self { values: SmallVec::from_buf(values), side: 9, alphabet }
    }

    pub(crate) fn new(side: usize, values: &[u8]) -> Self {
        Self {
            values: SmallVec::from_slice(values),
            side: side as u8,
            alphabet: Alphabet::Digits.for_side(side),
        }
    }

    /// This grid written in another alphabet, or in numbers if that alphabet has too few symbols.
    #[must_use]
    pub fn with_alphabet(self, alphabet: Alphabet) -> Self {
        Self { alphabet: alphabet.for_side(self.side()), ..self }
    }

    /// How the grid is written. A solution is written as its puzzle was.
    #[inline]
    pub fn alphabet(&self) -> Alphabet {
        self.alphabet
    }

    /// The number of rows, of columns and of different values.
    #[inline]
    pub fn side(&self) -> usize {
        self.side.into()
    }

    /// The values in reading order, with 0 for a blank.
    #[inline]
    pub fn values(&self) -> &[u8] {
        &self.values
    }

    /// The value in a cell, unless it is blank or outside the grid.
    pub fn get(&self, cell: Cell) -> Option<u8> {
        let value = self.values[cell.index(self.side())?];
        if value == 0 { None } else { Some(value) }
    }

    /// Every cell, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        Cell::all(self.side())
    }

    /// The sum of the values in these cells.
    pub(crate) fn sum(&self, cells: &[Cell]) -> u32 {
        cells.iter().filter_map(|&cell| self.get(cell)).map(u32::from).sum()
    }

    /// How many cells hold a value.
    pub fn filled(&self) -> usize {
        self.values.iter().filter(|&&value| value != 0).count()
    }

    /// The cells in which another grid differs from this one.
    pub fn differences(&self, other: &Self) -> Vec<Cell> {
        self.cells().filter(|&cell| self.get(cell) != other.get(cell)).collect()
    }

    /// How this grid writes a value, or a blank for 0.
    pub fn symbol(&self, value: u8) -> String {
        self.alphabet.symbol(value)
    }

    /// Appends what [`Display`](fmt::Display) writes, several times faster.
    #[inline]
    pub fn write_line(&self, out: &mut Vec<u8>) {
        if let Ok(values) = <&[u8; 81]>::try_from(self.values())
            && self.alphabet == Alphabet::Digits
        {
            let mut line = *values;
            for cell in &mut line {
                *cell = ascii_digit(*cell);
            }
            out.extend_from_slice(&line);
            return;
        }
        let symbols = Vec::from_iter(self.values.iter().map(|&value| self.symbol(value)));
        let separator = if self.alphabet == Alphabet::Numbers { " " } else { "" };
        out.extend(symbols.join(separator).bytes());
    }
}

#[inline]
fn ascii_digit(value: u8) -> u8 {
    if value == 0 { b'.' } else { b'0'.wrapping_add(value) }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = Vec::new();
        self.write_line(&mut line);
        f.pad(&String::from_utf8_lossy(&line))
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({self})")
    }
}

crate::runtime::serialize_as_text!(Grid, Cell);
