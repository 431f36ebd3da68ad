//! Counts by label and key, in bounded memory, for any number of threads.
//!
//! Keys are compared in full. When the cache is full a new entry replaces an old one, which costs
//! time and nothing else.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use num_bigint::BigUint;

use super::sum::Sum;
use crate::runtime::Lease;

/// Threads seldom meet in one of this many tables, and moving one as it grows is soon done.
const SHARED_TABLES: usize = 256;
/// How many slots from its home slot an entry may lie, so that a miss in a full table is soon over.
const LONGEST_PROBE: usize = 8;
/// A table starts with few slots, so that a small count pays little for having so many tables.
const FIRST_SLOTS: usize = 4;
/// Marks a tag whose count is the serial number of a large count.
const LARGE: u64 = 1 << 63;

/// The memory that caches may take together.
pub(super) struct Allowance {
    most: usize,
    /// The bytes taken, and their lease.
    held: Mutex<(usize, Lease)>,
}

impl Allowance {
    /// Up to `most` bytes, as far as `lease` can grow.
    pub fn new(most: usize, lease: Lease) -> Arc<Self> {
        Arc::new(Self { most, held: Mutex::new((0, lease)) })
    }

    pub fn could_hold(&self, bytes: usize) -> bool {
        bytes <= self.most
    }

    /// The bytes that slots may take. The rest is kept for large counts, which come last and are
    /// worth most.
    pub fn for_slots(&self) -> usize {
        self.most / 3 * 2
    }

    fn take(&self, bytes: usize) -> bool {
        let (held, lease) = &mut *locked(&self.held);
        let is_granted = bytes <= self.most - *held && lease.try_grow(bytes);
        if is_granted {
            *held += bytes;
        }
        is_granted
    }

    fn give_back(&self, bytes: usize) {
        let (held, lease) = &mut *locked(&self.held);
        *held -= bytes;
        lease.shrink(bytes);
    }
}

pub(super) struct Cache {
    /// The number of tables is a power of two.
    tables: Vec<Mutex<Table>>,
    allowance: Arc<Allowance>,
    key_words: usize,
    hits: AtomicU64,
    misses: AtomicU64,
}

impl Cache {
    /// A cache whose slots take at most `most` bytes of the allowance.
    pub fn new(key_words: usize, most: usize, allowance: &Arc<Allowance>) -> Self {
        // In little memory, it is better that every table gets some.
        let slot_words = 2 + key_words;
        let affordable = (most / size_of::<u64>() / slot_words / (64 * FIRST_SLOTS)).max(1);
        let count = SHARED_TABLES.min(1 << affordable.ilog2());
        let table =
            || Mutex::new(Table { slot_words, most_slot_bytes: most / count, ..Table::default() });
        let tables = (0..count).map(|_| table()).collect();
        let allowance = Arc::clone(allowance);
        Self { tables, allowance, key_words, hits: 0.into(), misses: 0.into() }
    }

    /// Adds the count to `sum` if it is known.
    #[inline]
    pub fn add_to(&self, sum: &mut Sum, label: u64, key: &[u64]) -> bool {
        let (tag, hash) = tag_and_hash(label, key);
        self.table(hash).add_to(sum, tag, hash, key)
    }

    #[inline]
    pub fn insert(&self, label: u64, key: &[u64], count: &Sum) {
        let (tag, hash) = tag_and_hash(label, key);
        self.table(hash).insert(tag, hash, key, count, &self.allowance);
    }

    /// The work of a look-up or an insertion, which in a large cache waits for memory.
    pub fn work_per_access(&self) -> usize {
        /// Two megabytes, which is about what the processor keeps at hand.
        const NEAR_WORDS: u64 = 1 << 18;
        let words = self.misses.load(Relaxed).saturating_mul(2 + self.key_words as u64);
        let waiting = if words < NEAR_WORDS { 15 } else { 45 };
        waiting + 3 * self.key_words
    }

    pub fn note(&self, hits: u64, misses: u64) {
        self.hits.fetch_add(hits, Relaxed);
        self.misses.fetch_add(misses, Relaxed);
    }

    pub fn hit_rate(&self) -> f64 {
        let hits = self.hits.load(Relaxed);
        hits as f64 / (hits + self.misses.load(Relaxed)).max(1) as f64
    }

    #[inline]
    fn table(&self, hash: u64) -> MutexGuard<'_, Table> {
        locked(&self.tables[(hash >> 48) as usize & (self.tables.len() - 1)])
    }
}

impl Drop for Cache {
    fn drop(&mut self) {
        self.allowance.give_back(self.tables.iter().map(|table| locked(table).bytes).sum());
    }
}

