//! Counts solutions without meeting them all.
//!
//! Two things spare most of the tree. Partial grids that differ only by a swap of digits leave the
//! same open cells with the same candidates, so recent counts are remembered. And where every open
//! cell has two candidates, each digit has two places in every house, so taking the other candidate
//! everywhere turns one solution into another: both sides of a guess have the same count.

use fearless_simd::prelude::*;
use fearless_simd::u32x8;

use super::board::{BandBoard, Status};
use super::guess::{self, CellChoice};
use super::{THRASH_DEAD_ENDS, load};
use crate::runtime::{Meter, Vectorized};
use crate::sudoku::model::Puzzle;

/// The base-2 logarithm of the number of counts that are remembered.
const MEMORY_BITS: u32 = 8;

/// How a count has ended.
pub(crate) enum CountEnd {
    /// These are all the solutions, or as many as the limit.
    Complete(u64),
    /// The meter or the depth has ended the count after this many solutions.
    Paused(u64),
    /// The count has met `THRASH_DEAD_ENDS` dead ends in a row.
    Thrashed,
}

/// A count of the solutions of a standard puzzle.
pub(crate) struct Counter<'a> {
    pub puzzle: &'a Puzzle,
    pub limit: u64,
    /// The count pauses at a solution that lies under more guesses than this, which promises many.
    pub deepest: usize,
    pub meter: &'a mut Meter,
}

/// A stalled board whose solutions are being counted.
struct Level<S: Simd> {
    /// The open cells, under which the count is remembered.
    open: BandBoard<S>,
    /// The hash of `open`.
    slot: usize,
    /// The other side of the guess.
    rest: BandBoard<S>,
    /// Whether `rest` has still to be counted.
    is_rest_pending: bool,
    /// How many solutions each one of this board stands for, as a power of two.
    doublings: u32,
    found_before: u64,
}

impl Vectorized for Counter<'_> {
    type Output = CountEnd;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Self::Output {
        let mut board = BandBoard::new(simd, &load(self.puzzle));
        let mut levels: Vec<Level<S>> = Vec::with_capacity(24);
        let mut memory = RecentCounts::new();
        let mut found = 0u64;
        let mut doublings = 0;
        let mut dead_ends = 0;
        while found < self.limit {
            if !self.meter.tick() {
                return CountEnd::Paused(found);
            }
            let count = match board.propagate(simd) {
                Status::Dead if dead_ends == THRASH_DEAD_ENDS => return CountEnd::Thrashed,
                Status::Dead => 0,
                Status::Solved if levels.len() > self.deepest => {
                    return CountEnd::Paused(found + (1 << doublings));
                }
                Status::Solved => 1,
                Status::Stalled => {
                    let (open, has_only_pairs) = board.open_part(simd);
                    let slot = hash(simd, &open);
                    if let Some(count) = memory.get(slot, &open) {
                        count
                    } else {
                        self.meter.stats.guesses += 1;
                        let rest = guess::split(simd, &mut board, CellChoice::First);
                        // With only pairs left, the first side counts twice and the other is skipped.
                        levels.push(Level {
                            open,
                            slot,
                            rest,
                            is_rest_pending: !has_only_pairs,
                            doublings,
                            found_before: found,
                        });
                        doublings += u32::from(has_only_pairs);
                        continue;
                    }
                }
            };
            dead_ends = if count == 0 { (dead_ends + 1).min(THRASH_DEAD_ENDS) } else { 0 };
            found = found.saturating_add(count << doublings);
            // Go back to the last guess with a side left, and remember the counts on the way.
            loop {
                let Some(level) = levels.last_mut() else { return CountEnd::Complete(found) };
                doublings = level.doublings;
                if level.is_rest_pending {
                    level.is_rest_pending = false;
                    board = level.rest;
                    break;
                }
                let level_count = (found - level.found_before) >> doublings;
                memory.insert(level.slot, level.open, level_count);
                levels.pop();
            }
        }
        CountEnd::Complete(found)
    }
}

/// The counts of recent boards, in a hash table where a new entry replaces an old one.
struct RecentCounts<S: Simd> {
    /// For each hash, an index into `entries`, or `u16::MAX` if there is no entry.
    slots: [u16; 1 << MEMORY_BITS],
    /// This list grows as needed, so that a small count clears little memory.
    entries: Vec<(BandBoard<S>, u64)>,
}

impl<S: Simd> RecentCounts<S> {
    #[inline(always)]
    fn new() -> Self {
        Self { slots: [u16::MAX; 1 << MEMORY_BITS], entries: Vec::new() }
    }

    #[inline(always)]
    fn get(&self, slot: usize, open: &BandBoard<S>) -> Option<u64> {
        let (known, count) = self.entries.get(usize::from(self.slots[slot]))?;
        if is_same(known, open) { Some(*count) } else { None }
    }

    #[inline(always)]
    fn insert(&mut self, slot: usize, open: BandBoard<S>, count: u64) {
        if let Some(entry) = self.entries.get_mut(usize::from(self.slots[slot])) {
            *entry = (open, count);
        } else {
            self.slots[slot] = self.entries.len() as u16;
            self.entries.push((open, count));
        }
    }
}

/// A hash of `MEMORY_BITS` bits.
#[inline(always)]
fn hash<S: Simd>(simd: S, board: &BandBoard<S>) -> usize {
    let [first, second, third, fourth, fifth] = board.vectors;
    let odd = [0x9e37_79b1, 0x85eb_ca6b, 0xc2b2_ae35, 1, 0x27d4_eb2f, 0x1656_67b1, 0xd3a2_646d, 1];
    let folded = first + (second << 1) + (third << 2) + (fourth << 3) + (fifth << 4);
    let mixed = folded * u32x8::from_slice(simd, &odd);
    (mixed.reduce_sum() >> (32 - MEMORY_BITS)) as usize
}

#[inline(always)]
fn is_same<S: Simd>(left: &BandBoard<S>, right: &BandBoard<S>) -> bool {
    let mut changes = left.vectors[0] ^ right.vectors[0];
    for index in 1..5 {
        changes |= left.vectors[index] ^ right.vectors[index];
    }
    changes.simd_eq(0).all_true()
}
