//! Solutions on demand.

use std::fmt;
use std::ops::ControlFlow;

use super::{Budget, Count, Meter, Outcome, SearchError, Stats, Stop};
use crate::cover::engines::walk::{Advance, Walk};

/// Turns the options that an engine chose into a solution.
type Decode<'a, S> = Box<dyn Fn(&[u32]) -> S + Send + 'a>;

/// An iterator that searches only as far as it is asked to, on the calling thread.
///
/// When it ends, [`stopped`](Self::stopped) tells a full list from a budget that ran out.
pub struct Solutions<'a, S> {
    /// `None` once there is nothing more to find.
    source: Option<(Box<dyn Walk>, Decode<'a, S>)>,
    meter: Meter,
    wanted: u64,
    options: Vec<u32>,
}

impl<'a, S> Solutions<'a, S> {
    pub(crate) fn new(
        walk: Box<dyn Walk>,
        meter: Meter,
        budget: &Budget,
        decode: impl Fn(&[u32]) -> S + Send + 'a,
    ) -> Self {
        let wanted = budget.most_solutions();
        Self { source: Some((walk, Box::new(decode))), wanted, ..Self::none(meter) }
    }

    pub(crate) fn none(meter: Meter) -> Self {
        Self { source: None, meter, wanted: 0, options: Vec::new() }
    }

    /// Why the search ended early, if it has.
    pub fn stopped(&self) -> Option<Stop> {
        self.meter.stop
    }

    /// What the search has cost so far.
    pub fn stats(&self) -> Stats {
        self.meter.report()
    }
}

impl<S> Iterator for Solutions<'_, S> {
    type Item = S;

    fn next(&mut self) -> Option<S> {
        let (walk, decode) = self.source.as_mut()?;
        if self.wanted == 0 {
            self.meter.stop = Some(Stop::Solutions);
        } else if walk.advance(&mut self.meter) == Advance::Solution {
            self.wanted -= 1;
            self.options.clear();
            walk.solution(&mut self.options);
            return Some(decode(&self.options));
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

/// Counts what `list` passes on to a caller's `visit`, for whom breaking off is a cancellation.
pub(crate) fn visit_and_count<S>(
    budget: &Budget,
    mut visit: impl FnMut(S) -> ControlFlow<()>,
    list: impl FnOnce(&mut Meter, &mut Visit<S>) -> Result<(), SearchError>,
) -> Result<Outcome<Count>, SearchError> {
    let mut meter = Meter::start(budget);
    let (mut found, mut flow) = (0u64, ControlFlow::Continue(()));
    list(&mut meter, &mut |solution| {
        found += 1;
        flow = visit(solution);
        flow
    })?;
    if flow.is_break() {
        meter.stop = Some(Stop::Cancelled);
    }
    Ok(Count::settle(meter.outcome(found.into()), budget.solutions))
}
