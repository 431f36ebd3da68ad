//! The 1,680 ways to deal nine digits into three sets of three.

use std::sync::{LazyLock, OnceLock};

use crate::sudoku::grid::nine::ALL;

pub(super) const SPLITS: usize = 1680;
/// The number of sets of three digits.
pub(super) const TRIOS: usize = 84;
/// The number of pairs of splits that complete any one split.
pub(super) const PARTNERS: usize = 56;

/// The number of a split.
pub(super) type Split = u16;

pub(super) struct Tables {
    /// The sets of three digits, ascending.
    pub trios: Vec<u16>,
    /// For each set of three digits, its index in `trios`.
    pub rank: [u8; 512],
    /// For each split, the digits of its three lines.
    pub sets: Vec<[u16; 3]>,
    /// The splits, by the ranks of their first two sets.
    numbers: Vec<Split>,
    /// For each split, its partners once they have been asked for.
    partners: Vec<OnceLock<Vec<(Split, Split)>>>,
}

pub(super) static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    let trios = Vec::from_iter((0..=ALL).filter(|set| set.count_ones() == 3));
    let mut rank = [0; 512];
    let mut sets = Vec::new();
    let mut numbers = vec![0; TRIOS * TRIOS];
    for (first_rank, &first) in trios.iter().enumerate() {
        rank[usize::from(first)] = first_rank as u8;
        for (second_rank, &second) in
            trios.iter().enumerate().filter(|&(_, second)| first & second == 0)
        {
            numbers[first_rank * TRIOS + second_rank] = sets.len() as Split;
            sets.push([first, second, ALL ^ first ^ second]);
        }
    }
    Tables { trios, rank, sets, numbers, partners: vec![OnceLock::new(); SPLITS] }
});

impl Tables {
    /// The split whose first two lines have these sets of digits.
    #[inline]
    pub fn number(&self, first: u16, second: u16) -> Split {
        let [first, second] =
            [first, second].map(|set| usize::from(self.rank[usize::from(set & ALL)]));
        self.numbers[first * TRIOS + second]
    }

    /// The split that completes two others, given as sets, unless they give one line the same digit.
    #[inline]
    pub fn completion(&self, one: [u16; 3], another: [u16; 3]) -> Option<Split> {
        let repeated = (one[0] & another[0]) | (one[1] & another[1]) | (one[2] & another[2]);
        if repeated != 0 {
            return None;
        }
        Some(self.number(ALL ^ one[0] ^ another[0], ALL ^ one[1] ^ another[1]))
    }

    /// The 56 pairs of splits that complete a split, so that each line gets each digit once.
    #[inline]
    pub fn partners(&self, split: Split) -> &[(Split, Split)] {
        self.partners[usize::from(split)].get_or_init(|| self.find_partners(split))
    }

    fn find_partners(&self, split: Split) -> Vec<(Split, Split)> {
        let [had_first, had_second, had_third] = self.sets[usize::from(split)];
        let mut pairs = Vec::with_capacity(PARTNERS);
        for &first in self.trios.iter().filter(|&first| first & had_first == 0) {
            // The second line takes what is left of the third line's digits, and fills up from the
            // first line's.
            for filling in subsets(had_first) {
                let second = filling | (had_third & !first);
                if second.count_ones() == 3 {
                    let last = self.number(ALL ^ had_first ^ first, ALL ^ had_second ^ second);
                    pairs.push((self.number(first, second), last));
                }
            }
        }
        pairs
    }
}

/// Every subset of a set, descending.
fn subsets(set: u16) -> impl Iterator<Item = u16> {
    std::iter::successors(Some(set), move |&subset| Some(subset.checked_sub(1)? & set))
}
