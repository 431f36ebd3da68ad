//! Steps that look at all the ways to complete one clue: a cage, a line, a dot, or a sum by the rule of 45.

use std::ops::RangeInclusive;

use crate::runtime::{Halted, Meter, ones};
use crate::sudoku::grid::digits::Digits;
use crate::sudoku::logic::ladder::board::{Board, Mark, sole};
use crate::sudoku::logic::ladder::clues::{Clue, ClueKind};
use crate::sudoku::logic::ladder::names::Names;
use crate::sudoku::logic::ladder::step::{Effect, Premises, Score, Step, removal};
use crate::sudoku::logic::technique::Technique;

/// The clues that have one rating. The more open cells a clue has, the harder it is to think through.
pub(crate) struct Class {
    pub is_rule_of_45: bool,
    pub open_cells: RangeInclusive<usize>,
    pub tenths: u8,
}

/// Finds candidates that are in no way to complete a clue of this class.
pub(crate) fn find(
    board: &Board<'_>,
    clues: &[Clue],
    class: &Class,
    meter: &mut Meter,
) -> Result<Option<Step>, Halted> {
    for clue in clues {
        let is_wanted = (clue.kind == ClueKind::RuleOf45) == class.is_rule_of_45
            && class.open_cells.contains(&clue.open_cells(board).count());
        if is_wanted {
            meter.busy(clue.work)?;
            if let Some(step) = narrowing(board, clue, class.tenths) {
                return Ok(Some(step));
            }
        }
    }
    Ok(None)
}

pub(crate) fn technique(clue: &Clue) -> Technique {
    match clue.kind {
        ClueKind::Cage => Technique::CageCombinations,
        ClueKind::OtherRule => Technique::RuleCombinations,
        ClueKind::RuleOf45 => Technique::RuleOf45,
    }
}

fn narrowing(board: &Board<'_>, clue: &Clue, tenths: u8) -> Option<Step> {
    let mut candidates = clue.candidates(board);
    clue.narrow(&mut candidates);
    let all = clue.cells.iter().copied().zip(candidates);
    // An open cell that has its one candidate anyway is left to the singles.
    let narrowed: Vec<(usize, Digits)> =
        all.filter(|&(cell, left)| board.digits[cell] & !left != 0).collect();
    let &(first_cell, first_left) = narrowed.first()?;
    let effect = match sole(first_left) {
        Some(digit) if clue.open_cells(board).count() == 1 => {
            Effect::Place(Mark { cell: first_cell, digit })
        }
        _ => {
            removal(narrowed.iter().flat_map(|&(cell, left)| board.among(!left, [cell])).collect())?
        }
    };
    let name = clue.name.clone();
    let kind = clue.kind;
    let describe = move |names: &Names<'_>| {
        let describe_cell = |&(cell, left): &(usize, Digits)| {
            format!("{} is {}", names.cell(cell), names.digits(left, "or"))
        };
        let cells = Vec::from_iter(narrowed.iter().map(describe_cell));
        let cells = cells.join("; ");
        if kind == ClueKind::RuleOf45 {
            format!("{name}, so {cells}")
        } else {
            format!("in every way to complete {name}, {cells}")
        }
    };
    Some(Step::new(
        Score::new(technique(clue), tenths),
        effect,
        clue.cells.clone(),
        Premises::Cells,
        describe,
    ))
}

/// Finds a digit that a clue must hold, and that so goes from the cells that see all its places in the clue.
pub(crate) fn pointing(
    board: &Board<'_>,
    clues: &[Clue],
    meter: &mut Meter,
) -> Result<Option<Step>, Halted> {
    for clue in clues.iter().filter(|clue| clue.kind != ClueKind::RuleOf45) {
        let digits = clue.cells.iter().fold(0, |digits, &cell| digits | board.digits[cell]);
        for digit in ones(digits) {
            let has_digit = |&cell: &usize| board.possible(cell) >> digit & 1 == 1;
            let places = Vec::from_iter(clue.cells.iter().copied().filter(has_digit));
            let removed = board.among(1 << digit, board.tables.seeing_all(&places));
            let Some(effect) = removal(removed) else { continue };
            meter.busy(clue.work)?;
            let mut without_digit = clue.candidates(board);
            for candidates in &mut without_digit {
                *candidates &= !(1 << digit);
            }
            clue.narrow(&mut without_digit);
            if !without_digit.contains(&0) {
                continue;
            }
            let name = clue.name.clone();
            let describe = move |names: &Names<'_>| {
                let digit = names.digit(digit);
                let places = names.any_of_cells(&places);
                format!(
                    "every way to complete {name} has {digit} in {places}, so no cell that sees them all has it"
                )
            };
            let score = Score::new(Technique::RulePointing, 29);
            return Ok(Some(Step::new(
                score,
                effect,
                clue.cells.clone(),
                Premises::Cells,
                describe,
            )));
        }
    }
    Ok(None)
}
