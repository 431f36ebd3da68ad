//! Counts classes by Burnside's lemma: their number is the mean number of covers that a symmetry fixes.
//!
//! That takes a table of the group and a count of all covers, which are slow where the group is large
//! and the classes are few. So an orderly search takes turns with it, for as long as the covers that are
//! known leave that a chance.

use num_bigint::BigUint;

use super::Run;
use super::census::Census;
use super::class_search::ClassSearch;
use super::count::CountRace;
use crate::cover::auto;
use crate::cover::symmetry::{self, Action, OptionGroup};
use crate::runtime::{Halt, Job, Meter, Settings};

const LARGEST_SMALL_ORDER: u64 = 128;
/// Roughly the least that the orderly search takes for each class.
const WORK_PER_CLASS: u64 = 20_000;
/// Roughly what the table takes for each element under each generator.
const WORK_PER_PRODUCT: u64 = 50;
/// The orderly search has no turn in a count that is shorter than this.
const FIRST_TURN: u64 = 1 << 21;
/// The orderly search does one part of work for this many of the lemma's.
const PARTS_PER_TURN: u64 = 2;

/// Counts all covers under the settings that it is given, in a quicker way than the engines have.
pub(crate) type CountAll<'a> = &'a dyn Fn(&Settings, &mut Meter) -> Result<BigUint, Halt>;

pub(super) struct Burnside<'a> {
    /// Its matrix is the action's.
    run: Run<'a>,
    action: &'a Action<'a>,
    order: u64,
    /// Whether the orderly search takes turns even while all covers are counted.
    is_raced: bool,
    /// `None` until its first turn.
    rival: Option<ClassSearch<'a>>,
    rival_state: RivalState,
    rival_census: Census,
    rival_work: u64,
    /// The meter's work from which the orderly search has a share.
    start: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum RivalState {
    Running,
    Finished,
    OutOfMemory,
}

impl<'a> Burnside<'a> {
    /// `order` is that of the action's group.
    pub fn new(run: Run<'a>, action: &'a Action<'a>, order: u64, meter: &Meter) -> Self {
        Self {
            run,
            action,
            order,
            is_raced: action.is_merged() || !run.is_small_group(&action.group),
            rival: None,
            rival_state: RivalState::Running,
            rival_census: Census::default(),
            rival_work: 0,
            start: meter.work,
        }
    }

    pub fn count(
        mut self,
        count_all: Option<CountAll<'_>>,
        census: &mut Census,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let summed = self.sum(count_all, census, meter);
        let Census { classes, solutions, .. } = self.rival_census;
        if self.rival_state == RivalState::Finished {
            census.classes = classes;
            census.solutions = solutions;
            return Ok(());
        }
        census.classes = classes.max(census.classes.clone());
        census.solutions = solutions.max(census.solutions.clone());
        summed
    }

    /// It ends as if it were stopped when the orderly search finishes first.
    fn sum(
        &mut self,
        count_all: Option<CountAll<'_>>,
        census: &mut Census,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let mut settings = self.run.settings.clone();
        // No class is larger than the group, so this many covers show that the limit is reached.
        let enough = settings.budget.solutions.and_then(|most| most.checked_mul(self.order));
        settings.budget.solutions = enough;
        let covers = match count_all.filter(|_| !self.action.is_merged()) {
            Some(count_all) => count_all(&settings, meter)?,
            None => self.count_in_turns(Run { settings: &settings, ..self.run }, None, meter)?,
        };
        census.classes = (&covers + (self.order - 1)) / self.order;
        census.solutions.clone_from(&covers);
        if meter.stop.is_some()
            || covers == BigUint::ZERO
            || enough.is_some_and(|enough| covers >= enough.into())
        {
            return Ok(());
        }
        if !self.is_raced {
            // The other terms seldom take as long as the first, unless many symmetries move little.
            self.start = meter.work + (meter.work - self.start);
        }
        let settings = &self.run.settings.without_limit();
        let stats = meter.stats;
        let summed = meter.hiding_progress(|meter| {
            self.add_fixed_covers(&covers, settings, census, meter)?;
            if self.action.is_merged() {
                let whole = Run { matrix: &self.action.whole, settings, ..self.run };
                census.solutions = self.count_in_turns(whole, Some(&covers), meter)?;
            }
            Ok(())
        });
        meter.report_as(stats);
        summed
    }

