//! A listing by one method, a turn at a time, and on all threads once it has proved long.
//!
//! The order of the covers does not depend on the number of threads, and a stop leaves no gap in it.

use std::ops::ControlFlow;

use super::gauge::Gauge;
use super::tree::TreeSearch;
use crate::cover::auto;
use crate::cover::engines::walk::{Advance, Walk};
use crate::cover::work::unit::{Unit, part_of_work};
use crate::runtime::race::{Contender, Pace, Standing, Status, Turn};
use crate::runtime::split::{Advanced, OrderedUnits, Splittable, Stretch, UnitsState};
use crate::runtime::{Meter, Sink};

/// A stretch ends early once its covers hold this many options.
const OPTIONS_PER_STRETCH: u64 = 1 << 17;
/// Where a stretch cannot end so soon, a thread keeps this many before it gives the unit back.
const MOST_KEPT_OPTIONS: usize = 1 << 21;
/// A thread has two such lists under way, and a vector may be twice as long as what it holds.
const KEPT_BYTES: usize = 3 * size_of::<u32>() * MOST_KEPT_OPTIONS;
/// An option of a cover is at least one step of work, so a part of a rival's turn meets no more
/// options than this.
const WORK_PER_PART: u64 = 1 << 22;

pub(crate) struct Listing<'a> {
    lister: UnitLister<'a>,
    stage: Stage,
    /// The progress of the first stretch.
    gauge: Gauge,
}

enum Stage {
    Fresh,
    /// Most searches end within their first stretch, which needs neither threads nor storage.
    FirstStretch {
        walk: Box<dyn Walk>,
        pace: Pace,
        listed_options: u64,
    },
    Split(OrderedUnits<Unit, Kept>),
    /// There are no more covers, or they are not wanted.
    Finished,
    /// The meter halted it where it cannot go on.
    CutOff,
}

impl Stage {
    /// The stage of a listing that has just come to an end.
    fn ended(meter: &Meter) -> Self {
        if meter.is_halted() { Self::CutOff } else { Self::Finished }
    }
}

impl Contender for Listing<'_> {
    type Solution = [u32];

    fn engine(&self) -> &'static str {
        self.lister.tree.method.name
    }

    fn take_turn(&mut self, work: u64, meter: &mut Meter, sink: &mut Sink<[u32]>) -> Turn {
        self.lister.tree.announce(meter);
        let mut done = 0;
        while done < work && !meter.is_halted() {
            let start = meter.work;
            match &mut self.stage {
                Stage::Fresh => {
                    let Ok(walk) = self.lister.tree.open(&Unit::default(), meter) else { break };
                    let pace = Pace::default();
                    self.stage = Stage::FirstStretch { walk, pace, listed_options: 0 };
                    done += meter.work - start;
                }
                Stage::FirstStretch { .. } => {
                    self.list_first_stretch(work - done, meter, sink);
                    done += meter.work - start;
                }
                Stage::Split(units) => {
                    let advanced = self.lister.list_units(units, work - done, meter, sink);
                    done += advanced.work;
                    if advanced.state != UnitsState::Open {
                        self.stage = Stage::ended(meter);
                    }
                }
                Stage::Finished | Stage::CutOff => break,
            }
        }
        let is_finished = matches!(self.stage, Stage::Finished);
        Turn { status: Status::finished_if(is_finished), work: done }
    }

    fn standing(&self) -> Standing {
        let fraction = match &self.stage {
            Stage::Split(units) => {
                1.0 - (1.0 - self.gauge.fraction) * part_of_work(units.pending())
            }
            _ => self.gauge.fraction,
        };
        Standing { fraction, ..Standing::default() }
    }
}

impl<'a> Listing<'a> {
    /// No thread looks for more than `most` covers.
    pub fn new(tree: TreeSearch<'a>, most: u64) -> Self {
        Self { lister: UnitLister { tree, most }, stage: Stage::Fresh, gauge: Gauge::default() }
    }

