//! Fish: all places of a digit in `k` *base* lines lie in `k` crossing *cover* lines, so the rest
//! of the cover lines cannot have the digit.

use super::tuples::{Tuple, Tuples, tuples};
use crate::sudoku::logic::bitboard::Bitboard;
use crate::sudoku::logic::deduction::{BasicPattern, Pattern, Score};
use crate::sudoku::logic::marks::{COLUMNS, Cells, HOUSES, Marks, ROWS, members};
use crate::sudoku::logic::{Names, Technique};

/// By the number of base lines, from 2.
const SCORES: [Score; 3] = [
    Score::new(Technique::XWing, 32),
    Score::new(Technique::Swordfish, 38),
    Score::new(Technique::Jellyfish, 52),
];

/// The first house of the kind that the base lines are, and of the kind that the cover lines are.
#[derive(Clone, Copy)]
struct Orientation {
    first_base: usize,
    first_cover: usize,
}

const ORIENTATIONS: [Orientation; 2] = [
    Orientation { first_base: COLUMNS.start, first_cover: ROWS.start },
    Orientation { first_base: ROWS.start, first_cover: COLUMNS.start },
];

pub(crate) fn find<const SIZE: usize>(board: &Bitboard) -> Option<Pattern> {
    all(board, SIZE).next().map(|basic| basic.pattern)
}

/// Every fish of this size that removes a candidate.
pub(super) fn all(board: &Bitboard, size: usize) -> impl Iterator<Item = BasicPattern> {
    ORIENTATIONS.into_iter().flat_map(move |orientation| {
        (0..9).flat_map(move |digit| {
            let found = line_sets(board, orientation, digit, size).into_iter();
            found.filter_map(move |lines| {
                pattern(board, orientation, digit, lines, SCORES[size - 2])
            })
        })
    })
}

/// The base lines of each fish on one digit, with its cover lines as their union.
fn line_sets(board: &Bitboard, orientation: Orientation, digit: usize, size: usize) -> Tuples {
    let spots_by_line: [u16; 9] =
        std::array::from_fn(|line| board.spots[orientation.first_base + line][digit]);
    let open_lines = spots_by_line.iter().filter(|&&spots| spots != 0).count();
    // With fewer open lines, the lines outside the fish are a smaller fish in the other orientation.
    if open_lines >= 2 * size { tuples(&spots_by_line, size) } else { Tuples::new() }
}

fn pattern(
    board: &Bitboard,
    orientation: Orientation,
    digit: usize,
    lines: Tuple,
    score: Score,
) -> Option<BasicPattern> {
    let bases = houses(orientation.first_base, lines.chosen);
    let covers = houses(orientation.first_cover, lines.union);
    let base_cells: Cells = bases.clone().fold(0, |cells, house| cells | HOUSES[house]);
    let cover_cells: Cells = covers.clone().fold(0, |cells, house| cells | HOUSES[house]);
    let removed = board.among(1 << digit, cover_cells & !base_cells);
    let describe = move |names: &Names<'_>| {
        let digit = names.digit(digit);
        let bases = names.houses(bases.clone());
        let covers = names.houses(covers.clone());
        format!(
            "the only places for {digit} in {bases} are in {covers}, so no other cell of {covers} has it"
        )
    };
    let pattern =
        Pattern::removing(score, removed, board.cells_with(digit) & base_cells, describe)?;
    Some(BasicPattern { pattern, absent: Marks::of(1 << digit, base_cells & !cover_cells) })
}

/// The houses of a set of lines that are numbered from `first_house`.
fn houses(first_house: usize, lines: u16) -> impl Iterator<Item = usize> + Clone {
    members(lines).map(move |line| first_house + line)
}
