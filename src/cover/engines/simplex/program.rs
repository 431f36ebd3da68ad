//! The matrix of one node's linear program: the options that it has left, in the rows of the items
//! and of its cuts.
//!
//! The *variables* are the columns, and then a slack for each row, which equals the row's sum.

use std::sync::Arc;

use super::relaxation::Relaxation;
use super::rows::{Cut, Entries, Row};
use crate::runtime::{Halted, Meter};

const NO_COLUMN: u32 = u32::MAX;
/// A row slows a step as much as this many entries.
pub(super) const SIZE_OF_A_ROW: usize = 8;

/// A cut that is a row of a program.
#[derive(Clone)]
pub(super) struct HeldCut {
    pub cut: Arc<Cut>,
    pub is_for_colours: bool,
    /// For how many rounds of cuts in a row its slack has been basic.
    pub idle_rounds: u32,
}

pub(super) struct Program {
    pub relaxation: Arc<Relaxation>,
    pub cuts: Arc<[HeldCut]>,
    /// Those of the items, and then those of the cuts.
    pub rows: Vec<Row>,
    /// Per row, its [scale](Row::scale).
    pub scales: Vec<f64>,
    /// The option of each column, ascending.
    pub options: Vec<u32>,
    column_of_option: Vec<u32>,
    pub by_row: Entries,
    pub by_column: Entries,
}

impl Program {
    /// `options` are ascending, and all others are 0.
    pub fn new(
        relaxation: &Arc<Relaxation>,
        options: Vec<u32>,
        cuts: Arc<[HeldCut]>,
        meter: &mut Meter,
    ) -> Result<Self, Halted> {
        let mut column_of_option = vec![NO_COLUMN; relaxation.costs.len()];
        for (column, &option) in (0..).zip(&options) {
            column_of_option[option as usize] = column;
        }
        let mut rows = relaxation.item_rows.rows.clone();
        let first_cut = rows.len() as u32;
        let mut cut_rows = Entries::default();
        for HeldCut { cut, .. } in cuts.iter() {
            meter.busy(20 + 4 * cut.terms.len())?;
            rows.push(cut.row());
            for &(option, coefficient) in &cut.terms {
                let column = column_of_option[option as usize];
                if column != NO_COLUMN {
                    cut_rows.push(column, coefficient.into());
                }
            }
            cut_rows.end_list();
        }
        let cut_columns = cut_rows.transposed(cuts.len(), options.len(), meter)?;
        let mut by_column = Entries::default();
        for (column, &option) in options.iter().enumerate() {
            let in_items = relaxation.item_rows.columns.get(option as usize);
            in_items.for_each(|(row, coefficient)| by_column.push(row, coefficient));
            let in_cuts = cut_columns.get(column);
            in_cuts.for_each(|(cut, coefficient)| by_column.push(first_cut + cut, coefficient));
            by_column.end_list();
            meter.busy(6 + by_column.length_of(column))?;
        }
        Ok(Self {
            relaxation: Arc::clone(relaxation),
            cuts,
            scales: rows.iter().map(Row::scale).collect(),
            by_row: by_column.transposed(options.len(), rows.len(), meter)?,
            by_column,
            rows,
            options,
            column_of_option,
        })
    }

    pub fn columns(&self) -> usize {
        self.options.len()
    }

    pub fn variables(&self) -> usize {
        self.options.len() + self.rows.len()
    }

    /// The program must have a column for the option.
    pub fn column_of(&self, option: u32) -> usize {
        self.column_of_option[option as usize] as usize
    }

    pub fn find_column(&self, option: u32) -> Option<usize> {
        let column = self.column_of_option[option as usize];
        (column != NO_COLUMN).then_some(column as usize)
    }

    /// The row of a variable, if that is a slack.
    pub fn row_of(&self, variable: usize) -> Option<usize> {
        variable.checked_sub(self.columns())
    }

    /// Visits the entries of a variable, each a row and a scaled value.
    #[inline(always)]
    pub fn for_each_entry(&self, variable: usize, mut visit: impl FnMut(usize, f64)) {
        if let Some(row) = self.row_of(variable) {
            visit(row, -1.0);
            return;
        }
        self.by_column.get(variable).for_each(|(row, coefficient)| {
            visit(row as usize, coefficient as f64 * self.scales[row as usize]);
        });
    }

    /// A number that the work of a step is roughly proportional to.
    pub fn size(&self) -> usize {
        self.by_row.count() + self.columns() + SIZE_OF_A_ROW * self.rows.len()
    }
}
