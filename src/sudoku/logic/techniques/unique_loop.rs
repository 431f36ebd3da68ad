//! Unique rectangles and loops.
//!
//! Take cells that are two to a house, and that a pair of digits could fill in turn. If they held
//! only those digits, the two could be exchanged, and the puzzle would not be unique. So one of the
//! cells has an *extra* digit. The cells that have extra candidates are called the *roof*.

use super::tuples::{Tuple, completions};
use crate::sudoku::logic::bitboard::{ALL, Bitboard, size, sole};
use crate::sudoku::logic::deduction::{Pattern, Score};
use crate::sudoku::logic::marks::{
    Cells, HOUSES, Marks, cells_at, cells_of, houses_of, houses_with, members, seeing_all, spots_of,
};
use crate::sudoku::logic::{Names, Technique};

/// The most cells in the naked or hidden set of a loop of type 3.
const LARGEST_SET: usize = 4;

pub(crate) fn find(board: &Bitboard) -> Option<Pattern> {
    let mut easiest = Easiest::default();
    for unique_loop in all_loops(board) {
        unique_loop.offer_steps(board, &mut easiest);
    }
    easiest.step.map(|(_, pattern)| pattern)
}

fn all_loops(board: &Bitboard) -> Vec<Loop> {
    let mut loops = Vec::new();
    for start in cells_of(board.bivalue) {
        let pair = board.digits[start];
        // A loop is found from the first of its cells that has only the pair.
        let earlier_starts = board.bivalue & ((1 << start) - 1);
        let mut usable = !earlier_starts;
        for digit in members(pair) {
            usable &= board.cells_with(digit);
        }
        let empty = Loop { pair, cells: 0, next_side: 0, other_side: 0, roof: 0, extra: 0 };
        empty.extend(board, start, usable, &mut loops);
    }
    loops.sort_unstable_by_key(|found| found.cells);
    loops.dedup_by_key(|found| (found.cells, found.pair));
    loops
}

/// The types 1 to 4 of the literature: the ways in which a loop removes candidates.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum LoopType {
    SingleRoofCell,
    SingleExtraDigit,
    Set,
    LockedDigit,
}

/// Keeps the step with the lowest rating. Ties go to the lower type, and then to the earlier step.
#[derive(Default)]
struct Easiest {
    step: Option<(LoopType, Pattern)>,
}

impl Easiest {
    fn offer(&mut self, loop_type: LoopType, pattern: Option<Pattern>) {
        let Some(pattern) = pattern else { return };
        let is_easier = self.step.as_ref().is_none_or(|(best_type, best)| {
            (pattern.score.rating, loop_type) < (best.score.rating, *best_type)
        });
        if is_easier {
            self.step = Some((loop_type, pattern));
        }
    }
}

/// A loop, or the beginning of one. Its cells fall into two *sides*, one for each digit of the pair.
#[derive(Clone, Copy)]
struct Loop {
    pair: u16,
    cells: Cells,
    /// The houses of the cells on the side that the next cell joins.
    next_side: u32,
    /// The houses of the cells on the other side.
    other_side: u32,
    roof: Cells,
    /// The candidates of the roof that are not in the pair.
    extra: u16,
}

impl Loop {
    /// Adds a cell, goes on through the `usable` cells in every way, and collects the closed loops.
    fn extend(mut self, board: &Bitboard, cell: usize, usable: Cells, loops: &mut Vec<Self>) {
        let houses = houses_of(cell).iter().fold(0, |houses, (house, _)| houses | 1 << house);
        let extra_here = board.digits[cell] & !self.pair;
        if extra_here != 0 {
            self.roof |= 1 << cell;
            self.extra |= extra_here;
        }
        let fits_no_type = size(self.extra) > 1 && self.roof.count_ones() > 2;
        if self.next_side & houses != 0 || fits_no_type {
            return;
        }
        self.cells |= 1 << cell;
        self.next_side |= houses;
        if self.next_side == self.other_side {
            loops.push(self);
            return;
        }
        // Some house has a cell on only one side so far. The next cell joins the side that lacks it.
        let unpaired_house = (self.next_side ^ self.other_side).trailing_zeros() as usize;
        if self.next_side >> unpaired_house & 1 == 1 {
            std::mem::swap(&mut self.next_side, &mut self.other_side);
        }
        for next_cell in cells_of(usable & HOUSES[unpaired_house] & !self.cells) {
            self.extend(board, next_cell, usable, loops);
        }
    }

    /// Offers each step that this loop allows.
    fn offer_steps(self, board: &Bitboard, easiest: &mut Easiest) {
        if self.roof.is_power_of_two() {
            easiest.offer(LoopType::SingleRoofCell, self.single_roof_cell(board));
            return;
        }
        easiest.offer(LoopType::SingleExtraDigit, self.single_extra_digit(board));
        if self.roof.count_ones() != 2 {
            return;
        }
        for house in houses_with(self.roof) {
            if size(self.extra) > 1 {
                for set_size in size(self.extra)..=LARGEST_SET {
                    easiest.offer(LoopType::Set, self.hidden_set(board, house, set_size));
                    easiest.offer(LoopType::Set, self.naked_set(board, house, set_size));
                }
            }
            easiest.offer(LoopType::LockedDigit, self.locked_digit(board, house));
        }
    }

