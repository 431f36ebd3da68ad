//! How many solutions each candidate is in.

use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::probe::{Probe, with_given};
use crate::runtime::{Budget, Halt, Job, Outcome, SearchError};
use crate::sudoku::grid::digits;
use crate::sudoku::jobs::Route;
use crate::sudoku::model::Puzzle;
use crate::sudoku::solver::Solver;

/// Up to this many solutions, listing them once is quicker than a count for each candidate.
const FEW_SOLUTIONS: u32 = 1_000_000;

impl Solver {
    /// How many solutions have each value in each cell: a list per cell in reading order, with the
    /// count for the least value first. `None` if the budget runs out. It is quickest on an
    /// [`Ambiguity::candidates`](super::Ambiguity::candidates).
    ///
    /// ```
    /// let puzzle: quadrille::sudoku::Puzzle = "1...............".parse()?;
    /// let counts = quadrille::sudoku::Solver::new().count_candidates(&puzzle)?.value.unwrap();
    /// assert_eq!(counts[1], [0u8, 24, 24, 24].map(Into::into));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count_candidates(
        &self,
        puzzle: &Puzzle,
    ) -> Result<Outcome<Option<Vec<Vec<BigUint>>>>, SearchError> {
        let budget =
            Budget { solutions: None, progress: None, ..self.config.settings.budget.clone() };
        self.clone().budget(budget).probe(None, |probe| {
            let total = probe.count(puzzle)?;
            if total <= FEW_SOLUTIONS.into() && probe.config.engine.supports(Job::List) {
                probe.count_by_listing(puzzle)
            } else {
                probe.count_each_candidate(puzzle, &total).map(Some)
            }
        })
    }
}

/// For each cell, the count of each value.
type Counts = Vec<Vec<BigUint>>;

fn zero_counts(puzzle: &Puzzle) -> Counts {
    vec![vec![BigUint::ZERO; puzzle.givens.side()]; puzzle.givens.values.len()]
}

impl Probe<'_> {
    /// Lists all solutions, and counts their values. `None` if the listing is stopped.
    fn count_by_listing(&mut self, puzzle: &Puzzle) -> Result<Option<Counts>, Halt> {
        let mut counts = zero_counts(puzzle);
        Route::new(self.config, Job::List, puzzle)?.list(u64::MAX, self.meter, &mut |grid| {
            for (cell_counts, &value) in counts.iter_mut().zip(grid.values()) {
                cell_counts[usize::from(value - 1)] += 1u8;
            }
            ControlFlow::Continue(())
        })?;
        Ok(self.meter.stop.is_none().then_some(counts))
    }

    /// Runs a count for each candidate of a puzzle that has `total` solutions.
    fn count_each_candidate(&mut self, puzzle: &Puzzle, total: &BigUint) -> Result<Counts, Halt> {
        let mut counts = zero_counts(puzzle);
        for (cell, cell_counts) in counts.iter_mut().enumerate() {
            let values = Vec::from_iter(digits::values(puzzle.allowed_at(cell)));
            let Some((&last_value, earlier_values)) = values.split_last() else { continue };
            let mut rest = total.clone();
            for &value in earlier_values {
                let count = self.count(&with_given(puzzle, cell, value))?;
                rest -= &count;
                cell_counts[usize::from(value - 1)] = count;
            }
            // The last value is in all the solutions that the others leave.
            cell_counts[usize::from(last_value - 1)] = rest;
        }
        Ok(counts)
    }

    fn count(&mut self, puzzle: &Puzzle) -> Result<BigUint, Halt> {
        let count = Route::new(self.config, Job::Count, puzzle)?.count(self.meter)?;
        if self.meter.may_go_on() { Ok(count) } else { Err(Halt::Stopped) }
    }
}
