//! A problem with what a file can say beyond it: negative costs, and warnings about the text.

use crate::cover::model::{Cheapest, Cover, Problem};
use crate::text::ParseError;

/// An exact cover as a file states it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CoverFile {
    /// The problem. Its options are numbered as the file lists them.
    pub problem: Problem,
    /// The line on which it starts, from 1.
    pub line: u64,
    /// What is allowed but probably not meant, such as an option without a primary item.
    pub warnings: Vec<ParseError>,
    /// By how much every cover costs more in `problem` than in the file. It is 0 unless the file has
    /// a negative cost.
    pub surcharge: u128,
    /// The cost of each option as it was read, or empty if none was negative.
    pub(super) signed_costs: Vec<i128>,
}

impl CoverFile {
    /// A file that starts on `line`, and has no warnings and no negative costs.
    pub(crate) fn new(problem: Problem, line: u64) -> Self {
        Self { problem, line, warnings: Vec::new(), surcharge: 0, signed_costs: Vec::new() }
    }

    /// This file with a problem whose options have the same numbers and costs.
    pub(crate) fn with_problem(&self, problem: Problem) -> Self {
        Self {
            problem,
            line: self.line,
            warnings: self.warnings.clone(),
            surcharge: self.surcharge,
            signed_costs: self.signed_costs.clone(),
        }
    }

    /// What a cover of the problem costs in the file's own terms.
    pub fn cost_of(&self, cover: &Cover) -> i128 {
        self.without_surcharge(cover.cost())
    }

    /// The [`bound`](Cheapest::bound) of a search of the problem in the file's own terms.
    pub fn bound_of(&self, cheapest: &Cheapest) -> Option<i128> {
        cheapest.bound.map(|bound| self.without_surcharge(bound))
    }

    fn without_surcharge(&self, cost: u128) -> i128 {
        cost.wrapping_sub(self.surcharge).cast_signed()
    }
}
