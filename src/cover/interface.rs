//! The jobs that puzzles, exact covers and tilings all offer.

use std::ops::ControlFlow;
use std::time::Duration;

#[cfg(feature = "files")]
use super::checkpoint::{Checkpoint, Shard};
use super::estimate::{Estimate, Sampling};
use super::jobs::{Class, Classes};
use super::model::Cover;
use super::search::Search;
use crate::runtime::{Answer, Budget, Count, Draws, Outcome, SearchError, Solutions, Verdict};

/// Receives each solution, and says whether the search should go on.
pub type Visitor<'a, S> = &'a mut dyn FnMut(S) -> ControlFlow<()>;

/// A problem together with the settings for searching it.
///
/// A [`Search`] of an exact cover or a tiling implements this trait, and so does the search of a
/// Sudoku. Code that takes `&dyn Jobs` therefore serves all three. Each job starts afresh with the
/// whole budget, and fails only if the search cannot start.
///
/// ```
/// use quadrille::{Jobs, SearchError, cover::Problem};
///
/// fn describe<S>(jobs: &dyn Jobs<Solution = S>) -> Result<String, SearchError> {
///     Ok(format!("{}: {}", jobs.check()?.value.name(), jobs.count()?.value))
/// }
///
/// let problem: Problem = "a b\n a\n b\n a b".parse()?;
/// assert_eq!(describe(&problem.search())?, "multiple: 2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Jobs {
    /// What a solution is, such as a [`Cover`] or a grid.
    type Solution;

    /// The limits on each job, which can be changed between jobs.
    fn budget_mut(&mut self) -> &mut Budget;

    /// Finds one solution.
    fn solve(&self) -> Result<Outcome<Answer<Self::Solution>>, SearchError>;

    /// Tells whether there is exactly one solution.
    fn check(&self) -> Result<Outcome<Verdict<Self::Solution>>, SearchError>;

    /// Counts the solutions.
    fn count(&self) -> Result<Outcome<Count>, SearchError>;

    /// Lists the solutions lazily, on the calling thread.
    fn solutions(&self) -> Result<Solutions<'_, Self::Solution>, SearchError>;

    /// Passes each solution to `visit` until it breaks, and counts them. This uses all the threads,
    /// and the order does not depend on them.
    fn for_each(&self, visit: Visitor<'_, Self::Solution>) -> Result<Outcome<Count>, SearchError>;

    /// Draws `count` solutions independently, each with the same chance as every other.
    fn sample(&self, count: u64, seed: u64) -> Result<Outcome<Vec<Self::Solution>>, SearchError> {
        Draws::collect(|visit| self.for_each_sample(count, seed, visit))
    }

    /// Passes the solutions that [`sample`](Self::sample) would draw to `visit` until it breaks. The
    /// value is the number of solutions that they are drawn from.
    fn for_each_sample(
        &self,
        count: u64,
        seed: u64,
        visit: Visitor<'_, Self::Solution>,
    ) -> Result<Outcome<Count>, SearchError>;

    /// Counts the classes of solutions under the problem's symmetries.
    fn count_distinct(&self) -> Result<Outcome<Classes>, SearchError>;

    /// Passes one solution of each class to `visit` until it breaks, and counts the classes.
    fn for_each_distinct(
        &self,
        visit: Visitor<'_, Self::Solution>,
    ) -> Result<Outcome<Classes>, SearchError> {
        self.for_each_class(&mut |class| visit(class.solution))
    }

    /// Passes each class to `visit` until it breaks, as one solution with its number of automorphisms,
    /// and counts the classes.
    fn for_each_class(
        &self,
        visit: Visitor<'_, Class<Self::Solution>>,
    ) -> Result<Outcome<Classes>, SearchError>;

    /// Estimates the number of solutions from random paths down the search tree.
    fn estimate(&self, sampling: Sampling) -> Result<Outcome<Estimate>, SearchError>;

    /// The start of a count of one shard, or `None` if the time runs out or the search is cancelled.
    /// A [`ResumableCount`](crate::ResumableCount) calls this and [`resume`](Self::resume) for you.
    #[cfg(feature = "files")]
    fn checkpoint(&self, shard: Shard) -> Result<Outcome<Option<Checkpoint>>, SearchError>;

    /// Counts on from a checkpoint, and leaves it where the count ends or is stopped. Meanwhile
    /// `save` is given the state, as often as `every` allows.
    #[cfg(feature = "files")]
    fn resume(
        &self,
        checkpoint: &mut Checkpoint,
        every: Duration,
        save: &mut dyn FnMut(&Checkpoint),
    ) -> Result<Outcome<Count>, SearchError>;

    /// Converts each solution that any job finds. With one target type, searches of different kinds
    /// of problem fit in one `Box<dyn Jobs>`.
    fn map_solutions<T, F>(self, convert: F) -> impl Jobs<Solution = T>
    where
        Self: Sized,
        F: Fn(Self::Solution) -> T + Sync,
    {
        Mapped { jobs: self, convert }
    }
}

