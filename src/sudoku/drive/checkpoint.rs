//! Checkpoints, shards and estimates for puzzles.

use std::time::Duration;

use super::route::Route;
use crate::cover;
use crate::cover::checkpoint::{Checkpoint, Fingerprint, Job, Save, Shard};
use crate::cover::drive::run::Run;
use crate::cover::estimate::{Estimate, Sampling};
use crate::cover::work::unit::{Unit, WHOLE_SHARE};
use crate::runtime::{Count, Meter, Outcome, SearchError};
use crate::sudoku::encode::{self, Encoded};
use crate::sudoku::engine::Engine;
use crate::sudoku::engines::stacks::{self, Candidates, Stacks};
use crate::sudoku::grid::digits;
use crate::sudoku::model::Puzzle;
use crate::sudoku::solver::Solver;

/// The parts of a standard puzzle are much alike, so a shard needs only a few.
const PARTS_PER_SHARD: usize = 4;

impl Solver {
    /// Estimates the number of solutions from random paths down the search tree.
    pub fn estimate(
        &self,
        puzzle: &Puzzle,
        sampling: Sampling,
    ) -> Result<Outcome<Estimate>, SearchError> {
        if self.engine.general().is_none() {
            return Err(self.engine.cannot("estimate a count"));
        }
        let mut meter = Meter::start(&self.settings.budget);
        let estimate = Route::new(self, puzzle)?.estimate(sampling, &mut meter)?;
        Ok(meter.outcome(estimate))
    }

    /// The start of a count of one shard of the puzzle, which depends on none of the settings.
    pub fn checkpoint(&self, puzzle: &Puzzle, shard: Shard) -> Checkpoint {
        let encoded = encode::raw(puzzle);
        let job = self.job(puzzle, &encoded, cover::Engine::Auto);
        let units = match puzzle.is_standard() {
            true => standard_units(puzzle, &encoded, PARTS_PER_SHARD * shard.total() as usize),
            false => job.split(Unit::default(), shard.total()),
        };
        job.start(units, shard)
    }

    /// Counts on from a checkpoint, and leaves it where the count ends or is stopped. Meanwhile
    /// `save` is given the state, as often as `every` allows.
    pub fn resume(
        &self,
        puzzle: &Puzzle,
        checkpoint: &mut Checkpoint,
        every: Duration,
        mut save: impl FnMut(&Checkpoint),
    ) -> Result<Outcome<Count>, SearchError> {
        let (route, encoded) = (Route::new(self, puzzle)?, encode::raw(puzzle));
        let (job, save) =
            (self.job(puzzle, &encoded, route.general), Save { every, save: &mut save });
        if !route.may_use(Engine::Stacks) {
            return match self.engine.general() {
                Some(_) => job.resume(checkpoint, &Unit::default(), save),
                None => Err(self.engine.cannot("resume a count")),
            };
        }
        let mut meter = Meter::start(&self.settings.budget);
        route.announce(Engine::Stacks, &mut meter);
        meter.pace(stacks::WORK_PER_NODE);
        let whole = start(puzzle);
        let stacks = Stacks::new(&whole, &self.settings);
        let count = |unit: &Unit, meter: &mut Meter| {
            let mut cells = whole;
            let placement = |&option: &u32| encoded.decoder.placements[option as usize];
            for (cell, value) in unit.forced.iter().map(placement) {
                cells[usize::from(cell)] &= digits::only(value) as u16;
            }
            for (cell, value) in unit.forbidden.iter().map(placement) {
                cells[usize::from(cell)] &= !digits::only(value) as u16;
            }
            let (found, is_finished) = stacks.count_within(&cells, &self.settings, meter);
            (found.into(), is_finished.then(Vec::new))
        };
        job.resume_with(checkpoint, meter, &count, save)
    }

    fn job<'a>(&'a self, puzzle: &Puzzle, encoded: &'a Encoded, engine: cover::Engine) -> Job<'a> {
        Job {
            run: Run { matrix: &encoded.matrix, engine, settings: &self.settings },
            fingerprint: fingerprint(puzzle),
            stored_numbers: Some(encoded.stored_numbers()),
        }
    }
}

fn fingerprint(puzzle: &Puzzle) -> String {
    let (layout, print) =
        (puzzle.rules().layout(), Fingerprint::of("sudoku").list(puzzle.candidates()));
    let cells = |print: Fingerprint, cells: &[u16]| print.list(cells.iter().copied());
    let print = layout.houses.iter().fold(print, |print, house| cells(print, house));
    let print = layout.groups.iter().fold(print, |print, group| cells(print.text("group"), group));
    let print = layout.apart.iter().fold(print, |print, pair| cells(print.text("apart"), pair));
    let choices = layout.choices.iter();
    choices
        .fold(print, |print, c| cells(print.text("choice"), &c.cells).list(c.sets.iter().copied()))
        .finish()
}

/// The candidates after presolve, or none at all if it finds no solution.
fn start(puzzle: &Puzzle) -> Candidates {
    puzzle.presolved_nine().unwrap_or([0; 81])
}

fn standard_units(puzzle: &Puzzle, encoded: &Encoded, wanted: usize) -> Vec<Unit> {
    let whole = start(puzzle);
    let parts = stacks::split(&whole, wanted);
    let share = WHOLE_SHARE / parts.len().max(1) as u64;
    let unit = |(cells, weight): (Candidates, u64)| {
        // What presolve removed is in no solution, so it need not be said.
        let is_barred = |&(cell, value): &(u16, u8)| {
            (whole[usize::from(cell)] & !cells[usize::from(cell)]) >> (value - 1) & 1 == 1
        };
        let options = (0..).zip(&encoded.decoder.placements);
        let forbidden =
            options.filter(|option| is_barred(option.1)).map(|option| option.0).collect();
        Unit { forced: Vec::new(), forbidden, weight, share }
    };
    parts.into_iter().map(unit).collect()
}
