//! The candidates of a plain 9×9's open cells, seen by cell, by digit and by house.

use super::candidate_grid::CandidateGrid;
use super::marks::{Cells, HOUSES, Mark, Marks, PEERS, cell_at, houses_of, members};
pub(super) use crate::sudoku::grid::nine::ALL;

#[derive(Clone)]
pub(crate) struct Bitboard {
    /// For each cell, its candidates. A filled cell has none.
    pub digits: [u16; 81],
    /// For each digit, the cells that have it as a candidate.
    pub marks: Marks,
    /// For each house and digit, the spots of the house that have the digit as a candidate.
    pub spots: [[u16; 9]; 27],
    /// The cells that are not filled.
    pub open: Cells,
    /// The cells that had two candidates when the board was made.
    pub bivalue: Cells,
}

impl Bitboard {
    pub fn new(state: &CandidateGrid) -> Self {
        let mut board = Self {
            digits: [0; 81],
            marks: Marks::default(),
            spots: [[0; 9]; 27],
            open: 0,
            bivalue: 0,
        };
        for (cell, candidates) in state.open_cells() {
            let digits = candidates as u16;
            let cell_bit = 1 << cell;
            let houses = houses_of(cell);
            board.digits[cell] = digits;
            board.open |= cell_bit;
            if has_two(digits) {
                board.bivalue |= cell_bit;
            }
            for digit in members(digits) {
                board.marks.by_digit[digit] |= cell_bit;
                for (house, spot) in houses {
                    board.spots[house][digit] |= 1 << spot;
                }
            }
        }
        board
    }

    pub fn remove(&mut self, Mark { cell, digit }: Mark) {
        self.digits[cell] &= !(1 << digit);
        self.marks.by_digit[digit] &= !(1 << cell);
        for (house, spot) in houses_of(cell) {
            self.spots[house][digit] &= !(1 << spot);
        }
    }

    /// The cells that have a digit as a candidate.
    #[inline]
    pub fn cells_with(&self, digit: usize) -> Cells {
        self.marks.by_digit[digit]
    }

    /// The other candidates in the cell of `mark`.
    #[inline]
    pub fn other_digits(&self, mark: Mark) -> u16 {
        self.digits[mark.cell] & !(1 << mark.digit)
    }

    /// The candidates of each cell of a house.
    #[inline]
    pub fn digits_by_spot(&self, house: usize) -> [u16; 9] {
        std::array::from_fn(|spot| self.digits[cell_at(house, spot)])
    }

    /// The board's candidates that have one of these digits and lie in one of these cells.
    #[inline]
    pub fn among(&self, digits: u16, cells: Cells) -> Marks {
        let mut marks = Marks::default();
        for digit in members(digits & ALL) {
            marks.by_digit[digit] = self.cells_with(digit) & cells;
        }
        marks
    }

    /// The candidates that cannot be true along with this one.
    #[inline]
    pub fn rivals(&self, Mark { cell, digit }: Mark) -> Marks {
        let mut rivals = Marks::of(self.digits[cell], 1 << cell);
        rivals.by_digit[digit] = self.cells_with(digit) & PEERS[cell];
        rivals
    }

    /// The number of open cells in a house.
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
