//! Hidden singles: a value has one place in a house.

use crate::runtime::Meter;
use crate::sudoku::constraints::Layout;
use crate::sudoku::grid::digits::{self, Digits};
use crate::sudoku::logic::candidate_grid::CandidateGrid;
use crate::sudoku::logic::deduction::{Contradiction, End, Found, Reason, Single};

pub(crate) fn find(layout: &Layout, state: &CandidateGrid, _: &mut Meter) -> Found {
    for house in houses_boxes_first(layout) {
        let mut seen_once: Digits = 0;
        let mut seen_twice: Digits = 0;
        for cell in cells_of_house(layout, house) {
            let candidates = state.candidates[cell];
            seen_twice |= seen_once & candidates;
            seen_once |= candidates;
        }
        let unseen = digits::all(layout.value_count) & !seen_once;
        if unseen != 0 {
            let value = digits::least(unseen);
            return Err(End::Contradiction(Contradiction::NoPlace { value, house }));
        }
        for cell in cells_of_house(layout, house).filter(|&cell| state.is_open(cell)) {
            let only_here = state.candidates[cell] & !seen_twice;
            if only_here != 0 {
                let value = digits::least(only_here);
                return Ok(Some(Single { cell, value, reason: Reason::OnlyPlace { house } }));
            }
        }
    }
    Ok(None)
}

/// People look in boxes first, but the layout lists them after the rows and columns.
fn houses_boxes_first(layout: &Layout) -> impl Iterator<Item = usize> {
    let lines = layout.line_houses;
    (lines..layout.houses.len()).chain(0..lines)
}

fn cells_of_house(layout: &Layout, house: usize) -> impl Iterator<Item = usize> + Clone {
    layout.houses[house].iter().map(|&cell| usize::from(cell))
}
