//! Areas that the solver must find: connected values, and the regions of a chaos construction with their clues.

use super::{AddError, AddResult, MOST_WORDS, constraints_of, require};
use crate::sudoku::constraints::{
    Connected, Constraint, Layout, Partition, Runs, neighbours_among,
};
use crate::sudoku::grid::{Cell, digits};
use crate::sudoku::rules::{Figure, Rule, RulesBuilder};

pub(super) fn add_connected(
    places: &[Cell],
    values: &[u8],
    size: Option<u16>,
    layout: &mut Layout,
) {
    layout.add(Constraint::Connected(Connected {
        cells: layout.numbers(places.iter().copied()),
        neighbours: neighbours_among(places),
        values: layout.those(|value| values.contains(&(value as u8))),
        size: size.map(usize::from),
    }));
}

/// `labels` are the extra cells that hold the region of each cell of the grid.
pub(super) fn add_chaos(labels: &[Cell], size: usize, layout: &mut Layout) -> AddResult {
    let geometry = &layout.geometry;
    let grid = Vec::from_iter(geometry.grid_cells());
    require(layout.partition().is_none(), "to be the only one of its kind")?;
    let are_extra =
        labels.len() == grid.len() && !labels.iter().any(|&cell| geometry.is_in_grid(cell));
    require(are_extra, "an extra cell for each cell of the grid")?;
    let value_count = layout.value_count;
    let fits = (1..=value_count).contains(&size) && grid.len().is_multiple_of(size);
    require(fits, format_args!("regions of at most {value_count} cells, which can fill the grid"))?;
    let region_count = grid.len() / size;
    let what = format_args!(
        "a value to name each of its {region_count} regions, but there are only {value_count}"
    );
    require(region_count <= value_count, what)?;

    let cells = layout.numbers(grid.iter().chain(labels).copied());
    let partition = Partition { cells, neighbours: neighbours_among(&grid), size };
    for &cell in partition.labels() {
        layout.allowed[usize::from(cell)] &= digits::all(region_count);
    }
    layout.add(Constraint::Partition(partition));
    Ok(())
}

/// The first cell plus the offset is the number of cells in the region of the second: itself, and of each arm
/// those up to the first in another region. The rest of the cells are the arms, of these lengths.
pub(super) fn add_runs(
    places: &[Cell],
    offset: u8,
    arm_lengths: Vec<usize>,
    plan: &RulesBuilder,
    layout: &mut Layout,
) -> AddResult {
    let geometry = &layout.geometry;
    let labels = plan.region_labels().filter(|labels| labels.len() == geometry.grid_cell_count());
    let labels = labels.ok_or_else(|| AddError::Needs("the rule chaos".into()))?;
    require(
        places.len() == 2 + arm_lengths.iter().sum::<usize>(),
        "a cell that counts, an origin, and the cells of its arms",
    )?;
    require(
        places[1..].iter().all(|&cell| geometry.is_in_grid(cell)),
        "cells of the grid to look at",
    )?;
    let label_of = |&cell: &Cell| labels[usize::from(layout.number(cell))];
    let cells = layout.numbers(places[1..].iter().map(label_of).chain([places[0]]));
    let excess = i32::from(offset) - layout.shift() - 1;
    let runs = Runs { cells, arm_lengths, excess };

    // A region is connected, so it has a neighbour of the origin too, unless it has no other cell.
    let arms = runs.arms();
    let starts_an_arm =
        |cell: Cell| arms.iter().any(|arm| arm.first() == Some(&layout.number(label_of(&cell))));
    let looks_all_round =
        geometry.neighbours(places[1]).filter(|&cell| geometry.is_in_grid(cell)).all(starts_an_arm);
    let has_larger_regions = plan.figures().any(|(kind, _)| matches!(kind, Figure::Chaos(2..)));
    if has_larger_regions && looks_all_round {
        let more_than_one = layout.those(|value| value + i32::from(offset) > 1);
        layout.allowed[usize::from(runs.counter())] &= more_than_one;
    }
    layout.add(Constraint::Runs(runs));
    Ok(())
}

/// Whether a rule holds or fails alike under any renaming of the regions.
pub(super) fn treats_labels_alike(rule: &Rule, labels: &[Cell], plan: &RulesBuilder) -> bool {
    let is_label = |cell: &Cell| labels.binary_search(cell).is_ok();
    let cells = rule.cells();
    if !cells.iter().any(is_label) {
        return true;
    }
    let are_all_labels = cells.iter().all(is_label);
    match rule {
        Rule::ExtraRegion { .. } | Rule::Cage { sum: None, .. } => are_all_labels,
        Rule::AnyOf { .. } => {
            rule.inner_rules().all(|inner| treats_labels_alike(inner, labels, plan))
        }
        Rule::Figure { kind, .. } => match kind {
            Figure::Chaos(_) => true,
            Figure::SameValues(_) | Figure::Clone | Figure::Palindrome => are_all_labels,
            Figure::CountDistinct => !is_label(&cells[0]) && cells[1..].iter().all(is_label),
            Figure::Nfa(..) | Figure::Regex(_) => is_unchanged_by_renaming(rule, labels, plan),
            _ => false,
        },
        _ => false,
    }
}

/// Tests the automaton of a rule under the exchanges of two labels, which generate all renamings.
fn is_unchanged_by_renaming(rule: &Rule, labels: &[Cell], plan: &RulesBuilder) -> bool {
    let layout = constraints_of(rule, plan);
    let [Constraint::Automaton(automaton)] = &layout.constraints.others[..] else { return false };
    let candidates = vec![digits::all(layout.value_count); layout.cell_count];
    let Ok(automaton) = automaton.within(&candidates, MOST_WORDS) else { return false };
    let label_numbers = layout.numbers(labels.iter().copied());
    let is_label = |cell: u16| label_numbers.binary_search(&cell).is_ok();
    (2..=layout.value_count as u8).all(|other| {
        let exchange = |label: u8| match label {
            1 => other,
            _ if label == other => 1,
            _ => label,
        };
        automaton.is_unchanged_by(is_label, exchange, layout.value_count)
    })
}
