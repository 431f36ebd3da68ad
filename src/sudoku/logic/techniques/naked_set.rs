//! Some cells of a house have only as many digits between them, so its other cells lack those.

use super::tuples::tuples;
use crate::sudoku::logic::board::{ALL, Board};
use crate::sudoku::logic::deduction::{Basic, Pattern};
use crate::sudoku::logic::marks::{HOUSES, Marks, cell_at, cells_at, houses_in_turn};
use crate::sudoku::logic::{Rating, Technique};

const SCORES: [(Technique, Rating); 3] = [
    (Technique::NakedPair, Rating::new(30)),
    (Technique::NakedTriple, Rating::new(36)),
    (Technique::NakedQuad, Rating::new(50)),
];

pub(crate) fn find<const SIZE: usize>(board: &Board) -> Option<Pattern> {
    all(board, SIZE).next().map(|basic| basic.pattern)
}

pub(super) fn all(board: &Board, size: usize) -> impl Iterator<Item = Basic> {
    // With fewer open cells, the others are a smaller hidden set.
    houses_in_turn().filter(move |&house| board.open_in(house) >= 2 * size).flat_map(move |house| {
        tuples(&digits_by_spot(board, house), size).into_iter().filter_map(
            move |(spots, digits)| {
                let cells = cells_at(house, spots);
                let pattern = Pattern::removing(
                    SCORES[size - 2],
                    board.among(digits, HOUSES[house] & !cells),
                    cells,
                    move |names| {
                        let cells = names.cells(cells);
                        let digits = names.digits(digits, "and");
                        format!(
                            "{cells} can only hold {digits}, so the rest of {} has none of those",
                            names.house(house)
                        )
                    },
                )?;
                Some(Basic { pattern, absent: Marks::of(ALL & !digits, cells) })
            },
        )
    })
}

#[inline]
pub(super) fn digits_by_spot(board: &Board, house: usize) -> [u16; 9] {
    std::array::from_fn(|spot| board.digits[cell_at(house, spot)])
}
