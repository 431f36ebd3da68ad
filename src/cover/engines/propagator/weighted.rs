//! The items towards which some option counts several times.
//!
//! Counting options says little of such an item, so it keeps the sum of the weights that are taken. A
//! take removes the options for which the item has no room left. Once the counts are propagated, each
//! weighted item that has lost an option is scanned, and takes those that it cannot do without. While
//! it is needy, the counts treat it as an item that needs one more option.

use fixedbitset::FixedBitSet;

use super::{DeadEnd, Propagator, SATISFIED, Savepoint};
use crate::cover::model::{Bounds, Lists, Matrix};
use crate::runtime::{Halted, Meter, ones};

/// An entry of a weighted item, as the item or the option lists it.
#[derive(Clone, Copy, Default)]
struct Weighted {
    item: u32,
    place: u32,
    weight: u32,
}

/// The tables of the weighted items. All are empty if there is none.
#[derive(Default)]
pub(super) struct WeightedItems {
    /// Per primary item, its bounds if it is weighted.
    bounds: Vec<Option<Bounds>>,
    /// Per primary item, the heaviest first.
    of_item: Lists<Weighted>,
    of_place: Lists<Weighted>,
}

impl WeightedItems {
    /// `ranks` has the number of each item in the tables, and `options` the option at each place.
    pub fn new(
        matrix: &Matrix,
        ranks: &[u32],
        options: &[u32],
        meter: &mut Meter,
    ) -> Result<Self, Halted> {
        if !matrix.has_weights() {
            return Ok(Self::default());
        }
        let mut bounds = vec![None; matrix.primaries];
        for (item, heaviest) in matrix.heaviest_weights().into_iter().enumerate() {
            if heaviest > 1 {
                bounds[ranks[item] as usize] = Some(matrix.bounds(item));
            }
        }
        let mut of_place = Lists::default();
        for (place, &option) in (0..).zip(options) {
            meter.busy(20 * matrix.items_of(option as usize).len())?;
            for (item, weight) in matrix.weights_of(option as usize) {
                let item = ranks[item as usize];
                if bounds.get(item as usize).is_some_and(Option::is_some) {
                    of_place.push(Weighted { item, place, weight });
                }
            }
            of_place.end_list();
        }
        let mut entries = of_place.values().to_vec();
        entries.sort_by_key(|entry| std::cmp::Reverse(entry.weight));
        let by_item = || entries.iter().map(|&entry| (entry.item as usize, entry));
        let of_item = Lists::grouped(matrix.primaries, meter, by_item)?;
        Ok(Self { bounds, of_item, of_place })
    }

    #[inline]
    fn is_empty(&self) -> bool {
        self.bounds.is_empty()
    }

    pub fn items(&self) -> impl Iterator<Item = usize> {
        (0..self.bounds.len()).filter(|&item| self.bounds[item].is_some())
    }

    #[inline]
    pub fn bounds(&self, item: usize) -> Option<Bounds> {
        *self.bounds.get(item)?
    }
}

/// What a position keeps of the weighted items.
pub(super) struct Sums {
    /// Per primary item, the sum of the weights that are taken.
    taken: Vec<u32>,
    /// The items that are to be scanned.
    pending: Vec<usize>,
    is_pending: FixedBitSet,
    /// How many of the position's removals have been looked through for such items.
    removals_seen: usize,
}

impl Sums {
    pub fn new(weighted: &WeightedItems) -> Self {
        let primaries = weighted.bounds.len();
        let mut is_pending = FixedBitSet::with_capacity(primaries);
        is_pending.extend(weighted.items());
        let pending = weighted.items().collect();
        Self { taken: vec![0; primaries], pending, is_pending, removals_seen: 0 }
    }
}

impl Propagator {
    fn is_live_place(&self, place: u32) -> bool {
        self.live[place as usize / 64] >> (place % 64) & 1 == 1
    }

    fn weighted_bounds(&self, item: usize) -> Bounds {
        self.tables.weighted.bounds(item).expect("only weighted items have weighted entries")
    }

    fn set_needy(&mut self, item: usize) {
        self.needy[item / 64] |= 1 << (item % 64);
        self.spare[item] -= SATISFIED + 1;
    }

    fn set_satisfied(&mut self, item: usize) {
        self.needy[item / 64] &= !(1 << (item % 64));
        self.spare[item] += SATISFIED + 1;
    }

