//! The cheapest and the dearest covers.

use std::ops::Deref;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::cover::jobs::{Goal, Ranked, Run};
use crate::cover::model::{Cover, Decimal, Gap, Matrix};
use crate::cover::search::Search;
use crate::cover::work::reduction::{Reduction, WayBack};
use crate::cover::work::surcharge::Surcharged;
use crate::cover::work::unit::Unit;
use crate::runtime::{Halt, Job, Meter, Outcome, SearchError, Stop};

/// Which end of the costs is wanted. The engines always look for the least, so the sign multiplies
/// each cost on its way to them, and again on the way back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Sense {
    Least = 1,
    Greatest = -1,
}

impl Sense {
    fn signed(self, cost: i128) -> i128 {
        cost * self as i128
    }
}

/// The best covers that a search by cost has met, and what it has proved of the others. The best are
/// the cheapest, or the dearest if those were asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cheapest {
    /// The best first.
    pub covers: Vec<Cover>,
    /// No other cover has a better [cost](Cover::cost), even if the search was stopped. `None` if it is
    /// known that there is no other.
    pub bound: Option<i128>,
    sense: Sense,
    places: u8,
}

impl Cheapest {
    /// How much better than the last of these another cover might be. It is 0 if they are proved to be
    /// the best, and `None` if there are none.
    pub fn gap(&self) -> Option<i128> {
        let last = self.covers.last()?.cost();
        Some(self.bound.map_or(0, |bound| self.sense.signed(last - bound).max(0)))
    }

    /// The [`bound`](Self::bound) in the terms in which the costs were given.
    pub fn decimal_bound(&self) -> Option<Decimal> {
        Some(Decimal::new(self.bound?, self.places))
    }

    /// The [`gap`](Self::gap) in the terms in which the costs were given.
    pub fn decimal_gap(&self) -> Option<Decimal> {
        Some(Decimal::new(self.gap()?, self.places))
    }
}

impl Search<'_> {
    /// Lets a search by cost end once its covers are within this gap of the proved bound. Unless they are
    /// then proved to be the best, the outcome is stopped by [`Stop::Gap`].
    pub fn tolerate(mut self, gap: Gap) -> Self {
        self.objective.gap = Some(gap);
        self
    }

    /// Gives a search by cost a [known cover](crate::cover::Problem::cover) to beat. It is one of the
    /// results, unless better ones take its place.
    pub fn start_from(mut self, cover: Cover) -> Self {
        self.objective.start = Some(cover);
        self
    }

    /// Finds the `most` cheapest covers, cheapest first, and a bound on the cost of all others. If the
    /// search is stopped, or the covers fill the memory, they are only the best that it met.
    ///
    /// Covers of one cost are in the order of their options. Where more covers tie for the last places than
    /// there is room for, which of them are taken depends on `most`: a fixed choice would have to search all ties.
    ///
    /// ```
    /// let problem: quadrille::cover::Problem = "a b\n a |4\n b |5\n a b |7".parse()?;
    /// let cheapest = problem.search().cheapest(1)?.value;
    /// assert_eq!((cheapest.covers[0].cost(), cheapest.bound), (7, Some(7)));
    /// assert_eq!(cheapest.gap(), Some(0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn cheapest(&self, most: usize) -> Result<Outcome<Cheapest>, SearchError> {
        self.best(most, Sense::Least)
    }

    /// Maximises: finds the `most` dearest covers, dearest first, and an upper bound on the cost of all
    /// others. In all else it is like [`cheapest`](Self::cheapest).
    ///
    /// ```
    /// let problem: quadrille::cover::Problem = "0:5|kg\n 3|kg |4.5\n 2|kg |2\n 4|kg |6".parse()?;
    /// let dearest = problem.search().dearest(1)?.value;
    /// assert_eq!(dearest[0].decimal_cost().to_string(), "6.5");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn dearest(&self, most: usize) -> Result<Outcome<Cheapest>, SearchError> {
        self.best(most, Sense::Greatest)
    }

    fn best(&self, most: usize, sense: Sense) -> Result<Outcome<Cheapest>, SearchError> {
        let mut meter = Meter::start(&self.settings.budget);
        let found = self.reduced(Job::Cheapest, &mut meter, |run, way_back, meter| {
            self.rank(run, way_back, most, sense, meter)
        });
        let gains =
            (0..self.matrix.options()).map(|option| sense.signed(self.costs.units(option)).min(0));
        let bound = Some(sense.signed(gains.sum()));
        let unknown = Cheapest { covers: Vec::new(), bound, sense, places: self.costs.places() };
        let best = meter.or_unknown(found, unknown)?;
        if best.gap().is_some_and(|gap| gap > 0) {
            meter.halt(Stop::Gap);
        }
        Ok(meter.outcome(best))
    }

    fn rank(
        &self,
        run: Run<'_>,
        way_back: &WayBack,
        most: usize,
        sense: Sense,
        meter: &mut Meter,
    ) -> Result<Cheapest, Halt> {
        let options = run.matrix.options() as u32;
        let places = self.costs.places();
        let cost_of = |option: u32| {
            let members = way_back.members(option);
            sense.signed(members.map(|member| self.costs.units(member as usize)).sum())
        };
        let costs = Vec::from_iter((0..options).map(cost_of));
        let surcharged = Surcharged::new(run.matrix, &costs, meter)?;
        drop(costs);
        let forced = sense.signed(self.cover(way_back, &mut Vec::new()).cost());
        let true_cost =
            |cost: u128| sense.signed(forced + cost.wrapping_sub(surcharged.total).cast_signed());

        let mut start = None;
        if let Some(cover) = &self.objective.start {
            start = Some(surcharged.completed(&reduced_cover(cover, run.matrix, way_back, meter)?));
        }
        let gap = self.objective.gap;
        let tolerance = &|cost| gap.map_or(0, |gap| gap.in_units(true_cost(cost), places));
        let goal = Goal { most, tolerance, start: start.as_deref() };
        let Ranked { covers, bound } =
            Run { matrix: &surcharged.matrix, ..run }.cheapest(goal, meter)?;

        let mut covers = Vec::from_iter(covers.into_iter().map(|(_, mut cover)| {
            cover.retain(|&option| option < options);
            self.cover(way_back, &mut cover)
        }));
        covers.sort_unstable();
        covers.sort_by_key(|cover| sense.signed(cover.cost()));
        let bound = (bound < u128::MAX).then(|| true_cost(bound));
        Ok(Cheapest { covers, bound, sense, places })
    }
}

