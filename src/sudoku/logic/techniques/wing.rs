//! XY-wings and XYZ-wings.
//!
//! Each candidate of a *pivot* cell either forces one common digit into one of two *pincer* cells,
//! or is that digit itself. So the digit goes from every cell that sees all those places for it.

use crate::sudoku::logic::bitboard::{Bitboard, size, sole};
use crate::sudoku::logic::deduction::{Pattern, Score};
use crate::sudoku::logic::marks::{Cells, PEERS, cells_of, seeing_all};
use crate::sudoku::logic::{Names, Technique};

pub(crate) fn xy(board: &Bitboard) -> Option<Pattern> {
    let score = Score::new(Technique::XyWing, 42);
    cells_of(board.bivalue).find_map(|pivot| find_at_pivot(board, pivot, score))
}

pub(crate) fn xyz(board: &Bitboard) -> Option<Pattern> {
    let score = Score::new(Technique::XyzWing, 44);
    let mut pivots = cells_of(board.open).filter(|&cell| size(board.digits[cell]) == 3);
    pivots.find_map(|pivot| find_at_pivot(board, pivot, score))
}

fn find_at_pivot(board: &Bitboard, pivot: usize, score: Score) -> Option<Pattern> {
    let pivot_digits = board.digits[pivot];
    let mut pincers = cells_of(board.bivalue & PEERS[pivot])
        .filter(|&cell| size(board.digits[cell] | pivot_digits) == 3);
    while let Some(first) = pincers.next() {
        for second in pincers.clone() {
            if let Some(pattern) = pattern(board, pivot, [first, second], score) {
                return Some(pattern);
            }
        }
    }
    None
}

/// The wing on these three cells, if they form one that removes a candidate.
fn pattern(board: &Bitboard, pivot: usize, pincers: [usize; 2], score: Score) -> Option<Pattern> {
    let [first, second] = pincers;
    let pivot_digits = board.digits[pivot];
    let first_digits = board.digits[first];
    let second_digits = board.digits[second];
    let common = first_digits & second_digits;
    let digit = sole(common)?;
    if pivot_digits | common != first_digits | second_digits {
        return None;
    }
    let cells: Cells = 1 << pivot | 1 << first | 1 << second;
    let holders = cells & board.cells_with(digit);
    let removed = board.among(1 << digit, seeing_all(holders));
    let describe = move |names: &Names<'_>| {
        let digit = names.digit(digit);
        let case = |pincer: usize, pincer_digits: u16| {
            let condition = names.digits(pincer_digits & !common, "or");
            format!("if {condition}, then {} is {digit}", names.cell(pincer))
        };
        let cases = format!("{}; {}", case(first, first_digits), case(second, second_digits));
        let pivot = names.cell(pivot);
        let choices = names.digits(pivot_digits, "or");
        let holders = names.cells(holders);
        format!("{pivot} is {choices}: {cases}. So no cell that sees {holders} is {digit}")
    };
    Pattern::removing(score, removed, cells, describe)
}
