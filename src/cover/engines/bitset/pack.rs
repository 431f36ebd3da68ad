//! Squeezes the unselected bits out of a bitset.

use fearless_simd::Simd;

use crate::runtime::ones;

#[cfg(target_arch = "x86_64")]
mod native {
    use std::arch::x86_64::{_pdep_u64, _pext_u64};

    use fearless_simd::kernel;

    kernel!(
        #[inline(always)]
        pub fn extract(cpu: Avx2, bits: u64, selected: u64) -> u64 {
            _pext_u64(bits, selected)
        }
    );
    kernel!(
        #[inline(always)]
        pub fn deposit(cpu: Avx2, bits: u64, selected: u64) -> u64 {
            _pdep_u64(bits, selected)
        }
    );
}

/// The selected bits, side by side from bit 0.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
fn extract<S: Simd>(simd: S, bits: u64, selected: u64) -> u64 {
    #[cfg(target_arch = "x86_64")]
    if let Some(cpu) = simd.level().as_avx2() {
        return native::extract(cpu, bits, selected);
    }
    let rank = |bit: usize| (selected & ((1 << bit) - 1)).count_ones();
    ones(bits & selected).fold(0, |packed, bit| packed | 1 << rank(bit))
}

/// The position of the bit that has `rank` set bits below it.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
pub(super) fn select<S: Simd>(simd: S, set: &[u64], mut rank: u32) -> usize {
    let mut index = 0;
    while rank >= set[index].count_ones() {
        rank -= set[index].count_ones();
        index += 1;
    }
    #[cfg(target_arch = "x86_64")]
    if let Some(cpu) = simd.level().as_avx2() {
        return 64 * index + native::deposit(cpu, 1 << rank, set[index]).trailing_zeros() as usize;
    }
    let rest = (0..rank).fold(set[index], |word, _| word & (word - 1));
    64 * index + rest.trailing_zeros() as usize
}

/// Fills `packed` with the selected bits of `set`, and then with zeros.
#[inline(always)]
pub(super) fn pack<S: Simd>(simd: S, set: &[u64], selected: &[u64], packed: &mut [u64]) {
    let set = &set[..selected.len()];
    if let [only] = packed {
        let mut word = 0;
        let mut filled = 0;
        for at in 0..set.len() {
            let bits = set[at];
            let selected = selected[at];
            word |= extract(simd, bits, selected).wrapping_shl(filled);
            filled += selected.count_ones();
        }
        *only = word;
        return;
    }
    let mut pending = 0u64;
    let mut filled = 0;
    let mut index = 0;
    for at in 0..set.len() {
        let bits = set[at];
        let selected = selected[at];
        let bits = extract(simd, bits, selected);
        pending |= bits << filled;
        if let Some(word) = packed.get_mut(index) {
            *word = pending;
        }
        // Two shifts, since one by 64 would overflow.
        let overflow = bits >> 1 >> (63 - filled);
        filled += selected.count_ones();
        pending = std::hint::select_unpredictable(filled >= 64, overflow, pending);
        index += filled as usize / 64;
        filled %= 64;
    }
    for at in index..packed.len() {
        packed[at] = std::mem::take(&mut pending);
    }
}

/// Copies the first `words` words.
#[inline(always)]
pub(super) fn copy(from: &[u64], to: &mut [u64], words: usize) {
    let from = &from[..words];
    let to = &mut to[..words];
    for word in 0..words {
        to[word] = from[word];
    }
}

/// The number of members.
#[inline(always)]
pub(super) fn size(set: &[u64]) -> usize {
    let mut size = 0;
    for word in set {
        size += word.count_ones() as usize;
    }
    size
}
