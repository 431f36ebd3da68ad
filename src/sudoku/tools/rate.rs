//! Ratings on the Sudoku Explainer scale.

use serde::Serialize;

use crate::runtime::{Job, Meter, Outcome, SearchError, Settings, Verdict};
use crate::sudoku::engine::Engine;
use crate::sudoku::grid::{Cell, Grid};
use crate::sudoku::jobs::Route;
use crate::sudoku::logic::ladder::{
    Board, Effect, Goal, Mark, Names, Path, PathEnd, Reach, Renaming, RuleFeatures, Step, Tables,
    UnusableRule,
};
use crate::sudoku::logic::{Rating, Technique};
use crate::sudoku::model::Puzzle;
use crate::sudoku::solver::Solver;

/// Why a puzzle cannot be rated.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages explain the variants")]
pub enum RateError {
    #[error("no step that a person takes is known for this {name} rule")]
    #[non_exhaustive]
    Rule { name: &'static str },
    #[error(transparent)]
    Search(#[from] SearchError),
}

impl From<UnusableRule> for RateError {
    fn from(UnusableRule(name): UnusableRule) -> Self {
        Self::Rule { name }
    }
}

/// Whose numbers a rating is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Scale {
    /// That of Sudoku Explainer, which Sukaku Explainer has extended to further houses, to the moves of knights and
    /// kings, and to non-consecutive neighbours.
    SudokuExplainer,
    /// That scale with further steps, for cages, lines and dots. No standard exists for those.
    Quadrille,
}

impl Scale {
    pub(super) fn of(puzzle: &Puzzle) -> Self {
        if RuleFeatures::of(puzzle.rules()).has_clues {
            Self::Quadrille
        } else {
            Self::SudokuExplainer
        }
    }
}

/// How hard a puzzle is.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Rated {
    /// The rating of its hardest step. `None` unless the puzzle is unique and the budget lasted.
    pub rating: Option<Rating>,
    /// The technique of the first step with that rating. A full grid has none.
    pub technique: Option<Technique>,
    /// The rating of its first step, which lists call ED. A full grid has none.
    pub first_step: Option<Rating>,
    /// The highest rating up to its first placement, which lists call EP. A full grid has none.
    pub first_placement: Option<Rating>,
    /// Whose numbers these are.
    pub scale: Scale,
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
        let tables = Tables::of(self.puzzle.rules());
        let mut board = Board::new(&tables, &self.puzzle);
        let geometry = self.puzzle.givens.geometry();
        let mark = |&Candidate { cell, value }: &Candidate| {
            Some(Mark {
                cell: geometry.index(cell)?,
                digit: usize::from(geometry.code(value)? - 1),
            })
        };
        let mut positions = vec![board.to_puzzle(&self.puzzle)];
        for step in &self.steps {
            if let Some(placed) = step.placed.as_ref().and_then(mark) {
                board.place(placed);
            }
            for removed in step.removed.iter().filter_map(mark) {
                board.remove(removed);
            }
            positions.push(board.to_puzzle(&self.puzzle));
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
    /// Rates a puzzle as Sudoku Explainer does: it takes the easiest step that applies, again and
    /// again. Unlike there, equivalent plain 9×9 puzzles always have the same rating.
    ///
    /// The hardest puzzles take seconds. They use all threads, and report their [progress](crate::Progress).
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
    /// If no step can use one of its rules, or the engine cannot check it.
    pub fn rate(&self, puzzle: &Puzzle) -> Result<Outcome<Rated>, RateError> {
        self.rate_within(puzzle, Reach::ALL, Steps::Omitted)
    }

    /// Rates a puzzle as [`rate`](Self::rate) does, and also gives each step in words.
    ///
    /// # Errors
    /// If no step can use one of its rules, or the engine cannot check it.
    pub fn rate_with_steps(&self, puzzle: &Puzzle) -> Result<Outcome<Rated>, RateError> {
        self.rate_within(puzzle, Reach::ALL, Steps::Described)
    }

    /// A puzzle that takes a step out of `reach` gets no rating.
    pub(super) fn rate_within(
        &self,
        puzzle: &Puzzle,
        reach: Reach,
        steps: Steps,
    ) -> Result<Outcome<Rated>, RateError> {
        let mut meter = Meter::start(&self.config.settings.budget);
        let mut rated = Rated {
            rating: None,
            technique: None,
            first_step: None,
            first_placement: None,
            scale: Scale::of(puzzle),
            steps: Vec::new(),
            verdict: self.check_before_deducing(puzzle, &mut meter)?,
            puzzle: puzzle.clone(),
        };
        if rated.verdict.is_unique() {
            let found = RatedPath::find(puzzle, reach, &self.config.settings, &mut meter)?;
            let RatedPath { path, renaming } = &found;
            rated.rating = found.rating();
            if rated.rating.is_some() {
                rated.technique = path.hardest.map(|score| score.technique);
                rated.first_step = path.steps.first().map(|step| step.score.rating);
                rated.first_placement = first_placement(&path.steps);
            }
            // Where the whole scale stalls, the next step would be a nested chain that was not looked for.
            if path.end == PathEnd::Stalled {
                rated.technique = Some(Technique::NestedChains);
                rated.first_step = rated.first_step.or(rated.rating);
                rated.first_placement = rated.first_placement.or(rated.rating);
            }
            if steps == Steps::Described {
                let names = path.names(puzzle, renaming.as_ref());
                rated.steps = path.steps.iter().map(|step| describe(step, &names)).collect();
            }
        }
        Ok(meter.outcome(rated))
    }

    /// Some techniques hold only in a puzzle that is known to be unique.
    pub(super) fn check_before_deducing(
        &self,
        puzzle: &Puzzle,
        meter: &mut Meter,
    ) -> Result<Verdict<Grid>, SearchError> {
        let found = Route::new(&self.config, Job::Tools, puzzle)?.first(2, meter)?;
        let verdict = Verdict::of(found.into_iter(), meter.stop);
        if verdict.is_unique() {
            meter.stats.engine = Engine::Logic.name();
            meter.stats.vector = None;
        }
        Ok(verdict)
    }
}

/// Whether a [`Rated`] is to have its steps.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Steps {
    Omitted,
    Described,
}

