//! A table keeps the candidates that some fitting row allows.

use fearless_simd::prelude::*;

use super::lanes::Lanes;
use super::pass::Pass;
use crate::sudoku::constraints::Table;

impl<S: Simd, V: Lanes<S>> Pass<'_, S, V> {
    #[inline(always)]
    pub fn table(&mut self, table: &Table) -> V::Mask {
        let cells = &table.cells[..];
        let count = table.cells.len();
        for position in 0..count {
            self.note(position, self.none);
        }
        for row in table.rows() {
            let mut fits = !self.nowhere();
            let mut present = self.none;
            for position in 0..count {
                let left = self.at(cells[position]) & self.of(row[position]);
                fits &= left.is_some();
                present |= left;
            }
            fits &= (self.of(row[count]) & !present).is_empty();
            if fits.any_true() {
                for position in 0..count {
                    self.gather(position, self.of(row[position]).only_if(fits));
                }
            }
        }
        let mut failed = self.nowhere();
        for position in 0..count {
            failed |= self.keep(cells[position], self.recall(position));
        }
        failed
    }
}
