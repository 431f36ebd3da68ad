//! Singles: a digit has one place in a house, or a cell has one candidate.

use crate::sudoku::logic::ladder::board::{Board, Mark, sole};
use crate::sudoku::logic::ladder::names::Names;
use crate::sudoku::logic::ladder::step::{Effect, Group, Premises, Score, Step};
use crate::sudoku::logic::ladder::tables::HouseKind;
use crate::sudoku::logic::technique::Technique;

/// Finds the easiest kind of hidden single: the last open cell of a house.
pub(crate) fn last_cell(board: &Board<'_>) -> Option<Step> {
    let house = board.open_in.iter().position(|&open| open == 1)?;
    let cells = &board.tables.houses[house].cells;
    let cell = cells.iter().copied().find(|&cell| board.is_open(cell))?;
    let mark = Mark { cell, digit: sole(board.digits[cell])? };
    let describe = move |names: &Names<'_>| {
        format!("{} is the last open cell of {}", names.cell(cell), names.house(house))
    };
    let score = Score::new(Technique::HiddenSingle, 10);
    Some(Step::new(
        score,
        Effect::Place(mark),
        cells.clone(),
        Premises::Groups(Vec::new()),
        describe,
    ))
}

pub(crate) fn hidden(board: &Board<'_>) -> Option<Step> {
    let (house, digit) = board.houses().find_map(|house| {
        let digit = board.spots_by_digit(house).iter().position(|&spots| sole(spots).is_some())?;
        Some((house, digit))
    })?;
    let cell = board.places(house, digit).next()?;
    let describe = move |names: &Names<'_>| {
        let cell = names.cell(cell);
        format!("{cell} is the only place for {} in {}", names.digit(digit), names.house(house))
    };
    let is_in_a_box = board.tables.houses[house].kind == HouseKind::Box;
    let score = Score::new(Technique::HiddenSingle, if is_in_a_box { 12 } else { 15 });
    let cells = board.tables.houses[house].cells.clone();
    let premises = Premises::Groups(vec![Group::Places { house, digit }]);
    Some(Step::new(score, Effect::Place(Mark { cell, digit }), cells, premises, describe))
}

pub(crate) fn naked(board: &Board<'_>) -> Option<Step> {
    let cell = board.digits.iter().position(|&digits| sole(digits).is_some())?;
    let digit = sole(board.digits[cell])?;
    let describe = move |names: &Names<'_>| {
        format!("{} is the only candidate left in {}", names.digit(digit), names.cell(cell))
    };
    let score = Score::new(Technique::NakedSingle, 23);
    Some(Step::new(
        score,
        Effect::Place(Mark { cell, digit }),
        vec![cell],
        Premises::Cells,
        describe,
    ))
}
