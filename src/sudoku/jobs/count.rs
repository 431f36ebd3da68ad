//! Counts a puzzle's solutions, or estimates their number.

use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::domains_race::DomainsRace;
use super::route::Route;
use crate::cover::estimate::{self, Estimate, Sampling};
use crate::runtime::{Halt, Meter, SearchError};
use crate::sudoku::auto::Last;
use crate::sudoku::engine::Engine;
use crate::sudoku::engines::bands::{self, CountEnd};

impl Route<'_> {
    /// Counts until the end, the budget's limit on solutions, or the meter's stop.
    pub fn count(&self, meter: &mut Meter) -> Result<BigUint, SearchError> {
        let limit = self.config.settings.budget.most_solutions();
        let mut known = 0;
        if let Some(patience) = self.plan.bands {
            let level = self.announce(Engine::Bands, meter);
            let count = |meter: &mut Meter| {
                let puzzle = self.puzzle;
                level.run(bands::Counter { puzzle, limit, deepest: patience.depth, meter })
            };
            match meter.within(self.config.settings.shortened(patience.nodes), count) {
                CountEnd::Complete(found) => return Ok(found.into()),
                CountEnd::Paused(found) if meter.stop.is_some() => return Ok(found.into()),
                CountEnd::Paused(found) => known = found,
                CountEnd::Thrashed => {}
            }
        }
        let found = self.count_with_last(limit, meter);
        Ok(meter.or_unknown(found, BigUint::ZERO)?.max(known.into()))
    }

    fn count_with_last(&self, limit: u64, meter: &mut Meter) -> Result<BigUint, Halt> {
        match self.plan.last {
            Last::Stacks => match self.stacks(meter) {
                Some(stacks) => Ok(stacks.count(meter)),
                None => Ok(BigUint::ZERO),
            },
            Last::Matrix(engine) => match self.encode(engine, meter)? {
                Some(encoded) => self.run(&encoded.matrix, engine).count(meter),
                None => Ok(BigUint::ZERO),
            },
            Last::Domains(rivals) => {
                let race =
                    DomainsRace { puzzle: self.puzzle, settings: &self.config.settings, rivals };
                let (found, _) = race.count(meter);
                Ok(found)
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
}
