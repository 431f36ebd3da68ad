//! Counts classes by Burnside's lemma: their number is the mean number of covers that a symmetry fixes.
//!
//! That takes the group's conjugacy classes and a count of all covers, which are slow where the group is
//! large and the classes of covers are few. So an [orderly search](super::class_rival) takes turns with it.

use num_bigint::BigUint;

use super::Run;
use super::census::Census;
use super::class_rival::{GroupSize, OrderlyRival};
use super::count::CountRace;
use crate::cover::auto::{self, Covers};
use crate::cover::model::Matrix;
use crate::cover::symmetry::{self, Action, ConjugacyClasses, Conjugates};
use crate::cover::work::reduction::Reduction;
use crate::runtime::{Halt, Halted, Job, Meter, Settings};

/// Roughly what a table of the group takes for each element under each generator.
const WORK_PER_PRODUCT: u64 = 50;
/// Roughly the least that drawing the conjugacy classes takes for each entry of the matrix.
const LEAST_DRAWING_PER_ENTRY: u64 = 2000;
/// Drawing the conjugacy classes is tried for this part of the work that a table would take.
const DRAWING_PART: u64 = 4;

/// Counts all covers under the settings that it is given, in a quicker way than the engines have.
pub(crate) type CountAll<'a> = &'a dyn Fn(&Settings, &mut Meter) -> Result<BigUint, Halt>;

struct Burnside<'a> {
    /// Its matrix is the action's, and it has no limit on solutions.
    run: Run<'a>,
    action: &'a Action<'a>,
    size: GroupSize,
    rival: OrderlyRival<'a>,
    /// The covers that are known, which are the identity's term.
    covers: BigUint,
    /// The sum of the other terms so far.
    fixed: BigUint,
}

impl Run<'_> {
    /// Counts the classes of this matrix's [`action`](Self::action), up to the budget's limit.
    pub fn count_classes(
        self,
        action: &Action<'_>,
        count_all: Option<CountAll<'_>>,
        census: &mut Census,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let size = GroupSize::of(&action.group, self.settings);
        let mut settings = self.settings.without_limit();
        if size == GroupSize::Large {
            // Only one of the two methods has a tally, so the winner must not be a matter of chance.
            settings = settings.on_one_thread();
        }
        let run = Run { matrix: action.matrix(), settings: &settings, ..self };
        let limit = self.settings.budget.solutions;
        let rival = OrderlyRival::new(run, action, size, limit, meter);
        let mut lemma =
            Burnside { run, action, size, rival, covers: BigUint::ZERO, fixed: BigUint::ZERO };
        let mut ended = lemma.sum(count_all, limit, census, meter);
        if size == GroupSize::Large && meter.take_memory_stop() {
            ended = lemma.rival.finish(meter);
        }
        let order = &action.group.order;
        // A sum that was cut short still gives a lower bound, which may be rounded up.
        census.classes = (lemma.fixed + &lemma.covers + order - 1u8) / order;
        census.solutions = lemma.covers.max(census.solutions.clone());
        let has_rival_finished = lemma.rival.report(census);
        if has_rival_finished { Ok(()) } else { ended }
    }

    /// A matrix with as many covers on which a long count had better start over, if there is one.
    fn improved_matrix(self, found: &BigUint, meter: &mut Meter) -> Result<Option<Matrix>, Halted> {
        if let Some(filled) = self.matrix_with_fillers(Covers::of(found), meter)? {
            return Ok(Some(filled));
        }
        let Some(pruned) = self.unit_without_dead_options(meter)? else { return Ok(None) };
        Ok(Some(Reduction::new(self.matrix, &pruned, meter)?.matrix.into_owned()))
    }
}

