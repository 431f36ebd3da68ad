//! The 1,680 ways to deal nine digits into three sets of three.

use std::sync::{LazyLock, OnceLock};

use crate::sudoku::grid::nine::ALL;

pub(super) const SPLITS: usize = 1680;
pub(super) const TRIOS: usize = 84;

/// The number of a split.
pub(super) type Split = u16;

pub(super) struct Tables {
    /// The sets of three digits, ascending, and the place of each set among them.
    pub trios: Vec<u16>,
    pub rank: [u8; 512],
    pub sets: Vec<[u16; 3]>,
    /// By the ranks of the first two sets.
    numbers: Vec<Split>,
    partners: Vec<OnceLock<Vec<(Split, Split)>>>,
}

pub(super) static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    let trios = Vec::from_iter((0..=ALL).filter(|set| set.count_ones() == 3));
    let mut rank = [0; 512];
    let mut sets = Vec::new();
    let mut numbers = vec![0; TRIOS * TRIOS];
    for (i, &first) in trios.iter().enumerate() {
        rank[usize::from(first)] = i as u8;
        for (j, &second) in trios.iter().enumerate().filter(|&(_, second)| first & second == 0) {
            numbers[i * TRIOS + j] = sets.len() as Split;
            sets.push([first, second, ALL ^ first ^ second]);
        }
    }
    Tables { trios, rank, sets, numbers, partners: vec![OnceLock::new(); SPLITS] }
});

impl Tables {
    #[inline]
    pub fn number(&self, first: u16, second: u16) -> Split {
        let [first, second] =
            [first, second].map(|set| usize::from(self.rank[usize::from(set & ALL)]));
        self.numbers[first * TRIOS + second]
    }

    /// The 56 pairs of splits that complete this one, so that each line gets each digit once.
    #[inline]
    pub fn partners(&self, split: Split) -> &[(Split, Split)] {
        self.partners[usize::from(split)].get_or_init(|| {
            let [a, b, c] = self.sets[usize::from(split)];
            let mut pairs = Vec::with_capacity(56);
            for &first in self.trios.iter().filter(|&first| first & a == 0) {
                // The second line takes what is left of `c`, and fills up from `a`.
                let subsets =
                    std::iter::successors(Some(a), |&part| part.checked_sub(1).map(|p| p & a));
                for second in
                    subsets.map(|part| part | (c & !first)).filter(|s| s.count_ones() == 3)
                {
                    let last = self.number(ALL ^ a ^ first, ALL ^ b ^ second);
                    pairs.push((self.number(first, second), last));
                }
            }
            pairs
        })
    }
}