#[inline]
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[inline]
fn tag_and_hash(label: u64, key: &[u64]) -> (u64, u64) {
    let mix = |hash: u64, &word: &u64| {
        let wide = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
        wide as u64 ^ (wide >> 64) as u64
    };
    let tag = label + 1;
    (tag, key.iter().fold(mix(0x243f_6a88_85a3_08d3, &tag), mix))
}

#[derive(Default)]
struct Table {
    /// Each slot is a tag (the label plus one, or 0 if it is free), a count and a key.
    slots: Vec<u64>,
    slot_words: usize,
    most_slot_bytes: usize,
    /// The number of slots: a power of two, or 0.
    capacity: usize,
    entries: usize,
    /// The entries that are to be inserted before it asks again for room that was refused.
    insertions_until_retry: usize,
    /// The latest large counts, and how many came before them.
    large: VecDeque<BigUint>,
    forgotten: u64,
    /// The bytes that the table has of the allowance.
    bytes: usize,
    /// The part of `bytes` that is free for large counts.
    spare_bytes: usize,
}

impl Table {
    #[inline]
    fn add_to(&self, sum: &mut Sum, tag: u64, hash: u64, key: &[u64]) -> bool {
        for start in self.probe_sequence(hash) {
            let slot = &self.slots[start..start + self.slot_words];
            if slot[0] & !LARGE == tag && slot[2..].iter().eq(key) {
                if slot[0] & LARGE == 0 {
                    sum.add_small(slot[1]);
                } else if slot[1] < self.forgotten {
                    continue;
                } else {
                    sum.add_large(&self.large[(slot[1] - self.forgotten) as usize]);
                }
                return true;
            } else if slot[0] == 0 {
                break;
            }
        }
        false
    }

    #[inline]
    fn insert(&mut self, tag: u64, hash: u64, key: &[u64], count: &Sum, allowance: &Allowance) {
        if 2 * self.entries >= self.capacity {
            self.grow(allowance);
        }
        if let Some(small) = count.as_small() {
            self.store(tag, hash, small, key);
            return;
        }
        let large = count.value();
        // The list of large counts may be twice as long as it needs to be.
        let bytes = |large: &BigUint| 3 * size_of::<BigUint>() + large.bits() as usize / 8;
        while self.spare_bytes < bytes(&large) {
            // A table takes more as it grows, since all threads wait for the one allowance.
            let more = bytes(&large).max(self.bytes / 16);
            if allowance.take(more) {
                self.bytes += more;
                self.spare_bytes += more;
            } else {
                let Some(oldest) = self.large.pop_front() else { return };
                self.spare_bytes += bytes(&oldest);
                self.forgotten += 1;
            }
        }
        self.spare_bytes -= bytes(&large);
        self.store(tag | LARGE, hash, self.forgotten + self.large.len() as u64, key);
        self.large.push_back(large);
    }

    #[inline]
    fn store(&mut self, tag: u64, hash: u64, count: u64, key: &[u64]) {
        let mut starts = self.probe_sequence(hash);
        let Some(home) = starts.clone().next() else { return };
        let free = starts.find(|&start| self.slots[start] == 0);
        if free.is_some() {
            self.entries += 1;
        }
        let slot = &mut self.slots[free.unwrap_or(home)..][..self.slot_words];
        slot[0] = tag;
        slot[1] = count;
        for (stored, &word) in slot[2..].iter_mut().zip(key) {
            *stored = word;
        }
    }

    /// Where the slots start in which an entry may lie.
    #[inline]
    fn probe_sequence(&self, hash: u64) -> impl Iterator<Item = usize> + Clone + use<> {
        let home = hash as usize;
        let capacity = self.capacity;
        let words = self.slot_words;
        (0..LONGEST_PROBE.min(capacity))
            .map(move |step| (home.wrapping_add(step) & (capacity - 1)) * words)
    }

    fn grow(&mut self, allowance: &Allowance) {
        if self.insertions_until_retry > 0 {
            self.insertions_until_retry -= 1;
            return;
        }
        let capacity = (2 * self.capacity).max(FIRST_SLOTS);
        let bytes = capacity.saturating_mul(self.slot_words * size_of::<u64>());
        // The old table and the new exist side by side for a moment.
        if bytes > self.most_slot_bytes || !allowance.take(bytes) {
            self.insertions_until_retry = capacity / 8;
            return;
        }
        let old = std::mem::replace(&mut self.slots, vec![0; capacity * self.slot_words]);
        self.capacity = capacity;
        self.entries = 0;
        for slot in old.chunks(self.slot_words).filter(|slot| slot[0] != 0) {
            let (_, hash) = tag_and_hash((slot[0] & !LARGE) - 1, &slot[2..]);
            self.store(slot[0], hash, slot[1], &slot[2..]);
        }
        allowance.give_back(size_of_val(&old[..]));
        self.bytes += bytes - size_of_val(&old[..]);
    }
}
