//! The depth-first search in each lane, and the feeding of puzzles to lanes.

use fearless_simd::prelude::*;

use super::board::Board;
use super::grid::LaneGrid;
use super::transpose::{self, MAX_LANES};
use super::{Answers, End, Finding, Request, Start, branch};
use crate::runtime::{Budget, Meter, Stats, Vectorized, ones};

/// The guesses without a new solution after which a puzzle is given up. The hardest known
/// puzzles need a few hundred.
const THRASH_GUESSES: u64 = 2048;

/// Puzzles, and a blank answer for each.
pub(super) struct Rounds<'a> {
    pub starts: &'a [Start<'a>],
    pub request: &'a Request<'a>,
    pub answers: &'a mut Answers,
}

impl Vectorized for Rounds<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { starts, request, answers: Answers { findings, solutions, keep } } = self;
        let mut board = Board::new(simd);
        let mut grids = [LaneGrid::EMPTY; MAX_LANES];
        let mut lanes: [Lane; MAX_LANES] = Default::default();
        let mut waiting = starts.iter().enumerate();
        let all_lanes = (1 << S::u16s::LEN) - 1;
        let mut busy: u64 = 0;

        while !request.budget.is_cancelled() {
            for (lane, (puzzle, &start)) in members(all_lanes & !busy).zip(&mut waiting) {
                grids[lane].load(simd, start);
                lanes[lane].begin(puzzle);
                busy |= 1 << lane;
            }
            if busy == 0 {
                break;
            }

            transpose::to_board(simd, &grids, &mut board);
            let status = board.propagate();
            // Easy puzzles all end in one round, and a mere verdict needs none of their grids.
            if request.keep > 0 || busy & !(status.dead | status.solved) != 0 {
                transpose::to_grids(simd, &board, &mut grids);
            }

            let mut ended = 0;
            for lane in members(busy & status.solved) {
                let puzzle = lanes[lane].puzzle;
                let answer = &mut findings[puzzle];
                if answer.found < *keep as u64 {
                    grids[lane]
                        .write_digits(&mut solutions[puzzle * *keep + answer.found as usize]);
                }
                if let Some(end) = lanes[lane].record(answer, request) {
                    answer.end = end;
                    ended |= 1 << lane;
                }
            }
            for lane in members(busy & (status.dead | status.solved) & !ended) {
                if let Some(grid) = lanes[lane].untried.last() {
                    grids[lane] = *grid;
                    lanes[lane].untried.pop();
                    lanes[lane].dead_ends += (status.dead >> lane) & 1;
                } else {
                    findings[lanes[lane].puzzle].end = End::Exhausted;
                    ended |= 1 << lane;
                }
            }
            for lane in members(busy & status.stalled) {
                let answer = &mut findings[lanes[lane].puzzle];
                if let Some(end) = lanes[lane].reason_to_stop(answer.guesses, request) {
                    answer.end = end;
                    ended |= 1 << lane;
                } else {
                    answer.guesses += 1;
                    lanes[lane].guess(simd, &mut grids[lane]);
                }
            }
            busy &= !ended;
        }
    }
}

/// The search of one puzzle, apart from its current grid.
#[derive(Default)]
struct Lane {
    puzzle: usize,
    dead_ends: u64,
    /// The other side of each guess on the way to the current grid.
    untried: Vec<LaneGrid>,
    guesses_at_last_solution: u64,
    /// Started at the first guess, and only under a limit, since most puzzles take less time than that.
    meter: Option<Meter>,
}

impl Lane {
    #[inline(always)]
    fn begin(&mut self, puzzle: usize) {
        self.puzzle = puzzle;
        self.dead_ends = 0;
        self.untried.clear();
        self.guesses_at_last_solution = 0;
        self.meter = None;
    }

    /// Counts a solution, and says whether it ends the search.
    #[inline(always)]
    fn record(&mut self, answer: &mut Finding, request: &Request) -> Option<End> {
        answer.found += 1;
        self.guesses_at_last_solution = answer.guesses;
        (answer.found >= request.limit).then_some(End::Limit)
    }

    /// Why no further guess may follow the `guesses` made so far.
    #[inline(always)]
    fn reason_to_stop(&mut self, guesses: u64, request: &Request) -> Option<End> {
        if guesses - self.guesses_at_last_solution >= THRASH_GUESSES {
            return Some(End::Thrashed);
        }
        if request.budget.is_limited() { self.spend_a_node(request.budget) } else { None }
    }

    #[inline(never)]
    fn spend_a_node(&mut self, budget: &Budget) -> Option<End> {
        let first_round = Stats { nodes: 1, ..Stats::default() };
        let meter = self.meter.get_or_insert_with(|| Meter::after(budget, &first_round));
        if meter.tick() { None } else { meter.stop.map(End::Stopped) }
    }

    #[inline(always)]
    fn guess<S: Simd>(&mut self, simd: S, grid: &mut LaneGrid) {
        let Some((cell, digit)) = branch::choose(simd, grid, self.dead_ends) else {
            // The next round finds it dead.
            grid.0[0] = 0;
            return;
        };
        let depth = self.untried.len();
        self.untried.extend_from_slice(std::slice::from_ref(grid));
        self.untried[depth].0[cell] &= !digit;
        grid.0[cell] = digit;
    }
}

/// The lanes in a set, in ascending order.
#[inline(always)]
fn members(lanes: u64) -> impl Iterator<Item = usize> {
    // The remainder spares the checks of bounds.
    ones(lanes).map(|lane| lane % MAX_LANES)
}
