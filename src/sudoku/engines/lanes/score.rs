//! Chooses the guesses for a whole board of stalled grids, without a branch.
//!
//! The best cell has two candidates, and placing either takes much from its peers. So each candidate
//! has a *worth*, a cell's *score* is the worth of its digits in its peers, and the best of the cells
//! with the fewest candidates is chosen.
//!
//! A word holds the sums of worth for a *group* of three digits, in five bits each. A sum that
//! overflows makes a worse guess, never a wrong one.

use fearless_simd::prelude::*;

use super::board::{LaneBoard, three};
use super::grid::{Guess, LaneGrid};
use super::transpose;

/// The lowest bit of each of a word's three sums.
const SUMS: u16 = 1 | 1 << 5 | 1 << 10;
/// All bits of the second of a word's three sums.
const MIDDLE_SUM: u16 = 31 << 5;

/// Where each digit's sum lies in the words of the three groups, side by side.
const SUM_OF: [u8; 16] = [0, 16, 32, 5, 21, 37, 10, 26, 42, 0, 0, 0, 0, 0, 0, 0];

/// A candidate is worth 1, and this much more if its loss leaves a naked or a hidden single. More
/// would overflow too often.
const FOR_A_SINGLE: u16 = 2;

/// A cell's *rank* is its number, above that its score, and on top how few candidates it has.
const SCORE_SHIFT: u32 = 7;
const FEWNESS_SHIFT: u32 = 13;

/// The scores of one grid in each lane.
pub(super) struct Scores<S: Simd> {
    /// By group and by triad of a row: the worth in that row and that box.
    beside: [[S::u16s; 27]; 3],
    /// By group and by triad of a column: the worth in the rest of that column.
    beyond: [[S::u16s; 27]; 3],
    /// The rank of each cell, without its score.
    ranks: [S::u16s; 81],
    /// The highest rank of any cell.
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
    pub fn score(&mut self, simd: S, grids: &[LaneGrid], board: &mut LaneBoard<S>) {
        // One copy of this long function serves all callers.
        simd.vectorize(
            #[inline(always)]
            || {
                transpose::to_board(simd, grids, board);
                self.score_sets(&mut board.cells[..81]);
            },
        );
    }

    /// Scores the candidates of the 81 cells, which it leaves [spread].
    #[inline(always)]
    fn score_sets(&mut self, sets: &mut [S::u16s]) {
        // `best` only supplies a vector to start from: every entry is overwritten.
        let mut in_column = [self.best; 9];
        for (column, frequent) in in_column.iter_mut().enumerate() {
            let tallies = three!(band => {
                let triad = three!(row => {
                    let set = &mut sets[27 * band + 9 * row + column];
                    *set = spread::<S>(*set);
                    *set
                });
                tally::<S>(triad)
            });
            *frequent = thrice::<S>(tallies);
        }
        for band in 0..3 {
            self.add_up(band, &sets[27 * band..][..27], &in_column);
        }
        // So far `beyond` has the worth in each triad. Replace that by the worth in the other two.
        for beyond in &mut self.beyond {
            for column in 0..9 {
                let triads = three!(band => beyond[9 * band + column]);
                three!(band => {
                    beyond[9 * band + column] = triads[(band + 1) % 3] + triads[(band + 2) % 3];
                });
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
                let index = 9 * row + 3 * part + i;
                let set = sets[index];
                let cell = 27 * band + index;
                // The digits with at most two places in one of the cell's houses.
                let scarce = set & !(in_row[row] & in_box[part] & in_column[column]);
                let count = set.count_ones();
                // The digits whose loss would leave a naked or a hidden single.
                let critical = count.simd_eq(2).select(set, scarce);
                three!(group => {
                    let bonus = digits::<S>(critical, group) * FOR_A_SINGLE;
                    let worth = digits::<S>(set, group) + bonus;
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
            let rows = triads[part][group];
            let in_whole_box = rows[0] + rows[1] + rows[2];
            three!(row => {
                let in_rest_of_row =
                    triads[(part + 1) % 3][group][row] + triads[(part + 2) % 3][group][row];
                self.beside[group][9 * band + 3 * row + part] = in_whole_box + in_rest_of_row;
            });
        }));
    }

    /// Adds each cell's score to its rank, and returns the highest rank.
    #[inline(always)]
    fn best_rank(&self, sets: &[S::u16s]) -> S::u16s {
        let mut best = S::u16s::splat(sets[0].token(), 0);
        for row in 0..9 {
            three!(part => three!(i => {
                let column = 3 * part + i;
                let cell = 9 * row + 3 * part + i;
                let [a, b, c] = three!(group => {
                    let beside = self.beside[group][3 * row + part];
                    let sums = beside + self.beyond[group][row / 3 * 9 + column];
                    // Keep the sums of the cell's own candidates.
                    sums & (digits::<S>(sets[cell], group) * 31)
                });
                // Apart from the middle sums, the outer ones have room to grow. All meet in the top six bits.
                let middle = (a & MIDDLE_SUM) + (b & MIDDLE_SUM) + (c & MIDDLE_SUM);
                let outer = a + b + c - middle;
                let score = (outer * (1 | 1 << 10) + (middle << 5)) >> 10;
                best = best.max(self.ranks[cell] + (score << SCORE_SHIFT));
            }));
        }
        best
    }

    /// The guess for the `grid` that was scored in this lane: its best cell, with whichever of the
    /// cell's lowest and highest digit takes more from the peers.
    #[inline(always)]
    pub fn guess(&self, lane: usize, grid: &LaneGrid) -> Option<Guess> {
        let cell = usize::from(self.best.as_slice()[lane] % (1 << SCORE_SHIFT));
        let set = grid.sets[cell];
        let sums = three!(group => {
            let beside = self.beside[group][cell / 3].as_slice()[lane];
            let beyond = self.beyond[group][cell / 27 * 9 + cell % 9].as_slice()[lane];
            u64::from(beside.wrapping_add(beyond)) << (16 * group)
        });
        let all_sums = sums[0] | sums[1] | sums[2];
        let taken = |digit: u32| (all_sums >> SUM_OF[digit as usize % 16]) & 31;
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

/// A count from 0 to 3 for each digit, as two sets: the low bits and the high bits of the counts.
#[derive(Clone, Copy)]
struct Tally<S: Simd> {
    ones: S::u16s,
    twos: S::u16s,
}

/// How many of three sets have each digit.
#[inline(always)]
fn tally<S: Simd>([a, b, c]: [S::u16s; 3]) -> Tally<S> {
    Tally { ones: a ^ b ^ c, twos: majority::<S>(a, b, c) }
}

/// The digits that come three times or more in these tallies together.
#[inline(always)]
fn thrice<S: Simd>([a, b, c]: [Tally<S>; 3]) -> S::u16s {
    let low_bits = tally::<S>([a.ones, b.ones, c.ones]);
    let two_pairs = majority::<S>(a.twos, b.twos, c.twos);
    let any_pair = a.twos | b.twos | c.twos;
    two_pairs | majority::<S>(any_pair, low_bits.twos, low_bits.ones)
}

/// The digits that at least two of three sets have.
#[inline(always)]
fn majority<S: Simd>(a: S::u16s, b: S::u16s, c: S::u16s) -> S::u16s {
    (a & b) | ((a ^ b) & c)
}
