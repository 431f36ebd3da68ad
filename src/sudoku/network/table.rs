//! A table keeps the candidates that some fitting row allows.

use fearless_simd::prelude::*;

use super::lanes::Lanes;
use super::pass::Pass;
use crate::sudoku::constraints::Table;

impl<S: Simd, V: Lanes<S>> Pass<'_, S, V> {
    /// The scratch space gathers, for each cell, its values in the rows that fit.
    #[inline(always)]
    pub fn table(&mut self, table: &Table) -> V::Mask {
        let cells = &table.cells[..];
        let count = table.cells.len();
        for position in 0..count {
            self.write_scratch(position, self.zero);
        }
        for row in table.rows() {
            let mut fits = !self.no_lanes();
            let mut present = self.zero;
            for position in 0..count {
                let left = self.candidates(cells[position]) & self.splat(row[position]);
                fits &= left.is_some();
                present |= left;
            }
            let required = self.splat(row[count]);
            fits &= (required & !present).is_empty();
            if fits.any_true() {
                for position in 0..count {
                    self.add_to_scratch(position, self.splat(row[position]).only_if(fits));
                }
            }
        }
        let mut failed = self.no_lanes();
        for position in 0..count {
            failed |= self.keep(cells[position], self.read_scratch(position));
        }
        failed
    }
}
