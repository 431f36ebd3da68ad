//! The candidates of the open cells, seen by cell and by house.

use super::tables::{Spots, Tables};
use crate::runtime::ones;
use crate::sudoku::grid::digits::Digits;
use crate::sudoku::model::Puzzle;

/// A candidate: a digit in a cell. The digit is the code of its value, less 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Mark {
    pub cell: usize,
    pub digit: usize,
}

#[derive(Clone)]
pub(crate) struct Board<'a> {
    pub(super) tables: &'a Tables,
    /// For each cell, the code of its value, or 0 if it is open.
    values: Vec<u8>,
    /// For each cell, its candidates. A filled cell has none.
    pub(super) digits: Vec<Digits>,
    /// For each house and digit, the spots that have the digit as a candidate.
    spots: Vec<Spots>,
    /// For each house, the number of its open cells.
    pub(super) open_in: Vec<usize>,
    pub(super) open_count: usize,
}

impl<'a> Board<'a> {
    /// The cells have what their pencil marks and the givens that they see allow. Any other rule takes a step.
    pub fn new(tables: &'a Tables, puzzle: &Puzzle) -> Self {
        let values = puzzle.givens.values();
        let mut digits = Vec::from_iter((0..values.len()).map(|cell| puzzle.allowed_at(cell)));
        for (cell, &value) in values.iter().enumerate().filter(|&(_, &value)| value != 0) {
            let placed: Digits = 1 << (value - 1);
            digits[cell] = 0;
            for &peer in &tables.peers[cell] {
                digits[peer] &= !placed;
            }
            for &neighbour in &tables.neighbours[cell] {
                digits[neighbour] &= !consecutive(placed);
            }
        }
        Self::with(tables, values.to_vec(), digits)
    }

    pub(super) fn with(tables: &'a Tables, values: Vec<u8>, digits: Vec<Digits>) -> Self {
        let mut spots = vec![0; tables.houses.len() * tables.value_count];
        let mut open_in = vec![0; tables.houses.len()];
        let mut open_count = 0;
        for cell in (0..values.len()).filter(|&cell| values[cell] == 0) {
            open_count += 1;
            for &(house, spot) in &tables.houses_of[cell] {
                open_in[house] += 1;
                for digit in ones(digits[cell]) {
                    spots[house * tables.value_count + digit] |= 1 << spot;
                }
            }
        }
        Self { tables, values, digits, spots, open_in, open_count }
    }

    /// Fills a cell, and removes the candidates that conflict with it in the cells that it sees.
    pub fn place(&mut self, Mark { cell, digit }: Mark) {
        let tables = self.tables;
        self.remove_digits(cell, Digits::MAX);
        self.values[cell] = digit as u8 + 1;
        self.open_count -= 1;
        for &(house, _) in &tables.houses_of[cell] {
            self.open_in[house] -= 1;
        }
        for &peer in &tables.peers[cell] {
            self.remove_digits(peer, 1 << digit);
        }
        for &neighbour in &tables.neighbours[cell] {
            self.remove_digits(neighbour, consecutive(1 << digit));
        }
    }

    pub fn remove(&mut self, Mark { cell, digit }: Mark) {
        self.remove_digits(cell, 1 << digit);
    }

    #[inline]
    fn remove_digits(&mut self, cell: usize, digits: Digits) {
        for digit in ones(self.digits[cell] & digits) {
            self.digits[cell] &= !(1 << digit);
            for &(house, spot) in &self.tables.houses_of[cell] {
                self.spots[house * self.tables.value_count + digit] &= !(1 << spot);
            }
        }
    }

    /// The puzzle with the values so far as givens, and the candidates as pencil marks.
    pub fn to_puzzle(&self, puzzle: &Puzzle) -> Puzzle {
        let mut givens = puzzle.givens.clone();
        givens.values.copy_from_slice(&self.values);
        let mut position = Puzzle::under(puzzle.rules(), givens);
        for cell in self.open_cells() {
            position.restrict(cell, self.digits[cell]);
        }
        position
    }

    #[inline]
    pub(super) fn has(&self, Mark { cell, digit }: Mark) -> bool {
        self.digits[cell] >> digit & 1 == 1
    }

    #[inline]
    pub(super) fn is_open(&self, cell: usize) -> bool {
        self.values[cell] == 0
    }

    /// The candidates of an open cell, or the value of a filled one.
    #[inline]
    pub(super) fn possible(&self, cell: usize) -> Digits {
        self.digits[cell] | (1 << self.values[cell]) >> 1
    }

    pub(super) fn open_cells(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.values.len()).filter(|&cell| self.is_open(cell))
    }

    pub(super) fn candidate_count(&self) -> usize {
        self.digits.iter().map(|&digits| size(digits)).sum()
    }

    pub(super) fn houses(&self) -> std::ops::Range<usize> {
        0..self.open_in.len()
    }

    /// For each digit, its spots in a house.
    #[inline]
    pub(super) fn spots_by_digit(&self, house: usize) -> &[Spots] {
        &self.spots[house * self.tables.value_count..][..self.tables.value_count]
    }

    /// The candidates of each cell of a house.
    #[inline]
    pub(super) fn digits_by_spot(&self, house: usize) -> smallvec::SmallVec<[Digits; 16]> {
        self.tables.houses[house].cells.iter().map(|&cell| self.digits[cell]).collect()
    }

    /// The cells of a house that have a digit as a candidate.
    pub(super) fn places(&self, house: usize, digit: usize) -> impl Iterator<Item = usize> + Clone {
        self.tables.cells_at(house, self.spots_by_digit(house)[digit])
    }

    /// The candidates that have one of these digits and lie in one of these cells.
    #[inline]
    pub(super) fn among(
        &self,
        digits: Digits,
        cells: impl IntoIterator<Item = usize>,
    ) -> Vec<Mark> {
        let mut marks = Vec::new();
        for cell in cells {
            marks.extend(ones(self.digits[cell] & digits).map(|digit| Mark { cell, digit }));
        }
        marks
    }
}

/// The digits that are next to any of these.
#[inline]
pub(super) fn consecutive(digits: Digits) -> Digits {
    digits << 1 | digits >> 1
}

/// The number of members of a set of digits or spots.
#[inline]
pub(super) fn size(set: u64) -> usize {
    set.count_ones() as usize
}

#[inline]
pub(super) fn has_two(set: u64) -> bool {
    sole(set & set.wrapping_sub(1)).is_some()
}

/// The member of a set that has exactly one.
#[inline]
pub(super) fn sole(set: u64) -> Option<usize> {
    crate::sudoku::grid::digits::is_single(set).then(|| set.trailing_zeros() as usize)
}
