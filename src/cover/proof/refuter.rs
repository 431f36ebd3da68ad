//! What a method of proof is given, and what it must provide.

use super::log::Log;
use crate::cover::formats::opb::{Formula, Id};
use crate::cover::model::Matrix;
use crate::runtime::{Halted, Meter};

/// A formula that is to be refuted.
///
/// It has the constraints of the matrix, and further ones that every cover breaks: either a line against each
/// cover, or the demand for a cover that is cheaper than the cheapest. So a cover is a dead end like any other.
pub(super) struct Task<'a> {
    pub matrix: &'a Matrix,
    pub formula: &'a Formula,
    pub goal: Goal,
    /// The proof so far.
    pub opening: Log,
}

pub(super) enum Goal {
    /// There are just so many covers.
    Count(usize),
    Optimum(Optimum),
}

/// No cover costs less than `best`.
pub(super) struct Optimum {
    /// For each option. Like `best` they are divided by their greatest common divisor.
    pub costs: Vec<i128>,
    pub best: i128,
    /// The inequality which says that the cost is at most `best - 1`.
    pub demand: Id,
}

/// Why a [`Refuter`] returned.
pub(super) enum Progress {
    /// It has met the cover with these options, and will not meet it again.
    Cover(Vec<u32>),
    /// The log has reached a contradiction.
    Refuted,
    /// The method cannot refute this formula.
    GaveUp,
    /// The meter has refused a node. It can go on later.
    Paused,
}

/// A search that writes down why each of its branches fails. It takes the same steps whether or not the log
/// is silent.
pub(super) trait Refuter: Send {
    fn advance(&mut self, log: &mut Log, meter: &mut Meter) -> Result<Progress, Halted>;
}

/// Sets a refuter up, which may keep this many bytes beside its tables.
pub(super) type Open =
    for<'a> fn(&'a Task<'a>, usize, &mut Meter) -> Result<Box<dyn Refuter + 'a>, Halted>;
