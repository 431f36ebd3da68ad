//! Tells a drawing that only repeats an enforced rule from one that may be a rule of its own.

use std::collections::BTreeSet;

use crate::sudoku::grid::Cell;
use crate::sudoku::rules::{Figure, Rule, Rules, Shape, Variant};

type Cells = BTreeSet<Cell>;

/// Whether a line runs over just the cells of a line or a diagonal that the rules have.
pub(crate) fn line_repeats_a_rule(cells: &[Cell], rules: &Rules) -> bool {
    let drawn = Cells::from_iter(cells.iter().copied());
    let is_same_line = |rule: &Rule| {
        matches!(rule, Rule::Figure { kind, .. } if kind.shape() == Shape::Line)
            && Cells::from_iter(rule.cells().iter().copied()) == drawn
    };
    rules.iter().any(is_same_line) || diagonals(rules).contains(&drawn)
}

/// Whether a shape in one cell stands where the rules mark a single cell.
pub(crate) fn mark_repeats_a_rule(cell: Cell, rules: &Rules) -> bool {
    rules.iter().any(|rule| rule.cells() == [cell] && !matches!(rule, Rule::Cage { .. }))
}

/// Whether an outline or a colour covers whole areas that the rules have, and nothing else.
pub(crate) fn area_repeats_rules(cells: &[Cell], rules: &Rules) -> bool {
    let drawn = Cells::from_iter(cells.iter().copied());
    let within = areas(rules).into_iter().filter(|area| area.is_subset(&drawn));
    within.flatten().collect::<Cells>() == drawn
}

fn areas(rules: &Rules) -> Vec<Cells> {
    let side = rules.geometry().rows();
    let mut areas = diagonals(rules);
    for rule in rules.iter() {
        let cells = rule.cells();
        match rule {
            Rule::Figure { kind: Figure::Clone, .. } => {
                let halves = cells.chunks(cells.len().div_ceil(2).max(1));
                areas.extend(halves.map(|half| half.iter().copied().collect()));
            }
            Rule::Figure { kind, .. }
                if !matches!(kind.shape(), Shape::Set | Shape::Counted(1)) => {}
            _ => areas.push(cells.iter().copied().collect()),
        }
    }
    // Setters colour irregular regions to tell them apart. A coloured box has some other reason.
    if rules.box_shape().is_none() {
        areas.extend(rules.plan().region_cells().into_iter().map(Cells::from_iter));
    }
    if rules.has(Variant::Windoku) {
        let is_in_a_window = |line: usize| !line.is_multiple_of(side.isqrt() + 1);
        let windows =
            Cell::all(side).filter(|cell| is_in_a_window(cell.row) && is_in_a_window(cell.column));
        areas.push(windows.collect());
    }
    areas
}

fn diagonals(rules: &Rules) -> Vec<Cells> {
    let side = rules.geometry().rows();
    let mut diagonals = Vec::new();
    if rules.has(Variant::MainDiagonal) {
        diagonals.push((0..side).map(|line| Cell::new(line, line)).collect());
    }
    if rules.has(Variant::AntiDiagonal) {
        diagonals.push((0..side).map(|line| Cell::new(line, side - 1 - line)).collect());
    }
    diagonals
}
