//! The parts of a matrix that share no item.

use crate::cover::model::{DisjointSets, Lists, Matrix};
use crate::runtime::{Halted, Meter};

/// Only parts with a usable option are counted.
pub(crate) struct Parts<'a> {
    matrix: &'a Matrix,
    count: usize,
    /// Per item, its part, if it is in one.
    part_of: Vec<Option<u32>>,
    /// The items and the options of each part, ascending.
    items: Lists<u32>,
    options: Lists<u32>,
}

impl<'a> Parts<'a> {
    pub fn new(matrix: &'a Matrix, meter: &mut Meter) -> Result<Self, Halted> {
        let usable = Vec::from_iter(
            (0..matrix.options() as u32).filter(|&option| matrix.is_usable(option as usize)),
        );
        let mut joined = DisjointSets::new(matrix.items);
        for items in usable.iter().map(|&option| matrix.items_of(option as usize)) {
            meter.busy(3 * items.len())?;
            for &item in items {
                joined.join(items[0], item);
            }
        }
        let mut numbers = vec![None; matrix.items];
        let mut count = 0;
        for &option in &usable {
            let number = &mut numbers[joined.root(matrix.items_of(option as usize)[0]) as usize];
            if number.is_none() {
                *number = Some(count as u32);
                count += 1;
            }
        }
        let part_of = Vec::from_iter(
            (0..matrix.items as u32).map(|item| numbers[joined.root(item) as usize]),
        );
        let pairs = || (0..).zip(&part_of).filter_map(|(item, &part)| Some((part? as usize, item)));
        let items = Lists::grouped(count, meter, pairs)?;
        let mut parts = Self { matrix, count, part_of, items, options: Lists::default() };
        parts.options = parts.by_part(&usable, meter)?;
        Ok(parts)
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// The number in the whole of each option of a part.
    pub fn options(&self, part: usize) -> &[u32] {
        self.options.get(part)
    }

    /// Some usable options, by their parts.
    pub fn by_part(&self, options: &[u32], meter: &mut Meter) -> Result<Lists<u32>, Halted> {
        let part = |option: u32| self.part_of[self.matrix.items_of(option as usize)[0] as usize];
        Lists::grouped(self.count, meter, || {
            options.iter().filter_map(|&option| Some((part(option)? as usize, option)))
        })
    }

    /// A part as a problem of its own.
    pub fn matrix(&self, part: usize, meter: &mut Meter) -> Result<Matrix, Halted> {
        let items = self.items.get(part);
        let primaries = items.partition_point(|&item| (item as usize) < self.matrix.primaries);
        let mut matrix = Matrix::new(primaries, items.len() - primaries);
        for (number, &item) in items[..primaries].iter().enumerate() {
            matrix.set_bounds(number, self.matrix.bounds(item as usize));
        }
        for option in self.options(part).iter().map(|&option| option as usize) {
            meter.busy(10 * self.matrix.items_of(option).len())?;
            for entry in self.matrix.full_entries_of(option) {
                matrix.push_as(items.partition_point(|&other| other < entry.item) as u32, entry);
            }
            matrix.end_option(self.matrix.cost(option));
        }
        Ok(matrix)
    }
}