/// The steps that solve a puzzle. For a plain 9×9 they solve its canonical form, because the choice among
/// equally easy steps can change the rating, and so must not depend on how the puzzle is turned.
pub(super) struct RatedPath {
    pub path: Path,
    renaming: Option<Renaming>,
}

impl RatedPath {
    /// The puzzle must be unique.
    pub fn find(
        puzzle: &Puzzle,
        reach: Reach,
        settings: &Settings,
        meter: &mut Meter,
    ) -> Result<Self, UnusableRule> {
        let (form, renaming) = puzzle.canonical_with_renaming().unzip();
        let path =
            Path::find(form.as_ref().unwrap_or(puzzle), Goal::FullGrid, reach, settings, meter)?;
        Ok(Self { path, renaming })
    }

    /// `None` if the meter has stopped, or the puzzle is out of reach.
    pub fn rating(&self) -> Option<Rating> {
        match self.path.end {
            PathEnd::Done => Some(self.path.rating()),
            PathEnd::Stalled => Some(Rating::BEYOND),
            PathEnd::TooHard | PathEnd::Stopped => None,
        }
    }
}

/// The highest rating of the steps up to the first that places a value, if any does.
fn first_placement(steps: &[Step]) -> Option<Rating> {
    let last = steps.iter().position(|step| matches!(step.effect, Effect::Place(_)))?;
    steps[..=last].iter().map(|step| step.score.rating).max()
}

/// A step in terms of the user's puzzle.
pub(super) fn describe(step: &Step, names: &Names<'_>) -> RatedStep {
    let candidate =
        |mark: &Mark| Candidate { cell: names.cell(mark.cell), value: names.value(mark.digit) };
    let mut placed = None;
    let mut removed = Vec::new();
    match &step.effect {
        Effect::Place(mark) => placed = Some(candidate(mark)),
        Effect::Remove(marks) => removed.extend(marks.iter().map(candidate)),
    }
    removed.sort_unstable();
    RatedStep {
        rating: step.score.rating,
        technique: step.score.technique,
        reason: (step.describe)(names),
        cells: names.sorted_cells(&step.cells),
        placed,
        removed,
    }
}
