//! Chooses the guess on a stalled board.

use fearless_simd::prelude::*;
use fearless_simd::u32x8;

use super::board::BandBoard;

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

/// How to choose among the cells with two candidates. Without any, the first open cell is taken.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum CellChoice {
    First,
    MostOpenPeers,
}

/// Guesses: the board keeps the least digit of some open cell, and the returned board has that
/// cell's other digits.
#[inline(always)]
pub(super) fn split<S: Simd>(
    simd: S,
    board: &mut BandBoard<S>,
    choice: CellChoice,
) -> BandBoard<S> {
    let (several, many) = board.crowded(simd);
    let cell = choose(cells(several), cells(several & !many), choice);
    let zero = u32x8::splat(simd, 0);
    let bit = u32x8::splat(simd, 1 << (cell % 32));
    let lanes = u32x8::from_slice(simd, &[0, 1, 2, 3, 4, 5, 6, 7]);
    let in_cell = (lanes & 3).simd_eq(cell / 32).select(bit, zero);
    let mut rest = *board;
    // A bit for each word of the board that has the cell. The lowest is the least digit's.
    let mut holders = 0;
    for index in 0..5 {
        holders |= (board.vectors[index] & in_cell).simd_eq(bit).to_bitmask() << (8 * index);
    }
    for index in 0..5 {
        let chosen = (lanes + 8 * index as u32).simd_eq(holders.trailing_zeros()).select(bit, zero);
        rest.vectors[index] &= !chosen;
        board.vectors[index] &= !in_cell | chosen;
    }
    rest
}

#[inline(always)]
fn cells<S: Simd>(bands: u32x8<S>) -> Cells {
    Cells::from(bands[0]) | Cells::from(bands[1]) << 32 | Cells::from(bands[2]) << 64
}

/// The cell to guess at, given the open cells and the ones among them that have two candidates.
#[inline(always)]
fn choose(open: Cells, pairs: Cells, choice: CellChoice) -> u32 {
    if pairs == 0 || choice == CellChoice::First {
        let eligible = if pairs == 0 { open } else { pairs };
        return eligible.trailing_zeros();
    }
    let mut rest = pairs;
    // The score and the cell share a word, so that keeping the best needs no branch.
    let mut best = 0;
    while rest != 0 {
        let cell = rest.trailing_zeros();
        let peers = PEERS[cell as usize % 128];
        let score = 2 * (peers & pairs).count_ones() + (peers & open).count_ones();
        best = best.max(score << 8 | cell);
        rest &= rest - 1;
    }
    best & 0xff
}
