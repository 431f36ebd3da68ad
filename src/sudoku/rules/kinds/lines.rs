//! Rules that compare the cells of a line.

use super::{AddResult, add_automaton};
use crate::sudoku::constraints::{Constraint, Layout, Pair, Relation};
use crate::sudoku::grid::{Cell, Geometry};
use crate::sudoku::rules::{Figure, RulesBuilder};

/// Relates each cell to the one that is `distance` cells further along the line.
pub(super) fn relate_at_distance(
    cells: &[u16],
    distance: usize,
    relation: &Relation,
    layout: &mut Layout,
) {
    for window in cells.windows(distance + 1) {
        layout.relate([window[0], window[distance]], relation);
    }
}

/// The two cells of each pair hold the same value.
pub(super) fn add_equal<'a>(pairs: impl Iterator<Item = (&'a u16, &'a u16)>, layout: &mut Layout) {
    let equal = layout.relation(|a, b| a == b);
    for (&first, &second) in pairs {
        layout.relate([first, second], &equal);
    }
}

/// 0 for a low value, 1 for a middle one and 2 for a high one. The outer classes are of one size.
pub(super) fn entropy_class(value: i32, geometry: &Geometry) -> i32 {
    let outer_size = (geometry.value_count() as i32 + 1) / 3;
    if value < geometry.least() + outer_size {
        0
    } else if value <= geometry.greatest() - outer_size {
        1
    } else {
        2
    }
}

/// Any `count` cells in a row are in different classes. There are at most `count` classes.
pub(super) fn add_classes(
    cells: &[u16],
    count: usize,
    class: impl Fn(i32) -> i32,
    layout: &mut Layout,
) {
    let unlike = layout.relation(|a, b| class(a) != class(b));
    // Among more cells than there are values, two are alike already.
    for distance in 1..count.min(layout.value_count + 1) {
        relate_at_distance(cells, distance, &unlike, layout);
    }
    // It follows that the classes repeat after `count` cells.
    let alike = layout.relation(|a, b| class(a) == class(b));
    for window in cells.windows(count + 1) {
        let first = window[0];
        let last = window[count];
        if first != last {
            layout.hint(Constraint::Pair(Pair { cells: [first, last], relation: alike.clone() }));
        }
    }
}

/// Adds a minimum or a maximum, which is not compared with neighbours of the same kind.
pub(super) fn add_extreme(kind: &Figure, cell: Cell, plan: &RulesBuilder, layout: &mut Layout) {
    let relation = layout.relation(|a, b| if *kind == Figure::Minimum { a < b } else { a > b });
    for neighbour in plan.geometry.neighbours(cell) {
        if !plan.has_figure(kind, &[neighbour]) {
            layout.relate(layout.pair([cell, neighbour]), &relation);
        }
    }
}

pub(super) fn add_between(cells: &[u16], layout: &mut Layout) -> AddResult {
    if cells.len() <= 2 {
        return Ok(());
    }
    add_by_ends(cells, 0, |low, high, value| low < value && value < high, layout)
}

pub(super) fn add_lockout(cells: &[u16], gap: i32, layout: &mut Layout) -> AddResult {
    add_by_ends(cells, gap, |low, high, value| value < low || high < value, layout)
}

/// The ends differ by `gap` or more, and `allows` takes the lower end, the higher end and an inner value.
fn add_by_ends(
    cells: &[u16],
    gap: i32,
    allows: fn(i32, i32, i32) -> bool,
    layout: &mut Layout,
) -> AddResult {
    // The automaton reads both ends first. Its state is the lower and the higher of them.
    let mut ends_first = cells.to_vec();
    ends_first.rotate_right(1);
    let step = |&(low, high): &(i32, i32), position, value: i32| match position {
        0 => Some((value, value)),
        1 => ((value - low).abs() >= gap).then_some((low.min(value), low.max(value))),
        _ => allows(low, high, value).then_some((low, high)),
    };
    add_automaton(&ends_first, (0, 0), step, |_| true, layout)
}
