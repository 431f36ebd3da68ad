//! A partial cover that makes every forced move by itself. `restart`, `memo` and `simplex` search
//! on it, each with its own way to choose.
//!
//! The live options are a bitset. Each primary item counts the options that it can *spare*: those
//! that are live, less those that it still needs. At 0 it must take them all, and below 0 the
//! position is a dead end. A move costs time in proportion to the options that it removes.
//!
//! Items with weights are in [`weighted`].

mod removal;
mod tables;
mod weighted;

use std::sync::Arc;

use crate::cover::model::Size;
use crate::runtime::{members, ones};
use removal::Removal;
use weighted::Sums;

pub(crate) use tables::Tables;

/// Added to the spare options of an item that needs none, so that it never looks scarce.
const SATISFIED: i32 = 1 << 30;
/// Up to this many primary items, copying their counts is quicker than counting back.
const MOST_COPIED_ITEMS: usize = 1024;
/// The counts that all savepoints together may copy.
const MOST_COPIED_COUNTS: usize = 1 << 18;
/// A choice compares no more items than this, so that a huge problem does not take quadratic time.
const LONGEST_SCAN: usize = 4096;
/// The flat charge for a node pays for a look at this many words.
const WORDS_IN_A_NODE: usize = 16;

/// A bound on the bytes of the tables, a position and a search's stack.
pub(crate) fn bytes(size: Size) -> usize {
    let copies = size.options.saturating_mul(size.primaries).min(MOST_COPIED_COUNTS);
    size.bytes(
        if size.has_weights() { 88 } else { 56 },
        96,
        if size.has_weights() { 104 } else { 64 },
    )
    .saturating_add(8 * copies)
}

/// The item that can no longer be met.
#[derive(Clone, Copy)]
pub(crate) struct DeadEnd(pub usize);

/// A position to come back to.
#[derive(Clone, Copy)]
pub(crate) struct Savepoint {
    removed: u32,
    taken: u32,
    /// Where its counts start among the copies, if they were copied.
    copy: Option<u32>,
}

/// Options go in and out under the matrix's numbers. Items have the numbers of the [`Tables`].
pub(crate) struct Propagator {
    tables: Arc<Tables>,
    /// The set of live options, by their places.
    live: Vec<u64>,
    /// The primary items that need another option.
    needy: Vec<u64>,
    /// Per primary item, how many live options it can spare, plus `SATISFIED` if it needs none.
    spare: Vec<i32>,
    /// Per item, the options taken that have it.
    uses: Vec<u32>,
    /// The places of the options taken, in order.
    taken: Vec<u32>,
    /// The words of `live` that lost options, in order, each with the options that it lost.
    removed: Vec<(u32, u64)>,
    /// The copies of `spare` that savepoints have made, end to end.
    copies: Vec<i32>,
    /// The items that have nothing to spare and are not yet met; valid below `tight_end`.
    tight: Vec<u32>,
    tight_end: usize,
    sums: Sums,
    work: usize,
}

impl Propagator {
    /// The start, at which nothing is [propagated](Self::propagate) yet.
    pub fn new(tables: &Arc<Tables>) -> Self {
        let options = tables.numbers.len();
        let primaries = tables.primaries;
        let spare_of = |item: usize| {
            let size: u32 = tables.sets.get(item).iter().map(|(_, mask)| mask.count_ones()).sum();
            match tables.bounds[item].least {
                0 => SATISFIED + size as i32,
                least => size as i32 - least.min(size + 1) as i32,
            }
        };
        let spare = Vec::from_iter((0..primaries).map(spare_of));
        let is_tight = |&item: &u32| spare[item as usize] <= 0;
        let mut tight = Vec::from_iter((0..primaries as u32).filter(is_tight));
        let tight_end = tight.len();
        // An item falls to 0 at most once on a path, and one more place is always written.
        tight.resize(primaries + 1, 0);
        let mut start = Self {
            sums: Sums::new(&tables.weighted),
            live: set_of(options, |_| true),
            needy: set_of(primaries, |item| tables.bounds[item].least > 0),
            spare,
            uses: vec![0; tables.bounds.len()],
            taken: Vec::new(),
            removed: Vec::new(),
            copies: Vec::new(),
            tight,
            tight_end,
            work: options + 4 * tables.bounds.len(),
            tables: Arc::clone(tables),
        };
        start.mark_weighted_needy();
        start
    }

    pub fn is_live(&self, option: u32) -> bool {
        let place = self.tables.places[option as usize] as usize;
        self.live.get(place / 64).is_some_and(|word| word >> (place % 64) & 1 == 1)
    }

