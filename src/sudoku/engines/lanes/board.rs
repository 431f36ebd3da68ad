//! Propagation in all lanes at once, by bitwise logic on one vector of candidate sets per cell.
//!
//! A *triad* is the three cells where a line meets a box. A band, or a stack, is 3×3 triads,
//! and each digit takes one triad in every line and every box of it: a permutation.

use fearless_simd::prelude::*;

use crate::sudoku::grid::nine::ALL;

/// The sum of all cells of a solution, with each cell's set of candidates taken as a number.
const FULL_SUM: u16 = 9 * ALL;

/// Evaluates `$body` with `$index` at 0, 1 and 2, and gives the three results as an array. Unlike a
/// loop or a closure, it is sure to be unrolled inline.
macro_rules! three {
    ($index:ident => $body:expr) => {{
        let first = {
            let $index = 0;
            $body
        };
        let second = {
            let $index = 1;
            $body
        };
        let third = {
            let $index = 2;
            $body
        };
        [first, second, third]
    }};
}
pub(super) use three;

/// For each cell, a vector with its candidates in every lane.
pub(super) struct LaneBoard<S: Simd> {
    simd: S,
    /// 81 cells, then empty ones up to a multiple of eight.
    pub cells: [S::u16s; 88],
}

/// The state of the lanes after a round, a bit for each. No lane is in two sets.
pub(super) struct LaneStatus {
    pub dead: u64,
    pub solved: u64,
    /// Open, and unchanged by the last pass.
    pub stalled: u64,
}

/// What a pass tells of each lane.
struct PassSummary<S: Simd> {
    /// The digits that have a way through every band and stack.
    placeable: S::u16s,
    /// The least of the cells as numbers, which is 0 if some cell has no candidate.
    smallest: S::u16s,
    /// The sum of the cells before the stacks are passed over.
    before: S::u16s,
    /// The sum of the cells after the stacks are passed over.
    after: S::u16s,
}

impl<S: Simd> LaneBoard<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self { simd, cells: [S::u16s::splat(simd, 0); 88] }
    }

    /// Propagates for one round, which passes twice over the bands and then the stacks.
    #[inline(always)]
    pub fn propagate(&mut self) -> LaneStatus {
        let zero = S::u16s::splat(self.simd, 0);
        let every = S::u16s::splat(self.simd, ALL);
        // Unlike in a loop, the first pass is compiled without the summary, which nobody reads.
        self.pass();
        let PassSummary { placeable, smallest, before, after } = self.pass();

        let dead = (smallest.simd_eq(zero) | placeable.simd_ne(every)).to_bitmask();
        // A row with every digit adds up to a ninth of `FULL_SUM` only if it has each digit just once.
        let full = after.simd_le(FULL_SUM).to_bitmask() & !dead;
        let solved = if full == 0 { 0 } else { full & self.lanes_with_whole_houses() };
        // Candidates only ever leave, and 81 sets sum to less than 2¹⁶: equal sums, equal cells.
        let stalled = before.simd_eq(after).to_bitmask() & !dead & !full;
        LaneStatus { dead: dead | (full & !solved), solved, stalled }
    }

    /// Deduces in each band, and then in each stack.
    #[inline(always)]
    fn pass(&mut self) -> PassSummary<S> {
        let zero = S::u16s::splat(self.simd, 0);
        let every = S::u16s::splat(self.simd, ALL);
        let mut summary: PassSummary<S> =
            PassSummary { placeable: every, smallest: every, before: zero, after: zero };
        for band in 0..3 {
            let mut band = Band::<S, 9, 1>::of(&mut self.cells, 27 * band);
            let triads = band.triads();
            summary.placeable &= union::<S>(triads[0]);
            summary.before += band.keep(triads);
        }
        for stack in 0..3 {
            let mut stack = Band::<S, 1, 9>::of(&mut self.cells, 3 * stack);
            let triads = stack.triads();
            summary.placeable &= union::<S>(triads[0]);
            let (sum, least) = stack.keep_with_hidden_singles(triads);
            summary.after += sum;
            summary.smallest = summary.smallest.min(least);
        }
        summary
    }

    /// The lanes in which every row, column and box holds all nine digits.
    #[inline(always)]
    fn lanes_with_whole_houses(&self) -> u64 {
        let mut everywhere = S::u16s::splat(self.simd, ALL);
        for third in 0..3 {
            let band = &self.cells[27 * third..][..27];
            let stack = &self.cells[3 * third..][..75];
            let triads = three!(row => three!(part => {
                union::<S>(three!(i => band[9 * row + 3 * part + i]))
            }));
            three!(house => {
                let row = union::<S>(triads[house]);
                let square = union::<S>(three!(row => triads[row][house]));
                let column = union::<S>(three!(part => {
                    union::<S>(three!(i => stack[9 * (3 * part + i) + house]))
                }));
                everywhere &= row & square & column;
            });
        }
        everywhere.simd_eq(ALL).to_bitmask()
    }
}

