//! The deductions that come before any search, none of which loses a solution.
//!
//! A placed value leaves the cells that see it. A cell with one candidate (a *naked single*) and a
//! value with one place in a house (a *hidden single*) are placed. This repeats to a fixed point.

use smallvec::SmallVec;

use super::digits::{self, Digits};
use super::rules::Layout;

/// Some cell has no value, or some value has no place in a house.
#[derive(Debug)]
pub(crate) struct Contradiction;

/// Cells that have one candidate, which their peers have yet to lose.
type Pending = SmallVec<[u16; 128]>;

/// Narrows `cells` until no single is left to place.
pub(crate) fn presolve(layout: &Layout, cells: &mut [Digits]) -> Result<(), Contradiction> {
    if cells.contains(&0) {
        return Err(Contradiction);
    }
    let singles = (0..cells.len()).filter(|&cell| digits::is_single(cells[cell]));
    let mut pending: Pending = singles.map(|cell| cell as u16).collect();
    loop {
        eliminate(layout, cells, &mut pending)?;
        for house in &layout.houses {
            place_hidden_singles(house, cells, &mut pending)?;
        }
        if pending.is_empty() {
            return Ok(());
        }
    }
}

fn eliminate(
    layout: &Layout,
    cells: &mut [Digits],
    pending: &mut Pending,
) -> Result<(), Contradiction> {
    while let Some(cell) = pending.pop() {
        let placed = cells[usize::from(cell)];
        for &peer in &layout.peers[usize::from(cell)] {
            let before = cells[usize::from(peer)];
            let after = before & !placed;
            cells[usize::from(peer)] = after;
            // One rarely taken branch: whether the peer had the value at all is unpredictable.
            if (after & after.wrapping_sub(1)) | (!before & placed) == 0 {
                if after == 0 {
                    return Err(Contradiction);
                }
                pending.push(peer);
            }
        }
    }
    Ok(())
}

fn place_hidden_singles(
    house: &[u16],
    cells: &mut [Digits],
    pending: &mut Pending,
) -> Result<(), Contradiction> {
    let (mut once, mut twice, mut placed) = (0, 0, 0);
    for &cell in house {
        let candidates = cells[usize::from(cell)];
        twice |= once & candidates;
        once |= candidates;
        placed |= if candidates & (candidates - 1) == 0 { candidates } else { 0 };
    }
    if once != digits::all(house.len()) {
        return Err(Contradiction);
    }
    let hidden = once & !twice & !placed;
    if hidden != 0 {
        for &cell in house {
            let only_here = cells[usize::from(cell)] & hidden;
            if digits::is_single(only_here) {
                cells[usize::from(cell)] = only_here;
                pending.push(cell);
            } else if only_here != 0 {
                return Err(Contradiction);
            }
        }
    }
    Ok(())
}
