//! The one front door to every general engine.

use std::ops::ControlFlow;

use super::matrix::Matrix;
use super::meter::Meter;
use super::run::{Run, Settings};
use super::solutions::{Visit, visit_and_count};
use super::{Answer, Budget, Count, Cover, Engine, Outcome, SearchError, Solutions};
use super::{VectorLevel, Verdict};

/// A search of one problem, made by [`Problem::search`](super::Problem::search).
///
/// Each verb starts afresh with the whole budget, and fails only if the search cannot start.
#[derive(Clone, Debug)]
#[must_use]
pub struct Search<'p> {
    matrix: &'p Matrix,
    engine: Engine,
    settings: Settings,
}

impl<'p> Search<'p> {
    pub(super) fn new(matrix: &'p Matrix) -> Self {
        Self { matrix, engine: Engine::Auto, settings: Settings::default() }
    }

    /// Chooses the engine. The default is [`Engine::Auto`].
    pub fn engine(mut self, engine: Engine) -> Self {
        self.engine = engine;
        self
    }

    /// Limits the search.
    pub fn budget(mut self, budget: Budget) -> Self {
        self.settings.budget = budget;
        self
    }

    /// Spreads a long search over this many threads, with the same result. The default is 1.
    pub fn threads(mut self, threads: usize) -> Self {
        self.settings.threads = threads.max(1);
        self
    }

    /// Chooses the instruction set. The default is the best that the processor has.
    pub fn vector(mut self, level: VectorLevel) -> Self {
        self.settings.vector = level;
        self
    }

    /// Finds one cover.
    pub fn solve(&self) -> Result<Outcome<Answer<Cover>>, SearchError> {
        let found = self.first(1)?;
        let stopped = found.stopped;
        Ok(found.map(|mut covers| Answer::of(covers.pop(), stopped)))
    }

    /// Tells whether there is exactly one cover.
    pub fn check(&self) -> Result<Outcome<Verdict<Cover>>, SearchError> {
        let found = self.first(2)?;
        let stopped = found.stopped;
        Ok(found.map(|covers| Verdict::of(covers.into_iter(), stopped)))
    }

    /// Counts the covers.
    pub fn count(&self) -> Result<Outcome<Count>, SearchError> {
        let mut meter = Meter::start(&self.settings.budget);
        let found = self.run().count(&mut meter)?;
        Ok(Count::settle(meter.outcome(found), self.settings.budget.solutions))
    }

    /// Lists the covers lazily.
    pub fn solutions(&self) -> Result<Solutions<'p, Cover>, SearchError> {
        let (matrix, budget) = (self.matrix, &self.settings.budget);
        let mut meter = Meter::start(budget);
        let walk = self.run().walk(&mut meter)?;
        Ok(Solutions::new(walk, meter, budget, |options| Cover::new(matrix, options)))
    }

    /// Passes each cover to `visit` until it breaks, and counts them. Unlike
    /// [`solutions`](Self::solutions) this uses all the threads; the order does not depend on them.
    pub fn for_each(
        &self,
        visit: impl FnMut(Cover) -> ControlFlow<()>,
    ) -> Result<Outcome<Count>, SearchError> {
        let budget = &self.settings.budget;
        visit_and_count(budget, visit, |meter, visit| {
            self.list(budget.most_solutions(), meter, visit)
        })
    }

    fn first(&self, most: u64) -> Result<Outcome<Vec<Cover>>, SearchError> {
        let mut meter = Meter::start(&self.settings.budget);
        let mut covers = Vec::new();
        self.list(most, &mut meter, &mut |cover| {
            covers.push(cover);
            ControlFlow::Continue(())
        })?;
        Ok(meter.outcome(covers))
    }

    fn list(
        &self,
        most: u64,
        meter: &mut Meter,
        visit: &mut Visit<Cover>,
    ) -> Result<(), SearchError> {
        self.run().list(most, meter, &mut |options| visit(Cover::new(self.matrix, options)))
    }

    fn run(&self) -> Run<'_> {
        Run { matrix: self.matrix, engine: self.engine, settings: &self.settings }
    }
}
