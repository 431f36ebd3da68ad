//! Passes each solution on once, where several searches, or several runs of one, may meet it.

use std::hash::Hash;
use std::ops::ControlFlow;

use foldhash::HashSet;

use super::Sink;

/// A solution that can be told from others.
pub(crate) trait Keyed {
    type Key: Hash + Eq;

    /// Equal for equal solutions, whichever engine has met them.
    fn key(&self) -> Self::Key;
}

/// The options of a cover, which engines give in any order.
impl Keyed for [u32] {
    type Key = Vec<u32>;

    fn key(&self) -> Vec<u32> {
        let mut options = self.to_vec();
        options.sort_unstable();
        options
    }
}

/// Whether a solution may be met again, and so has to be remembered.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Repeat {
    Possible,
    Impossible,
}

pub(crate) struct RepeatFilter<S: Keyed + ?Sized> {
    remembered: HashSet<S::Key>,
    passed: u64,
    /// How many solutions there are to pass on, at the most.
    most: u64,
}

impl<S: Keyed + ?Sized> RepeatFilter<S> {
    pub fn new(most: u64) -> Self {
        Self { remembered: HashSet::default(), passed: 0, most }
    }

    /// How many different solutions it has let through.
    pub fn passed(&self) -> u64 {
        self.passed
    }

    /// Whether it has let through all that are wanted.
    pub fn is_complete(&self) -> bool {
        self.passed >= self.most
    }

    /// Notes that there are no more than this many solutions.
    pub fn limit_to(&mut self, total: u64) {
        self.most = self.most.min(total);
    }

    /// Whether any solution could be a repeat. If not, a caller need not even build it.
    pub fn remembers_any(&self) -> bool {
        !self.remembered.is_empty()
    }

    /// Frees the remembered solutions, once none of them can be met again.
    pub fn forget_all(&mut self) {
        self.remembered.clear();
    }

    pub fn is_repeat(&self, solution: &S) -> bool {
        self.remembers_any() && self.remembered.contains(&solution.key())
    }

    /// Counts the solution and returns `true`, unless it is a repeat.
    pub fn admit(&mut self, solution: &S, repeat: Repeat) -> bool {
        let is_last = self.passed + 1 >= self.most;
        let is_new = if repeat == Repeat::Possible && !is_last {
            self.remembered.insert(solution.key())
        } else {
            !self.is_repeat(solution)
        };
        if is_new {
            self.passed += 1;
        }
        is_new
    }

    /// Passes the solution to `sink`, unless it is a repeat. Breaks if `sink` does, or if no more
    /// solutions are wanted.
    pub fn pass(&mut self, solution: &S, repeat: Repeat, sink: &mut Sink<S>) -> ControlFlow<()> {
        if self.admit(solution, repeat) {
            sink(solution)?;
        }
        if self.is_complete() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
