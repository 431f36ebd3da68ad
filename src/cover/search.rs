//! The settings and the basic jobs of a search of an exact cover, on any general engine.

use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::engine::Engine;
use super::estimate::{Estimate, Sampling, estimate};
use super::jobs::Run;
use super::model::{Costs, Cover, Gap, Matrix, Problem};
use super::symmetry::{Equivalence, Group, fixed_covers};
use super::work::reduction::{Reduction, WayBack};
use super::work::unit::Unit;
use crate::runtime::{
    Answer, Budget, Count, Halt, Job, Meter, Outcome, SearchError, Settings, Solutions,
    VectorLevel, Verdict, Visit, visit_and_count,
};

/// What a search by cost may tolerate, and knows already.
#[derive(Clone, Debug, Default)]
pub(super) struct Objective {
    pub gap: Option<Gap>,
    pub start: Option<Cover>,
}

/// A search of one problem, made by [`Problem::search`].
///
/// Each job starts afresh with the whole budget, and fails only if the search cannot start.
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
    pub(super) matrix: &'p Matrix,
    pub(super) costs: &'p Costs,
    pub(super) engine: Engine,
    pub(super) settings: Settings,
    pub(crate) equivalence: Equivalence<'p>,
    /// The group that must fix every cover, if any.
    pub(super) fixed_by: Option<&'p Group>,
    pub(super) objective: Objective,
    forced: Vec<usize>,
    forbidden: Vec<usize>,
}

impl<I, L> Problem<I, L> {
    /// Prepares a search, with the default settings.
    pub fn search(&self) -> Search<'_> {
        Search::new(&self.matrix, &self.costs, Settings::default())
    }
}

impl<'p> Search<'p> {
    pub(super) fn new(matrix: &'p Matrix, costs: &'p Costs, settings: Settings) -> Self {
        Self {
            matrix,
            costs,
            engine: Engine::Auto,
            settings,
            equivalence: Equivalence::All,
            fixed_by: None,
            objective: Objective::default(),
            forced: Vec::new(),
            forbidden: Vec::new(),
        }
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

    /// Spreads a long search over up to this many threads, with the same result. The default is 1.
    /// Fewer are used if the memory has no room for them, and never more than four per core.
    pub fn threads(mut self, threads: usize) -> Self {
        self.settings.set_threads(threads);
        self
    }

    /// Chooses the instruction set. The default is the best that the processor has.
    pub fn vector(mut self, level: VectorLevel) -> Self {
        self.settings.vector = level;
        self
    }

    /// Keeps the tables and caches of all threads within this many bytes. The default is 1 GiB.
    pub fn memory(mut self, bytes: usize) -> Self {
        self.settings.set_memory(bytes);
        self
    }

    /// With `false`, neither a count nor a search by cost looks for symmetry to go faster. The result
    /// is the same, but a count is cut into other shards. The classes of
    /// [`count_distinct`](Self::count_distinct) stay as they are.
    pub fn exploit_symmetry(mut self, uses_symmetry: bool) -> Self {
        self.settings.uses_symmetry = uses_symmetry;
        self
    }

    /// Looks only at covers that have all the options with these numbers.
    pub fn force(mut self, options: impl IntoIterator<Item = usize>) -> Self {
        self.forced.extend(options);
        self
    }

    /// Looks only at covers that have none of the options with these numbers.
    pub fn forbid(mut self, options: impl IntoIterator<Item = usize>) -> Self {
        self.forbidden.extend(options);
        self
    }

    /// Looks only at covers that every element of the group takes to themselves, by Kramer and Mesner's
    /// method. Covers keep the problem's numbers of options. Forcing or forbidding an option does so to
    /// its whole orbit. An analysis, a checkpoint and the jobs on classes refuse such a search.
    pub fn fixed_by(mut self, group: &'p Group) -> Self {
        self.fixed_by = Some(group);
        self
    }

    /// Finds one cover.
    pub fn solve(&self) -> Result<Outcome<Answer<Cover>>, SearchError> {
        let found = self.first(Job::Solve, 1)?;
        let stopped = found.stopped;
        Ok(found.map(|mut covers| Answer::of(covers.pop(), stopped)))
    }

    /// Tells whether there is exactly one cover.
    pub fn check(&self) -> Result<Outcome<Verdict<Cover>>, SearchError> {
        let found = self.first(Job::Check, 2)?;
        let stopped = found.stopped;
        Ok(found.map(|covers| Verdict::of(covers.into_iter(), stopped)))
    }

    /// Counts the covers.
    pub fn count(&self) -> Result<Outcome<Count>, SearchError> {
        let mut meter = Meter::start(&self.settings.budget);
        let found = self.reduced(Job::Count, &mut meter, |run, _, meter| run.count(meter));
        Ok(meter.counted(meter.or_unknown(found, BigUint::ZERO)?, &self.settings.budget))
    }

    /// Estimates the number of covers from random paths down the search tree.
    pub fn estimate(&self, sampling: Sampling) -> Result<Outcome<Estimate>, SearchError> {
        let mut meter = Meter::start(&self.settings.budget);
        let found =
            self.reduced(Job::Estimate, &mut meter, |run, _, meter| estimate(run, sampling, meter));
        Ok(meter.outcome(meter.or_unknown(found, Estimate::unknown())?))
    }

    /// Lists the covers lazily.
    pub fn solutions(&self) -> Result<Solutions<'p, Cover>, SearchError> {
        let costs = self.costs;
        Solutions::open(&self.settings.budget, |meter| {
            let Reduction { matrix, way_back } = self.reduction(meter)?;
            let walk = way_back.around(self.run(&matrix).walk(meter)?);
            Ok(Some(walk.decoded(move |options| Cover::new(options, costs))))
        })
    }