    /// The options that can still be taken.
    pub fn live(&self) -> impl Iterator<Item = u32> {
        members(self.live.iter().copied()).map(|place| self.tables.numbers[place])
    }

    /// The first of the [`live`](Self::live) options. The search for it counts as work.
    pub fn first_live(&mut self) -> Option<u32> {
        let word = self.live.iter().position(|&options| options != 0);
        self.work += word.unwrap_or(self.live.len()).saturating_sub(WORDS_IN_A_NODE);
        let word = word?;
        Some(self.tables.numbers[64 * word + self.live[word].trailing_zeros() as usize])
    }

    /// The live options as a set, in an order that depends only on the tables.
    pub fn live_words(&self) -> &[u64] {
        &self.live
    }

    pub fn live_options_of(&self, item: usize) -> impl Iterator<Item = u32> {
        let places = self.tables.sets.get(item).iter().flat_map(|&(word, mask)| {
            ones(self.live[word as usize] & mask).map(move |bit| 64 * word as usize + bit)
        });
        places.map(|place| self.tables.numbers[place])
    }

    pub fn taken(&self) -> impl Iterator<Item = u32> {
        self.taken_after(0)
    }

    /// The options taken, without the first `count`.
    pub fn taken_after(&self, count: usize) -> impl Iterator<Item = u32> {
        self.taken[count..].iter().map(|&place| self.tables.numbers[place as usize])
    }

    pub fn taken_count(&self) -> usize {
        self.taken.len()
    }

    /// How many of its live options a needy item can do without, at the most.
    pub fn spare(&self, item: usize) -> u32 {
        self.spare[item] as u32
    }

    /// How many more times a primary item must be covered, and how many it can be.
    pub fn need_and_room(&self, item: usize) -> (u32, u32) {
        if let Some(bounds) = self.tables.weighted.bounds(item) {
            return self.weighted_need_and_room(item, bounds);
        }
        let bounds = self.tables.bounds[item];
        let uses = self.uses[item];
        let need = bounds.least.saturating_sub(uses);
        let size =
            if need > 0 { self.spare[item] + need as i32 } else { self.spare[item] - SATISFIED };
        (need, (bounds.most - uses).min(size as u32))
    }

    /// The needy item for which `rank` of the item and its spare options is least; of equals, the
    /// first. The scan ends at a rank of `least` or less.
    #[inline]
    pub fn best_needy(&mut self, least: u32, rank: impl Fn(usize, u32) -> u32) -> Option<usize> {
        let mut best = u64::MAX;
        let mut scanned = 0;
        for (word, &items) in self.needy.iter().enumerate() {
            for item in ones(items).map(|bit| 64 * word + bit) {
                // The rank is above the item's number, so that one comparison keeps both.
                let rank = rank(item, self.spare[item] as u32);
                best = best.min(u64::from(rank) << 32 | item as u64);
            }
            scanned += items.count_ones() as usize;
            if scanned >= LONGEST_SCAN || best >> 32 <= u64::from(least) {
                break;
            }
        }
        self.work += scanned + self.needy.len() / 4;
        (best != u64::MAX).then_some(best as u32 as usize)
    }

    /// Adds a live option to the cover.
    pub fn take(&mut self, option: u32) {
        debug_assert!(self.is_live(option));
        self.take_place(self.tables.places[option as usize] as usize);
    }

    /// Rules an option out, if it is live.
    pub fn exclude(&mut self, option: u32) {
        if self.is_live(option) {
            let place = self.tables.places[option as usize];
            self.removal().remove(place / 64, 1 << (place % 64));
        }
    }

    /// Takes `forced` and rules out `forbidden`. Returns `false` if they conflict.
    pub fn impose(&mut self, forced: &[u32], forbidden: impl IntoIterator<Item = u32>) -> bool {
        for option in forbidden {
            self.exclude(option);
        }
        for &option in forced {
            if !self.is_live(option) {
                return false;
            }
            self.take(option);
        }
        true
    }

    /// Takes all options that are forced. After a dead end, only [`restore`](Self::restore) helps.
    pub fn propagate(&mut self) -> Result<(), DeadEnd> {
        self.propagate_counts()?;
        while self.take_forced_by_weight()? {
            self.propagate_counts()?;
        }
        Ok(())
    }

