//! Sets of cells and of candidates of a plain 9×9. Cells, digits and houses are all numbered from 0.

use std::ops::{BitAnd, BitOrAssign, Sub};

use crate::runtime::ones;
pub(super) use crate::sudoku::grid::nine::{
    BOXES, COLUMNS, Cells, HOUSES, PEERS, ROWS, cell_at, cells_of, houses_of,
};

/// The members of a set of digits or of spots.
#[inline]
pub(crate) fn members(set: u16) -> impl Iterator<Item = usize> + Clone {
    ones(set.into())
}

/// The set of these cells.
#[inline]
pub(crate) fn cell_set(cells: impl Iterator<Item = usize>) -> Cells {
    cells.fold(0, |set, cell| set | 1 << cell)
}

/// The cells at these spots of a house.
pub(crate) fn cells_at(house: usize, spots: u16) -> Cells {
    cell_set(members(spots).map(|spot| cell_at(house, spot)))
}

/// The spots of those of the cells that are in the house.
pub(crate) fn spots_of(house: usize, cells: Cells) -> u16 {
    let mut spots = 0;
    for cell in cells_of(cells) {
        for (house_of_cell, spot) in houses_of(cell) {
            if house_of_cell == house {
                spots |= 1 << spot;
            }
        }
    }
    spots
}

/// The cells that see every one of `cells`.
pub(crate) fn seeing_all(cells: Cells) -> Cells {
    cells_of(cells).fold(Cells::MAX, |common, cell| common & PEERS[cell])
}

/// The houses that contain every one of `cells`, which must not be empty.
pub(crate) fn houses_with(cells: Cells) -> impl Iterator<Item = usize> {
    let first_cell = cells.trailing_zeros() as usize;
    let houses = houses_of(first_cell).map(|(house, _)| house);
    houses.into_iter().filter(move |&house| cells & !HOUSES[house] == 0)
}

/// Boxes, then columns, then rows, as Sudoku Explainer looks at them.
pub(crate) fn houses_in_search_order() -> impl Iterator<Item = usize> {
    BOXES.chain(COLUMNS).chain(ROWS)
}

/// A candidate: a digit in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mark {
    pub cell: usize,
    pub digit: usize,
}

impl Mark {
    pub const COUNT: usize = 729;

    pub fn index(self) -> usize {
        81 * self.digit + self.cell
    }
}

/// The statement that a candidate is true, or that it is false.
#[derive(Clone, Copy)]
pub(crate) struct Literal {
    pub mark: Mark,
    pub is_true: bool,
}

impl Literal {
    pub fn positive(mark: Mark) -> Self {
        Self { mark, is_true: true }
    }

    pub fn negative(mark: Mark) -> Self {
        Self { mark, is_true: false }
    }

    pub fn negated(self) -> Self {
        Self { is_true: !self.is_true, ..self }
    }
}

/// A set of candidates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Marks {
    /// For each digit, the cells in which it belongs to the set.
    pub by_digit: [Cells; 9],
}

impl Marks {
    /// Each of these digits in each of these cells.
    #[inline]
    pub fn of(digits: u16, cells: Cells) -> Self {
        let mut marks = Self::default();
        for digit in members(digits) {
            marks.by_digit[digit] = cells;
        }
        marks
    }

    pub fn only(mark: Mark) -> Self {
        Self::of(1 << mark.digit, 1 << mark.cell)
    }

    #[inline]
    pub fn insert(&mut self, mark: Mark) {
        self.by_digit[mark.digit] |= 1 << mark.cell;
    }

    #[inline]
    pub fn contains(&self, mark: Mark) -> bool {
        self.by_digit[mark.digit] >> mark.cell & 1 == 1
    }

    /// The cells that have a candidate in the set.
    #[inline]
    pub fn cells(&self) -> Cells {
        self.by_digit.iter().fold(0, |all, cells| all | cells)
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.cells() == 0
    }

    pub fn iter(self) -> impl Iterator<Item = Mark> {
        (0..9).flat_map(move |digit| {
            cells_of(self.by_digit[digit]).map(move |cell| Mark { cell, digit })
        })
    }
}

impl BitAnd for Marks {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self { by_digit: std::array::from_fn(|digit| self.by_digit[digit] & other.by_digit[digit]) }
    }
}

impl Sub for Marks {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self {
            by_digit: std::array::from_fn(|digit| self.by_digit[digit] & !other.by_digit[digit]),
        }
    }
}

impl BitOrAssign<&Self> for Marks {
    #[inline]
    fn bitor_assign(&mut self, other: &Self) {
        for (cells, added) in self.by_digit.iter_mut().zip(&other.by_digit) {
            *cells |= added;
        }
    }
}
