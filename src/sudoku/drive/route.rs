//! Takes one puzzle through the engines of its plan.

use std::borrow::Cow;
use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::all_lanes::AllLanes;
use super::auto::{self, Last, Patience, Plan};
use super::config::Config;
use super::duel::{self, Duel};
use crate::cover;
use crate::cover::drive::Run;
use crate::cover::estimate::{self, Estimate, Sampling};
use crate::cover::model::Matrix;
use crate::runtime::{Halt, Job, Meter, SearchError, Source, Stats, VectorLevel, Visit};
use crate::sudoku::encode::presolve::presolved_nine;
use crate::sudoku::encode::{self, Encoded};
use crate::sudoku::engine::Engine;
use crate::sudoku::engines::FirstTwo;
use crate::sudoku::engines::backtrack::Backtrack;
use crate::sudoku::engines::bands::{self, Counted};
use crate::sudoku::engines::stacks::{self, Stacks};
use crate::sudoku::grid::{Grid, digits};
use crate::sudoku::logic::deduce;
use crate::sudoku::model::Puzzle;

pub(crate) struct Route<'a> {
    config: &'a Config,
    job: Job,
    pub(super) plan: Plan,
    puzzle: &'a Puzzle,
    /// A cell, and a value that it may not hold.
    barred: Option<(usize, u8)>,
}

/// What meets the solutions one by one.
enum Lister {
    Matrix(cover::Engine),
    Domains { has_rivals: bool },
    OnDemand(Source<'static, Grid>),
}

impl<'a> Route<'a> {
    #[inline]
    pub fn new(config: &'a Config, job: Job, puzzle: &'a Puzzle) -> Result<Self, SearchError> {
        let plan = auto::plan(config, job, puzzle, false)?;
        Ok(Self { config, job, plan, puzzle, barred: None })
    }

    /// The route and the meter of a puzzle on which a lane may have spent some of the budget.
    #[inline]
    pub fn after(
        config: &'a Config,
        job: Job,
        puzzle: &'a Puzzle,
        lane: Option<&Stats>,
    ) -> Result<(Self, Meter), SearchError> {
        let plan = auto::plan(config, job, puzzle, lane.is_some())?;
        let budget = &config.settings.budget;
        let meter = lane.map_or_else(|| Meter::start(budget), |spent| Meter::after(budget, spent));
        Ok((Self { config, job, plan, puzzle, barred: None }, meter))
    }

    /// Leaves out the solutions that have this value in this cell.
    pub fn barring(self, barred: Option<(usize, u8)>) -> Self {
        Self { barred, ..self }
    }

    /// The first solution, or the first two.
    pub fn first(&self, most: u64, meter: &mut Meter) -> Result<FirstTwo, SearchError> {
        let mut found = FirstTwo::new();
        let mut unfinished = None;
        if let Some(Patience { dead_ends: most_dead_ends, .. }) = self.plan.bands {
            let &Self { puzzle, barred, .. } = self;
            let level = self.announce(Engine::Bands, meter);
            let found_so_far = &mut found;
            match level.run(bands::First {
                puzzle,
                barred,
                most,
                most_dead_ends,
                found: found_so_far,
                meter,
            }) {
                Ok(()) => return Ok(found),
                Err(left) => unfinished = Some((left, most_dead_ends)),
            }
        }
        if let Last::Lanes { patience } = self.plan.last {
            let puzzle = &*self.narrowed();
            let settings = &self.config.settings;
            self.announce(Engine::Lanes, meter);
            AllLanes { puzzle, settings, patience }.first(unfinished, most, &mut found, meter);
            return Ok(found);
        }
        found.clear();
        let listed = self.list(most, meter, &mut |grid| {
            found.push(grid);
            ControlFlow::Continue(())
        });
        meter.or_unknown(listed, ())?;
        Ok(found)
    }

