//! Bivalue universal graves (BUG).
//!
//! If every open cell had two candidates, and every digit two places or none in each house, solutions
//! would come in pairs. So one of the *extra* candidates that stand in the way of that is true.

use super::exchange::is_free;
use super::tuples::{Tuple, completions};
use crate::sudoku::grid::digits::Digits;
use crate::sudoku::logic::ladder::board::{Board, Mark, has_two, size, sole};
use crate::sudoku::logic::ladder::clues::Clue;
use crate::sudoku::logic::ladder::names::{Names, join_list};
use crate::sudoku::logic::ladder::step::{Premises, Score, Step, removal};
use crate::sudoku::logic::ladder::tables::Spots;
use crate::sudoku::logic::technique::Technique;

/// The most cells in the naked set of a grave of type 3.
const LARGEST_SET: usize = 6;

pub(crate) fn find(board: &Board<'_>, clues: &[Clue]) -> Option<Step> {
    let extra = extra_marks(board, clues)?;
    let mut extra_cells = Vec::from_iter(extra.iter().map(|mark| mark.cell));
    extra_cells.dedup();
    let extra_digits = extra.iter().fold(0, |digits, mark| digits | 1 << mark.digit);
    let grave = Grave { board, extra, extra_cells, extra_digits };
    if grave.extra_cells.len() == 1 {
        return grave.single_cell();
    }
    grave.single_digit().or_else(|| grave.locked_digit()).or_else(|| grave.naked_set())
}

/// The candidates without which the board would be a grave, if there are such. They ascend.
fn extra_marks(board: &Board<'_>, clues: &[Clue]) -> Option<Vec<Mark>> {
    let mut extra = Vec::new();
    for house in board.houses() {
        for (digit, &spots) in board.spots_by_digit(house).iter().enumerate() {
            if has_two_or_none(spots) {
                continue;
            }
            let mut suspects =
                board.places(house, digit).filter(|&cell| !has_two(board.digits[cell]));
            let cell = suspects.next()?;
            // Where there are several suspects, another house has to tell which is extra.
            if suspects.next().is_none() {
                extra.push(Mark { cell, digit });
            }
        }
    }
    extra.sort_unstable();
    extra.dedup();
    let mut without_extra = board.clone();
    for &mark in &extra {
        without_extra.remove(mark);
    }
    (is_grave(&without_extra, clues) && !extra.is_empty()).then_some(extra)
}

fn is_grave(board: &Board<'_>, clues: &[Clue]) -> bool {
    board
        .open_cells()
        .all(|cell| has_two(board.digits[cell]) && is_free(board, clues, cell, board.digits[cell]))
        && board
            .houses()
            .all(|house| board.spots_by_digit(house).iter().copied().all(has_two_or_none))
}

fn has_two_or_none(spots: Spots) -> bool {
    spots == 0 || has_two(spots)
}

/// The extra candidates, of which one is true.
struct Grave<'a> {
    board: &'a Board<'a>,
    extra: Vec<Mark>,
    extra_cells: Vec<usize>,
    extra_digits: Digits,
}

impl Grave<'_> {
    /// Type 1: one cell has all the extra candidates, so it loses its other candidates.
    fn single_cell(&self) -> Option<Step> {
        let removed = self.board.among(!self.extra_digits, self.extra_cells.iter().copied());
        self.step(56, removed, &[], |_| String::new())
    }

    /// Type 2: the extra candidates are all one digit, which goes from the cells that see them all.
    fn single_digit(&self) -> Option<Step> {
        sole(self.extra_digits)?;
        let removed =
            self.board.among(self.extra_digits, self.board.tables.seeing_all(&self.extra_cells));
        self.step(57, removed, &[], |_| ", and no cell that sees them all has that digit".into())
    }

    /// Type 4: two cells of a house have the extra candidates, and one of the two cells has to take
    /// a digit that they share.
    fn locked_digit(&self) -> Option<Step> {
        let board = self.board;
        let [first, second] = self.extra_cells[..] else { return None };
        let digit = sole(board.digits[first] & board.digits[second] & !self.extra_digits)?;
        let (house, _) = board.tables.houses_with(&self.extra_cells).next()?;
        let mut removed = board.among(!(1 << digit), [first, second]);
        removed.retain(|mark| !self.extra.contains(mark));
        self.step(57, removed, &[], move |names| {
            format!(
                ", and the other cell takes the {} of {}",
                names.digit(digit),
                names.house(house)
            )
        })
    }

    /// Type 3: the cells with the extra candidates act as one cell of a naked set.
    fn naked_set(&self) -> Option<Step> {
        if size(self.extra_digits) <= 1 {
            return None;
        }
        for set_size in size(self.extra_digits)..=LARGEST_SET {
            for (house, extra_spots) in self.board.tables.houses_with(&self.extra_cells) {
                if let Some(step) = self.naked_set_in(house, extra_spots, set_size) {
                    return Some(step);
                }
            }
        }
        None
    }

    fn naked_set_in(&self, house: usize, extra_spots: Spots, set_size: usize) -> Option<Step> {
        let board = self.board;
        let start = Tuple { chosen: extra_spots, union: self.extra_digits };
        let sets = completions(&board.digits_by_spot(house), 2..=set_size, start, set_size - 1);
        sets.into_iter().find_map(|Tuple { chosen: spots, union: digits }| {
            let cells = Vec::from_iter(board.tables.cells_at(house, spots & !extra_spots));
            let removed = board.among(digits, board.tables.cells_at(house, !spots));
            self.step(56 + set_size as u8, removed, &cells.clone(), move |names| {
                let cells = names.cells(&cells);
                let digits = names.digits(digits, "and");
                format!(", which with {cells} uses up {digits} in {}", names.house(house))
            })
        })
    }

    /// A step that rests on the extra candidates and on `further_cells`. `ending` finishes the
    /// sentence that explains it.
    fn step(
        &self,
        tenths: u8,
        removed: Vec<Mark>,
        further_cells: &[usize],
        ending: impl Fn(&Names<'_>) -> String + 'static,
    ) -> Option<Step> {
        let effect = removal(removed)?;
        let extra = self.extra.clone();
        let describe = move |names: &Names<'_>| {
            let mut placements = Vec::from_iter(extra.iter().map(|&mark| names.placement(mark)));
            placements.sort_unstable();
            format!(
                "with two candidates in each cell and two places for each digit in a house, solutions would come in pairs. So {}{}",
                join_list(placements, "or"),
                ending(names)
            )
        };
        let score = Score::new(Technique::BivalueGrave, tenths);
        Some(Step::new(
            score,
            effect,
            [&self.extra_cells, further_cells].concat(),
            Premises::All,
            describe,
        ))
    }
}
