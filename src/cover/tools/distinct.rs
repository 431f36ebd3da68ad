//! Covers up to symmetry.

use std::ops::ControlFlow;

use crate::cover::jobs::{Census, Classes, Run};
use crate::cover::model::Cover;
use crate::cover::search::Search;
use crate::cover::symmetry::Group;
use crate::runtime::{Halt, Job, Meter, Outcome, SearchError};

impl Search<'_> {
    /// Counts the classes of covers under the problem's symmetries, which it finds itself.
    ///
    /// A symmetry permutes items and options, and may rename each item's colours. It keeps the items'
    /// kinds and bounds, and the sets that are forced and forbidden. Costs and labels play no part. The
    /// budget's limit on solutions is one on classes.
    ///
    /// ```
    /// // Four people in two pairs.
    /// let problem: quadrille::cover::Problem = "a b c d\na b\nc d\na c\nb d\na d\nb c".parse()?;
    /// let classes = problem.search().count_distinct()?.value;
    /// assert_eq!((classes.count.to_string(), classes.total.to_string()), ("1".into(), "3".into()));
    /// assert_eq!(classes.group_order, Some(24));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the search cannot start, as where there are [over a million](SearchError::GroupTooLarge) symmetries.
    pub fn count_distinct(&self) -> Result<Outcome<Classes>, SearchError> {
        self.under_group(Job::Count, |run, group, census, meter| {
            run.count_classes(group, census, meter, |settings, meter| {
                Run { settings, ..run }.count(meter)
            })
        })
    }

    /// Passes one cover of each of [those classes](Self::count_distinct) to `visit` until it breaks,
    /// and counts them. It meets every cover on the way.
    pub fn for_each_distinct(
        &self,
        mut visit: impl FnMut(Cover) -> ControlFlow<()>,
    ) -> Result<Outcome<Classes>, SearchError> {
        self.under_group(Job::List, |run, group, census, meter| {
            let cost = |option| self.matrix.cost(option);
            run.list_classes(group, census, meter, &mut |options| visit(Cover::new(options, cost)))
        })
    }

    fn under_group(
        &self,
        job: Job,
        work: impl FnOnce(Run<'_>, &Group, &mut Census, &mut Meter) -> Result<(), Halt>,
    ) -> Result<Outcome<Classes>, SearchError> {
        self.engine.require(job)?;
        let unit = self.unit()?;
        Census::take(&self.settings.budget, |census, meter| {
            let group = self.run(self.matrix).group(&unit, self.symmetries, census, meter)?;
            if unit.is_whole() {
                return work(self.run(self.matrix), &group, census, meter);
            }
            // Unlike a reduction, this keeps the numbers that the group acts on.
            let restricted = self.matrix.restricted(&unit.forced, &unit.forbidden);
            work(self.run(&restricted), &group, census, meter)
        })
    }
}
