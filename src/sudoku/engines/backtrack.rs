//! The `backtrack` engine: fill the first cell with the fewest candidates, in each possible way.
//!
//! It knows no hidden singles, so it cannot see that a digit has run out of places until some cell
//! runs out of digits. That is all that sets it apart from dancing links.

use crate::runtime::Meter;
use crate::sudoku::grid::Grid;
use crate::sudoku::grid::digits::{self, Digits};
use crate::sudoku::logic::CandidateGrid;
use crate::sudoku::model::Puzzle;
use crate::sudoku::rules::Rules;

/// A cell that has values left to try, and the state before it was filled.
struct Branch {
    state: CandidateGrid,
    cell: usize,
    untried: Digits,
}

/// A search that can be paused at any node.
pub(crate) struct Backtrack {
    rules: Rules,
    state: CandidateGrid,
    branches: Vec<Branch>,
    /// Whether the state is a solution or a dead end that has been dealt with, so that the next step
    /// goes back to the last branch.
    must_backtrack: bool,
}

impl Backtrack {
    pub fn new(puzzle: &Puzzle) -> Self {
        Self {
            rules: puzzle.rules().clone(),
            state: CandidateGrid::new(puzzle),
            branches: Vec::new(),
            must_backtrack: false,
        }
    }

    /// Fills a cell with the least of these values, and keeps the others for later.
    fn try_least(&mut self, cell: usize, values: Digits, meter: &mut Meter) {
        let value = digits::least(values);
        let untried = values & (values - 1);
        if untried != 0 {
            meter.stats.guesses += 1;
            self.branches.push(Branch { state: self.state.clone(), cell, untried });
        }
        self.state.place(self.rules.layout(), cell, value);
        self.must_backtrack = false;
    }

    /// The first such cell that is not filled. With `min_by_key`, some builds take three times as long.
    fn cell_with_fewest_candidates(&self) -> Option<(usize, Digits)> {
        let mut best = None;
        let mut fewest = u32::MAX;
        for (cell, values) in self.state.open_cells() {
            let count = values.count_ones();
            if count < fewest {
                best = Some((cell, values));
                fewest = count;
            }
        }
        best
    }

    /// The next solution, unless there is none or the meter stops it.
    pub fn next(&mut self, meter: &mut Meter) -> Option<Grid> {
        meter.pace(self.state.work_per_step());
        loop {
            if self.must_backtrack {
                let Branch { state, cell, untried } = self.branches.pop()?;
                self.state = state;
                self.try_least(cell, untried, meter);
            }
            if !meter.tick() {
                return None;
            }
            self.must_backtrack = true;
            if self.state.dead_cell().is_some() {
                continue;
            }
            let Some((cell, values)) = self.cell_with_fewest_candidates() else {
                return Some(self.state.grid.clone());
            };
            self.try_least(cell, values, meter);
        }
    }
}

/// A bound on the bytes of the states that a search keeps, one for each cell at the most.
pub(crate) fn bytes(cell_count: usize) -> usize {
    cell_count.pow(2) * (size_of::<Digits>() + 1)
}
