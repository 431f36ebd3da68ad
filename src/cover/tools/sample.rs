//! Covers at random.

use std::ops::ControlFlow;

use crate::cover::model::Cover;
use crate::cover::search::Search;
use crate::runtime::{Count, Draws, Job, Outcome, SearchError};

impl Search<'_> {
    /// Draws `count` covers, each with the same chance as every other and independently, so one may
    /// come twice. There are none if the problem has no cover, and fewer if the search is stopped.
    ///
    /// It counts the covers first, on one thread. A seed gives the same samples on every run, and a
    /// larger count only adds to them.
    ///
    /// ```
    /// let problem: quadrille::cover::Problem = "a b\n a\n b\n a b".parse()?;
    /// let samples = problem.search().sample(100, 7)?.value;
    /// assert!((30..70).contains(&samples.iter().filter(|cover| cover.options() == [2]).count()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn sample(&self, count: u64, seed: u64) -> Result<Outcome<Vec<Cover>>, SearchError> {
        Draws::collect(|visit| self.for_each_sample(count, seed, visit))
    }

    /// Passes the covers that [`sample`](Self::sample) would draw to `visit` until it breaks. The value is the number of
    /// covers that they are drawn from.
    pub fn for_each_sample(
        &self,
        count: u64,
        seed: u64,
        visit: impl FnMut(Cover) -> ControlFlow<()>,
    ) -> Result<Outcome<Count>, SearchError> {
        Draws::make(count, seed, &self.settings.budget, visit, |draws, meter, visit| {
            self.reduced(Job::Sample, meter, |run, way_back, meter| {
                run.sample(draws, meter, &mut |options| {
                    visit(self.cover(way_back, &mut options.to_vec()))
                })
            })
        })
    }
}
