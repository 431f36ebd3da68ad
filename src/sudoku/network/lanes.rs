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
        if is_wide {
            u64::from_ne_bytes(self.0.as_chunks().0[lane])
        } else {
            u16::from_ne_bytes(self.0.as_chunks().0[lane]).into()
        }
    }
}

/// A vector of 32 narrow lanes or of 8 wide ones. Each operation works on every lane by itself.
///
/// Numbers wrap around, so a lane that is idle or has failed can hold anything.
pub(crate) trait Lanes<S: Simd>: SimdInt<S, ByteVector = u8x64<S>> {
    const BITS: u32;

    /// A vector with as many low bits of the number as fit in every lane.
    fn of(simd: S, number: u64) -> Self;

    /// Reads one lane of a vector in memory.
    fn get(slot: &Slot, lane: usize) -> u64;

    /// Writes one lane of a vector in memory.
    fn put(slot: &mut Slot, lane: usize, number: u64);

    #[inline(always)]
    fn load(simd: S, slot: &Slot) -> Self {
        Self::from_bytes(u8x64::load_array_ref(simd, &slot.0))
    }

    #[inline(always)]
    fn store(self, slot: &mut Slot) {
        self.to_bytes().store_array(&mut slot.0);
    }

    /// A vector with a number in every lane. `self` only supplies the proof of the vector level.
    #[inline(always)]
    fn constant(self, number: u64) -> Self {
        Self::of(self.token(), number)
    }

    #[inline(always)]
    fn is_empty(self) -> Self::Mask {
        self.simd_eq(self.constant(0))
    }

    #[inline(always)]
    fn is_some(self) -> Self::Mask {
        self.simd_ne(self.constant(0))
    }

    #[inline(always)]
    fn is_negative(self) -> Self::Mask {
        (self & self.constant(1 << (Self::BITS - 1))).is_some()
    }

    /// This vector in the given lanes, and 0 in the others.
    fn only_if(self, lanes: Self::Mask) -> Self;

    /// The set without its lowest bit, which is empty if the set has at most one.
    #[inline(always)]
    fn without_lowest(self) -> Self {
        self & (self - self.constant(1))
    }

    /// The lowest bit of the set.
    #[inline(always)]
    fn lowest(self) -> Self {
        self & (self.constant(0) - self)
    }

    /// The set if it has just one member, and else the empty set.
    #[inline(always)]
    fn if_single(self) -> Self {
        self.only_if(self.without_lowest().is_empty())
    }

    /// The bits from the lowest of the set upwards.
    #[inline(always)]
    fn least_and_above(self) -> Self {
        self | (self.constant(0) - self)
    }

    /// The bits from the highest of the set downwards.
    #[inline(always)]
    fn greatest_and_below(self) -> Self {
        let mut bits = self;
        for digit in 0..Self::BITS.ilog2() {
            bits |= bits >> (1 << digit);
        }
        bits
    }

    /// The set with `value_count + 1 - v` for each value `v`.
    #[inline(always)]
    fn mirrored(self, value_count: usize) -> Self {
        self.reverse_bits() >> (Self::BITS - value_count as u32)
    }

    /// The position of the bit, in a set that has just one.
    #[inline(always)]
    fn position(self) -> Self {
        (self - self.constant(1)).count_ones()
    }

    /// The bit at this position, or none if that is too high. It is built from fixed shifts, since
    /// few processors can shift each lane by a different amount.
    #[inline(always)]
    fn bit(self) -> Self {
        let mut bit = self.constant(1).only_if(self.simd_lt(self.constant(Self::BITS.into())));
        for digit in 0..Self::BITS.ilog2() {
            let has_digit = (self & self.constant(1 << digit)).is_some();
            bit = has_digit.select(bit << (1 << digit), bit);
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
                if cfg!(target_family = "wasm") {
                    // In WebAssembly a selection takes three instructions, even from 0.
                    self & Self::from_bytes(lanes.to_vector().to_bytes())
                } else {
                    lanes.select(self, self.constant(0))
                }
            }
        }
    };
}

lanes!(u16x32, u16);
lanes!(u64x8, u64);
