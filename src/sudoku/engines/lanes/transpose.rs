//! Moves candidates between the board, which has a vector for each cell, and a grid for each lane.
//!
//! Both directions work on eight vectors at a time, and transpose the 8×8 square in each of
//! their 128-bit blocks.

use fearless_simd::prelude::*;

use super::board::LaneBoard;
use super::grid::LaneGrid;
use crate::runtime::ones;
use crate::sudoku::engines::transpose::transpose;

/// The most lanes in a vector.
pub(super) const MAX_LANES: usize = 32;

/// The lanes in a set, in ascending order.
#[inline(always)]
pub(super) fn members(lanes: u64) -> impl Iterator<Item = usize> {
    // The remainder changes nothing, but spares the callers their bounds checks.
    ones(lanes).map(|lane| lane % MAX_LANES)
}

/// Copies each grid into its lane of the board.
#[inline(always)]
pub(super) fn to_board<S: Simd>(simd: S, grids: &[LaneGrid], board: &mut LaneBoard<S>) {
    let grids = &grids[..S::u16s::LEN];
    for (chunk, cells) in board.cells.as_chunks_mut::<8>().0.iter_mut().enumerate() {
        let mut rows = [S::u16s::splat(simd, 0); 8];
        for (row, vector) in rows.iter_mut().enumerate() {
            for (block, values) in vector.as_mut_slice().chunks_exact_mut(8).enumerate() {
                values.copy_from_slice(&grids[8 * block + row].sets[8 * chunk..][..8]);
            }
        }
        *cells = transpose(simd, rows);
    }
}

/// Copies each lane of the board into its grid.
#[inline(always)]
pub(super) fn to_grids<S: Simd>(simd: S, board: &LaneBoard<S>, grids: &mut [LaneGrid]) {
    let grids = &mut grids[..S::u16s::LEN];
    for (chunk, cells) in board.cells.as_chunks::<8>().0.iter().enumerate() {
        for (row, vector) in transpose(simd, *cells).iter().enumerate() {
            for (block, values) in vector.as_slice().chunks_exact(8).enumerate() {
                grids[8 * block + row].sets[8 * chunk..][..8].copy_from_slice(values);
            }
        }
    }
}
