//! A partial cover under bounds, changed one option at a time.
//!
//! A primary item is *needy* while it is covered less often than its lower bound. An item is *weighted*
//! if some option counts several times towards it. Its options are then scanned to tell what it allows.

use super::links::{LONGEST_SCAN, Links, Mark};
use crate::cover::model::Matrix;
use crate::runtime::{Halted, Meter};

/// What a search should do next.
pub(crate) enum Next {
    /// The options taken are a cover, and no other can be added.
    Solved,
    DeadEnd,
    /// Decide on the first option of this item.
    Item(u32),
}

pub(crate) struct PartialCover {
    pub(super) links: Links,
    /// Per primary item, how many more times it may be covered.
    room: Vec<u32>,
    /// Per primary item, its upper bound less its lower bound.
    slack: Vec<u32>,
    /// Per primary item, its largest weight; or empty if no item is weighted.
    heaviest: Vec<u32>,
    /// Per item, whether it is secondary and an option that was taken has it.
    is_used: Vec<bool>,
    /// A node of each option that was taken.
    taken: Vec<u32>,
    /// How many items the last call of `choose` looked at, up to the longest scan.
    last_scan: usize,
}

/// A state to come back to.
#[derive(Clone, Copy)]
pub(crate) struct Savepoint {
    links: Mark,
    taken: u32,
}

impl PartialCover {
    /// Each item offers its options in the order given. All must [fit](Matrix::fits).
    pub fn new(
        matrix: &Matrix,
        options: impl Iterator<Item = usize>,
        meter: &mut Meter,
    ) -> Result<Self, Halted> {
        debug_assert!(!matrix.has_misfits());
        let bounds = (0..matrix.primaries).map(|item| matrix.bounds(item));
        Ok(Self {
            links: Links::new(matrix, options, meter)?,
            heaviest: if matrix.has_weights() { matrix.heaviest_weights() } else { Vec::new() },
            room: bounds.clone().map(|bounds| bounds.most).collect(),
            slack: bounds.map(|bounds| bounds.most - bounds.least).collect(),
            is_used: vec![false; matrix.items],
            taken: Vec::new(),
            last_scan: 0,
        })
    }

    #[inline]
    fn is_weighted(&self, item: u32) -> bool {
        self.heaviest.get(item as usize).is_some_and(|&heaviest| heaviest > 1)
    }

    /// How many more times an item must be covered.
    #[inline]
    fn shortfall(&self, item: u32) -> u32 {
        self.room[item as usize].saturating_sub(self.slack[item as usize])
    }

    /// How many more options an item must take, at the least.
    #[inline]
    pub fn need(&self, item: u32) -> u32 {
        match self.heaviest.get(item as usize) {
            None => self.shortfall(item),
            Some(&heaviest) => self.shortfall(item).div_ceil(heaviest),
        }
    }

    /// How many of an open item's options could be the next that it takes, with one more for
    /// taking none if it may.
    #[inline]
    pub fn ways(&self, item: u32) -> u32 {
        if self.is_weighted(item) {
            return self.weighted_ways(item);
        }
        (self.links.size(item) + 1).saturating_sub(self.shortfall(item))
    }

    /// An option can be the next only if it and those after it are heavy enough together.
    fn weighted_ways(&self, item: u32) -> u32 {
        let shortfall = u64::from(self.shortfall(item));
        if shortfall == 0 {
            return self.links.size(item) + 1;
        }
        let weights = || self.links.nodes_of(item).map(|node| u64::from(self.links.weight(node)));
        let mut supply: u64 = weights().sum();
        let mut ways = 0;
        for weight in weights() {
            if supply < shortfall {
                break;
            }
            supply -= weight;
            ways += 1;
        }
        ways
    }