    pub fn list(&self, most: u64, meter: &mut Meter, visit: &mut Visit<Grid>) -> Result<(), Halt> {
        match self.lister(meter)? {
            Lister::OnDemand(mut next) => {
                _ = (0..most).map_while(|_| next(meter)).try_for_each(visit);
                Ok(())
            }
            Lister::Domains { has_rivals } => {
                let puzzle = &*self.narrowed();
                let settings = &self.config.settings;
                Duel { puzzle, settings, has_rivals }.list(most, meter, visit);
                Ok(())
            }
            Lister::Matrix(engine) => {
                let Some(Encoded { matrix, decoder }) = self.encode(engine, meter)? else {
                    return Ok(());
                };
                let sink = &mut |options: &[u32]| visit(decoder.decode(options));
                self.run(&matrix, engine).list(self.job, most, meter, sink)
            }
        }
    }

    pub fn solutions(&self, meter: &mut Meter) -> Result<Option<Source<'static, Grid>>, Halt> {
        let engine = match self.lister(meter)? {
            Lister::OnDemand(next) => return Ok(Some(next)),
            Lister::Domains { has_rivals } => {
                let puzzle = self.narrowed().into_owned();
                let settings = self.config.settings.clone();
                meter.stats.engine = Engine::Domains.name();
                return Ok(Some(duel::lazily(puzzle, settings, has_rivals)));
            }
            Lister::Matrix(engine) => engine,
        };
        let Some(Encoded { matrix, decoder }) = self.encode(engine, meter)? else {
            return Ok(None);
        };
        let walk = self.run(&matrix, engine).walk(meter)?;
        Ok(Some(walk.decoded(move |options| decoder.decode(options))))
    }

    /// Counts until the end, the budget's limit on solutions, or the meter's stop.
    pub fn count(&self, meter: &mut Meter) -> Result<BigUint, SearchError> {
        let limit = self.config.settings.budget.most_solutions();
        let mut known = 0;
        if let Some(Patience { nodes, depth, .. }) = self.plan.bands {
            let puzzle = self.puzzle;
            let level = self.announce(Engine::Bands, meter);
            let count = |meter: &mut Meter| {
                level.run(bands::Counter { puzzle, limit, deepest: depth, meter })
            };
            match meter.within(nodes, count) {
                Counted::Complete(found) => return Ok(found.into()),
                Counted::Paused(found) if meter.stop.is_some() => return Ok(found.into()),
                Counted::Paused(found) => known = found,
                Counted::Thrashed => {}
            }
        }
        let found = self.count_with_last(limit, meter);
        Ok(meter.or_unknown(found, BigUint::ZERO)?.max(known.into()))
    }

    fn count_with_last(&self, limit: u64, meter: &mut Meter) -> Result<BigUint, Halt> {
        match self.plan.last {
            Last::Stacks => {
                Ok(self.stacks(meter).map_or(BigUint::ZERO, |stacks| stacks.count(meter)))
            }
            Last::Matrix(engine) => match self.encode(engine, meter)? {
                Some(encoded) => self.run(&encoded.matrix, engine).count(meter),
                None => Ok(BigUint::ZERO),
            },
            Last::Domains { has_rivals } => {
                let puzzle = self.puzzle;
                let settings = &self.config.settings;
                Ok(Duel { puzzle, settings, has_rivals }.count(meter))
            }
            Last::Lanes { .. } | Last::Backtrack | Last::Logic => {
                let mut found = 0u64;
                self.list(limit, meter, &mut |_| {
                    found += 1;
                    ControlFlow::Continue(())
                })?;
                Ok(found.into())
            }
        }
    }

    pub fn estimate(&self, sampling: Sampling, meter: &mut Meter) -> Result<Estimate, Halt> {
        let Last::Matrix(engine) = self.plan.last else { return Err(self.refusal().into()) };
        match self.encode(engine, meter)? {
            Some(encoded) => estimate::estimate(self.run(&encoded.matrix, engine), sampling, meter),
            None => Ok(Estimate::exact(0, 0)),
        }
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
    fn announce(&self, engine: Engine, meter: &mut Meter) -> VectorLevel {
        let level = self.config.settings.vector;
        meter.stats.engine = engine.name();
        meter.stats.vector = Some(level);
        level
    }

    fn lister(&self, meter: &mut Meter) -> Result<Lister, SearchError> {
        let next: Source<'static, Grid> = match self.plan.last {
            Last::Matrix(engine) => return Ok(Lister::Matrix(engine)),
            Last::Domains { has_rivals } => return Ok(Lister::Domains { has_rivals }),
            Last::Stacks => return Err(self.refusal()),
            Last::Lanes { patience } => {
                let puzzle = &*self.narrowed();
                let config = self.config.clone();
                self.announce(Engine::Lanes, meter);
                meter.end_setup();
                let lanes = AllLanes { puzzle, settings: &self.config.settings, patience };
                let next = lanes.solutions(move |puzzle, meter| on_matrix(&config, puzzle, meter));
                return Ok(Lister::OnDemand(next));
            }
            Last::Backtrack => {
                let mut search = Backtrack::new(&self.narrowed());
                Box::new(move |meter| search.next(meter))
            }
            Last::Logic => {
                let mut puzzle = Some(self.narrowed().into_owned());
                Box::new(move |meter| deduce(&puzzle.take()?, meter))
            }
        };
        meter.stats.engine = self.config.engine.name();
        meter.end_setup();
        Ok(Lister::OnDemand(next))
    }

