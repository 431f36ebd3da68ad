//! One of a cell's two candidates leads, by singles, to a contradiction.

use super::{hidden_single, naked_single};
use crate::runtime::Meter;
use crate::sudoku::constraints::Layout;
use crate::sudoku::grid::digits;
use crate::sudoku::logic::deduction::{End, Found, Reason};
use crate::sudoku::logic::ladder::{Ladder, Rung};
use crate::sudoku::logic::sheet::Sheet;

pub(crate) const SINGLES: [Rung; 2] =
    [Rung::Any(naked_single::find), Rung::Any(hidden_single::find)];

/// A trial that happens to fill the grid proves nothing, since the other value may do so too.
pub(crate) fn find(layout: &Layout, sheet: &Sheet, meter: &mut Meter) -> Found {
    for (cell, pair) in sheet.open_cells().filter(|(_, values)| values.count_ones() == 2) {
        for other in digits::values(pair) {
            let mut attempt = Ladder::on(layout, sheet.clone());
            attempt.sheet.place(layout, cell, other);
            match attempt.climb(SINGLES.into_iter(), meter) {
                End::Broken(contradiction) => {
                    let reason =
                        Reason::OtherFails { other, singles: attempt.steps.len(), contradiction };
                    return Ok(Some(reason.of(cell, digits::least(pair & !digits::only(other)))));
                }
                End::Stopped => return Err(End::Stopped),
                End::Solved | End::Stalled => {}
            }
        }
    }
    Ok(None)
}
