//! Rows, columns, boxes or jigsaw regions, and extra regions.

use std::collections::BTreeMap;

use super::{Cell, Layout, RulesBuilder, RulesError};

/// A bound on the tables, far above what any puzzle has.
const MOST_SETS: usize = 2000;

pub(super) fn add(plan: &RulesBuilder, layout: &mut Layout) -> Result<(), RulesError> {
    let side = plan.side;
    if plan.extra_regions.len() + plan.cages.len() > MOST_SETS {
        return Err(RulesError(format!("the limit is {MOST_SETS} cages and extra regions")));
    }
    (0..side).for_each(|row| layout.all_different((0..side).map(|at| Cell::new(row, at))));
    (0..side).for_each(|column| layout.all_different((0..side).map(|at| Cell::new(at, column))));
    let mut regions: BTreeMap<u16, Vec<Cell>> = BTreeMap::new();
    for (index, cell) in Cell::all(side).enumerate() {
        plan.region(index)
            .into_iter()
            .for_each(|label| regions.entry(label).or_default().push(cell));
    }
    for cells in regions
        .into_values()
        .chain(plan.extra_regions.iter().map(|set| set.iter().copied().collect()))
    {
        if cells.len() > side {
            let (first, size) = (cells[0], cells.len());
            return Err(RulesError(format!(
                "the region of {first} has {size} cells, but there are only {side} values"
            )));
        }
        layout.all_different(cells);
    }
    Ok(())
}