impl Burnside<'_> {
    /// Adds up the lemma's terms. It returns `Halt::Stopped` if the orderly search finishes first.
    fn sum(
        &mut self,
        count_all: Option<CountAll<'_>>,
        limit: Option<u64>,
        census: &mut Census,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        // No class is larger than the group, so this many covers show that the limit is reached.
        let enough = limit.map(|limit| &self.action.group.order * limit);
        let mut settings = self.run.settings.clone();
        settings.budget.solutions = enough.as_ref().and_then(|enough| enough.try_into().ok());
        let is_merged = self.action.is_merged();
        let limited = Run { settings: &settings, ..self.run };
        self.covers = match count_all {
            Some(count_all) if !is_merged && self.size != GroupSize::Large => {
                count_all(&settings, meter)?
            }
            _ if self.size == GroupSize::Small && !is_merged => limited.count(meter)?,
            _ => self.count_in_turns(limited, Term::Identity, meter)?,
        };
        if meter.stop.is_some()
            || self.covers == BigUint::ZERO
            || enough.is_some_and(|enough| self.covers >= enough)
        {
            return Ok(());
        }
        if self.size == GroupSize::Small && !is_merged {
            // The other terms seldom take as long as the first, unless many symmetries move little.
            self.rival.wait_as_long_again(meter);
        }
        let stats = meter.stats;
        let summed = meter.hiding_progress(|meter| {
            match self.size {
                GroupSize::Small | GroupSize::Medium => self.add_terms_of_listable_group(meter)?,
                GroupSize::Large => self.add_terms_by_drawing(meter)?,
            }
            debug_assert_eq!(
                (&self.fixed + &self.covers) % &self.action.group.order,
                BigUint::ZERO
            );
            if is_merged {
                let whole = Run { matrix: &self.action.whole, ..self.run };
                census.solutions = self.count_in_turns(whole, Term::Other, meter)?;
            }
            Ok(())
        });
        meter.report_as(stats);
        summed
    }

    /// Adds the terms from a table of all elements, unless drawing the classes proves quicker.
    fn add_terms_of_listable_group(&mut self, meter: &mut Meter) -> Result<(), Halt> {
        let group = &self.action.group;
        let products = u64::try_from(&group.order * group.generators.len()).unwrap_or(u64::MAX);
        let table_work = products.saturating_mul(WORK_PER_PRODUCT);
        if let Some(classes) = self.classes_drawn_within(table_work / DRAWING_PART, meter)? {
            for Conjugates { images, size } in classes {
                self.add_term(&images, size, meter)?;
            }
            return Ok(());
        }
        self.rival.take_turn_ahead_of(table_work, &self.covers, meter)?;
        symmetry::for_each_class(group, meter, |images, size, meter| {
            self.add_term(images, size.into(), meter)
        })
    }

    /// All conjugacy classes but the identity's, if drawing finds them with this much work.
    fn classes_drawn_within(
        &self,
        work: u64,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Conjugates>>, Halt> {
        let Run { matrix, settings, .. } = self.run;
        if work < LEAST_DRAWING_PER_ENTRY * matrix.entry_count() as u64 {
            return Ok(None);
        }
        let end = meter.work + work;
        let draw = |meter: &mut Meter| -> Result<_, Halted> {
            let search =
                ConjugacyClasses::new(matrix, &self.action.group, settings.ceiling() / 2, meter)?;
            let Some(mut search) = search else { return Ok(None) };
            let mut classes = Vec::new();
            while !search.is_complete() && meter.work < end {
                classes.extend(search.advance(meter)?);
            }
            Ok(search.is_complete().then_some(classes))
        };
        let drawn = draw(meter);
        if meter.take_memory_stop() { Ok(None) } else { Ok(drawn?) }
    }

    /// Adds the term of `size` elements that fix as many covers as this one.
    fn add_term(&mut self, images: &[u32], size: BigUint, meter: &mut Meter) -> Result<(), Halt> {
        let matrix = &symmetry::quotient(self.run.matrix, images, meter)?;
        let run = Run { matrix, ..self.run };
        let fixed = match self.size {
            GroupSize::Small | GroupSize::Medium => run.count(meter)?,
            GroupSize::Large => self.count_in_turns(run, Term::Other, meter)?,
        };
        self.fixed += fixed * size;
        self.rival.take_turn(&self.covers, meter)
    }

    fn add_terms_by_drawing(&mut self, meter: &mut Meter) -> Result<(), Halt> {
        let Run { matrix, settings, .. } = self.run;
        let classes = ConjugacyClasses::new(matrix, &self.action.group, settings.ceiling(), meter)?;
        let Some(mut classes) = classes else { return self.rival.finish(meter) };
        while !classes.is_complete() {
            match classes.advance(meter)? {
                Some(Conjugates { images, size }) => self.add_term(&images, size, meter)?,
                None => self.rival.take_turn(&self.covers, meter)?,
            }
        }
        Ok(())
    }

    /// Counts as [`Run::count`] does, with turns for the orderly search.
    fn count_in_turns(
        &mut self,
        run: Run<'_>,
        term: Term,
        meter: &mut Meter,
    ) -> Result<BigUint, Halt> {
        let mut race = CountRace::new(run.roster(Job::Count, auto::counters)?);
        let mut work = OrderlyRival::work_before_first_turn(run.settings);
        let mut work_before_pruning = Some(auto::work_before_pruning(run.matrix, run.settings));
        while !race.run(work, meter).is_finished() && meter.stop.is_none() {
            if term == Term::Identity {
                self.covers = race.found().max(self.covers.clone());
            }
            self.rival.take_turn(&self.covers, meter)?;
            let is_pruning_due = work_before_pruning.take_if(|due| *due <= work).is_some();
            if is_pruning_due && let Some(matrix) = &run.improved_matrix(&race.found(), meter)? {
                drop(race);
                return self.count_in_turns(Run { matrix, ..run }, term, meter);
            }
            work = work.saturating_add(work / 2 + 1);
        }
        Ok(race.found())
    }
}

/// Whether a count is that of the covers of the action's matrix.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Term {
    Identity,
    Other,
}