    /// The puzzle without the barred value.
    fn narrowed(&self) -> Cow<'a, Puzzle> {
        let mut puzzle = Cow::Borrowed(self.puzzle);
        if let Some((cell, value)) = self.barred {
            puzzle.to_mut().restrict(cell, self.puzzle.allowed_at(cell) & !digits::only(value));
        }
        puzzle
    }

    /// The puzzle's matrix, or `None` if presolve shows that it has no solution.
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

/// The solutions of a standard puzzle from the general engines, unless presolve finds that there is
/// none or the meter stops.
fn on_matrix(config: &Config, puzzle: &Puzzle, meter: &mut Meter) -> Option<Source<'static, Grid>> {
    let plan = Plan { bands: None, last: auto::GENERAL };
    let listed = Route { config, job: Job::List, plan, puzzle, barred: None }.solutions(meter);
    debug_assert!(!matches!(listed, Err(Halt::Refused(_))), "a 9×9 always has a matrix");
    listed.ok()?
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::runtime::Budget;

    /// Random pencil marks, which leave from no solution to some hundreds, among many dead ends.
    fn marked(rng: &mut ChaCha8Rng) -> Puzzle {
        let mut puzzle = Puzzle::nine([0; 81]);
        for cell in 0..81 {
            let allowed = (1..=9).filter(|_| rng.random_bool(0.48));
            let allowed = allowed.fold(0, |set, value| set | digits::only(value));
            let planted = (cell / 9 * 3 + cell / 27 + cell) % 9 + 1;
            puzzle.restrict(
                cell,
                allowed | if rng.random_bool(0.97) { digits::only(planted as u8) } else { 0 },
            );
        }
        puzzle
    }

    #[test]
    fn no_solution_is_lost_or_repeated_wherever_the_lanes_take_over_or_hand_on() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let mut counts_seen = [false; 3];
        for case in 0..90 {
            let puzzle = marked(&mut rng);
            let mut config = Config::default();
            let search = |config: &Config, bands, last| {
                let plan = Plan { bands, last };
                let route = Route { config, job: Job::List, plan, puzzle: &puzzle, barred: None };
                let meter = &mut Meter::start(&Budget::new());
                let mut all = Vec::new();
                let listed = route.list(u64::MAX, meter, &mut |grid| {
                    all.push(grid);
                    ControlFlow::Continue(())
                });
                assert!(listed.is_ok());
                (route.first(2, meter).unwrap(), all)
            };
            let (_, expected) = search(&config, None, Last::Matrix(cover::Engine::Dlx));
            let bands = Some(Patience { dead_ends: case % 4, nodes: 0, depth: 0 });
            let last = Last::Lanes { patience: [1, 16, u64::MAX][case as usize % 3] };
            let (first, all) = search(&config, bands, last);
            assert!(all.len() == expected.len() && expected.iter().all(|own| all.contains(own)));
            assert!(first.len() == all.len().min(2) && first.iter().all(|own| all.contains(own)));
            assert!(first.len() < 2 || first[0] != first[1]);
            counts_seen[first.len()] = true;
            for level in VectorLevel::available() {
                config.settings.vector = level;
                assert_eq!(search(&config, bands, last), (first.clone(), all.clone()));
            }
        }
        assert_eq!(counts_seen, [true; 3]);
    }
}
