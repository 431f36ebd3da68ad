//! Propagation in all lanes at once, by bitwise logic on one vector of candidate sets per cell.
//!
//! A *triad* is the three cells where a line meets a box. A band, or a stack, is 3×3 triads,
//! and each digit takes one triad in every line and every box of it: a permutation.

use fearless_simd::prelude::*;

use crate::sudoku::grid::nine::ALL;

/// The sum of the sets of a solution.
const FULL_SUM: u16 = 9 * ALL;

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
pub(super) use three;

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

/// What a pass tells of each lane.
struct Signs<S: Simd> {
    /// The digits that have a way through every band and stack.
    placeable: S::u16s,
    smallest: S::u16s,
    /// The sums of the cells before the stacks are passed over, and after.
    before: S::u16s,
    after: S::u16s,
}

impl<S: Simd> Board<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self { simd, cells: [S::u16s::splat(simd, 0); 88] }
    }

    /// Propagates for one round, which passes twice over the bands and then the stacks.
    #[inline(always)]
    pub fn propagate(&mut self) -> Status {
        let zero = S::u16s::splat(self.simd, 0);
        let every = S::u16s::splat(self.simd, ALL);
        // Unlike in a loop, the first pass is compiled without the signs that nobody reads.
        self.pass();
        let Signs { placeable, smallest, before, after } = self.pass();

        let dead = (smallest.simd_eq(zero) | placeable.simd_ne(every)).to_bitmask();
        // A row with every digit adds up to a ninth of this only if it has each just once.
        let full = after.simd_le(FULL_SUM).to_bitmask() & !dead;
        let solved = if full == 0 { 0 } else { full & self.lanes_with_whole_units() };
        // Candidates only ever leave, and 81 sets sum to less than 2¹⁶: equal sums, equal cells.
        let stalled = before.simd_eq(after).to_bitmask() & !dead & !full;
        Status { dead: dead | (full & !solved), solved, stalled }
    }

    #[inline(always)]
    fn pass(&mut self) -> Signs<S> {
        let zero = S::u16s::splat(self.simd, 0);
        let every = S::u16s::splat(self.simd, ALL);
        let mut signs: Signs<S> =
            Signs { placeable: every, smallest: every, before: zero, after: zero };
        for band in 0..3 {
            let mut band = Band::<S, 9, 1>::of(&mut self.cells, 27 * band);
            let triads = band.triads();
            signs.placeable &= union::<S>(triads[0]);
            signs.before += band.keep(triads);
        }
        for stack in 0..3 {
            let mut stack = Band::<S, 1, 9>::of(&mut self.cells, 3 * stack);
            let triads = stack.triads();
            signs.placeable &= union::<S>(triads[0]);
            let (sum, least) = stack.keep_with_hidden_singles(triads);
            signs.after = signs.after + sum;
            signs.smallest = signs.smallest.min(least);
        }
        signs
    }

    /// The lanes in which every row, column and box holds all nine digits.
    #[inline(always)]
    fn lanes_with_whole_units(&self) -> u64 {
        let mut everywhere = S::u16s::splat(self.simd, ALL);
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
        everywhere.simd_eq(ALL).to_bitmask()
    }
}

/// A band or a stack, whose lines are `LINE` cells apart and run in steps of `STEP`.
struct Band<'a, S: Simd, const LINE: usize, const STEP: usize>(&'a mut [S::u16s]);

/// The digits of each triad, by line and box.
type Triads<S> = [[<S as Simd>::u16s; 3]; 3];

impl<'a, S: Simd, const LINE: usize, const STEP: usize> Band<'a, S, LINE, STEP> {
    #[inline(always)]
    fn of(cells: &'a mut [S::u16s], first: usize) -> Self {
        Self(&mut cells[first..=first + 2 * LINE + 8 * STEP])
    }

    #[inline(always)]
    fn triad(&self, line: usize, part: usize) -> [S::u16s; 3] {
        three!(i => self.0[line * LINE + (3 * part + i) * STEP])
    }

    #[inline(always)]
    fn set_triad(&mut self, line: usize, part: usize, cells: [S::u16s; 3]) {
        three!(i => self.0[line * LINE + (3 * part + i) * STEP] = cells[i]);
    }

    /// The digits that each triad can still have, by singles and locked candidates.
    #[inline(always)]
    fn triads(&self) -> Triads<S> {
        // The digits of each triad, less those fixed elsewhere in its line.
        let open = three!(line => {
            let triads = three!(part => {
                let cells = self.triad(line, part);
                (union::<S>(cells), union::<S>(three!(i => fixed::<S>(cells[i]))))
            });
            three!(part => triads[part].0 & !(triads[(part + 1) % 3].1 | triads[(part + 2) % 3].1))
        });

        // A digit stays in a triad only if the opposite 2×2 triads hold it on a diagonal.
        three!(line => three!(part => {
            let near = &open[(line + 1) % 3];
            let far = &open[(line + 2) % 3];
            let left = (part + 1) % 3;
            let right = (part + 2) % 3;
            open[line][part] & ((near[left] & far[right]) | (near[right] & far[left]))
        }))
    }

    /// Strikes all other digits from the cells, and returns their sum.
    #[inline(always)]
    fn keep(&mut self, kept: Triads<S>) -> S::u16s {
        let mut sum = S::u16s::splat(kept[0][0].token(), 0);
        three!(line => three!(part => {
            let cells = self.triad(line, part);
            let cells = three!(i => cells[i] & kept[line][part]);
            self.set_triad(line, part, cells);
            sum += cells[0] + cells[1] + cells[2];
        }));
        sum
    }

    /// The same with hidden singles, and with the least cell as well. A digit with one place in a row
    /// has one in its box, once the band has been passed over, so the stacks alone find them all.
    #[inline(always)]
    fn keep_with_hidden_singles(&mut self, kept: Triads<S>) -> (S::u16s, S::u16s) {
        let zero = S::u16s::splat(kept[0][0].token(), 0);
        let mut sum = zero;
        let mut least = !zero;
        three!(line => three!(part => {
            let [a, b, c] = self.triad(line, part);
            let here = kept[line][part];
            let elsewhere = kept[line][(part + 1) % 3] | kept[line][(part + 2) % 3];
            let hidden = here & !(elsewhere | (a & b) | ((a | b) & c));
            let cells = three!(i => {
                let cell = [a, b, c][i];
                let single = cell & hidden;
                single.simd_eq(zero).select(cell & here, single)
            });
            self.set_triad(line, part, cells);
            sum += cells[0] + cells[1] + cells[2];
            least = least.min(cells[0]).min(cells[1].min(cells[2]));
        }));
        (sum, least)
    }
}

/// The cell's digit where it has only one, and nothing elsewhere.
#[inline(always)]
fn fixed<S: Simd>(cell: S::u16s) -> S::u16s {
    // The bits up to the lowest are more than the cell less 1 only if it has no other.
    (cell ^ (cell - 1)).saturating_sub(cell - 1)
}

#[inline(always)]
fn union<S: Simd>([a, b, c]: [S::u16s; 3]) -> S::u16s {
    a | b | c
}