    /// Completes the start of a search.
    pub(super) fn mark_weighted_needy(&mut self) {
        for item in self.sums.pending.clone() {
            if self.weighted_bounds(item).least > 0 {
                self.set_needy(item);
            }
        }
    }

    /// The sum of the weights of an item's live options.
    fn supply(&self, item: usize) -> u64 {
        let entries = self.tables.weighted.of_item.get(item).iter();
        entries
            .map(|entry| u64::from(entry.weight) * u64::from(self.is_live_place(entry.place)))
            .sum()
    }

    pub(super) fn weighted_need_and_room(&self, item: usize, bounds: Bounds) -> (u32, u32) {
        let taken = self.sums.taken[item];
        let room = u64::from(bounds.most - taken).min(self.supply(item));
        (bounds.least.saturating_sub(taken), room as u32)
    }

    /// Counts an option that was just taken, and removes those that no longer fit.
    #[inline]
    pub(super) fn add_weights(&mut self, place: usize) {
        if self.tables.weighted.is_empty() {
            return;
        }
        for index in 0..self.tables.weighted.of_place.get(place).len() {
            let Weighted { item, weight, .. } = self.tables.weighted.of_place.get(place)[index];
            let item = item as usize;
            let bounds = self.weighted_bounds(item);
            let before = self.sums.taken[item];
            self.sums.taken[item] = before + weight;
            if before < bounds.least && before + weight >= bounds.least {
                self.set_satisfied(item);
            }
            self.remove_heavier(item, bounds.most - (before + weight));
        }
    }

    fn remove_heavier(&mut self, item: usize, room: u32) {
        for index in 0..self.tables.weighted.of_item.get(item).len() {
            let Weighted { place, weight, .. } = self.tables.weighted.of_item.get(item)[index];
            self.work += 2;
            if weight <= room {
                return;
            }
            if self.is_live_place(place) {
                self.removal().remove(place / 64, 1 << (place % 64));
            }
        }
    }

    /// Takes back the weights of the options that were taken since a savepoint.
    #[inline]
    pub(super) fn undo_weights(&mut self, savepoint: Savepoint) {
        if self.tables.weighted.is_empty() {
            return;
        }
        for taken in savepoint.taken as usize..self.taken.len() {
            let place = self.taken[taken] as usize;
            for index in 0..self.tables.weighted.of_place.get(place).len() {
                let Weighted { item, weight, .. } = self.tables.weighted.of_place.get(place)[index];
                let item = item as usize;
                let least = self.weighted_bounds(item).least;
                let before = self.sums.taken[item];
                self.sums.taken[item] = before - weight;
                if before >= least && before - weight < least {
                    self.set_needy(item);
                }
            }
        }
        for item in self.sums.pending.drain(..) {
            self.sums.is_pending.remove(item);
        }
        self.sums.removals_seen = savepoint.removed as usize;
    }

    /// Scans the weighted items that have changed, until one takes an option. Returns whether one has.
    #[inline]
    pub(super) fn take_forced_by_weight(&mut self) -> Result<bool, DeadEnd> {
        if self.tables.weighted.is_empty() {
            return Ok(false);
        }
        self.note_changed_items();
        while let Some(item) = self.sums.pending.pop() {
            self.sums.is_pending.remove(item);
            let need = self.weighted_bounds(item).least.saturating_sub(self.sums.taken[item]);
            if need == 0 {
                continue;
            }
            let entries = self.tables.weighted.of_item.get(item);
            self.work += 10 + 2 * entries.len();
            let surplus = self.supply(item).checked_sub(need.into()).ok_or(DeadEnd(item))?;
            let heaviest = entries.iter().find(|entry| self.is_live_place(entry.place));
            if let Some(&Weighted { place, weight, .. }) = heaviest
                && u64::from(weight) > surplus
            {
                self.take_place(place as usize);
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn note_changed_items(&mut self) {
        for &(word, options) in &self.removed[self.sums.removals_seen..] {
            for bit in ones(options) {
                let entries = self.tables.weighted.of_place.get(64 * word as usize + bit);
                self.work += 2 + 2 * entries.len();
                for item in entries.iter().map(|entry| entry.item as usize) {
                    let was_pending = self.sums.is_pending.put(item);
                    if !was_pending {
                        self.sums.pending.push(item);
                    }
                }
            }
        }
        self.sums.removals_seen = self.removed.len();
    }
}
