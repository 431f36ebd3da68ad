//! Each candidate of a *pivot* forces one digit into one of two *pincers*, or is that digit itself.

use crate::sudoku::logic::board::{Board, size, sole};
use crate::sudoku::logic::deduction::Pattern;
use crate::sudoku::logic::marks::{Cells, PEERS, cells_of, seeing_all};
use crate::sudoku::logic::{Rating, Technique};

pub(crate) fn xy(board: &Board) -> Option<Pattern> {
    cells_of(board.pairs)
        .find_map(|pivot| around(board, pivot, (Technique::XyWing, Rating::new(42))))
}

pub(crate) fn xyz(board: &Board) -> Option<Pattern> {
    let mut pivots = cells_of(board.open).filter(|&cell| size(board.digits[cell]) == 3);
    pivots.find_map(|pivot| around(board, pivot, (Technique::XyzWing, Rating::new(44))))
}

fn around(board: &Board, pivot: usize, score: (Technique, Rating)) -> Option<Pattern> {
    let own = board.digits[pivot];
    let mut pincers =
        cells_of(board.pairs & PEERS[pivot]).filter(|&cell| size(board.digits[cell] | own) == 3);
    while let Some(first) = pincers.next() {
        for second in pincers.clone() {
            let a = board.digits[first];
            let b = board.digits[second];
            let Some(digit) = sole(a & b).filter(|_| own | (a & b) == a | b) else { continue };
            let cells: Cells = 1 << pivot | 1 << first | 1 << second;
            let holders = cells & board.marks.0[digit];
            let found = Pattern::removing(
                score,
                board.among(1 << digit, seeing_all(holders)),
                cells,
                move |names| {
                    let pivot = names.cell(pivot);
                    let digit = names.digit(digit);
                    let case = |pincer, digits: u16| {
                        format!(
                            "if {}, then {} is {digit}",
                            names.digits(digits & !(a & b), "or"),
                            names.cell(pincer)
                        )
                    };
                    let cases = format!("{}; {}", case(first, a), case(second, b));
                    format!(
                        "{pivot} is {}: {cases}. So no cell that sees {} is {digit}",
                        names.digits(own, "or"),
                        names.cells(holders)
                    )
                },
            );
            if found.is_some() {
                return found;
            }
        }
    }
    None
}
