//! Removes options from a position: the hot loop of every search on it.

use super::tables::Tables;
use crate::runtime::ones;

/// The parts of a position that removing options touches, borrowed apart.
pub(super) struct Removal<'a> {
    pub tables: &'a Tables,
    pub live: &'a mut [u64],
    pub spare: &'a mut [i32],
    pub uses: &'a [u32],
    pub removed: &'a mut Vec<(u32, u64)>,
    pub tight: &'a mut [u32],
    pub tight_end: &'a mut usize,
    pub work: &'a mut usize,
}

impl Removal<'_> {
    /// Removes the options that cannot join one that was just taken.
    #[inline(always)]
    pub fn remove_conflicts(&mut self, place: usize) {
        let tables = self.tables;
        for item in tables.primaries_of.get(place).iter().map(|&item| item as usize) {
            if self.uses[item] == tables.bounds[item].most {
                self.remove_all(tables.sets.get(item), &[]);
            }
        }
        for &(item, same_colour) in tables.secondaries_of.get(place) {
            // A second use has the colour of the first, which has removed the others.
            if self.uses[item as usize] == 1 {
                let spared = match same_colour {
                    Some(set) => tables.sets.get(set.get() as usize),
                    None => &[],
                };
                self.remove_all(tables.sets.get(item as usize), spared);
            }
        }
    }

    /// Removes the live options of `set`, except those of its subset `spared`.
    #[inline(always)]
    fn remove_all(&mut self, set: &[(u32, u64)], mut spared: &[(u32, u64)]) {
        *self.work += 8 + set.len();
        for &(word, mut mask) in set {
            if let [(spared_word, spared_mask), rest @ ..] = spared
                && *spared_word == word
            {
                mask &= !spared_mask;
                spared = rest;
            }
            let options = self.live[word as usize] & mask;
            if options != 0 {
                self.remove(word, options);
            }
        }
    }

    /// Removes options of one word, which must be live, and notes the items that become tight.
    #[inline(always)]
    pub fn remove(&mut self, word: u32, options: u64) {
        self.live[word as usize] ^= options;
        self.removed.push((word, options));
        let mut end = *self.tight_end;
        let mut work = 8;
        for bit in ones(options) {
            let items = self.tables.primaries_of.get(64 * word as usize + bit);
            for &item in items {
                self.spare[item as usize] -= 1;
                // Always written and only sometimes kept, because a branch here is unpredictable.
                self.tight[end] = item;
                end += usize::from(self.spare[item as usize] == 0);
            }
            work += 1 + items.len();
        }
        *self.tight_end = end;
        *self.work += work;
    }
}