    /// Type 1: the roof is one cell, which therefore has neither digit of the pair.
    fn single_roof_cell(self, board: &Bitboard) -> Option<Pattern> {
        let removed = board.among(self.pair, self.roof);
        self.pattern(0, removed, 0, move |names| format!("{} is neither", names.cells(self.roof)))
    }

    /// Type 2: there is one extra digit, which goes from the cells that see the whole roof.
    fn single_extra_digit(self, board: &Bitboard) -> Option<Pattern> {
        let digit = sole(self.extra)?;
        let removed = board.among(self.extra, seeing_all(self.roof));
        self.pattern(0, removed, 0, move |names| {
            let roof = names.cells(self.roof);
            format!("one of {roof} is {}, and no cell that sees them all is", names.digit(digit))
        })
    }

    /// Type 3: the roof has one of the extra digits, and so acts as one cell of a naked set.
    fn naked_set(self, board: &Bitboard, house: usize, set_size: usize) -> Option<Pattern> {
        if board.open_in(house) < 2 * set_size {
            return None;
        }
        let roof_spots = spots_of(house, self.roof);
        let start = Tuple { chosen: roof_spots, union: self.extra };
        let sets = completions(&board.digits_by_spot(house), 2..=set_size, start, set_size - 1);
        sets.into_iter().find_map(|Tuple { chosen: spots, union: digits }| {
            let cells = cells_at(house, spots & !roof_spots);
            let removed = board.among(digits, HOUSES[house] & !cells & !self.roof);
            self.pattern(set_size - 1, removed, cells, move |names| {
                let roof = names.cells(self.roof);
                let extra = names.digits(self.extra, "or");
                let cells = names.cells(cells);
                let digits = names.digits(digits, "and");
                let house = names.house(house);
                format!("one of {roof} is {extra}, and with {cells} uses up {digits} in {house}")
            })
        })
    }

    /// Type 3: the roof has at most one of the pair, and so acts as one cell of a hidden set.
    fn hidden_set(self, board: &Bitboard, house: usize, set_size: usize) -> Option<Pattern> {
        let roof_spots = spots_of(house, self.roof);
        // The first cell of the roof stands for both.
        let second_roof_spot = roof_spots & (roof_spots - 1);
        let spots_by_digit = board.spots[house].map(|spots| spots & !second_roof_spot);
        let pair_spots = members(self.pair).fold(0, |spots, digit| spots | spots_by_digit[digit]);
        if board.open_in(house) <= 2 * set_size || size(pair_spots) > set_size {
            return None;
        }
        // The extra digits count as chosen only so that the search does not add them.
        let start = Tuple { chosen: self.pair | self.extra, union: pair_spots };
        let sets = completions(&spots_by_digit, 1..=set_size, start, set_size - 2);
        sets.into_iter().find_map(|Tuple { chosen, union: spots }| {
            let digits = chosen & !self.extra;
            let cells = cells_at(house, spots & !roof_spots);
            let removed = board.among(ALL & !digits, cells);
            self.pattern(set_size - 2, removed, cells, move |names| {
                let roof = names.cells(self.roof);
                let house = names.house(house);
                let cells = names.cells(cells);
                let digits = names.digits(digits, "and");
                format!(
                    "{roof} have at most one of the two between them, and {house} needs {cells} for the rest of {digits}"
                )
            })
        })
    }

    /// Type 4: one digit of the pair must be in the roof, so the other cannot be.
    fn locked_digit(self, board: &Bitboard, house: usize) -> Option<Pattern> {
        let is_locked = |&digit: &usize| board.cells_with(digit) & HOUSES[house] == self.roof;
        let digit = members(self.pair).find(is_locked)?;
        let rest_of_pair = self.pair & !(1 << digit);
        let removed = board.among(rest_of_pair, self.roof);
        self.pattern(0, removed, 0, move |names| {
            let digit = names.digit(digit);
            let house = names.house(house);
            let roof = names.any_of_cells(self.roof);
            let other_digit = names.digits(rest_of_pair, "or");
            format!("as the {digit} of {house} is in {roof}, neither is {other_digit}")
        })
    }

    /// A step that rests on the loop and on `further_cells`, and is rated `added_tenths` above the
    /// loop alone. `conclusion` finishes the sentence that explains it.
    fn pattern(
        self,
        added_tenths: usize,
        removed: Marks,
        further_cells: Cells,
        conclusion: impl Fn(&Names<'_>) -> String + 'static,
    ) -> Option<Pattern> {
        let (technique, tenths) = match self.cells.count_ones() {
            4 => (Technique::UniqueRectangle, 45),
            6 => (Technique::UniqueLoop, 46),
            8 => (Technique::UniqueLoop, 47),
            _ => (Technique::UniqueLoop, 50),
        };
        let describe = move |names: &Names<'_>| {
            let cells = names.cells(self.cells);
            let pair = names.digits(self.pair, "and");
            format!(
                "if {cells} held only {pair}, those could be exchanged for a second solution. So {}",
                conclusion(names)
            )
        };
        let score = Score::new(technique, tenths + added_tenths as u8);
        Pattern::removing(score, removed, self.cells | further_cells, describe)
    }
}
