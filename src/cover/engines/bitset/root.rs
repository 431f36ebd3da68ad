//! The first frame, and what its rows are made from.

use std::collections::HashMap;

use super::frame::{Frame, MOST_ROW_WORDS, Shape};
use crate::cover::model::{Matrix, PLAIN, Size};
use crate::runtime::{Halted, Meter, insert, unite};

/// Setting one bit of a large table misses the cache, and may touch a fresh page.
const WORK_PER_BIT: usize = 8;

pub(super) struct Root {
    /// The matrix, with a colour standing for the number of its mask.
    matrix: Matrix,
    /// The options of each item, and then of each item in each of its colours.
    masks: Vec<u64>,
    words: usize,
    /// Per item, the primary items that share an option with it.
    neighbours: Vec<u64>,
}

/// An upper bound on the bytes of all frames.
pub(crate) fn table_bytes(size: Size) -> usize {
    let shape = Shape::holding(size.options, size.primaries);
    // Each frame is at most half as wide as the one before, and has a quarter of its rows' words.
    let all_rows = size.options.saturating_mul(shape.row());
    let full_frames = (all_rows / MOST_ROW_WORDS).max(1).ilog2() as usize / 2;
    let rows = (2 + full_frames).saturating_mul(all_rows.min(MOST_ROW_WORDS));
    let masks =
        (3 * size.items + size.colour_pairs + size.weight_digits).saturating_mul(2 * shape.row());
    rows.saturating_add(masks).saturating_mul(size_of::<u64>())
}

impl Root {
    pub fn new(matrix: &Matrix, frame: &mut Frame, meter: &mut Meter) -> Result<Self, Halted> {
        let words = Shape::holding(matrix.options(), matrix.primaries).row();
        meter.busy(matrix.items.saturating_mul(words))?;
        frame.reset(matrix.options(), matrix.primaries);
        let shape = frame.shape;
        let mut colour_masks = HashMap::new();
        let matrix = matrix.recoloured(meter, |item, colour| {
            let next = (matrix.items + colour_masks.len()) as u32;
            *colour_masks.entry((item, colour)).or_insert(next)
        })?;
        let mut masks = vec![0; (matrix.items + colour_masks.len()) * shape.options];
        let mut neighbours = vec![0; matrix.items * shape.items];
        let mut option_items = vec![0; shape.items];
        for option in 0..matrix.options() {
            meter.busy((1 + matrix.items_of(option).len()) * (WORK_PER_BIT + shape.items))?;
            option_items.fill(0);
            for item in matrix.primaries_of(option) {
                insert(&mut option_items, item);
            }
            for (item, colour) in matrix.entries_of(option) {
                insert(&mut masks[item as usize * shape.options..], option);
                if colour != PLAIN {
                    insert(&mut masks[colour as usize * shape.options..], option);
                }
                unite(&mut neighbours[item as usize * shape.items..], &option_items);
            }
        }
        let primary_masks = masks[..matrix.primaries * shape.options].chunks(shape.options);
        for (copy, mask) in frame.masks.chunks_mut(shape.options).zip(primary_masks) {
            meter.busy(shape.options)?;
            copy.copy_from_slice(mask);
        }
        Ok(Self { matrix, masks, words: shape.options, neighbours })
    }

    /// Whether two options of the item need not conflict.
    #[inline(always)]
    pub fn takes_several(&self, item: usize) -> bool {
        self.matrix.bounds(item).most > 1
    }

    /// The primary items of an option.
    #[inline(always)]
    pub fn primaries_of(&self, option: usize) -> impl Iterator<Item = usize> {
        self.matrix.primaries_of(option)
    }

    #[inline(always)]
    pub fn work_per_row(&self, option: usize, shape: Shape) -> usize {
        self.matrix.items_of(option).len() * (4 + shape.row() / 3)
    }

    /// The options of one word that conflict with this option. The result may lack some once it has
    /// all of `wanted`.
    #[inline]
    pub fn conflicts_among(&self, option: usize, word: usize, wanted: u64) -> u64 {
        let mask = |number: u32| self.masks[number as usize * self.words + word];
        let mut conflicts = 0;
        for (item, colour) in self.matrix.entries_of(option) {
            if !self.takes_several(item as usize) {
                let same_colour = if colour == PLAIN { 0 } else { mask(colour) };
                conflicts |= mask(item) & !same_colour;
            }
            if wanted & !conflicts == 0 {
                break;
            }
        }
        conflicts
    }

    /// Writes the [row](Shape::row) that an option has in the first frame.
    #[inline(never)]
    pub fn write_row(&self, option: usize, shape: Shape, row: &mut [u64]) {
        row.fill(0);
        let (conflicts, rest) = row.split_at_mut(shape.options);
        let (option_items, touched) = rest.split_at_mut(shape.items);
        let mask = |number: u32| &self.masks[number as usize * shape.options..][..shape.options];
        for (item, colour) in self.matrix.entries_of(option) {
            if self.takes_several(item as usize) {
                continue;
            }
            if colour == PLAIN {
                unite(conflicts, mask(item));
            } else {
                let others = mask(item).iter().zip(mask(colour)).map(|(all, same)| all & !same);
                for (word, more) in conflicts.iter_mut().zip(others) {
                    *word |= more;
                }
            }
            unite(touched, &self.neighbours[item as usize * shape.items..]);
        }
        for item in self.matrix.primaries_of(option) {
            insert(option_items, item);
        }
    }
}
