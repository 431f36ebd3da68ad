//! Sets of cells and of candidates of a plain 9×9. Cells, digits and houses are all numbered from 0.

use std::ops::{BitAnd, BitOr, BitOrAssign, Range, Sub};

use crate::runtime::ones;

/// A bit for each cell, in reading order.
pub(crate) type Cells = u128;

pub(crate) const ROWS: Range<usize> = 0..9;
pub(crate) const COLUMNS: Range<usize> = 9..18;
pub(crate) const BOXES: Range<usize> = 18..27;

/// A cell's box, row and column, each with the cell's *spot* in it.
pub(crate) const fn houses_of(cell: usize) -> [(usize, usize); 3] {
    let (row, column) = (cell / 9, cell % 9);
    [(18 + row / 3 * 3 + column / 3, row % 3 * 3 + column % 3), (row, column), (9 + column, row)]
}

/// The cell at a spot of a house.
pub(crate) const fn cell_at(house: usize, spot: usize) -> usize {
    match house {
        0..9 => 9 * house + spot,
        9..18 => 9 * spot + house - 9,
        _ => (house - 18) / 3 * 27 + house % 3 * 3 + spot / 3 * 9 + spot % 3,
    }
}

pub(crate) static HOUSES: [Cells; 27] = {
    let (mut houses, mut index) = ([0; 27], 0);
    while index < 27 * 9 {
        houses[index / 9] |= 1 << cell_at(index / 9, index % 9);
        index += 1;
    }
    houses
};

/// The other cells that each one *sees*: those in a house with it.
pub(crate) static PEERS: [Cells; 81] = {
    let (mut peers, mut cell) = ([0; 81], 0);
    while cell < 81 {
        let [a, b, c] = houses_of(cell);
        peers[cell] = (HOUSES[a.0] | HOUSES[b.0] | HOUSES[c.0]) & !(1 << cell);
        cell += 1;
    }
    peers
};

#[inline]
pub(crate) fn cells_of(mut cells: Cells) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let cell = (cells != 0).then(|| cells.trailing_zeros() as usize)?;
        cells &= cells - 1;
        Some(cell)
    })
}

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
