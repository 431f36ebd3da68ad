//! Uniform samples, from any way to number the solutions.
//!
//! Each sample is the solution at a random *rank*. Ranks are taken a batch at a time and in order, so
//! that one pass over a search finds many, and the samples are then passed on as they were drawn.

use std::ops::ControlFlow;

use num_bigint::BigUint;
use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

use super::{Budget, Count, Halt, MIB, Meter, Outcome, SearchError, Stop, Visit};

/// What a batch may hold: less than the memory that a search has even at a limit of 0.
const BATCH_BYTES: usize = 12 * MIB;
/// Roughly what a rank takes beside its solution: its digits, its turn and the vectors' headers.
const BYTES_PER_RANK: usize = 128;

/// A request for samples, and what is known of the number of solutions.
pub(crate) struct Draws {
    wanted: u64,
    seed: u64,
    pub total: BigUint,
}

impl Draws {
    /// Lets `draw` pass samples to a caller's `visit`, for whom breaking off is a cancellation. The
    /// outcome is the number of solutions that they were drawn from.
    pub fn make<S>(
        wanted: u64,
        seed: u64,
        budget: &Budget,
        mut visit: impl FnMut(S) -> ControlFlow<()>,
        draw: impl FnOnce(&mut Self, &mut Meter, &mut Visit<S>) -> Result<(), Halt>,
    ) -> Result<Outcome<Count>, SearchError> {
        let mut draws = Self { wanted, seed, total: BigUint::ZERO };
        let mut meter = Meter::start(budget);
        // A watched count is cut up in another way, and another engine might win it.
        let drawn = meter.hiding_progress(|meter| draw(&mut draws, meter, &mut visit));
        meter.or_unknown(drawn, ())?;
        Ok(Count::settle(meter.outcome(draws.total), None))
    }

    /// Keeps all the samples that `draw` passes on.
    pub fn collect<S>(
        draw: impl FnOnce(&mut Visit<S>) -> Result<Outcome<Count>, SearchError>,
    ) -> Result<Outcome<Vec<S>>, SearchError> {
        let mut samples = Vec::new();
        let outcome = draw(&mut |sample| {
            samples.push(sample);
            ControlFlow::Continue(())
        })?;
        Ok(outcome.map(|_| samples))
    }

    /// Notes the result of the count, and says whether there is anything to draw from.
    pub fn set_total(&mut self, total: BigUint, meter: &Meter) -> bool {
        self.total = total;
        meter.stop.is_none() && self.total != BigUint::ZERO
    }

    /// How many solutions of this size to ask for at once, where each batch costs a whole pass.
    pub fn batch_for(solution_bytes: usize) -> usize {
        (BATCH_BYTES / (solution_bytes + BYTES_PER_RANK)).max(1)
    }

    /// `at` finds the solutions at some ascending ranks. `visit` is given each, and more randomness.
    pub fn run<T>(
        &self,
        batch: usize,
        meter: &mut Meter,
        mut at: impl FnMut(&[BigUint], &mut Meter) -> Result<Vec<T>, Halt>,
        mut visit: impl FnMut(T, &mut ChaCha8Rng) -> ControlFlow<()>,
    ) -> Result<(), Halt> {
        // Two streams, so that a sample does not depend on how many follow it.
        let mut of_ranks = ChaCha8Rng::seed_from_u64(self.seed);
        let mut of_visits = ChaCha8Rng::seed_from_u64(self.seed);
        of_visits.set_stream(1);
        let mut left = self.wanted;
        while left > 0 {
            let size = left.min(batch as u64) as usize;
            let mut drawn =
                Vec::from_iter((0..size).map(|turn| (below(&self.total, &mut of_ranks), turn)));
            drawn.sort_unstable();
            let (ranks, turns): (Vec<_>, Vec<_>) = drawn.into_iter().unzip();
            let mut found = Vec::from_iter(turns.into_iter().zip(at(&ranks, meter)?));
            if found.len() < size {
                return Err(Halt::Stopped);
            }
            found.sort_unstable_by_key(|&(turn, _)| turn);
            for (_, solution) in found {
                if !meter.tick() {
                    return Err(Halt::Stopped);
                }
                if visit(solution, &mut of_visits).is_break() {
                    meter.stop = Some(Stop::Cancelled);
                    return Err(Halt::Stopped);
                }
            }
            left -= size as u64;
        }
        Ok(())
    }
}

/// Every number below the bound is equally likely.
fn below(bound: &BigUint, rng: &mut ChaCha8Rng) -> BigUint {
    let words = bound.bits().div_ceil(32);
    loop {
        let number = BigUint::new((0..words).map(|_| rng.next_u32()).collect());
        let number = number >> (32 * words - bound.bits());
        if number < *bound {
            return number;
        }
    }
}

/// Picks the solutions at some ascending ranks out of a listing.
pub(crate) struct Picker<T> {
    /// The last is the next.
    ranks: Vec<u128>,
    passed: u128,
    pub picked: Vec<T>,
}

impl<T> Picker<T> {
    pub fn new(ranks: &[BigUint]) -> Self {
        let small = |rank| u128::try_from(rank).expect("no listing is that long");
        Self { ranks: ranks.iter().rev().map(small).collect(), passed: 0, picked: Vec::new() }
    }

    pub fn is_done(&self) -> bool {
        self.ranks.is_empty()
    }

    /// Passes a solution that has `weight` ranks. Breaks once all are picked.
    pub fn pass(&mut self, weight: u64, solution: impl Fn() -> T) -> ControlFlow<()> {
        self.passed += u128::from(weight);
        while self.ranks.pop_if(|rank| *rank < self.passed).is_some() {
            self.picked.push(solution());
        }
        if self.is_done() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
