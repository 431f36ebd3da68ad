//! Bivalue universal graves.
//!
//! If every open cell had two candidates, and every digit two places or none in each house, solutions
//! would come in pairs. So one of the *extra* candidates that stand in the way of that is true.

use super::naked_set::digits_by_spot;
use super::tuples::completing;
use crate::sudoku::logic::board::{ALL, Board, has_two, size, sole};
use crate::sudoku::logic::deduction::Pattern;
use crate::sudoku::logic::marks::{
    Cells, HOUSES, Mark, Marks, cells_at, cells_of, houses_with, seeing_all, spots_of,
};
use crate::sudoku::logic::names::listed;
use crate::sudoku::logic::{Names, Rating, Technique};

/// Of the naked set of type 3.
const LARGEST_SET: usize = 6;

pub(crate) fn find(board: &Board) -> Option<Pattern> {
    let extra = extra_marks(board)?;
    let cells = extra.cells();
    let digits = extra.iter().fold(0, |set, mark| set | 1 << mark.digit);
    if cells.is_power_of_two() {
        return pattern(extra, 56, board.among(!digits, cells), 0, |_| String::new());
    }
    let same_digit = sole(digits).and_then(|_| {
        pattern(extra, 57, board.among(digits, seeing_all(cells)), 0, |_| {
            ", and no cell that sees them all has that digit".into()
        })
    });
    same_digit
        .or_else(|| locked_digit(board, extra, digits))
        .or_else(|| naked_set(board, extra, digits))
}

/// `None` unless the board is a grave without them.
fn extra_marks(board: &Board) -> Option<Marks> {
    let crowded = board.open & !board.pairs;
    let mut extra = Marks::default();
    let is_unpaired = |board: &Board, digit: usize, house: usize| {
        board.spots[house][digit] != 0 && !has_two(board.spots[house][digit])
    };
    for (house, digit) in (0..27).flat_map(|house| (0..9).map(move |digit| (house, digit))) {
        if is_unpaired(board, digit, house) {
            let suspects =
                Some(board.marks.0[digit] & HOUSES[house] & crowded).filter(|&own| own != 0)?;
            // Where there are several, another house has to tell.
            if suspects.is_power_of_two() {
                extra.insert(Mark { cell: suspects.trailing_zeros() as usize, digit });
            }
        }
    }
    let mut rest = board.clone();
    extra.iter().for_each(|mark| rest.remove(mark));
    let is_grave = cells_of(board.open).all(|cell| has_two(rest.digits[cell]))
        && (0..27).all(|house| (0..9).all(|digit| !is_unpaired(&rest, digit, house)));
    (is_grave && !extra.is_empty()).then_some(extra)
}

/// Two cells have the extras, and one of them has to take another digit.
fn locked_digit(board: &Board, extra: Marks, digits: u16) -> Option<Pattern> {
    let cells = Some(extra.cells()).filter(|cells| cells.count_ones() == 2)?;
    let digit =
        sole(cells_of(cells).fold(ALL & !digits, |common, cell| common & board.digits[cell]))?;
    let house = houses_with(cells).next()?;
    pattern(extra, 57, board.among(!(1 << digit), cells) - extra, 0, move |names| {
        format!(", and the other cell takes the {} of {}", names.digit(digit), names.house(house))
    })
}

/// The cells with the extras act as one cell of a naked set.
fn naked_set(board: &Board, extra: Marks, digits: u16) -> Option<Pattern> {
    let roof = extra.cells();
    let ways = (size(digits).max(2)..=LARGEST_SET)
        .flat_map(|count| houses_with(roof).map(move |house| (count, house)));
    ways.filter(|_| size(digits) > 1).find_map(|(count, house)| {
        let chosen = spots_of(house, roof);
        let by_spot = digits_by_spot(board, house);
        completing(&by_spot, 2..=count, (chosen, digits), count - 1).into_iter().find_map(
            |(spots, digits)| {
                let cells = cells_at(house, spots & !chosen);
                pattern(
                    extra,
                    56 + count as u8,
                    board.among(digits, HOUSES[house] & !cells & !roof),
                    cells,
                    move |names| {
                        format!(
                            ", which with {} uses up {} in {}",
                            names.cells(cells),
                            names.digits(digits, "and"),
                            names.house(house)
                        )
                    },
                )
            },
        )
    })
}

/// `more` are further cells that it rests on.
fn pattern(
    extra: Marks,
    tenths: u8,
    marks: Marks,
    more: Cells,
    and: impl Fn(&Names<'_>) -> String + 'static,
) -> Option<Pattern> {
    Pattern::removing(
        (Technique::BivalueGrave, Rating::new(tenths)),
        marks,
        extra.cells() | more,
        move |names| {
            let mut claims = Vec::from_iter(extra.iter().map(|mark| names.claim(mark, true)));
            claims.sort_unstable();
            format!(
                "with two candidates in each cell and two places for each digit in a house, solutions would come in pairs. So {}{}",
                listed(claims, "or"),
                and(names)
            )
        },
    )
}
