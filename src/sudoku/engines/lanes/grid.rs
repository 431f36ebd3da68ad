//! One puzzle's candidates, side by side in memory, and their conversion from and to digits.

use fearless_simd::prelude::*;
use fearless_simd::u8x16;

use super::Start;
use crate::sudoku::grid::nine::ALL;

/// The candidates of one puzzle.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct LaneGrid {
    /// 81 sets of candidates, then empty sets up to a whole number of the widest vectors.
    pub sets: [u16; 96],
}

/// The low byte of the candidate set for each given digit. Index 0 is a blank.
const LOW_BYTES: [u8; 16] = [0xff, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0];
/// The high byte of the candidate set for each given digit. Index 0 is a blank.
const HIGH_BYTES: [u8; 16] = [1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0];

impl LaneGrid {
    pub const EMPTY: Self = Self { sets: [0; 96] };

    #[inline(always)]
    pub fn load<S: Simd>(&mut self, simd: S, start: Start<'_>) {
        match start {
            Start::Givens(digits) => self.load_givens(simd, digits),
            Start::Candidates(sets) => self.load_candidates(sets),
        }
    }

    #[inline(always)]
    pub fn load_candidates(&mut self, sets: &[u16; 81]) {
        for (cell, set) in self.sets.iter_mut().zip(sets) {
            *cell = set & ALL;
        }
    }

    /// Looks up the sets of sixteen cells at a time, and then the set of the last cell.
    #[inline(always)]
    fn load_givens<S: Simd>(&mut self, simd: S, digits: &[u8; 81]) {
        for start in [0, 16, 32, 48, 64] {
            let index = u8x16::from_slice(simd, &digits[start..start + 16]);
            let low = u8x16::from_slice(simd, &LOW_BYTES).swizzle_dyn_within_blocks(index);
            let high = u8x16::from_slice(simd, &HIGH_BYTES).swizzle_dyn_within_blocks(index);
            let (front, back) = if cfg!(target_endian = "little") {
                low.interleave(high)
            } else {
                high.interleave(low)
            };
            fearless_simd::u16x8::from_bytes(front).store_slice(&mut self.sets[start..start + 8]);
            fearless_simd::u16x8::from_bytes(back)
                .store_slice(&mut self.sets[start + 8..start + 16]);
        }
        let last = usize::from(digits[80] & 15);
        self.sets[80] = u16::from_le_bytes([LOW_BYTES[last], HIGH_BYTES[last]]);
    }

    /// Writes out a grid that has one candidate in every cell.
    #[inline(always)]
    pub fn write_digits(&self, digits: &mut [u8; 81]) {
        for (digit, &set) in digits.iter_mut().zip(&self.sets) {
            // Each mask gives one binary digit of the bit's position. Unlike `trailing_zeros`, this
            // vectorises at every level.
            let low = set as u8;
            let has = |bits: u8| u8::from(low & bits != 0);
            *digit = 1 + has(0xaa) + 2 * has(0xcc) + 4 * has(0xf0) + 8 * u8::from(low == 0);
        }
    }
}

/// A cell with several candidates, and the one to try first, as a set.
#[derive(Clone, Copy)]
pub(super) struct Guess {
    pub cell: usize,
    pub digit: u16,
}
