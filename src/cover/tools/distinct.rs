//! Covers up to symmetry.

use std::ops::ControlFlow;

use crate::cover::jobs::{Census, Class, Classes, Run};
use crate::cover::model::Cover;
use crate::cover::search::Search;
use crate::cover::symmetry::{Action, Equivalence, Group};
use crate::runtime::{Halt, Job, Meter, Outcome, SearchError};

impl<'p> Search<'p> {
    /// Has [`count_distinct`](Self::count_distinct) and the listings of classes use this group in place
    /// of all the problem's symmetries. They refuse it unless it keeps the sets of forced and forbidden
    /// options. Other jobs do not sort covers into classes, and are not affected.
    pub fn distinct_under(mut self, group: &'p Group) -> Self {
        self.equivalence = Equivalence::Given(group);
        self
    }

    /// Counts the classes of covers under the problem's symmetries, which it finds itself. There may be
    /// any number of those.
    ///
    /// A symmetry permutes items and options, and may rename each item's colours. It keeps the items'
    /// kinds and bounds, the weights, and the sets that are forced and forbidden. Costs and labels play
    /// no part. The budget's limit on solutions is one on classes.
    ///
    /// ```
    /// // Four people in two pairs.
    /// let problem: quadrille::cover::Problem = "a b c d\na b\nc d\na c\nb d\na d\nb c".parse()?;
    /// let classes = problem.search().count_distinct()?.value;
    /// assert_eq!((classes.count.to_string(), classes.total.to_string()), ("1".into(), "3".into()));
    /// assert_eq!(classes.group_order, Some(24u8.into()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count_distinct(&self) -> Result<Outcome<Classes>, SearchError> {
        self.under_group(Job::Count, |run, action, census, meter| {
            let count_all = None;
            run.count_classes(action, count_all, census, meter)
        })
    }

    /// Passes one cover of each of [those classes](Self::count_distinct) to `visit` until it breaks,
    /// and counts them.
    pub fn for_each_distinct(
        &self,
        mut visit: impl FnMut(Cover) -> ControlFlow<()>,
    ) -> Result<Outcome<Classes>, SearchError> {
        self.for_each_class(|class| visit(class.solution))
    }

    /// Passes each of [those classes](Self::count_distinct) to `visit` until it breaks, as one cover with
    /// its number of automorphisms, and counts them.
    pub fn for_each_class(
        &self,
        mut visit: impl FnMut(Class<Cover>) -> ControlFlow<()>,
    ) -> Result<Outcome<Classes>, SearchError> {
        self.under_group(Job::List, |run, action, census, meter| {
            let cover = |options: Vec<u32>| Cover::new(&options, self.costs);
            run.list_classes(action, census, meter, &mut |class| visit(class.map(cover)))
        })
    }

    fn under_group(
        &self,
        job: Job,
        work: impl FnOnce(Run<'_>, &Action<'_>, &mut Census, &mut Meter) -> Result<(), Halt>,
    ) -> Result<Outcome<Classes>, SearchError> {
        self.engine.require(job)?;
        let unit = self.unit()?;
        Census::take(&self.settings.budget, |census, meter| {
            let run = self.run(self.matrix);
            work(run, &run.action(&unit, self.equivalence, census, meter)?, census, meter)
        })
    }
}
