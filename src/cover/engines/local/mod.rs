//! The `local` method: a local search for a cover, or for a cheaper one.
//!
//! It keeps a set of options that need not be a cover. Each step picks an item that the set violates,
//! and flips the option of that item which lowers the [penalty](assignment) most. If none lowers it,
//! the violated items become more urgent. That needs no dead ends, so it suits problems with many
//! covers and little propagation, such as designs with large multiplicities and set covering. It can
//! never show that there is no cover.

mod assignment;
mod indexed_set;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::probe::{Finding, Probe};
use super::{Kind, Method};
use crate::cover::model::{Matrix, Size};
use crate::runtime::{Halted, Meter};
use assignment::Assignment;

pub(crate) static LOCAL: Method = Method {
    set_up_work_per_entry: 15,
    ..Method::new(
        "local",
        Kind::Finder(|matrix, meter| Ok(Box::new(LocalSearch::new(matrix, meter)?))),
        bytes,
    )
};

/// A step compares at most this many options, from a random place on. On designs, 128 take ten times as long.
const MOST_CANDIDATES: usize = 1024;
/// The steps of the first phase, for each item. Each phase is a quarter longer than the last, and
/// starts with all items equally urgent.
const FIRST_PHASE_STEPS_PER_ITEM: u64 = 200;
/// An option that is flipped stays so for one step, which suits designs. In one phase of several it stays
/// for up to this many, which suits looser problems.
const LONGEST_TENURE: u64 = 5;
const PHASES_PER_LONG_TENURE: u64 = 4;
const WORK_PER_STEP: usize = 40;
/// Every option counts as dearer by this part of the mean cost, so that none is free.
const LEAST_PART_OF_MEAN_COST: f32 = 1.0 / 16.0;

fn bytes(size: Size) -> usize {
    size.bytes(if size.colour_pairs > 0 { 96 } else { 32 }, 64, 128)
}

pub(crate) struct LocalSearch {
    assignment: Assignment,
    /// For each option, the step from which it may be flipped again.
    free_from: Vec<u64>,
    step: u64,
    phase: Phase,
    /// Whether the present set is a cover that has been reported.
    is_reported: bool,
    covers_found: usize,
    costs: Option<Costs>,
    rng: ChaCha8Rng,
}

struct Phase {
    number: u64,
    steps: u64,
    end: u64,
}

/// What a search for cheaper covers keeps.
struct Costs {
    of_option: Vec<u64>,
    /// For each option, about its cost in parts of the mean cost.
    relative: Vec<f32>,
    total: u128,
    /// Only a set that costs less than this is of use.
    cutoff: u128,
}

/// An option that a step may flip. The least is the best.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Candidate {
    score: f32,
    free_from: u64,
    option: u32,
}

impl LocalSearch {
    pub fn new(matrix: &Matrix, meter: &mut Meter) -> Result<Self, Halted> {
        let steps = FIRST_PHASE_STEPS_PER_ITEM * (matrix.items as u64 + 1);
        Ok(Self {
            assignment: Assignment::new(matrix, meter)?,
            free_from: vec![0; matrix.options()],
            step: 0,
            phase: Phase { number: 1, steps, end: steps },
            is_reported: false,
            covers_found: 0,
            costs: None,
            rng: ChaCha8Rng::seed_from_u64(0),
        })
    }

    /// A search that prefers cheap options, and starts from this cover.
    pub fn by_cost(matrix: &Matrix, start: &[u32], meter: &mut Meter) -> Result<Self, Halted> {
        let mut search = Self::new(matrix, meter)?;
        let of_option = Vec::from_iter((0..matrix.options()).map(|option| matrix.cost(option)));
        let sum: f64 = of_option.iter().map(|&cost| cost as f64).sum();
        let mean = sum.max(1.0) / matrix.options().max(1) as f64;
        let relative = |&cost: &u64| (cost as f64 / mean) as f32 + LEAST_PART_OF_MEAN_COST;
        let relative = of_option.iter().map(relative).collect();
        search.costs = Some(Costs { of_option, relative, total: 0, cutoff: u128::MAX });
        for &option in start {
            search.flip(option);
        }
        search.is_reported = true;
        Ok(search)
    }

    /// Has a search by cost report only covers that cost less than this.
    pub fn set_cutoff(&mut self, cutoff: u128) {
        if let Some(costs) = &mut self.costs {
            costs.cutoff = cutoff;
        }
    }

    fn is_too_dear(&self) -> bool {
        self.costs.as_ref().is_some_and(|costs| costs.total >= costs.cutoff)
    }

