//! The search in a free order: forced moves first, then the item with the fewest ways.
//!
//! What is left of a problem is its live options, and what its bounded items still need and allow.
//! That is the key, so two ways to the same subproblem meet in the cache whatever their order.

use std::sync::Arc;

use num_bigint::BigUint;

use super::UnitOptions;
use super::cache::Cache;
use super::fixed::NODES_PER_LIMIT_CHECK;
use super::sum::Sum;
use crate::cover::engines::counter::{Counter, Ranking};
use crate::cover::engines::propagator::{Propagator, Savepoint, Tables};
use crate::cover::engines::walk::Move;
use crate::cover::model::Bounds;
use crate::runtime::{Halted, Meter};

const WORK_PER_NODE: usize = 60;

/// A subproblem that is being counted.
struct Level {
    start: Savepoint,
    first_move: usize,
    /// The item whose options it tries, if any is needy.
    item: Option<usize>,
    /// The position before the option that is being tried, and its place among the moves. `None`
    /// once the last child is under way.
    branch: Option<(Savepoint, usize)>,
    sum: Sum,
}

pub(super) struct FreeOrderSearch {
    position: Propagator,
    cache: Arc<Cache>,
    /// The items whose state the live options do not show, each with the bits of its need and room.
    bounded: Vec<(usize, u32)>,
    key: Vec<u64>,
    levels: Vec<Level>,
    moves: Vec<Move>,
    /// The count, once there are no levels left.
    total: Sum,
    is_done: bool,
    limit: Option<u64>,
}

pub(super) fn key_words(tables: &Tables) -> usize {
    let mut key = vec![0; tables.words()];
    pack(bounded_items(tables).map(|(_, bits)| (0, 2 * bits)), &mut key);
    key.len()
}

fn bounded_items(tables: &Tables) -> impl Iterator<Item = (usize, u32)> {
    let bounded = (0..tables.primaries()).filter(|&item| tables.bounds(item) != Bounds::ONCE);
    bounded.map(|item| (item, tables.bounds(item).most.max(1).ilog2() + 1))
}

/// Appends values of the given numbers of bits.
fn pack(values: impl Iterator<Item = (u64, u32)>, key: &mut Vec<u64>) {
    let mut free_bits = 0;
    for (value, bits) in values {
        if free_bits < bits {
            key.push(0);
            free_bits = u64::BITS;
        }
        free_bits -= bits;
        *key.last_mut().expect("one was pushed") |= value << free_bits;
    }
}

impl FreeOrderSearch {
    pub fn new(
        tables: &Arc<Tables>,
        cache: &Arc<Cache>,
        confines: Option<UnitOptions<'_>>,
        limit: Option<u64>,
    ) -> Self {
        let mut position = Propagator::new(tables);
        let is_consistent = match confines {
            Some(confines) => position.impose(confines.forced, confines.forbidden.iter().copied()),
            None => true,
        };
        let is_possible = is_consistent && position.propagate().is_ok();
        Self {
            position,
            cache: Arc::clone(cache),
            bounded: bounded_items(tables).collect(),
            key: Vec::new(),
            levels: Vec::new(),
            moves: Vec::new(),
            total: Sum::default(),
            is_done: !is_possible,
            limit,
        }
    }

    /// A search of the whole problem, without a limit.
    pub fn of_whole(tables: &Arc<Tables>, cache: &Arc<Cache>) -> Self {
        Self::new(tables, cache, None, None)
    }

    /// The sum that the count of the present position is added to.
    fn parent_sum(&mut self) -> &mut Sum {
        match self.levels.last_mut() {
            Some(parent) => &mut parent.sum,
            None => &mut self.total,
        }
    }

    fn is_needy(&self, item: usize) -> bool {
        let (need, _) = self.position.need_and_room(item);
        need > 0
    }

    fn make_key(&mut self) {
        self.key.clear();
        self.key.extend_from_slice(self.position.live_words());
        let state = |&(item, bits): &(usize, u32)| {
            let (need, room) = self.position.need_and_room(item);
            (u64::from(need) << bits | u64::from(room), 2 * bits)
        };
        pack(self.bounded.iter().map(state), &mut self.key);
    }

    /// Adds the present position's count to its parent if that is known, or else starts a level for
    /// it. Returns whether the cache knew it.
    fn visit(&mut self) -> bool {
        self.make_key();
        let sum = self.levels.last_mut().map_or(&mut self.total, |parent| &mut parent.sum);
        if self.cache.add_to(sum, 0, &self.key) {
            return true;
        }
        let item = self.tightest_item();
        if item.is_none() && self.position.live().next().is_none() {
            self.parent_sum().add_small(1);
            return false;
        }
        let start = self.position.save();
        let first_move = self.moves.len();
        self.levels.push(Level { start, first_move, item, branch: None, sum: Sum::default() });
        false
    }