    /// Counts covers, with turns for the orderly search. `covers` are those of the action's matrix, if
    /// that is not the one to be counted.
    fn count_in_turns(
        &mut self,
        run: Run<'_>,
        covers: Option<&BigUint>,
        meter: &mut Meter,
    ) -> Result<BigUint, Halt> {
        if !self.is_raced {
            return run.count(meter);
        }
        let mut race = CountRace::new(run.roster(Job::Count, auto::counters)?);
        let mut work = run.settings.shortened(FIRST_TURN);
        while !race.run(work, meter).is_finished() && meter.stop.is_none() {
            match self.give_turn(covers.unwrap_or(&race.found()), 0, meter) {
                Err(_) if meter.stop.is_some() => break,
                turn => turn?,
            }
            work = work.saturating_add(work / 2 + 1);
        }
        Ok(race.found())
    }

    /// Completes the lemma's sum, of which `covers` is the identity's term.
    fn add_fixed_covers(
        &mut self,
        covers: &BigUint,
        settings: &Settings,
        census: &mut Census,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let group = &self.action.group;
        let table_work = self.order * group.generators.len() as u64 * WORK_PER_PRODUCT;
        self.give_turn(covers, table_work, meter)?;
        let mut fixed = covers.clone();
        let summed = symmetry::for_each_class(group, meter, |images, size, meter| {
            let matrix = &symmetry::quotient(self.run.matrix, images, meter)?;
            fixed += Run { matrix, settings, ..self.run }.count(meter)? * size;
            if meter.stop.is_some() {
                return Err(Halt::Stopped);
            }
            self.give_turn(covers, table_work, meter)
        });
        debug_assert!(summed.is_err() || &fixed % self.order == BigUint::ZERO);
        census.classes = (fixed + (self.order - 1)) / self.order;
        summed
    }

    /// Lets the orderly search catch up with its share, unless so many covers make too many classes
    /// for that. `coming` is work that the lemma is sure to do, and counts as done.
    fn give_turn(&mut self, covers: &BigUint, coming: u64, meter: &mut Meter) -> Result<(), Halt> {
        let settings = self.run.settings;
        let lemma_work = (meter.work - self.rival_work + coming).saturating_sub(self.start);
        let share = lemma_work / PARTS_PER_TURN;
        let least_work = covers * settings.shortened(WORK_PER_CLASS) / self.order;
        if lemma_work < settings.shortened(FIRST_TURN) || least_work > share.into() {
            return Ok(());
        }
        let wanted = BigUint::from(settings.budget.most_solutions());
        while self.rival_state == RivalState::Running && self.rival_work < share {
            let rival = self.rival.get_or_insert_with(|| ClassSearch::new(self.run, self.action));
            let before = meter.work;
            let advanced = rival.advance(meter);
            self.rival_work += meter.work - before;
            if meter.take_memory_stop() {
                self.rival = None;
                self.rival_state = RivalState::OutOfMemory;
                break;
            }
            for class in advanced? {
                self.rival_census.add(&class);
            }
            if rival.is_exhausted() || self.rival_census.classes >= wanted {
                self.rival_state = RivalState::Finished;
                return Err(Halt::Stopped);
            }
        }
        Ok(())
    }
}

impl Run<'_> {
    /// Whether the engines meet all covers sooner than an orderly search meets one of each class.
    pub(super) fn is_small_group(self, group: &OptionGroup) -> bool {
        group.order <= self.settings.shortened(LARGEST_SMALL_ORDER).into()
    }
}
