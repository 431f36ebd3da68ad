//! Cuts a puzzle into parts along the lines of the sum, so that the parts cost no more than it.

use super::Candidates;
use super::boxes::Stack;
use super::plan::Plan;
use super::splits::TABLES;
use super::symmetry::Symmetry;

/// Narrower candidates with weights, whose weighted counts add up to that of `cells`. Each fixes
/// the column splits of some boxes, as many as it takes to make `wanted` parts.
pub(crate) fn split(cells: &Candidates, wanted: usize) -> Vec<(Candidates, u64)> {
    let plan = Plan::cheapest(cells);
    let (lead, next) = (plan.lead, (plan.lead + 1) % 3);
    let mut parts = vec![(plan.cells, 1)];
    for (band, stack) in [(plan.bands[0], lead), (plan.bands[1], lead), (plan.bands[0], next)] {
        if parts.len() < wanted {
            parts = parts.iter().flat_map(|part| fix_box(part, band, stack)).collect();
        }
    }
    parts.into_iter().map(|(cells, weight)| (plan.turn(&cells), weight)).collect()
}

fn fix_box(
    &(cells, weight): &(Candidates, u64),
    band: usize,
    stack: usize,
) -> Vec<(Candidates, u64)> {
    let symmetry = Symmetry::of(&cells);
    let part = |&split: &u16| {
        let (mut cells, like) = (cells, symmetry.weight(&[split])?);
        for (row, column) in (0..9).map(|place| (place / 3, place % 3)) {
            cells[27 * band + 9 * row + 3 * stack + column] &=
                TABLES.sets[usize::from(split)][column];
        }
        Some((cells, weight * like))
    };
    Stack::new(&cells, stack).used[band].iter().filter_map(part).collect()
}
