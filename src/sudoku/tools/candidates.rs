//! The true candidates: the values that each cell has in some solution.

use std::ops::ControlFlow;

use super::probe::{Probe, with_given};
use crate::runtime::{Halt, Job};
use crate::sudoku::grid::Grid;
use crate::sudoku::grid::digits::{self, Digits};
use crate::sudoku::jobs::Route;
use crate::sudoku::logic::CandidateGrid;
use crate::sudoku::model::Puzzle;

/// The limits at which a listing of solutions ends.
#[derive(Clone, Copy)]
struct Limits {
    nodes: u64,
    solutions: u64,
}

/// A nearly finished puzzle has all its solutions listed within these.
const WHOLE_PUZZLE: Limits = Limits { nodes: 300_000, solutions: 5_000 };
/// The limits for the solutions with one candidate. Further solutions cost far less than the first,
/// and show other candidates.
const ONE_CANDIDATE: Limits = Limits { nodes: 6_000, solutions: 200 };

/// Adds the value of each cell in a solution to the values that have been seen there.
fn record(seen: &mut [Digits], solution: &Grid) {
    for (values, &value) in seen.iter_mut().zip(solution.values()) {
        *values |= digits::only(value);
    }
}

/// The puzzle with up to `count` more givens, which have not been seen and do not clash outright.
fn with_unseen_givens(puzzle: &Puzzle, count: usize, seen: &[Digits]) -> Puzzle {
    let mut state = CandidateGrid::new(puzzle);
    let layout = puzzle.rules().layout();
    let mut extended = puzzle.clone();
    for _ in 0..count {
        let unseen_by_cell = state.open_cells().map(|(cell, values)| (cell, values & !seen[cell]));
        let most_unseen = unseen_by_cell.max_by_key(|(_, unseen)| unseen.count_ones());
        let Some((cell, unseen)) = most_unseen else { break };
        if unseen == 0 {
            break;
        }
        let value = digits::least(unseen);
        state.place(layout, cell, value);
        extended.givens.values[cell] = value;
    }
    extended
}

impl Probe<'_> {
    /// The puzzle with each open cell restricted to its true candidates. `solution` is any one of
    /// its solutions.
    pub fn true_candidates(&mut self, puzzle: &Puzzle, solution: &Grid) -> Result<Puzzle, Halt> {
        let mut narrowed = puzzle.clone();
        let mut seen = vec![0; solution.values().len()];
        record(&mut seen, solution);
        let has_seen_all = self.record_solutions(puzzle, WHOLE_PUZZLE, &mut seen)?;
        let mut extra_givens = 0;
        for (cell, allowed) in puzzle.candidates().into_iter().enumerate() {
            let in_question = if has_seen_all { 0 } else { allowed };
            for value in digits::values(in_question) {
                let is_seen = |seen: &[Digits]| seen[cell] & digits::only(value) != 0;
                if is_seen(&seen) {
                    continue;
                }
                let with_value = with_given(&narrowed, cell, value);
                // In a puzzle with many solutions, one search can show many unseen candidates at
                // once. The number that is asked for grows while that works, and halves if it fails.
                if extra_givens > 0 && !puzzle.is_standard() {
                    let with_more = with_unseen_givens(&with_value, extra_givens, &seen);
                    self.record_solutions(&with_more, ONE_CANDIDATE, &mut seen)?;
                }
                if extra_givens == 0 || is_seen(&seen) {
                    extra_givens += 1;
                } else {
                    extra_givens /= 2;
                }
                if is_seen(&seen) {
                    continue;
                }
                let is_complete = self.record_solutions(&with_value, ONE_CANDIDATE, &mut seen)?;
                if is_complete || is_seen(&seen) {
                    continue;
                }
                if let Some(grid) = self.solve(&with_value)? {
                    record(&mut seen, &grid);
                }
            }
            if puzzle.givens.values[cell] == 0 {
                narrowed.restrict(cell, seen[cell]);
            }
        }
        Ok(narrowed)
    }

    /// Records the solutions that come within the limits, and returns whether those are all.
    fn record_solutions(
        &mut self,
        puzzle: &Puzzle,
        limits: Limits,
        seen: &mut [Digits],
    ) -> Result<bool, Halt> {
        // The engines for standard puzzles find one solution sooner than a listing starts.
        if puzzle.is_standard() {
            return Ok(false);
        }
        let is_complete = self.attempt(limits.nodes, |probe| {
            let mut found = 0;
            let route = Route::new(probe.config, Job::Tools, puzzle)?;
            route.list(limits.solutions, probe.meter, &mut |grid| {
                record(seen, &grid);
                found += 1;
                ControlFlow::Continue(())
            })?;
            Ok(found < limits.solutions && probe.meter.may_go_on())
        })?;
        Ok(is_complete == Some(true))
    }
}
