//! What a prover needs of a problem, of whichever kind.

use std::fmt::Display;

use crate::cover::formats::opb::Statement;
use crate::cover::interface::Jobs;
use crate::cover::model::{Cover, Problem};
use crate::cover::search::Search;
use crate::runtime::{Halt, Meter, Settings};

pub(crate) trait Subject {
    type Solution;

    /// The usual, fast search, which finds what is to be claimed.
    fn search(&self, settings: &Settings) -> Box<dyn Jobs<Solution = Self::Solution> + '_>;

    /// The raw matrix, which has one cover for each solution.
    fn encode(&self, meter: &mut Meter) -> Result<Encoding<'_, Self::Solution>, Halt>;
}

/// Turns the options of a cover into a solution.
pub(crate) type Decode<'a, S> = Box<dyn Fn(&[u32]) -> S + 'a>;

pub(crate) struct Encoding<'a, S> {
    pub statement: Statement<'a>,
    pub decode: Decode<'a, S>,
}

impl<I: Display, L> Subject for Problem<I, L> {
    type Solution = Cover;

    fn search(&self, settings: &Settings) -> Box<dyn Jobs<Solution = Cover> + '_> {
        Box::new(Search::new(&self.matrix, &self.costs, settings.clone()))
    }

    fn encode(&self, _: &mut Meter) -> Result<Encoding<'_, Cover>, Halt> {
        let decode = Box::new(|options: &[u32]| Cover::new(options, &self.costs));
        Ok(Encoding { statement: self.statement(), decode })
    }
}