    fn list_first_stretch(&mut self, work: u64, meter: &mut Meter, sink: &mut Sink<[u32]>) {
        let Stage::FirstStretch { walk, pace, listed_options } = &mut self.stage else { return };
        let stretches = self.lister.tree.stretches();
        let options_per_stretch = self.lister.options_per_stretch();
        // A stretch that cannot be cut yet goes on for as long again.
        let enough_options = 2 * *listed_options + options_per_stretch;
        let enough_nodes = stretches.nodes().max(2 * pace.nodes);
        let last_node = meter.nodes() + enough_nodes - pace.nodes;
        let end = pace.run(work, meter, |meter| {
            let step = list_to_a_pause(&mut **walk, listed_options, enough_options, meter, sink);
            let goes_on = *listed_options < enough_options && meter.nodes() < last_node;
            if step == Advance::Paused && goes_on {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(step)
            }
        });
        if matches!(end, Some(Advance::Exhausted | Advance::Solution)) {
            self.stage = Stage::ended(meter);
            return;
        }
        let Some(trail) = walk.trail() else { return };
        self.gauge.read(&trail);
        if (pace.nodes >= stretches.nodes() || *listed_options >= options_per_stretch)
            && let Some(units) = stretches.remainder(&Unit::default(), &trail, pace.nodes, meter)
        {
            self.stage = Stage::Split(OrderedUnits::new(units));
        }
    }
}

/// Lists any unit of a problem, a stretch at a time.
struct UnitLister<'a> {
    tree: TreeSearch<'a>,
    most: u64,
}

/// What a thread has kept of a stretch.
enum Kept {
    /// Each cover as its length, then its options.
    Covers(Vec<u32>),
    /// There are too many to keep, so the caller's thread has to list the whole unit.
    TooMany,
}

impl Splittable for UnitLister<'_> {
    type Unit = Unit;
    type Found = Kept;

    fn search_stretch(&self, unit: &Unit, meter: &mut Meter) -> Stretch<Unit, Kept> {
        let mut kept = Vec::new();
        let mut covers = 0;
        let rest = self.list_stretch(unit, meter, &mut |options| {
            kept.push(options.len() as u32);
            kept.extend_from_slice(options);
            covers += 1;
            let is_enough = covers >= self.most || kept.len() > MOST_KEPT_OPTIONS;
            if is_enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        if kept.len() > MOST_KEPT_OPTIONS {
            return Stretch { found: Kept::TooMany, rest: Some(Vec::new()) };
        }
        kept.shrink_to_fit();
        Stretch { found: Kept::Covers(kept), rest }
    }

    fn stretch_bytes(&self) -> usize {
        let cover_bytes = size_of::<u32>() * (self.tree.matrix.options() + 1);
        let most = usize::try_from(self.most).unwrap_or(usize::MAX);
        self.tree.task_bytes().saturating_add(cover_bytes.saturating_mul(most).min(KEPT_BYTES))
    }

    fn result_bytes(&self, stretch: &Stretch<Unit, Kept>) -> usize {
        match &stretch.found {
            Kept::Covers(kept) => size_of_val(&kept[..]),
            Kept::TooMany => 0,
        }
    }
}

impl UnitLister<'_> {
    fn options_per_stretch(&self) -> u64 {
        self.tree.settings.shortened(OPTIONS_PER_STRETCH)
    }

    fn list_units(
        &self,
        units: &mut OrderedUnits<Unit, Kept>,
        work: u64,
        meter: &mut Meter,
        sink: &mut Sink<[u32]>,
    ) -> Advanced {
        if self.tree.settings.threads() == 1 {
            return self.list_here(units, work, meter, sink);
        }
        let mut pass_on = |kept, unit: &Unit, meter: &mut Meter| match kept {
            Kept::Covers(kept) => pass_covers(&kept, sink),
            Kept::TooMany => {
                let mut whole_unit = OrderedUnits::new(vec![unit.clone()]);
                match self.list_here(&mut whole_unit, u64::MAX, meter, sink).state {
                    UnitsState::Exhausted => ControlFlow::Continue(()),
                    UnitsState::Open | UnitsState::BrokenOff => ControlFlow::Break(()),
                }
            }
        };
        units.advance(self, work, self.tree.settings, meter, &mut pass_on)
    }

    fn list_here(
        &self,
        units: &mut OrderedUnits<Unit, Kept>,
        work: u64,
        meter: &mut Meter,
        sink: &mut Sink<[u32]>,
    ) -> Advanced {
        units.advance_here(work, meter, |unit, meter| self.list_stretch(unit, meter, sink))
    }

    /// Returns what is left of the unit, or `None` if `sink` broke off or the rest is lost.
    fn list_stretch(
        &self,
        unit: &Unit,
        meter: &mut Meter,
        sink: &mut Sink<[u32]>,
    ) -> Option<Vec<Unit>> {
        let mut walk = self.tree.open(unit, meter).ok()?;
        let mut listed_options = 0;
        let list = |walk: &mut (dyn Walk + 'static), meter: &mut Meter| {
            let enough_options = 2 * listed_options + self.options_per_stretch();
            list_to_a_pause(walk, &mut listed_options, enough_options, meter, sink)
        };
        self.tree.stretches().run(unit, &mut *walk, meter, list, Walk::trail)
    }
}

