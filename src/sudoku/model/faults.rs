//! Where values break the rules by themselves, without any search.

use super::Puzzle;
use crate::sudoku::constraints::{Constraint, Constraints};
use crate::sudoku::grid::{Cell, Grid, digits};

impl Puzzle {
    /// Every pair of givens that breaks a rule by itself: equal where they must differ, or
    /// consecutive where they may not be.
    pub fn clashes(&self) -> Vec<(Cell, Cell)> {
        self.clashes_in(self.givens.values())
    }

    /// Where a claimed solution is wrong, or `None` if it is a solution: the first cell that is blank
    /// or against its given or its marks, or else the first of those that clash with the most.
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
        let side = self.givens.side();
        let values = claim.values();
        if claim.side() != side {
            return Some(Cell::new(0, 0));
        }
        let cells = self.candidates();
        let is_barred =
            |&cell: &usize| values[cell] == 0 || cells[cell] & digits::only(values[cell]) == 0;
        if let Some(cell) = (0..values.len()).find(is_barred) {
            return Some(Cell::at(cell, side));
        }
        let clashing =
            self.clashes_in(values).into_iter().flat_map(|(first, second)| [first, second]);
        let mut clashing = Vec::from_iter(clashing);
        clashing.sort_unstable();
        // Of two cells that clash, a given is not the wrong one.
        let blame = |run: &&[Cell]| (self.givens.get(run[0]).is_some(), usize::MAX - run.len());
        let worst = clashing.chunk_by(|a, b| a == b).min_by_key(blame).map(|run| run[0]);
        let Constraints { groups: _, choices, apart: _, others } =
            &self.rules().layout().constraints;
        let cages = choices.iter().filter(|own| !own.holds(values)).map(|own| &own.cells[..]);
        let others = others.iter().filter(|own| !own.holds(values)).map(Constraint::cells);
        let firsts = cages.chain(others).map(|cells| cells.first().map_or(0, |&cell| cell.into()));
        worst.or_else(|| firsts.min().map(|cell| Cell::at(cell, side)))
    }

    fn clashes_in(&self, values: &[u8]) -> Vec<(Cell, Cell)> {
        if self.is_standard() && !has_standard_clash(values) {
            return Vec::new();
        }
        let layout = self.rules().layout();
        let mut pairs = Vec::new();
        for (cell, &value) in values.iter().enumerate().filter(|(_, value)| **value != 0) {
            let equal = (cell + 1..values.len()).filter(|&other| values[other] == value);
            pairs.extend(
                equal.filter(|&other| layout.are_peers(cell, other)).map(|other| [cell, other]),
            );
        }
        let is_consecutive = |&[a, b]: &[usize; 2]| {
            values[a].min(values[b]) > 0 && values[a].abs_diff(values[b]) == 1
        };
        pairs.extend(
            layout
                .constraints
                .apart
                .iter()
                .map(|pair| pair.map(usize::from))
                .filter(is_consecutive),
        );
        pairs.into_iter().map(|pair| pair.map(|cell| Cell::at(cell, layout.side)).into()).collect()
    }
}

/// One quick pass, so that explaining `none` does not cost more than finding it.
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
