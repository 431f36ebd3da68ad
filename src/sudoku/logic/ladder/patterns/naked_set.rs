//! Naked sets: `k` cells of a house have only `k` digits between them, so the other cells of the
//! house cannot have those digits.

use super::tuples::{Tuple, tuples};
use crate::runtime::ones;
use crate::sudoku::logic::ladder::board::{Board, Mark};
use crate::sudoku::logic::ladder::names::Names;
use crate::sudoku::logic::ladder::step::{Premises, Score, Step, removal};
use crate::sudoku::logic::technique::Technique;

/// By the size of the set, from 2.
const SCORES: [Score; 3] = [
    Score::new(Technique::NakedPair, 30),
    Score::new(Technique::NakedTriple, 36),
    Score::new(Technique::NakedQuad, 50),
];

pub(crate) fn find<const SIZE: usize>(board: &Board<'_>) -> Option<Step> {
    of_size(board, SIZE)
}

fn of_size(board: &Board<'_>, size: usize) -> Option<Step> {
    // In a house with fewer open cells, the cells outside the set are a smaller hidden set.
    let mut houses = board.houses().filter(|&house| board.open_in[house] >= 2 * size);
    houses.find_map(|house| {
        let sets = tuples(&board.digits_by_spot(house), size);
        sets.into_iter().find_map(|set| step(board, house, set, SCORES[size - 2]))
    })
}

fn step(board: &Board<'_>, house: usize, set: Tuple, score: Score) -> Option<Step> {
    let Tuple { chosen: spots, union: digits } = set;
    let tables = board.tables;
    let is_plain = tables.is_plain;
    let cells = tables.cells_at(house, spots);
    let mut removed = Vec::new();
    if is_plain {
        removed = board.among(digits, tables.cells_at(house, !spots));
    } else {
        for digit in ones(digits) {
            let places =
                Vec::from_iter(cells.clone().filter(|&cell| board.has(Mark { cell, digit })));
            removed.extend(board.among(1 << digit, tables.seeing_all(&places)));
        }
    }
    let effect = removal(removed)?;
    let set_cells = Vec::from_iter(cells.clone());
    let describe = move |names: &Names<'_>| {
        let conclusion = if is_plain {
            format!("the rest of {} has none of those", names.house(house))
        } else {
            "each of those goes from the cells that see all its places among them".into()
        };
        format!(
            "{} can only hold {}, so {conclusion}",
            names.cells(&set_cells),
            names.digits(digits, "and")
        )
    };
    Some(Step::new(score, effect, cells.collect(), Premises::Cells, describe))
}
