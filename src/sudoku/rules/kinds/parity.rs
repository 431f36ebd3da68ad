//! Odd and even cells.

use super::{Layout, RulesBuilder, RulesError};
use crate::sudoku::grid::digits::Digits;

const ODD: Digits = 0x5555_5555_5555_5555;

pub(super) fn add(plan: &RulesBuilder, layout: &mut Layout) -> Result<(), RulesError> {
    for (cells, values) in [(&plan.odd, ODD), (&plan.even, !ODD)] {
        for cell in layout.numbers(cells.iter().copied()) {
            layout.allowed[usize::from(cell)] &= values;
        }
    }
    Ok(())
}
