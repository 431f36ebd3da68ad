//! The candidates of one puzzle in five vectors, and propagation without a branch.
//!
//! A word holds the places of one digit in one band: bit `9 × row + column`. A 128-bit block holds
//! a digit's three bands and a zero, and a vector holds two digits.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32, u32x4, u32x8};

/// All 27 cells of a band.
pub(super) const BAND: u32 = (1 << 27) - 1;
/// The first cell of each row of a band.
const ROW_STARTS: u32 = 0o001_001_001;
/// The first cell of each *triad*, which is the three cells where a row meets a box.
const TRIAD_STARTS: u32 = 0o111_111_111;

/// The places of each digit in each band. The tenth digit and the fourth band are zero.
pub(super) type Words = [[u32; 4]; 10];

/// The [`Words`] of a puzzle, two digits to a vector.
#[derive(Clone, Copy)]
pub(super) struct BandBoard<S: Simd> {
    pub vectors: [u32x8<S>; 5],
}

/// How propagation has ended.
pub(super) enum Status {
    Dead,
    Solved,
    /// Some cells are open, and nothing more can be deduced.
    Stalled,
}

impl<S: Simd> BandBoard<S> {
    #[inline(always)]
    pub fn new(simd: S, words: &Words) -> Self {
        let mut board = Self { vectors: [u32x8::splat(simd, 0); 5] };
        for index in 0..5 {
            board.vectors[index] = u32x8::from_slice(simd, &words.as_flattened()[8 * index..][..8]);
        }
        board
    }

    #[inline(always)]
    pub fn words(&self) -> Words {
        let mut words = [[0; 4]; 10];
        for index in 0..5 {
            self.vectors[index].store_slice(&mut words.as_flattened_mut()[8 * index..][..8]);
        }
        words
    }

    /// The cells with at least two candidates, and the cells with at least three. Both blocks of each
    /// vector hold the whole answer.
    #[inline(always)]
    pub fn crowded(&self, simd: S) -> (u32x8<S>, u32x8<S>) {
        let zero = u32x8::splat(simd, 0);
        let mut once = self.vectors[0];
        let mut twice = zero;
        let mut thrice = zero;
        for index in 1..5 {
            thrice |= twice & self.vectors[index];
            twice |= once & self.vectors[index];
            once |= self.vectors[index];
        }
        // Add the counts of the digits in the other block.
        let other_once = swap_blocks(simd, once);
        let other_twice = swap_blocks(simd, twice);
        let other_thrice = swap_blocks(simd, thrice);
        let at_least_two = twice | other_twice | (once & other_once);
        let at_least_three = thrice | other_thrice | (twice & other_once) | (once & other_twice);
        (at_least_two, at_least_three)
    }

    /// The board without its filled cells, and whether all open cells have two candidates.
    #[inline(always)]
    pub fn open_part(&self, simd: S) -> (Self, bool) {
        let (several, many) = self.crowded(simd);
        let mut open = *self;
        for index in 0..5 {
            open.vectors[index] &= several;
        }
        (open, many.simd_eq(0).all_true())
    }

    /// Deduces until nothing changes.
    #[inline(always)]
    pub fn propagate(&mut self, simd: S) -> Status {
        let zero = u32x8::splat(simd, 0);
        let cells = u32x8::block_splat(u32x4::from_slice(simd, &[BAND, BAND, BAND, 0]));
        let ninth_digit = u32x8::from_slice(simd, &[BAND, BAND, BAND, 0, 0, 0, 0, 0]);
        let (_, mut open) = once_and_twice(simd, &self.vectors);
        loop {
            let before = self.vectors;
            let mut hidden = [zero; 5];
            for index in 0..5 {
                // A cell with one candidate takes its digit from the rest of its row. The two
                // permutation rules then take the digit from the cell's box and column.
                let placed = before[index] & !open;
                let places = (before[index] & !rows_with_any(placed)) | placed;
                let places = stack_rule(simd, band_rule(places));
                // A hidden single is the only place in its row.
                let after_first_in_row = places & (places - ROW_STARTS);
                hidden[index] = places & !rows_with_any(after_first_in_row);
                self.vectors[index] = places;
            }
            // A cell that is a hidden single for two digits is a fault.
            let (taken, mut faults) = once_and_twice(simd, &hidden);
            let mut changes = zero;
            // The least word of a band is 0 if some digit has no place there. The tenth digit is masked.
            let mut least = self.vectors[4] | !ninth_digit;
            for index in 0..5 {
                if index < 4 {
                    least = least.min(self.vectors[index]);
                }
                self.vectors[index] = (self.vectors[index] & !taken) | hidden[index];
                changes |= self.vectors[index] ^ before[index];
            }
            let (any, several) = once_and_twice(simd, &self.vectors);
            let lacks_a_digit = least.simd_eq(0).select(cells, zero);
            faults |= cells & (!any | lacks_a_digit);
            if faults.simd_ne(0).any_true() {
                return Status::Dead;
            }
            if changes.simd_eq(0).all_true() {
                let is_full = several.simd_eq(0).all_true();
                return if is_full { Status::Solved } else { Status::Stalled };
            }
            open = several;
        }
    }
}

