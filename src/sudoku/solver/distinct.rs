//! Solutions up to symmetry.

use std::ops::ControlFlow;

use super::Solver;
use crate::cover::jobs::{Census, Class, Classes, Run};
use crate::cover::symmetry::{Action, Equivalence};
use crate::runtime::{Halt, Job, Meter, Outcome, SearchError, Settings};
use crate::sudoku::config::Config;
use crate::sudoku::encode::{self, Decoder, Encoded};
use crate::sudoku::grid::Grid;
use crate::sudoku::jobs::Route;
use crate::sudoku::model::Puzzle;

impl Solver {
    /// Counts the classes of solutions under the symmetries of the rules that keep the givens and marks,
    /// as [`Search::count_distinct`](crate::cover::Search::count_distinct) does for covers.
    ///
    /// ```
    /// use quadrille::sudoku::{Puzzle, Solver};
    ///
    /// let empty: Puzzle = "................".parse()?;
    /// let classes = Solver::new().count_distinct(&empty)?.value;
    /// assert_eq!((classes.count.to_string(), classes.total.to_string()), ("2".into(), "288".into()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the search cannot start, as where the puzzle has a [`Figure`](crate::sudoku::Figure) that its matrix writes from one end, and so
    /// [hides](SearchError::HiddenSymmetry) the symmetry of.
    pub fn count_distinct(&self, puzzle: &Puzzle) -> Result<Outcome<Classes>, SearchError> {
        Route::new(&self.config, Job::Count, puzzle)?;
        self.under_group(puzzle, |run, _, action, census, meter| {
            let count_all = |settings: &Settings, meter: &mut Meter| {
                let config = Config { settings: settings.clone(), ..self.config };
                Ok(Route::new(&config, Job::Count, puzzle)?.count(meter)?)
            };
            run.count_classes(action, Some(&count_all), census, meter)
        })
    }

    /// Passes one solution of each of [those classes](Self::count_distinct) to `visit` until it breaks,
    /// and counts them. It takes a general engine.
    pub fn for_each_distinct(
        &self,
        puzzle: &Puzzle,
        mut visit: impl FnMut(Grid) -> ControlFlow<()>,
    ) -> Result<Outcome<Classes>, SearchError> {
        self.for_each_class(puzzle, |class| visit(class.solution))
    }

    /// Passes each of [those classes](Self::count_distinct) to `visit` until it breaks, as one solution
    /// with its number of automorphisms, and counts them. It takes a general engine.
    pub fn for_each_class(
        &self,
        puzzle: &Puzzle,
        mut visit: impl FnMut(Class<Grid>) -> ControlFlow<()>,
    ) -> Result<Outcome<Classes>, SearchError> {
        let engine = self.config.engine;
        let Some(general) = engine.general() else {
            return Err(engine.cannot("list solutions up to symmetry"));
        };
        general.require(Job::List)?;
        self.under_group(puzzle, |run, decoder, action, census, meter| {
            let grid = |options: Vec<u32>| decoder.decode(&options);
            run.list_classes(action, census, meter, &mut |class| visit(class.map(grid)))
        })
    }

    fn under_group(
        &self,
        puzzle: &Puzzle,
        work: impl FnOnce(Run<'_>, &Decoder, &Action<'_>, &mut Census, &mut Meter) -> Result<(), Halt>,
    ) -> Result<Outcome<Classes>, SearchError> {
        if !puzzle.rules().layout().constraints.others.is_empty() {
            return Err(SearchError::HiddenSymmetry);
        }
        let engine = self.config.engine.general().unwrap_or_default();
        let settings = &self.config.settings;
        Census::take(&settings.budget, |census, meter| {
            // The puzzle's own matrix has more symmetries: it cannot tell two givens apart.
            let (Encoded { matrix, decoder }, unit) = encode::of_rules(puzzle, meter)?;
            let run = Run { matrix: &matrix, engine, settings };
            let action = run.action(&unit, Equivalence::All, census, meter)?;
            work(run, &decoder, &action, census, meter)
        })
    }
}
