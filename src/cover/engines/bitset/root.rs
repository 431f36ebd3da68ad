//! The first frame, and what its rows are made from.

use std::collections::HashMap;

use super::frame::{Frame, Shape};
use crate::cover::model::{Matrix, PLAIN};

pub(super) struct Root {
    /// The matrix, with a colour standing for the number of its mask.
    matrix: Matrix,
    /// The options of each item, and then of each item in each of its colours.
    masks: Vec<u64>,
    /// Per item, the primary items that share an option with it.
    neighbours: Vec<u64>,
}

/// An upper bound on the bytes of all frames.
pub(crate) fn memory(matrix: &Matrix) -> usize {
    let shape = Shape::holding(matrix.options(), matrix.primaries);
    let tables = matrix.options() + 3 * matrix.items + matrix.colour_pairs_at_most();
    tables.saturating_mul(2 * size_of::<u64>() * shape.row())
}

impl Root {
    pub fn new(matrix: &Matrix, frame: &mut Frame) -> Self {
        frame.reset(matrix.options(), matrix.primaries);
        let shape = frame.shape;
        let mut masks = vec![0; matrix.items * shape.options];
        let mut neighbours = vec![0; matrix.items * shape.items];
        let (mut matrix, mut colour_masks) = (matrix.clone(), HashMap::new());
        matrix.recolour(|item, colour| {
            *colour_masks.entry((item, colour)).or_insert_with(|| {
                masks.resize(masks.len() + shape.options, 0);
                (masks.len() / shape.options - 1) as u32
            })
        });
        let mut own = vec![0; shape.items];
        for option in 0..matrix.options() {
            own.fill(0);
            matrix.primaries_of(option).for_each(|item| insert(&mut own, item));
            for (item, colour) in matrix.entries_of(option) {
                insert(&mut masks[item as usize * shape.options..], option);
                if colour != PLAIN {
                    insert(&mut masks[colour as usize * shape.options..], option);
                }
                unite(&mut neighbours[item as usize * shape.items..], &own);
            }
        }
        let primary_words = matrix.primaries * shape.options;
        frame.masks[..primary_words].copy_from_slice(&masks[..primary_words]);
        Self { matrix, masks, neighbours }
    }

    /// Whether two options of the item need not conflict.
    #[inline(always)]
    pub fn takes_several(&self, item: usize) -> bool {
        self.matrix.bounds(item).most > 1
    }

    /// Writes into a row of zeros.
    #[inline(never)]
    pub fn write_row(&self, option: usize, shape: Shape, row: &mut [u64]) {
        let (conflicts, rest) = row.split_at_mut(shape.options);
        let (own, touched) = rest.split_at_mut(shape.items);
        let mask = |number: u32| &self.masks[number as usize * shape.options..][..shape.options];
        for (item, colour) in self.matrix.entries_of(option) {
            if self.takes_several(item as usize) {
                continue;
            } else if colour == PLAIN {
                unite(conflicts, mask(item));
            } else {
                let others = mask(item).iter().zip(mask(colour)).map(|(all, same)| all & !same);
                conflicts.iter_mut().zip(others).for_each(|(word, more)| *word |= more);
            }
            unite(touched, &self.neighbours[item as usize * shape.items..]);
        }
        self.matrix.primaries_of(option).for_each(|item| insert(own, item));
    }
}

fn insert(set: &mut [u64], member: usize) {
    set[member / 64] |= 1 << (member % 64);
}

fn unite(set: &mut [u64], other: &[u64]) {
    set.iter_mut().zip(other).for_each(|(word, more)| *word |= more);
}
