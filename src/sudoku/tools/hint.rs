//! The next step for a player.

use serde::Serialize;

use super::rate::{Candidate, RateError, RatedStep, Scale, describe};
use crate::runtime::{Meter, Outcome, Verdict};
use crate::sudoku::grid::{Cell, Grid};
use crate::sudoku::logic::Rating;
use crate::sudoku::logic::ladder::{Goal, Path, PathEnd, Reach};
use crate::sudoku::model::Puzzle;
use crate::sudoku::solver::Solver;

/// Why there is no hint.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages explain the variants")]
pub enum HintError {
    #[error(
        "the position has another board or other values than the puzzle; write it as the puzzle is written"
    )]
    OtherBoard,
    #[error(transparent)]
    Rate(#[from] RateError),
}

/// What a player should do next.
///
/// If the puzzle is unique and the budget has lasted, there are `mistakes`, or else a value to place, or else
/// the grid is full.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Hint {
    /// The player's mistakes, in reading order. No given is among them.
    pub mistakes: Vec<Mistake>,
    /// The value that the easiest steps place first.
    pub placed: Option<Candidate>,
    /// The highest rating of the steps. At [`Rating::BEYOND`] there are none, and the value is from the solution.
    pub rating: Option<Rating>,
    /// Whose numbers the ratings are.
    pub scale: Scale,
    /// The step that places the value, after those that it needs.
    pub steps: Vec<RatedStep>,
    /// Whether the puzzle is unique.
    #[serde(flatten)]
    pub verdict: Verdict<Grid>,
}

/// A difference between a player's position and the solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Mistake {
    /// The player has entered this value, and it is wrong.
    Entry(Candidate),
    /// The player has removed this pencil mark, and it is the cell's value.
    RemovedMark(Candidate),
}

impl Solver {
    /// Finds the easiest next placement, or else what a player has got wrong.
    ///
    /// The givens of `position` are the player's entries, and its pencil marks the player's. It need not repeat the
    /// givens of the puzzle, and its rules do not count.
    ///
    /// ```
    /// use quadrille::sudoku::{Mistake, Puzzle, Solver};
    ///
    /// let puzzle: Puzzle = "1.....2..3.....4".parse()?;
    /// let hint = Solver::new().hint(&puzzle, None)?.value;
    /// let placed = hint.placed.unwrap();
    /// assert_eq!(puzzle.solve().unwrap().get(placed.cell), Some(placed.value));
    ///
    /// let position: Puzzle = "13....2..3.....4".parse()?;
    /// let hint = Solver::new().hint(&puzzle, Some(&position))?.value;
    /// assert!(matches!(hint.mistakes[..], [Mistake::Entry(entry)] if entry.value == 3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the position is on another board, or the puzzle cannot be [rated](Self::rate).
    pub fn hint(
        &self,
        puzzle: &Puzzle,
        position: Option<&Puzzle>,
    ) -> Result<Outcome<Hint>, HintError> {
        if position.is_some_and(|position| !has_the_board_of(position, puzzle)) {
            return Err(HintError::OtherBoard);
        }
        let settings = &self.config.settings;
        let mut meter = Meter::start(&settings.budget);
        let mut hint = Hint {
            mistakes: Vec::new(),
            placed: None,
            rating: None,
            scale: Scale::of(puzzle),
            steps: Vec::new(),
            verdict: self.check_before_deducing(puzzle, &mut meter).map_err(RateError::from)?,
        };
        let Verdict::Unique(solution) = &hint.verdict else { return Ok(meter.outcome(hint)) };
        let mut played = puzzle.clone();
        if let Some(position) = position {
            hint.mistakes = mistakes(puzzle, position, solution);
            if !hint.mistakes.is_empty() {
                return Ok(meter.outcome(hint));
            }
            play(&mut played, position);
        }

        let path = Path::find(&played, Goal::OnePlacement, Reach::ALL, settings, &mut meter)
            .map_err(RateError::from)?;
        match path.end {
            PathEnd::Done => {
                let names = path.names(&played, None);
                hint.steps = path
                    .steps_for_the_last()
                    .into_iter()
                    .map(|step| describe(step, &names))
                    .collect();
                hint.placed = hint.steps.last().and_then(|step| step.placed);
                hint.rating = hint.steps.iter().map(|step| step.rating).max();
            }
            PathEnd::Stalled => {
                let cell = solution.cells().find(|&cell| played.givens.get(cell).is_none());
                hint.placed =
                    cell.and_then(|cell| Some(Candidate { cell, value: solution.get(cell)? }));
                hint.rating = Some(Rating::BEYOND);
            }
            PathEnd::TooHard | PathEnd::Stopped => {}
        }
        Ok(meter.outcome(hint))
    }
}

/// A position may lack the cells outside the grid.
fn has_the_board_of(position: &Puzzle, puzzle: &Puzzle) -> bool {
    let of_position = position.givens.geometry();
    let of_puzzle = puzzle.givens.geometry();
    of_position.values() == of_puzzle.values()
        && of_position.grid_cells().eq(of_puzzle.grid_cells())
        && of_position.cells().all(|cell| of_puzzle.index(cell).is_some())
}

fn mistakes(puzzle: &Puzzle, position: &Puzzle, solution: &Grid) -> Vec<Mistake> {
    let mistake_in = |cell: Cell| {
        let right = solution.get(cell)?;
        match position.givens.get(cell) {
            Some(value) => (value != right).then_some(Mistake::Entry(Candidate { cell, value })),
            // Marks in a given's cell mean nothing.
            None if puzzle.givens.get(cell).is_some() => None,
            None => {
                let is_marked = position.allowed(cell).any(|value| value == right);
                (!is_marked).then_some(Mistake::RemovedMark(Candidate { cell, value: right }))
            }
        }
    };
    position.givens.cells().filter_map(mistake_in).collect()
}

/// Adds the entries and the pencil marks of a position that has no mistake.
fn play(puzzle: &mut Puzzle, position: &Puzzle) {
    for (index, cell) in position.givens.cells().enumerate() {
        let Some(target) = puzzle.givens.geometry().index(cell) else { continue };
        if puzzle.givens.values[target] != 0 {
            continue;
        }
        match position.givens.values[index] {
            0 => puzzle.restrict(target, puzzle.allowed_at(target) & position.allowed_at(index)),
            entry => puzzle.givens.values[target] = entry,
        }
    }
}
