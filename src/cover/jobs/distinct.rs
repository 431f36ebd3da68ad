//! Counts and lists covers up to symmetry.
//!
//! By Burnside's lemma, the number of classes is the mean number of covers that a symmetry fixes. That
//! is slow where many symmetries each move little, as when options are equal, so a listing gets its turns too.

use std::ops::ControlFlow;

use num_bigint::BigUint;
use serde::{Serialize, Serializer};

use super::Run;
use crate::cover::symmetry::{self, Effort, Group, Sieve, Symmetries};
use crate::cover::work::unit::Unit;
use crate::runtime::{
    Budget, Cancel, Count, Halt, Halted, Job, Meter, Outcome, SearchError, Settings, Sink, Stop,
};

/// Every element of the group is held, and each cover of a class.
const LARGEST_ORDER: usize = 1_000_000;
/// Roughly what a listing takes: for each cover under each generator, and for each node.
const WORK_PER_SIEVED_COVER: u64 = 100;
const WORK_PER_LISTED_NODE: u64 = 20;
/// Each listing starts afresh, so the next waits until the work has grown this many times.
const GROWTH_BETWEEN_SIEVES: u64 = 4;

/// The solutions of a problem up to symmetry.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Classes {
    /// How many classes of solutions there are that no symmetry takes to each other.
    pub count: Count,
    /// How many solutions there are in all.
    pub total: Count,
    /// How many symmetries there are, the identity included; `None` if the search was stopped
    /// before that was known.
    pub group_order: Option<u64>,
}

/// `count` and `exact` as for a [`Count`], then `group_order` and `total`.
impl Serialize for Classes {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Flat<'a> {
            #[serde(flatten)]
            count: &'a Count,
            group_order: Option<u64>,
            total: String,
        }
        let total = self.total.lower_bound().to_string();
        Flat { count: &self.count, group_order: self.group_order, total }.serialize(out)
    }
}

/// What is known so far, which stays true if the search is stopped.
#[derive(Default)]
pub(crate) struct Census {
    classes: BigUint,
    solutions: BigUint,
    group_order: Option<u64>,
}

impl Census {
    /// Runs `search`, and makes an outcome of what that has noted.
    pub fn take(
        budget: &Budget,
        search: impl FnOnce(&mut Self, &mut Meter) -> Result<(), Halt>,
    ) -> Result<Outcome<Classes>, SearchError> {
        let mut census = Self::default();
        let mut meter = Meter::start(budget);
        let ended = search(&mut census, &mut meter);
        meter.or_unknown(ended, ())?;
        let Self { classes, solutions, group_order } = census;
        let outcome = Count::settle(meter.outcome(classes), budget.solutions);
        Ok(outcome.map(|count| {
            let total = match count {
                Count::Exactly(_) => Count::Exactly(solutions),
                Count::AtLeast(_) => Count::AtLeast(solutions),
            };
            Classes { count, total, group_order }
        }))
    }
}

