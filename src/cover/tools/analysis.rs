//! What all covers of a problem have in common, or why there is none.

use std::ops::ControlFlow;

use fixedbitset::FixedBitSet;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::conflict::{self, Conflict};
use crate::cover::engines::walk::Advance;
use crate::cover::jobs::{Attempt, Run};
use crate::cover::search::Search;
use crate::cover::work::reduction::Reduction;
use crate::cover::work::unit::Unit;
use crate::runtime::{Halt, Job, Meter, Outcome, SearchError, Verdict};

/// Setting a search up takes about as long as one node for this many entries of its matrix.
const ENTRIES_PER_NODE: usize = 16;

/// A verdict on a problem, with what follows from it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Analysis {
    /// There is one cover, whose options are those that it [always](Backbone::always) has.
    Unique(Backbone),
    /// There are several.
    Multiple(Backbone),
    /// There is none.
    None(Conflict),
    /// There are several, but the budget ran out before it was known what they have in common.
    Unfinished,
    /// The budget ran out before the verdict.
    Unknown,
}

impl Analysis {
    /// The verdict, which an unfinished analysis has too.
    pub fn verdict(&self) -> Verdict<()> {
        match self {
            Self::Unique(_) => Verdict::Unique(()),
            Self::Multiple(_) | Self::Unfinished => Verdict::Multiple((), ()),
            Self::None(_) => Verdict::None,
            Self::Unknown => Verdict::Unknown,
        }
    }
}

/// `verdict`, and then `never` and `always`, or `conflict` and `minimal`, where those are known.
/// Options and items are numbered from 0.
impl Serialize for Analysis {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let mut map = out.serialize_map(None)?;
        map.serialize_entry("verdict", self.verdict().name())?;
        match self {
            Self::Unique(backbone) | Self::Multiple(backbone) => {
                map.serialize_entry("never", &backbone.never)?;
                map.serialize_entry("always", &backbone.always)?;
            }
            Self::None(conflict) => {
                map.serialize_entry("conflict", &conflict.items)?;
                map.serialize_entry("minimal", &conflict.is_minimal)?;
            }
            Self::Unfinished | Self::Unknown => {}
        }
        map.end()
    }
}

/// The options on which all covers agree, by their numbers from 0 and ascending.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Backbone {
    /// The options that are in no cover.
    pub never: Vec<usize>,
    /// The options that are in every cover.
    pub always: Vec<usize>,
}

impl Search<'_> {
    /// Finds the options that are in no cover and in every one, or else items that cannot be met
    /// together. It need not meet all covers.
    ///
    /// ```
    /// use quadrille::cover::{Analysis, Problem};
    ///
    /// let problem: Problem = "a b c\n a\n b\n c\n b c\n a b c".parse()?;
    /// let Analysis::Multiple(backbone) = problem.search().forbid([4]).analyze()?.value else { panic!() };
    /// assert_eq!((backbone.never, backbone.always), (vec![4], vec![0]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn analyze(&self) -> Result<Outcome<Analysis>, SearchError> {
        self.engine.require(Job::Tools)?;
        let mut meter = Meter::start(&self.settings.budget);
        let unit = self.unit()?;
        let run = Run { settings: &self.settings.without_limit(), ..self.run(self.matrix) };
        let analysis = analyze(run, unit, &mut meter);
        Ok(meter.outcome(meter.or_unknown(analysis, Analysis::Unknown)?))
    }
}

fn analyze(run: Run<'_>, unit: Unit, meter: &mut Meter) -> Result<Analysis, Halt> {
    let covers = first_two(run, &unit, meter)?;
    let stats = meter.stats;
    let analysis = match &covers[..] {
        [] => conflict::find(run, &unit, meter).map(Analysis::None),
        [only] => Ok(Witnesses::new(run, only).analysis()),
        [first, second, ..] => {
            let mut known = Witnesses::new(run, first);
            known.add(&mut second.clone());
            match Witnesses::complete(known, run, unit, meter) {
                Err(Halt::Stopped) => Ok(Analysis::Unfinished),
                completed => completed.map(Witnesses::analysis),
            }
        }
    };
    meter.report_as(stats);
    analysis
}

