//! The lengths of the runs of a search that starts over.

/// 1, 1, 2, 1, 1, 2, 4, 1, … for terms from 1. Within a logarithm, no other lengths of runs do better.
pub(super) fn luby(mut term: u64) -> u64 {
    while !(term + 1).is_power_of_two() {
        term -= (1 << term.ilog2()) - 1;
    }
    term.div_ceil(2)
}
