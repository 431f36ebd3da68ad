//! Takes one puzzle to the engine that will search it.

use std::borrow::Cow;
use std::ops::ControlFlow;

use num_bigint::BigUint;
use smallvec::SmallVec;

use crate::cover;
use crate::cover::drive::run::Run;
use crate::cover::engines::walk::{Advance, Walk};
use crate::cover::estimate::{Estimate, Sampling};
use crate::cover::work::unit::Unit;
use crate::runtime::{Meter, SearchError, Solutions, VectorLevel, Visit};
use crate::sudoku::encode::{self, Encoded};
use crate::sudoku::engine::Engine;
use crate::sudoku::engines::backtrack::Backtrack;
use crate::sudoku::engines::bands;
use crate::sudoku::engines::stacks::{self, Stacks};
use crate::sudoku::grid::{Grid, digits};
use crate::sudoku::logic::Logic;
use crate::sudoku::model::Puzzle;
use crate::sudoku::solver::Solver;

/// `auto` enumerates for this many nodes before it turns to `stacks`, which is slower to start.
const NODES_BEFORE_STACKS: u64 = 1000;
/// It turns at once if a solution lies under more guesses than this.
const DEPTH_BEFORE_STACKS: usize = 5;
/// Up to this limit on solutions, enumeration is quick whatever the puzzle.
const SMALL_LIMIT: u64 = 50_000;

pub(crate) type FirstTwo = SmallVec<[Grid; 2]>;

pub(crate) struct Route<'a> {
    solver: &'a Solver,
    puzzle: &'a Puzzle,
    /// A cell, and a value that it may not hold.
    barred: Option<(usize, u8)>,
    /// The engine for the puzzle's matrix.
    pub general: cover::Engine,
}

impl<'a> Route<'a> {
    pub fn new(solver: &'a Solver, puzzle: &'a Puzzle) -> Result<Self, SearchError> {
        let general = match solver.engine.general() {
            Some(cover::Engine::Auto) if solver.raw_matrix => cover::Engine::Dlx,
            Some(general) => general,
            None if matches!(solver.engine, Engine::Backtrack | Engine::Logic) => {
                cover::Engine::Dlx
            }
            None if solver.raw_matrix => return Err(solver.engine.cannot("search the raw matrix")),
            None if !puzzle.is_standard() => {
                return Err(solver.engine.cannot("handle other sizes or rules than the plain 9×9"));
            }
            // A search that thrashes hands its puzzle over.
            None => cover::Engine::Dlx,
        };
        Ok(Self { solver, puzzle, barred: None, general })
    }

    /// Leaves out the solutions that have this value in this cell.
    pub fn barring(self, barred: Option<(usize, u8)>) -> Self {
        Self { barred, ..self }
    }

    /// The first solution, or the first two.
    pub fn first(&self, most: u64, meter: &mut Meter) -> Result<FirstTwo, SearchError> {
        let mut found = FirstTwo::new();
        if self.solver.engine == Engine::Stacks {
            return Err(self.solver.engine.cannot("list solutions"));
        } else if self.may_use(Engine::Bands) {
            let (&Self { puzzle, barred, .. }, level) = (self, self.announce(Engine::Bands, meter));
            if level.run(bands::First { puzzle, barred, most, found: &mut found, meter }).is_some()
            {
                return Ok(found);
            }
        }
        found.clear();
        self.list(most, meter, &mut |grid| {
            found.push(grid);
            ControlFlow::Continue(())
        })?;
        Ok(found)
    }

    pub fn list(
        &self,
        most: u64,
        meter: &mut Meter,
        visit: &mut Visit<Grid>,
    ) -> Result<(), SearchError> {
        if let Some(mut walk) = self.classic(meter) {
            let (mut values, mut listed) = (Vec::new(), 0);
            while listed < most && walk.advance(meter) == Advance::Solution {
                values.clear();
                walk.solution(&mut values);
                listed += 1;
                if visit(filled(&self.puzzle.givens, &values)).is_break() {
                    break;
                }
            }
            return Ok(());
        }
        let Some(encoded) = self.encode(meter) else { return Ok(()) };
        self.run(&encoded).list(most, meter, &mut |options| visit(encoded.decoder.decode(options)))
    }

