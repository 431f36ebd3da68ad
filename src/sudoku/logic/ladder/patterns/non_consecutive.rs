//! Steps for neighbours that may not hold consecutive values.

use crate::runtime::ones;
use crate::sudoku::grid::digits::Digits;
use crate::sudoku::logic::ladder::board::{Board, consecutive};
use crate::sudoku::logic::ladder::names::Names;
use crate::sudoku::logic::ladder::step::{Group, Premises, Score, Step, removal};
use crate::sudoku::logic::technique::Technique;

/// Finds a digit that is equal or next to every candidate of a cell, and so goes from its neighbours.
pub(crate) fn by_cell(board: &Board<'_>) -> Option<Step> {
    board.open_cells().find_map(|cell| {
        let candidates = board.digits[cell];
        let mut ruled_out = Digits::MAX;
        for digit in ones(candidates) {
            ruled_out &= 1 << digit | consecutive(1 << digit);
        }
        let effect =
            removal(board.among(ruled_out, board.tables.neighbours[cell].iter().copied()))?;
        let describe = move |names: &Names<'_>| {
            let candidates = names.digits(candidates, "or");
            format!("{} is {candidates}, and no neighbour is equal or next to it", names.cell(cell))
        };
        let score = Score::new(Technique::NonConsecutiveCell, 24);
        Some(Step::new(score, effect, vec![cell], Premises::Cells, describe))
    })
}

/// Finds a cell that is or adjoins every place of a digit in a house, and so has no digit next to that one.
pub(crate) fn by_places(board: &Board<'_>) -> Option<Step> {
    let neighbours = &board.tables.neighbours;
    for house in board.houses() {
        for digit in 0..board.tables.value_count {
            let places = board.places(house, digit);
            let Some(first) = places.clone().next() else { continue };
            let is_near_all = |&cell: &usize| {
                places.clone().all(|place| place == cell || neighbours[place].contains(&cell))
            };
            let targets = neighbours[first].iter().copied().chain([first]).filter(is_near_all);
            let Some(effect) = removal(board.among(consecutive(1 << digit), targets)) else {
                continue;
            };
            let cells = Vec::from_iter(places);
            let places = cells.clone();
            let describe = move |names: &Names<'_>| {
                let digit = names.digit(digit);
                let house = names.house(house);
                let places = names.any_of_cells(&places);
                format!(
                    "the {digit} of {house} is in {places}, so a cell that is or adjoins each of those has no digit next to {digit}"
                )
            };
            let score = Score::new(Technique::NonConsecutivePlaces, 25);
            let premises = Premises::Groups(vec![Group::Places { house, digit }]);
            return Some(Step::new(score, effect, cells, premises, describe));
        }
    }
    None
}
