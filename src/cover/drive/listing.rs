//! Lists solutions in an order that does not depend on the number of threads, and without a gap.

use std::ops::ControlFlow;

use super::gauge::Gauge;
use super::schedule::Pace;
use super::tree::TreeSearch;
use crate::cover::engines::walk::{Advance, Walk};
use crate::cover::work::unit::{Unit, part_of_work};
use crate::runtime::{Finished, Meter, Order, TaskQueue};

/// A stretch ends early once its solutions hold this many options.
const OPTIONS_PER_STRETCH: usize = 1 << 17;
/// Where a stretch cannot end so soon, a thread keeps this many before it gives the unit back.
const MOST_KEPT_OPTIONS: usize = 1 << 21;
/// A thread has two such lists under way, and a vector may be twice as long as what it holds.
const KEPT_BYTES: usize = 3 * size_of::<u32>() * MOST_KEPT_OPTIONS;

/// Receives the options of each solution, and says whether to go on.
pub(crate) type Sink<'a> = dyn FnMut(&[u32]) -> ControlFlow<()> + 'a;

/// What another thread has made of a unit.
enum Listed {
    /// Each solution is its length, then its options. `rest` is `None` if some that follow are lost.
    Solutions { kept: Vec<u32>, rest: Option<Vec<Unit>>, work: u64 },
    /// There are too many to keep, so the caller's thread has to pass them on as it finds them.
    TooMany,
}

enum Stage {
    Fresh,
    /// Most searches end within their first stretch, which needs neither threads nor storage.
    FirstStretch {
        walk: Box<dyn Walk>,
        pace: Pace,
        listed: usize,
    },
    /// The last is the next.
    Units(Vec<Unit>),
    /// There are no more solutions, or they are not wanted, or the meter has cut them off.
    Over,
}

/// A listing that goes on a turn at a time.
pub(super) struct Listing<'a> {
    pub tree: TreeSearch<'a>,
    /// No thread needs to find more.
    most: u64,
    stage: Stage,
    /// Of the first stretch.
    gauge: Gauge,
}

impl<'a> Listing<'a> {
    pub fn new(tree: TreeSearch<'a>, most: u64) -> Self {
        Self { tree, most, stage: Stage::Fresh, gauge: Gauge::default() }
    }

    pub fn is_over(&self) -> bool {
        matches!(self.stage, Stage::Over)
    }

    /// A guess at the part of the tree that is done.
    pub fn fraction(&self) -> f64 {
        let Stage::Units(units) = &self.stage else { return self.gauge.fraction };
        1.0 - (1.0 - self.gauge.fraction) * part_of_work(units)
    }

    /// Passes solutions to `sink` for about this much work. Returns the work that it took, without
    /// that of threads that ran ahead.
    pub fn take_turn(&mut self, work: u64, meter: &mut Meter, sink: &mut Sink) -> u64 {
        self.tree.announce(meter);
        let mut done = 0;
        while done < work && meter.stop.is_none() && !meter.is_dismissed() {
            let before = meter.work;
            match &mut self.stage {
                Stage::Fresh => {
                    let Ok(walk) = self.tree.open(&Unit::default(), meter) else { break };
                    self.stage = Stage::FirstStretch { walk, pace: Pace::default(), listed: 0 };
                }
                Stage::FirstStretch { .. } => self.list_first(work - done, meter, sink),
                Stage::Units(pending) => {
                    let tree = self.tree;
                    let mut left = work - done;
                    let flow = match tree.settings.threads() {
                        1 => tree.list_here(pending, &mut left, meter, sink),
                        _ => tree.list_on_threads(pending, self.most, &mut left, meter, sink),
                    };
                    if flow.is_break() || pending.is_empty() {
                        self.stage = Stage::Over;
                    }
                    return work - left;
                }
                Stage::Over => break,
            }
            done += meter.work - before;
        }
        done
    }

    fn list_first(&mut self, work: u64, meter: &mut Meter, sink: &mut Sink) {
        let Stage::FirstStretch { walk, pace, listed } = &mut self.stage else { return };
        let stretches = self.tree.stretches();
        let start = meter.nodes();
        let enough = 2 * *listed + OPTIONS_PER_STRETCH;
        let nodes_before = pace.nodes;
        let enough_nodes = stretches.nodes().max(2 * nodes_before);
        let end = pace.run(work, meter, |meter| {
            match list_to_a_pause(&mut **walk, listed, enough, meter, sink) {
                Advance::Paused
                    if *listed < enough && nodes_before + meter.nodes() - start < enough_nodes =>
                {
                    ControlFlow::Continue(())
                }
                end => ControlFlow::Break(end),
            }
        });
        if end.is_some_and(|end| end != Advance::Paused) {
            return self.stage = Stage::Over;
        }
        let Some(trail) = walk.trail() else { return };
        self.gauge.read(&trail);
        if (pace.nodes >= stretches.nodes() || *listed >= OPTIONS_PER_STRETCH)
            && let Some(units) = stretches.remainder(&Unit::default(), &trail, pace.nodes, meter)
        {
            self.stage = Stage::Units(units.into_iter().rev().collect());
        }
    }
}

