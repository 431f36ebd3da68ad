//! Sets of values as bits. Here a value is its [code](super::Geometry::code), and `v` is bit `v - 1`.

use crate::runtime::ones;

pub(crate) type Digits = u64;

/// The set of the values from 1 to `value_count`.
#[inline]
pub(crate) fn all(value_count: usize) -> Digits {
    (1 << value_count) - 1
}

/// The set of one value.
#[inline]
pub(crate) fn only(value: u8) -> Digits {
    1 << (value - 1)
}

/// Whether a set has exactly one value.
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

/// The greatest value of a set, or 0 if it is empty.
#[inline]
pub(crate) fn greatest(digits: Digits) -> u8 {
    (Digits::BITS - digits.leading_zeros()) as u8
}

/// The values up to `value_count` that pass a test.
pub(crate) fn those(value_count: usize, test: impl Fn(i32) -> bool) -> Digits {
    let mut set = 0;
    for value in 1..=value_count as i32 {
        if test(value) {
            set |= 1 << (value - 1);
        }
    }
    set
}

/// The sum of the values of a set.
#[inline]
pub(crate) fn total(digits: Digits) -> u32 {
    values(digits).map(u32::from).sum()
}

/// The sets of `count` values up to `largest` that have this sum. It stops soon after `room` sets.
pub(crate) fn with_sum(largest: usize, count: usize, sum: u32, room: usize) -> Vec<Digits> {
    let mut sets = Vec::new();
    collect_sets(largest as u32, count as u32, sum, 0, &mut sets, room);
    sets
}

/// Completes `set` by `count` values up to `largest` that add up to `sum`; stops once past `room`.
fn collect_sets(
    largest: u32,
    count: u32,
    sum: u32,
    set: Digits,
    sets: &mut Vec<Digits>,
    room: usize,
) {
    if count > largest || sets.len() > room {
        return;
    }
    let least = count * (count + 1) / 2;
    let most = least + count * (largest - count);
    if !(least..=most).contains(&sum) {
        return;
    }
    if count == 0 {
        sets.push(set);
        return;
    }
    for value in 1..=largest.min(sum) {
        collect_sets(value - 1, count - 1, sum - value, set | only(value as u8), sets, room);
    }
}
