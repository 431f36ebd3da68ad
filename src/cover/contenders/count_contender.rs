//! Whatever takes part in a count.

use super::counting::Counting;
use super::probing::Probing;
use super::roster::{Member, Roster};
use crate::runtime::race::{Contender, Standing, Turn};
use crate::runtime::{Meter, Sink};

pub(crate) enum CountContender<'a> {
    Counting(Box<Counting<'a>>),
    /// It finishes only if the count is 0.
    Refuting(Probing<'a>),
}

impl<'a> CountContender<'a> {
    /// A member's count of the whole problem, up to `limit` covers.
    pub fn new(roster: &Roster<'a>, member: Member, limit: Option<u64>) -> Self {
        if member.method.is_probe() {
            Self::Refuting(Probing::new(roster, member.method, u64::MAX))
        } else {
            Self::Counting(Box::new(roster.counting(member, limit)))
        }
    }
}

impl Contender for CountContender<'_> {
    type Solution = [u32];

    fn engine(&self) -> &'static str {
        match self {
            Self::Counting(counting) => counting.engine(),
            Self::Refuting(probing) => probing.engine(),
        }
    }

    fn take_turn(&mut self, work: u64, meter: &mut Meter, sink: &mut Sink<[u32]>) -> Turn {
        match self {
            Self::Counting(counting) => counting.take_turn(work, meter, sink),
            Self::Refuting(probing) => probing.take_turn(work, meter, sink),
        }
    }

    fn standing(&self) -> Standing {
        match self {
            Self::Counting(counting) => counting.standing(),
            Self::Refuting(probing) => probing.standing(),
        }
    }
}
