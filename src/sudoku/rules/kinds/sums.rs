//! Rules on sums in which values may repeat.

use super::{Added, add_automaton, needs};
use crate::sudoku::constraints::{Constraint, Layout, Stretches, Sum};
use crate::sudoku::rules::RulesBuilder;

/// Up to this many parts with one sum, a search is told of every two.
const MOST_COMPARED_PARTS: usize = 10;

fn times(factor: i32, cells: &[u16]) -> impl Iterator<Item = (u16, i32)> {
    cells.iter().map(move |&cell| (cell, factor))
}

pub(super) fn add_total(cells: &[u16], total: i32, layout: &mut Layout) {
    layout.add_sum(Sum::new(times(1, cells), total));
}

pub(super) fn add_weighted(cells: &[u16], factors: &[i32], total: i32, layout: &mut Layout) {
    let factors = factors.iter().copied().chain(std::iter::repeat(1));
    layout.add_sum(Sum::new(cells.iter().copied().zip(factors), total));
}

pub(super) fn add_arrow(cells: &[u16], bulb: usize, layout: &mut Layout) -> Added {
    if bulb == 1 || layout.side <= 9 {
        let places = cells[..bulb].iter().rev().zip(0..).map(|(&cell, at)| (cell, -10i32.pow(at)));
        layout.add_sum(Sum::new(places.chain(times(1, &cells[bulb..])), 0));
        return Ok(());
    }
    // A value may have two digits, so the bulb is no linear sum. A state is what the shaft lacks.
    let side = layout.side;
    let step = |&number: &i32, position: usize, value: i32| {
        let shift = if value < 10 { 10 } else { 100 };
        let next = if position < bulb { number * shift + value } else { number - value };
        let reach = side * (cells.len() - bulb.max(position + 1));
        (0..=reach as i32).contains(&next).then_some(next)
    };
    add_automaton(cells, 0, step, |&lacking| lacking == 0, layout)
}

pub(super) fn add_equal(parts: &[&[u16]], layout: &mut Layout) {
    for (index, part) in parts.iter().enumerate().skip(1) {
        let same_as = |other: &[u16]| Sum::new(times(1, part).chain(times(-1, other)), 0);
        layout.add_sum(same_as(parts[index - 1]));
        for other in parts[..index - 1].iter().filter(|_| parts.len() <= MOST_COMPARED_PARTS) {
            hint(same_as(other), layout);
        }
    }
}

pub(super) fn hint_equal(first: &[u16], second: &[u16], layout: &mut Layout) {
    hint(Sum::new(times(1, first).chain(times(-1, second)), 0), layout);
}

fn hint(sum: Sum, layout: &mut Layout) {
    if !sum.cells.is_empty() {
        layout.hint(Constraint::Sum(sum));
    }
}

pub(super) fn add_double_arrow(cells: &[u16], layout: &mut Layout) {
    if let [first, inner @ .., last] = cells
        && !inner.is_empty()
    {
        add_equal(&[&[*first, *last], inner], layout);
    }
}

pub(super) fn add_zipper(cells: &[u16], layout: &mut Layout) {
    let part = |at: usize| match cells.len() - 1 - at {
        mirrored if mirrored == at => vec![cells[at]],
        mirrored => vec![cells[at], cells[mirrored]],
    };
    let parts = Vec::from_iter((0..cells.len().div_ceil(2)).rev().map(part));
    add_equal(&Vec::from_iter(parts.iter().map(Vec::as_slice)), layout);
}

pub(super) fn add_region_sum(cells: &[u16], plan: &RulesBuilder, layout: &mut Layout) -> Added {
    needs((0..plan.side.pow(2)).any(|cell| plan.region(cell).is_some()), "boxes or regions")?;
    let region = |cell: &u16| plan.region((*cell).into());
    let inside = Vec::from_iter(cells.iter().copied().filter(|cell| region(cell).is_some()));
    add_equal(&Vec::from_iter(inside.chunk_by(|a, b| region(a) == region(b))), layout);
    Ok(())
}

pub(super) fn add_parts(mut cells: &[u16], lengths: &[u16], layout: &mut Layout) {
    let parts = lengths.iter().filter_map(|&length| cells.split_off(..usize::from(length)));
    add_equal(&Vec::from_iter(parts), layout);
}

pub(super) fn add_stretches(cells: &[u16], sum: u32, is_loop: bool, layout: &mut Layout) {
    layout.add(Constraint::Stretches(Stretches { cells: cells.to_vec(), sum, is_loop }));
}
