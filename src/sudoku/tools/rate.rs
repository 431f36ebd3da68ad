//! Ratings on the Sudoku Explainer scale.

use serde::Serialize;

use crate::runtime::{Job, Meter, Outcome, SearchError, Verdict};
use crate::sudoku::engine::Engine;
use crate::sudoku::grid::nine::{Cells, HOUSES};
use crate::sudoku::grid::{Cell, Grid, digits};
use crate::sudoku::jobs::Route;
use crate::sudoku::logic::{
    CandidateGrid, Deducer, Deduction, Effect, End, Mark, Names, Rating, Reason, Score, Single,
    Technique, orders,
};
use crate::sudoku::model::Puzzle;
use crate::sudoku::solver::Solver;

/// Why a puzzle cannot be rated.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages explain the variants")]
pub enum RateError {
    #[error("only a plain 9×9 without pencil marks has a rating")]
    NotPlain,
    #[error(transparent)]
    Search(#[from] SearchError),
}

/// How hard a puzzle is.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Rated {
    /// The rating of its hardest step. `None` unless the puzzle is unique and the budget lasted.
    pub rating: Option<Rating>,
    /// The technique of the first step with that rating. A full grid has none.
    pub technique: Option<Technique>,
    /// Empty unless they were [asked for](Solver::rate_with_steps). At [`Rating::BEYOND`] they end
    /// before the grid is full.
    pub steps: Vec<RatedStep>,
    /// Whether the puzzle is unique.
    #[serde(flatten)]
    pub verdict: Verdict<Grid>,
    #[serde(skip)]
    puzzle: Puzzle,
}

impl Rated {
    /// The puzzle that was rated, before each of the [steps](Self::steps) and after the last: the
    /// values so far as givens, and the candidates that are left as pencil marks.
    ///
    /// ```
    /// use quadrille::sudoku::{Puzzle, Solver};
    ///
    /// let puzzle: Puzzle =
    ///     "6.4.....9.1.4..36..7.9.31......498...2.....3...863......13.4.7..46..7.2.7.....5.4".parse()?;
    /// let positions = Solver::new().rate_with_steps(&puzzle)?.value.positions();
    /// assert_eq!(positions.last().unwrap().givens(), &puzzle.solve().unwrap());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn positions(&self) -> Vec<Puzzle> {
        let mut state = CandidateGrid::new(&self.puzzle);
        let rules = self.puzzle.rules();
        let index = |cell: Cell| cell.index(rules.side()).expect("a step lies in the grid");
        let mut positions = vec![state.to_puzzle(rules)];
        for step in &self.steps {
            if let Some(Candidate { cell, value }) = step.placed {
                state.place(rules.layout(), index(cell), value);
            }
            for &Candidate { cell, value } in &step.removed {
                state.candidates[index(cell)] &= !digits::only(value);
            }
            positions.push(state.to_puzzle(rules));
        }
        positions
    }
}

/// One deduction on the way to a rating.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct RatedStep {
    /// How hard it is.
    pub rating: Rating,
    /// Its kind.
    pub technique: Technique,
    /// Why it holds, for people.
    pub reason: String,
    /// The cells that it rests on, in reading order.
    pub cells: Vec<Cell>,
    /// The value that it fills in, if it does. That value also goes from the cells that see it.
    pub placed: Option<Candidate>,
    /// The candidates that it removes, in reading order, if it fills in no value.
    pub removed: Vec<Candidate>,
}

/// A value in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[allow(missing_docs, reason = "the names say all")]
pub struct Candidate {
    pub cell: Cell,
    pub value: u8,
}

impl Solver {
    /// Rates a plain 9×9 as Sudoku Explainer does: it takes the easiest step that applies, again and
    /// again. Unlike there, equivalent puzzles always have the same rating.
    ///
    /// ```
    /// use quadrille::sudoku::{Puzzle, Solver, Technique};
    ///
    /// let puzzle: Puzzle =
    ///     "6.4.....9.1.4..36..7.9.31......498...2.....3...863......13.4.7..46..7.2.7.....5.4".parse()?;
    /// let rated = Solver::new().rate(&puzzle)?.value;
    /// assert_eq!((rated.rating, rated.technique), (Some("1.5".parse()?), Some(Technique::HiddenSingle)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the puzzle has another size, more rules or pencil marks, or the engine cannot check it.
    pub fn rate(&self, puzzle: &Puzzle) -> Result<Outcome<Rated>, RateError> {
        self.rate_puzzle(puzzle, Steps::Omitted)
    }

    /// Rates a plain 9×9 as [`rate`](Self::rate) does, and also gives each step in words.
    ///
    /// # Errors
    /// If the puzzle has another size, more rules or pencil marks, or the engine cannot check it.
    pub fn rate_with_steps(&self, puzzle: &Puzzle) -> Result<Outcome<Rated>, RateError> {
        self.rate_puzzle(puzzle, Steps::Described)
    }