impl Run<'_> {
    /// The symmetries that keep the unit: those that are `stated`, or else all.
    pub fn group(
        self,
        unit: &Unit,
        stated: Option<&dyn Symmetries>,
        census: &mut Census,
        meter: &mut Meter,
    ) -> Result<Group, Halt> {
        let group = match stated {
            Some(stated) => {
                Group::of_elements(stated.elements(meter)?, self.matrix.options(), unit)
            }
            None => {
                self.require_room(symmetry::bytes(self.matrix.size()), meter)?;
                symmetry::find(self.matrix, unit, Effort::UNLIMITED, meter)?.group
            }
        };
        if group.order > LARGEST_ORDER.into() {
            return Err(
                SearchError::GroupTooLarge { order: group.order, limit: LARGEST_ORDER }.into()
            );
        }
        census.group_order = Some(order_of(&group));
        Ok(group)
    }

    /// `count_all` counts all covers under the settings that it is given.
    pub fn count_classes(
        self,
        group: &Group,
        census: &mut Census,
        meter: &mut Meter,
        count_all: impl FnOnce(&Settings, &mut Meter) -> Result<BigUint, Halt>,
    ) -> Result<(), Halt> {
        let order = order_of(group);
        let mut settings = self.settings.clone();
        // No class is larger than the group, so this many covers show that the limit is reached.
        let enough = settings.budget.solutions.and_then(|most| most.checked_mul(order));
        settings.budget.solutions = enough;
        let start = meter.work;
        census.solutions = count_all(&settings, meter)?;
        let total = &census.solutions;
        census.classes = (total + (order - 1)) / order;
        if meter.stop.is_some()
            || *total == BigUint::ZERO
            || enough.is_some_and(|enough| *total >= enough.into())
        {
            return Ok(());
        }
        self.require_room(group.table_bytes(order as usize), meter)?;
        self.add_fixed_covers(group, census, meter.work - start, meter)
    }

    /// Completes Burnside's sum, of which the census has the identity's term, unless a listing finds
    /// the classes sooner. Counting all covers took `count_work`.
    fn add_fixed_covers(
        self,
        group: &Group,
        census: &mut Census,
        count_work: u64,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let order = order_of(group);
        let mut fixed = census.solutions.clone();
        let settings = &self.settings.without_limit();
        let stats = meter.stats;
        let run = Run { settings, ..self };
        let mut sieved = None;
        let per_cover = WORK_PER_SIEVED_COVER * (group.generators.len() as u64 + 1);
        let sieving =
            u64::try_from(&fixed).map_or(u64::MAX, |covers| covers.saturating_mul(per_cover));
        let mut due = sieving.saturating_add(count_work);
        let start = meter.work;
        let summed = meter.hiding_progress(|meter| {
            symmetry::for_each_class(group, meter, |images, size, meter| {
                let matrix = &symmetry::quotient(self.matrix, images, meter)?;
                fixed += Run { matrix, ..run }.count(meter)? * size;
                if meter.stop.is_none() && meter.work - start > due {
                    due = (meter.work - start).saturating_mul(GROWTH_BETWEEN_SIEVES);
                    sieved = run.sieved_within(
                        group,
                        (meter.work - start) / WORK_PER_LISTED_NODE,
                        meter,
                    );
                }
                if meter.stop.is_none() && sieved.is_none() { Ok(()) } else { Err(Halt::Stopped) }
            })
        });
        meter.report_as(stats);
        if let Some(classes) = sieved.filter(|_| meter.stop.is_none()) {
            census.classes = classes;
            return Ok(());
        }
        debug_assert!(summed.is_err() || &fixed % order == BigUint::ZERO);
        census.classes = (fixed + (order - 1)) / order;
        summed
    }

    /// The classes, if a listing of no more than this many nodes finds them all.
    fn sieved_within(self, group: &Group, nodes: u64, meter: &mut Meter) -> Option<BigUint> {
        meter.attempt(nodes, |meter| {
            let mut census = Census::default();
            let listed =
                self.list_classes(group, &mut census, meter, &mut |_| ControlFlow::Continue(()));
            let is_whole = listed.is_ok() && meter.stop.is_none();
            // Burnside's sum may still fit.
            meter.take_memory_stop();
            is_whole.then_some(census.classes)
        })
    }

    /// Passes one cover of each class to `sink`, up to the budget's limit.
    pub fn list_classes(
        self,
        group: &Group,
        census: &mut Census,
        meter: &mut Meter,
        sink: &mut Sink<[u32]>,
    ) -> Result<(), Halt> {
        let mut sieve = Sieve::new(group, self.settings.ceiling());
        let mut wanted = self.settings.budget.most_solutions();
        let mut sieving = meter.fork(&Cancel::new());
        let settings = &self.settings.without_limit();
        let most = if wanted == 0 { 0 } else { u64::MAX };
        Run { settings, ..self }.list(Job::List, most, meter, &mut |options| {
            let Ok(admitted) = sieve.admit(options, &mut sieving) else {
                return ControlFlow::Break(());
            };
            let Some(size) = admitted else { return ControlFlow::Continue(()) };
            census.classes += 1u8;
            census.solutions += size;
            wanted -= 1;
            if sink(options).is_break() {
                sieving.stop = Some(Stop::Cancelled);
            }
            if wanted == 0 || sieving.stop.is_some() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })?;
        meter.join(sieving);
        Ok(())
    }

    fn require_room(self, bytes: usize, meter: &mut Meter) -> Result<(), Halted> {
        if bytes <= self.settings.ceiling() {
            return Ok(());
        }
        meter.halt(Stop::Memory);
        Err(Halted)
    }
}

fn order_of(group: &Group) -> u64 {
    u64::try_from(&group.order).expect("a larger group was refused")
}
