//! Solutions on demand.

use std::fmt;
use std::ops::ControlFlow;

use super::budget::Budget;
use super::error::{Halt, SearchError};
use super::meter::Meter;
use super::outcome::{Count, Outcome, Stats};
use super::stop::Stop;

/// Searches on to the next solution. `None` at the end, or if the meter stops it.
pub(crate) type Source<'a, S> = Box<dyn FnMut(&mut Meter) -> Option<S> + Send + 'a>;

/// An iterator that searches only as far as it is asked to, on the calling thread.
///
/// When it ends, [`stopped`](Self::stopped) tells a full list from a budget that ran out.
pub struct Solutions<'a, S> {
    /// `None` once there is nothing more to find.
    source: Option<Source<'a, S>>,
    meter: Meter,
    wanted: u64,
}

impl<'a, S> Solutions<'a, S> {
    /// `open` sets the search up, and gives `None` if that already shows that there is no solution.
    pub(crate) fn open(
        budget: &Budget,
        open: impl FnOnce(&mut Meter) -> Result<Option<Source<'a, S>>, Halt>,
    ) -> Result<Self, SearchError> {
        let mut meter = Meter::start(budget);
        let opened = open(&mut meter);
        let source = meter.or_unknown(opened, None)?;
        Ok(Self { source, meter, wanted: budget.most_solutions() })
    }

    /// Why the search ended early, if it has.
    pub fn stopped(&self) -> Option<Stop> {
        self.meter.stop
    }

    /// What the search has cost so far.
    pub fn stats(&self) -> Stats {
        self.meter.report()
    }

    /// Converts each solution. Unlike [`Iterator::map`], this keeps [`stopped`](Self::stopped) and
    /// [`stats`](Self::stats).
    pub fn map_solutions<T>(self, convert: impl Fn(S) -> T + Send + 'a) -> Solutions<'a, T>
    where
        S: 'a,
    {
        let source = self.source.map(|mut unconverted| -> Source<'a, T> {
            Box::new(move |meter| unconverted(meter).map(&convert))
        });
        Solutions { source, meter: self.meter, wanted: self.wanted }
    }
}

impl<S> Iterator for Solutions<'_, S> {
    type Item = S;

    fn next(&mut self) -> Option<S> {
        let source = self.source.as_mut()?;
        if self.wanted == 0 {
            self.meter.halt(Stop::Solutions);
        } else if let Some(solution) = source(&mut self.meter) {
            self.wanted -= 1;
            return Some(solution);
        }
        self.source = None;
        None
    }
}

impl<S> fmt::Debug for Solutions<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").field("stopped", &self.stopped()).finish_non_exhaustive()
    }
}

/// Receives each solution, and says whether to go on.
pub(crate) type Visit<'a, S> = dyn FnMut(S) -> ControlFlow<()> + 'a;

/// Is shown each solution, and says whether to go on.
pub(crate) type Sink<'a, S> = dyn FnMut(&S) -> ControlFlow<()> + 'a;

/// Counts what `list` passes on to a caller's `visit`, for whom breaking off is a cancellation.
pub(crate) fn visit_and_count<S>(
    budget: &Budget,
    mut visit: impl FnMut(S) -> ControlFlow<()>,
    list: impl FnOnce(&mut Meter, &mut Visit<S>) -> Result<(), Halt>,
) -> Result<Outcome<Count>, SearchError> {
    let mut meter = Meter::start(budget);
    let mut found = 0u64;
    let mut flow = ControlFlow::Continue(());
    let listed = list(&mut meter, &mut |solution| {
        found += 1;
        flow = visit(solution);
        flow
    });
    meter.or_unknown(listed, ())?;
    if flow.is_break() {
        meter.stop = Some(Stop::Cancelled);
    }
    Ok(Count::settle(meter.outcome(found.into()), budget.solutions))
}
