//! How many solutions each candidate is in.

use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::probe::{Probe, with};
use crate::runtime::{Budget, Halt, Job, Outcome, SearchError};
use crate::sudoku::drive::Route;
use crate::sudoku::grid::digits;
use crate::sudoku::model::Puzzle;
use crate::sudoku::solver::Solver;

/// Up to this many solutions, listing them once is quicker than a count for each candidate.
const FEW_SOLUTIONS: u32 = 1_000_000;

impl Solver {
    /// How many solutions have each value in each cell: a list per cell in reading order, with the
    /// count for 1 first. `None` if the budget runs out. It is quickest on an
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
            let mut counts =
                vec![vec![BigUint::ZERO; puzzle.givens.side()]; puzzle.givens.values.len()];
            if total <= FEW_SOLUTIONS.into() && probe.config.engine.supports(Job::List) {
                Route::new(probe.config, Job::List, puzzle)?.list(
                    u64::MAX,
                    probe.meter,
                    &mut |grid| {
                        counts
                            .iter_mut()
                            .zip(grid.values())
                            .for_each(|(own, &v)| own[usize::from(v - 1)] += 1u8);
                        ControlFlow::Continue(())
                    },
                )?;
                return Ok(probe.meter.stop.is_none().then_some(counts));
            }
            for (cell, own) in counts.iter_mut().enumerate() {
                // The last value has what the others leave.
                let mut rest = total.clone();
                let mut values = digits::values(puzzle.allowed_at(cell)).peekable();
                while let Some(value) = values.next() {
                    let count = if values.peek().is_some() {
                        probe.count(&with(puzzle, cell, value))?
                    } else {
                        rest.clone()
                    };
                    rest -= &count;
                    own[usize::from(value - 1)] = count;
                }
            }
            Ok(Some(counts))
        })
    }
}

impl Probe<'_> {
    fn count(&mut self, puzzle: &Puzzle) -> Result<BigUint, Halt> {
        let count = Route::new(self.config, Job::Count, puzzle)?.count(self.meter)?;
        if self.meter.may_go_on() { Ok(count) } else { Err(Halt::Stopped) }
    }
}
