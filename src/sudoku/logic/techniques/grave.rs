//! Bivalue universal graves (BUG).
//!
//! If every open cell had two candidates, and every digit two places or none in each house, solutions
//! would come in pairs. So one of the *extra* candidates that stand in the way of that is true.

use super::tuples::{Tuple, completions};
use crate::sudoku::logic::bitboard::{ALL, Bitboard, has_two, size, sole};
use crate::sudoku::logic::deduction::{Pattern, Score};
use crate::sudoku::logic::marks::{
    Cells, HOUSES, Mark, Marks, cells_at, cells_of, houses_with, seeing_all, spots_of,
};
use crate::sudoku::logic::names::join_list;
use crate::sudoku::logic::{Names, Technique};

/// The most cells in the naked set of a grave of type 3.
const LARGEST_SET: usize = 6;

pub(crate) fn find(board: &Bitboard) -> Option<Pattern> {
    let extra = extra_marks(board)?;
    let grave = Grave {
        extra,
        extra_cells: extra.cells(),
        extra_digits: extra.iter().fold(0, |digits, mark| digits | 1 << mark.digit),
    };
    if grave.extra_cells.is_power_of_two() {
        return grave.single_cell(board);
    }
    grave
        .single_digit(board)
        .or_else(|| grave.locked_digit(board))
        .or_else(|| grave.naked_set(board))
}

/// The candidates without which the board would be a grave, if there are such.
fn extra_marks(board: &Bitboard) -> Option<Marks> {
    let larger_cells = board.open & !board.bivalue;
    let mut extra = Marks::default();
    for (house, &house_cells) in HOUSES.iter().enumerate() {
        for digit in 0..9 {
            if has_two_places_or_none(board, house, digit) {
                continue;
            }
            let suspects = board.cells_with(digit) & house_cells & larger_cells;
            if suspects == 0 {
                return None;
            }
            // Where there are several suspects, another house has to tell which is extra.
            if suspects.is_power_of_two() {
                extra.insert(Mark { cell: suspects.trailing_zeros() as usize, digit });
            }
        }
    }
    let mut without_extra = board.clone();
    for mark in extra.iter() {
        without_extra.remove(mark);
    }
    (is_grave(&without_extra) && !extra.is_empty()).then_some(extra)
}

fn is_grave(board: &Bitboard) -> bool {
    cells_of(board.open).all(|cell| has_two(board.digits[cell]))
        && (0..27).all(|house| (0..9).all(|digit| has_two_places_or_none(board, house, digit)))
}

fn has_two_places_or_none(board: &Bitboard, house: usize, digit: usize) -> bool {
    let spots = board.spots[house][digit];
    spots == 0 || has_two(spots)
}

/// The extra candidates, of which one is true.
#[derive(Clone, Copy)]
struct Grave {
    extra: Marks,
    extra_cells: Cells,
    extra_digits: u16,
}

impl Grave {
    /// Type 1: one cell has all the extra candidates, so it loses its other candidates.
    fn single_cell(self, board: &Bitboard) -> Option<Pattern> {
        let removed = board.among(!self.extra_digits, self.extra_cells);
        self.pattern(56, removed, 0, |_| String::new())
    }

    /// Type 2: the extra candidates are all one digit, which goes from the cells that see them all.
    fn single_digit(self, board: &Bitboard) -> Option<Pattern> {
        if size(self.extra_digits) != 1 {
            return None;
        }
        let removed = board.among(self.extra_digits, seeing_all(self.extra_cells));
        self.pattern(57, removed, 0, |_| ", and no cell that sees them all has that digit".into())
    }

    /// Type 4: two cells of a house have the extra candidates, and one of the two cells has to take
    /// a digit that they share.
    fn locked_digit(self, board: &Bitboard) -> Option<Pattern> {
        if self.extra_cells.count_ones() != 2 {
            return None;
        }
        let mut shared_digits = ALL & !self.extra_digits;
        for cell in cells_of(self.extra_cells) {
            shared_digits &= board.digits[cell];
        }
        let digit = sole(shared_digits)?;
        let house = houses_with(self.extra_cells).next()?;
        let removed = board.among(!(1 << digit), self.extra_cells) - self.extra;
        self.pattern(57, removed, 0, move |names| {
            format!(
                ", and the other cell takes the {} of {}",
                names.digit(digit),
                names.house(house)
            )
        })
    }

    /// Type 3: the cells with the extra candidates act as one cell of a naked set.
    fn naked_set(self, board: &Bitboard) -> Option<Pattern> {
        if size(self.extra_digits) <= 1 {
            return None;
        }
        for set_size in size(self.extra_digits)..=LARGEST_SET {
            for house in houses_with(self.extra_cells) {
                if let Some(pattern) = self.naked_set_in(board, house, set_size) {
                    return Some(pattern);
                }
            }
        }
        None
    }

    fn naked_set_in(self, board: &Bitboard, house: usize, set_size: usize) -> Option<Pattern> {
        let extra_spots = spots_of(house, self.extra_cells);
        let start = Tuple { chosen: extra_spots, union: self.extra_digits };
        let sets = completions(&board.digits_by_spot(house), 2..=set_size, start, set_size - 1);
        sets.into_iter().find_map(|Tuple { chosen: spots, union: digits }| {
            let cells = cells_at(house, spots & !extra_spots);
            let removed = board.among(digits, HOUSES[house] & !cells & !self.extra_cells);
            self.pattern(56 + set_size as u8, removed, cells, move |names| {
                let cells = names.cells(cells);
                let digits = names.digits(digits, "and");
                format!(", which with {cells} uses up {digits} in {}", names.house(house))
            })
        })
    }

    /// A step that rests on the extra candidates and on `further_cells`. `ending` finishes the
    /// sentence that explains it.
    fn pattern(
        self,
        tenths: u8,
        removed: Marks,
        further_cells: Cells,
        ending: impl Fn(&Names<'_>) -> String + 'static,
    ) -> Option<Pattern> {
        let describe = move |names: &Names<'_>| {
            let mut placements =
                Vec::from_iter(self.extra.iter().map(|mark| names.placement(mark)));
            placements.sort_unstable();
            format!(
                "with two candidates in each cell and two places for each digit in a house, solutions would come in pairs. So {}{}",
                join_list(placements, "or"),
                ending(names)
            )
        };
        let score = Score::new(Technique::BivalueGrave, tenths);
        Pattern::removing(score, removed, self.extra_cells | further_cells, describe)
    }
}
