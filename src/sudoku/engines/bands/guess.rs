//! Chooses the guess on a stalled board.

use fearless_simd::prelude::*;
use fearless_simd::u32x8;

use super::board::Board;

/// A bit for each cell: bit `32 × band + 9 × row + column`.
type Cells = u128;

/// The cells that share a row, column or box with each cell.
static PEERS: [Cells; 128] = {
    let mut peers = [0; 128];
    let mut cell = 0;
    while cell < 81 {
        let band = 32 * (cell / 27);
        let row = cell % 27 / 9 * 9;
        let column = cell % 9;
        let across: u128 = 0o777 << row | 0o007_007_007 << (column / 3 * 3);
        let down: u128 = (0o001_001_001 * (1 | 1 << 32 | 1 << 64)) << column;
        peers[band + row + column] = (across << band | down) & !(1 << (band + row + column));
        cell += 1;
    }
    peers
};

/// Splits the board: it keeps one digit of some open cell, and the result has the cell's others.
/// The cell is the first with two candidates or, if `is_scored`, the one with the most open peers.
#[inline(always)]
pub(super) fn split<S: Simd>(simd: S, board: &mut Board<S>, is_scored: bool) -> Board<S> {
    let (several, many) = board.crowded(simd);
    let cell = choose(cells(several), cells(several & !many), is_scored);
    let zero = u32x8::splat(simd, 0);
    let bit = u32x8::splat(simd, 1 << (cell % 32));
    let lanes = u32x8::from_slice(simd, &[0, 1, 2, 3, 4, 5, 6, 7]);
    let in_cell = (lanes & 3).simd_eq(cell / 32).select(bit, zero);
    let mut rest = *board;
    let mut holders = 0;
    for index in 0..5 {
        holders |= (board.0[index] & in_cell).simd_eq(bit).to_bitmask() << (8 * index);
    }
    for index in 0..5 {
        let chosen = (lanes + 8 * index as u32).simd_eq(holders.trailing_zeros()).select(bit, zero);
        rest.0[index] &= !chosen;
        board.0[index] &= !in_cell | chosen;
    }
    rest
}

#[inline(always)]
fn cells<S: Simd>(bands: u32x8<S>) -> Cells {
    Cells::from(bands[0]) | Cells::from(bands[1]) << 32 | Cells::from(bands[2]) << 64
}

#[inline(always)]
fn choose(open: Cells, pairs: Cells, is_scored: bool) -> u32 {
    if pairs == 0 || !is_scored {
        return if pairs == 0 { open } else { pairs }.trailing_zeros();
    }
    let mut rest = pairs;
    let mut best = 0;
    while rest != 0 {
        let cell = rest.trailing_zeros();
        let peers = PEERS[cell as usize % 128];
        best =
            best.max((2 * (peers & pairs).count_ones() + (peers & open).count_ones()) << 8 | cell);
        rest &= rest - 1;
    }
    best & 0xff
}
