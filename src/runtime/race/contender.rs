//! What a search must provide to take part in a race.

use num_bigint::BigUint;

use crate::runtime::{Meter, Sink};

/// A search that goes on a turn at a time.
pub(crate) trait Contender: Send {
    /// What it passes to a sink. A contender that only counts passes nothing.
    type Solution: ToOwned<Owned: Send> + ?Sized;

    /// The name of the engine that its work is reported under.
    fn engine(&self) -> &'static str;

    /// Searches for about this much work, or until the meter halts or `sink` breaks. If it stops
    /// the meter for lack of memory, the race goes on without it.
    fn take_turn(&mut self, work: u64, meter: &mut Meter, sink: &mut Sink<Self::Solution>) -> Turn;

    /// What it has shown so far. A job sets the shares by this.
    fn standing(&self) -> Standing {
        Standing::default()
    }
}

/// How a turn went.
pub(crate) struct Turn {
    pub status: Status,
    /// The work to charge for it. Where the order of solutions depends on the turns, this must
    /// leave out the work of threads that ran ahead.
    pub work: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    /// It wants another turn.
    Unfinished,
    /// It has searched all there is, or found as much as was asked of it.
    Finished,
    /// It cannot help any further, and leaves the race.
    Withdrawn,
}

impl Status {
    pub fn finished_if(is_finished: bool) -> Self {
        if is_finished { Self::Finished } else { Self::Unfinished }
    }
}

impl Turn {
    /// Runs a turn, and charges all the work that the meter counts during it.
    pub fn measured(meter: &mut Meter, search: impl FnOnce(&mut Meter) -> Status) -> Self {
        let start = meter.work;
        let status = search(meter);
        Self { status, work: meter.work - start }
    }
}

/// What a contender has shown so far.
#[derive(Clone, Default)]
pub(crate) struct Standing {
    /// The solutions that it knows to exist.
    pub found: BigUint,
    /// Its guess at the part of its search that is done; 0 if it has no guess.
    pub fraction: f64,
    /// The work that it did before it last started over, which `fraction` does not cover.
    pub discarded_work: u64,
    /// How its cache of subproblems does, if it has one.
    pub cache: Option<CacheStanding>,
}

#[derive(Clone, Copy)]
pub(crate) struct CacheStanding {
    /// The part of all lookups that found an entry.
    pub hit_rate: f64,
    /// The bits that tell subproblems apart, if that is known beforehand.
    pub widest_bits: Option<u32>,
}

impl Standing {
    /// A guess at the work that is left for a contender that has `spent` so much.
    pub fn work_left(&self, spent: u64) -> f64 {
        let fraction = self.fraction.max(f64::EPSILON);
        (spent - self.discarded_work) as f64 * (1.0 - fraction) / fraction
    }

    /// The solutions as a float, which stays finite however many they are.
    pub fn found_roughly(&self) -> f64 {
        /// One more digit of 64 bits still leaves a float finite.
        const LARGEST: f64 = 1e280;
        let mut found = 0.0;
        for digit in self.found.iter_u64_digits().rev() {
            found = (found * u64::MAX as f64 + digit as f64).min(LARGEST);
        }
        found
    }
}

/// A contender of any type, for a race between different ones.
pub(crate) type AnyContender<'a, S> = Box<dyn Contender<Solution = S> + 'a>;

impl<S: ToOwned<Owned: Send> + ?Sized> Contender for AnyContender<'_, S> {
    type Solution = S;

    fn engine(&self) -> &'static str {
        (**self).engine()
    }

    fn take_turn(&mut self, work: u64, meter: &mut Meter, sink: &mut Sink<S>) -> Turn {
        (**self).take_turn(work, meter, sink)
    }

    fn standing(&self) -> Standing {
        (**self).standing()
    }
}
