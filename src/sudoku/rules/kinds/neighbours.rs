//! Rules on all cells that are near each other, anywhere in the grid.

use std::collections::BTreeSet;

use super::{AddResult, add_automaton, require};
use crate::sudoku::constraints::{Constraint, Layout, Table};
use crate::sudoku::grid::{Cell, Geometry, digits};
use crate::sudoku::rules::{Figure, RulesBuilder, square_from};

/// The knight's moves that go down, as rows down and columns across.
pub(super) const KNIGHT: &[(isize, isize)] = &[(1, -2), (1, 2), (2, -1), (2, 1)];
/// The king's moves that go down and are not within a column.
const KING: &[(isize, isize)] = &[(1, -1), (1, 1)];

/// Each pair of cells of the grid that lie this far down and across from each other.
fn pairs(geometry: &Geometry, (down, across): (isize, isize)) -> impl Iterator<Item = [Cell; 2]> {
    geometry.grid_cells().filter_map(move |cell| {
        let partner = cell.moved(down, across)?;
        geometry.is_in_grid(partner).then_some([cell, partner])
    })
}

/// Each pair of cells that share an edge.
pub(super) fn edges(geometry: &Geometry) -> impl Iterator<Item = [Cell; 2]> {
    pairs(geometry, (0, 1)).chain(pairs(geometry, (1, 0)))
}

/// Each pair of cells that share an edge, unless a figure that passes `is_mark` joins them.
fn edges_without(
    plan: &RulesBuilder,
    is_mark: fn(&Figure) -> bool,
) -> impl Iterator<Item = [Cell; 2]> {
    let marks = plan.figures().filter(|(kind, _)| is_mark(kind));
    let marked = BTreeSet::from_iter(marks.map(|(_, cells)| cells));
    edges(&plan.geometry).filter(move |pair| !marked.contains(&pair[..]))
}

pub(super) fn edges_without_dots(plan: &RulesBuilder) -> impl Iterator<Item = [Cell; 2]> {
    edges_without(plan, Figure::is_kropki_dot)
}

/// Cells that are one of these moves apart differ.
pub(super) fn add_different(moves: &[(isize, isize)], plan: &RulesBuilder, layout: &mut Layout) {
    for pair in moves.iter().flat_map(|&step| pairs(&plan.geometry, step)) {
        let [first_region, second_region] = pair.map(|cell| plan.region(cell));
        // Within a region the values differ anyway.
        if first_region.is_none() || first_region != second_region {
            layout.all_different(pair);
        }
    }
}

pub(super) fn add_anti_king(plan: &RulesBuilder, layout: &mut Layout) {
    add_different(KING, plan, layout);
    if !layout.has_lines {
        add_different(&[(0, 1), (1, 0)], plan, layout);
    }
}

/// The cells of each pair do not hold consecutive values.
pub(super) fn add_apart(pairs: impl Iterator<Item = [Cell; 2]>, layout: &mut Layout) {
    if !layout.has_lines {
        // The two values may then be equal.
        relate_all(pairs, |a, b| (a - b).abs() != 1, layout);
        return;
    }
    for pair in pairs {
        layout.constraints.apart.push(layout.pair(pair));
    }
}

fn relate_all(
    pairs: impl Iterator<Item = [Cell; 2]>,
    allows: impl Fn(i32, i32) -> bool,
    layout: &mut Layout,
) {
    let relation = layout.relation(allows);
    for pair in pairs {
        layout.relate(layout.pair(pair), &relation);
    }
}

pub(super) fn add_negative_ratio(plan: &RulesBuilder, layout: &mut Layout) {
    let mut ratios = BTreeSet::new();
    for (kind, _) in plan.figures() {
        if let Figure::Ratio(ratio) = *kind {
            ratios.insert(i32::from(ratio));
        }
    }
    if ratios.is_empty() {
        ratios.insert(2);
    }
    let allows = |a: i32, b: i32| ratios.iter().all(|ratio| a.max(b) != ratio * a.min(b));
    relate_all(edges_without_dots(plan), allows, layout);
}

pub(super) fn add_negative_xv(plan: &RulesBuilder, layout: &mut Layout) {
    let unmarked = edges_without(plan, |kind| matches!(kind, Figure::X | Figure::V));
    relate_all(unmarked, |a, b| a + b != 5 && a + b != 10, layout);
}

pub(super) fn add_anti_taxicab(plan: &RulesBuilder, layout: &mut Layout) -> AddResult {
    let geometry = &plan.geometry;
    require(geometry.least() == 1, "values from 1")?;
    for distance in 1..=layout.value_count as isize {
        let mut moves = Vec::from_iter(
            (1..distance).flat_map(|down| [(down, down - distance), (down, distance - down)]),
        );
        // Within a row or a column the values otherwise differ anyway.
        if !layout.has_lines {
            moves.extend([(0, distance), (distance, 0)]);
        }
        let allows = |a, b| a != b || a != distance as i32;
        relate_all(moves.into_iter().flat_map(|step| pairs(geometry, step)), allows, layout);
    }
    Ok(())
}

/// Every 2×2 square has a value of each class, from 0 to 2.
pub(super) fn add_mixed_squares(
    class: impl Fn(i32) -> i32,
    plan: &RulesBuilder,
    layout: &mut Layout,
) -> AddResult {
    // The state is the set of classes that have been met.
    let step = |met: &u8, _, value| Some(met | 1 << class(value));
    for [corner, _] in pairs(&plan.geometry, (1, 1)) {
        let square = layout.numbers(square_from(corner));
        if square.len() == 4 {
            add_automaton(&square, 0, step, |&met| met == 0b111, layout)?;
        }
    }
    Ok(())
}

/// Each 5 has a 1 just above it or a 9 just below it.
pub(super) fn add_flatmates(plan: &RulesBuilder, layout: &mut Layout) -> AddResult {
    let geometry = &plan.geometry;
    require(geometry.values() == (1..=9), "the values from 1 to 9")?;
    let all = digits::all(9);
    for place in geometry.grid_cells() {
        // The cells above and below, each with the value that would satisfy a 5, and then the cell.
        let mut cells = Vec::new();
        let mut mate_values = Vec::new();
        for (down, value) in [(-1, 1), (1, 9)] {
            if let Some(mate) = place.moved(down, 0).filter(|&mate| geometry.is_in_grid(mate)) {
                cells.push(layout.number(mate));
                mate_values.push(value);
            }
        }
        let cell = layout.number(place);
        cells.push(cell);
        // Either the cell is not a 5, or one of its mates has the value.
        let mut table = Table::new(&cells);
        table.add(|position| if cells[position] == cell { all & !digits::only(5) } else { all }, 0);
        for (mate, &value) in mate_values.iter().enumerate() {
            table.add(|position| if position == mate { digits::only(value) } else { all }, 0);
        }
        layout.add(Constraint::Table(table));
    }
    Ok(())
}
