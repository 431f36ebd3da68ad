//! The one front door to every general engine.

use std::borrow::Cow;
use std::ops::ControlFlow;
use std::time::Duration;

use super::checkpoint::{Checkpoint, Fingerprint, Job, Save, Shard};
use super::drive::run::{Run, Settings};
use super::engine::Engine;
use super::engines::dlx;
use super::estimate::{Estimate, Sampling};
use super::model::{Cover, Matrix};
use super::work::unit::Unit;
use crate::runtime::{
    Answer, Budget, Count, Meter, Outcome, SearchError, Solutions, VectorLevel, Verdict, Visit,
    visit_and_count,
};

/// A search of one problem, made by [`Problem::search`](super::Problem::search).
///
/// Each verb starts afresh with the whole budget, and fails only if the search cannot start.
///
/// ```
/// use quadrille::cover::Problem;
///
/// let problem: Problem = "a b\n a |4\n b |5\n a b |7".parse()?;
/// assert_eq!(problem.search().count()?.value.to_string(), "2");
/// assert_eq!(problem.search().cheapest(1)?.value[0].cost(), 7);
/// assert!(problem.search().forbid([2]).check()?.value.is_unique());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Search<'p> {
    matrix: &'p Matrix,
    engine: Engine,
    settings: Settings,
    forced: Vec<usize>,
    forbidden: Vec<usize>,
}

impl<'p> Search<'p> {
    pub(super) fn new(matrix: &'p Matrix) -> Self {
        let (forced, forbidden) = (Vec::new(), Vec::new());
        Self { matrix, engine: Engine::Auto, settings: Settings::default(), forced, forbidden }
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

    /// Keeps tables and caches within this many bytes. The default is 1 GiB.
    pub fn memory(mut self, bytes: usize) -> Self {
        self.settings.memory = bytes;
        self
    }

    /// Looks only at covers that have all the options with these numbers.
    pub fn force(mut self, options: impl IntoIterator<Item = usize>) -> Self {
        self.forced.extend(options);
        self.forced.sort_unstable();
        self.forced.dedup();
        self
    }

    /// Looks only at covers that have none of the options with these numbers.
    pub fn forbid(mut self, options: impl IntoIterator<Item = usize>) -> Self {
        self.forbidden.extend(options);
        self.forbidden.sort_unstable();
        self.forbidden.dedup();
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
        let found = self.run(&self.scope()?).count(&mut meter)?;
        Ok(meter.counted(found, &self.settings.budget))
    }

    /// Estimates the number of covers from random paths down the search tree.
    pub fn estimate(&self, sampling: Sampling) -> Result<Outcome<Estimate>, SearchError> {
        let mut meter = Meter::start(&self.settings.budget);
        let estimate = self.run(&self.scope()?).estimate(sampling, &mut meter)?;
        Ok(meter.outcome(estimate))
    }

    /// The start of a count of one shard, which depends on neither engine, threads nor budget.
    pub fn checkpoint(&self, shard: Shard) -> Result<Checkpoint, SearchError> {
        let unit = self.unit()?;
        let job = self.job(&unit);
        Ok(job.start(job.split(unit, shard.total()), shard))
    }

    /// Counts on from a checkpoint, and leaves it where the count ends or is stopped. Meanwhile
    /// `save` is given the state, as often as `every` allows.
    pub fn resume(
        &self,
        checkpoint: &mut Checkpoint,
        every: Duration,
        mut save: impl FnMut(&Checkpoint),
    ) -> Result<Outcome<Count>, SearchError> {
        let unit = self.unit()?;
        self.job(&unit).resume(checkpoint, &unit, Save { every, save: &mut save })
    }

    /// Finds the `most` cheapest covers, cheapest first, on one thread. If the search is stopped,
    /// they are only the best that it met.
    pub fn cheapest(&self, most: usize) -> Result<Outcome<Vec<Cover>>, SearchError> {
        if !matches!(self.engine, Engine::Auto | Engine::Dlx) {
            return Err(self.engine.cannot("find the cheapest covers"));
        }
        let (mut meter, scope) = (Meter::start(&self.settings.budget), self.scope()?);
        Run { engine: Engine::Dlx, ..self.run(&scope) }.announce(&mut meter);
        let found = dlx::cheapest(&scope.matrix, most, &mut meter);
        let mut covers: Vec<Cover> = found.iter().map(|options| scope.cover(options)).collect();
        covers.sort_unstable();
        Ok(meter.outcome(covers))
    }

    /// Lists the covers lazily.
    pub fn solutions(&self) -> Result<Solutions<'p, Cover>, SearchError> {
        let (mut meter, scope) = (Meter::start(&self.settings.budget), self.scope()?);
        let walk = self.run(&scope).walking(&mut meter)?.open(&Unit::default(), &mut meter);
        Ok(Solutions::new(walk, meter, &self.settings.budget, move |options| scope.cover(options)))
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
        let scope = self.scope()?;
        self.run(&scope).list(most, meter, &mut |options| visit(scope.cover(options)))
    }

    fn run<'a>(&'a self, scope: &'a Scope<'_>) -> Run<'a> {
        Run { matrix: &scope.matrix, engine: self.engine, settings: &self.settings }
    }

    fn job(&self, unit: &Unit) -> Job<'_> {
        let run = Run { matrix: self.matrix, engine: self.engine, settings: &self.settings };
        let fingerprint = Fingerprint::of("cover").matrix(self.matrix).unit(unit).finish();
        Job { run, fingerprint, stored_numbers: None }
    }

    fn unit(&self) -> Result<Unit, SearchError> {
        let checked = |options: &[usize]| match options.iter().max() {
            Some(&option) if option >= self.matrix.options() => {
                Err(SearchError::UnknownOption { option })
            }
            _ => Ok(options.iter().map(|&option| option as u32).collect()),
        };
        Ok(Unit {
            forced: checked(&self.forced)?,
            forbidden: checked(&self.forbidden)?,
            ..Unit::default()
        })
    }

    fn scope(&self) -> Result<Scope<'p>, SearchError> {
        let unit = self.unit()?;
        let (whole, residue) = (self.matrix, (!unit.is_whole()).then(|| unit.residue(self.matrix)));
        let (matrix, numbers) = match residue {
            Some(residue) => (Cow::Owned(residue.matrix), Some(residue.numbers)),
            None => (Cow::Borrowed(whole), None),
        };
        Ok(Scope { whole, matrix, numbers, forced: unit.forced })
    }
}

/// What the forced and forbidden options leave to search.
struct Scope<'p> {
    whole: &'p Matrix,
    matrix: Cow<'p, Matrix>,
    /// The numbers of its options in the whole, if they differ.
    numbers: Option<Vec<u32>>,
    forced: Vec<u32>,
}

impl Scope<'_> {
    fn cover(&self, options: &[u32]) -> Cover {
        let number = |&option: &u32| self.numbers.as_ref().map_or(option, |n| n[option as usize]);
        Cover::new(self.whole, options.iter().map(number).chain(self.forced.iter().copied()))
    }
}