    /// The needy item with the fewest options to spare. Ties go to the first in the order of the
    /// sweep, which keeps the decided part in one piece.
    fn tightest_item(&mut self) -> Option<usize> {
        self.position.best_needy(1, |_, spare| spare)
    }

    /// The first live option of an item, or of all if no item is needy.
    fn first_option(&self, item: Option<usize>) -> Option<u32> {
        match item {
            Some(item) => self.position.live_options_of(item).next(),
            None => self.position.live().next(),
        }
    }

    /// Takes the next option of the top level. Returns `false` at a dead end.
    fn branch(&mut self, item: Option<usize>) -> bool {
        let option = self.first_option(item).expect("a level has an option to try");
        let left = item.map_or(1, |item| self.position.spare(item));
        let level = self.levels.last_mut().expect("a level is open");
        level.branch = Some((self.position.save(), self.moves.len()));
        self.moves.push(Move::Take { option, left });
        self.position.take(option);
        self.position.propagate().is_ok()
    }

    /// Goes on to the next position to visit. Returns `false` if there is none.
    fn move_on(&mut self) -> bool {
        while let Some(level) = self.levels.last_mut() {
            let item = level.item;
            if let Some((before, index)) = level.branch.take() {
                let option = self.moves[index].option();
                self.moves[index] = Move::Exclude(option);
                debug_assert_eq!(self.moves.len(), index + 1);
                self.position.restore(before);
                self.position.exclude(option);
                if self.position.propagate().is_ok() {
                    // Staying with one item makes fewer positions that could never come up again.
                    let is_needy = item.is_some_and(|item| self.is_needy(item));
                    if !is_needy || self.branch(item) {
                        return true;
                    }
                }
            } else if let Some(level) = self.levels.pop() {
                self.position.restore(level.start);
                self.moves.truncate(level.first_move);
                self.make_key();
                self.cache.insert(0, &self.key, &level.sum);
                self.parent_sum().add(&level.sum);
            }
        }
        false
    }
}

impl Counter for FreeOrderSearch {
    fn run(&mut self, meter: &mut Meter) -> bool {
        let mut hits = 0;
        let mut misses = 0;
        let mut until_check = NODES_PER_LIMIT_CHECK;
        let work = WORK_PER_NODE + 2 * (self.cache.work_per_access() + 3 * self.bounded.len());
        while !self.is_done {
            let position_work = self.position.take_work();
            if meter.busy(work + position_work).is_err() || !meter.tick() {
                break;
            }
            let depth = self.levels.len();
            let was_cached = self.visit();
            if was_cached {
                hits += 1;
            } else {
                misses += 1;
            }
            let goes_deeper = self.levels.len() > depth && self.branch(self.levels[depth].item);
            if !goes_deeper {
                self.is_done = !self.move_on();
            }
            until_check -= 1;
            if until_check == 0 {
                until_check = NODES_PER_LIMIT_CHECK.max(self.levels.len());
                self.is_done |= self.limit.is_some_and(|most| self.found() >= most.into());
            }
        }
        self.cache.note(hits, misses);
        self.is_done
    }

    fn found(&self) -> BigUint {
        Sum::total(self.levels.iter().map(|level| &level.sum).chain([&self.total]))
    }

    fn trail(&self) -> Option<Vec<Move>> {
        Some(self.moves.clone())
    }
}

impl Ranking for FreeOrderSearch {
    fn cover_at(&mut self, mut rank: BigUint, meter: &mut Meter) -> Result<Vec<u32>, Halted> {
        let start = self.position.save();
        let mut item = None;
        // The choices are those of the count, so that the cache knows what each choice leaves.
        loop {
            if !item.is_some_and(|item| self.is_needy(item)) {
                item = self.tightest_item();
            }
            let Some(option) = self.first_option(item) else { break };
            let before = self.position.save();
            self.position.take(option);
            self.total = Sum::default();
            self.is_done = self.position.propagate().is_err();
            if !self.run(meter) {
                return Err(Halted);
            } else if rank < self.total.value() {
                item = None;
                continue;
            }
            rank -= self.total.value();
            self.position.restore(before);
            self.position.exclude(option);
            let propagated = self.position.propagate();
            debug_assert!(propagated.is_ok(), "the rank is that of a cover");
        }
        let cover = self.position.taken().collect();
        self.position.restore(start);
        Ok(cover)
    }
}
