//! The long diagonals.

use super::{Cell, Layout, RulesBuilder, RulesError, Variant};

pub(super) fn add(plan: &RulesBuilder, layout: &mut Layout) -> Result<(), RulesError> {
    if plan.has(Variant::MainDiagonal) {
        layout.all_different((0..plan.side).map(|row| Cell::new(row, row)));
    }
    if plan.has(Variant::AntiDiagonal) {
        layout.all_different((0..plan.side).map(|row| Cell::new(row, plan.side - 1 - row)));
    }
    Ok(())
}
