//! The candidates of one puzzle in five vectors, and propagation without a branch.
//!
//! A word holds the places of one digit in one band: bit `9 × row + column`. A 128-bit block holds
//! a digit's three bands and a zero, and a vector holds two digits.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32, u32x4, u32x8};

pub(super) const BAND: u32 = (1 << 27) - 1;
/// The first cell of each row, and of each row of each box.
const ROW_STARTS: u32 = 0o001_001_001;
const TRIAD_STARTS: u32 = 0o111_111_111;

/// Per digit and band. The tenth digit and the fourth band are zero.
pub(super) type Words = [[u32; 4]; 10];

#[derive(Clone, Copy)]
pub(super) struct Board<S: Simd>(pub [u32x8<S>; 5]);

pub(super) enum Status {
    Dead,
    Solved,
    Stalled,
}

impl<S: Simd> Board<S> {
    #[inline(always)]
    pub fn new(simd: S, words: &Words) -> Self {
        let mut board = Self([u32x8::splat(simd, 0); 5]);
        for index in 0..5 {
            board.0[index] = u32x8::from_slice(simd, &words.as_flattened()[8 * index..][..8]);
        }
        board
    }

    #[inline(always)]
    pub fn words(&self) -> Words {
        let mut words = [[0; 4]; 10];
        for index in 0..5 {
            self.0[index].store_slice(&mut words.as_flattened_mut()[8 * index..][..8]);
        }
        words
    }

    /// The cells with at least two candidates, and with at least three; in both blocks.
    #[inline(always)]
    pub fn crowded(&self, simd: S) -> (u32x8<S>, u32x8<S>) {
        let zero = u32x8::splat(simd, 0);
        let mut once = self.0[0];
        let mut twice = zero;
        let mut thrice = zero;
        for index in 1..5 {
            thrice |= twice & self.0[index];
            twice |= once & self.0[index];
            once |= self.0[index];
        }
        let others = [swap_blocks(simd, once), swap_blocks(simd, twice), swap_blocks(simd, thrice)];
        (
            twice | others[1] | once & others[0],
            thrice | others[2] | twice & others[0] | once & others[1],
        )
    }

    /// The board without its filled cells, and whether all the others have two candidates.
    #[inline(always)]
    pub fn open_part(&self, simd: S) -> (Self, bool) {
        let (several, many) = self.crowded(simd);
        let mut open = *self;
        for index in 0..5 {
            open.0[index] &= several;
        }
        (open, many.simd_eq(0).all_true())
    }

    /// Deduces until nothing changes.
    #[inline(always)]
    pub fn propagate(&mut self, simd: S) -> Status {
        let zero = u32x8::splat(simd, 0);
        let cells = u32x8::block_splat(u32x4::from_slice(simd, &[BAND, BAND, BAND, 0]));
        let last_cells = u32x8::from_slice(simd, &[BAND, BAND, BAND, 0, 0, 0, 0, 0]);
        let (_, mut open) = once_and_twice(simd, &self.0);
        loop {
            let before = self.0;
            let mut hidden = [zero; 5];
            for index in 0..5 {
                // A cell with one candidate takes its digit from the rest of its row. The two
                // permutation rules then take it from its box and its column.
                let placed = before[index] & !open;
                let places = before[index] & !rows_with_any(placed) | placed;
                let places = stack_rule(simd, band_rule(places));
                hidden[index] = places & !rows_with_any(places & (places - ROW_STARTS));
                self.0[index] = places;
            }
            let (taken, mut faults) = once_and_twice(simd, &hidden);
            let mut changes = zero;
            let mut least = self.0[4] | !last_cells;
            for index in 0..5 {
                if index < 4 {
                    least = least.min(self.0[index]);
                }
                self.0[index] = self.0[index] & !taken | hidden[index];
                changes |= self.0[index] ^ before[index];
            }
            let (any, several) = once_and_twice(simd, &self.0);
            faults |= cells & (!any | least.simd_eq(0).select(cells, zero));
            if faults.simd_ne(0).any_true() {
                return Status::Dead;
            } else if changes.simd_eq(0).all_true() {
                return if several.simd_eq(0).all_true() {
                    Status::Solved
                } else {
                    Status::Stalled
                };
            }
            open = several;
        }
    }
}

/// The cells that at least one digit has, and at least two; in both blocks.
#[inline(always)]
fn once_and_twice<S: Simd>(simd: S, digits: &[u32x8<S>; 5]) -> (u32x8<S>, u32x8<S>) {
    let [a, b, c, d, e] = *digits;
    let left = a | b;
    let right = c | d;
    let once = left | right | e;
    let twice = a & b | c & d | left & right | (left | right) & e;
    let other = swap_blocks(simd, once);
    (once | other, twice | swap_blocks(simd, twice) | once & other)
}

#[inline(always)]
fn swap_blocks<S: Simd>(simd: S, vector: u32x8<S>) -> u32x8<S> {
    let (low, high) = simd.split_u32x8(vector);
    simd.combine_u32x4(high, low)
}

/// All the cells of the rows that have any of these.
#[inline(always)]
fn rows_with_any<S: Simd>(cells: u32x8<S>) -> u32x8<S> {
    const FIRST_EIGHT: u32 = 0xff * ROW_STARTS;
    let last = (((cells & FIRST_EIGHT) + FIRST_EIGHT) | cells) & (ROW_STARTS << 8);
    (last << 1) - (last >> 8)
}

/// A digit sits in the 3×3 triads of a band as a permutation, so it stays in a triad only if the
/// opposite 2×2 has it on a diagonal.
#[inline(always)]
fn band_rule<S: Simd>(places: u32x8<S>) -> u32x8<S> {
    let triads = (places | places >> 1 | places >> 2) & TRIAD_STARTS;
    let next_box = (triads >> 3) & (0o011 * ROW_STARTS) | (triads << 6) & (0o100 * ROW_STARTS);
    let last_box = (triads >> 6) & ROW_STARTS | (triads << 3) & (0o110 * ROW_STARTS);
    let diagonal = (next_box >> 9 | next_box << 18) & (last_box >> 18 | last_box << 9);
    let other = (last_box >> 9 | last_box << 18) & (next_box >> 18 | next_box << 9);
    let kept = (diagonal | other) & TRIAD_STARTS;
    places & ((kept << 3) - kept)
}

/// The same for the columns of each stack, across the bands.
#[inline(always)]
fn stack_rule<S: Simd>(simd: S, places: u32x8<S>) -> u32x8<S> {
    let columns = places | places >> 9 | places >> 18;
    let next = (columns >> 1) & 0o333 | (columns << 2) & 0o444;
    let last = (columns >> 2) & 0o111 | (columns << 1) & 0o666;
    let kept = from_band::<S, 1>(simd, next) & from_band::<S, 2>(simd, last)
        | from_band::<S, 1>(simd, last) & from_band::<S, 2>(simd, next);
    places & (kept | kept << 9 | kept << 18)
}

/// Gives each band the word of the one `STEP` further on.
#[inline(always)]
fn from_band<S: Simd, const STEP: usize>(simd: S, words: u32x8<S>) -> u32x8<S> {
    let sources = const {
        let mut sources = [12, 13, 14, 15, 12, 13, 14, 15, 12, 13, 14, 15, 12, 13, 14, 15];
        let mut byte = 0;
        while byte < 12 {
            sources[byte] = ((byte + 4 * STEP) % 12) as u8;
            byte += 1;
        }
        sources
    };
    let sources = u8x32::block_splat(u8x16::from_slice(simd, &sources));
    u32x8::from_bytes(words.to_bytes().swizzle_dyn_within_blocks(sources))
}
