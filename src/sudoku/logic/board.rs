//! The candidates of a plain 9×9's open cells, seen by cell, by digit and by house.

use super::marks::{Cells, HOUSES, Mark, Marks, PEERS, each, houses_of};
use super::sheet::Sheet;
pub(super) use crate::sudoku::grid::nine::ALL;

#[derive(Clone)]
pub(crate) struct Board {
    /// For each cell its digits, which are none if it is filled.
    pub digits: [u16; 81],
    pub marks: Marks,
    /// For each house and digit, its spots.
    pub spots: [[u16; 9]; 27],
    pub open: Cells,
    /// The cells that had two candidates when the board was made.
    pub pairs: Cells,
}

impl Board {
    pub fn of(sheet: &Sheet) -> Self {
        let mut board = Self {
            digits: [0; 81],
            marks: Marks::default(),
            spots: [[0; 9]; 27],
            open: 0,
            pairs: 0,
        };
        for (cell, digits) in sheet.open_cells().map(|(cell, digits)| (cell, digits as u16)) {
            let bit = 1 << cell;
            let houses = houses_of(cell);
            board.digits[cell] = digits;
            board.open |= bit;
            board.pairs |= if has_two(digits) { bit } else { 0 };
            for digit in each(digits) {
                board.marks.0[digit] |= bit;
                houses.iter().for_each(|&(house, spot)| board.spots[house][digit] |= 1 << spot);
            }
        }
        board
    }

    pub fn remove(&mut self, Mark { cell, digit }: Mark) {
        self.digits[cell] &= !(1 << digit);
        self.marks.0[digit] &= !(1 << cell);
        houses_of(cell).iter().for_each(|&(house, spot)| self.spots[house][digit] &= !(1 << spot));
    }

    /// The candidates that there are of these digits in these cells.
    #[inline]
    pub fn among(&self, digits: u16, cells: Cells) -> Marks {
        let mut marks = Marks::default();
        each(digits & ALL).for_each(|digit| marks.0[digit] = self.marks.0[digit] & cells);
        marks
    }

    /// The candidates that cannot be true along with this one.
    #[inline]
    pub fn rivals(&self, Mark { cell, digit }: Mark) -> Marks {
        let mut rivals = Marks::of(self.digits[cell], 1 << cell);
        rivals.0[digit] = self.marks.0[digit] & PEERS[cell];
        rivals
    }

    pub fn open_in(&self, house: usize) -> usize {
        (self.open & HOUSES[house]).count_ones() as usize
    }
}

/// The number of members of a set of digits or spots. Without `popcnt`, a table is the quickest.
#[inline]
pub(crate) fn size(set: u16) -> usize {
    const SIZES: [u8; 512] = {
        let mut sizes = [0; 512];
        let mut set = 0;
        while set < 512 {
            sizes[set] = set.count_ones() as u8;
            set += 1;
        }
        sizes
    };
    SIZES[usize::from(set & ALL)].into()
}

#[inline]
pub(crate) fn has_two(set: u16) -> bool {
    size(set) == 2
}

/// The member of a set that has exactly one.
#[inline]
pub(crate) fn sole(set: u16) -> Option<usize> {
    (size(set) == 1).then(|| set.trailing_zeros() as usize)
}
