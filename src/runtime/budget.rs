//! How far a search may go, and how to stop it from outside.

use std::num::NonZeroU64;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::{Progress, Stats};

/// Limits on one search. The default has none.
///
/// ```
/// use quadrille::{Budget, Count, sudoku::{Puzzle, Solver}};
///
/// let empty: Puzzle = ".".repeat(81).parse()?;
/// let solver = Solver::new().budget(Budget::new().solutions(1000));
/// assert_eq!(solver.count(&empty)?.value, Count::AtLeast(1000u32.into()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Budget {
    pub(crate) solutions: Option<u64>,
    pub(crate) nodes: Option<u64>,
    pub(crate) time: Option<Duration>,
    pub(crate) cancel: Option<Cancel>,
    pub(crate) progress: Option<Progress>,
    pub(crate) shortening: Option<NonZeroU64>,
}

impl Budget {
    /// A budget without limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops a count or a listing at this many solutions. Solving and checking ignore it.
    #[must_use]
    pub fn solutions(mut self, most: u64) -> Self {
        self.solutions = Some(most);
        self
    }

    /// Stops after this many nodes of the search tree, over all threads.
    #[must_use]
    pub fn nodes(mut self, most: u64) -> Self {
        self.nodes = Some(most);
        self
    }

    /// Stops this long after the search starts.
    #[must_use]
    pub fn time(mut self, most: Duration) -> Self {
        self.time = Some(most);
        self
    }

    /// Stops when the handle is cancelled.
    #[must_use]
    pub fn cancel(mut self, handle: &Cancel) -> Self {
        self.cancel = Some(handle.clone());
        self
    }

    /// Has a count report to the handle as it goes.
    #[must_use]
    pub fn watch(mut self, handle: &Progress) -> Self {
        self.progress = Some(handle.clone());
        self
    }

    /// Divides the lengths of rounds, turns and stretches, so that a problem that is small enough for
    /// an oracle passes through hand-overs, restarts and splits. This is for tests, and only slows
    /// a search down.
    #[doc(hidden)]
    #[must_use]
    pub fn shorten_turns(mut self, divisor: u64) -> Self {
        self.shortening = NonZeroU64::new(divisor);
        self
    }

    /// What is left of its nodes and its time after a search that cost this much, for a job that
    /// takes several calls.
    #[must_use]
    pub fn after(mut self, spent: &Stats) -> Self {
        self.nodes = self.nodes.map(|nodes| nodes.saturating_sub(spent.nodes));
        self.time = self.time.map(|time| time.saturating_sub(spent.setup + spent.search));
        self
    }

    /// Whether its nodes or its time can run out.
    #[inline]
    pub(crate) fn is_limited(&self) -> bool {
        self.nodes.is_some() || self.time.is_some()
    }

    #[inline]
    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(Cancel::is_cancelled)
    }

    pub(crate) fn most_solutions(&self) -> u64 {
        self.solutions.unwrap_or(u64::MAX)
    }
}

/// A handle that stops searches from another thread. Clones share one flag.
///
/// ```
/// use quadrille::{Budget, Cancel, Stop, sudoku::{Puzzle, Solver}};
///
/// let cancel = Cancel::new();
/// let solver = Solver::new().budget(Budget::new().cancel(&cancel));
/// cancel.cancel();
/// let empty: Puzzle = ".".repeat(81).parse()?;
/// assert_eq!(solver.count(&empty)?.stopped, Some(Stop::Cancelled));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A handle that is not cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops every search that holds this handle, now or later.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) was called.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// Wraps a flag that something else sets, such as a signal handler.
impl From<Arc<AtomicBool>> for Cancel {
    fn from(flag: Arc<AtomicBool>) -> Self {
        Self(flag)
    }
}
