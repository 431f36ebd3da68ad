//! Counts solutions without meeting them all.
//!
//! Two things spare most of the tree. Partial grids that differ only by a swap of digits leave the
//! same open cells with the same candidates, so recent counts are remembered. And where every open
//! cell has two candidates, each digit has two places in every unit, so taking the other candidate
//! everywhere turns one solution into another: both sides of a guess have the same count.

use fearless_simd::prelude::*;
use fearless_simd::u32x8;

use super::board::{Board, Status};
use super::{THRASH_DEAD_ENDS, guess, load};
use crate::runtime::{Meter, Vectorized};
use crate::sudoku::model::Puzzle;

/// The base-2 logarithm of the number of counts that are remembered.
const MEMORY_BITS: u32 = 8;

pub(crate) enum Counted {
    /// These are all the solutions, or as many as the limit.
    Complete(u64),
    /// The meter or the depth has ended it after this many.
    Paused(u64),
    Thrashed,
}

/// A count of the solutions of a standard puzzle.
pub(crate) struct Counter<'a> {
    pub puzzle: &'a Puzzle,
    pub limit: u64,
    /// It pauses at a solution that lies under more guesses than this, which promises many.
    pub deepest: usize,
    pub meter: &'a mut Meter,
}

/// A stalled board whose solutions are being counted.
struct Level<S: Simd> {
    open: Board<S>,
    slot: usize,
    /// The other side of the guess, until it is taken up.
    rest: Board<S>,
    is_first_side: bool,
    /// How many solutions each one of this board stands for, as a power of two.
    doublings: u32,
    found_before: u64,
}

impl Vectorized for Counter<'_> {
    type Output = Counted;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Self::Output {
        let mut board = Board::new(simd, &load(self.puzzle, None));
        let mut levels: Vec<Level<S>> = Vec::with_capacity(24);
        // Slots lead into a list that grows as needed, so that a small count clears little memory.
        let mut slots = [u16::MAX; 1 << MEMORY_BITS];
        let mut known = Vec::<(Board<S>, u64)>::new();
        let mut found = 0u64;
        let mut doublings = 0;
        let mut dead_ends = 0;
        while found < self.limit {
            if !self.meter.tick() {
                return Counted::Paused(found);
            }
            let count = match board.propagate(simd) {
                Status::Dead if dead_ends == THRASH_DEAD_ENDS => return Counted::Thrashed,
                Status::Dead => 0,
                Status::Solved if levels.len() > self.deepest => {
                    return Counted::Paused(found + (1 << doublings));
                }
                Status::Solved => 1,
                Status::Stalled => {
                    let (open, has_only_pairs) = board.open_part(simd);
                    let slot = hash(simd, &open);
                    match known.get(usize::from(slots[slot])) {
                        Some((other, count)) if is_same(other, &open) => *count,
                        _ => {
                            self.meter.stats.guesses += 1;
                            let rest = guess::split(simd, &mut board, false);
                            levels.push(Level {
                                open,
                                slot,
                                rest,
                                is_first_side: !has_only_pairs,
                                doublings,
                                found_before: found,
                            });
                            doublings += u32::from(has_only_pairs);
                            continue;
                        }
                    }
                }
            };
            dead_ends = if count == 0 { dead_ends + 1 } else { 0 }.min(THRASH_DEAD_ENDS);
            found = found.saturating_add(count << doublings);
            loop {
                let Some(level) = levels.last_mut() else { return Counted::Complete(found) };
                doublings = level.doublings;
                if std::mem::take(&mut level.is_first_side) {
                    board = level.rest;
                    break;
                }
                let entry = (level.open, (found - level.found_before) >> doublings);
                match known.get_mut(usize::from(slots[level.slot])) {
                    Some(old) => *old = entry,
                    None => {
                        slots[level.slot] = known.len() as u16;
                        known.push(entry);
                    }
                }
                levels.pop();
            }
        }
        Counted::Complete(found)
    }
}

#[inline(always)]
fn hash<S: Simd>(simd: S, board: &Board<S>) -> usize {
    let [a, b, c, d, e] = board.0;
    let odd = [0x9e37_79b1, 0x85eb_ca6b, 0xc2b2_ae35, 1, 0x27d4_eb2f, 0x1656_67b1, 0xd3a2_646d, 1];
    let mixed = (a + (b << 1) + (c << 2) + (d << 3) + (e << 4)) * u32x8::from_slice(simd, &odd);
    (mixed.reduce_sum() >> (32 - MEMORY_BITS)) as usize
}

#[inline(always)]
fn is_same<S: Simd>(one: &Board<S>, other: &Board<S>) -> bool {
    let mut changes = one.0[0] ^ other.0[0];
    for index in 1..5 {
        changes |= one.0[index] ^ other.0[index];
    }
    changes.simd_eq(0).all_true()
}
