//! Cells that share an edge do not hold consecutive values.

use super::{Layout, RulesBuilder, RulesError, Variant};

pub(super) fn add(plan: &RulesBuilder, layout: &mut Layout) -> Result<(), RulesError> {
    if plan.has(Variant::NonConsecutive) {
        let pairs = layout.pairs(0, 1).chain(layout.pairs(1, 0));
        layout
            .apart
            .extend(pairs.map(|pair| pair.map(|cell| (cell.row * plan.side + cell.column) as u16)));
    }
    Ok(())
}
