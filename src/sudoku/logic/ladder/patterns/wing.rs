//! XY-wings and XYZ-wings.
//!
//! Each candidate of a *pivot* cell either forces one common digit into one of two *pincer* cells,
//! or is that digit itself. So the digit goes from every cell that sees all those places for it.

use smallvec::SmallVec;

use crate::sudoku::grid::digits::Digits;
use crate::sudoku::logic::ladder::board::{Board, Mark, has_two, size, sole};
use crate::sudoku::logic::ladder::names::Names;
use crate::sudoku::logic::ladder::step::{Premises, Score, Step, removal};
use crate::sudoku::logic::technique::Technique;

pub(crate) fn xy(board: &Board<'_>) -> Option<Step> {
    find(board, 2, Score::new(Technique::XyWing, 42))
}

pub(crate) fn xyz(board: &Board<'_>) -> Option<Step> {
    find(board, 3, Score::new(Technique::XyzWing, 44))
}

fn find(board: &Board<'_>, pivot_size: usize, score: Score) -> Option<Step> {
    for pivot in board.open_cells().filter(|&cell| size(board.digits[cell]) == pivot_size) {
        let is_pincer = |&cell: &usize| {
            has_two(board.digits[cell]) && size(board.digits[cell] | board.digits[pivot]) == 3
        };
        let mut pincers: SmallVec<[usize; 8]> =
            board.tables.peers[pivot].iter().copied().filter(is_pincer).collect();
        pincers.sort_unstable();
        for (index, &first) in pincers.iter().enumerate() {
            for &second in &pincers[index + 1..] {
                if let Some(step) = step(board, pivot, [first, second], score) {
                    return Some(step);
                }
            }
        }
    }
    None
}

/// The wing on these three cells, if they form one that removes a candidate.
fn step(board: &Board<'_>, pivot: usize, pincers: [usize; 2], score: Score) -> Option<Step> {
    let [first, second] = pincers;
    let pivot_digits = board.digits[pivot];
    let first_digits = board.digits[first];
    let second_digits = board.digits[second];
    let common = first_digits & second_digits;
    let digit = sole(common)?;
    if pivot_digits | common != first_digits | second_digits {
        return None;
    }
    let cells = [pivot, first, second];
    let holders: SmallVec<[usize; 3]> =
        cells.into_iter().filter(|&cell| board.has(Mark { cell, digit })).collect();
    let effect = removal(board.among(1 << digit, board.tables.seeing_all(&holders)))?;
    let describe = move |names: &Names<'_>| {
        let digit = names.digit(digit);
        let case = |pincer: usize, pincer_digits: Digits| {
            let condition = names.digits(pincer_digits & !common, "or");
            format!("if {condition}, then {} is {digit}", names.cell(pincer))
        };
        let cases = format!("{}; {}", case(first, first_digits), case(second, second_digits));
        let pivot = names.cell(pivot);
        let choices = names.digits(pivot_digits, "or");
        let holders = names.cells(&holders);
        format!("{pivot} is {choices}: {cases}. So no cell that sees {holders} is {digit}")
    };
    Some(Step::new(score, effect, cells.into(), Premises::Cells, describe))
}
