//! The `restart` engine: looks for a few covers, learns where the dead ends are, and starts over.
//!
//! A tree search that goes wrong near its root may never come back there. This one tries options in
//! a seeded random order and gives up each run after a number of dead ends that follows Luby's
//! sequence. Every dead end adds weight to the item that failed, and the search branches on the item
//! with the fewest ways for its weight, so later runs start where the problem is hard. Runs grow
//! without limit and what is refuted at the root stays so; the search is therefore complete.

use std::sync::Arc;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::known_covers::KnownCovers;
use super::luby::luby;
use super::propagator::{DeadEnd, Propagator, Savepoint, Tables};
use super::walk::{Advance, Walk};
use super::{Kind, Method};
use crate::cover::model::Matrix;
use crate::runtime::{Halted, Meter};

pub(crate) static RESTART: Method = Method {
    set_up_work_per_entry: 15,
    ..Method::new(
        "restart",
        Kind::Walk(|matrix, _, meter| Ok(Box::new(Restart::new(matrix, meter)?))),
        super::propagator::bytes,
    )
};

/// The dead ends of the shortest run. Fewer do not get past the easy part of a packing.
const DEAD_ENDS_PER_RUN: u64 = 256;
/// Each dead end counts this much more than the one before, so a weight halves in about a short run.
const BUMP_GROWTH: f32 = 1.003;
/// All weights are divided by this once the bump passes it.
const LARGEST_BUMP: f32 = 1e12;
const WORK_PER_NODE: usize = 30;
/// A later run must know every cover that was met, so past this many the run goes on to its end.
const MOST_KNOWN_COVERS: usize = 16;

/// An option that was taken although it was not forced.
struct Choice {
    /// The position before the option was taken.
    before: Savepoint,
    option: u32,
}

pub(crate) struct Restart {
    position: Propagator,
    choices: Vec<Choice>,
    /// Whether the last choice is to be undone before the search goes on.
    must_backtrack: bool,
    /// Per primary item, its dead ends, of which the latest count most.
    weights: Vec<f32>,
    inverse_weights: Vec<f32>,
    bump: f32,
    runs: u64,
    dead_ends_left: u64,
    known: KnownCovers,
    rng: ChaCha8Rng,
    options: Vec<u32>,
}

impl Restart {
    pub fn new(matrix: &Matrix, meter: &mut Meter) -> Result<Self, Halted> {
        let tables = Arc::new(Tables::new(matrix, 0..matrix.primaries, meter)?);
        let mut position = Propagator::new(&tables);
        let must_backtrack = position.propagate().is_err();
        Ok(Self {
            position,
            choices: Vec::new(),
            must_backtrack,
            weights: vec![1.0; matrix.primaries],
            inverse_weights: vec![1.0; matrix.primaries],
            bump: 1.0,
            runs: 1,
            dead_ends_left: DEAD_ENDS_PER_RUN,
            known: KnownCovers::default(),
            rng: ChaCha8Rng::seed_from_u64(0),
            options: Vec::new(),
        })
    }

    /// An option to branch on, or `None` at a cover to which nothing can be added.
    fn choose(&mut self, meter: &mut Meter) -> Option<u32> {
        let inverse_weights = &self.inverse_weights;
        // Positive floats are in the order of their bits.
        let rank =
            |item: usize, spare: u32| ((spare as f32 + 1.0) * inverse_weights[item]).to_bits();
        let Some(item) = self.position.best_needy(0, rank) else {
            return self.position.first_live();
        };
        self.options.clear();
        self.options.extend(self.position.live_options_of(item));
        // Where the item is then full, the removal of its options pays for this list.
        let (_, room) = self.position.need_and_room(item);
        if room > 1 {
            meter.work += self.options.len().saturating_sub(WORK_PER_NODE) as u64;
        }
        let index = self.rng.random_range(0..self.options.len() as u32);
        Some(self.options[index as usize])
    }

    fn propagate(&mut self) {
        let result = self.position.propagate();
        self.must_backtrack = result.is_err();
        if let Err(DeadEnd(item)) = result {
            self.note_dead_end(item);
        }
    }

    /// Counts a dead end against the run, and adds weight to the item that failed.
    fn note_dead_end(&mut self, item: usize) {
        self.dead_ends_left = self.dead_ends_left.saturating_sub(1);
        self.weights[item] += self.bump;
        self.inverse_weights[item] = 1.0 / self.weights[item];
        self.bump *= BUMP_GROWTH;
        if self.bump > LARGEST_BUMP {
            self.bump /= LARGEST_BUMP;
            for (weight, inverse) in self.weights.iter_mut().zip(&mut self.inverse_weights) {
                *weight = (*weight / LARGEST_BUMP).max(1.0 / LARGEST_BUMP);
                *inverse = 1.0 / *weight;
            }
        }
    }

    fn go_back_to(&mut self, savepoint: Savepoint) {
        self.position.restore(savepoint);
        self.known.went_back_to(&self.position);
    }

    fn start_over(&mut self) {
        if let Some(first) = self.choices.first() {
            self.go_back_to(first.before);
            self.choices.clear();
        }
        self.runs += 1;
        self.dead_ends_left = DEAD_ENDS_PER_RUN * luby(self.runs);
    }

    fn may_start_over(&self) -> bool {
        self.known.len() < MOST_KNOWN_COVERS
    }

    /// Remembers the present cover for later runs. Returns whether no earlier run has met it.
    fn record_cover(&mut self) -> bool {
        let is_new = !self.known.contains(&self.position);
        if is_new && self.may_start_over() {
            self.known.insert(&self.position);
        }
        is_new
    }
}

impl Walk for Restart {
    fn advance(&mut self, meter: &mut Meter) -> Advance {
        loop {
            if self.must_backtrack && self.choices.is_empty() {
                return Advance::Exhausted;
            }
            let work = WORK_PER_NODE + self.position.take_work();
            if meter.busy(work).is_err() || !meter.tick() {
                return Advance::Paused;
            }
            if self.must_backtrack
                && let Some(Choice { before, option }) = self.choices.pop()
            {
                self.go_back_to(before);
                self.position.exclude(option);
            } else if self.dead_ends_left == 0 && self.may_start_over() {
                self.start_over();
            } else if let Some(option) = self.choose(meter) {
                meter.stats.guesses += 1;
                let before = self.position.save();
                self.choices.push(Choice { before, option });
                self.position.take(option);
            } else {
                self.must_backtrack = true;
                let is_new = self.record_cover();
                if is_new {
                    return Advance::Solution;
                }
                continue;
            }
            self.propagate();
        }
    }

    fn solution(&self, options: &mut Vec<u32>) {
        options.extend(self.position.taken());
    }
}
