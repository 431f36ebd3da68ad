//! Naked singles: a cell has one candidate.

use crate::runtime::Meter;
use crate::sudoku::constraints::Layout;
use crate::sudoku::grid::digits;
use crate::sudoku::logic::candidate_grid::CandidateGrid;
use crate::sudoku::logic::deduction::{Contradiction, End, Found, Reason, Single};

/// Finds the first naked single. This is also the only finder that notices that the grid is full.
pub(crate) fn find(_: &Layout, state: &CandidateGrid, _: &mut Meter) -> Found {
    if let Some(cell) = state.dead_cell() {
        return Err(End::Contradiction(Contradiction::NoCandidate { cell }));
    }
    if state.open_cells().next().is_none() {
        return Err(End::Solved);
    }
    for (cell, candidates) in state.open_cells() {
        if digits::is_single(candidates) {
            let value = digits::least(candidates);
            return Ok(Some(Single { cell, value, reason: Reason::OnlyCandidate }));
        }
    }
    Ok(None)
}
