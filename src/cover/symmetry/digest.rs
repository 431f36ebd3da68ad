//! A hash of numbers, by whose sums sets are told apart cheaply.

/// A digest of a number. Sums of these seldom agree for different sets.
pub(super) fn scramble(number: u32) -> u64 {
    let spread = (u64::from(number) + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (spread ^ (spread >> 29)).wrapping_mul(spread | 1)
}
