//! Runs engines to an answer.
//!
//! A [`Run`] takes a job to a race: [`list_race`], [`count_race`] or [`cost_race`]. In each, the
//! engines of a [`roster`] take turns by one [`schedule`]. An engine that is asked for by name runs
//! alone; otherwise [`auto`] says who takes part, and with what share. Long searches are cut into a
//! [`stretch`] at a time, so that [`listing`] and [`counting`] can use all threads. A count has a
//! [`lookout`] for symmetry, and [`distinct`] and [`sampling`] build on counts and listings.

mod auto;
mod cost_parts;
mod cost_race;
mod count_race;
mod counting;
mod distinct;
mod frontier;
mod gauge;
mod lazy;
mod links_first;
mod list_race;
mod listing;
mod lookout;
mod roster;
mod sampling;
mod schedule;
mod stretch;
mod tree;
pub(super) mod trial;

use num_bigint::BigUint;

use super::engine::Engine;
use super::engines::walk::Walk;
use super::engines::{Method, Walker};
use super::model::{Matrix, Size};
use super::symmetry;
use super::work::reduction::{Reduction, WayBack};
use super::work::tally::{CountUnit, Counted};
use super::work::unit::Unit;
use crate::runtime::{Halt, Halted, Job, Lease, Meter, SearchError, Settings};
use auto::SAT;
use list_race::ListRace;
use roster::Roster;

pub(super) use cost_race::Ranked;
pub(crate) use count_race::{CountRace, magnitude};
pub(crate) use distinct::Census;
pub use distinct::Classes;
pub(crate) use links_first::Attempt;
pub(crate) use listing::Sink;
pub(super) use tree::TreeSearch;

/// A walk, and the memory that it holds.
type LeasedWalk = (Box<dyn Walk>, Lease);

/// One search of a matrix, by the engine that the caller has named.
#[derive(Clone, Copy)]
pub(crate) struct Run<'a> {
    pub matrix: &'a Matrix,
    pub engine: Engine,
    pub settings: &'a Settings,
}

impl<'a> Run<'a> {
    /// Passes solutions to `sink`, at most `most` of them.
    pub fn list(self, job: Job, most: u64, meter: &mut Meter, sink: &mut Sink) -> Result<(), Halt> {
        let roster = self.roster(job, || auto::listers(self.matrix, self.settings))?;
        let mut race = ListRace::new(roster, most);
        if race.run(auto::work_before_pruning(self.matrix), meter, sink) {
            return Ok(());
        }
        let pruned = if race.has_listed() { None } else { self.pruned(meter)? };
        let Some(Reduction { matrix, way_back }) = pruned else {
            race.run(u64::MAX, meter, sink);
            return Ok(());
        };
        drop(race);
        let roster = Roster::new(&matrix, self.settings, auto::listers(&matrix, self.settings));
        let mut whole = Vec::new();
        ListRace::new(roster, most).run(u64::MAX, meter, &mut |options| {
            options.clone_into(&mut whole);
            way_back.restore(&mut whole, 0);
            sink(&whole)
        });
        Ok(())
    }

    /// Sets up a search that goes on only as it is asked to.
    pub fn walk(self, meter: &mut Meter) -> Result<Box<dyn Walk>, Halt> {
        let (walk, tree) = self.open_tree(meter)?;
        Ok(if self.engine == Engine::Auto { lazy::with_rivals(walk, tree) } else { walk })
    }

    /// The same by one engine alone, so that it can be paused anywhere.
    pub fn pausable_walk(self, meter: &mut Meter) -> Result<Box<dyn Walk>, Halt> {
        Ok(self.open_tree(meter)?.0)
    }

    fn open_tree(self, meter: &mut Meter) -> Result<(Box<dyn Walk>, TreeSearch<'a>), Halt> {
        let Self { matrix, settings, .. } = self;
        let walker = self.walker(Job::List)?.unwrap_or_else(|| auto::tree(matrix.size(), settings));
        let tree = TreeSearch::alone(matrix, walker, settings);
        tree.announce(meter);
        Ok((tree.open(&Unit::default(), meter)?, tree))
    }

    /// Counts until the end, the budget's limit on solutions, or the meter's stop.
    pub fn count(self, meter: &mut Meter) -> Result<BigUint, Halt> {
        self.count_and_then(meter, |race, _, _| Ok(race.found()))
    }

