//! Rules that compare the cells of a line.

use super::{Added, add_automaton};
use crate::sudoku::constraints::{Constraint, Layout, Pair, Relation};
use crate::sudoku::grid::Cell;
use crate::sudoku::rules::{Figure, RulesBuilder};

/// Relates each cell to the one that is so far on.
pub(super) fn chain(cells: &[u16], distance: usize, relation: &Relation, layout: &mut Layout) {
    cells.windows(distance + 1).for_each(|own| layout.relate([own[0], own[distance]], relation));
}

pub(super) fn add_equal<'a>(pairs: impl Iterator<Item = (&'a u16, &'a u16)>, layout: &mut Layout) {
    let equal = Relation::new(layout.side, |a, b| a == b);
    pairs.for_each(|(&first, &second)| layout.relate([first, second], &equal));
}

/// 0 for a low value, 1 for a middle one and 2 for a high one. The outer classes are of one size.
pub(super) fn height(value: i32, side: usize) -> i32 {
    let (side, outer) = (side as i32, (side as i32 + 1) / 3);
    i32::from(value > outer) + i32::from(value > side - outer)
}

/// Any `count` cells in a row are in different classes, of which there are no more than that.
pub(super) fn add_classes(
    cells: &[u16],
    count: usize,
    class: impl Fn(i32) -> i32,
    layout: &mut Layout,
) {
    let unlike = Relation::new(layout.side, |a, b| class(a) != class(b));
    // Among more cells than there are values, two are alike already.
    (1..count.min(layout.side + 1)).for_each(|distance| chain(cells, distance, &unlike, layout));
    let relation = Relation::new(layout.side, |a, b| class(a) == class(b));
    for own in cells.windows(count + 1).filter(|own| own[0] != own[count]) {
        let cells = [own[0], own[count]];
        let relation = relation.clone();
        layout.hint(Constraint::Pair(Pair { cells, relation }));
    }
}

pub(super) fn add_extreme(kind: &Figure, cell: Cell, plan: &RulesBuilder, layout: &mut Layout) {
    let relation =
        Relation::new(plan.side, |a, b| if *kind == Figure::Minimum { a < b } else { a > b });
    for other in cell.neighbours(plan.side).filter(|&other| !plan.has_figure(kind, &[other])) {
        layout.relate(layout.pair([cell, other]), &relation);
    }
}

pub(super) fn add_between(cells: &[u16], layout: &mut Layout) -> Added {
    if cells.len() <= 2 {
        return Ok(());
    }
    add_by_ends(cells, 0, |low, high, value| low < value && value < high, layout)
}

pub(super) fn add_lockout(cells: &[u16], gap: i32, layout: &mut Layout) -> Added {
    add_by_ends(cells, gap, |low, high, value| value < low || high < value, layout)
}

/// The ends differ by `gap` or more, and the lower and the higher say what is allowed inside.
fn add_by_ends(
    cells: &[u16],
    gap: i32,
    allows: fn(i32, i32, i32) -> bool,
    layout: &mut Layout,
) -> Added {
    let mut ends_first = cells.to_vec();
    ends_first.rotate_right(1);
    let step = |&(low, high): &(i32, i32), position, value: i32| match position {
        0 => Some((value, value)),
        1 => ((value - low).abs() >= gap).then_some((low.min(value), low.max(value))),
        _ => allows(low, high, value).then_some((low, high)),
    };
    add_automaton(&ends_first, (0, 0), step, |_| true, layout)
}
