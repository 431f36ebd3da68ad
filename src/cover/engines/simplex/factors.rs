//! A basis as the product of sparse triangular factors, and of one more for each later change.
//!
//! A basis is square. Its rows are the program's, and its columns stand at *places*.

use crate::cover::model::Lists;

/// A value smaller than this is taken for what rounding leaves of 0.
pub(super) const TINY: f64 = 1e-11;

/// Entries of a row or a column, each with its index in the other.
pub(super) type Sparse = Lists<(u32, f64)>;

#[derive(Clone, Copy)]
pub(super) struct Pivot {
    pub row: u32,
    pub place: u32,
    pub inverse: f64,
}

#[derive(Default)]
pub(super) struct Factors {
    /// In the order of elimination.
    pub pivots: Vec<Pivot>,
    /// The multiples of a pivot's row that were taken from other rows, and that row.
    pub lower: Sparse,
    pub lower_rows: Vec<u32>,
    /// What is beside each pivot in its row, and the same entries by their places.
    pub upper_by_pivot: Sparse,
    pub upper_by_place: Sparse,
    /// For each change, the new column in terms of the basis before, less its entry at the changed
    /// place.
    pub changes: Sparse,
    pub changed_places: Vec<(u32, f64)>,
}

impl Factors {
    /// Writes `N` columns in terms of the basis. `by_row` is left all 0.
    pub fn solve<const N: usize>(&self, by_row: &mut [[f64; N]], by_place: &mut [[f64; N]]) {
        for (step, &row) in self.lower_rows.iter().enumerate() {
            subtract(by_row, self.lower.get(step), by_row[row as usize]);
        }
        for pivot in self.pivots.iter().rev() {
            let entry = std::mem::replace(&mut by_row[pivot.row as usize], [0.0; N]);
            let value = entry.map(|value| value * pivot.inverse);
            by_place[pivot.place as usize] = value;
            subtract(by_row, self.upper_by_place.get(pivot.place as usize), value);
        }
        for (change, &(place, inverse)) in self.changed_places.iter().enumerate() {
            let value = by_place[place as usize].map(|value| value * inverse);
            by_place[place as usize] = value;
            subtract(by_place, self.changes.get(change), value);
        }
    }

    /// Finds the weights of the rows that give each place its value. `by_place` is left all 0.
    pub fn solve_transposed(&self, by_place: &mut [f64], by_row: &mut [f64]) {
        for (change, &(place, inverse)) in self.changed_places.iter().enumerate().rev() {
            let rest = dot(self.changes.get(change), by_place);
            by_place[place as usize] = (by_place[place as usize] - rest) * inverse;
        }
        for (step, pivot) in self.pivots.iter().enumerate() {
            let value = std::mem::take(&mut by_place[pivot.place as usize]) * pivot.inverse;
            by_row[pivot.row as usize] = value;
            subtract(by_place.as_chunks_mut().0, self.upper_by_pivot.get(step), [value]);
        }
        for (step, &row) in self.lower_rows.iter().enumerate().rev() {
            by_row[row as usize] -= dot(self.lower.get(step), by_row);
        }
    }

    /// Puts a column, which is given in terms of the basis, at `place`.
    pub fn replace(&mut self, place: usize, column: impl Iterator<Item = f64>) {
        for (other, value) in column.enumerate() {
            if other == place {
                self.changed_places.push((place as u32, 1.0 / value));
            } else if value.abs() > TINY {
                self.changes.push((other as u32, value));
            }
        }
        self.changes.end_list();
    }

    /// Undoes all changes but the first `count`.
    pub fn keep_changes(&mut self, count: usize) {
        self.changes.truncate(count);
        self.changed_places.truncate(count);
    }

    /// The entries of the triangular factors.
    pub fn triangular_entries(&self) -> usize {
        self.lower.values().len() + self.upper_by_pivot.values().len()
    }
}

#[inline(always)]
fn subtract<const N: usize>(dense: &mut [[f64; N]], sparse: &[(u32, f64)], times: [f64; N]) {
    if times.iter().any(|times| times.abs() > TINY) {
        for &(index, value) in sparse {
            let entry = &mut dense[index as usize];
            *entry = std::array::from_fn(|lane| entry[lane] - value * times[lane]);
        }
    }
}

/// The inner product. It is added up in four sums, so that no addition waits for the one before.
#[inline(always)]
fn dot(sparse: &[(u32, f64)], dense: &[f64]) -> f64 {
    let (groups, rest) = sparse.as_chunks::<4>();
    let term = |&(index, value): &(u32, f64)| value * dense[index as usize];
    let mut sums = [0.0; 4];
    for group in groups {
        sums = std::array::from_fn(|lane| sums[lane] + term(&group[lane]));
    }
    rest.iter().map(term).sum::<f64>() + (sums[0] + sums[1]) + (sums[2] + sums[3])
}
