//! Locked candidates: a digit's places in one house all lie in another, so the rest of that one lacks it.

use crate::sudoku::logic::board::{Board, size};
use crate::sudoku::logic::deduction::{Basic, Effect, Pattern};
use crate::sudoku::logic::marks::{
    BOXES, COLUMNS, Cells, HOUSES, Mark, Marks, ROWS, cell_at, each, houses_of,
};
use crate::sudoku::logic::{Names, Rating, Technique};

/// The spots of a house that it shares with one other: three in a row, or in a box also three in a column.
const THIRDS: [u16; 3] = [0o007, 0o070, 0o700];
const BOX_COLUMNS: [u16; 3] = [0o111, 0o222, 0o444];

#[derive(Clone, Copy)]
struct Lock {
    digit: usize,
    /// The house whose places are all in the other.
    base: usize,
    cover: usize,
}

impl Lock {
    /// Pointing, then claiming.
    fn all(board: &Board) -> impl Iterator<Item = Self> {
        // Each has the place of the other house among those of a cell.
        let kinds =
            [(BOXES, BOX_COLUMNS, 2), (BOXES, THIRDS, 1), (COLUMNS, THIRDS, 0), (ROWS, THIRDS, 0)];
        kinds.into_iter().flat_map(move |(bases, shared, other)| {
            bases.flat_map(move |base| {
                let is_locked =
                    |spots: u16| size(spots) > 1 && shared.iter().any(|own| spots & !own == 0);
                let digits = (0..9).fold(0, |set, digit| {
                    set | u16::from(is_locked(board.spots[base][digit])) << digit
                });
                each(digits).map(move |digit| {
                    let cell = cell_at(base, board.spots[base][digit].trailing_zeros() as usize);
                    Self { digit, base, cover: houses_of(cell)[other].0 }
                })
            })
        })
    }

    fn is_pointing(self) -> bool {
        BOXES.contains(&self.base)
    }

    fn cells(self, board: &Board) -> Cells {
        board.marks.0[self.digit] & HOUSES[self.base]
    }

    fn victims(self, board: &Board) -> Cells {
        board.marks.0[self.digit] & HOUSES[self.cover] & !HOUSES[self.base]
    }

    fn words(self, names: &Names<'_>) -> String {
        let base = names.house(self.base);
        let cover = names.house(self.cover);
        format!(
            "the {} of {base} can only be in {cover}, so the rest of {cover} has none",
            names.digit(self.digit)
        )
    }
}

pub(crate) fn find(board: &Board) -> Option<Pattern> {
    all(board).next().map(|basic| basic.pattern)
}

pub(super) fn all(board: &Board) -> impl Iterator<Item = Basic> {
    Lock::all(board).filter(|lock| lock.victims(board) != 0).filter_map(
        |lock @ Lock { digit, base, cover }| {
            let score = match lock.is_pointing() {
                true => (Technique::Pointing, Rating::new(26)),
                false => (Technique::Claiming, Rating::new(28)),
            };
            let marks = Marks::of(1 << digit, lock.victims(board));
            let pattern =
                Pattern::removing(score, marks, lock.cells(board), move |names| lock.words(names))?;
            Some(Basic { pattern, absent: Marks::of(1 << digit, HOUSES[base] & !HOUSES[cover]) })
        },
    )
}

/// Pointing that leaves one place in another box. The scale has the same for claiming, at 1.9, but
/// wherever that applies the line's third box points to the same cell.
pub(crate) fn direct(board: &Board) -> Option<Pattern> {
    Lock::all(board).take_while(|lock| lock.is_pointing()).find_map(
        |lock @ Lock { digit, cover, .. }| {
            let victims = Some(lock.victims(board)).filter(|&cells| cells != 0)?;
            let left = |house: usize| board.marks.0[digit] & HOUSES[house] & !HOUSES[cover];
            let is_left_with_one =
                |&house: &usize| HOUSES[house] & victims != 0 && left(house).is_power_of_two();
            let house = BOXES.into_iter().find(is_left_with_one)?;
            let cell = left(house).trailing_zeros() as usize;
            let score = (Technique::DirectPointing, Rating::new(17));
            Some(Pattern::new(
                score,
                Effect::Place(Mark { cell, digit }),
                lock.cells(board),
                move |names| {
                    format!(
                        "{}; that leaves only {} for it in {}",
                        lock.words(names),
                        names.cell(cell),
                        names.house(house)
                    )
                },
            ))
        },
    )
}