impl TreeSearch<'_> {
    /// Takes stretches off `work` until none is left. Breaks if `sink` does, or the meter stops.
    fn list_here(
        self,
        pending: &mut Vec<Unit>,
        work: &mut u64,
        meter: &mut Meter,
        sink: &mut Sink,
    ) -> ControlFlow<()> {
        while let Some(unit) = pending.pop_if(|_| *work > 0) {
            let before = meter.work;
            match meter.may_go_on().then(|| self.list_a_stretch(&unit, meter, sink)) {
                Some(Some(rest)) => pending.extend(rest.into_iter().rev()),
                _ => return ControlFlow::Break(()),
            }
            *work = work.saturating_sub(meter.work - before);
        }
        ControlFlow::Continue(())
    }

    /// The same. What threads have done beyond the end of the work is dropped.
    fn list_on_threads(
        self,
        pending: &mut Vec<Unit>,
        most: u64,
        work: &mut u64,
        meter: &mut Meter,
        sink: &mut Sink,
    ) -> ControlFlow<()> {
        let mut queue = TaskQueue::new(pending.iter().rev().cloned(), Order::OfTasks);
        let mut pass_on = |listed, meter: &mut Meter, work: &mut u64| {
            let unit = pending.pop().expect("results come in the order of the units");
            let Listed::Solutions { kept, rest, work: own } = listed else {
                return self.list_here(&mut vec![unit], &mut { u64::MAX }, meter, sink);
            };
            let mut kept = &kept[..];
            while let [length, later @ ..] = kept {
                let options;
                (options, kept) = later.split_at(*length as usize);
                sink(options)?;
            }
            *work = work.saturating_sub(own);
            // What later units have found must not follow a gap.
            let Some(rest) = rest else { return ControlFlow::Break(()) };
            pending.extend(rest.into_iter().rev());
            ControlFlow::Continue(())
        };
        let longest = size_of::<u32>() * (self.matrix.options() + 1);
        let kept_bytes =
            longest.saturating_mul(most.try_into().unwrap_or(usize::MAX)).min(KEPT_BYTES);
        let bytes = self.task_bytes().saturating_add(kept_bytes);
        let mut flow = ControlFlow::Continue(());
        let keep = |unit: &Unit, meter: &mut Meter| self.keep_a_stretch(unit, most, meter);
        queue.run(self.settings, bytes, meter, keep, |listed, _, meter| {
            flow = pass_on(listed, meter, work);
            if *work == 0 { ControlFlow::Break(()) } else { flow }
        });
        flow
    }

    fn keep_a_stretch(self, unit: &Unit, most: u64, meter: &mut Meter) -> Finished<Unit, Listed> {
        let mut kept = Vec::new();
        let mut found = 0;
        let before = meter.work;
        let rest = self.list_a_stretch(unit, meter, &mut |options| {
            kept.push(options.len() as u32);
            kept.extend_from_slice(options);
            found += 1;
            let is_enough = found >= most || kept.len() > MOST_KEPT_OPTIONS;
            if is_enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        if kept.len() > MOST_KEPT_OPTIONS {
            return Finished::wholly(Listed::TooMany);
        }
        kept.shrink_to_fit();
        let bytes = size_of_val(&kept[..]);
        let tasks = rest.clone().unwrap_or_default();
        Finished {
            result: Listed::Solutions { kept, rest, work: meter.work - before },
            bytes,
            rest: tasks,
        }
    }

    /// Returns what is left of the unit, or `None` if `sink` broke off or the rest is lost.
    fn list_a_stretch(self, unit: &Unit, meter: &mut Meter, sink: &mut Sink) -> Option<Vec<Unit>> {
        let mut walk = self.open(unit, meter).ok()?;
        let mut listed = 0;
        let go = |walk: &mut (dyn Walk + 'static), meter: &mut Meter| {
            let enough = 2 * listed + OPTIONS_PER_STRETCH;
            list_to_a_pause(walk, &mut listed, enough, meter, sink)
        };
        self.stretches().run(unit, &mut *walk, meter, go, Walk::trail)
    }
}

/// Lists until the meter pauses the walk, or the options `listed` are `enough`. Ends on a solution
/// if `sink` breaks or the meter halts it there.
fn list_to_a_pause(
    walk: &mut dyn Walk,
    listed: &mut usize,
    enough: usize,
    meter: &mut Meter,
    sink: &mut Sink,
) -> Advance {
    let mut options = Vec::new();
    loop {
        // A trail can be taken only at a pause, so the next step is made to be one.
        let step = match *listed < enough {
            true => walk.advance(meter),
            false => meter.within(0, |meter| walk.advance(meter)),
        };
        if step != Advance::Solution {
            return step;
        }
        options.clear();
        walk.solution(&mut options);
        *listed += options.len();
        // Passing a solution on takes longer than a node, the more so if it is large.
        if sink(&options).is_break() || meter.busy(options.len()).is_err() {
            return Advance::Solution;
        }
    }
}
