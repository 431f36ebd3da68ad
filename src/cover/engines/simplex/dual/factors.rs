//! A basis as the product of sparse triangular factors, and of one more for each later change.
//!
//! A basis is square. Its rows are the program's, and its columns stand at *places*. Both are
//! numbered here in the order of their pivots, so a solve is a few sweeps over one vector. A sweep
//! visits only the entries that may not be 0.

use super::elimination::Elimination;
use super::sparse_vector::{SparseVector, TINY};
use crate::cover::model::Lists;
use crate::runtime::{Halted, Meter};

/// Entries of a row or a column, each with its index in the other.
type Sparse = Lists<(u32, f64)>;

/// A triangular matrix with ones on its diagonal, by rows or by columns.
#[derive(Default)]
struct Triangle {
    lists: Sparse,
    /// A bit for each list that is not empty.
    occupied: Vec<u64>,
}

#[derive(Default)]
pub(super) struct Factors {
    /// Per row of the program, the number of its pivot; and the row of each pivot.
    pub pivot_of_row: Vec<u32>,
    pub row_of_pivot: Vec<u32>,
    inverse_pivots: Vec<f64>,
    lower_by_column: Triangle,
    lower_by_row: Triangle,
    upper_by_column: Triangle,
    upper_by_row: Triangle,
    /// For each change, the new column in terms of the basis before, less its entry at the changed
    /// place.
    changes: Sparse,
    /// For each change, its place and the inverse of that entry.
    changed_places: Vec<(u32, f64)>,
}

impl Triangle {
    /// The matrix by rows and by columns. Each entry is a row, a column and a value.
    fn both_ways(
        size: usize,
        entries: &[(u32, u32, f64)],
        meter: &mut Meter,
    ) -> Result<[Self; 2], Halted> {
        let by_row = Lists::grouped(size, meter, || {
            entries.iter().map(|&(row, column, value)| (row as usize, (column, value)))
        })?;
        let by_column = Lists::grouped(size, meter, || {
            entries.iter().map(|&(row, column, value)| (column as usize, (row, value)))
        })?;
        Ok([by_row, by_column].map(|lists| {
            let mut occupied = vec![0; size.div_ceil(64)];
            for list in (0..size).filter(|&list| !lists.get(list).is_empty()) {
                occupied[list / 64] |= 1 << (list % 64);
            }
            Self { lists, occupied }
        }))
    }

    /// Solves with a triangle whose lists have only later indices.
    fn sweep_up<const N: usize>(&self, vector: &mut SparseVector<N>) {
        for (word, &occupied) in self.occupied.iter().enumerate() {
            let mut ahead = occupied;
            while ahead & vector.marks()[word] != 0 {
                let bit = (ahead & vector.marks()[word]).trailing_zeros() as usize;
                ahead &= !1 << bit;
                let index = 64 * word + bit;
                vector.subtract(self.lists.get(index), vector.values()[index]);
            }
        }
    }

    /// Solves with a triangle whose lists have only earlier indices.
    fn sweep_down<const N: usize>(&self, vector: &mut SparseVector<N>) {
        for (word, &occupied) in self.occupied.iter().enumerate().rev() {
            let mut ahead = occupied;
            while ahead & vector.marks()[word] != 0 {
                let bit = (ahead & vector.marks()[word]).ilog2() as usize;
                ahead &= (1 << bit) - 1;
                let index = 64 * word + bit;
                vector.subtract(self.lists.get(index), vector.values()[index]);
            }
        }
    }
}

impl Factors {
    /// The factors of a basis whose columns are put in the order of their pivots.
    pub fn new(elimination: Elimination, meter: &mut Meter) -> Result<Self, Halted> {
        let Elimination { pivots, mut lower, mut upper, .. } = elimination;
        let size = pivots.len();
        meter.busy(12 * size + 2 * (lower.len() + upper.len()))?;
        let mut pivot_of_row = vec![0; size];
        let mut pivot_of_place = vec![0; size];
        for (number, pivot) in (0..).zip(&pivots) {
            pivot_of_row[pivot.row as usize] = number;
            pivot_of_place[pivot.place as usize] = number;
        }
        for (row, place, _) in lower.iter_mut().chain(&mut upper) {
            *row = pivot_of_row[*row as usize];
            *place = pivot_of_place[*place as usize];
        }
        let [lower_by_row, lower_by_column] = Triangle::both_ways(size, &lower, meter)?;
        let [upper_by_row, upper_by_column] = Triangle::both_ways(size, &upper, meter)?;
        Ok(Self {
            pivot_of_row,
            row_of_pivot: pivots.iter().map(|pivot| pivot.row).collect(),
            inverse_pivots: pivots.iter().map(|pivot| pivot.inverse).collect(),
            lower_by_column,
            lower_by_row,
            upper_by_column,
            upper_by_row,
            ..Self::default()
        })
    }

    /// Writes `N` columns in terms of the basis: from entries by pivot to entries by place.
    pub fn solve<const N: usize>(&self, vector: &mut SparseVector<N>) {
        self.lower_by_column.sweep_up(vector);
        vector.scale(&self.inverse_pivots);
        self.upper_by_column.sweep_down(vector);
        for (change, &(place, inverse)) in self.changed_places.iter().enumerate() {
            let old = vector.values()[place as usize];
            if old != [0.0; N] {
                let value = old.map(|value| value * inverse);
                *vector.entry(place as usize) = value;
                vector.subtract(self.changes.get(change), value);
            }
        }
    }

    /// Finds the weights of the rows, by pivot, that give each place its value.
    pub fn solve_transposed(&self, vector: &mut SparseVector<1>) {
        for (change, &(place, inverse)) in self.changed_places.iter().enumerate().rev() {
            let values = vector.values().as_flattened();
            let rest = dot(self.changes.get(change), values);
            let old = values[place as usize];
            if old != 0.0 || rest.abs() > TINY {
                *vector.entry(place as usize) = [(old - rest) * inverse];
            }
        }
        self.upper_by_row.sweep_up(vector);
        vector.scale(&self.inverse_pivots);
        self.lower_by_row.sweep_down(vector);
    }

    /// Puts a column at `place`. It is the first of the two, and is given in terms of the basis.
    pub fn replace(&mut self, place: usize, columns: &SparseVector<2>) {
        self.changed_places.push((place as u32, 1.0 / columns.values()[place][0]));
        columns.for_each(|other, [value, _]| {
            if value.abs() > TINY && other != place {
                self.changes.push((other as u32, value));
            }
        });
        self.changes.end_list();
    }

    pub fn change_count(&self) -> usize {
        self.changed_places.len()
    }

    /// The work that the changes add to a transposed solve.
    pub fn changes_work(&self) -> usize {
        self.changes.values().len() + 6 * self.changed_places.len()
    }

    /// Undoes all changes but the first `count`.
    pub fn keep_changes(&mut self, count: usize) {
        self.changes.truncate(count);
        self.changed_places.truncate(count);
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