    /// The same, and gives `go` the race as it has ended, with the way back from its matrix.
    fn count_and_then<T>(
        self,
        meter: &mut Meter,
        go: impl FnOnce(CountRace<'_>, &WayBack, &mut Meter) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        let roster = self.roster(Job::Count, || auto::counters(self.matrix, self.settings))?;
        let mut race = CountRace::new(roster, self.settings.budget.solutions);
        if race.run(auto::work_before_pruning(self.matrix), meter) {
            return go(race, &WayBack::default(), meter);
        }
        let start = meter.work;
        let Some(mut pruned) =
            self.unit_without_dead_options(meter).ok().filter(|unit| !unit.is_whole())
        else {
            race.run(u64::MAX, meter);
            return go(race, &WayBack::default(), meter);
        };
        let mut known = race.found();
        let due = auto::work_before_symmetry(self.matrix.size());
        let mut work = if self.settings.uses_symmetry {
            due.saturating_sub(meter.work - start)
        } else {
            u64::MAX
        };
        drop(race);
        loop {
            let Reduction { matrix, way_back } = Reduction::new(self.matrix, &pruned, meter)?;
            let mut race = Run { matrix: &matrix, ..self }.count_race();
            race.known = known;
            if !race.run(work, meter) {
                // Pruning may have been cut short, and must not leave a long count lopsided.
                if let Some(more) =
                    self.with_their_images(&pruned.forbidden, meter.work - start, meter)
                {
                    known = race.found();
                    pruned.forbidden = more;
                    work = u64::MAX;
                    continue;
                }
                race.run(u64::MAX, meter);
            }
            return go(race, &way_back, meter);
        }
    }

    /// `None` unless a look for symmetry, after so much work, finds images that are not among them.
    fn with_their_images(self, options: &[u32], spent: u64, meter: &mut Meter) -> Option<Vec<u32>> {
        let effort = meter.may_go_on().then(|| auto::effort_for_symmetry(spent, true))?;
        let found = symmetry::find(self.matrix, &Unit::default(), effort, meter).ok()?;
        Some(found.group.closure(options)).filter(|all| all.len() > options.len())
    }

    /// The count of `auto`, for a caller that gives it turns.
    pub fn count_race(self) -> CountRace<'a> {
        let counters = auto::counters(self.matrix, self.settings);
        let roster = Roster::new(self.matrix, self.settings, counters);
        CountRace::new(roster, self.settings.budget.solutions)
    }

    /// Likewise a walk of `sat`, with its part of the memory, unless there is no room for it.
    pub fn sat_as_rival(self, meter: &mut Meter) -> Result<Option<LeasedWalk>, Halted> {
        let roster = Roster::new(self.matrix, self.settings, [Method::Walk(Walker::Dlx), SAT]);
        let Some(&(_, bytes)) = roster.members.get(1) else { return Ok(None) };
        let lease = roster.lease(bytes);
        let tree = roster.tree(Walker::Sat, bytes);
        Ok(Some((tree.open(&Unit::default(), meter)?, lease)))
    }

