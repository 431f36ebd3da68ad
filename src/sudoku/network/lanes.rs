//! A vector with one set of values, or one number, for each of several nodes of a search.

use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u16x32, u64x8};

/// A vector in memory, whichever the width of its lanes.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Slot([u8; 64]);

impl Slot {
    pub const EMPTY: Self = Self([0; 64]);

    /// One lane, for code that is not compiled for its width.
    pub fn lane(&self, lane: usize, is_wide: bool) -> u64 {
        match is_wide {
            true => u64::from_ne_bytes(self.0.as_chunks().0[lane]),
            false => u16::from_ne_bytes(self.0.as_chunks().0[lane]).into(),
        }
    }
}

/// Numbers wrap around, so a lane that is idle or has failed can hold anything.
pub(crate) trait Lanes<S: Simd>: SimdInt<S, ByteVector = u8x64<S>> {
    const BITS: u32;

    /// In every lane, as many of its low bits as fit.
    fn of(simd: S, number: u64) -> Self;

    fn get(slot: &Slot, lane: usize) -> u64;

    fn put(slot: &mut Slot, lane: usize, number: u64);

    #[inline(always)]
    fn load(simd: S, slot: &Slot) -> Self {
        Self::from_bytes(u8x64::load_array_ref(simd, &slot.0))
    }

    #[inline(always)]
    fn store(self, slot: &mut Slot) {
        self.to_bytes().store_array(&mut slot.0);
    }

    #[inline(always)]
    fn all(self, number: u64) -> Self {
        Self::of(self.token(), number)
    }

    #[inline(always)]
    fn is_empty(self) -> Self::Mask {
        self.simd_eq(self.all(0))
    }

    #[inline(always)]
    fn is_some(self) -> Self::Mask {
        self.simd_ne(self.all(0))
    }

    #[inline(always)]
    fn is_negative(self) -> Self::Mask {
        (self & self.all(1 << (Self::BITS - 1))).is_some()
    }

    /// Itself in these lanes, and 0 in the others.
    fn only_if(self, lanes: Self::Mask) -> Self;

    #[inline(always)]
    fn without_lowest(self) -> Self {
        self & (self - self.all(1))
    }

    #[inline(always)]
    fn lowest(self) -> Self {
        self & (self.all(0) - self)
    }

    /// The set with `side + 1 - v` for each value `v`.
    #[inline(always)]
    fn mirrored(self, side: usize) -> Self {
        self.reverse_bits() >> (Self::BITS - side as u32)
    }

    /// The position of its one bit.
    #[inline(always)]
    fn position(self) -> Self {
        (self - self.all(1)).count_ones()
    }

    /// The bit at this position, or none if that is too high. Few processors shift each lane by itself.
    #[inline(always)]
    fn bit(self) -> Self {
        let mut bit = self.all(1).only_if(self.simd_lt(self.all(Self::BITS.into())));
        for digit in 0..Self::BITS.ilog2() {
            bit = (self & self.all(1 << digit)).is_some().select(bit << (1 << digit), bit);
        }
        bit
    }
}

macro_rules! lanes {
    ($vector:ident, $word:ty) => {
        impl<S: Simd> Lanes<S> for $vector<S> {
            const BITS: u32 = <$word>::BITS;

            #[inline(always)]
            fn of(simd: S, number: u64) -> Self {
                Self::splat(simd, number as $word)
            }

            #[inline(always)]
            fn get(slot: &Slot, lane: usize) -> u64 {
                <$word>::from_ne_bytes(slot.0.as_chunks().0[lane % Self::LEN]).into()
            }

            #[inline(always)]
            fn put(slot: &mut Slot, lane: usize, number: u64) {
                slot.0.as_chunks_mut().0[lane % Self::LEN] = (number as $word).to_ne_bytes();
            }

            #[inline(always)]
            fn only_if(self, lanes: Self::Mask) -> Self {
                match cfg!(target_family = "wasm") {
                    // There a selection takes three instructions, even from 0.
                    true => self & Self::from_bytes(lanes.to_vector().to_bytes()),
                    false => lanes.select(self, self.all(0)),
                }
            }
        }
    };
}

lanes!(u16x32, u16);
lanes!(u64x8, u64);
