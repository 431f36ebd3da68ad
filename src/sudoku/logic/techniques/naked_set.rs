//! Naked sets: `k` cells of a house have only `k` digits between them, so the other cells of the
//! house cannot have those digits.

use super::tuples::{Tuple, tuples};
use crate::sudoku::logic::bitboard::{ALL, Bitboard};
use crate::sudoku::logic::deduction::{BasicPattern, Pattern, Score};
use crate::sudoku::logic::marks::{HOUSES, Marks, cells_at, houses_in_search_order};
use crate::sudoku::logic::{Names, Technique};

/// By the size of the set, from 2.
const SCORES: [Score; 3] = [
    Score::new(Technique::NakedPair, 30),
    Score::new(Technique::NakedTriple, 36),
    Score::new(Technique::NakedQuad, 50),
];

pub(crate) fn find<const SIZE: usize>(board: &Bitboard) -> Option<Pattern> {
    all(board, SIZE).next().map(|basic| basic.pattern)
}

/// Every naked set of this size that removes a candidate.
pub(super) fn all(board: &Bitboard, size: usize) -> impl Iterator<Item = BasicPattern> {
    // In a house with fewer open cells, the cells outside the set are a smaller hidden set.
    let houses = houses_in_search_order().filter(move |&house| board.open_in(house) >= 2 * size);
    houses.flat_map(move |house| {
        let sets = tuples(&board.digits_by_spot(house), size);
        sets.into_iter().filter_map(move |set| pattern(board, house, set, SCORES[size - 2]))
    })
}

fn pattern(board: &Bitboard, house: usize, set: Tuple, score: Score) -> Option<BasicPattern> {
    let Tuple { chosen: spots, union: digits } = set;
    let cells = cells_at(house, spots);
    let removed = board.among(digits, HOUSES[house] & !cells);
    let describe = move |names: &Names<'_>| {
        let cells = names.cells(cells);
        let digits = names.digits(digits, "and");
        let house = names.house(house);
        format!("{cells} can only hold {digits}, so the rest of {house} has none of those")
    };
    let pattern = Pattern::removing(score, removed, cells, describe)?;
    Some(BasicPattern { pattern, absent: Marks::of(ALL & !digits, cells) })
}
