//! Boards, and the values in their cells.

pub(crate) mod alphabet;
mod cell;
pub(crate) mod digits;
pub(crate) mod geometry;
pub(crate) mod nine;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use smallvec::SmallVec;

pub use alphabet::Alphabet;
pub use cell::Cell;
pub use geometry::Geometry;

/// The values in the cells of a board, some of which may be blank: a solution, or a puzzle's givens.
///
/// It displays as one line, with `.` for a blank and `+` before each group of extra cells. Grids are equal if their values are.
#[derive(Clone)]
pub struct Grid {
    /// The [code](Geometry::code) in each cell, or 0. Inline for the common size, so that batches do not allocate.
    pub(crate) values: SmallVec<[u8; 81]>,
    /// `None` if it is [usual](Geometry::is_usual), so that the common case touches no shared counter.
    geometry: Option<Arc<Geometry>>,
    value_count: u8,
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
        Self { values: SmallVec::from_buf(values), geometry: None, value_count: 9, alphabet }
    }

    pub(crate) fn new(side: usize, values: &[u8]) -> Self {
        Self {
            values: SmallVec::from_slice(values),
            geometry: None,
            value_count: side as u8,
            alphabet: Alphabet::Digits.for_side(side),
        }
    }

    /// A blank grid of a geometry that has been checked.
    pub(crate) fn blank(geometry: &Geometry) -> Self {
        let blank = Self::new(geometry.value_count(), &vec![0; geometry.cell_count()]);
        if geometry.is_usual() {
            return blank;
        }
        // In hexadecimal, the first value is written as 0.
        let alphabet = if geometry.least() == 0 { Alphabet::Hex } else { Alphabet::Digits };
        Self { geometry: Some(Arc::new(geometry.clone())), alphabet, ..blank }
    }

    /// This grid written in another alphabet, or in numbers if that alphabet has too few symbols. A grid whose
    /// geometry is not [usual](Geometry::is_usual) keeps its digits.
    #[must_use]
    pub fn with_alphabet(self, alphabet: Alphabet) -> Self {
        if self.geometry.is_some() {
            return self;
        }
        Self { alphabet: alphabet.for_side(self.side()), ..self }
    }

    /// How the grid is written. A solution is written as its puzzle was.
    #[inline]
    pub fn alphabet(&self) -> Alphabet {
        self.alphabet
    }

    /// The number of different values. In a [usual](Geometry::is_usual) geometry it is also the number of rows
    /// and of columns.
    #[inline]
    pub fn side(&self) -> usize {
        self.value_count.into()
    }

    /// Its cells, and the values that they take.
    #[inline]
    pub fn geometry(&self) -> &Geometry {
        match &self.geometry {
            Some(geometry) => geometry,
            None => &geometry::SQUARES[self.side()],
        }
    }

    /// Whether its geometry is [usual](Geometry::is_usual).
    #[inline]
    pub(crate) fn is_usual(&self) -> bool {
        self.geometry.is_none()
    }

    /// The values in reading order, with 0 for a blank. Where the values start from 0, each is 1 higher here.
    #[inline]
    pub fn values(&self) -> &[u8] {
        &self.values
    }

    /// The [values](Self::values) without those of any extra cells.
    #[inline]
    pub fn values_in_grid(&self) -> &[u8] {
        match &self.geometry {
            Some(geometry) => &self.values[..geometry.grid_cell_count()],
            None => &self.values,
        }
    }

    /// The value in a cell, unless it is blank or not on the board.
    pub fn get(&self, cell: Cell) -> Option<u8> {
        let code = self.values[self.geometry().index(cell)?];
        if code == 0 { None } else { Some(self.geometry().value(code)) }
    }

    /// Every cell, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        Vec::from_iter(self.geometry().cells()).into_iter()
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

    /// How this grid writes a value. For a 0 that is no value, it is a blank.
    pub fn symbol(&self, value: u8) -> String {
        let code = value.saturating_add(u8::from(self.geometry().least() == 0));
        self.alphabet.symbol(code)
    }

    /// How this grid writes the value in a cell, or a blank.
    pub fn symbol_at(&self, cell: Cell) -> String {
        self.alphabet.symbol(self.geometry().index(cell).map_or(0, |index| self.values[index]))
    }

    /// Appends what [`Display`](fmt::Display) writes, several times faster.
    #[inline]
    pub fn write_line(&self, out: &mut Vec<u8>) {
        if let Ok(values) = <&[u8; 81]>::try_from(self.values())
            && self.alphabet == Alphabet::Digits
            && self.is_usual()
        {
            let mut line = *values;
            for cell in &mut line {
                *cell = ascii_digit(*cell);
            }
            out.extend_from_slice(&line);
            return;
        }
        self.write_any_line(out);
    }

    fn write_any_line(&self, out: &mut Vec<u8>) {
        let geometry = self.geometry();
        let symbols = Vec::from_iter(self.values.iter().map(|&code| self.alphabet.symbol(code)));
        let separator = if self.alphabet == Alphabet::Numbers { " " } else { "" };
        out.extend(symbols[..geometry.grid_cell_count()].join(separator).bytes());
        for group in geometry.extra_groups() {
            out.push(b'+');
            out.extend(group.into_iter().flat_map(|cell| self.symbol_at(cell).into_bytes()));
        }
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
