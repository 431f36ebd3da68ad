//! The small searches that the tools are made of, which all draw on one budget.

use smallvec::SmallVec;

use crate::runtime::{Halt, Job, Meter, Outcome, SearchError};
use crate::sudoku::config::Config;
use crate::sudoku::engines::FirstTwo;
use crate::sudoku::grid::{Grid, digits};
use crate::sudoku::jobs::Route;
use crate::sudoku::model::Puzzle;
use crate::sudoku::solver::Solver;

/// Cells, each with its value.
pub(super) type Clues = SmallVec<[(usize, u8); 4]>;

/// The settings and the meter with which a tool runs its searches.
pub(super) struct Probe<'a> {
    pub config: &'a Config,
    pub meter: &'a mut Meter,
}

impl Solver {
    /// Runs a tool, whose result is `unknown` if the budget runs out.
    pub(super) fn probe<T>(
        &self,
        unknown: T,
        tool: impl FnOnce(&mut Probe<'_>) -> Result<T, Halt>,
    ) -> Result<Outcome<T>, SearchError> {
        let mut meter = Meter::start(&self.config.settings.budget);
        let result = tool(&mut Probe { config: &self.config, meter: &mut meter });
        Ok(meter.outcome(meter.or_unknown(result, unknown)?))
    }
}

impl Probe<'_> {
    /// Up to `most` solutions, without the `barred` value in its cell.
    pub fn first(
        &mut self,
        puzzle: &Puzzle,
        barred: Option<(usize, u8)>,
        most: u64,
    ) -> Result<FirstTwo, Halt> {
        self.first_near(puzzle, barred, &[], most)
    }

    /// Up to `most` solutions, without the `barred` value in its cell. They are likely to be `near` to these values.
    fn first_near(
        &mut self,
        puzzle: &Puzzle,
        barred: Option<(usize, u8)>,
        near: &[u8],
        most: u64,
    ) -> Result<FirstTwo, Halt> {
        let route = Route::new(self.config, Job::Tools, puzzle)?.near(near);
        // A search that presolve settles has no node, and setting one up takes time too.
        if !self.meter.tick() || (!puzzle.is_standard() && !self.meter.may_go_on()) {
            return Err(Halt::Stopped);
        }
        let found = route.barring(barred).first(most, self.meter)?;
        if self.meter.is_halted() { Err(Halt::Stopped) } else { Ok(found) }
    }

    /// The first two solutions, or all if there are fewer.
    pub fn first_two(&mut self, puzzle: &Puzzle) -> Result<FirstTwo, Halt> {
        self.first(puzzle, None, 2)
    }

    /// The number of solutions, or `most` if there are more.
    pub fn count_up_to(&mut self, puzzle: &Puzzle, most: u64) -> Result<u64, Halt> {
        let mut config = self.config.clone();
        config.settings.budget.solutions = Some(most);
        if !self.meter.tick() {
            return Err(Halt::Stopped);
        }
        let count = Route::new(&config, Job::Count, puzzle)?.count(self.meter)?;
        if self.meter.is_halted() {
            return Err(Halt::Stopped);
        }
        Ok(u64::try_from(count).map_or(most, |count| count.min(most)))
    }

    /// The result of some searches, unless they need more than this many nodes.
    pub fn attempt<T>(
        &mut self,
        nodes: u64,
        search: impl FnOnce(&mut Probe<'_>) -> Result<T, Halt>,
    ) -> Result<Option<T>, Halt> {
        let config = self.config;
        match self.meter.attempt(nodes, |meter| search(&mut Probe { config, meter })) {
            Err(refusal @ Halt::Refused(_)) => Err(refusal),
            _ if !self.meter.may_go_on() => Err(Halt::Stopped),
            result => Ok(result.ok()),
        }
    }

    /// One solution, if there is any.
    pub fn solve(&mut self, puzzle: &Puzzle) -> Result<Option<Grid>, Halt> {
        Ok(self.first(puzzle, None, 1)?.pop())
    }

    /// Whether some solution has another value in one of these cells than the one that is listed with it.
    pub fn has_another_value(
        &mut self,
        puzzle: &Puzzle,
        clues: &[(usize, u8)],
        near: &[u8],
    ) -> Result<bool, Halt> {
        for &(cell, value) in clues {
            if !is_naked_single(puzzle, cell, value)
                && !self.first_near(puzzle, Some((cell, value)), near, 1)?.is_empty()
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Blanks these cells of a puzzle with one solution, unless that would give it another.
    /// Returns whether they were blanked.
    pub fn try_removing(&mut self, puzzle: &mut Puzzle, cells: &[usize]) -> Result<bool, Halt> {
        self.try_removing_near(puzzle, cells, &[])
    }

    /// Like [`try_removing`](Self::try_removing), but quicker, since the puzzle's solution is known.
    pub fn try_removing_near(
        &mut self,
        puzzle: &mut Puzzle,
        cells: &[usize],
        solution: &[u8],
    ) -> Result<bool, Halt> {
        let mut without = puzzle.clone();
        for &cell in cells {
            without.givens.values[cell] = 0;
        }
        let clues = Clues::from_iter(cells.iter().map(|&cell| (cell, puzzle.givens.values[cell])));
        if self.has_another_value(&without, &clues, solution)? {
            return Ok(false);
        }
        *puzzle = without;
        Ok(true)
    }
}

/// Whether the givens that a cell sees leave it no other value. That saves setting a search up.
pub(super) fn is_naked_single(puzzle: &Puzzle, cell: usize, value: u8) -> bool {
    let layout = puzzle.rules().layout();
    let mut others = layout.allowed[cell] & !digits::only(value);
    for peer in layout.peers(cell) {
        others &= !((1 << puzzle.givens.values[peer]) >> 1);
    }
    others == 0
}

/// The cells that have a given.
pub(super) fn clues(puzzle: &Puzzle) -> Vec<usize> {
    let values = puzzle.givens.values();
    (0..values.len()).filter(|&cell| values[cell] != 0).collect()
}

/// A copy of the puzzle in which a cell is blank.
pub(super) fn without_given(puzzle: &Puzzle, cell: usize) -> Puzzle {
    with_given(puzzle, cell, 0)
}

/// A copy of the puzzle in which a cell has this value.
pub(super) fn with_given(puzzle: &Puzzle, cell: usize, value: u8) -> Puzzle {
    let mut changed = puzzle.clone();
    changed.givens.values[cell] = value;
    changed
}
