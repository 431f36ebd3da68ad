//! Many short lists in one vector.

use std::ops::Range;

use crate::runtime::{Halted, Meter};

#[derive(Clone)]
pub(crate) struct Lists<T> {
    /// Where each list starts in `values`, and then where the last one ends.
    starts: Vec<u32>,
    values: Vec<T>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self { starts: vec![0], values: Vec::new() }
    }
}

impl<T: Copy + Default> Lists<T> {
    /// Deals values to `count` lists, in the order that they come. `pairs` is called twice, and
    /// gives each value after the number of its list.
    pub fn grouped<I: Iterator<Item = (usize, T)>>(
        count: usize,
        meter: &mut Meter,
        pairs: impl Fn() -> I,
    ) -> Result<Self, Halted> {
        // This is a counting sort. Until the values are in, each start is that of the list before.
        let mut starts = vec![0u32; count + 2];
        // `try_for_each` runs nested iterators faster than a `for` loop does.
        pairs().try_for_each(|(list, _)| {
            starts[list + 2] += 1;
            meter.busy(1)
        })?;
        for list in 2..starts.len() {
            starts[list] += starts[list - 1];
        }
        let total = starts.pop().unwrap_or(0);
        let mut values = vec![T::default(); total as usize];
        pairs().try_for_each(|(list, value)| {
            values[starts[list + 1] as usize] = value;
            starts[list + 1] += 1;
            meter.busy(2)
        })?;
        Ok(Self { starts, values })
    }

    /// Adds a value to the list being written.
    #[inline]
    pub fn push(&mut self, value: T) {
        self.values.push(value);
    }

    #[inline]
    pub fn end_list(&mut self) {
        self.starts.push(self.values.len() as u32);
    }

    /// Adds a whole list.
    #[inline]
    pub fn push_list(&mut self, values: impl IntoIterator<Item = T>) {
        self.values.extend(values);
        self.end_list();
    }

    /// The place of each list among the [values](Self::values).
    pub fn spans(&self) -> impl Iterator<Item = Range<usize>> {
        self.starts.windows(2).map(|ends| ends[0] as usize..ends[1] as usize)
    }

    /// Keeps the first `count` lists.
    pub fn truncate(&mut self, count: usize) {
        self.starts.truncate(count + 1);
        self.values.truncate(self.starts[count] as usize);
    }

    #[inline]
    pub fn get(&self, list: usize) -> &[T] {
        &self.values[self.starts[list] as usize..self.starts[list + 1] as usize]
    }

    /// All lists, end to end.
    pub fn values(&self) -> &[T] {
        &self.values
    }
}
