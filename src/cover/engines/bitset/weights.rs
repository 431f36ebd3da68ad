//! The items towards which some option counts several times.
//!
//! An entry's *excess* is its weight less 1. A weighted item has a mask for each binary digit of the
//! excesses, so that their sum is a few popcounts, and a comparison a few operations on each word.

use crate::cover::model::{Lists, Matrix};
use crate::runtime::{Halted, Meter};

#[derive(Clone, Copy, Default)]
pub(super) struct Excess {
    pub item: u32,
    pub excess: u32,
}

pub(super) struct Weights {
    /// Per primary item, its largest weight.
    heaviest: Vec<u32>,
    /// Per primary item, the number of its mask for the lowest digit; and then the number of all masks.
    first_masks: Vec<usize>,
    masks: Vec<u64>,
    words: usize,
    /// Per option, its entries in weighted items.
    of_option: Lists<Excess>,
}

impl Weights {
    /// `None` if the matrix has no weights.
    pub fn new(matrix: &Matrix, meter: &mut Meter) -> Result<Option<Self>, Halted> {
        if !matrix.has_weights() {
            return Ok(None);
        }
        let heaviest = matrix.heaviest_weights();
        let mut first_masks = vec![0];
        let mut mask_count = 0;
        for &weight in &heaviest {
            mask_count += (u32::BITS - (weight - 1).leading_zeros()) as usize;
            first_masks.push(mask_count);
        }
        let words = matrix.options().div_ceil(64);
        meter.busy(mask_count * words)?;
        let mut masks = vec![0; mask_count * words];
        let mut of_option = Lists::default();
        for option in 0..matrix.options() {
            meter.busy(8 * matrix.items_of(option).len())?;
            for (item, weight) in matrix.weights_of(option) {
                if heaviest.get(item as usize).is_none_or(|&heaviest| heaviest == 1) {
                    continue;
                }
                let excess = weight - 1;
                of_option.push(Excess { item, excess });
                let item = item as usize;
                for (digit, mask) in (first_masks[item]..first_masks[item + 1]).enumerate() {
                    masks[mask * words + option / 64] |=
                        u64::from(excess >> digit & 1) << (option % 64);
                }
            }
            of_option.end_list();
        }
        Ok(Some(Self { heaviest, first_masks, masks, words, of_option }))
    }

    pub fn of_option(&self, option: usize) -> &[Excess] {
        self.of_option.get(option)
    }

    /// How many masks there are, which is what a node may read beside those of the items.
    pub fn mask_count(&self) -> usize {
        self.first_masks[self.heaviest.len()]
    }

    /// An item's masks, from the lowest digit.
    #[inline(always)]
    fn masks_of(&self, item: usize) -> std::slice::ChunksExact<'_, u64> {
        let start = self.first_masks[item] * self.words;
        let end = self.first_masks[item + 1] * self.words;
        self.masks[start..end].chunks_exact(self.words)
    }

    /// It takes at least this many of an item's `size` live options to count `need` times. That is
    /// more than `size` if all of them do not suffice. Only the `nonzero_words` of `live` are read.
    #[inline(always)]
    pub fn options_needed(
        &self,
        item: usize,
        need: u32,
        size: u32,
        live: &[u64],
        nonzero_words: &[usize],
    ) -> u32 {
        if need > size {
            let mut supply = u64::from(size);
            for (digit, mask) in self.masks_of(item).enumerate() {
                for &word in nonzero_words {
                    supply += u64::from((mask[word] & live[word]).count_ones()) << digit;
                }
            }
            if supply < u64::from(need) {
                return size + 1;
            }
        }
        need.div_ceil(self.heaviest[item])
    }

    /// Removes the options that weigh more than an item's `room`, which must be above 0.
    #[inline(always)]
    pub fn remove_heavier(&self, item: usize, room: u32, live: &mut [u64]) {
        if self.heaviest[item] <= room {
            return;
        }
        for (word, live) in live[..self.words].iter_mut().enumerate() {
            // The options whose excess is at least the room, by the digits so far.
            let mut too_heavy = u64::MAX;
            for (digit, mask) in self.masks_of(item).enumerate() {
                if room >> digit & 1 == 1 {
                    too_heavy &= mask[word];
                } else {
                    too_heavy |= mask[word];
                }
            }
            *live &= !too_heavy;
        }
    }
}