    /// Passes each cover to `visit` until it breaks, and counts them. Unlike
    /// [`solutions`](Self::solutions) this uses all the threads; the order does not depend on them.
    pub fn for_each(
        &self,
        visit: impl FnMut(Cover) -> ControlFlow<()>,
    ) -> Result<Outcome<Count>, SearchError> {
        let budget = &self.settings.budget;
        visit_and_count(budget, visit, |meter, visit| {
            self.list(Job::List, budget.most_solutions(), meter, visit)
        })
    }

    fn first(&self, job: Job, most: u64) -> Result<Outcome<Vec<Cover>>, SearchError> {
        let mut meter = Meter::start(&self.settings.budget);
        let mut covers = Vec::new();
        let listed = self.list(job, most, &mut meter, &mut |cover| {
            covers.push(cover);
            ControlFlow::Continue(())
        });
        meter.or_unknown(listed, ())?;
        Ok(meter.outcome(covers))
    }

    fn list(
        &self,
        job: Job,
        most: u64,
        meter: &mut Meter,
        visit: &mut Visit<Cover>,
    ) -> Result<(), Halt> {
        let mut whole = Vec::new();
        self.reduced(job, meter, |run, way_back, meter| {
            run.list(job, most, meter, &mut |options| {
                options.clone_into(&mut whole);
                visit(self.cover(way_back, &mut whole))
            })
        })
    }

    /// Runs a job on what the forced and forbidden options leave.
    pub(super) fn reduced<T>(
        &self,
        job: Job,
        meter: &mut Meter,
        work: impl FnOnce(Run<'_>, &WayBack, &mut Meter) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        // A refusal does not depend on how far the budget reaches.
        self.engine.require(job)?;
        let Reduction { matrix, way_back } = self.reduction(meter)?;
        work(self.run(&matrix), &way_back, meter)
    }

    fn reduction(&self, meter: &mut Meter) -> Result<Reduction<'p>, Halt> {
        let unit = self.choices()?;
        match self.fixed_by {
            Some(group) => fixed_covers(self.matrix, group, &unit, meter),
            None => Ok(Reduction::new(self.matrix, &unit, meter)?),
        }
    }

    pub(super) fn cover(&self, way_back: &WayBack, options: &mut Vec<u32>) -> Cover {
        way_back.restore(options, 0);
        Cover::new(options, self.costs)
    }

    pub(super) fn run<'a>(&'a self, matrix: &'a Matrix) -> Run<'a> {
        Run { matrix, engine: self.engine, settings: &self.settings }
    }

    /// The covers to look at, for a job on the whole matrix. It refuses if a unit cannot say which.
    pub(super) fn unit(&self) -> Result<Unit, SearchError> {
        if self.fixed_by.is_some() {
            let reason = "classes, an analysis and a checkpoint cannot be kept to the covers that a group fixes";
            return Err(SearchError::UnusableGroup { reason });
        }
        self.choices()
    }

    fn choices(&self) -> Result<Unit, SearchError> {
        Ok(Unit {
            forced: self.matrix.checked_options(self.forced.iter().copied())?,
            forbidden: self.matrix.checked_options(self.forbidden.iter().copied())?,
            ..Unit::default()
        })
    }
}
