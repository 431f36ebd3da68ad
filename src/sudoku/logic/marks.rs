//! Sets of cells and of candidates of a plain 9×9. Cells, digits and houses are all numbered from 0.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use crate::runtime::ones;
pub(super) use crate::sudoku::grid::nine::{
    BOXES, COLUMNS, Cells, HOUSES, PEERS, ROWS, cell_at, cells_of, houses_of,
};

/// The members of a set of digits or of spots.
#[inline]
pub(crate) fn each(set: u16) -> impl Iterator<Item = usize> + Clone {
    ones(set.into())
}

pub(crate) fn cells_at(house: usize, spots: u16) -> Cells {
    each(spots).fold(0, |cells, spot| cells | 1 << cell_at(house, spot))
}

/// The spots of those of the cells that are in the house.
pub(crate) fn spots_of(house: usize, cells: Cells) -> u16 {
    let places = cells_of(cells).flat_map(houses_of);
    places.filter(|own| own.0 == house).fold(0, |spots, own| spots | 1 << own.1)
}

/// The cells that see all of these.
pub(crate) fn seeing_all(cells: Cells) -> Cells {
    cells_of(cells).fold(Cells::MAX, |common, cell| common & PEERS[cell])
}

/// The houses that have all of these cells, of which there must be one.
pub(crate) fn houses_with(cells: Cells) -> impl Iterator<Item = usize> {
    let houses = houses_of(cells.trailing_zeros() as usize).map(|own| own.0);
    houses.into_iter().filter(move |&house| cells & !HOUSES[house] == 0)
}

/// Boxes, then columns, then rows, as Sudoku Explainer looks at them.
pub(crate) fn houses_in_turn() -> impl Iterator<Item = usize> {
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

/// A set of candidates: for each digit, its cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Marks(pub [Cells; 9]);

impl Marks {
    /// Each of these digits in each of these cells.
    #[inline]
    pub fn of(digits: u16, cells: Cells) -> Self {
        let mut marks = Self::default();
        each(digits).for_each(|digit| marks.0[digit] = cells);
        marks
    }

    pub fn only(mark: Mark) -> Self {
        Self::of(1 << mark.digit, 1 << mark.cell)
    }

    #[inline]
    pub fn insert(&mut self, mark: Mark) {
        self.0[mark.digit] |= 1 << mark.cell;
    }

    #[inline]
    pub fn contains(&self, mark: Mark) -> bool {
        self.0[mark.digit] >> mark.cell & 1 == 1
    }

    /// The cells that have any.
    #[inline]
    pub fn cells(&self) -> Cells {
        self.0.iter().fold(0, |all, cells| all | cells)
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.cells() == 0
    }

    pub fn iter(self) -> impl Iterator<Item = Mark> {
        (0..9).flat_map(move |digit| cells_of(self.0[digit]).map(move |cell| Mark { cell, digit }))
    }
}

impl BitAnd for Marks {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|digit| self.0[digit] & other.0[digit]))
    }
}

impl BitOr for Marks {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|digit| self.0[digit] | other.0[digit]))
    }
}

impl Sub for Marks {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(std::array::from_fn(|digit| self.0[digit] & !other.0[digit]))
    }
}

impl BitOrAssign<&Self> for Marks {
    #[inline]
    fn bitor_assign(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(own, more)| *own |= more);
    }
}
