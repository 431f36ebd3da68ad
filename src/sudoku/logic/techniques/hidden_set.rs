//! Hidden sets: `k` digits have only `k` cells in a house, so those cells cannot have other digits.

use super::tuples::{Tuple, tuples};
use crate::sudoku::logic::bitboard::{ALL, Bitboard, size, sole};
use crate::sudoku::logic::deduction::{BasicPattern, Effect, Pattern, Score};
use crate::sudoku::logic::marks::{
    Cells, HOUSES, Mark, Marks, cell_at, cells_at, houses_in_search_order, members,
};
use crate::sudoku::logic::{Names, Technique};

/// By the size of the set, from 2.
const SCORES: [Score; 3] = [
    Score::new(Technique::HiddenPair, 34),
    Score::new(Technique::HiddenTriple, 40),
    Score::new(Technique::HiddenQuad, 54),
];
/// For a set that leaves a hidden single, by its size, from 2.
const DIRECT_SCORES: [Score; 2] =
    [Score::new(Technique::DirectHiddenPair, 20), Score::new(Technique::DirectHiddenTriple, 25)];

pub(crate) fn find<const SIZE: usize>(board: &Bitboard) -> Option<Pattern> {
    all(board, SIZE).next().map(|basic| basic.pattern)
}

/// Every hidden set of this size that removes a candidate.
pub(super) fn all(board: &Bitboard, set_size: usize) -> impl Iterator<Item = BasicPattern> {
    // In a house with fewer open cells, the cells outside the set are a naked set that is no larger.
    let fewest_open = 2 * set_size + 1;
    HiddenSet::all(board, set_size, fewest_open)
        .filter_map(move |set| set.pattern(board, SCORES[set_size - 2]))
}

/// Finds a hidden set that leaves another digit one place in its house.
pub(crate) fn direct<const SIZE: usize>(board: &Bitboard) -> Option<Pattern> {
    HiddenSet::all(board, SIZE, SIZE + 1).find_map(|set| {
        let single = set.hidden_single_left(board)?;
        let describe = move |names: &Names<'_>| {
            let cell = names.cell(single.cell);
            let digit = names.digit(single.digit);
            format!("{}; that leaves only {cell} for {digit}", set.describe(names))
        };
        Some(Pattern::new(DIRECT_SCORES[SIZE - 2], Effect::Place(single), set.cells(), describe))
    })
}

#[derive(Clone, Copy)]
struct HiddenSet {
    house: usize,
    digits: u16,
    spots: u16,
}

impl HiddenSet {
    /// The sets of this size in the houses that have at least `fewest_open` open cells.
    fn all(board: &Bitboard, set_size: usize, fewest_open: usize) -> impl Iterator<Item = Self> {
        let houses =
            houses_in_search_order().filter(move |&house| board.open_in(house) >= fewest_open);
        houses.flat_map(move |house| {
            let sets = tuples(&board.spots[house], set_size).into_iter();
            sets.map(move |Tuple { chosen: digits, union: spots }| Self { house, digits, spots })
        })
    }

    fn cells(self) -> Cells {
        cells_at(self.house, self.spots)
    }

    fn pattern(self, board: &Bitboard, score: Score) -> Option<BasicPattern> {
        let cells = self.cells();
        let removed = board.among(!self.digits, cells);
        let describe = move |names: &Names<'_>| {
            format!("{}, so those cells hold nothing else", self.describe(names))
        };
        let pattern = Pattern::removing(score, removed, cells, describe)?;
        Some(BasicPattern { pattern, absent: Marks::of(self.digits, HOUSES[self.house] & !cells) })
    }

    /// The first other digit that has several places in the house, but only one outside the set.
    fn hidden_single_left(self, board: &Bitboard) -> Option<Mark> {
        for digit in members(ALL & !self.digits) {
            let spots = board.spots[self.house][digit];
            if size(spots) > 1
                && let Some(spot) = sole(spots & !self.spots)
            {
                return Some(Mark { cell: cell_at(self.house, spot), digit });
            }
        }
        None
    }

    fn describe(self, names: &Names<'_>) -> String {
        let digits = names.digits(self.digits, "and");
        let house = names.house(self.house);
        let cells = names.cells(self.cells());
        format!("the only places for {digits} in {house} are {cells}")
    }
}
