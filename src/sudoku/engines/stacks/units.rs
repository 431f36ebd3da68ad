//! Cuts a puzzle into parts along the lines of the sum, so that the parts cost no more than the whole.

use super::Candidates;
use super::boxes::Stack;
use super::plan::Plan;
use super::splits::TABLES;
use super::symmetry::LikeDigits;
use crate::runtime::{Halted, Meter};

/// One more box can multiply the parts by 1,680, so past this many the rest stay as they are.
const MOST_PARTS: usize = 1 << 14;

/// Narrower candidates with weights, whose weighted counts add up to that of `cells`. Each fixes
/// the column splits of some boxes, as many as it takes to make `wanted` parts.
pub(crate) fn split(
    cells: &Candidates,
    wanted: usize,
    meter: &mut Meter,
) -> Result<Vec<(Candidates, u64)>, Halted> {
    let plan = Plan::cheapest(cells);
    let lead = plan.order[0];
    let next = (plan.order[0] + 1) % 3;
    let mut parts = vec![(plan.cells, 1)];
    for (band, stack) in [(plan.bands[0], lead), (plan.bands[1], lead), (plan.bands[0], next)] {
        if parts.len() >= wanted {
            break;
        }
        let mut coarse = std::mem::take(&mut parts).into_iter();
        while parts.len() + coarse.len() < MOST_PARTS {
            let Some((cells, weight)) = coarse.next() else { break };
            meter.busy(super::WORK_PER_NODE)?;
            parts.extend(fix_box(&cells, weight, band, stack));
        }
        parts.extend(coarse);
    }
    Ok(parts.into_iter().map(|(cells, weight)| (plan.turn(&cells), weight)).collect())
}

/// A part for each column split of one box, except for splits that another stands for by symmetry.
fn fix_box(cells: &Candidates, weight: u64, band: usize, stack: usize) -> Vec<(Candidates, u64)> {
    let symmetry = LikeDigits::of(cells);
    let mut parts = Vec::new();
    for &split in &Stack::new(cells, stack).used[band] {
        let Some(like_splits) = symmetry.weight(&[split]) else { continue };
        let sets = TABLES.sets[usize::from(split)];
        let mut narrowed = *cells;
        for row in 0..3 {
            for column in 0..3 {
                narrowed[27 * band + 9 * row + 3 * stack + column] &= sets[column];
            }
        }
        parts.push((narrowed, weight * like_splits));
    }
    parts
}