/// Up to two covers. This is the search that a check makes, so a budget that is enough for a check is
/// enough for the verdict of an analysis.
fn first_two(run: Run<'_>, unit: &Unit, meter: &mut Meter) -> Result<Vec<Vec<u32>>, Halt> {
    let Reduction { matrix, way_back } = Reduction::new(run.matrix, unit, meter)?;
    let mut covers = Vec::new();
    Run { matrix: &matrix, ..run }.list(Job::Check, 2, meter, &mut |options| {
        covers.push(way_back.restored(options));
        ControlFlow::Continue(())
    })?;
    if meter.stop.is_some() { Err(Halt::Stopped) } else { Ok(covers) }
}

/// Spends nodes for setting up one more search, so that a budget also ends many that are trivial.
pub(super) fn pay_for_set_up(run: Run<'_>, meter: &mut Meter) -> Result<(), Halt> {
    let nodes = run.matrix.entry_count().div_ceil(ENTRIES_PER_NODE);
    if meter.spend(nodes as u64) { Ok(()) } else { Err(Halt::Stopped) }
}

/// Some cover in the unit, or `None` if it is proved to have none.
pub(super) fn cover_within(
    run: Run<'_>,
    unit: &Unit,
    meter: &mut Meter,
) -> Result<Option<Vec<u32>>, Halt> {
    let Reduction { matrix, way_back } = Reduction::new(run.matrix, unit, meter)?;
    let run = Run { matrix: &matrix, ..run };
    match run.try_links_first(meter)? {
        Attempt::Cover(options) => return Ok(Some(way_back.restored(&options))),
        Attempt::NoCover => return Ok(None),
        Attempt::Undecided => {}
    }
    let mut found = None;
    run.list(Job::Solve, 1, meter, &mut |options| {
        found = Some(way_back.restored(options));
        ControlFlow::Break(())
    })?;
    if meter.stop.is_some() { Err(Halt::Stopped) } else { Ok(found) }
}

/// What the covers that have been met show.
struct Witnesses {
    in_some: FixedBitSet,
    /// The options that every such cover has, ascending.
    in_all: Vec<u32>,
}

impl Witnesses {
    fn new(run: Run<'_>, first: &[u32]) -> Self {
        let in_some = FixedBitSet::with_capacity(run.matrix.options());
        let mut known = Self { in_some, in_all: first.to_vec() };
        known.in_all.sort_unstable();
        known.add(&mut first.to_vec());
        known
    }

    /// Two methods take turns until one ends. Asking for a cover that differs in one option suits
    /// problems with many covers, and a list suits those with few.
    fn complete(
        mut known: Self,
        run: Run<'_>,
        mut unit: Unit,
        meter: &mut Meter,
    ) -> Result<Self, Halt> {
        let Reduction { matrix, way_back } = Reduction::new(run.matrix, &unit, meter)?;
        let mut walk = way_back.around(Run { matrix: &matrix, ..run }.pausable_walk(meter)?);
        let mut cover = Vec::new();
        for option in 0..run.matrix.options() as u32 {
            let seems_always = known.in_all.binary_search(&option).is_ok();
            if known.in_some[option as usize] && !seems_always {
                continue;
            }
            let before = meter.nodes();
            let mut question = unit.clone();
            if seems_always {
                question.forbidden.push(option);
            } else {
                question.forced.push(option);
            }
            pay_for_set_up(run, meter)?;
            match cover_within(run, &question, meter)? {
                Some(mut cover) => known.add(&mut cover),
                None if !seems_always => unit.forbidden.push(option),
                None if !unit.forced.contains(&option) => unit.forced.push(option),
                None => {}
            }
            let end = meter.within(meter.nodes() - before, |meter| {
                loop {
                    match walk.advance(meter) {
                        Advance::Solution => {
                            cover.clear();
                            walk.solution(&mut cover);
                            known.add(&mut cover);
                        }
                        end => break end,
                    }
                }
            });
            if end == Advance::Exhausted {
                break;
            } else if !meter.may_go_on() {
                return Err(Halt::Stopped);
            }
        }
        Ok(known)
    }

    fn add(&mut self, cover: &mut [u32]) {
        self.in_some.extend(cover.iter().map(|&option| option as usize));
        if !self.in_all.is_empty() {
            cover.sort_unstable();
            self.in_all.retain(|option| cover.binary_search(option).is_ok());
        }
    }

    fn analysis(self) -> Analysis {
        let is_unique = self.in_some.count_ones(..) == self.in_all.len();
        let always = self.in_all.iter().map(|&option| option as usize).collect();
        let backbone = Backbone { never: self.in_some.zeroes().collect(), always };
        if is_unique { Analysis::Unique(backbone) } else { Analysis::Multiple(backbone) }
    }
}
