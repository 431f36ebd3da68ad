//! Rules on all cells that are near each other, anywhere in the grid.

use std::collections::BTreeSet;

use super::{Added, add_automaton, needs};
use crate::sudoku::constraints::{Constraint, Layout, Relation, Table};
use crate::sudoku::grid::{Cell, digits};
use crate::sudoku::rules::{Figure, RulesBuilder};

/// Each move that goes down, and is not within a row or a column.
pub(super) const KNIGHT: &[(isize, isize)] = &[(1, -2), (1, 2), (2, -1), (2, 1)];
pub(super) const KING: &[(isize, isize)] = &[(1, -1), (1, 1)];

/// Each pair of cells that lie this far down and across from each other.
fn pairs(side: usize, (down, across): (isize, isize)) -> impl Iterator<Item = [Cell; 2]> {
    Cell::all(side).filter_map(move |cell| {
        let other = cell.moved(down, across)?;
        other.index(side).map(|_| [cell, other])
    })
}

/// Each pair of cells that share an edge.
pub(super) fn edges(side: usize) -> impl Iterator<Item = [Cell; 2]> {
    pairs(side, (0, 1)).chain(pairs(side, (1, 0)))
}

fn edges_without(
    plan: &RulesBuilder,
    is_mark: fn(&Figure) -> bool,
) -> impl Iterator<Item = [Cell; 2]> {
    let marked = BTreeSet::from_iter(plan.figures().filter(|own| is_mark(own.0)).map(|own| own.1));
    edges(plan.side).filter(move |pair| !marked.contains(&pair[..]))
}

pub(super) fn undotted(plan: &RulesBuilder) -> impl Iterator<Item = [Cell; 2]> {
    edges_without(plan, Figure::is_kropki_dot)
}

pub(super) fn add_different(moves: &[(isize, isize)], plan: &RulesBuilder, layout: &mut Layout) {
    for pair in moves.iter().flat_map(|&step| pairs(plan.side, step)) {
        let [first, second] = pair.map(|cell| plan.region(cell.row * plan.side + cell.column));
        if first.is_none() || first != second {
            layout.all_different(pair);
        }
    }
}

pub(super) fn add_apart(pairs: impl Iterator<Item = [Cell; 2]>, layout: &mut Layout) {
    pairs.for_each(|pair| layout.constraints.apart.push(layout.pair(pair)));
}

fn relate_all(
    pairs: impl Iterator<Item = [Cell; 2]>,
    allows: impl Fn(i32, i32) -> bool,
    layout: &mut Layout,
) {
    let relation = Relation::new(layout.side, allows);
    pairs.for_each(|pair| layout.relate(layout.pair(pair), &relation));
}

pub(super) fn add_negative_ratio(plan: &RulesBuilder, layout: &mut Layout) {
    let mut ratios = BTreeSet::from_iter(plan.figures().filter_map(|(kind, _)| match *kind {
        Figure::Ratio(ratio) => Some(i32::from(ratio)),
        _ => None,
    }));
    ratios.extend(ratios.is_empty().then_some(2));
    let allows = |a: i32, b: i32| ratios.iter().all(|ratio| a.max(b) != ratio * a.min(b));
    relate_all(undotted(plan), allows, layout);
}

pub(super) fn add_negative_xv(plan: &RulesBuilder, layout: &mut Layout) {
    let unmarked = edges_without(plan, |kind| matches!(kind, Figure::X | Figure::V));
    relate_all(unmarked, |a, b| a + b != 5 && a + b != 10, layout);
}

pub(super) fn add_anti_taxicab(layout: &mut Layout) {
    let side = layout.side;
    for distance in 2..=side as isize {
        // Within a row or a column the values differ anyway.
        let moves =
            (1..distance).flat_map(|down| [(down, down - distance), (down, distance - down)]);
        let allows = |a, b| a != b || a != distance as i32;
        relate_all(moves.flat_map(|step| pairs(side, step)), allows, layout);
    }
}

/// Every 2×2 square has a value of each class, from 0 to 2.
pub(super) fn add_mixed_squares(class: impl Fn(i32) -> i32, layout: &mut Layout) -> Added {
    let side = layout.side as u16;
    pairs(layout.side, (1, 1)).try_for_each(|corners| {
        let [first, last] = layout.pair(corners);
        let step = |met: &u8, _, value| Some(met | 1 << class(value));
        add_automaton(&[first, first + 1, first + side, last], 0, step, |&met| met == 0b111, layout)
    })
}

pub(super) fn add_flatmates(layout: &mut Layout) -> Added {
    needs(layout.side == 9, "a side of 9")?;
    let all = digits::all(9);
    for cell in 0..81u16 {
        let mates = [(cell.wrapping_sub(9), 1), (cell + 9, 9)].into_iter().filter(|own| own.0 < 81);
        let (mut cells, values): (Vec<_>, Vec<_>) = mates.unzip();
        cells.push(cell);
        let mut table = Table::new(&cells);
        table.add(|at| if cells[at] == cell { all & !digits::only(5) } else { all }, 0);
        for (mate, &value) in values.iter().enumerate() {
            table.add(|at| if at == mate { digits::only(value) } else { all }, 0);
        }
        layout.add(Constraint::Table(table));
    }
    Ok(())
}
