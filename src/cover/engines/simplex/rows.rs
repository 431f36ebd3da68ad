//! The rows of the linear program: sums of options that every cover keeps within bounds.
//!
//! An item without colours is a row. One with colours may give [links](super::colour_links), and beside
//! those has no row until a solution gives it two colours: then a [`Cut`] forbids that.

use super::colour_links::Link;
use crate::cover::model::{Agreement, Bounds, LinearRow, Lists, Matrix, PLAIN};
use crate::runtime::{Halted, Meter};

#[derive(Clone, Copy)]
pub(super) struct Row {
    /// The bounds on the row's sum. Neither is more than 1 beyond `total`, or its negative.
    pub least: i64,
    pub most: i64,
    /// The sum of the magnitudes of its coefficients, and the largest of them.
    pub total: i64,
    pub largest: i64,
}

impl Row {
    const EMPTY: Self = Self { least: 0, most: 0, total: 0, largest: 1 };

    fn count(&mut self, coefficient: i64) {
        self.total = self.total.saturating_add(coefficient.abs());
        self.largest = self.largest.max(coefficient.abs());
    }

    /// What the row is multiplied by in floating point, so that its entries are below 2.
    pub fn scale(&self) -> f64 {
        1.0 / (1u64 << self.largest.ilog2()) as f64
    }

    /// Whether every cover has exactly one option of the row.
    pub fn is_once(&self) -> bool {
        self.least == 1 && self.most == 1 && self.largest == 1
    }
}

/// An inequality that every cover of some node meets: the sum of its terms is at most `most`.
#[derive(PartialEq, Eq, Debug)]
pub(super) struct Cut {
    /// Options, ascending, each with its coefficient.
    pub terms: Vec<(u32, i32)>,
    pub most: i64,
}

impl Cut {
    /// At most one of these options is in a cover.
    pub fn at_most_one(mut options: Vec<u32>) -> Self {
        options.sort_unstable();
        Self { terms: options.into_iter().map(|option| (option, 1)).collect(), most: 1 }
    }

    pub fn row(&self) -> Row {
        let mut row = Row::EMPTY;
        for &(_, coefficient) in &self.terms {
            row.count(coefficient.into());
            row.least += i64::from(coefficient.min(0));
        }
        row.most = self.most.clamp(row.least - 1, row.total);
        row.least = row.least.min(row.most);
        row
    }

    pub fn bytes(&self) -> usize {
        64 + size_of_val(&self.terms[..])
    }
}

/// The rows or the columns of a matrix of integers. Most entries are 1, and are kept apart.
#[derive(Default)]
pub(super) struct Entries {
    pub ones: Lists<u32>,
    pub others: Lists<(u32, i64)>,
}

impl Entries {
    /// Adds an entry to the list being written.
    #[inline]
    pub fn push(&mut self, index: u32, coefficient: i64) {
        if coefficient == 1 {
            self.ones.push(index);
        } else {
            self.others.push((index, coefficient));
        }
    }

    #[inline]
    pub fn end_list(&mut self) {
        self.ones.end_list();
        self.others.end_list();
    }

    /// The entries of a list, each an index and a coefficient.
    #[inline]
    pub fn get(&self, list: usize) -> impl Iterator<Item = (u32, i64)> {
        let ones = self.ones.get(list).iter().map(|&index| (index, 1));
        ones.chain(self.others.get(list).iter().copied())
    }

    #[inline]
    pub fn length_of(&self, list: usize) -> usize {
        self.ones.get(list).len() + self.others.get(list).len()
    }

    pub fn count(&self) -> usize {
        self.ones.values().len() + self.others.values().len()
    }

    /// Turns `lists` rows into `indices` columns, or columns into rows.
    pub fn transposed(
        &self,
        lists: usize,
        indices: usize,
        meter: &mut Meter,
    ) -> Result<Self, Halted> {
        // Without entries, no list needs a visit.
        let visited = |entries: usize| 0..if entries == 0 { 0 } else { lists };
        let ones = Lists::grouped(indices, meter, || {
            visited(self.ones.values().len()).flat_map(|list| {
                self.ones.get(list).iter().map(move |&index| (index as usize, list as u32))
            })
        })?;
        let others = Lists::grouped(indices, meter, || {
            visited(self.others.values().len()).flat_map(|list| {
                let entries = self.others.get(list).iter();
                entries.map(move |&(index, value)| (index as usize, (list as u32, value)))
            })
        })?;
        Ok(Self { ones, others })
    }
}

/// The rows that every node has: those of items, and then the links.
pub(super) struct ItemRows {
    pub rows: Vec<Row>,
    /// Per row of an item, that item.
    pub items: Vec<u32>,
    /// Per row of a link, what that says.
    agreements: Vec<Agreement>,
    /// Per option, its entries.
    pub columns: Entries,
}

impl ItemRows {
    pub fn new(matrix: &Matrix, links: &[Link], meter: &mut Meter) -> Result<Self, Halted> {
        let mut row_of_item = vec![Row::EMPTY; matrix.items];
        let mut has_colours = vec![false; matrix.items];
        for option in 0..matrix.options() {
            meter.busy(4 * matrix.items_of(option).len())?;
            for (item, weight) in matrix.weights_of(option) {
                row_of_item[item as usize].count(weight.into());
            }
            for (item, colour) in matrix.entries_of(option) {
                has_colours[item as usize] |= colour != PLAIN;
            }
        }
        let agreements = links.iter().map(|link| link.agreement).collect();
        let mut built =
            Self { rows: Vec::new(), items: Vec::new(), agreements, columns: Entries::default() };
        let mut numbers = vec![None; matrix.items];
        for (item, mut row) in row_of_item.into_iter().enumerate() {
            let Bounds { least, most } = matrix.bounds(item);
            let least = if item < matrix.primaries { least } else { 0 };
            if !has_colours[item] && (least > 0 || row.total > most.into()) {
                row.least = row.total.min(least.into());
                row.most = row.total.min(most.into());
                numbers[item] = Some(built.rows.len() as u32);
                built.rows.push(row);
                built.items.push(item as u32);
            }
        }
        let first_link = built.rows.len() as u32;
        let mut link_rows = Entries::default();
        for link in links {
            let mut row = Row::EMPTY;
            for (options, sign) in link.options.iter().zip([-1, 1]) {
                for &option in options {
                    link_rows.push(option, sign);
                    row.count(sign);
                }
            }
            link_rows.end_list();
            built.rows.push(row);
        }
        let link_columns = link_rows.transposed(links.len(), matrix.options(), meter)?;
        for option in 0..matrix.options() {
            meter.busy(3 * matrix.items_of(option).len())?;
            for (item, weight) in matrix.weights_of(option) {
                if let Some(row) = numbers[item as usize] {
                    built.columns.push(row, weight.into());
                }
            }
            for (link, sign) in link_columns.get(option) {
                built.columns.push(first_link + link, sign);
            }
            built.columns.end_list();
        }
        Ok(built)
    }

    /// What each row says.
    pub fn names(&self) -> impl Iterator<Item = LinearRow> {
        let of_links = self.agreements.iter().copied().map(LinearRow::Agreement);
        self.items.iter().copied().map(LinearRow::Item).chain(of_links)
    }
}