fn pass_covers(mut kept: &[u32], sink: &mut Sink<[u32]>) -> ControlFlow<()> {
    while let [length, rest @ ..] = kept {
        let (options, later) = rest.split_at(*length as usize);
        sink(options)?;
        kept = later;
    }
    ControlFlow::Continue(())
}

/// Lists until the meter pauses the walk, or the listed options are enough. Ends on a solution if
/// `sink` breaks or the meter halts it there.
fn list_to_a_pause(
    walk: &mut dyn Walk,
    listed_options: &mut u64,
    enough_options: u64,
    meter: &mut Meter,
    sink: &mut Sink<[u32]>,
) -> Advance {
    let mut options = Vec::new();
    loop {
        let step = if *listed_options < enough_options {
            walk.advance(meter)
        } else {
            // A trail can be taken only at a pause, so the next step is made to be one.
            meter.within(0, |meter| walk.advance(meter))
        };
        if step != Advance::Solution {
            return step;
        }
        options.clear();
        walk.solution(&mut options);
        *listed_options += options.len() as u64;
        if sink(&options).is_break() {
            return Advance::Solution;
        }
        // Passing a cover on takes longer than a node, the more so if it is large.
        if meter.busy(options.len()).is_err() {
            return Advance::Solution;
        }
    }
}

/// How many covers a contender has met, and their size.
#[derive(Clone, Copy, Default)]
pub(crate) struct CoversMet {
    pub covers: u64,
    options: u64,
}

impl CoversMet {
    pub fn add(&mut self, options: &[u32]) {
        self.covers += 1;
        self.options += options.len() as u64 + 1;
    }

    /// Whether they are several, and have more than this many options.
    pub fn exceed(self, options: u64) -> bool {
        self.options > options && self.covers > auto::COVERS_BEFORE_GOING_ALONE
    }
}

/// A listing whose turns run side by side with others. The race keeps the covers of such a turn
/// until it ends, so the turn ends early if they become too many.
pub(crate) struct RivalListing<'a> {
    listing: Listing<'a>,
    met: CoversMet,
}

impl<'a> RivalListing<'a> {
    pub fn new(listing: Listing<'a>) -> Self {
        Self { listing, met: CoversMet::default() }
    }
}

impl Contender for RivalListing<'_> {
    type Solution = [u32];

    fn engine(&self) -> &'static str {
        self.listing.engine()
    }

    fn take_turn(&mut self, work: u64, meter: &mut Meter, sink: &mut Sink<[u32]>) -> Turn {
        let UnitLister { tree, most } = self.listing.lister;
        let most_options = tree.settings.shortened(auto::OPTIONS_BEFORE_RIVAL_GOES_ALONE);
        if work == u64::MAX {
            // Only a contender that is alone has an unlimited turn, and its covers are not kept.
            return self.listing.take_turn(work, meter, sink);
        }
        let mut turn = Turn { status: Status::Unfinished, work: 0 };
        while turn.work < work
            && turn.status == Status::Unfinished
            && !self.met.exceed(most_options)
            && meter.may_go_on()
        {
            let part = (work - turn.work).min(tree.settings.shortened(WORK_PER_PART));
            let Turn { status, work } = self.listing.take_turn(part, meter, &mut |options| {
                self.met.add(options);
                sink(options)?;
                if self.met.covers < most {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            });
            turn = Turn { status, work: turn.work + work };
        }
        turn
    }

    fn standing(&self) -> Standing {
        self.listing.standing()
    }
}
