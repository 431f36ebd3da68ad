//! Finds covers on demand, for an iterator.
//!
//! One engine walks, since a race cannot be left between any two covers. Under `auto`, a race is
//! still run for the first cover if that is slow to come.

use std::ops::ControlFlow;

use super::Run;
use crate::cover::auto;
use crate::cover::contenders::TreeSearch;
use crate::cover::engine::Engine;
use crate::cover::engines::Method;
use crate::cover::engines::walk::{Advance, Walk};
use crate::cover::model::Matrix;
use crate::cover::work::unit::Unit;
use crate::runtime::{Halt, Job, Meter, Repeat, RepeatFilter, Settings};

impl<'a> Run<'a> {
    /// Sets up a search that goes on only as it is asked to.
    pub fn walk(self, meter: &mut Meter) -> Result<Box<dyn Walk>, Halt> {
        let walk = self.pausable_walk(meter)?;
        if self.engine != Engine::Auto {
            return Ok(walk);
        }
        let first_race = FirstRace {
            matrix: self.matrix.clone(),
            settings: self.settings.on_one_thread(),
            tree: self.lone_tree()?.method,
        };
        Ok(Box::new(LazyWalk {
            walk,
            first_race: Some(first_race),
            raced_cover: None,
            filter: RepeatFilter::new(u64::MAX),
        }))
    }

    /// Sets up a walk by one engine alone, which can be paused at any node.
    pub fn pausable_walk(self, meter: &mut Meter) -> Result<Box<dyn Walk>, Halt> {
        let tree = self.lone_tree()?;
        tree.announce(meter);
        Ok(tree.open(&Unit::default(), meter)?)
    }

    fn lone_tree(self) -> Result<TreeSearch<'a>, Halt> {
        let named = self.named_walker(Job::List)?;
        let method = named.unwrap_or_else(|| auto::tree_search(self.matrix.size(), self.settings));
        Ok(TreeSearch::alone(self.matrix, method, self.settings))
    }
}

struct LazyWalk {
    walk: Box<dyn Walk>,
    /// What a race needs, until the first cover is found.
    first_race: Option<FirstRace>,
    /// The present cover, if the race has found it and not the walk.
    raced_cover: Option<Vec<u32>>,
    /// Remembers the race's cover until the walk has met it too.
    filter: RepeatFilter<[u32]>,
}

struct FirstRace {
    matrix: Matrix,
    settings: Settings,
    /// The method of the walk.
    tree: &'static Method,
}

impl LazyWalk {
    fn find_first(&mut self, race: &FirstRace, meter: &mut Meter) -> Advance {
        let FirstRace { matrix, settings, tree } = race;
        let nodes = settings.shortened(auto::NODES_BEFORE_LAZY_RACE + 2 * matrix.primaries as u64);
        let step = meter.within(nodes, |meter| self.walk.advance(meter));
        if step != Advance::Paused || meter.stop.is_some() {
            return step;
        }
        let run = Run { matrix, engine: Engine::Auto, settings };
        let listed = run.list(Job::List, 1, meter, &mut |options| {
            self.filter.admit(options, Repeat::Possible);
            self.raced_cover = Some(options.to_vec());
            ControlFlow::Break(())
        });
        meter.pace(tree.work_per_node(matrix));
        if self.raced_cover.is_some() {
            Advance::Solution
        } else if listed.is_ok() && !meter.is_halted() {
            Advance::Exhausted
        } else {
            Advance::Paused
        }
    }
}

impl Walk for LazyWalk {
    fn advance(&mut self, meter: &mut Meter) -> Advance {
        if let Some(race) = self.first_race.take() {
            return self.find_first(&race, meter);
        }
        self.raced_cover = None;
        let step = self.walk.advance(meter);
        if step == Advance::Solution
            && self.filter.remembers_any()
            && self.filter.is_repeat(&self.walk.options())
        {
            self.filter.forget_all();
            return self.walk.advance(meter);
        }
        step
    }

    fn solution(&self, options: &mut Vec<u32>) {
        match &self.raced_cover {
            Some(cover) => options.extend(cover),
            None => self.walk.solution(options),
        }
    }
}
