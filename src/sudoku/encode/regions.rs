//! The part of the matrix for regions that the solver must find.
//!
//! Each cell of the grid has two primary items. One is covered by a *shape* with a label: a connected set of
//! cells, which colours their label cells. The other is covered by a value with a label, which also takes
//! a secondary item that says that this region has this value. Each label has a primary item too.

use smallvec::SmallVec;

use super::automata::MOST_STEPS;
use crate::cover::model::{Matrix, PLAIN};
use crate::runtime::{Halt, Meter, SearchError};
use crate::sudoku::constraints::Partition;
use crate::sudoku::grid::digits::{self, Digits};

/// The work to find a shape, and to write one of its cells.
const WORK_PER_CELL: usize = 20;

/// The positions of the cells of a shape.
type Shape = SmallVec<[u16; 12]>;

pub(super) struct Regions<'a> {
    partition: &'a Partition,
    candidates: &'a [Digits],
    value_count: usize,
    /// Each shape, with the labels that it may have.
    shapes: Vec<(Shape, Digits)>,
    option_count: usize,
}

/// A shape that is being grown from its first cell in reading order.
struct Growth {
    shape: Shape,
    /// For each cell, whether it is in the shape, beside it, or barred.
    is_met: Vec<bool>,
}

impl<'a> Regions<'a> {
    /// Finds the shapes for these candidates, unless they would make more than `MOST_STEPS` options.
    pub fn new(
        partition: &'a Partition,
        candidates: &'a [Digits],
        value_count: usize,
        meter: &mut Meter,
    ) -> Result<Self, Halt> {
        let mut regions =
            Self { partition, candidates, value_count, shapes: Vec::new(), option_count: 0 };
        let count = partition.neighbours.len();
        for first in 0..count {
            // The cells before the first are in regions with lower labels.
            let labels = digits::all(partition.region_count().min(first + 1))
                & !digits::all(first.div_ceil(partition.size));
            let mut growth = Growth {
                shape: Shape::new(),
                is_met: (0..count).map(|position| position <= first).collect(),
            };
            regions.grow(&mut growth, vec![first as u16], (labels, 0), meter)?;
        }
        Ok(regions)
    }

    /// Redelmeier's method: each of the `untried` cells joins in turn, and is then barred. The shape so far may have
    /// these labels, and has these values placed in it.
    fn grow(
        &mut self,
        growth: &mut Growth,
        mut untried: Vec<u16>,
        (labels, placed): (Digits, Digits),
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let partition = self.partition;
        while let Some(position) = untried.pop() {
            meter.busy(WORK_PER_CELL)?;
            let at = usize::from(position);
            let labels = labels & self.candidates[usize::from(partition.labels()[at])];
            let values = self.candidates[usize::from(partition.grid()[at])];
            if labels == 0 || values & !placed == 0 {
                continue;
            }
            growth.shape.push(position);
            if growth.shape.len() == partition.size {
                self.add_shape(&growth.shape, labels, meter)?;
            } else {
                let new = Vec::from_iter(
                    partition.neighbours[at]
                        .into_iter()
                        .filter(|&next| !growth.is_met[usize::from(next)]),
                );
                let placed = if digits::is_single(values) { placed | values } else { placed };
                growth.mark(&new, true);
                self.grow(growth, [&untried[..], &new].concat(), (labels, placed), meter)?;
                growth.mark(&new, false);
            }
            growth.shape.pop();
        }
        Ok(())
    }

    fn add_shape(&mut self, shape: &Shape, labels: Digits, meter: &mut Meter) -> Result<(), Halt> {
        let options = labels.count_ones() as usize;
        self.option_count += options;
        if self.option_count > MOST_STEPS {
            return Err(
                SearchError::TooLarge { options: self.option_count, limit: MOST_STEPS }.into()
            );
        }
        self.shapes.push((shape.clone(), labels));
        Ok(meter.busy(WORK_PER_CELL * options * shape.len())?)
    }

    pub fn primaries(&self) -> usize {
        2 * self.partition.neighbours.len() + self.partition.region_count()
    }

    pub fn secondaries(&self) -> usize {
        self.partition.region_count() * self.value_count
    }

    /// `first_value` is the first of the secondary items whose colour is the value of a cell.
    pub fn write(
        &self,
        first_primary: usize,
        first_secondary: usize,
        first_value: usize,
        matrix: &mut Matrix,
    ) {
        let count = self.partition.neighbours.len();
        let colour = |matrix: &mut Matrix, cell: u16, value: u8| {
            matrix.push((first_value + usize::from(cell)) as u32, value.into());
        };
        for (shape, labels) in &self.shapes {
            for label in digits::values(*labels) {
                matrix.push((first_primary + 2 * count + usize::from(label - 1)) as u32, PLAIN);
                for position in shape.iter().copied().map(usize::from) {
                    matrix.push((first_primary + position) as u32, PLAIN);
                    colour(matrix, self.partition.labels()[position], label);
                }
                matrix.end_option(0);
            }
        }
        for (position, (&cell, &label_cell)) in
            self.partition.grid().iter().zip(self.partition.labels()).enumerate()
        {
            for label in digits::values(self.candidates[usize::from(label_cell)]) {
                for value in digits::values(self.candidates[usize::from(cell)]) {
                    let value_in_region =
                        usize::from(label - 1) * self.value_count + usize::from(value - 1);
                    matrix.push((first_primary + count + position) as u32, PLAIN);
                    matrix.push((first_secondary + value_in_region) as u32, PLAIN);
                    colour(matrix, cell, value);
                    colour(matrix, label_cell, label);
                    matrix.end_option(0);
                }
            }
        }
    }
}

impl Growth {
    fn mark(&mut self, positions: &[u16], is_met: bool) {
        for &position in positions {
            self.is_met[usize::from(position)] = is_met;
        }
    }
}
