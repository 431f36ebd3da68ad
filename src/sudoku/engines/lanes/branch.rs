//! Chooses the guess in a stalled grid.
//!
//! The best cell has two candidates and does much in *both* branches, so its score is the
//! product, over its digits, of what placing that digit takes from its peers.

use fearless_simd::prelude::*;

use super::grid::LaneGrid;

/// A bit for each cell.
type Cells = u128;

/// The cells that share a row, column or box with each cell.
static PEERS: [Cells; 81] = {
    let mut peers = [0; 81];
    let mut pair = 0;
    while pair < 81 * 81 {
        let (a, b) = (pair / 81, pair % 81);
        let same_box = a / 27 == b / 27 && a % 9 / 3 == b % 9 / 3;
        if a != b && (a / 9 == b / 9 || a % 9 == b % 9 || same_box) {
            peers[a] |= 1 << b;
        }
        pair += 1;
    }
    peers
};

/// Scoring costs as much as a round of propagation, and pays only in a tree of some size. Until
/// a search has met this many dead ends, it takes the first cell with two candidates.
const DEAD_ENDS_BEFORE_SCORING: u64 = 2;

/// Each dead end lets a search score this many more cells for a guess.
const CELLS_PER_DEAD_END: u64 = 4;

/// Returns a cell with several candidates, which the grid must have, and the one to try first.
#[inline(always)]
pub(super) fn choose<S: Simd>(simd: S, grid: &LaneGrid, dead_ends: u64) -> (usize, u16) {
    if dead_ends < DEAD_ENDS_BEFORE_SCORING {
        let pairs = pairs(simd, grid);
        if pairs != 0 {
            let cell = pairs.trailing_zeros() as usize;
            return (cell, 1 << grid.0[cell].trailing_zeros());
        }
    }
    best_scoring(simd, grid, CELLS_PER_DEAD_END * dead_ends.max(DEAD_ENDS_BEFORE_SCORING))
}

/// Scores up to `most` cells among those with the fewest candidates.
#[inline(always)]
fn best_scoring<S: Simd>(simd: S, grid: &LaneGrid, most: u64) -> (usize, u16) {
    let places = places(simd, grid);
    let mut more_than: [Cells; 4] = [0; 4];
    for cells in places {
        more_than[3] |= more_than[2] & cells;
        more_than[2] |= more_than[1] & cells;
        more_than[1] |= more_than[0] & cells;
        more_than[0] |= cells;
    }
    let pairs = more_than[1] & !more_than[2];
    let triples = more_than[2] & !more_than[3];
    let mut choices = match (pairs, triples) {
        (0, 0) => more_than[1],
        (0, _) => triples,
        _ => pairs,
    };

    // The score, the digit and the cell share a word, so that keeping the best needs no branch.
    let mut best = 0;
    for _ in 0..most.min(choices.count_ones().into()) {
        let cell = choices.trailing_zeros() as usize;
        choices &= choices - 1;
        let (low, high) = (grid.0[cell].trailing_zeros(), grid.0[cell].ilog2());
        let low_effect = effect(PEERS[cell] & places[low as usize], pairs);
        let high_effect = effect(PEERS[cell] & places[high as usize], pairs);
        let first = if low_effect < high_effect { high } else { low };
        best = best.max(((low_effect * high_effect) << 12) | (first << 8) | cell as u32);
    }
    (best as usize & 0xff, 1 << ((best >> 8) & 0xf))
}

/// The worth of taking a candidate from each of `losers`: more where that leaves a single.
#[inline(always)]
fn effect(losers: Cells, pairs: Cells) -> u32 {
    1 + losers.count_ones() + 3 * (losers & pairs).count_ones()
}

/// The cells that allow each digit.
#[inline(always)]
fn places<S: Simd>(simd: S, grid: &LaneGrid) -> [Cells; 9] {
    let width = S::u16s::LEN;
    let mut places = [0; 9];
    let zero = S::u16s::splat(simd, 0);
    for at in (0..81).step_by(2 * width) {
        let front = S::u16s::from_slice(simd, &grid.0[at..at + width]);
        let back = if at + width < 81 {
            S::u16s::from_slice(simd, &grid.0[at + width..at + 2 * width])
        } else {
            zero
        };
        // Bytes halve the work: digits 1 to 8 are in `low`, and 9 is the top bit of `high`.
        let low = front.narrow(back);
        let high = (front >> 1).relaxed_narrow(back >> 1);
        for (digit, cells) in places.iter_mut().enumerate() {
            let (bytes, bit) = if digit < 8 { (low, 1 << digit) } else { (high, 128) };
            *cells |= Cells::from((bytes & bit).simd_eq(bit).to_bitmask()) << at;
        }
    }
    places
}

/// The cells with two candidates.
#[inline(always)]
fn pairs<S: Simd>(simd: S, grid: &LaneGrid) -> Cells {
    let mut pairs = 0;
    for at in (0..81).step_by(S::u16s::LEN) {
        let sets = S::u16s::from_slice(simd, &grid.0[at..at + S::u16s::LEN]);
        pairs |= Cells::from(sets.count_ones().simd_eq(2).to_bitmask()) << at;
    }
    pairs
}
