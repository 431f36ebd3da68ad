//! Some digits have only as many cells in a house, so those cells lack all others.

use super::tuples::tuples;
use crate::sudoku::logic::board::{ALL, Board, size, sole};
use crate::sudoku::logic::deduction::{Basic, Effect, Pattern};
use crate::sudoku::logic::marks::{
    Cells, HOUSES, Mark, Marks, cell_at, cells_at, each, houses_in_turn,
};
use crate::sudoku::logic::{Names, Rating, Technique};

const SCORES: [(Technique, Rating); 3] = [
    (Technique::HiddenPair, Rating::new(34)),
    (Technique::HiddenTriple, Rating::new(40)),
    (Technique::HiddenQuad, Rating::new(54)),
];
const DIRECT_SCORES: [(Technique, Rating); 2] = [
    (Technique::DirectHiddenPair, Rating::new(20)),
    (Technique::DirectHiddenTriple, Rating::new(25)),
];

pub(crate) fn find<const SIZE: usize>(board: &Board) -> Option<Pattern> {
    all(board, SIZE).next().map(|basic| basic.pattern)
}

pub(super) fn all(board: &Board, count: usize) -> impl Iterator<Item = Basic> {
    // With fewer open cells, the others are a naked set that is no larger.
    sets(board, count, 2 * count).filter_map(move |(house, digits, spots)| {
        let cells = cells_at(house, spots);
        let pattern = Pattern::removing(
            SCORES[count - 2],
            board.among(!digits, cells),
            cells,
            move |names| {
                format!("{}, so those cells hold nothing else", words(names, house, digits, cells))
            },
        )?;
        Some(Basic { pattern, absent: Marks::of(digits, HOUSES[house] & !cells) })
    })
}

/// A set that leaves another digit one place in its house.
pub(crate) fn direct<const SIZE: usize>(board: &Board) -> Option<Pattern> {
    sets(board, SIZE, SIZE).find_map(|(house, digits, spots)| {
        let mark = each(ALL & !digits).find_map(|digit| {
            let own = Some(board.spots[house][digit]).filter(|&own| size(own) > 1)?;
            Some(Mark { cell: cell_at(house, sole(own & !spots)?), digit })
        })?;
        let cells = cells_at(house, spots);
        Some(Pattern::new(DIRECT_SCORES[SIZE - 2], Effect::Place(mark), cells, move |names| {
            let cell = names.cell(mark.cell);
            let digit = names.digit(mark.digit);
            format!("{}; that leaves only {cell} for {digit}", words(names, house, digits, cells))
        }))
    })
}

/// The house, digits and spots of each set, in houses with more than so many open cells.
fn sets(board: &Board, count: usize, open: usize) -> impl Iterator<Item = (usize, u16, u16)> {
    houses_in_turn().filter(move |&house| board.open_in(house) > open).flat_map(move |house| {
        tuples(&board.spots[house], count)
            .into_iter()
            .map(move |(digits, spots)| (house, digits, spots))
    })
}

fn words(names: &Names<'_>, house: usize, digits: u16, cells: Cells) -> String {
    format!(
        "the only places for {} in {} are {}",
        names.digits(digits, "and"),
        names.house(house),
        names.cells(cells)
    )
}
