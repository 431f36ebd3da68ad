//! The depth-first search of one puzzle.

use super::grid::{Guess, LaneGrid};
use super::{End, Finding, Request};
use crate::runtime::{Budget, Meter, Stats};

/// The guesses without a new solution after which a puzzle is given up. The hardest known
/// puzzles need a few hundred.
const THRASH_GUESSES: u64 = 2048;

/// A search, apart from its current grid.
#[derive(Default)]
pub(super) struct PuzzleSearch {
    /// The index of the puzzle in the batch.
    pub puzzle: usize,
    pub dead_ends: u64,
    /// The other side of each guess on the way to the current grid.
    pub untried: Vec<LaneGrid>,
    guesses_at_last_solution: u64,
    /// The meter is started at the first guess, and only under a limited budget, since most puzzles
    /// take less time to solve than a meter takes to start.
    meter: Option<Box<Meter>>,
}

impl PuzzleSearch {
    /// Starts on another puzzle.
    #[inline(always)]
    pub fn begin(&mut self, puzzle: usize) {
        self.puzzle = puzzle;
        self.dead_ends = 0;
        self.untried.clear();
        self.guesses_at_last_solution = 0;
        self.meter = None;
    }

    /// Counts a solution, and says whether it ends the search.
    #[inline(always)]
    pub fn record(&mut self, answer: &mut Finding, request: &Request) -> Option<End> {
        answer.found += 1;
        self.guesses_at_last_solution = answer.guesses;
        (answer.found >= request.limit).then_some(End::Limit)
    }

    /// Why no further guess may follow the `guesses` made so far.
    #[inline(always)]
    pub fn reason_to_stop(&mut self, guesses: u64, request: &Request) -> Option<End> {
        if guesses - self.guesses_at_last_solution >= THRASH_GUESSES {
            return Some(End::Thrashed);
        }
        if request.budget.is_limited() { self.spend_a_node(request.budget) } else { None }
    }

    #[inline(never)]
    fn spend_a_node(&mut self, budget: &Budget) -> Option<End> {
        let first_round = Stats { nodes: 1, ..Stats::default() };
        let meter = self.meter.get_or_insert_with(|| Meter::after(budget, &first_round).into());
        if meter.tick() { None } else { meter.stop.map(End::Stopped) }
    }

    /// Takes one side of a guess, and keeps the other for later.
    #[inline(always)]
    pub fn follow(&mut self, Guess { cell, digit }: Guess, grid: &mut LaneGrid) {
        let depth = self.untried.len();
        self.untried.extend_from_slice(std::slice::from_ref(grid));
        self.untried[depth].sets[cell] &= !digit;
        grid.sets[cell] = digit;
    }
}
