//! Solves a puzzle by singles and trials, and puts each step into words.

use serde::Serialize;

use crate::runtime::{Job, Meter, Outcome, SearchError, Verdict};
use crate::sudoku::engine::Engine;
use crate::sudoku::grid::{Cell, Grid};
use crate::sudoku::jobs::Route;
use crate::sudoku::logic::{Contradiction, Deducer, End, Grade, Reason, Single, orders};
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
    /// The kind of deduction.
    pub rule: Grade,
    /// Why, for people.
    pub reason: String,
    /// The cells that are still open afterwards.
    pub cells_left: usize,
}

/// How far deductions get, and what is true of the puzzle.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// The deductions, in order.
    pub steps: Vec<Step>,
    /// The grid after the deductions, with the candidates of its open cells as pencil marks.
    pub remaining: Puzzle,
    /// The contradiction that the deductions end in, if they do; for people.
    pub contradiction: Option<String>,
    /// The hardest kind of deduction that is needed, unless the budget ran out during the deductions.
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
        let mut deducer = Deducer::new(puzzle);
        meter.stats.engine = Engine::Logic.name();
        let end = deducer.run(orders::up_to_grade(Grade::Trial), &mut meter);
        let verdict = match end {
            End::Solved => Verdict::Unique(deducer.state.grid.clone()),
            End::Contradiction(_) => Verdict::None,
            End::Stalled => {
                let found = Route::new(&self.config, Job::Tools, puzzle)?.first(2, &mut meter)?;
                Verdict::of(found.into_iter(), meter.stop)
            }
            End::Stopped => Verdict::Unknown,
        };
        let remaining = deducer.state.to_puzzle(puzzle.rules());
        let wording = Wording { puzzle };
        let open_cells = puzzle.givens.values().len() - puzzle.givens.filled();
        let mut steps = Vec::new();
        for (single, cells_left) in deducer.steps.iter().zip((0..open_cells).rev()) {
            steps.push(wording.step(single, cells_left));
        }
        let contradiction = match end {
            End::Contradiction(contradiction) => Some(wording.contradiction(contradiction)),
            End::Solved | End::Stalled | End::Stopped => None,
        };
        let grade = orders::grade(&deducer.steps, end);
        Ok(meter.outcome(Explanation { steps, remaining, contradiction, grade, verdict }))
    }
}

/// Puts deductions into words, with the symbols and houses of one puzzle.
struct Wording<'a> {
    puzzle: &'a Puzzle,
}

impl Wording<'_> {
    fn step(&self, &Single { cell, value, reason }: &Single, cells_left: usize) -> Step {
        let cell = self.cell(cell);
        let symbol = self.symbol(value);
        let text = match reason {
            Reason::OnlyCandidate => format!("{symbol} is the only candidate left in {cell}"),
            Reason::OnlyPlace { house } => {
                format!("{cell} is the only place for {symbol} in {}", self.house(house))
            }
            Reason::FailedTrial { tried, singles, contradiction } => {
                let tried = self.symbol(tried);
                let why = self.contradiction(contradiction);
                let plural = if singles == 1 { "" } else { "s" };
                format!("if {cell} were {tried}, then after {singles} single{plural} {why}")
            }
        };
        Step {
            cell,
            value: self.puzzle.givens.geometry().value(value),
            rule: reason.grade(),
            reason: text,
            cells_left,
        }
    }

    fn contradiction(&self, contradiction: Contradiction) -> String {
        match contradiction {
            Contradiction::NoCandidate { cell } => format!("{} has no candidate", self.cell(cell)),
            Contradiction::NoPlace { value, house } => {
                format!("{} has no place in {}", self.symbol(value), self.house(house))
            }
        }
    }

    fn cell(&self, cell: usize) -> Cell {
        self.puzzle.givens.geometry().cell(cell)
    }

    fn symbol(&self, code: u8) -> String {
        self.puzzle.givens.alphabet().symbol(code)
    }

    fn house(&self, house: usize) -> String {
        let rules = self.puzzle.rules();
        let layout = rules.layout();
        let cells = Vec::from_iter(layout.houses[house].iter().map(|&cell| self.cell(cell.into())));
        let first = cells[0];
        let is_region = cells.iter().all(|&cell| rules.region(cell) == rules.region(first));
        match rules.region(first) {
            _ if house < layout.row_houses => format!("row {}", first.row + 1),
            _ if house < layout.line_houses => format!("column {}", first.column + 1),
            Some(number) if is_region && rules.box_shape().is_some() => {
                format!("box {}", number + 1)
            }
            _ => format!("the region from {first} to {}", cells[cells.len() - 1]),
        }
    }
}
