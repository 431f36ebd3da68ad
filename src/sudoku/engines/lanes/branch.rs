//! Chooses the guess in one stalled grid, for a tree too narrow to [score](super::score) a whole board.
//!
//! The best cell has two candidates and does much in *both* branches, so its score is the
//! product, over its digits, of what placing that digit takes from its peers.

use fearless_simd::prelude::*;
use fearless_simd::{i8x32, i16x16, u8x32, u16x16};

use super::grid::{Guess, LaneGrid};
use crate::sudoku::grid::nine::{ALL, Cells, PEERS};

/// The positions of the lowest and the highest bit of each set.
static ENDS: [[u8; 2]; 512] = {
    let mut ends = [[0; 2]; 512];
    let mut set = 1usize;
    while set < 512 {
        ends[set] = [set.trailing_zeros() as u8, set.ilog2() as u8];
        set += 1;
    }
    ends
};

/// Scoring costs as much as a round of propagation, and pays only in a tree of some size. Until
/// a search has met this many dead ends, it takes the first cell with two candidates.
const DEAD_ENDS_BEFORE_SCORING: u64 = 2;

/// Each dead end lets a search score this many more cells for a guess.
const CELLS_PER_DEAD_END: u64 = 4;

/// A cell with several candidates, and the one to try first. Only a grid that breaks the rules can
/// stall without one.
#[inline(always)]
pub(super) fn choose<S: Simd>(simd: S, grid: &LaneGrid, dead_ends: u64) -> Option<Guess> {
    let pairs = with_at_most::<S, 2>(simd, grid);
    if pairs != 0 && dead_ends < DEAD_ENDS_BEFORE_SCORING {
        return first_of(pairs, grid);
    }
    let mut choices = pairs;
    if choices == 0 {
        choices = with_at_most::<S, 3>(simd, grid);
    }
    if choices == 0 {
        choices = with_at_most::<S, 9>(simd, grid);
    }
    let most = CELLS_PER_DEAD_END * dead_ends.max(DEAD_ENDS_BEFORE_SCORING);
    let guess = best_scoring(simd, grid, choices, pairs, most);
    (choices != 0).then_some(guess)
}

/// The first cell with two candidates, and its lower candidate.
#[inline(always)]
pub(super) fn first_pair<S: Simd>(simd: S, grid: &LaneGrid) -> Option<Guess> {
    first_of(with_at_most::<S, 2>(simd, grid), grid)
}

/// The first of these cells, and its lowest candidate.
#[inline(always)]
fn first_of(cells: Cells, grid: &LaneGrid) -> Option<Guess> {
    if cells == 0 {
        return None;
    }
    let cell = cells.trailing_zeros() as usize;
    Some(Guess { cell, digit: 1 << grid.sets[cell].trailing_zeros() })
}

/// Scores up to `most` of the `choices`, and guesses at the best.
#[inline(always)]
fn best_scoring<S: Simd>(
    simd: S,
    grid: &LaneGrid,
    choices: Cells,
    pairs: Cells,
    mut most: u64,
) -> Guess {
    let places = places(simd, grid);
    // The score, the cell and the digit share a word, so that keeping the best needs no branch.
    let mut best = 0;
    for start in [0, 64] {
        let mut choices = (choices >> start) as u64;
        while choices != 0 && most > 0 {
            let cell = start + choices.trailing_zeros() as usize;
            choices &= choices - 1;
            most -= 1;
            let [low, high] = ENDS[usize::from(grid.sets[cell] & ALL)];
            let low_effect = effect(PEERS[cell] & places[usize::from(low % 16)], pairs);
            let high_effect = effect(PEERS[cell] & places[usize::from(high % 16)], pairs);
            let first = if low_effect < high_effect { high } else { low };
            let score = low_effect * high_effect;
            best = best.max(score << 12 | u32::from(first) << 8 | cell as u32);
        }
    }
    Guess { cell: best as usize & 0xff, digit: 1 << ((best >> 8) & 0xf) }
}

/// The worth of taking a candidate from each of `losers`: more where that leaves a single.
#[inline(always)]
fn effect(losers: Cells, pairs: Cells) -> u32 {
    1 + losers.count_ones() + 3 * (losers & pairs).count_ones()
}

/// The cells that allow each digit, in a table that any four bits can index.
#[inline(always)]
fn places<S: Simd>(simd: S, grid: &LaneGrid) -> [Cells; 16] {
    let mut places = [0; 16];
    for third in 0..3 {
        let (front, back) = third_of(simd, grid, third);
        // Bytes halve the work. Each digit in turn comes to their top bit.
        let mut low = front.narrow(back);
        places[8] |= top_bits((front >> 1).relaxed_narrow(back >> 1)) << (32 * third);
        for digit in (0..8).rev() {
            places[digit] |= top_bits(low) << (32 * third);
            low += low;
        }
    }
    places
}

/// The cells with from two to `MOST` candidates.
#[inline(always)]
fn with_at_most<S: Simd, const MOST: usize>(simd: S, grid: &LaneGrid) -> Cells {
    let mut cells = 0;
    for third in 0..3 {
        // Only the widest vectors count bits in one instruction.
        if S::u16s::LEN == 32 {
            let counts = S::u16s::from_slice(simd, &grid.sets[32 * third..][..32]).count_ones();
            // A count below 2 wraps around to a large number.
            let is_in_range = (counts - 2).simd_le(MOST as u16 - 2);
            cells |= Cells::from(is_in_range.to_bitmask()) << (32 * third);
            continue;
        }
        // Drop the lowest candidate `MOST` times: something is left after the first, nothing after all.
        let (front, back) = third_of(simd, grid, third);
        let mut front = front & (front - 1);
        let mut back = back & (back - 1);
        let several = not_empty(front, back);
        for _ in 1..MOST {
            front = front & (front - 1);
            back = back & (back - 1);
        }
        cells |= Cells::from(several & !not_empty(front, back)) << (32 * third);
    }
    cells
}

/// The candidates of 32 cells, as two vectors.
#[inline(always)]
fn third_of<S: Simd>(simd: S, grid: &LaneGrid, third: usize) -> (u16x16<S>, u16x16<S>) {
    let sets = &grid.sets[32 * third..][..32];
    (u16x16::from_slice(simd, &sets[..16]), u16x16::from_slice(simd, &sets[16..]))
}

/// A bit for each of 32 sets that is not empty.
#[inline(always)]
fn not_empty<S: Simd>(front: u16x16<S>, back: u16x16<S>) -> u32 {
    let bytes = front.bitcast::<i16x16<S>>().saturating_narrow(back.bitcast::<i16x16<S>>());
    bytes.simd_gt(0).to_bitmask() as u32
}

/// The top bit of each of 32 bytes.
#[inline(always)]
fn top_bits<S: Simd>(bytes: u8x32<S>) -> Cells {
    Cells::from(bytes.bitcast::<i8x32<S>>().simd_lt(0).to_bitmask() as u32)
}