    /// Takes the options of every item that has none to spare.
    fn propagate_counts(&mut self) -> Result<(), DeadEnd> {
        let mut next = 0;
        let mut seen = 0;
        while next < self.tight_end {
            // A dead end is looked for first, since every take would be wasted.
            let mut fresh = self.tight[seen..self.tight_end].iter().map(|&item| item as usize);
            if let Some(item) = fresh.find(|&item| self.spare[item] < 0) {
                return Err(DeadEnd(item));
            }
            seen = self.tight_end;
            let item = self.tight[next] as usize;
            match self.spare[item] {
                ..0 => return Err(DeadEnd(item)),
                0 => self.take_place(self.first_live_place(item)),
                _ => next += 1,
            }
        }
        self.tight_end = 0;
        Ok(())
    }

    /// The present position, which must be propagated.
    pub fn save(&mut self) -> Savepoint {
        debug_assert_eq!(self.tight_end, 0);
        let start = self.copies.len();
        let is_copied = self.spare.len() <= MOST_COPIED_ITEMS && start <= MOST_COPIED_COUNTS;
        if is_copied {
            self.copies.extend_from_slice(&self.spare);
            self.work += self.spare.len() / 16;
        }
        let removed = self.removed.len() as u32;
        let taken = self.taken.len() as u32;
        Savepoint { removed, taken, copy: is_copied.then_some(start as u32) }
    }

    /// Goes back to a savepoint. Neither it nor any later savepoint can be used again.
    pub fn restore(&mut self, savepoint: Savepoint) {
        self.undo_weights(savepoint);
        self.undo_takes(savepoint.taken as usize);
        let tables = &*self.tables;
        for (word, options) in self.removed.drain(savepoint.removed as usize..) {
            self.live[word as usize] |= options;
            if savepoint.copy.is_some() {
                continue;
            }
            for bit in ones(options) {
                let items = tables.primaries_of.get(64 * word as usize + bit);
                for &item in items {
                    self.spare[item as usize] += 1;
                }
                self.work += 2 + items.len();
            }
        }
        if let Some(start) = savepoint.copy.map(|start| start as usize) {
            let length = self.spare.len();
            self.spare.copy_from_slice(&self.copies[start..][..length]);
            self.copies.truncate(start);
        }
        self.tight_end = 0;
    }

    /// Gives back the items of all options taken but the first `kept`.
    #[inline(always)]
    fn undo_takes(&mut self, kept: usize) {
        let tables = &*self.tables;
        for place in self.taken.drain(kept..).map(|place| place as usize) {
            for &(item, _) in tables.secondaries_of.get(place) {
                self.uses[item as usize] -= 1;
            }
            for item in tables.primaries_of.get(place).iter().map(|&item| item as usize) {
                let least = tables.bounds[item].least;
                if self.uses[item] == least {
                    self.needy[item / 64] |= 1 << (item % 64);
                    self.spare[item] -= SATISFIED;
                }
                self.spare[item] -= i32::from(self.uses[item] <= least);
                self.uses[item] -= 1;
            }
        }
    }

    /// The work since the last call.
    pub fn take_work(&mut self) -> usize {
        std::mem::take(&mut self.work)
    }

    fn first_live_place(&self, item: usize) -> usize {
        for &(word, mask) in self.tables.sets.get(item) {
            let options = self.live[word as usize] & mask;
            if options != 0 {
                return 64 * word as usize + options.trailing_zeros() as usize;
            }
        }
        unreachable!("a needy item with none to spare has an option")
    }

    fn take_place(&mut self, place: usize) {
        self.taken.push(place as u32);
        self.live[place / 64] ^= 1 << (place % 64);
        self.removed.push((place as u32 / 64, 1 << (place % 64)));
        for item in self.tables.primaries_of.get(place).iter().map(|&item| item as usize) {
            let least = self.tables.bounds[item].least;
            self.uses[item] += 1;
            // An option that was needed was not one to spare.
            self.spare[item] -= i32::from(self.uses[item] > least);
            if self.uses[item] == least {
                self.needy[item / 64] &= !(1 << (item % 64));
                self.spare[item] += SATISFIED;
            }
        }
        for &(item, _) in self.tables.secondaries_of.get(place) {
            self.uses[item as usize] += 1;
        }
        self.removal().remove_conflicts(place);
        self.add_weights(place);
    }

    #[inline(always)]
    fn removal(&mut self) -> Removal<'_> {
        let Self { tables, live, spare, uses, removed, tight, tight_end, work, .. } = self;
        Removal { tables, live, spare, uses, removed, tight, tight_end, work }
    }
}

fn set_of(length: usize, has: impl Fn(usize) -> bool) -> Vec<u64> {
    let mut set = vec![0; length.div_ceil(64)];
    for member in 0..length {
        set[member / 64] |= u64::from(has(member)) << (member % 64);
    }
    set
}
