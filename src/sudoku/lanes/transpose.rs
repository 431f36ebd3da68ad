//! Moves candidates between the board, which has a vector for each cell, and a grid for each lane.
//!
//! Both directions work on eight vectors at a time, and transpose the 8×8 square in each of
//! their 128-bit blocks.

use fearless_simd::prelude::*;

use super::board::Board;
use super::grid::Grid;

/// The most lanes in a vector.
pub(super) const MAX_LANES: usize = 32;

#[inline(always)]
pub(super) fn to_board<S: Simd>(simd: S, grids: &[Grid; MAX_LANES], board: &mut Board<S>) {
    for (chunk, cells) in board.cells.as_chunks_mut::<8>().0.iter_mut().enumerate() {
        let mut rows = [S::u16s::splat(simd, 0); 8];
        for (row, vector) in rows.iter_mut().enumerate() {
            for (block, values) in vector.as_mut_slice().chunks_exact_mut(8).enumerate() {
                values.copy_from_slice(&grids[8 * block + row].0[8 * chunk..][..8]);
            }
        }
        *cells = transpose(simd, rows);
    }
}

#[inline(always)]
pub(super) fn to_grids<S: Simd>(simd: S, board: &Board<S>, grids: &mut [Grid; MAX_LANES]) {
    for (chunk, cells) in board.cells.as_chunks::<8>().0.iter().enumerate() {
        for (row, vector) in transpose(simd, *cells).iter().enumerate() {
            for (block, values) in vector.as_slice().chunks_exact(8).enumerate() {
                grids[8 * block + row].0[8 * chunk..][..8].copy_from_slice(values);
            }
        }
    }
}

/// Three perfect shuffles transpose an 8×8 square.
#[inline(always)]
fn transpose<S: Simd>(simd: S, rows: [S::u16s; 8]) -> [S::u16s; 8] {
    shuffle(simd, shuffle(simd, shuffle(simd, rows)))
}

#[inline(always)]
fn shuffle<S: Simd>(simd: S, rows: [S::u16s; 8]) -> [S::u16s; 8] {
    let (a, b) = interleave_blocks(simd, rows[0], rows[4]);
    let (c, d) = interleave_blocks(simd, rows[1], rows[5]);
    let (e, f) = interleave_blocks(simd, rows[2], rows[6]);
    let (g, h) = interleave_blocks(simd, rows[3], rows[7]);
    [a, b, c, d, e, f, g, h]
}

/// Interleaves the low halves, and the high halves, of each 128-bit block.
#[inline(always)]
fn interleave_blocks<S: Simd>(simd: S, a: S::u16s, b: S::u16s) -> (S::u16s, S::u16s) {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    {
        #[cfg(target_arch = "x86")]
        use std::arch::x86::*;
        #[cfg(target_arch = "x86_64")]
        use std::arch::x86_64::*;

        use fearless_simd::{u16x16, u16x32};

        fearless_simd::kernel!(
            #[inline(always)]
            fn unpack_512(token: Avx512, a: &[u16], b: &[u16]) -> [[u16; 32]; 2] {
                let (a, b) =
                    (u16x32::from_slice(token, a).into(), u16x32::from_slice(token, b).into());
                let low = u16x32::simd_from(token, _mm512_unpacklo_epi16(a, b));
                let high = u16x32::simd_from(token, _mm512_unpackhi_epi16(a, b));
                [*low, *high]
            }
        );
        fearless_simd::kernel!(
            #[inline(always)]
            fn unpack_256(token: Avx2, a: &[u16], b: &[u16]) -> [[u16; 16]; 2] {
                let (a, b) =
                    (u16x16::from_slice(token, a).into(), u16x16::from_slice(token, b).into());
                let low = u16x16::simd_from(token, _mm256_unpacklo_epi16(a, b));
                let high = u16x16::simd_from(token, _mm256_unpackhi_epi16(a, b));
                [*low, *high]
            }
        );
        if let (32, Some(token)) = (S::u16s::LEN, simd.level().as_avx512()) {
            let [low, high] = unpack_512(token, a.as_slice(), b.as_slice());
            return (S::u16s::from_slice(simd, &low), S::u16s::from_slice(simd, &high));
        }
        if let (16, Some(token)) = (S::u16s::LEN, simd.level().as_avx2()) {
            let [low, high] = unpack_256(token, a.as_slice(), b.as_slice());
            return (S::u16s::from_slice(simd, &low), S::u16s::from_slice(simd, &high));
        }
    }
    assert_eq!(S::u16s::LEN, 8, "{simd:?} has vectors of more than one block");
    a.interleave(b)
}