/// The options of the reduced matrix that stand for a cover of the whole.
fn reduced_cover(
    cover: &Cover,
    matrix: &Matrix,
    way_back: &WayBack,
    meter: &mut Meter,
) -> Result<Vec<u32>, Halt> {
    let is_in_cover = |member: u32| cover.options().binary_search(&(member as usize)).is_ok();
    let taken =
        (0..matrix.options() as u32).filter(|&option| way_back.members(option).all(is_in_cover));
    let unit = Unit { forced: taken.collect(), ..Unit::default() };
    // The cover may be of another problem, so nothing is taken for granted.
    let rest = Reduction::copied(matrix, &unit, meter)?.matrix;
    let is_cover = (0..rest.primaries).all(|item| rest.bounds(item).least == 0);
    let restored = way_back.restored(&unit.forced);
    if !is_cover
        || restored.len() != cover.options().len()
        || !restored.into_iter().all(is_in_cover)
    {
        return Err(SearchError::UnusableStart.into());
    }
    Ok(unit.forced)
}

/// The covers, the best first.
impl Deref for Cheapest {
    type Target = [Cover];

    fn deref(&self) -> &[Cover] {
        &self.covers
    }
}

/// The covers, the best first.
impl IntoIterator for Cheapest {
    type Item = Cover;
    type IntoIter = std::vec::IntoIter<Cover>;

    fn into_iter(self) -> Self::IntoIter {
        self.covers.into_iter()
    }
}

/// `solutions`, and then `costs` and `bound` as strings, since JSON readers round large numbers.
impl Serialize for Cheapest {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let costs =
            Vec::from_iter(self.covers.iter().map(|cover| cover.decimal_cost().to_string()));
        let mut map = out.serialize_map(Some(3))?;
        map.serialize_entry("solutions", &self.covers)?;
        map.serialize_entry("costs", &costs)?;
        map.serialize_entry("bound", &self.decimal_bound().map(|bound| bound.to_string()))?;
        map.end()
    }
}
