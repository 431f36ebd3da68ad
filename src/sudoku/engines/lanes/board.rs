//! Propagation in all lanes at once, by bitwise logic on one vector of candidate sets per cell.
//!
//! A *triad* is the three cells where a line meets a box. A band, or a stack, is 3×3 triads,
//! and each digit takes one triad in every line and every box of it: a permutation.

use fearless_simd::prelude::*;

use super::grid::ALL_DIGITS;

/// A round passes this many times over the bands and then the stacks.
const PASS_PAIRS_PER_ROUND: usize = 2;

/// Evaluates `$body` for 0, 1 and 2. Unlike a loop or a closure, it is sure to be unrolled inline.
macro_rules! three {
    ($index:ident => $body:expr) => {
        [
            {
                let $index = 0;
                $body
            },
            {
                let $index = 1;
                $body
            },
            {
                let $index = 2;
                $body
            },
        ]
    };
}

pub(super) struct Board<S: Simd> {
    simd: S,
    /// 81 cells, then empty ones up to a multiple of eight.
    pub cells: [S::u16s; 88],
}

/// The state of the lanes after a round, a bit for each. No lane is in two sets.
pub(super) struct Status {
    pub dead: u64,
    pub solved: u64,
    /// Open, and unchanged by the last pass.
    pub stalled: u64,
}

impl<S: Simd> Board<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self { simd, cells: [S::u16s::splat(simd, 0); 88] }
    }

    /// Propagates for one round.
    #[inline(always)]
    pub fn propagate(&mut self) -> Status {
        let zero = S::u16s::splat(self.simd, 0);
        let mut placeable = S::u16s::splat(self.simd, ALL_DIGITS);
        let mut before = zero;
        for pair in 1..=PASS_PAIRS_PER_ROUND {
            for band in 0..3 {
                placeable &= self.narrow::<9, 1>(27 * band);
            }
            if pair == PASS_PAIRS_PER_ROUND {
                before = self.sum();
            }
            for stack in 0..3 {
                placeable &= self.narrow::<1, 9>(3 * stack);
            }
        }

        let (mut smallest, mut spare, mut after) = (placeable, zero, zero);
        for cells in self.cells[..81].as_chunks::<3>().0 {
            let [a, b, c] = *cells;
            smallest = smallest.min(a.min(b).min(c));
            spare |= (a & (a - 1)) | (b & (b - 1)) | (c & (c - 1));
            after += a + b + c;
        }
        let dead = (smallest.simd_eq(zero) | placeable.simd_ne(ALL_DIGITS)).to_bitmask();
        let full = spare.simd_eq(zero).to_bitmask() & !dead;
        let solved = if full == 0 { 0 } else { full & self.lanes_with_whole_units() };
        // Candidates only ever leave, and 81 sets sum to less than 2¹⁶: equal sums, equal cells.
        let stalled = before.simd_eq(after).to_bitmask() & !dead & !full;
        Status { dead: dead | (full & !solved), solved, stalled }
    }

    #[inline(always)]
    fn sum(&self) -> S::u16s {
        let mut sum = S::u16s::splat(self.simd, 0);
        for cells in self.cells[..81].as_chunks::<3>().0 {
            sum += cells[0] + cells[1] + cells[2];
        }
        sum
    }

    /// Applies singles and locked candidates to the band or stack that starts at cell `first`,
    /// whose lines are `LINE` cells apart and run in steps of `STEP`. Returns the digits that
    /// still have a permutation there.
    #[inline(always)]
    fn narrow<const LINE: usize, const STEP: usize>(&mut self, first: usize) -> S::u16s {
        let zero = S::u16s::splat(self.simd, 0);
        let cells = &mut self.cells[first..=first + 2 * LINE + 8 * STEP];

        // The digits of each triad, less those fixed elsewhere in its line.
        let open = three!(line => {
            let triads = three!(part => {
                let [a, b, c] = three!(i => cells[line * LINE + (3 * part + i) * STEP]);
                (a | b | c, fixed::<S>(a, zero) | fixed::<S>(b, zero) | fixed::<S>(c, zero))
            });
            three!(part => triads[part].0 & !(triads[(part + 1) % 3].1 | triads[(part + 2) % 3].1))
        });

        // A digit stays in a triad only if the opposite 2×2 triads hold it on a diagonal.
        let kept = three!(line => three!(part => {
            let (near, far) = (&open[(line + 1) % 3], &open[(line + 2) % 3]);
            let (left, right) = ((part + 1) % 3, (part + 2) % 3);
            open[line][part] & ((near[left] & far[right]) | (near[right] & far[left]))
        }));

        three!(line => three!(part => {
            let at = line * LINE + 3 * part * STEP;
            let [a, b, c] = three!(i => cells[at + i * STEP]);
            let here = kept[line][part];
            let elsewhere = kept[line][(part + 1) % 3] | kept[line][(part + 2) % 3];
            let twice = (a & b) | ((a | b) & c);
            let hidden = here & !(elsewhere | twice);
            three!(i => {
                let cell = [a, b, c][i];
                let single = cell & hidden;
                cells[at + i * STEP] = single.simd_eq(zero).select(cell & here, single);
            })
        }));
        kept[0][0] | kept[0][1] | kept[0][2]
    }

    /// The lanes in which every row, column and box holds all nine digits.
    #[inline(always)]
    fn lanes_with_whole_units(&self) -> u64 {
        let mut everywhere = S::u16s::splat(self.simd, ALL_DIGITS);
        for third in 0..3 {
            let band = &self.cells[27 * third..][..27];
            let stack = &self.cells[3 * third..][..75];
            let triads = three!(row => three!(part => {
                union::<S>(three!(i => band[9 * row + 3 * part + i]))
            }));
            three!(unit => {
                let row = union::<S>(triads[unit]);
                let square = union::<S>(three!(row => triads[row][unit]));
                let column = union::<S>(three!(part => {
                    union::<S>(three!(i => stack[9 * (3 * part + i) + unit]))
                }));
                everywhere &= row & square & column;
            });
        }
        everywhere.simd_eq(ALL_DIGITS).to_bitmask()
    }
}

/// The cell's digit where it has only one, and nothing elsewhere.
#[inline(always)]
fn fixed<S: Simd>(cell: S::u16s, zero: S::u16s) -> S::u16s {
    (cell & (cell - 1)).simd_eq(zero).select(cell, zero)
}

#[inline(always)]
fn union<S: Simd>([a, b, c]: [S::u16s; 3]) -> S::u16s {
    a | b | c
}