    pub fn count(&self, meter: &mut Meter) -> Result<BigUint, SearchError> {
        let (settings, mut found) = (&self.solver.settings, 0);
        let limit = settings.budget.most_solutions();
        if let Some(mut walk) = self.classic(meter) {
            walk.count(&mut found, limit, meter);
            return Ok(found.into());
        }
        let may_sum = self.may_use(Engine::Stacks)
            && (limit > SMALL_LIMIT || self.solver.engine == Engine::Stacks);
        if self.may_use(Engine::Bands) {
            let (nodes, deepest) = if may_sum {
                (NODES_BEFORE_STACKS, DEPTH_BEFORE_STACKS)
            } else {
                (u64::MAX, usize::MAX)
            };
            let (puzzle, level) = (self.puzzle, self.announce(Engine::Bands, meter));
            match meter
                .within(nodes, |meter| level.run(bands::Counter { puzzle, limit, deepest, meter }))
            {
                Some((count, is_complete)) if is_complete || meter.stop.is_some() => {
                    return Ok(count.into());
                }
                paused => found = paused.map_or(0, |paused| paused.0),
            }
        }
        if !may_sum {
            return self
                .encode(meter)
                .map_or(Ok(BigUint::ZERO), |encoded| self.run(&encoded).count(meter));
        }
        self.announce(Engine::Stacks, meter);
        meter.pace(stacks::WORK_PER_NODE);
        let Some(cells) = self.puzzle.presolved_nine() else { return Ok(BigUint::ZERO) };
        Ok(Stacks::new(&cells, settings).count(settings, meter).max(found.into()))
    }

    /// Whether this engine for standard puzzles was asked for, or is left to `auto`.
    pub fn may_use(&self, engine: Engine) -> bool {
        (self.solver.engine == engine || self.solver.engine == Engine::Auto)
            && !self.solver.raw_matrix
            && self.puzzle.is_standard()
    }

    /// Tells the meter which vector engine is about to run, and returns its level.
    pub fn announce(&self, engine: Engine, meter: &mut Meter) -> VectorLevel {
        (meter.stats.engine, meter.stats.vector) =
            (engine.name(), Some(self.solver.settings.vector));
        self.solver.settings.vector
    }

    pub fn estimate(&self, sampling: Sampling, meter: &mut Meter) -> Result<Estimate, SearchError> {
        let Some(encoded) = self.encode(meter) else { return Ok(Estimate::exact(0, 0)) };
        self.run(&encoded).estimate(sampling, meter)
    }

    pub fn solutions(&self, mut meter: Meter) -> Result<Solutions<'static, Grid>, SearchError> {
        let budget = &self.solver.settings.budget;
        if let Some(walk) = self.classic(&mut meter) {
            let givens = self.puzzle.givens.clone();
            return Ok(Solutions::new(walk, meter, budget, move |values| filled(&givens, values)));
        }
        let Some(encoded) = self.encode(&mut meter) else {
            return Ok(Solutions::none(meter));
        };
        let walk = self.run(&encoded).walking(&mut meter)?.open(&Unit::default(), &mut meter);
        let decoder = encoded.decoder;
        Ok(Solutions::new(walk, meter, budget, move |options| decoder.decode(options)))
    }

    /// The search by a classic method, if one was asked for. Its solutions are the cells' values.
    fn classic(&self, meter: &mut Meter) -> Option<Box<dyn Walk>> {
        let walk: Box<dyn Walk> = match self.solver.engine {
            Engine::Backtrack => Box::new(Backtrack::new(&self.narrowed())),
            Engine::Logic => Box::new(Logic::new(&self.narrowed())),
            _ => return None,
        };
        meter.stats.engine = self.solver.engine.name();
        meter.end_setup();
        Some(walk)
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
    fn encode(&self, meter: &mut Meter) -> Option<Encoded> {
        let puzzle = self.narrowed();
        if self.solver.raw_matrix {
            return Some(encode::raw(&puzzle));
        }
        let encoded = encode::presolved(&puzzle);
        match &encoded {
            Some(Encoded { decoder, .. }) => {
                meter.stats.presolved =
                    decoder.settled_cells().saturating_sub(puzzle.givens.filled());
            }
            None => {
                let engine = if self.general == cover::Engine::Auto {
                    cover::Engine::Dlx
                } else {
                    self.general
                };
                (meter.stats.engine, meter.stats.vector) = (engine.name(), None);
                meter.end_setup();
            }
        }
        encoded
    }

    fn run(&self, encoded: &'a Encoded) -> Run<'a> {
        Run { matrix: &encoded.matrix, engine: self.general, settings: &self.solver.settings }
    }
}

fn filled(givens: &Grid, values: &[u32]) -> Grid {
    let mut grid = givens.clone();
    grid.values.iter_mut().zip(values).for_each(|(cell, &value)| *cell = value as u8);
    grid
}
