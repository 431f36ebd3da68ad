//! One puzzle with the plan for one job, and the steps that the jobs share.

use std::borrow::Cow;

use crate::cover;
use crate::cover::jobs::Run;
use crate::cover::model::Matrix;
use crate::runtime::{Halt, Job, Meter, SearchError, Stats, VectorLevel};
use crate::sudoku::auto::{self, LaneUse, Plan};
use crate::sudoku::config::Config;
use crate::sudoku::encode::presolve::presolved_nine;
use crate::sudoku::encode::{self, Encoded};
use crate::sudoku::engine::Engine;
use crate::sudoku::engines::stacks::{self, Stacks};
use crate::sudoku::grid::digits;
use crate::sudoku::model::Puzzle;

pub(crate) struct Route<'a> {
    pub(super) config: &'a Config,
    pub(super) job: Job,
    pub(super) plan: Plan,
    pub(super) puzzle: &'a Puzzle,
    /// A cell, and a value that it may not hold.
    pub(super) barred: Option<(usize, u8)>,
    /// Values that an engine may try first. It may be empty.
    pub(super) near: &'a [u8],
}

impl<'a> Route<'a> {
    #[inline]
    pub fn new(config: &'a Config, job: Job, puzzle: &'a Puzzle) -> Result<Self, SearchError> {
        let plan = auto::plan(config, job, puzzle, LaneUse::NoLane)?;
        Ok(Self { config, job, plan, puzzle, barred: None, near: &[] })
    }

    /// The route and the meter of a puzzle on which a lane may have spent some of the budget.
    #[inline]
    pub fn after(
        config: &'a Config,
        job: Job,
        puzzle: &'a Puzzle,
        spent_in_lane: Option<&Stats>,
    ) -> Result<(Self, Meter), SearchError> {
        let budget = &config.settings.budget;
        let lane = if spent_in_lane.is_some() { LaneUse::HandedOn } else { LaneUse::NoLane };
        let plan = auto::plan(config, job, puzzle, lane)?;
        let meter = match spent_in_lane {
            Some(spent) => Meter::after(budget, spent),
            None => Meter::start(budget),
        };
        Ok((Self { config, job, plan, puzzle, barred: None, near: &[] }, meter))
    }

    /// Leaves out the solutions that have this value in this cell.
    pub fn barring(self, barred: Option<(usize, u8)>) -> Self {
        Self { barred, ..self }
    }

    /// Says that a solution is likely to share most of its values with this grid.
    pub fn near(self, near: &'a [u8]) -> Self {
        Self { near, ..self }
    }

    /// Sets `stacks` up, unless presolve finds that there is no solution.
    pub(super) fn stacks(&self, meter: &mut Meter) -> Option<Stacks<'a>> {
        self.announce(Engine::Stacks, meter);
        meter.pace(stacks::WORK_PER_NODE);
        Some(Stacks::new(&presolved_nine(self.puzzle)?, &self.config.settings))
    }

    pub(super) fn run<'m>(&'m self, matrix: &'m Matrix, engine: cover::Engine) -> Run<'m> {
        Run { matrix, engine, settings: &self.config.settings }
    }

    /// For a plan that does not fit its job, which the table of engines should rule out.
    pub(super) fn refusal(&self) -> SearchError {
        self.config.engine.cannot(self.job.in_words())
    }

    /// Tells the meter which vector engine is about to run, and returns its level.
    pub(super) fn announce(&self, engine: Engine, meter: &mut Meter) -> VectorLevel {
        let level = self.config.settings.vector;
        meter.stats.engine = engine.name();
        meter.stats.vector = Some(level);
        level
    }

    /// The puzzle without the barred value.
    pub(super) fn narrowed(&self) -> Cow<'a, Puzzle> {
        let mut puzzle = Cow::Borrowed(self.puzzle);
        if let Some((cell, value)) = self.barred {
            puzzle.to_mut().restrict(cell, self.puzzle.allowed_at(cell) & !digits::only(value));
        }
        puzzle
    }

    /// The first two steps of the reference pipeline: presolve, then the matrix of what is left of the
    /// 324 columns. It is `None` if presolve shows that it has no solution.
    pub(super) fn encode(
        &self,
        engine: cover::Engine,
        meter: &mut Meter,
    ) -> Result<Option<Encoded>, Halt> {
        let puzzle = self.narrowed();
        if self.config.is_raw {
            return encode::raw(&puzzle, meter).map(Some);
        }
        let Some(encoded) = encode::presolved(&puzzle, meter)? else {
            // Presolve is a part of the reference, so that is what `auto` reports.
            let named = if engine == cover::Engine::Auto { cover::Engine::Dlx } else { engine };
            meter.stats.engine = named.name();
            meter.stats.vector = None;
            meter.end_setup();
            return Ok(None);
        };
        meter.stats.presolved =
            encoded.decoder.settled_cells().saturating_sub(puzzle.givens.filled());
        Ok(Some(encoded))
    }
}
