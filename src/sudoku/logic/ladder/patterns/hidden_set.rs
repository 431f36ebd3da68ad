//! Hidden sets: `k` digits have only `k` cells in a house, so those cells cannot have other digits.

use super::tuples::{Tuple, tuples};
use crate::sudoku::grid::digits::Digits;
use crate::sudoku::logic::ladder::board::{Board, Mark, size, sole};
use crate::sudoku::logic::ladder::names::Names;
use crate::sudoku::logic::ladder::step::{Effect, Group, Premises, Score, Step, removal};
use crate::sudoku::logic::ladder::tables::Spots;
use crate::sudoku::logic::technique::Technique;

/// By the size of the set, from 2.
const SCORES: [Score; 3] = [
    Score::new(Technique::HiddenPair, 34),
    Score::new(Technique::HiddenTriple, 40),
    Score::new(Technique::HiddenQuad, 54),
];
/// For a set that leaves a hidden single, by its size, from 2.
const DIRECT_SCORES: [Score; 2] =
    [Score::new(Technique::DirectHiddenPair, 20), Score::new(Technique::DirectHiddenTriple, 25)];

pub(crate) fn find<const SIZE: usize>(board: &Board<'_>) -> Option<Step> {
    // In a house with fewer open cells, the cells outside the set are a naked set that is no larger.
    HiddenSet::all(board, SIZE, 2 * SIZE + 1).find_map(|set| set.step(board, SCORES[SIZE - 2]))
}

/// Finds a hidden set that leaves another digit one place in its house.
pub(crate) fn direct<const SIZE: usize>(board: &Board<'_>) -> Option<Step> {
    HiddenSet::all(board, SIZE, SIZE + 1)
        .find_map(|set| set.direct_step(board, DIRECT_SCORES[SIZE - 2]))
}

#[derive(Clone, Copy)]
struct HiddenSet {
    house: usize,
    digits: Digits,
    spots: Spots,
}

impl HiddenSet {
    /// The sets of this size in the houses that have at least `fewest_open` open cells.
    fn all(board: &Board<'_>, set_size: usize, fewest_open: usize) -> impl Iterator<Item = Self> {
        let houses = board.houses().filter(move |&house| board.open_in[house] >= fewest_open);
        houses.flat_map(move |house| {
            let sets = tuples(board.spots_by_digit(house), set_size).into_iter();
            sets.map(move |Tuple { chosen: digits, union: spots }| Self { house, digits, spots })
        })
    }

    fn step(self, board: &Board<'_>, score: Score) -> Option<Step> {
        let cells = board.tables.cells_at(self.house, self.spots);
        let effect = removal(board.among(!self.digits, cells.clone()))?;
        let describe = move |names: &Names<'_>| {
            format!("{}, so those cells hold nothing else", self.describe(names))
        };
        let premises = Premises::Groups(Group::of_digits(self.house, self.digits).collect());
        Some(Step::new(score, effect, cells.collect(), premises, describe))
    }

    fn direct_step(self, board: &Board<'_>, score: Score) -> Option<Step> {
        let single = self.hidden_single_left(board)?;
        let describe = move |names: &Names<'_>| {
            let cell = names.cell(single.cell);
            let digit = names.digit(single.digit);
            format!("{}; that leaves only {cell} for {digit}", self.describe(names))
        };
        let cells = board.tables.cells_at(self.house, self.spots).collect();
        let groups = Group::of_digits(self.house, self.digits | 1 << single.digit);
        Some(Step::new(
            score,
            Effect::Place(single),
            cells,
            Premises::Groups(groups.collect()),
            describe,
        ))
    }

    /// The first other digit that has several places in the house, but only one outside the set.
    fn hidden_single_left(self, board: &Board<'_>) -> Option<Mark> {
        for (digit, &spots) in board.spots_by_digit(self.house).iter().enumerate() {
            if let Some(spot) = sole(spots & !self.spots)
                && size(spots) > 1
            {
                return Some(Mark { cell: board.tables.houses[self.house].cells[spot], digit });
            }
        }
        None
    }

    fn describe(self, names: &Names<'_>) -> String {
        let digits = names.digits(self.digits, "and");
        let house = names.house(self.house);
        let cells = names.cells(&Vec::from_iter(names.tables.cells_at(self.house, self.spots)));
        format!("the only places for {digits} in {house} are {cells}")
    }
}
