//! What an engine that counts must provide.

use num_bigint::BigUint;

use super::walk::{Advance, Move, Walk};
use crate::runtime::{Halted, Meter};

/// A count that can be suspended at any node.
pub(crate) trait Counter: Send {
    /// Counts on. Returns `true` at the end or at its limit, and `false` if the meter pauses it.
    fn run(&mut self, meter: &mut Meter) -> bool;

    /// The covers that are known to exist: all of them once it is done, up to the limit at least.
    fn found(&self) -> BigUint;

    /// The way to the node at which it has paused, if that and what follows it hold just the covers
    /// that are not yet found.
    fn trail(&self) -> Option<Vec<Move>>;
}

/// The covers in some fixed order.
pub(crate) trait Ranking {
    /// The options of the cover that has this many before it. There must be one.
    fn cover_at(&mut self, rank: BigUint, meter: &mut Meter) -> Result<Vec<u32>, Halted>;
}

/// Counts the solutions of a walk one by one.
pub(crate) struct Enumerator {
    pub walk: Box<dyn Walk>,
    pub found: u64,
    pub limit: u64,
}

impl Counter for Enumerator {
    fn run(&mut self, meter: &mut Meter) -> bool {
        self.walk.count(&mut self.found, self.limit, meter) != Advance::Paused
    }

    fn found(&self) -> BigUint {
        self.found.into()
    }

    fn trail(&self) -> Option<Vec<Move>> {
        self.walk.trail()
    }
}
