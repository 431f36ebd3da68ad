//! Chooses the guess on a stalled board.

use fearless_simd::prelude::*;
use fearless_simd::u32x8;

use super::board::{Board, Words};

/// A bit for each cell: bit `32 × band + 9 × row + column`.
type Cells = u128;

/// The cells that share a row, column or box with each cell.
static PEERS: [Cells; 128] = {
    let (mut peers, mut cell) = ([0; 128], 0);
    while cell < 81 {
        let (band, row, column) = (32 * (cell / 27), cell % 27 / 9 * 9, cell % 9);
        let across: u128 = 0o777 << row | 0o007_007_007 << (column / 3 * 3);
        let down: u128 = (0o001_001_001 * (1 | 1 << 32 | 1 << 64)) << column;
        peers[band + row + column] = (across << band | down) & !(1 << (band + row + column));
        cell += 1;
    }
    peers
};

/// Scoring pays only in a tree of some size.
const DEAD_ENDS_BEFORE_SCORING: u64 = 2;

/// Splits the board: it keeps one digit of some open cell, and the result has the cell's others.
#[inline(always)]
pub(super) fn split<S: Simd>(simd: S, board: &mut Board<S>, dead_ends: u64) -> Board<S> {
    let (digit, cell) = choose(&board.words(), dead_ends);
    let (zero, bit) = (u32x8::splat(simd, 0), u32x8::splat(simd, 1 << (cell % 32)));
    let lanes = u32x8::from_slice(simd, &[0, 1, 2, 3, 4, 5, 6, 7]);
    let (in_cell, mut rest) = ((lanes & 3).simd_eq(cell / 32).select(bit, zero), *board);
    for index in 0..5 {
        let chosen = (lanes + 8 * index as u32).simd_eq(4 * digit + cell / 32).select(bit, zero);
        rest.0[index] &= !chosen;
        board.0[index] &= !in_cell | chosen;
    }
    rest
}

/// A digit from 0, and a cell.
#[inline(always)]
fn choose(words: &Words, dead_ends: u64) -> (u32, u32) {
    let (mut places, mut once, mut twice, mut thrice) = ([0; 9], 0, 0, 0);
    for digit in 0..9 {
        let [a, b, c, _] = words[digit];
        places[digit] = Cells::from(a) | Cells::from(b) << 32 | Cells::from(c) << 64;
        thrice |= twice & places[digit];
        twice |= once & places[digit];
        once |= places[digit];
    }
    let pairs = twice & !thrice;
    let mut best = if pairs == 0 { twice } else { pairs }.trailing_zeros();
    if dead_ends >= DEAD_ENDS_BEFORE_SCORING {
        let (mut rest, mut highest) = (pairs, 0);
        while rest != 0 {
            let cell = rest.trailing_zeros();
            let peers = PEERS[cell as usize % 128];
            let score =
                (2 * (peers & pairs).count_ones() + (peers & twice).count_ones()) << 8 | cell;
            highest = highest.max(score);
            best = highest & 0xff;
            rest &= rest - 1;
        }
    }
    let mut digits = 0u32;
    for digit in 0..9 {
        digits |= (words[digit][best as usize / 32 % 4] >> (best % 32) & 1) << digit;
    }
    (digits.trailing_zeros(), best)
}
