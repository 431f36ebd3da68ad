//! The cheapest covers.

use std::ops::Deref;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::cover::jobs::{Goal, Ranked};
use crate::cover::model::{Cheapest, Cover};
use crate::cover::search::Search;
use crate::runtime::{Job, Meter, Outcome, SearchError};

/// What a search by cost is to find.
#[derive(Clone, Debug, Default)]
pub(crate) struct Objective {}

impl Search<'_> {
    /// Finds the `most` cheapest covers, cheapest first, and a bound on the cost of all others. If the
    /// search is stopped, or the covers fill the memory, they are only the best that it met.
    ///
    /// ```
    /// let problem: quadrille::cover::Problem = "a b\n a |4\n b |5\n a b |7".parse()?;
    /// let cheapest = problem.search().cheapest(1)?.value;
    /// assert_eq!((cheapest.covers[0].cost(), cheapest.bound), (7, Some(7)));
    /// assert_eq!(cheapest.gap(), Some(0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn cheapest(&self, most: usize) -> Result<Outcome<Cheapest>, SearchError> {
        let mut meter = Meter::start(&self.settings.budget);
        let found = self.reduced(Job::Cheapest, &mut meter, |run, way_back, meter| {
            let goal = Goal { most, tolerance: &|_| 0, start: None };
            let Ranked { covers, bound } = run.cheapest(goal, meter)?;
            let forced = self.cover(way_back, &mut Vec::new());
            let covers =
                covers.into_iter().map(|(_, mut options)| self.cover(way_back, &mut options));
            let bound = (bound < u128::MAX).then(|| bound + forced.cost());
            Ok(Cheapest { covers: covers.collect(), bound })
        });
        let mut cheapest =
            meter.or_unknown(found, Cheapest { covers: Vec::new(), bound: Some(0) })?;
        cheapest.covers.sort_unstable();
        Ok(meter.outcome(cheapest))
    }
}

/// The covers, cheapest first.
impl Deref for Cheapest {
    type Target = [Cover];

    fn deref(&self) -> &[Cover] {
        &self.covers
    }
}

/// The covers, cheapest first.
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
        let costs = Vec::from_iter(self.covers.iter().map(|cover| cover.cost().to_string()));
        let mut map = out.serialize_map(Some(3))?;
        map.serialize_entry("solutions", &self.covers)?;
        map.serialize_entry("costs", &costs)?;
        map.serialize_entry("bound", &self.bound.map(|bound| bound.to_string()))?;
        map.end()
    }
}
