//! Where values break the rules by themselves, without any search.

use std::cmp::Reverse;

use super::Puzzle;
use crate::sudoku::constraints::{Constraint, Constraints};
use crate::sudoku::grid::{Cell, Grid, digits};
use crate::sudoku::rules::{Figure, Rule};

impl Puzzle {
    /// Every pair of givens that breaks a rule by itself: equal where they must differ, or
    /// consecutive where they may not be.
    pub fn clashes(&self) -> Vec<(Cell, Cell)> {
        self.clashes_in(self.givens.values())
    }

    /// Where a claimed solution is wrong, or `None` if it is a solution: the first cell that is blank
    /// or against its given or its marks, or else the first of the cells with the most clashes.
    ///
    /// ```
    /// use quadrille::sudoku::{Cell, Puzzle};
    ///
    /// let puzzle: Puzzle = "1...............".parse()?;
    /// let claim: Puzzle = "1234341221434322".parse()?;
    /// assert_eq!(puzzle.first_fault(claim.givens()), Some(Cell::new(3, 3)));
    /// # Ok::<(), quadrille::ParseError>(())
    /// ```
    pub fn first_fault(&self, claim: &Grid) -> Option<Cell> {
        let geometry = self.givens.geometry();
        let values = claim.values();
        if claim.geometry() != geometry {
            return Some(Cell::new(0, 0));
        }
        let cells = self.candidates();
        let is_barred =
            |&cell: &usize| values[cell] == 0 || cells[cell] & digits::only(values[cell]) == 0;
        if let Some(cell) = (0..values.len()).find(is_barred) {
            return Some(geometry.cell(cell));
        }
        if let Some(cell) = self.most_clashing_cell(values) {
            return Some(cell);
        }
        let cell = self.first_cell_of_broken_constraint(values)?;
        Some(geometry.cell(cell))
    }

    /// Where a claim for the grid alone is wrong under the rules that name no extra cell.
    pub(crate) fn first_fault_in_grid(&self, claim: &Grid) -> Option<Cell> {
        let geometry = self.givens.geometry();
        let has_extra_cell = |rule: &&Rule| {
            let needs_regions = matches!(
                rule,
                Rule::Figure { kind: Figure::ChaosArrow(..) | Figure::ChaosCount(_), .. }
                    | Rule::AnyOf { .. }
            );
            needs_regions || rule.cells().iter().any(|&cell| !geometry.is_in_grid(cell))
        };
        let relaxed = self.without(self.rules().iter().filter(has_extra_cell));
        let mut completed = claim.clone();
        for index in geometry.grid_cell_count()..geometry.cell_count() {
            completed.values[index] = digits::least(self.allowed_at(index).max(1));
        }
        relaxed.first_fault(&completed)
    }

    /// The first of the cells that are in the most clashes, if any cells clash.
    fn most_clashing_cell(&self, values: &[u8]) -> Option<Cell> {
        let mut clashing = Vec::new();
        for (first, second) in self.clashes_in(values) {
            clashing.push(first);
            clashing.push(second);
        }
        clashing.sort_unstable();
        // A run has one cell, once for each of its clashes.
        let runs = clashing.chunk_by(|a, b| a == b);
        let worst = runs.min_by_key(|run| {
            // Of two cells that clash, a given is not the wrong one.
            let is_given = self.givens.get(run[0]).is_some();
            (is_given, Reverse(run.len()))
        })?;
        Some(worst[0])
    }

    /// The earliest cell at which a broken cage or other constraint begins.
    fn first_cell_of_broken_constraint(&self, values: &[u8]) -> Option<usize> {
        let Constraints { groups: _, choices, apart: _, others } =
            &self.rules().layout().constraints;
        let broken_cages = choices.iter().filter(|choice| !choice.holds(values));
        let broken_others = others.iter().filter(|constraint| !constraint.holds(values));
        let scopes = broken_cages
            .map(|choice| &choice.cells[..])
            .chain(broken_others.map(Constraint::cells));
        scopes.map(|cells| cells.first().map_or(0, |&cell| cell.into())).min()
    }

    /// The pairs of cells whose values are equal, and then consecutive, where they may not be.
    fn clashes_in(&self, values: &[u8]) -> Vec<(Cell, Cell)> {
        if self.is_standard() && !has_standard_clash(values) {
            return Vec::new();
        }
        let layout = self.rules().layout();
        let cell_at = |index| layout.geometry.cell(index);
        let mut pairs = Vec::new();
        for (cell, &value) in values.iter().enumerate() {
            if value == 0 {
                continue;
            }
            for (later, &later_value) in values.iter().enumerate().skip(cell + 1) {
                if later_value == value && layout.are_peers(cell, later) {
                    pairs.push((cell_at(cell), cell_at(later)));
                }
            }
        }
        for pair in &layout.constraints.apart {
            let [first, second] = pair.map(usize::from);
            let are_filled = values[first] != 0 && values[second] != 0;
            if are_filled && values[first].abs_diff(values[second]) == 1 {
                pairs.push((cell_at(first), cell_at(second)));
            }
        }
        pairs
    }
}

/// Whether a value repeats in a house of the standard rules.
///
/// This is one quick pass, so that explaining `none` does not cost more than finding it.
fn has_standard_clash(values: &[u8]) -> bool {
    // Adding bits and or-ing them agree exactly when none comes twice.
    let mut sums = [0u16; 27];
    let mut unions = [0u16; 27];
    for (row, values) in values.chunks_exact(9).take(9).enumerate() {
        for (column, &value) in values.iter().enumerate() {
            let bit = (1 << value) >> 1;
            for house in [row, 9 + column, 18 + row / 3 * 3 + column / 3] {
                sums[house] += bit;
                unions[house] |= bit;
            }
        }
    }
    sums != unions
}