/// A band or a stack, whose lines are `LINE` cells apart and run in steps of `STEP`.
struct Band<'a, S: Simd, const LINE: usize, const STEP: usize> {
    cells: &'a mut [S::u16s],
}

/// The digits that the cells of one triad may hold, and the digits that are fixed in them.
struct TriadDigits<S: Simd> {
    possible: S::u16s,
    placed: S::u16s,
}

/// The digits of each triad, by line and box.
type Triads<S> = [[<S as Simd>::u16s; 3]; 3];

impl<'a, S: Simd, const LINE: usize, const STEP: usize> Band<'a, S, LINE, STEP> {
    #[inline(always)]
    fn of(cells: &'a mut [S::u16s], first: usize) -> Self {
        Self { cells: &mut cells[first..=first + 2 * LINE + 8 * STEP] }
    }

    #[inline(always)]
    fn triad(&self, line: usize, part: usize) -> [S::u16s; 3] {
        three!(i => self.cells[line * LINE + (3 * part + i) * STEP])
    }

    #[inline(always)]
    fn set_triad(&mut self, line: usize, part: usize, cells: [S::u16s; 3]) {
        three!(i => self.cells[line * LINE + (3 * part + i) * STEP] = cells[i]);
    }

    /// The digits that each triad can still have, by singles and locked candidates.
    #[inline(always)]
    fn triads(&self) -> Triads<S> {
        // The digits of each triad, less the digits that are fixed elsewhere in its line.
        let open = three!(line => {
            let triads = three!(part => {
                let cells = self.triad(line, part);
                let possible = union::<S>(cells);
                let placed = union::<S>(three!(i => fixed::<S>(cells[i])));
                TriadDigits::<S> { possible, placed }
            });
            three!(part => {
                let elsewhere = triads[(part + 1) % 3].placed | triads[(part + 2) % 3].placed;
                triads[part].possible & !elsewhere
            })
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

    /// Strikes from each triad's cells the digits that are not `kept`. Returns the sum of the cells.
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

    /// Strikes from each triad's cells the digits that are not `kept`, and places hidden singles.
    /// Returns the sum of the cells, and the least cell.
    ///
    /// A digit with one place in a row has one place in its box, once the band has been passed over,
    /// so the stacks alone find all hidden singles.
    #[inline(always)]
    fn keep_with_hidden_singles(&mut self, kept: Triads<S>) -> (S::u16s, S::u16s) {
        let zero = S::u16s::splat(kept[0][0].token(), 0);
        let mut sum = zero;
        let mut least = !zero;
        three!(line => three!(part => {
            let [a, b, c] = self.triad(line, part);
            let here = kept[line][part];
            let elsewhere = kept[line][(part + 1) % 3] | kept[line][(part + 2) % 3];
            let twice_here = (a & b) | ((a | b) & c);
            let hidden = here & !(elsewhere | twice_here);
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
    // `cell ^ (cell - 1)` is the bits up to the lowest. That exceeds `cell - 1` only if the cell has
    // no other bit, and then by just the cell.
    (cell ^ (cell - 1)).saturating_sub(cell - 1)
}

#[inline(always)]
fn union<S: Simd>([a, b, c]: [S::u16s; 3]) -> S::u16s {
    a | b | c
}
