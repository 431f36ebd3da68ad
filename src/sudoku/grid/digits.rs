//! Sets of values as bits: value `v` is bit `v - 1`.

use crate::runtime::ones;

pub(crate) type Digits = u64;

#[inline]
pub(crate) fn all(side: usize) -> Digits {
    (1 << side) - 1
}

#[inline]
pub(crate) fn only(value: u8) -> Digits {
    1 << (value - 1)
}

#[inline]
pub(crate) fn is_single(digits: Digits) -> bool {
    digits != 0 && digits & (digits - 1) == 0
}

/// The least value of a set that is not empty.
#[inline]
pub(crate) fn least(digits: Digits) -> u8 {
    digits.trailing_zeros() as u8 + 1
}

/// The values of a set, ascending.
#[inline]
pub(crate) fn values(digits: Digits) -> impl Iterator<Item = u8> + Clone {
    ones(digits).map(|bit| bit as u8 + 1)
}
