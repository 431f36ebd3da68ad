//! Ratings on the Sudoku Explainer scale.

use serde::Serialize;

use crate::runtime::{Job, Meter, Outcome, SearchError, Verdict};
use crate::sudoku::drive::Route;
use crate::sudoku::engine::Engine;
use crate::sudoku::grid::nine::HOUSES;
use crate::sudoku::grid::{Cell, Grid, digits};
use crate::sudoku::logic::{
    Deduction, Effect, End, Ladder, Mark, Names, Rating, Reason, Sheet, Single, Technique, rungs,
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
    /// That of its hardest step. `None` unless the puzzle is unique and the budget lasted.
    pub rating: Option<Rating>,
    /// The technique of the first step that is so hard. A full grid has none.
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
        let mut sheet = Sheet::new(&self.puzzle);
        let rules = self.puzzle.rules();
        let index = |cell: Cell| cell.index(rules.side()).expect("a step lies in the grid");
        let mut positions = vec![sheet.to_puzzle(rules)];
        for step in &self.steps {
            if let Some(Candidate { cell, value }) = step.placed {
                sheet.place(rules.layout(), index(cell), value);
            }
            for &Candidate { cell, value } in &step.removed {
                sheet.candidates[index(cell)] &= !digits::only(value);
            }
            positions.push(sheet.to_puzzle(rules));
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
    /// The value that it fills in, if it does. That also goes from the cells that see it.
    pub placed: Option<Candidate>,
    /// Otherwise the candidates that it removes, in reading order.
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
        self.rate_puzzle(puzzle, false)
    }

    /// The same, with each step in words.
    ///
    /// # Errors
    /// As for [`rate`](Self::rate).
    pub fn rate_with_steps(&self, puzzle: &Puzzle) -> Result<Outcome<Rated>, RateError> {
        self.rate_puzzle(puzzle, true)
    }

    fn rate_puzzle(&self, puzzle: &Puzzle, with_steps: bool) -> Result<Outcome<Rated>, RateError> {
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
            let climb = Climb::of(puzzle, Rating::BEYOND, &mut meter);
            rated.rating = climb.rating;
            rated.technique = climb.technique;
            rated.steps.extend(
                climb.steps.iter().filter(|_| with_steps).map(|step| in_words(step, &climb.names)),
            );
        }
        Ok(meter.outcome(rated))
    }
}

/// The way up the scale, in the puzzle's canonical form: which of several easiest steps is taken can
/// change the rating, and so must not depend on how the puzzle is turned.
pub(super) struct Climb<'a> {
    /// `None` if the meter has stopped.
    pub rating: Option<Rating>,
    technique: Option<Technique>,
    steps: Vec<Deduction>,
    names: Names<'a>,
}

impl<'a> Climb<'a> {
    /// The puzzle must be a plain, unique 9×9. A rating above `highest` may come out as any such.
    pub fn of(puzzle: &'a Puzzle, highest: Rating, meter: &mut Meter) -> Self {
        let (form, names) = puzzle.canonical_with_names().expect("it is plain");
        let mut ladder = Ladder::new(&form);
        let end = ladder.climb(rungs::of_rating(highest), meter);
        let hardest = ladder.steps.iter().rev().map(rungs::score).max_by_key(|score| score.1);
        let (technique, rating) = match end {
            End::Solved => {
                (hardest.map(|own| own.0), Some(hardest.map_or(Rating::ZERO, |own| own.1)))
            }
            End::Stalled => (Some(Technique::NestedChains), Some(Rating::BEYOND)),
            End::Stopped => (None, None),
            End::Broken(_) => unreachable!("every step holds in the solution"),
        };
        Self { rating, technique, steps: ladder.steps, names }
    }
}

fn in_words(step: &Deduction, names: &Names<'_>) -> RatedStep {
    let (reason, cells, effect) = match step {
        Deduction::Pattern(pattern) => ((pattern.words)(names), pattern.cells, pattern.effect),
        &Deduction::Single(Single { cell, value, reason }) => {
            let mark = Mark { cell, digit: usize::from(value - 1) };
            let place = names.cell(cell);
            let digit = names.digit(mark.digit);
            let (words, cells) = match reason {
                Reason::LastCell { house } => (
                    format!("{place} is the last open cell of {}", names.house(house)),
                    HOUSES[house],
                ),
                Reason::OnlyPlace { house } => (
                    format!("{place} is the only place for {digit} in {}", names.house(house)),
                    HOUSES[house],
                ),
                Reason::OnlyCandidate | Reason::OtherFails { .. } => {
                    (format!("{digit} is the only candidate left in {place}"), 1 << cell)
                }
            };
            (words, cells, Effect::Place(mark))
        }
    };
    let candidate =
        |mark: Mark| Candidate { cell: names.cell(mark.cell), value: names.values[mark.digit] };
    let (placed, mut removed) = match effect {
        Effect::Place(mark) => (Some(candidate(mark)), Vec::new()),
        Effect::Remove(marks) => (None, marks.iter().map(candidate).collect()),
    };
    removed.sort_unstable();
    let (technique, rating) = rungs::score(step);
    RatedStep { rating, technique, reason, cells: names.sorted(cells), placed, removed }
}
