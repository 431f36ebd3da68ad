//! Chooses the guesses for a whole board of stalled grids, without a branch.
//!
//! The best cell has two candidates, and placing either takes much from its peers. So each candidate
//! has a *worth*, a cell's *score* is the worth of its digits in its peers, and the best of the cells
//! with the fewest candidates is chosen.
//!
//! A word holds the sums of worth for a *group* of three digits, in five bits each. A sum that
//! overflows makes a worse guess, never a wrong one.

use fearless_simd::prelude::*;

use super::board::{Board, three};
use super::grid::{Guess, LaneGrid};
use super::transpose;

/// The lowest bit of each of a word's three sums.
const SUMS: u16 = 1 | 1 << 5 | 1 << 10;
const MIDDLE_SUM: u16 = 31 << 5;

/// Where each digit's sum lies in the words of the three groups, side by side.
const SUM_OF: [u8; 16] = [0, 16, 32, 5, 21, 37, 10, 26, 42, 0, 0, 0, 0, 0, 0, 0];

/// A candidate is worth 1, and this much more if its loss leaves a naked or a hidden single. More
/// would overflow too often.
const FOR_A_SINGLE: u16 = 2;

/// A cell's *rank* is its number, above that its score, and on top how few candidates it has.
const SCORE_SHIFT: u32 = 7;
const FEWNESS_SHIFT: u32 = 13;

pub(super) struct Scores<S: Simd> {
    /// By group and by triad of a row: the worth in that row and that box.
    beside: [[S::u16s; 27]; 3],
    /// By group and by triad of a column: the worth in the rest of that column.
    beyond: [[S::u16s; 27]; 3],
    /// Without what the peers add.
    ranks: [S::u16s; 81],
    best: S::u16s,
}

