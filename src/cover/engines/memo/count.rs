//! The search: depth first, with an explicit stack, a part at a time.

use num_bigint::BigUint;

use super::cache::Cache;
use super::plan::Plan;
use super::sum::{Sum, product};
use crate::cover::model::Matrix;
use crate::runtime::{Halted, Lease, Meter};

/// The nodes between two comparisons of the count with its limit.
const NODES_PER_LOOK: u64 = 1 << 12;

/// A subproblem that is being counted.
struct Level {
    stage: usize,
    /// The place of the next option to try. The end of the stage stands for taking none.
    next: usize,
    sum: Sum,
}

pub(crate) struct Counter {
    plan: Plan,
    cache: Cache,
    levels: Vec<Level>,
    /// The key of each level, and room for one more.
    keys: Vec<u64>,
    /// The counts of the parts that are done; a part that reaches the limit is done.
    factors: Vec<BigUint>,
    limit: Option<u64>,
    hits: u64,
    misses: u64,
}

impl Counter {
    /// `None` if the frontier is so wide that the stack alone might pass `memory`. The cache gets
    /// what the stack leaves of that, as far as `lease` can grow.
    pub fn new(
        matrix: &Matrix,
        limit: Option<u64>,
        memory: usize,
        lease: Lease,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Halted> {
        let plan = Plan::new(matrix, meter)?;
        let deepest = plan.parts.iter().map(ExactSizeIterator::len).max().unwrap_or(0);
        let stack = deepest.saturating_mul(size_of::<u64>() * plan.key_words);
        // A stack no larger than the problem is no table.
        let is_small = stack <= 64 * matrix.entry_count();
        let stack = if is_small { 0 } else { stack };
        let Some(memory) = memory.checked_sub(stack) else { return Ok(None) };
        let cache = Cache::new(plan.key_words, memory, lease.with(stack));
        let factors = if plan.is_hopeless { vec![BigUint::ZERO] } else { Vec::new() };
        let (levels, keys) = (Vec::new(), Vec::new());
        Ok(Some(Self { plan, cache, levels, keys, factors, limit, hits: 0, misses: 0 }))
    }

    /// The base-2 logarithm of a bound on the number of subproblems at one stage.
    pub fn widest_bits(&self) -> u32 {
        self.plan.widest_bits
    }

    /// Whether enough subproblems come up again for the cache to matter.
    pub fn is_hitting(&self) -> bool {
        3 * self.hits >= self.misses
    }

    /// Counts on. Returns `false` if the meter paused it first.
    pub fn run(&mut self, meter: &mut Meter) -> bool {
        // A node may copy a key for every option of its stage, and of those that it passes.
        meter.slow_to(self.plan.key_words.saturating_mul(self.plan.order.options.len()));
        while !self.is_done() {
            let part = self.plan.parts[self.factors.len()].clone();
            if self.levels.is_empty() {
                self.keys.clear();
                self.keys.resize(2 * self.plan.key_words, 0);
                self.push(part.start);
            }
            match self.search(part.end, meter) {
                Some(count) => self.factors.push(count),
                None => return false,
            }
        }
        true
    }

    fn is_done(&self) -> bool {
        self.factors.len() >= self.plan.parts.len() || self.factors.last() == Some(&BigUint::ZERO)
    }

    /// The covers that are known to exist: all of them once it is done, up to the limit at least.
    pub fn found(&self) -> BigUint {
        match self.plan.parts.len().saturating_sub(self.factors.len()) {
            _ if self.is_done() => product(&self.factors),
            1 => product(&self.factors) * self.found_in_part(),
            _ => BigUint::ZERO,
        }
    }

    /// A measure of the work done so far: the covers found, of whichever parts.
    pub fn yield_bits(&self) -> u64 {
        self.factors.iter().map(|factor| factor.bits().max(1) - 1).sum::<u64>()
            + self.found_in_part().bits()
    }

    fn found_in_part(&self) -> BigUint {
        let mut sum = Sum::default();
        self.levels.iter().for_each(|level| sum.add(&level.sum));
        sum.value()
    }

    /// The part of the tree that is done, if branches are taken to be of equal size.
    fn fraction(&self) -> f64 {
        self.levels.iter().take(64).rev().fold(0.0, |below, level| {
            let stage = self.plan.order.stage(level.stage);
            ((level.next - stage.start).saturating_sub(1) as f64 + below) / stage.len() as f64
        })
    }

    fn push(&mut self, stage: usize) {
        let next = self.plan.order.stage(stage).start;
        self.levels.push(Level { stage, next, sum: Sum::default() });
        let words = (self.levels.len() + 1) * self.plan.key_words;
        if self.keys.len() < words {
            self.keys.resize(words, 0);
        }
    }

    /// The count of the part that ends before stage `end`, unless the meter pauses.
    fn search(&mut self, end: usize, meter: &mut Meter) -> Option<BigUint> {
        let mut until_look = NODES_PER_LOOK;
        while meter.tick() {
            if let Some(stage) = self.next_unknown_child(end) {
                self.push(stage);
            } else {
                let (level, words) = (self.levels.pop()?, self.plan.key_words);
                let key = &self.keys[self.levels.len() * words..][..words];
                let Some(parent) = self.levels.last_mut() else { return Some(level.sum.value()) };
                parent.sum.add(&level.sum);
                self.cache.insert(level.stage, key, &level.sum, meter);
            }
            until_look -= 1;
            if until_look == 0 {
                until_look = NODES_PER_LOOK.max(self.levels.len() as u64);
                if let Some(progress) = meter.progress().filter(|_| self.plan.parts.len() == 1) {
                    progress.set(self.fraction(), self.found_in_part());
                }
                if let Some(limit) = self.limit.filter(|&most| self.found_in_part() >= most.into())
                {
                    self.levels.clear();
                    return Some(limit.into());
                }
            }
        }
        None
    }

    /// Adds up the top level's children until one has to be searched. Returns its stage, with its
    /// key in place.
    #[inline]
    fn next_unknown_child(&mut self, end: usize) -> Option<usize> {
        let (plan, words) = (&self.plan, self.plan.key_words);
        let keys = &mut self.keys[(self.levels.len() - 1) * words..][..2 * words];
        let ((own, key), level) = (keys.split_at_mut(words), self.levels.last_mut()?);
        let none = plan.order.stage(level.stage).end;
        'children: while level.next <= none {
            let (place, mut stage) = (level.next, level.stage);
            level.next += 1;
            key.iter_mut().zip(&*own).for_each(|(word, &own)| *word = own);
            if place < none && !plan.take(place, key) {
                continue;
            }
            loop {
                if !plan.end(stage, key) {
                    continue 'children;
                }
                stage += 1;
                if stage == end {
                    level.sum.add_small(1);
                    continue 'children;
                } else if !plan.is_blocked(stage, key) {
                    break;
                }
            }
            if !self.cache.add_to(&mut level.sum, stage, key) {
                self.misses += 1;
                return Some(stage);
            }
            self.hits += 1;
        }
        None
    }
}
