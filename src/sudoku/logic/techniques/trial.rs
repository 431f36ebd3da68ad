//! Trials: one of a cell's two candidates leads, by singles, to a contradiction.
//!
//! Each trial costs a copy of the grid and a run of singles, so it is the last technique of a grade.

use super::{hidden_single, naked_single};
use crate::runtime::Meter;
use crate::sudoku::constraints::Layout;
use crate::sudoku::grid::digits;
use crate::sudoku::logic::candidate_grid::CandidateGrid;
use crate::sudoku::logic::deducer::{Deducer, Finder};
use crate::sudoku::logic::deduction::{End, Found, Reason, Single};

pub(crate) const SINGLES: [Finder; 2] = [naked_single::find, hidden_single::find];

pub(crate) fn find(layout: &Layout, state: &CandidateGrid, meter: &mut Meter) -> Found {
    let bivalue_cells = state.open_cells().filter(|(_, candidates)| candidates.count_ones() == 2);
    for (cell, candidates) in bivalue_cells {
        for tried in digits::values(candidates) {
            let mut trial = Deducer::from_state(layout, state.clone());
            trial.state.place(layout, cell, tried);
            match trial.run(SINGLES.into_iter(), meter) {
                End::Contradiction(contradiction) => {
                    let singles = trial.steps.len();
                    let reason = Reason::FailedTrial { tried, singles, contradiction };
                    let value = digits::least(candidates & !digits::only(tried));
                    return Ok(Some(Single { cell, value, reason }));
                }
                End::Stopped => return Err(End::Stopped),
                // A trial that fills the grid proves nothing, since the other value may do so too.
                End::Solved | End::Stalled => {}
            }
        }
    }
    Ok(None)
}
