//! Takes one puzzle to the engine that will search it.

use num_bigint::BigUint;

use super::encode::{self, Encoded};
use super::stacks::{self, Stacks};
use super::{Engine, Grid, Puzzle, Solver};
use crate::cover::meter::Meter;
use crate::cover::run::Run;
use crate::cover::solutions::Visit;
use crate::cover::unit::Unit;
use crate::cover::walk::Step;
use crate::{Estimate, Sampling, SearchError, Solutions, cover};

/// `auto` enumerates for this many nodes before it turns to `stacks`, which is slower to start.
const NODES_BEFORE_STACKS: u64 = 20_000;
/// Up to this limit on solutions, enumeration is quick whatever the puzzle.
const SMALL_LIMIT: u64 = 200_000;

pub(super) struct Route<'a> {
    solver: &'a Solver,
    puzzle: &'a Puzzle,
    /// The engine for the puzzle's matrix.
    pub general: cover::Engine,
}

impl<'a> Route<'a> {
    pub fn new(solver: &'a Solver, puzzle: &'a Puzzle) -> Result<Self, SearchError> {
        let general = match solver.engine.general() {
            Some(cover::Engine::Auto) if solver.raw_matrix => cover::Engine::Dlx,
            Some(general) => general,
            None if solver.raw_matrix => return Err(solver.engine.cannot("search the raw matrix")),
            None if !puzzle.is_standard() => {
                return Err(solver.engine.cannot("handle other sizes or rules than 9×9"));
            }
            // A lane that thrashes hands its puzzle over.
            None => cover::Engine::Dlx,
        };
        Ok(Self { solver, puzzle, general })
    }

    pub fn list(
        &self,
        most: u64,
        meter: &mut Meter,
        visit: &mut Visit<Grid>,
    ) -> Result<(), SearchError> {
        if self.solver.engine == Engine::Stacks {
            return Err(self.solver.engine.cannot("list solutions"));
        }
        let Some(encoded) = self.encode(meter) else { return Ok(()) };
        self.run(&encoded).list(most, meter, &mut |options| visit(encoded.decoder.decode(options)))
    }

    pub fn count(&self, meter: &mut Meter) -> Result<BigUint, SearchError> {
        let Some(encoded) = self.encode(meter) else { return Ok(BigUint::ZERO) };
        let (settings, is_auto) = (&self.solver.settings, self.solver.engine == Engine::Auto);
        let (limit, mut found) = (settings.budget.most_solutions(), 0);
        if !self.may_use_stacks() || (is_auto && limit <= SMALL_LIMIT) {
            return self.run(&encoded).count(meter);
        } else if is_auto {
            let mut walk = self.run(&encoded).walking(meter)?.open(&Unit::default(), meter);
            let step =
                meter.within(NODES_BEFORE_STACKS, |meter| walk.count(&mut found, limit, meter));
            if step != Step::Paused || meter.stop.is_some() {
                return Ok(found.into());
            }
        }
        (meter.stats.engine, meter.stats.vector) = (Engine::Stacks.name(), Some(settings.vector));
        meter.pace(stacks::WORK_PER_NODE);
        let stacks = Stacks::new(&self.puzzle.presolved_nine().unwrap_or([0; 81]), settings);
        Ok(stacks.count(settings, meter).max(found.into()))
    }

    pub fn may_use_stacks(&self) -> bool {
        matches!(self.solver.engine, Engine::Auto | Engine::Stacks)
            && !self.solver.raw_matrix
            && self.puzzle.is_standard()
    }

    pub fn estimate(&self, sampling: Sampling, meter: &mut Meter) -> Result<Estimate, SearchError> {
        let Some(encoded) = self.encode(meter) else { return Ok(Estimate::exact(0, 0)) };
        self.run(&encoded).estimate(sampling, meter)
    }

    pub fn solutions(&self, mut meter: Meter) -> Result<Solutions<'static, Grid>, SearchError> {
        let budget = &self.solver.settings.budget;
        let Some(encoded) = self.encode(&mut meter) else {
            return Ok(Solutions::none(meter));
        };
        let walk = self.run(&encoded).walking(&mut meter)?.open(&Unit::default(), &mut meter);
        let decoder = encoded.decoder;
        Ok(Solutions::new(walk, meter, budget, move |options| decoder.decode(options)))
    }

    /// The puzzle's matrix, or `None` if presolve shows that it has no solution.
    fn encode(&self, meter: &mut Meter) -> Option<Encoded> {
        if self.solver.raw_matrix {
            return Some(encode::raw(self.puzzle));
        }
        let encoded = encode::presolved(self.puzzle);
        match &encoded {
            Some(Encoded { decoder, .. }) => {
                meter.stats.presolved = decoder.settled_cells() - self.puzzle.givens.filled();
            }
            None => {
                meter.stats.engine = self.solver.engine.or_reference().name();
                meter.end_setup();
            }
        }
        encoded
    }

    fn run(&self, encoded: &'a Encoded) -> Run<'a> {
        Run { matrix: &encoded.matrix, engine: self.general, settings: &self.solver.settings }
    }
}

impl Engine {
    /// The engine to credit when presolve alone finds that there is no solution.
    fn or_reference(self) -> Self {
        if matches!(self, Self::Auto | Self::Lanes) { Self::Dlx } else { self }
    }
}
