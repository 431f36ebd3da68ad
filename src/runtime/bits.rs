//! Sets as bits, in one word or several.

/// The positions of the set bits, ascending.
#[inline(always)]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        if word == 0 {
            return None;
        }
        let bit = word.trailing_zeros() as usize;
        word &= word - 1;
        Some(bit)
    })
}

/// The positions of the set bits in a row of words, ascending.
#[inline(always)]
pub(crate) fn members(words: impl Iterator<Item = u64>) -> impl Iterator<Item = usize> {
    words.enumerate().flat_map(|(word, bits)| ones(bits).map(move |bit| 64 * word + bit))
}

#[inline]
pub(crate) fn insert(set: &mut [u64], member: usize) {
    set[member / 64] |= 1 << (member % 64);
}

/// Adds to a set the one with which `other` begins.
#[inline]
pub(crate) fn unite(set: &mut [u64], other: &[u64]) {
    for (word, added) in set.iter_mut().zip(other) {
        *word |= added;
    }
}
