//! The orderly search as the rival of Burnside's lemma in a count of classes.
//!
//! It has a share of the work for as long as the covers that are known leave it a chance. There are
//! at least as many classes as covers divided by the group's order, and each class takes it some time.
//!
//! When it finishes, its turn returns `Halt::Stopped` although the meter is not stopped. That ends the
//! lemma's sum, and [`OrderlyRival::report`] then tells the two endings apart.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::Run;
use super::census::Census;
use super::class_search::ClassSearch;
use crate::cover::auto;
use crate::cover::symmetry::{Action, OptionGroup};
use crate::runtime::{Halt, Meter, Settings, Stop};

/// Roughly the least that the orderly search takes for each class.
const WORK_PER_CLASS: u64 = 20_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum GroupSize {
    /// An orderly search would save too little to be worth a share from the start.
    Small,
    /// A table of all elements is affordable.
    Medium,
    Large,
}

impl GroupSize {
    pub fn of(group: &OptionGroup, settings: &Settings) -> Self {
        let fits = |order: u64| group.table_bytes(order as usize) <= settings.ceiling();
        let largest_small = settings.shortened(auto::LARGEST_SMALL_ORDER);
        let largest_medium = settings.shortened(auto::LARGEST_MEDIUM_ORDER);
        match u64::try_from(&group.order) {
            Ok(order) if order <= largest_small => Self::Small,
            Ok(order) if order <= largest_medium && fits(order) => Self::Medium,
            _ => Self::Large,
        }
    }

    /// The work that the orderly search may do for so much of the lemma's.
    fn share(self, lemma_work: u64, settings: &Settings) -> u64 {
        match self {
            Self::Small | Self::Medium => lemma_work / auto::ORDERLY_PART_BESIDE_TABLE,
            Self::Large => {
                settings.shortened(lemma_work.saturating_mul(auto::ORDERLY_MULTIPLE_WITHOUT_TABLE))
            }
        }
    }
}

pub(super) struct OrderlyRival<'a> {
    settings: &'a Settings,
    order: &'a BigUint,
    size: GroupSize,
    /// `None` if it has run out of memory.
    search: Option<ClassSearch<'a>>,
    census: Census,
    /// The limit on classes.
    wanted: Option<BigUint>,
    is_finished: bool,
    work: u64,
    /// The meter's work from which it has a share.
    start: u64,
}

impl<'a> OrderlyRival<'a> {
    pub fn new(
        run: Run<'a>,
        action: &'a Action<'a>,
        size: GroupSize,
        limit: Option<u64>,
        meter: &Meter,
    ) -> Self {
        let by_automorphisms = (size == GroupSize::Large).then(BTreeMap::new);
        Self {
            settings: run.settings,
            order: &action.group.order,
            size,
            search: Some(ClassSearch::new(run, action)),
            census: Census { by_automorphisms, ..Census::default() },
            wanted: limit.map(BigUint::from),
            is_finished: false,
            work: 0,
            start: meter.work,
        }
    }

    /// The work that the lemma does before the rival has a turn.
    pub fn work_before_first_turn(settings: &Settings) -> u64 {
        settings.shortened(auto::WORK_BEFORE_ORDERLY_SEARCH)
    }

    /// Gives it no share until the work so far has doubled.
    pub fn wait_as_long_again(&mut self, meter: &Meter) {
        self.start = meter.work + (meter.work - self.start);
    }

    /// Lets it catch up with its share, unless so many covers make too many classes for that. It returns
    /// `Halt::Stopped` if the meter is stopped, and also if the search finishes.
    pub fn take_turn(&mut self, covers: &BigUint, meter: &mut Meter) -> Result<(), Halt> {
        let coming_work = 0;
        self.take_turn_ahead_of(coming_work, covers, meter)
    }

    /// A turn in which work that the lemma is about to do counts as done.
    pub fn take_turn_ahead_of(
        &mut self,
        coming_work: u64,
        covers: &BigUint,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        if meter.stop.is_some() {
            return Err(Halt::Stopped);
        }
        let lemma_work =
            (meter.work - self.work).saturating_add(coming_work).saturating_sub(self.start);
        if lemma_work < Self::work_before_first_turn(self.settings) {
            return Ok(());
        }
        let mut least_classes = covers / self.order;
        if let Some(wanted) = &self.wanted {
            least_classes = least_classes.min(wanted.clone());
        }
        let share = self.size.share(lemma_work, self.settings);
        if least_classes * self.settings.shortened(WORK_PER_CLASS) > share.into() {
            return Ok(());
        }
        self.run_until(share, meter)
    }

    /// Lets it go on alone. It always returns an error, since it either finishes or is stopped.
    pub fn finish(&mut self, meter: &mut Meter) -> Result<(), Halt> {
        self.run_until(u64::MAX, meter)?;
        // An unlimited turn returns only if the search was dropped for lack of memory.
        meter.halt(Stop::Memory);
        Err(Halt::Stopped)
    }

    fn run_until(&mut self, work: u64, meter: &mut Meter) -> Result<(), Halt> {
        while let Some(search) = self.search.as_mut().filter(|_| self.work < work) {
            let before = meter.work;
            let advanced = search.advance(meter);
            self.work += meter.work - before;
            if meter.take_memory_stop() {
                self.search = None;
                break;
            }
            if let Some(class) = advanced? {
                self.census.add(&class);
            }
            let has_enough = self.wanted.as_ref().is_some_and(|most| self.census.classes >= *most);
            if search.is_exhausted() || has_enough {
                self.is_finished = true;
                return Err(Halt::Stopped);
            }
        }
        Ok(())
    }

    /// Adds what it knows to the lemma's census, and returns whether it has finished.
    pub fn report(self, census: &mut Census) -> bool {
        let Census { classes, solutions, by_automorphisms, .. } = self.census;
        census.solutions = solutions.max(census.solutions.clone());
        if self.is_finished || classes > census.classes {
            census.classes = classes;
            census.by_automorphisms = by_automorphisms;
        }
        self.is_finished
    }
}
