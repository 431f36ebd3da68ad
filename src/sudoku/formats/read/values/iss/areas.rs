//! The parts on areas that the solver must find: connected values, and the clues of a chaos construction.

use super::cells::CellNames;
use crate::sudoku::formats::read::dialect::Fault;
use crate::sudoku::grid::{Cell, Geometry};
use crate::sudoku::model::Puzzle;
use crate::sudoku::rules::{RulesBuilder, ray};

pub(super) fn with_connected_values(
    plan: RulesBuilder,
    arguments: &[&str],
    names: &CellNames,
) -> Option<RulesBuilder> {
    let (group, values, size) = match *arguments {
        [group, values] | [group, values, ""] => (group, values, None),
        [group, values, size] => (group, values, Some(size.parse().ok()?)),
        _ => return None,
    };
    let values = values.split('_').map(|value| value.parse().ok()).collect::<Option<Vec<u8>>>()?;
    Some(plan.connected(names.group(group)?.iter().copied(), &values, size))
}

/// The cell that counts, the offset, and the names of the cells to look at.
fn split_clue<'a>(
    arguments: &'a [&'a str],
    names: &CellNames,
) -> Option<(Cell, u8, &'a [&'a str])> {
    let offset = match arguments.get(1) {
        None | Some(&("" | "0")) => 0,
        Some(&"1") => 1,
        Some(_) => return None,
    };
    Some((names.cell(arguments.first()?)?, offset, arguments.get(2..).unwrap_or_default()))
}

pub(super) fn with_chaos_arrow(
    plan: RulesBuilder,
    arguments: &[&str],
    names: &CellNames,
) -> Option<RulesBuilder> {
    let (counter, offset, rest) = split_clue(arguments, names)?;
    let arms: Vec<Vec<Cell>> = if rest.is_empty() {
        [(-1, 0), (0, -1), (0, 1), (1, 0)].map(|step| ray(counter, step, plan.geometry())).into()
    } else {
        rest.split(|&name| name == "-")
            .map(|arm| names.cells_of_regions(arm))
            .collect::<Option<_>>()?
    };
    let origin = *arms[0].first()?;
    let arms = arms
        .iter()
        .map(|arm| Some(arm.strip_prefix(&[origin])?.to_vec()))
        .collect::<Option<Vec<_>>>()?;
    Some(plan.chaos_arrow(counter, offset, origin, &arms))
}

pub(super) fn with_chaos_count(
    plan: RulesBuilder,
    arguments: &[&str],
    names: &CellNames,
) -> Option<RulesBuilder> {
    let (counter, offset, rest) = split_clue(arguments, names)?;
    let cells = if rest.is_empty() {
        surroundings(counter, plan.geometry())
    } else {
        names.cells_of_regions(rest)?
    };
    Some(plan.chaos_count(counter, offset, cells))
}

/// A cell, and then those that share an edge or a corner with it.
fn surroundings(middle: Cell, geometry: &Geometry) -> Vec<Cell> {
    let is_near =
        |cell: &Cell| cell.row.abs_diff(middle.row).max(cell.column.abs_diff(middle.column)) == 1;
    [middle].into_iter().chain(geometry.grid_cells().filter(is_near)).collect()
}

/// In ISS it is arbitrary which region has which value, so no rule may depend on that.
pub(super) fn check_names_of_regions(puzzle: &Puzzle) -> Result<(), Fault> {
    let Some(labels) = puzzle.rules().plan().region_labels() else { return Ok(()) };
    let is_free = |&cell: &Cell| puzzle.allowed(cell).count() == puzzle.givens().side();
    if puzzle.rules().layout().has_interchangeable_labels && labels.iter().all(is_free) {
        return Ok(());
    }
    Err("the values of CC cells are arbitrary, so rules may only ask whether they are equal, as SameValues, AllDifferent, CountDistinct and such an NFA do".into())
}