impl<S: Simd> Scores<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let zero = S::u16s::splat(simd, 0);
        Self { beside: [[zero; 27]; 3], beyond: [[zero; 27]; 3], ranks: [zero; 81], best: zero }
    }

    /// Scores a grid in each lane. It works on the `board`, whose contents are lost.
    #[inline(never)]
    pub fn score(&mut self, simd: S, grids: &[LaneGrid], board: &mut Board<S>) {
        // One copy of this long function serves all callers.
        simd.vectorize(
            #[inline(always)]
            || {
                transpose::to_board(simd, grids, board);
                self.score_sets(&mut board.cells[..81]);
            },
        );
    }

    #[inline(always)]
    fn score_sets(&mut self, sets: &mut [S::u16s]) {
        let mut in_column = [self.best; 9];
        for (column, common) in in_column.iter_mut().enumerate() {
            *common = thrice::<S>(three!(band => tally::<S>(three!(row => {
                let set = &mut sets[27 * band + 9 * row + column];
                *set = spread::<S>(*set);
                *set
            }))));
        }
        for band in 0..3 {
            self.add_up(band, &sets[27 * band..][..27], &in_column);
        }
        for beyond in &mut self.beyond {
            for column in 0..9 {
                let own = three!(band => beyond[9 * band + column]);
                three!(band => beyond[9 * band + column] = own[(band + 1) % 3] + own[(band + 2) % 3]);
            }
        }
        self.best = self.best_rank(sets);
    }

    /// Sums the worth in a band. `in_column` has the digits with three places or more in each column.
    #[inline(always)]
    fn add_up(&mut self, band: usize, sets: &[S::u16s], in_column: &[S::u16s; 9]) {
        let splat = |value| S::u16s::splat(sets[0].token(), value);
        let tallies = three!(row => three!(part => {
            tally::<S>(three!(i => sets[9 * row + 3 * part + i]))
        }));
        let in_row = three!(row => thrice::<S>(tallies[row]));
        let in_box = three!(part => thrice::<S>(three!(row => tallies[row][part])));

        let mut triads = [[[splat(0); 3]; 3]; 3];
        for part in 0..3 {
            let mut columns = [[splat(0); 3]; 3];
            three!(row => three!(i => {
                let column = 3 * part + i;
                let at = 9 * row + 3 * part + i;
                let set = sets[at];
                let cell = 27 * band + at;
                let scarce = set & !(in_row[row] & in_box[part] & in_column[column]);
                let count = set.count_ones();
                let telling = count.simd_eq(2).select(set, scarce);
                three!(group => {
                    let worth = digits::<S>(set, group) + digits::<S>(telling, group) * FOR_A_SINGLE;
                    triads[part][group][row] += worth;
                    columns[group][i] += worth;
                });
                // From 7 for two candidates to 1 for eight or nine, and around to 0 for one.
                let fewness = (splat(9) - count.min(splat(8))) << FEWNESS_SHIFT;
                self.ranks[cell] = fewness + cell as u16;
            }));
            three!(group => three!(i => {
                self.beyond[group][9 * band + 3 * part + i] = columns[group][i];
            }));
        }
        three!(group => three!(part => {
            let own = triads[part][group];
            let square = own[0] + own[1] + own[2];
            three!(row => {
                let rest = triads[(part + 1) % 3][group][row] + triads[(part + 2) % 3][group][row];
                self.beside[group][9 * band + 3 * row + part] = square + rest;
            });
        }));
    }

    #[inline(always)]
    fn best_rank(&self, sets: &[S::u16s]) -> S::u16s {
        let mut best = S::u16s::splat(sets[0].token(), 0);
        for row in 0..9 {
            three!(part => three!(i => {
                let column = 3 * part + i;
                let cell = 9 * row + 3 * part + i;
                let [a, b, c] = three!(group => {
                    let sums = self.beside[group][3 * row + part] + self.beyond[group][row / 3 * 9 + column];
                    sums & (digits::<S>(sets[cell], group) * 31)
                });
                // Apart from the middle sums, the outer ones have room to grow. All meet in the top six bits.
                let middle = (a & MIDDLE_SUM) + (b & MIDDLE_SUM) + (c & MIDDLE_SUM);
                let score = ((a + b + c - middle) * (1 | 1 << 10) + (middle << 5)) >> 10;
                best = best.max(self.ranks[cell] + (score << SCORE_SHIFT));
            }));
        }
        best
    }

    /// The guess for the `grid` that was in this lane: of its best cell, the end digit that takes more.
    #[inline(always)]
    pub fn guess(&self, lane: usize, grid: &LaneGrid) -> Option<Guess> {
        let cell = usize::from(self.best.as_slice()[lane] % (1 << SCORE_SHIFT));
        let set = grid.0[cell];
        let sums = three!(group => {
            let beside = self.beside[group][cell / 3].as_slice()[lane];
            let beyond = self.beyond[group][cell / 27 * 9 + cell % 9].as_slice()[lane];
            u64::from(beside.wrapping_add(beyond)) << (16 * group)
        });
        let taken = |digit: u32| (sums[0] | sums[1] | sums[2]) >> SUM_OF[digit as usize % 16] & 31;
        // Only a grid that breaks the rules can stall with no choice left.
        if set.count_ones() < 2 {
            return None;
        }
        let low = set.trailing_zeros();
        let high = set.ilog2();
        let digit = std::hint::select_unpredictable(taken(low) < taken(high), high, low);
        Some(Guess { cell, digit: 1 << digit })
    }
}

/// Moves each third of a set to the bottom of its sum.
#[inline(always)]
fn spread<S: Simd>(set: S::u16s) -> S::u16s {
    (set & 0o7) | ((set & 0o70) << 2) | ((set & 0o700) << 4)
}

/// A 1 in the sum of each digit of the group that a spread set has.
#[inline(always)]
fn digits<S: Simd>(set: S::u16s, group: usize) -> S::u16s {
    (set >> group as u32) & SUMS
}

/// How many of three sets have each digit, as a low and a high bit.
#[inline(always)]
fn tally<S: Simd>([a, b, c]: [S::u16s; 3]) -> (S::u16s, S::u16s) {
    (a ^ b ^ c, majority::<S>(a, b, c))
}

/// The digits that come three times or more in all of these tallies.
#[inline(always)]
fn thrice<S: Simd>([a, b, c]: [(S::u16s, S::u16s); 3]) -> S::u16s {
    let (one, two) = tally::<S>([a.0, b.0, c.0]);
    majority::<S>(a.1, b.1, c.1) | majority::<S>(a.1 | b.1 | c.1, two, one)
}

#[inline(always)]
fn majority<S: Simd>(a: S::u16s, b: S::u16s, c: S::u16s) -> S::u16s {
    (a & b) | ((a ^ b) & c)
}
