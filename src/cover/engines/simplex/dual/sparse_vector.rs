//! A vector that knows where it may not be 0, so that a pass over it can skip the rest.

use crate::runtime::members;

/// A value smaller than this is taken for what rounding leaves of 0.
pub(super) const TINY: f64 = 1e-11;
/// Once the additions outnumber this part of the entries, marking costs more than it saves.
const DENSE_PART: usize = 3;

/// `N` vectors side by side, which go through the same operations.
pub(super) struct SparseVector<const N: usize> {
    values: Vec<[f64; N]>,
    /// A bit for each entry that may not be 0.
    marks: Vec<u64>,
    /// The additions since it was cleared.
    additions: usize,
    /// Whether all entries are marked.
    is_dense: bool,
}

impl<const N: usize> SparseVector<N> {
    pub fn new(length: usize) -> Self {
        let marks = vec![0; length.div_ceil(64)];
        Self { values: vec![[0.0; N]; length], marks, additions: 0, is_dense: false }
    }

    pub fn values(&self) -> &[[f64; N]] {
        &self.values
    }

    pub fn marks(&self) -> &[u64] {
        &self.marks
    }

    pub fn is_dense(&self) -> bool {
        self.is_dense
    }

    pub fn is_clear(&self) -> bool {
        self.additions == 0
    }

    /// The work of the additions so far, and of one pass.
    pub fn work(&self) -> usize {
        let pass = if self.is_dense { self.values.len() } else { 4 * self.additions };
        self.additions + pass + self.marks.len()
    }

    /// Announces so many additions, which lets it give up marking before they begin.
    #[inline(always)]
    pub fn expect(&mut self, additions: usize) {
        self.additions += additions;
        if !self.is_dense && self.additions > self.values.len() / DENSE_PART {
            self.mark_all();
        }
    }

    fn mark_all(&mut self) {
        self.is_dense = true;
        self.marks.fill(u64::MAX);
        let spare_bits = 64 * self.marks.len() - self.values.len();
        if let Some(last) = self.marks.last_mut() {
            *last >>= spare_bits;
        }
    }

    #[inline(always)]
    pub fn entry(&mut self, index: usize) -> &mut [f64; N] {
        self.expect(1);
        self.marks[index / 64] |= 1 << (index % 64);
        &mut self.values[index]
    }

    /// Subtracts a multiple of a list of entries.
    #[inline(always)]
    pub fn subtract(&mut self, entries: &[(u32, f64)], times: [f64; N]) {
        if times.iter().all(|times| times.abs() <= TINY) {
            return;
        }
        self.expect(entries.len());
        let values = &mut self.values[..];
        for &(index, value) in entries {
            let entry = &mut values[index as usize];
            *entry = std::array::from_fn(|lane| entry[lane] - value * times[lane]);
        }
        if !self.is_dense {
            for &(index, _) in entries {
                self.marks[index as usize / 64] |= 1 << (index % 64);
            }
        }
    }

    /// Multiplies each entry by its own factor.
    pub fn scale(&mut self, factors: &[f64]) {
        if self.is_dense {
            for (entry, factor) in self.values.iter_mut().zip(factors) {
                *entry = entry.map(|value| value * factor);
            }
            return;
        }
        for index in members(self.marks.iter().copied()) {
            self.values[index] = self.values[index].map(|value| value * factors[index]);
        }
    }

    /// Visits each entry that may not be 0, in order.
    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(usize, [f64; N])) {
        if self.is_dense {
            for (index, &entry) in self.values.iter().enumerate() {
                visit(index, entry);
            }
            return;
        }
        for index in members(self.marks.iter().copied()) {
            visit(index, self.values[index]);
        }
    }

    pub fn clear(&mut self) {
        if self.is_dense {
            self.values.fill([0.0; N]);
        } else {
            for index in members(self.marks.iter().copied()) {
                self.values[index] = [0.0; N];
            }
        }
        self.marks.fill(0);
        self.additions = 0;
        self.is_dense = false;
    }
}

impl SparseVector<1> {
    /// Adds one value at each index. These additions must have been [expected](Self::expect).
    #[inline(always)]
    pub fn add_at(&mut self, indices: &[u32], value: f64) {
        let values = self.values.as_flattened_mut();
        for &index in indices {
            values[index as usize] += value;
        }
        if !self.is_dense {
            for &index in indices {
                self.marks[index as usize / 64] |= 1 << (index % 64);
            }
        }
    }

    /// Subtracts a multiple of this vector from a dense one.
    pub fn subtract_from(&self, dense: &mut [f64], times: f64) {
        if self.is_dense {
            for (target, [value]) in dense.iter_mut().zip(&self.values) {
                *target -= times * value;
            }
            return;
        }
        self.for_each(|index, [value]| dense[index] -= times * value);
    }
}
