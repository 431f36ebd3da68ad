//! Meets the classes of covers one by one, by an orderly search that the engines help.
//!
//! The engines list the covers of its small subproblems. Until there is a first class they also take
//! turns at the whole problem, since they have better ways to find a rare cover, or to show that there
//! is none.

use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::Run;
use super::census::Class;
use crate::cover::engine::Engine;
use crate::cover::model::Matrix;
use crate::cover::symmetry::{Action, Orderly, Representative};
use crate::runtime::{Halt, Job, Meter, Settings};

/// An engine gives a subproblem back after this many nodes or covers. Until then it is quicker than the
/// orderly search, though that would drop most of them sooner.
const MOST_NODES_TO_FINISH: u64 = 4000;
const MOST_COVERS_TO_FINISH: u64 = 256;
/// The first turn at the whole problem. Each later one has twice the nodes of the last.
const FIRST_TURN_NODES: u64 = 4000;
/// The orderly search does this many times the work of such a turn before the next.
const WORK_BETWEEN_TURNS: u64 = 2;

pub(super) struct ClassSearch<'a> {
    action: &'a Action<'a>,
    engine: Engine,
    /// One thread, so that an engine gives up at the same place on every run.
    settings: Settings,
    /// `None` once it is known that there is no cover.
    orderly: Option<Orderly<'a>>,
    /// `None` once a cover is known.
    next_turn: Option<Turn>,
}

/// A turn of the engines at the whole problem.
#[derive(Clone, Copy)]
struct Turn {
    nodes: u64,
    /// The work that the orderly search has to do first.
    wait: u64,
}

impl<'a> ClassSearch<'a> {
    pub fn new(run: Run<'_>, action: &'a Action<'a>) -> Self {
        let settings = run.settings.without_limit().on_one_thread();
        let engine = if run.engine.supports(Job::List) { run.engine } else { Engine::Auto };
        let orderly = Orderly::new(action.matrix(), &action.group, Vec::new(), settings.ceiling());
        let next_turn = Some(Turn { nodes: settings.shortened(FIRST_TURN_NODES), wait: 0 });
        Self { action, engine, settings, orderly: Some(orderly), next_turn }
    }

    pub fn is_exhausted(&self) -> bool {
        self.orderly.as_ref().is_none_or(Orderly::is_exhausted)
    }

    /// Searches a little further, and may find a class. It cannot go on after an error.
    pub fn advance(&mut self, meter: &mut Meter) -> Result<Option<Class<Vec<u32>>>, Halt> {
        if let Some(Turn { nodes, wait: 0 }) = self.next_turn {
            self.seek_cover(nodes, meter)?;
        }
        let Some(orderly) = &mut self.orderly else { return Ok(None) };
        let settings = &self.settings;
        let engine = self.engine;
        let mut finish = |matrix: &Matrix, meter: &mut Meter| {
            let most = settings.shortened(MOST_COVERS_TO_FINISH);
            let nodes = settings.shortened(MOST_NODES_TO_FINISH);
            let covers = Run { matrix, engine, settings }.covers_within(most + 1, nodes, meter)?;
            Ok(covers.filter(|covers| covers.len() as u64 <= most))
        };
        let start = meter.work;
        let found = orderly.advance(&mut finish, meter)?;
        if found.is_some() {
            self.next_turn = None;
        }
        if let Some(turn) = &mut self.next_turn {
            turn.wait = turn.wait.saturating_sub(meter.work - start);
        }
        let class = |Representative { options, automorphisms }| {
            class_of(self.action, options, &self.action.group.order / automorphisms)
        };
        Ok(found.map(class))
    }

    /// Gives the engines a turn. If they find a cover, the orderly search starts over towards it.
    fn seek_cover(&mut self, nodes: u64, meter: &mut Meter) -> Result<(), Halt> {
        let matrix = self.action.matrix();
        let run = Run { matrix, engine: self.engine, settings: &self.settings };
        let start = meter.work;
        let Some(mut covers) = run.covers_within(1, nodes, meter)? else {
            let wait = WORK_BETWEEN_TURNS * (meter.work - start + nodes);
            self.next_turn = Some(Turn { nodes: nodes.saturating_mul(2), wait });
            return Ok(());
        };
        let room = self.settings.ceiling();
        self.orderly =
            covers.pop().map(|guide| Orderly::new(matrix, &self.action.group, guide, room));
        self.next_turn = None;
        Ok(())
    }
}

/// The class of the whole problem, for a cover of the action's matrix whose class has this size.
pub(super) fn class_of(action: &Action<'_>, cover: Vec<u32>, size: BigUint) -> Class<Vec<u32>> {
    let (solution, size) = action.restore(cover, size);
    Class { solution, automorphisms: &action.order / &size, size }
}

impl Run<'_> {
    /// Up to `most` covers, or `None` if it takes more than this many nodes to find them.
    fn covers_within(
        self,
        most: u64,
        nodes: u64,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Vec<u32>>>, Halt> {
        let mut covers = Vec::new();
        let (listed, is_whole, work, stats) = meter.attempt(nodes, |meter| {
            let listed = self.list(Job::List, most, meter, &mut |options| {
                covers.push(options.to_vec());
                ControlFlow::Continue(())
            });
            (listed, meter.stop.is_none(), meter.work, meter.stats)
        });
        meter.work += work;
        if meter.stats.engine.is_empty() {
            meter.report_as(stats);
        }
        match listed {
            Err(Halt::Refused(error)) => Err(error.into()),
            _ if !meter.may_go_on() => Err(Halt::Stopped),
            Ok(()) if is_whole => Ok(Some(covers)),
            _ => Ok(None),
        }
    }
}