    /// Gives `go` the way to count the units of a checkpoint of `whole`.
    pub fn count_units<T>(
        self,
        whole: &Unit,
        meter: &mut Meter,
        go: impl FnOnce(&CountUnit<'_>, &mut Meter) -> T,
    ) -> Result<T, Halt> {
        let Self { matrix, settings, .. } = self;
        let named = self.methods(Job::Resume)?;
        let trial = trial::of_count(matrix, whole, named, settings.memory(), meter)?;
        tree::announce(trial.leader, matrix, settings, meter);
        if trial.is_refuted {
            let count = &|_: &Unit, _: &mut Meter| Counted::whole_or_cut(BigUint::ZERO, true);
            return Ok(go(&CountUnit { count, bytes: 0 }, meter));
        }
        let plain = Method::Walk(auto::tree(matrix.size(), settings));
        let can_resume = |&method: &Method| Engine::of(method).supports(Job::Resume);
        // The trial was of a part of the problem, and the whole may be too wide for `memo`.
        for method in [trial.leader, plain].into_iter().filter(can_resume) {
            let roster = Roster::new(matrix, settings, [method]);
            let mut counter = roster.counter(roster.members[0], settings.budget.solutions);
            if counter.prepare(meter).is_ok() {
                return Ok(counter.lend(|count| go(count, meter)));
            } else if !schedule::has_overflowed(meter) {
                break;
            }
        }
        Err(Halted.into())
    }

    /// Whether `auto` is to choose, and shows in a short trial that there is no cover.
    pub(super) fn is_soon_refuted(self, meter: &mut Meter) -> bool {
        let whole = Unit::default();
        let memory = self.settings.memory();
        self.engine == Engine::Auto
            && trial::of_count(self.matrix, &whole, &[], memory, meter)
                .is_ok_and(|own| own.is_refuted)
    }

    /// The `most` cheapest covers.
    pub(super) fn cheapest(self, most: usize, meter: &mut Meter) -> Result<Ranked, Halt> {
        Ok(match (self.walker(Job::Cheapest)?, most) {
            (None, 1) => cost_parts::cheapest(self.matrix, self.settings, meter)?,
            (only, _) => cost_race::cheapest(self.matrix, self.settings, only, most, false, meter),
        })
    }

    /// The search for a job that only dancing links does, unless another engine was asked for.
    pub(super) fn by_links(self, job: Job) -> Result<TreeSearch<'a>, SearchError> {
        let walker = self.walker(job)?;
        debug_assert!(walker.is_none_or(|walker| walker == Walker::Dlx));
        Ok(TreeSearch::alone(self.matrix, Walker::Dlx, self.settings))
    }

    /// The problem without options that no cover has, if `auto` would rather start over on that.
    fn pruned(self, meter: &mut Meter) -> Result<Option<Reduction<'a>>, Halted> {
        let unit = self.unit_without_dead_options(meter)?;
        (!unit.is_whole()).then(|| Reduction::new(self.matrix, &unit, meter)).transpose()
    }

    fn unit_without_dead_options(self, meter: &mut Meter) -> Result<Unit, Halted> {
        if self.engine != Engine::Auto || meter.stop.is_some() {
            return Ok(Unit::default());
        }
        Ok(Unit {
            forbidden: auto::options_to_prune(self.matrix, self.settings, meter)?,
            ..Unit::default()
        })
    }

    /// The engine that was asked for, or else those that `auto` chooses.
    fn roster<I: Iterator<Item = Method>>(
        self,
        job: Job,
        chosen: impl FnOnce() -> I,
    ) -> Result<Roster<'a>, SearchError> {
        Ok(match self.methods(job)? {
            [] => Roster::new(self.matrix, self.settings, chosen()),
            named => Roster::new(self.matrix, self.settings, named.iter().copied()),
        })
    }

    /// The engine that was asked for, or `None` if the choice is left to `auto`.
    fn walker(self, job: Job) -> Result<Option<Walker>, SearchError> {
        match self.methods(job)?.first() {
            None => Ok(None),
            Some(&Method::Walk(walker)) => Ok(Some(walker)),
            Some(Method::Memo(_)) => Err(self.engine.cannot(job.in_words())),
        }
    }

    fn methods(self, job: Job) -> Result<&'static [Method], SearchError> {
        let methods = self.engine.methods_for(job, self.matrix)?;
        let fits = methods.first().is_none_or(|&method| match (method, self.matrix.size()) {
            (Method::Walk(walker @ (Walker::Dlx | Walker::Bitset | Walker::Sat)), size) => {
                walker.table_bytes(size) <= self.settings.memory()
            }
            (_, size) => method.bytes(size) <= self.settings.ceiling(),
        });
        if !fits {
            return Err(self.engine.cannot("fit this problem in the memory allowed"));
        }
        Ok(methods)
    }
}

/// About the work of setting `sat` up.
pub(crate) fn sat_set_up_work(size: Size) -> u64 {
    SAT.set_up_work(size)
}

/// A bound on what a search holds on one thread, beside caches, which take only what is free.
pub(crate) fn bytes(engine: Engine, job: Job, size: Size, settings: &Settings) -> usize {
    let own = match engine.methods() {
        [] => auto::bytes(job, size, settings),
        // There is no telling how much it will keep, but it is stopped at the limit.
        [Method::Walk(walker)] if walker.grows() => settings.ceiling(),
        methods => methods.iter().map(|method| method.bytes(size)).fold(0, usize::saturating_add),
    };
    own.saturating_add(Reduction::bytes(size))
}
