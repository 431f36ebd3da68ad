//! Counts by stage and key, in bounded memory.
//!
//! Keys are compared in full. When the cache is full a new entry replaces an old one, which costs
//! time and nothing else.

use std::collections::VecDeque;

use num_bigint::BigUint;

use super::sum::Sum;
use crate::runtime::{Lease, Meter};

/// How many slots from its own an entry may lie.
const REACH: usize = 8;
const FIRST_SLOTS: usize = 256;
/// Marks a tag whose count is the serial number of a large count.
const LARGE: u64 = 1 << 63;

pub(super) struct Cache {
    /// Each slot is a tag (the stage plus one, or 0 if it is free), a count and a key.
    slots: Vec<u64>,
    slot_words: usize,
    /// A power of two, or 0.
    capacity: usize,
    entries: usize,
    /// The latest large counts, and how many came before them.
    large: VecDeque<BigUint>,
    forgotten: u64,
    /// The bytes that may still be allocated.
    spare: usize,
    lease: Lease,
}

impl Cache {
    pub fn new(key_words: usize, memory: usize, lease: Lease) -> Self {
        let (slots, large) = (Vec::new(), VecDeque::new());
        Self {
            slots,
            slot_words: 2 + key_words,
            capacity: 0,
            entries: 0,
            large,
            forgotten: 0,
            spare: memory,
            lease,
        }
    }

    /// Adds the count to `sum` if it is known.
    #[inline]
    pub fn add_to(&self, sum: &mut Sum, stage: usize, key: &[u64]) -> bool {
        for start in self.places(stage, key) {
            let slot = &self.slots[start..start + self.slot_words];
            if slot[0] & !LARGE == stage as u64 + 1 && slot[2..].iter().eq(key) {
                match slot[0] & LARGE {
                    0 => sum.add_small(slot[1]),
                    _ if slot[1] < self.forgotten => continue,
                    _ => sum.add_large(&self.large[(slot[1] - self.forgotten) as usize]),
                }
                return true;
            } else if slot[0] == 0 {
                break;
            }
        }
        false
    }

    pub fn insert(&mut self, stage: usize, key: &[u64], count: &Sum, meter: &mut Meter) {
        if 2 * self.entries >= self.capacity {
            self.grow(meter);
        }
        if let Some(small) = count.as_small() {
            return self.store(stage as u64 + 1, small, key);
        }
        let large = count.value();
        // The list of large counts may be twice as long as it needs to be.
        let bytes = |large: &BigUint| 3 * size_of::<BigUint>() + large.bits() as usize / 8;
        while !self.allocate(bytes(&large)) {
            let Some(oldest) = self.large.pop_front() else { return };
            self.free(bytes(&oldest));
            self.forgotten += 1;
        }
        self.store((stage as u64 + 1) | LARGE, self.forgotten + self.large.len() as u64, key);
        self.large.push_back(large);
    }

    #[inline]
    fn store(&mut self, tag: u64, count: u64, key: &[u64]) {
        let mut places = self.places((tag & !LARGE) as usize - 1, key);
        let Some(own) = places.clone().next() else { return };
        let free = places.find(|&start| self.slots[start] == 0);
        self.entries += usize::from(free.is_some());
        let slot = &mut self.slots[free.unwrap_or(own)..][..self.slot_words];
        (slot[0], slot[1]) = (tag, count);
        slot[2..].iter_mut().zip(key).for_each(|(word, &own)| *word = own);
    }

    /// Where the slots start in which an entry may lie.
    #[inline]
    fn places(&self, stage: usize, key: &[u64]) -> impl Iterator<Item = usize> + Clone + use<> {
        let mix = |hash: u64, &word: &u64| {
            let wide = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
            wide as u64 ^ (wide >> 64) as u64
        };
        let own = key.iter().fold(mix(1, &(stage as u64)), mix) as usize;
        let (capacity, words) = (self.capacity, self.slot_words);
        (0..REACH.min(capacity)).map(move |step| (own.wrapping_add(step) & (capacity - 1)) * words)
    }

    #[inline]
    fn grow(&mut self, meter: &mut Meter) {
        let capacity = (2 * self.capacity).max(FIRST_SLOTS);
        // The old table and the new exist side by side for a moment.
        if !self.allocate(capacity.saturating_mul(self.slot_words * size_of::<u64>())) {
            return;
        }
        let old = std::mem::replace(&mut self.slots, vec![0; capacity * self.slot_words]);
        (self.capacity, self.entries) = (capacity, 0);
        for slot in old.chunks(self.slot_words).filter(|slot| slot[0] != 0) {
            // Moving a large table takes seconds, and a stopped search can do without the rest.
            if meter.busy(slot.len()).is_err() {
                break;
            }
            self.store(slot[0], slot[1], &slot[2..]);
        }
        self.free(size_of_val(&old[..]));
    }

    #[inline]
    fn allocate(&mut self, bytes: usize) -> bool {
        let is_granted = bytes <= self.spare && self.lease.try_grow(bytes);
        self.spare -= if is_granted { bytes } else { 0 };
        is_granted
    }

    fn free(&mut self, bytes: usize) {
        self.spare += bytes;
        self.lease.shrink(bytes);
    }
}
