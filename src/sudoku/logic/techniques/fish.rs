//! A digit's places in some lines lie in as many crossing lines, so the rest of those lack it.

use super::tuples::tuples;
use crate::sudoku::logic::board::Board;
use crate::sudoku::logic::deduction::{Basic, Pattern};
use crate::sudoku::logic::marks::{COLUMNS, HOUSES, Marks, ROWS, each};
use crate::sudoku::logic::{Rating, Technique};

const SCORES: [(Technique, Rating); 3] = [
    (Technique::XWing, Rating::new(32)),
    (Technique::Swordfish, Rating::new(38)),
    (Technique::Jellyfish, Rating::new(52)),
];

pub(crate) fn find<const SIZE: usize>(board: &Board) -> Option<Pattern> {
    all(board, SIZE).next().map(|basic| basic.pattern)
}

pub(super) fn all(board: &Board, size: usize) -> impl Iterator<Item = Basic> {
    let ways = [(COLUMNS.start, ROWS.start), (ROWS.start, COLUMNS.start)];
    ways.into_iter().flat_map(|way| (0..9).map(move |digit| (way, digit))).flat_map(
        move |((along, across), digit)| {
            let spots: [u16; 9] = std::array::from_fn(|line| board.spots[along + line][digit]);
            // In fewer lines, the others are a smaller fish the other way.
            let is_wide = spots.iter().filter(|&&own| own != 0).count() >= 2 * size;
            let fish = if is_wide { tuples(&spots, size) } else { Default::default() };
            fish.into_iter().filter_map(move |(bases, covers)| {
                let lines = |set, first: usize| each(set).map(move |line| first + line);
                let [base, cover] = [lines(bases, along), lines(covers, across)]
                    .map(|own| own.fold(0, |all, line| all | HOUSES[line]));
                let pattern = Pattern::removing(
                    SCORES[size - 2],
                    board.among(1 << digit, cover & !base),
                    board.marks.0[digit] & base,
                    move |names| {
                        let bases = names.houses(lines(bases, along));
                        let covers = names.houses(lines(covers, across));
                        format!(
                            "the only places for {} in {bases} are in {covers}, so no other cell of {covers} has it",
                            names.digit(digit)
                        )
                    },
                )?;
                Some(Basic { pattern, absent: Marks::of(1 << digit, base & !cover) })
            })
        },
    )
}
