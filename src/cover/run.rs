//! Runs one search on a matrix with the chosen engine.

use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::matrix::Matrix;
use super::meter::Meter;
use super::walk::{Step, Walk};
use super::{Budget, Engine, SearchError, VectorLevel, dlx};

/// Receives the options of each solution, and says whether to go on.
pub(crate) type Sink<'a> = dyn FnMut(&[u32]) -> ControlFlow<()> + 'a;

#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub budget: Budget,
    pub threads: usize,
    pub vector: VectorLevel,
}

impl Default for Settings {
    fn default() -> Self {
        Self { budget: Budget::new(), threads: 1, vector: VectorLevel::best() }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Run<'a> {
    pub matrix: &'a Matrix,
    pub engine: Engine,
    pub settings: &'a Settings,
}

impl Run<'_> {
    pub fn walk(self, meter: &mut Meter) -> Result<Box<dyn Walk>, SearchError> {
        meter.pace(self.matrix.entry_count());
        meter.stats.engine = Engine::Dlx.name();
        (meter.stats.items, meter.stats.options) = (self.matrix.items, self.matrix.options());
        let walk = dlx::walk(self.matrix);
        meter.end_setup();
        Ok(walk)
    }

    /// Passes solutions to `sink`, at most `most` of them.
    pub fn list(self, most: u64, meter: &mut Meter, sink: &mut Sink) -> Result<(), SearchError> {
        let mut walk = self.walk(meter)?;
        let mut options = Vec::new();
        for _ in 0..most {
            if walk.advance(meter) != Step::Solution {
                break;
            }
            options.clear();
            walk.solution(&mut options);
            if sink(&options).is_break() {
                break;
            }
        }
        Ok(())
    }

    /// Counts until the end, the budget's limit on solutions, or the meter's stop.
    pub fn count(self, meter: &mut Meter) -> Result<BigUint, SearchError> {
        let mut found = 0;
        self.walk(meter)?.count(&mut found, self.settings.budget.most_solutions(), meter);
        Ok(found.into())
    }
}
