//! Many canonical forms in little memory.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use crate::sudoku::model::Puzzle;

/// Three cells, read as a decimal number, fit in ten bits.
const KEY_BYTES: usize = (27 * 10usize).div_ceil(8);
/// Keys are kept in blocks, so that a growing set never copies them to a larger allocation.
const KEYS_PER_BLOCK: usize = 1 << 12;

/// A whole [canonical form](Puzzle::canonical), packed. It is no hash: two puzzles have the same
/// key exactly when they are equivalent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CanonicalKey([u8; KEY_BYTES]);

impl Puzzle {
    /// The canonical form as a key, if the puzzle has one.
    pub fn canonical_key(&self) -> Option<CanonicalKey> {
        let form = self.canonical()?;
        let mut bytes = [0; KEY_BYTES];
        for (index, cells) in form.givens.values().chunks(3).enumerate() {
            let number = cells.iter().fold(0, |number, &value| 10 * number + u16::from(value));
            let first_bit = 10 * index;
            let shifted = number << (first_bit % 8);
            let [low, high] = shifted.to_le_bytes();
            bytes[first_bit / 8] |= low;
            bytes[first_bit / 8 + 1] |= high;
        }
        if !form.is_standard() {
            // No 9×9 has the highest bit of the last byte.
            bytes[KEY_BYTES - 1] = 0x80 | form.rules().side() as u8;
        }
        Some(CanonicalKey(bytes))
    }
}

/// A set of puzzles up to equivalence, at no more than 52 bytes each, even while it grows.
///
/// ```
/// use quadrille::sudoku::{CanonicalSet, Puzzle};
///
/// let puzzle: Puzzle = format!("123{}", ".".repeat(78)).parse()?;
/// let mut set = CanonicalSet::new();
/// assert!(set.insert(puzzle.canonical_key().unwrap()));
/// assert!(!set.insert(puzzle.shuffled(1).unwrap().canonical_key().unwrap()));
/// # Ok::<(), quadrille::ParseError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct CanonicalSet {
    blocks: Vec<Vec<CanonicalKey>>,
    /// The place of each key in the blocks.
    places: HashTable<u32>,
    hasher: RandomState,
}

impl CanonicalSet {
    /// An empty set.
    pub fn new() -> Self {
        Self::default()
    }

    /// The number of keys in the set.
    pub fn len(&self) -> usize {
        self.places.len()
    }

    /// Whether the set has no key.
    pub fn is_empty(&self) -> bool {
        self.places.is_empty()
    }

    /// Whether the set has this key.
    pub fn contains(&self, key: CanonicalKey) -> bool {
        let hash = self.hasher.hash_one(key);
        self.places.find(hash, |&place| key_at(&self.blocks, place) == key).is_some()
    }

    /// Adds a key, and returns whether it is new.
    ///
    /// # Panics
    /// If the set has 2³² keys already, which take 200 GB.
    pub fn insert(&mut self, key: CanonicalKey) -> bool {
        if self.contains(key) {
            return false;
        }
        let place = self.len();
        let Self { blocks, places, hasher } = self;
        if place.is_multiple_of(KEYS_PER_BLOCK) {
            blocks.push(Vec::with_capacity(KEYS_PER_BLOCK));
        }
        blocks[place / KEYS_PER_BLOCK].push(key);
        let place = u32::try_from(place).expect("a set has fewer than 2³² keys");
        let hash_at = |&stored: &u32| hasher.hash_one(key_at(blocks, stored));
        places.insert_unique(hasher.hash_one(key), place, hash_at);
        true
    }
}

fn key_at(blocks: &[Vec<CanonicalKey>], place: u32) -> CanonicalKey {
    blocks[place as usize / KEYS_PER_BLOCK][place as usize % KEYS_PER_BLOCK]
}
