//! Takes one puzzle to the engine that will search it.

use num_bigint::BigUint;

use super::encode::{self, Encoded};
use super::{Engine, Grid, Puzzle, Solver};
use crate::cover::meter::Meter;
use crate::cover::run::Run;
use crate::cover::solutions::Visit;
use crate::cover::unit::Unit;
use crate::{SearchError, Solutions, cover};

pub(super) struct Route<'a> {
    solver: &'a Solver,
    puzzle: &'a Puzzle,
    /// The engine for the puzzle's matrix.
    general: cover::Engine,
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
        let Some(encoded) = self.encode(meter) else { return Ok(()) };
        self.run(&encoded).list(most, meter, &mut |options| visit(encoded.decoder.decode(options)))
    }

    pub fn count(&self, meter: &mut Meter) -> Result<BigUint, SearchError> {
        self.encode(meter).map_or(Ok(BigUint::ZERO), |encoded| self.run(&encoded).count(meter))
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