    fn flip(&mut self, option: u32) {
        self.assignment.flip(option);
        if let Some(costs) = &mut self.costs {
            let cost = u128::from(costs.of_option[option as usize]);
            if self.assignment.is_taken(option) {
                costs.total += cost;
            } else {
                costs.total -= cost;
            }
        }
        let tenure = if self.phase.number.is_multiple_of(PHASES_PER_LONG_TENURE) {
            self.rng.random_range(1..=LONGEST_TENURE)
        } else {
            1
        };
        self.free_from[option as usize] = self.step + tenure + 1;
        self.is_reported = false;
    }

    /// A place in a list of this length. The type that is drawn is the same on every platform.
    fn random_place(&mut self, length: usize) -> usize {
        self.rng.random_range(0..length.max(1) as u32) as usize
    }

    /// The best option to flip among some of `options` from `start` on, and the work of finding it.
    fn best_of(
        &self,
        options: &[u32],
        start: usize,
        is_eligible: impl Fn(u32) -> bool,
    ) -> (Option<Candidate>, usize) {
        let (before, after) = options.split_at(start);
        let mut best = None;
        let mut work = 0;
        for &option in after.iter().chain(before).take(MOST_CANDIDATES) {
            let free_from = self.free_from[option as usize];
            if free_from > self.step || !is_eligible(option) {
                work += 2;
                continue;
            }
            let candidate = Candidate { score: self.score(option), free_from, option };
            work += self.assignment.work_of_change(option);
            if best.is_none_or(|best| candidate < best) {
                best = Some(candidate);
            }
        }
        (best, work)
    }

    /// The change of the penalty if the option is flipped. In a search by cost it is scaled, so that a
    /// cheap option is sooner taken and a dear one sooner dropped.
    fn score(&self, option: u32) -> f32 {
        let change = self.assignment.change(option);
        let Some(costs) = &self.costs else { return change };
        let cost = costs.relative[option as usize];
        let is_drop = self.assignment.is_taken(option);
        if is_drop == (change > 0.0) { change / cost } else { change * cost }
    }

    /// Flips an option of a violated item. Returns the work.
    fn repair(&mut self) -> usize {
        let place = self.random_place(self.assignment.violated().len());
        let item = self.assignment.violated()[place];
        let start = self.random_place(self.assignment.repairs_of(item).len());
        let is_short = self.assignment.is_short(item);
        let helps = |option| self.assignment.is_taken(option) != is_short;
        let (best, work) = self.best_of(self.assignment.repairs_of(item), start, helps);
        if best.is_none_or(|best| best.score >= 0.0) {
            self.assignment.raise_urgency();
        }
        if let Some(best) = best {
            self.flip(best.option);
        }
        work
    }

    /// Drops the option that is least missed for its cost. Returns the work.
    fn economise(&mut self) -> usize {
        self.assignment.raise_urgency();
        let start = self.random_place(self.assignment.taken().len());
        let has_cost = |option: u32| {
            self.costs.as_ref().is_some_and(|costs| costs.of_option[option as usize] > 0)
        };
        let (best, work) = self.best_of(self.assignment.taken(), start, has_cost);
        if let Some(best) = best {
            self.flip(best.option);
        }
        work
    }

    /// Moves away from a cover at random, and the further the more often it has come to one.
    fn leave_cover(&mut self) {
        for _ in 0..=self.covers_found.isqrt() {
            let place = self.random_place(self.assignment.usable().len());
            self.flip(self.assignment.usable()[place]);
        }
    }

    fn begin_phase(&mut self) {
        let steps = self.phase.steps + self.phase.steps / 4;
        self.phase = Phase { number: self.phase.number + 1, steps, end: self.step + steps };
        self.assignment.reset_urgency();
    }
}

impl Probe for LocalSearch {
    fn advance(&mut self, end: u64, meter: &mut Meter) -> Finding {
        if self.assignment.usable().is_empty() {
            return Finding::GaveUp;
        }
        while meter.work < end && meter.tick() {
            self.step += 1;
            if self.step >= self.phase.end {
                self.begin_phase();
            }
            let mut work = WORK_PER_STEP;
            if self.is_too_dear() {
                work += self.economise();
            } else if !self.assignment.violated().is_empty() {
                work += self.repair();
            } else if self.is_reported {
                self.leave_cover();
            } else {
                self.is_reported = true;
                self.covers_found += 1;
                meter.work += (work + 4 * self.assignment.taken().len()) as u64;
                return Finding::Cover(self.assignment.taken().to_vec());
            }
            if meter.busy(work + self.assignment.take_work()).is_err() {
                break;
            }
        }
        Finding::Paused
    }
}
