//! Rules on sums in which values may repeat.

use super::{AddResult, add_automaton, require};
use crate::sudoku::constraints::{Constraint, Layout, StretchState, Stretches, Sum};
use crate::sudoku::rules::RulesBuilder;

/// Up to this many parts with one sum, every two of them are given to the search as a hint.
const MOST_COMPARED_PARTS: usize = 10;

/// The terms of a sum in which each of the cells has this factor.
fn terms(factor: i32, cells: &[u16]) -> impl Iterator<Item = (u16, i32)> {
    cells.iter().map(move |&cell| (cell, factor))
}

pub(super) fn add_total(cells: &[u16], total: i32, layout: &mut Layout) {
    layout.add_sum(layout.equation(terms(1, cells), total));
}

/// A cell that has no entry in `factors` has the factor 1.
pub(super) fn add_weighted(cells: &[u16], factors: &[i32], total: i32, layout: &mut Layout) {
    let factors = factors.iter().copied().chain(std::iter::repeat(1));
    layout.add_sum(layout.equation(cells.iter().copied().zip(factors), total));
}

/// The first `bulb_length` cells, read as a decimal number, are the sum of the rest.
pub(super) fn add_arrow(cells: &[u16], bulb_length: usize, layout: &mut Layout) -> AddResult {
    let (bulb, shaft) = cells.split_at(bulb_length);
    let greatest = layout.geometry.greatest();
    if bulb_length == 1 || greatest <= 9 {
        let bulb_terms = bulb.iter().rev().zip(0..).map(|(&cell, power)| (cell, -10i32.pow(power)));
        layout.add_sum(layout.equation(bulb_terms.chain(terms(1, shaft)), 0));
        return Ok(());
    }
    // A value may have two digits, so the bulb is not a linear sum. The state is the number in the
    // bulb so far, less the values of the shaft so far.
    let step = |&lacking: &i32, position: usize, value: i32| {
        let shift = if value < 10 { 10 } else { 100 };
        let lacking =
            if position < bulb_length { lacking * shift + value } else { lacking - value };
        let shaft_cells_left = cells.len() - bulb_length.max(position + 1);
        let most_to_come = greatest * shaft_cells_left as i32;
        (0..=most_to_come).contains(&lacking).then_some(lacking)
    };
    add_automaton(cells, 0, step, |&lacking| lacking == 0, layout)
}

/// All the parts have the same sum.
fn add_equal(parts: &[&[u16]], layout: &mut Layout) {
    for (index, part) in parts.iter().enumerate().skip(1) {
        layout.add_sum(equal_sums(part, parts[index - 1], layout));
        if parts.len() <= MOST_COMPARED_PARTS {
            for earlier in &parts[..index - 1] {
                hint_equal(part, earlier, layout);
            }
        }
    }
}

/// Tells the search that two parts have the same sum, which other constraints already imply.
pub(super) fn hint_equal(first: &[u16], second: &[u16], layout: &mut Layout) {
    let sum = equal_sums(first, second, layout);
    if !sum.cells.is_empty() {
        layout.hint(Constraint::Sum(sum));
    }
}

fn equal_sums(first: &[u16], second: &[u16], layout: &Layout) -> Sum {
    layout.equation(terms(1, first).chain(terms(-1, second)), 0)
}

pub(super) fn add_double_arrow(cells: &[u16], layout: &mut Layout) {
    if let [first, inner @ .., last] = cells
        && !inner.is_empty()
    {
        add_equal(&[&[*first, *last], inner], layout);
    }
}

pub(super) fn add_zipper(cells: &[u16], layout: &mut Layout) {
    // From the middle outwards, each cell with its mirror image.
    let mut parts = Vec::new();
    for index in (0..cells.len().div_ceil(2)).rev() {
        let mirrored = cells.len() - 1 - index;
        if mirrored == index {
            parts.push(vec![cells[index]]);
        } else {
            parts.push(vec![cells[index], cells[mirrored]]);
        }
    }
    add_equal(&Vec::from_iter(parts.iter().map(Vec::as_slice)), layout);
}

pub(super) fn add_region_sum(cells: &[u16], plan: &RulesBuilder, layout: &mut Layout) -> AddResult {
    let has_regions = plan.geometry.grid_cells().any(|cell| plan.region(cell).is_some());
    require(has_regions, "boxes or regions")?;
    let region = |cell: &u16| plan.region(plan.geometry.cell((*cell).into()));
    let in_regions = Vec::from_iter(cells.iter().copied().filter(|cell| region(cell).is_some()));
    let stretches = in_regions.chunk_by(|first, second| region(first) == region(second));
    add_equal(&Vec::from_iter(stretches), layout);
    Ok(())
}

/// The cells, cut into parts of these lengths, have one sum. The lengths must add up to the cells.
pub(super) fn add_equal_parts(cells: &[u16], lengths: &[u16], layout: &mut Layout) {
    let mut parts = Vec::new();
    let mut rest = cells;
    for &length in lengths {
        let (part, later) = rest.split_at(length.into());
        parts.push(part);
        rest = later;
    }
    add_equal(&parts, layout);
}

pub(super) fn add_stretches(line: Stretches, layout: &mut Layout) -> AddResult {
    if layout.shift() == 0 {
        layout.add(Constraint::Stretches(line));
        return Ok(());
    }
    // The constraint adds up codes, which here are not the values.
    let step = |state: &StretchState, _, value| line.next_state(state, value);
    add_automaton(&line.cells, StretchState::FIRST, step, StretchState::is_whole, layout)
}
