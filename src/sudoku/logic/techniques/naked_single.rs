//! A cell has one candidate.

use crate::runtime::Meter;
use crate::sudoku::constraints::Layout;
use crate::sudoku::grid::digits;
use crate::sudoku::logic::deduction::{Contradiction, End, Found, Reason};
use crate::sudoku::logic::sheet::Sheet;

/// This is also the rung that sees that a grid is full.
pub(crate) fn find(_: &Layout, sheet: &Sheet, _: &mut Meter) -> Found {
    if let Some(cell) = sheet.dead_cell() {
        return Err(End::Broken(Contradiction::NoCandidate { cell }));
    } else if sheet.open_cells().next().is_none() {
        return Err(End::Solved);
    }
    let single = sheet.open_cells().find(|&(_, values)| digits::is_single(values));
    Ok(single.map(|(cell, only)| Reason::OnlyCandidate.of(cell, digits::least(only))))
}
