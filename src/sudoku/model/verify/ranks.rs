//! The definitions of the rules that compare whole rows and columns.

use std::collections::BTreeSet;

use super::Claim;
use super::figures::all_differ;
use crate::sudoku::grid::Cell;
use crate::sudoku::rules::{Rules, Variant};

impl Claim<'_> {
    /// The values of each row and column, read from either end.
    fn all_lines(&self) -> Vec<Vec<i64>> {
        let side = self.geometry().rows();
        let mut lines = Vec::new();
        for line in 0..side {
            let row = Vec::from_iter((0..side).map(|column| self.number(Cell::new(line, column))));
            let column = Vec::from_iter((0..side).map(|row| self.number(Cell::new(row, line))));
            for forwards in [row, column] {
                lines.push(forwards.iter().rev().copied().collect());
                lines.push(forwards);
            }
        }
        lines
    }

    pub(super) fn has_rank(&self, line: &[i64], rank: usize, rules: &Rules) -> bool {
        let lines = self.all_lines();
        let smaller = lines.iter().filter(|&other| other[..] < *line).count();
        let equal = lines.iter().filter(|&other| other[..] == *line).count();
        rank == 1 + smaller && (equal == 1 || rules.has(Variant::AnyRankTies))
    }

    pub(super) fn has_no_rank_ties(&self) -> bool {
        let lines = self.all_lines();
        BTreeSet::from_iter(&lines).len() == lines.len()
    }

    /// `lacking` are the cells for what each row, then each column, then each region lacks.
    pub(super) fn keeps_doppelganger(&self, lacking: &[Cell], rules: &Rules) -> bool {
        let side = self.geometry().rows();
        let lacked = self.values_along(lacking);
        let lacked_around = |cell: Cell| {
            let region = rules.region(cell).unwrap_or(0);
            [lacked[cell.row], lacked[side + cell.column], lacked[2 * side + region]]
        };
        let keeps_rule = |cell: Cell| match self.number(cell) {
            0 => all_differ(&lacked_around(cell)),
            value => !lacked_around(cell).contains(&value),
        };
        !lacked.contains(&0) && lacked.chunks(side).all(all_differ) && self.cells().all(keeps_rule)
    }
}