impl Jobs for Search<'_> {
    type Solution = Cover;

    fn budget_mut(&mut self) -> &mut Budget {
        &mut self.settings.budget
    }

    fn solve(&self) -> Result<Outcome<Answer<Cover>>, SearchError> {
        Search::solve(self)
    }

    fn check(&self) -> Result<Outcome<Verdict<Cover>>, SearchError> {
        Search::check(self)
    }

    fn count(&self) -> Result<Outcome<Count>, SearchError> {
        Search::count(self)
    }

    fn solutions(&self) -> Result<Solutions<'_, Cover>, SearchError> {
        Search::solutions(self)
    }

    fn for_each(&self, visit: Visitor<'_, Cover>) -> Result<Outcome<Count>, SearchError> {
        Search::for_each(self, visit)
    }

    fn for_each_sample(
        &self,
        count: u64,
        seed: u64,
        visit: Visitor<'_, Cover>,
    ) -> Result<Outcome<Count>, SearchError> {
        Search::for_each_sample(self, count, seed, visit)
    }

    fn count_distinct(&self) -> Result<Outcome<Classes>, SearchError> {
        Search::count_distinct(self)
    }

    fn for_each_class(
        &self,
        visit: Visitor<'_, Class<Cover>>,
    ) -> Result<Outcome<Classes>, SearchError> {
        Search::for_each_class(self, visit)
    }

    fn estimate(&self, sampling: Sampling) -> Result<Outcome<Estimate>, SearchError> {
        Search::estimate(self, sampling)
    }

    #[cfg(feature = "files")]
    fn checkpoint(&self, shard: Shard) -> Result<Outcome<Option<Checkpoint>>, SearchError> {
        Search::checkpoint(self, shard)
    }

    #[cfg(feature = "files")]
    fn resume(
        &self,
        checkpoint: &mut Checkpoint,
        every: Duration,
        save: &mut dyn FnMut(&Checkpoint),
    ) -> Result<Outcome<Count>, SearchError> {
        Search::resume(self, checkpoint, every, save)
    }
}

/// The result of [`Jobs::map_solutions`].
struct Mapped<J, F> {
    jobs: J,
    convert: F,
}

impl<J: Jobs, T, F: Fn(J::Solution) -> T + Sync> Jobs for Mapped<J, F> {
    type Solution = T;

    fn budget_mut(&mut self) -> &mut Budget {
        self.jobs.budget_mut()
    }

    fn solve(&self) -> Result<Outcome<Answer<T>>, SearchError> {
        let outcome = self.jobs.solve()?;
        Ok(outcome.map(|answer| answer.map(&self.convert)))
    }

    fn check(&self) -> Result<Outcome<Verdict<T>>, SearchError> {
        let outcome = self.jobs.check()?;
        Ok(outcome.map(|verdict| verdict.map(&self.convert)))
    }

    fn count(&self) -> Result<Outcome<Count>, SearchError> {
        self.jobs.count()
    }

    fn solutions(&self) -> Result<Solutions<'_, T>, SearchError> {
        Ok(self.jobs.solutions()?.map_solutions(&self.convert))
    }

    fn for_each(&self, visit: Visitor<'_, T>) -> Result<Outcome<Count>, SearchError> {
        self.jobs.for_each(&mut |solution| visit((self.convert)(solution)))
    }

    fn for_each_sample(
        &self,
        count: u64,
        seed: u64,
        visit: Visitor<'_, T>,
    ) -> Result<Outcome<Count>, SearchError> {
        self.jobs.for_each_sample(count, seed, &mut |solution| visit((self.convert)(solution)))
    }

    fn count_distinct(&self) -> Result<Outcome<Classes>, SearchError> {
        self.jobs.count_distinct()
    }

    fn for_each_class(
        &self,
        visit: Visitor<'_, Class<T>>,
    ) -> Result<Outcome<Classes>, SearchError> {
        self.jobs.for_each_class(&mut |class| visit(class.map(&self.convert)))
    }

    fn estimate(&self, sampling: Sampling) -> Result<Outcome<Estimate>, SearchError> {
        self.jobs.estimate(sampling)
    }

    #[cfg(feature = "files")]
    fn checkpoint(&self, shard: Shard) -> Result<Outcome<Option<Checkpoint>>, SearchError> {
        self.jobs.checkpoint(shard)
    }

    #[cfg(feature = "files")]
    fn resume(
        &self,
        checkpoint: &mut Checkpoint,
        every: Duration,
        save: &mut dyn FnMut(&Checkpoint),
    ) -> Result<Outcome<Count>, SearchError> {
        self.jobs.resume(checkpoint, every, save)
    }
}
