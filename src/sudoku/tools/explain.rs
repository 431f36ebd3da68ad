//! The ladder's steps, in words.

use serde::Serialize;

use crate::runtime::{Job, Meter, Outcome, SearchError, Verdict};
use crate::sudoku::drive::Route;
use crate::sudoku::engine::Engine;
use crate::sudoku::grid::{Cell, Grid};
use crate::sudoku::logic::{Contradiction, Deduction, End, Grade, Ladder, Reason, Single, rungs};
use crate::sudoku::model::Puzzle;
use crate::sudoku::solver::Solver;

/// One deduction.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// The cell that is filled.
    pub cell: Cell,
    /// Its value.
    pub value: u8,
    /// The rung that shows it.
    pub rule: Grade,
    /// Why, for people.
    pub reason: String,
    /// The cells that are still open afterwards.
    pub cells_left: usize,
}

/// How far the ladder of deductions gets, and what is true of the puzzle.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// The deductions, in order.
    pub steps: Vec<Step>,
    /// The grid after them, with the candidates of its open cells as pencil marks.
    pub remaining: Puzzle,
    /// The contradiction that they end in, if they do; for people.
    pub contradiction: Option<String>,
    /// The hardest rung that is needed, unless the budget ran out on the ladder.
    pub grade: Option<Grade>,
    /// From the deductions if they settle it, and else from a search, unless the engine is `Logic`.
    #[serde(flatten)]
    pub verdict: Verdict<Grid>,
}

impl Solver {
    /// Solves a puzzle as a person might, and says how.
    ///
    /// ```
    /// use quadrille::sudoku::{Grade, Puzzle, Solver};
    ///
    /// let puzzle: Puzzle = "12343412214343..".parse()?;
    /// let explanation = Solver::new().explain(&puzzle)?.value;
    /// assert_eq!((explanation.steps.len(), explanation.grade), (2, Some(Grade::NakedSingle)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn explain(&self, puzzle: &Puzzle) -> Result<Outcome<Explanation>, SearchError> {
        let mut meter = Meter::start(&self.config.settings.budget);
        let mut ladder = Ladder::new(puzzle);
        let words = Words(puzzle);
        meter.stats.engine = Engine::Logic.name();
        let end = ladder.climb(rungs::of_grade(Grade::Trial), &mut meter);
        let verdict = match end {
            End::Solved => Verdict::Unique(ladder.sheet.grid.clone()),
            End::Broken(_) => Verdict::None,
            End::Stalled => {
                let found = Route::new(&self.config, Job::Tools, puzzle)?.first(2, &mut meter)?;
                Verdict::of(found.into_iter(), meter.stop)
            }
            End::Stopped => Verdict::Unknown,
        };
        let remaining = ladder.sheet.to_puzzle(puzzle.rules());
        let open = puzzle.givens.values().len() - puzzle.givens.filled();
        let steps = ladder
            .steps
            .iter()
            .zip((0..open).rev())
            .filter_map(|(step, left)| match step {
                Deduction::Single(single) => Some(words.step(single, left)),
                Deduction::Pattern(_) => None,
            })
            .collect();
        let contradiction =
            if let End::Broken(why) = end { Some(words.contradiction(why)) } else { None };
        Ok(meter.outcome(Explanation {
            steps,
            remaining,
            contradiction,
            grade: rungs::grade(&ladder.steps, end),
            verdict,
        }))
    }
}

struct Words<'a>(&'a Puzzle);

impl Words<'_> {
    fn step(&self, &Single { cell, value, reason }: &Single, cells_left: usize) -> Step {
        let cell = self.cell(cell);
        let symbol = self.0.givens.symbol(value);
        let words = match reason {
            Reason::OnlyCandidate => format!("{symbol} is the only candidate left in {cell}"),
            Reason::LastCell { house } | Reason::OnlyPlace { house } => {
                format!("{cell} is the only place for {symbol} in {}", self.house(house))
            }
            Reason::OtherFails { other, singles, contradiction } => {
                let other = self.0.givens.symbol(other);
                let why = self.contradiction(contradiction);
                let plural = if singles == 1 { "" } else { "s" };
                format!("if {cell} were {other}, then after {singles} single{plural} {why}")
            }
        };
        Step { cell, value, rule: reason.grade(), reason: words, cells_left }
    }

    fn contradiction(&self, contradiction: Contradiction) -> String {
        match contradiction {
            Contradiction::NoCandidate { cell } => format!("{} has no candidate", self.cell(cell)),
            Contradiction::NoPlace { value, house } => {
                format!("{} has no place in {}", self.0.givens.symbol(value), self.house(house))
            }
        }
    }

    fn cell(&self, cell: usize) -> Cell {
        Cell::at(cell, self.0.givens.side())
    }

    fn house(&self, house: usize) -> String {
        let rules = self.0.rules();
        let side = self.0.givens.side();
        let cells = &rules.layout().houses[house];
        match house / side {
            0 => format!("row {}", house + 1),
            1 => format!("column {}", house - side + 1),
            2 if rules.box_shape().is_some() => format!("box {}", house - 2 * side + 1),
            _ => format!(
                "the region from {} to {}",
                self.cell(cells[0].into()),
                self.cell(cells[side - 1].into())
            ),
        }
    }
}
