//! What an engine that lists solutions must provide.

use super::meter::Meter;

/// Why a [`Walk`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Solution,
    /// There are no more solutions.
    Exhausted,
    /// The meter refused a node. The walk can go on later from the same place.
    Paused,
}

/// A search that can be suspended at any node. It meets each solution once, in a fixed order.
pub(crate) trait Walk: Send {
    fn advance(&mut self, meter: &mut Meter) -> Step;

    /// Appends the options of the solution that `advance` just reported, in any order.
    fn solution(&self, options: &mut Vec<u32>);

    /// Adds further solutions to `found`. Returns `Solution` once that is `limit` or more.
    fn count(&mut self, found: &mut u64, limit: u64, meter: &mut Meter) -> Step {
        while *found < limit {
            match self.advance(meter) {
                Step::Solution => *found += 1,
                end => return end,
            }
        }
        Step::Solution
    }
}
