//! What an engine that lists solutions must provide.

use crate::runtime::{Meter, Source};

/// Why a [`Walk`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Advance {
    Solution,
    /// There are no more solutions.
    Exhausted,
    /// The meter refused a node. The walk can go on later from the same place.
    Paused,
}

/// One decision on the way from the root of a search to where it stands.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Move {
    /// The covers with this option have all been met.
    Exclude(u32),
    /// The option is in the cover, and `left` branches that lack it are still to come.
    Take { option: u32, left: u32 },
}

impl Move {
    pub fn option(self) -> u32 {
        let (Self::Exclude(option) | Self::Take { option, .. }) = self;
        option
    }
}

/// A search that can be suspended at any node. It meets each solution once, in a fixed order.
pub(crate) trait Walk: Send {
    fn advance(&mut self, meter: &mut Meter) -> Advance;

    /// Appends the options of the solution that `advance` just reported, in any order.
    fn solution(&self, options: &mut Vec<u32>);

    /// The way to the node at which the walk has just paused, if it walks a tree of options.
    fn trail(&self) -> Option<Vec<Move>> {
        None
    }

    /// Adds further solutions to `found`. Returns `Solution` once that is `limit` or more.
    fn count(&mut self, found: &mut u64, limit: u64, meter: &mut Meter) -> Advance {
        while *found < limit {
            match self.advance(meter) {
                Advance::Solution => *found += 1,
                end => return end,
            }
        }
        Advance::Solution
    }
}

impl dyn Walk {
    /// The options of the solution that `advance` just reported, in any order.
    pub fn options(&self) -> Vec<u32> {
        let mut options = Vec::new();
        self.solution(&mut options);
        options
    }

    /// The walk as a source of whatever `decode` makes of each cover's options.
    pub fn decoded<'a, S>(
        mut self: Box<Self>,
        decode: impl Fn(&[u32]) -> S + Send + 'a,
    ) -> Source<'a, S> {
        let mut options = Vec::new();
        Box::new(move |meter| {
            if self.advance(meter) != Advance::Solution {
                return None;
            }
            options.clear();
            self.solution(&mut options);
            Some(decode(&options))
        })
    }
}