    fn rate_puzzle(&self, puzzle: &Puzzle, steps: Steps) -> Result<Outcome<Rated>, RateError> {
        if !puzzle.is_standard() || puzzle.has_marks() {
            return Err(RateError::NotPlain);
        }
        let mut meter = Meter::start(&self.config.settings.budget);
        // Some techniques hold only in a puzzle that is known to be unique.
        let found = Route::new(&self.config, Job::Tools, puzzle)?.first(2, &mut meter)?;
        let verdict = Verdict::of(found.into_iter(), meter.stop);
        let mut rated = Rated {
            rating: None,
            technique: None,
            steps: Vec::new(),
            verdict,
            puzzle: puzzle.clone(),
        };
        if rated.verdict.is_unique() {
            meter.stats.engine = Engine::Logic.name();
            meter.stats.vector = None;
            let path = RatedPath::find(puzzle, Rating::BEYOND, &mut meter);
            rated.rating = path.rating;
            rated.technique = path.technique;
            if steps == Steps::Described {
                rated.steps = path.steps.iter().map(|step| describe(step, &path.names)).collect();
            }
        }
        Ok(meter.outcome(rated))
    }
}

/// Whether a [`Rated`] is to have its steps.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Steps {
    Omitted,
    Described,
}

/// The steps that solve a puzzle's canonical form, with their rating. The canonical form is used
/// because the choice among equally easy steps can change the rating, and so must not depend on how
/// the puzzle is turned.
pub(super) struct RatedPath<'a> {
    /// `None` if the meter has stopped.
    pub rating: Option<Rating>,
    technique: Option<Technique>,
    steps: Vec<Deduction>,
    names: Names<'a>,
}

impl<'a> RatedPath<'a> {
    /// The puzzle must be a plain, unique 9×9. If its rating is above `highest`, the result may have
    /// any rating above `highest`.
    pub fn find(puzzle: &'a Puzzle, highest: Rating, meter: &mut Meter) -> Self {
        let (form, names) = puzzle.canonical_with_names().expect("it is plain");
        let mut deducer = Deducer::new(&form);
        let end = deducer.run(orders::up_to_rating(highest), meter);
        let mut path = Self { rating: None, technique: None, steps: deducer.steps, names };
        match end {
            End::Solved => {
                // `max_by_key` takes the last of several equals, and the first is wanted.
                let scores = path.steps.iter().rev().map(orders::score);
                let hardest = scores.max_by_key(|score| score.rating);
                path.rating = Some(hardest.map_or(Rating::ZERO, |score| score.rating));
                path.technique = hardest.map(|score| score.technique);
            }
            End::Stalled => {
                path.rating = Some(Rating::BEYOND);
                path.technique = Some(Technique::NestedChains);
            }
            End::Stopped => {}
            End::Contradiction(_) => unreachable!("every step holds in the solution"),
        }
        path
    }
}

/// A step on the canonical form, in terms of the user's puzzle.
fn describe(step: &Deduction, names: &Names<'_>) -> RatedStep {
    let Score { technique, rating } = orders::score(step);
    let (reason, cells) = match step {
        Deduction::Pattern(pattern) => ((pattern.describe)(names), pattern.cells),
        Deduction::Single(single) => (describe_single(single, names), cells_of_single(single)),
    };
    let candidate =
        |mark: Mark| Candidate { cell: names.cell(mark.cell), value: names.values[mark.digit] };
    let mut placed = None;
    let mut removed = Vec::new();
    match step.effect() {
        Effect::Place(mark) => placed = Some(candidate(mark)),
        Effect::Remove(marks) => removed.extend(marks.iter().map(candidate)),
    }
    removed.sort_unstable();
    RatedStep { rating, technique, reason, cells: names.sorted_cells(cells), placed, removed }
}

fn describe_single(single: &Single, names: &Names<'_>) -> String {
    let cell = names.cell(single.cell);
    let digit = names.digit(usize::from(single.value - 1));
    match single.reason {
        Reason::LastCell { house } => {
            format!("{cell} is the last open cell of {}", names.house(house))
        }
        Reason::OnlyPlace { house } => {
            format!("{cell} is the only place for {digit} in {}", names.house(house))
        }
        Reason::OnlyCandidate | Reason::FailedTrial { .. } => {
            format!("{digit} is the only candidate left in {cell}")
        }
    }
}

/// The cells that a single rests on.
fn cells_of_single(single: &Single) -> Cells {
    match single.reason {
        Reason::LastCell { house } | Reason::OnlyPlace { house } => HOUSES[house],
        Reason::OnlyCandidate | Reason::FailedTrial { .. } => 1 << single.cell,
    }
}
