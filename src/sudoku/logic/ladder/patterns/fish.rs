//! Fish: all places of a digit in `k` *base* lines lie in `k` crossing *cover* lines, so the rest
//! of the cover lines cannot have the digit.

use smallvec::SmallVec;

use super::tuples::{Tuple, tuples};
use crate::runtime::ones;
use crate::sudoku::logic::ladder::board::Board;
use crate::sudoku::logic::ladder::names::Names;
use crate::sudoku::logic::ladder::step::{Group, Premises, Score, Step, removal};
use crate::sudoku::logic::ladder::tables::{Spots, Square};
use crate::sudoku::logic::technique::Technique;

/// By the number of base lines, from 2.
const SCORES: [Score; 3] = [
    Score::new(Technique::XWing, 32),
    Score::new(Technique::Swordfish, 38),
    Score::new(Technique::Jellyfish, 52),
];

pub(crate) fn find<const SIZE: usize>(board: &Board<'_>) -> Option<Step> {
    board.tables.squares.iter().find_map(|square| in_square(board, square, SIZE))
}

fn in_square(board: &Board<'_>, square: &Square, size: usize) -> Option<Step> {
    (0..board.tables.value_count).find_map(|digit| {
        let spots_by_line: SmallVec<[Spots; 16]> =
            square.bases.iter().map(|&line| board.spots_by_digit(line)[digit]).collect();
        // With fewer open lines, the lines outside the fish are a smaller fish the other way round.
        if spots_by_line.iter().filter(|&&spots| spots != 0).count() < 2 * size {
            return None;
        }
        let found = tuples(&spots_by_line, size);
        found.into_iter().find_map(|lines| step(board, square, digit, lines, SCORES[size - 2]))
    })
}

fn step(
    board: &Board<'_>,
    square: &Square,
    digit: usize,
    lines: Tuple,
    score: Score,
) -> Option<Step> {
    let covers = ones(lines.union).map(|line| square.covers[line]);
    let targets = covers.clone().flat_map(|cover| board.tables.cells_at(cover, !lines.chosen));
    let effect = removal(board.among(1 << digit, targets))?;
    let covers = Vec::from_iter(covers);
    let bases = Vec::from_iter(ones(lines.chosen).map(|line| square.bases[line]));
    let cells = bases.iter().flat_map(|&base| board.places(base, digit)).collect();
    let premises =
        Premises::Groups(bases.iter().map(|&house| Group::Places { house, digit }).collect());
    let describe = move |names: &Names<'_>| {
        let digit = names.digit(digit);
        let bases = names.lines(&bases);
        let covers = names.lines(&covers);
        format!(
            "the only places for {digit} in {bases} are in {covers}, so no other cell of {covers} has it"
        )
    };
    Some(Step::new(score, effect, cells, premises, describe))
}