/// The cells that at least one digit has, and the cells that at least two have. Both blocks of each
/// vector hold the whole answer.
#[inline(always)]
fn once_and_twice<S: Simd>(simd: S, digits: &[u32x8<S>; 5]) -> (u32x8<S>, u32x8<S>) {
    let [first, second, third, fourth, fifth] = *digits;
    let left = first | second;
    let right = third | fourth;
    let once = left | right | fifth;
    let twice = (first & second) | (third & fourth) | (left & right) | ((left | right) & fifth);
    let other_once = swap_blocks(simd, once);
    (once | other_once, twice | swap_blocks(simd, twice) | (once & other_once))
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
    // Any of a row's first eight cells carries into its last bit, which is then spread over the row.
    let carried = (cells & FIRST_EIGHT) + FIRST_EIGHT;
    let last = (carried | cells) & (ROW_STARTS << 8);
    (last << 1) - (last >> 8)
}

/// A digit sits in the 3×3 triads of a band as a permutation, so it stays in a triad only if the
/// opposite 2×2 has it on a diagonal.
#[inline(always)]
fn band_rule<S: Simd>(places: u32x8<S>) -> u32x8<S> {
    let triads = (places | places >> 1 | places >> 2) & TRIAD_STARTS;
    // Each triad gets the bit of the triad one box on in its row, and of the triad two boxes on.
    let next_box = ((triads >> 3) & (0o011 * ROW_STARTS)) | ((triads << 6) & (0o100 * ROW_STARTS));
    let last_box = ((triads >> 6) & ROW_STARTS) | ((triads << 3) & (0o110 * ROW_STARTS));
    let diagonal = from_next_row(next_box) & from_last_row(last_box);
    let anti_diagonal = from_next_row(last_box) & from_last_row(next_box);
    let kept = (diagonal | anti_diagonal) & TRIAD_STARTS;
    // Spread each kept bit over its triad.
    places & ((kept << 3) - kept)
}

/// Gives each row of a band the bits of the row one further on, going round.
#[inline(always)]
fn from_next_row<S: Simd>(bits: u32x8<S>) -> u32x8<S> {
    bits >> 9 | bits << 18
}

/// Gives each row of a band the bits of the row two further on, going round.
#[inline(always)]
fn from_last_row<S: Simd>(bits: u32x8<S>) -> u32x8<S> {
    bits >> 18 | bits << 9
}

/// A digit also sits in the 3×3 column triads of a stack as a permutation, so it stays in a column of
/// a box only if the other two bands have it in the other two columns.
#[inline(always)]
fn stack_rule<S: Simd>(simd: S, places: u32x8<S>) -> u32x8<S> {
    let columns = places | places >> 9 | places >> 18;
    let next = ((columns >> 1) & 0o333) | ((columns << 2) & 0o444);
    let last = ((columns >> 2) & 0o111) | ((columns << 1) & 0o666);
    let diagonal = from_band::<S, 1>(simd, next) & from_band::<S, 2>(simd, last);
    let anti_diagonal = from_band::<S, 1>(simd, last) & from_band::<S, 2>(simd, next);
    let kept = diagonal | anti_diagonal;
    places & (kept | kept << 9 | kept << 18)
}

/// Gives each band the word of the band `STEP` further on, going round.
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
