//! Transposes the 8×8 square in each 128-bit block of eight vectors.

use fearless_simd::prelude::*;

/// Three perfect shuffles transpose an 8×8 square.
#[inline(always)]
pub(crate) fn transpose<S: Simd>(simd: S, rows: [S::u16s; 8]) -> [S::u16s; 8] {
    shuffle(simd, shuffle(simd, shuffle(simd, rows)))
}

/// Interleaves each of the first four rows with the row four further on.
#[inline(always)]
fn shuffle<S: Simd>(simd: S, rows: [S::u16s; 8]) -> [S::u16s; 8] {
    let (low0, high0) = interleave_blocks(simd, rows[0], rows[4]);
    let (low1, high1) = interleave_blocks(simd, rows[1], rows[5]);
    let (low2, high2) = interleave_blocks(simd, rows[2], rows[6]);
    let (low3, high3) = interleave_blocks(simd, rows[3], rows[7]);
    [low0, high0, low1, high1, low2, high2, low3, high3]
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
                let a = u16x32::from_slice(token, a).into();
                let b = u16x32::from_slice(token, b).into();
                let low = u16x32::simd_from(token, _mm512_unpacklo_epi16(a, b));
                let high = u16x32::simd_from(token, _mm512_unpackhi_epi16(a, b));
                [*low, *high]
            }
        );
        fearless_simd::kernel!(
            #[inline(always)]
            fn unpack_256(token: Avx2, a: &[u16], b: &[u16]) -> [[u16; 16]; 2] {
                let a = u16x16::from_slice(token, a).into();
                let b = u16x16::from_slice(token, b).into();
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