    /// Finds the needy item with the fewest ways on or, if none is needy, any with an option.
    pub fn choose(&mut self) -> Next {
        let mut best = Next::Solved;
        let mut fewest = u32::MAX;
        let mut scanned = 0;
        let mut weighed = 0;
        for item in self.links.open_items() {
            if scanned >= LONGEST_SCAN && fewest < u32::MAX {
                break;
            }
            scanned += 1;
            if self.is_weighted(item) {
                weighed += self.links.size(item) as usize;
            }
            let ways = match self.shortfall(item) {
                0 if self.links.size(item) == 0 => continue,
                // An item that is not needy comes after all needy ones.
                0 => u32::MAX - 1,
                _ => self.ways(item),
            };
            if ways == 0 {
                best = Next::DeadEnd;
                break;
            } else if ways < fewest {
                best = Next::Item(item);
                fewest = ways;
                if ways == 1 {
                    break;
                }
            }
        }
        self.last_scan = scanned.min(LONGEST_SCAN);
        self.links.note_passed(scanned - self.last_scan + 2 * weighed);
        best
    }

    /// The work since the last call. Under bounds a scan may end at once or pass many idle items, so
    /// it is charged at its real length.
    pub fn take_work(&mut self) -> u64 {
        self.links.take_work_with_scan(self.last_scan)
    }

    /// Whether a secondary item without colours is in no option that is taken or live.
    pub fn stays_unused(&self, item: u32) -> bool {
        !self.is_used[item as usize] && self.links.down(item) == item
    }

    /// The node of an item's first option, which must exist.
    pub fn first_node(&self, item: u32) -> u32 {
        self.links.down(item)
    }

    pub fn option(&self, node: u32) -> u32 {
        self.links.option(node)
    }

    /// Rules out the option that this node is in.
    pub fn exclude(&mut self, node: u32) {
        self.links.hide(node);
    }

    /// Adds to the cover an option that was just excluded.
    pub fn take(&mut self, chosen: u32) {
        self.taken.push(chosen);
        let mut node = chosen;
        loop {
            self.use_item_of(node);
            node = self.links.next(node);
            if node == chosen {
                break;
            }
        }
    }

    /// Counts one use of a node's item, and hides the options that this use rules out.
    #[inline(always)]
    fn use_item_of(&mut self, node: u32) {
        let item = self.links.item(node);
        let Some(room) = self.room.get_mut(item as usize) else {
            // The item is secondary.
            self.is_used[item as usize] = true;
            self.links.commit(node);
            return;
        };
        *room -= self.links.weight(node);
        if *room == 0 {
            self.links.close(item);
            self.links.cover(item);
            return;
        }
        if self.heaviest.get(item as usize).is_some_and(|heaviest| heaviest > room) {
            self.exclude_too_heavy(item);
        }
        if self.links.size(item) == 0 && self.shortfall(item) == 0 {
            // The item needs no option and has none, so it would only lengthen every scan.
            self.links.close(item);
        }
    }

    /// Rules out the options for which an item has no room left.
    fn exclude_too_heavy(&mut self, item: u32) {
        self.links.note_passed(self.links.size(item) as usize);
        let mut node = self.links.down(item);
        while node != item {
            if self.links.weight(node) > self.room[item as usize] {
                self.links.hide(node);
            }
            node = self.links.down(node);
        }
    }

    /// Goes down one of an item's [`ways`](Self::ways): skips that many options, and takes the next.
    pub fn follow(&mut self, item: u32, way: u32) {
        for _ in 0..way {
            self.exclude(self.first_node(item));
        }
        if self.links.size(item) > 0 {
            let node = self.first_node(item);
            self.exclude(node);
            self.take(node);
        }
    }

    /// The options in the cover, in the order that they were taken.
    pub fn taken(&self) -> impl Iterator<Item = u32> {
        self.taken.iter().map(|&node| self.option(node))
    }

    pub fn save(&self) -> Savepoint {
        Savepoint { links: self.links.mark(), taken: self.taken.len() as u32 }
    }

    /// Undoes all that was taken or excluded since a savepoint.
    pub fn restore(&mut self, savepoint: Savepoint) {
        self.links.restore(savepoint.links);
        for chosen in self.taken.drain(savepoint.taken as usize..) {
            for node in self.links.nodes_with(chosen) {
                let item = self.links.item(node);
                match self.room.get_mut(item as usize) {
                    Some(room) => *room += self.links.weight(node),
                    None => self.is_used[item as usize] = false,
                }
            }
        }
    }
}
