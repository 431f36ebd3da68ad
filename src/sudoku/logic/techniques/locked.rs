//! Locked candidates: all places of a digit in a *base* house lie in a *cover* house, so the rest
//! of the cover house cannot have the digit. It is *pointing* if the base is a box, and *claiming*
//! if the base is a line.

use std::ops::Range;

use crate::sudoku::logic::bitboard::{Bitboard, size};
use crate::sudoku::logic::deduction::{BasicPattern, Effect, Pattern, Score};
use crate::sudoku::logic::marks::{
    BOXES, COLUMNS, Cells, HOUSES, Mark, Marks, ROWS, cell_at, houses_of, members,
};
use crate::sudoku::logic::{Names, Technique};

/// The spots that a line shares with each box, and that a box shares with each row.
const THIRDS: [u16; 3] = [0o007, 0o070, 0o700];
/// The spots that a box shares with each column.
const BOX_COLUMNS: [u16; 3] = [0o111, 0o222, 0o444];

// The index of each kind of house in the result of `houses_of`.
const BOX: usize = 0;
const ROW: usize = 1;
const COLUMN: usize = 2;

/// A kind of base house, with a kind of cover house that crosses it.
struct Crossing {
    bases: Range<usize>,
    /// The spots that a base shares with each of its three covers.
    segments: [u16; 3],
    cover_kind: usize,
}

/// Pointing, then claiming.
const CROSSINGS: [Crossing; 4] = [
    Crossing { bases: BOXES, segments: BOX_COLUMNS, cover_kind: COLUMN },
    Crossing { bases: BOXES, segments: THIRDS, cover_kind: ROW },
    Crossing { bases: COLUMNS, segments: THIRDS, cover_kind: BOX },
    Crossing { bases: ROWS, segments: THIRDS, cover_kind: BOX },
];

pub(crate) fn find(board: &Bitboard) -> Option<Pattern> {
    all(board).next().map(|basic| basic.pattern)
}

/// Every case of locked candidates that removes a candidate.
pub(super) fn all(board: &Bitboard) -> impl Iterator<Item = BasicPattern> {
    Lock::all(board).filter_map(|lock| lock.pattern(board))
}

/// Finds pointing that leaves the digit one place in another box. The scale also has direct
/// claiming, at 1.9, but wherever that applies the line's third box points to the same cell.
pub(crate) fn direct(board: &Bitboard) -> Option<Pattern> {
    Lock::all(board)
        .take_while(|lock| lock.is_pointing())
        .find_map(|lock| lock.direct_pattern(board))
}

#[derive(Clone, Copy)]
struct Lock {
    digit: usize,
    base: usize,
    cover: usize,
}

impl Lock {
    /// Every lock, whether or not it removes anything: pointing first, then claiming.
    fn all(board: &Bitboard) -> impl Iterator<Item = Self> {
        CROSSINGS.into_iter().flat_map(move |Crossing { bases, segments, cover_kind }| {
            bases.flat_map(move |base| Self::in_base(board, base, segments, cover_kind))
        })
    }

    /// The locks of the digits that have several places in `base`, all in one of the segments.
    #[inline]
    fn in_base(
        board: &Bitboard,
        base: usize,
        segments: [u16; 3],
        cover_kind: usize,
    ) -> impl Iterator<Item = Self> {
        let mut locked_digits = 0;
        for (digit, &spots) in board.spots[base].iter().enumerate() {
            let is_locked = size(spots) > 1 && segments.iter().any(|segment| spots & !segment == 0);
            locked_digits |= u16::from(is_locked) << digit;
        }
        members(locked_digits).map(move |digit| {
            let first_spot = board.spots[base][digit].trailing_zeros() as usize;
            let (cover, _) = houses_of(cell_at(base, first_spot))[cover_kind];
            Self { digit, base, cover }
        })
    }

    fn is_pointing(self) -> bool {
        BOXES.contains(&self.base)
    }

    fn cells(self, board: &Bitboard) -> Cells {
        board.cells_with(self.digit) & HOUSES[self.base]
    }

    /// The cells that lose the digit.
    fn targets(self, board: &Bitboard) -> Cells {
        board.cells_with(self.digit) & HOUSES[self.cover] & !HOUSES[self.base]
    }

    #[inline]
    fn pattern(self, board: &Bitboard) -> Option<BasicPattern> {
        let targets = self.targets(board);
        if targets == 0 {
            return None;
        }
        let score = if self.is_pointing() {
            Score::new(Technique::Pointing, 26)
        } else {
            Score::new(Technique::Claiming, 28)
        };
        let removed = Marks::of(1 << self.digit, targets);
        let describe = move |names: &Names<'_>| self.describe(names);
        let pattern = Pattern::removing(score, removed, self.cells(board), describe)?;
        let absent = Marks::of(1 << self.digit, HOUSES[self.base] & !HOUSES[self.cover]);
        Some(BasicPattern { pattern, absent })
    }

    fn direct_pattern(self, board: &Bitboard) -> Option<Pattern> {
        let targets = self.targets(board);
        if targets == 0 {
            return None;
        }
        let places_left =
            |house: usize| board.cells_with(self.digit) & HOUSES[house] & !HOUSES[self.cover];
        let is_left_with_one =
            |&house: &usize| HOUSES[house] & targets != 0 && places_left(house).is_power_of_two();
        let house = BOXES.into_iter().find(is_left_with_one)?;
        let cell = places_left(house).trailing_zeros() as usize;
        let describe = move |names: &Names<'_>| {
            let cell = names.cell(cell);
            let house = names.house(house);
            format!("{}; that leaves only {cell} for it in {house}", self.describe(names))
        };
        let score = Score::new(Technique::DirectPointing, 17);
        let effect = Effect::Place(Mark { cell, digit: self.digit });
        Some(Pattern::new(score, effect, self.cells(board), describe))
    }

    fn describe(self, names: &Names<'_>) -> String {
        let digit = names.digit(self.digit);
        let base = names.house(self.base);
        let cover = names.house(self.cover);
        format!("the {digit} of {base} can only be in {cover}, so the rest of {cover} has none")
    }
}
