//! The search in a fixed order: depth first, with an explicit stack, a part at a time.

use std::sync::Arc;

use num_bigint::BigUint;

use super::UnitOptions;
use super::cache::Cache;
use super::plan::Plan;
use super::restrictions::{Contexts, Restrictions, label, make_child, make_next_key};
use super::sum::{Sum, product};
use crate::cover::engines::counter::Counter;
use crate::cover::engines::walk::Move;
use crate::runtime::{Halted, Meter};

/// The nodes between two comparisons of the count with its limit, each of which sums all levels.
pub(super) const NODES_PER_LIMIT_CHECK: usize = 1 << 12;
/// A forced move is quicker than a look into the cache, so up to this many in a row are made
/// without one.
const MOST_FORCED_MOVES: usize = 8;
/// In a stage of more options, the look is quicker.
const MOST_FORCED_OPTIONS: usize = 16;
/// The work of trying an option or passing a stage, beside copying a key.
const WORK_PER_TRY: usize = 5;
/// A look into an index of colours takes as long as this many tries.
const TRIES_PER_LOOK_UP: usize = 8;

/// A subproblem that is being counted.
struct Level {
    stage: usize,
    /// The place of the next option to try. The end of the stage stands for taking none.
    next: usize,
    sum: Sum,
}

pub(super) struct FixedOrderSearch {
    plan: Arc<Plan>,
    cache: Arc<Cache>,
    contexts: Arc<Contexts>,
    restrictions: Option<Restrictions>,
    levels: Vec<Level>,
    /// The key of each level, and room for two more.
    keys: Vec<u64>,
    /// Whether the top level has yet to be granted its node.
    is_fresh: bool,
    /// The counts of the parts that are done; a part that reaches the limit is done.
    factors: Vec<BigUint>,
    limit: Option<u64>,
    /// Whether some factor is the limit, rather than the part's whole count.
    is_capped: bool,
    tries: usize,
    hits: u64,
    misses: u64,
}

impl FixedOrderSearch {
    pub fn new(
        plan: &Arc<Plan>,
        cache: &Arc<Cache>,
        contexts: &Arc<Contexts>,
        confines: Option<UnitOptions<'_>>,
        limit: Option<u64>,
    ) -> Self {
        Self {
            plan: Arc::clone(plan),
            cache: Arc::clone(cache),
            contexts: Arc::clone(contexts),
            restrictions: confines.map(|confines| Restrictions::new(plan, confines)),
            levels: Vec::new(),
            keys: Vec::new(),
            is_fresh: false,
            factors: if plan.is_hopeless { vec![BigUint::ZERO] } else { Vec::new() },
            limit,
            is_capped: false,
            tries: 0,
            hits: 0,
            misses: 0,
        }
    }

    fn is_done(&self) -> bool {
        self.factors.len() >= self.plan.parts.len() || self.factors.last() == Some(&BigUint::ZERO)
    }

    fn is_in_last_part(&self) -> bool {
        self.factors.len() + 1 == self.plan.parts.len()
    }

    fn found_in_part(&self) -> BigUint {
        Sum::total(self.levels.iter().map(|level| &level.sum))
    }

    /// Starts on the next part, unless its count is in the cache.
    fn enter_part(&mut self) {
        let part = self.plan.parts[self.factors.len()].clone();
        if let Some(restrictions) = &mut self.restrictions {
            restrictions.enter(part.clone(), &self.plan, &self.contexts);
        }
        self.keys.clear();
        self.keys.resize(3 * self.plan.key_words, 0);
        let mut sum = Sum::default();
        let key = &self.keys[..self.plan.key_words];
        let label = label(self.restrictions.as_ref(), part.start);
        if let Some(label) = label
            && self.cache.add_to(&mut sum, label, key)
        {
            self.factors.push(sum.value());
        } else {
            self.push(part.start);
        }
    }

    /// The ways to go on from a key at a stage, up to the `end` of its part. There must be no
    /// confines.
    pub fn count_from(
        &mut self,
        stage: usize,
        key: &[u64],
        end: usize,
        meter: &mut Meter,
    ) -> Result<BigUint, Halted> {
        let mut sum = Sum::default();
        if stage == end {
            return Ok(1u8.into());
        }
        if let Some(label) = label(None, stage)
            && self.cache.add_to(&mut sum, label, key)
        {
            return Ok(sum.value());
        }
        self.push(stage);
        self.keys[..key.len()].copy_from_slice(key);
        self.search(end, meter).ok_or(Halted)
    }

    fn push(&mut self, stage: usize) {
        let next = self.plan.order.stage(stage).start;
        self.levels.push(Level { stage, next, sum: Sum::default() });
        self.is_fresh = true;
        let words = (self.levels.len() + 2) * self.plan.key_words;
        if self.keys.len() < words {
            self.keys.resize(words, 0);
        }
    }

    /// The count of the part that ends before stage `end`, unless the meter pauses.
    fn search(&mut self, end: usize, meter: &mut Meter) -> Option<BigUint> {
        let mut until_check = NODES_PER_LIMIT_CHECK;
        loop {
            if self.is_fresh && !meter.tick() {
                return None;
            }
            self.is_fresh = false;
            // Keys of one word are the commonest, so the loop is compiled for them apart.
            let child = match self.plan.key_words {
                1 => self.next_unknown_child(end, 1),
                words => self.next_unknown_child(end, words),
            };
            if let Some(stage) = child {
                self.push(stage);
            } else {
                let level = self.levels.pop()?;
                let words = self.plan.key_words;
                let key = &self.keys[self.levels.len() * words..][..words];
                if let Some(label) = label(self.restrictions.as_ref(), level.stage) {
                    self.cache.insert(label, key, &level.sum);
                }
                let Some(parent) = self.levels.last_mut() else { return Some(level.sum.value()) };
                parent.sum.add(&level.sum);
            }
            until_check -= 1;
            if until_check == 0 {
                until_check = NODES_PER_LIMIT_CHECK.max(self.levels.len());
                if let Some(limit) = self.limit
                    && self.found_in_part() >= limit.into()
                {
                    self.levels.clear();
                    self.is_capped = true;
                    return Some(limit.into());
                }
            }
        }
    }

    /// Adds up the top level's children until one has to be searched. Returns its stage, with its
    /// key in place.
    #[inline(always)]
    fn next_unknown_child(&mut self, end: usize, words: usize) -> Option<usize> {
        let plan = &*self.plan;
        let keys = &mut self.keys[(self.levels.len() - 1) * words..][..3 * words];
        let (parent, rest) = keys.split_at_mut(words);
        let level = self.levels.last_mut()?;
        let (key, spare) = rest.split_at_mut(words);
        let stage_end = plan.order.stage(level.stage).end;
        let restrictions =
            self.restrictions.as_ref().filter(|restrictions| restrictions.apply_at(level.stage));
        let by_colour = plan.colour_index(level.stage, parent);
        while level.next <= stage_end {
            if let Some((index, colour)) = by_colour {
                level.next = index.next_place(colour, level.next);
                self.tries += TRIES_PER_LOOK_UP;
            }
            let place = level.next;
            level.next += 1;
            self.tries += 1;
            if !make_child(plan, restrictions, level.stage, place, parent, key) {
                continue;
            }
            let mut forced = ForcedMoves {
                plan,
                restrictions: self.restrictions.as_ref(),
                tries: &mut self.tries,
            };
            let stage = match forced.follow(level.stage, end, key, spare) {
                Reached::DeadEnd => continue,
                Reached::EndOfPart => {
                    level.sum.add_small(1);
                    continue;
                }
                Reached::Stage(stage) => stage,
            };
            let label = label(self.restrictions.as_ref(), stage);
            let is_cached =
                label.is_some_and(|label| self.cache.add_to(&mut level.sum, label, key));
            if !is_cached {
                self.misses += 1;
                return Some(stage);
            }
            self.hits += 1;
        }
        None
    }
}

/// Where the forced moves after a choice lead.
enum Reached {
    DeadEnd,
    EndOfPart,
    /// The key's count at this stage has to be looked up or searched for.
    Stage(usize),
}

/// The parts of a search that making forced moves needs, borrowed apart from its stack.
struct ForcedMoves<'a> {
    plan: &'a Plan,
    restrictions: Option<&'a Restrictions>,
    tries: &'a mut usize,
}

impl ForcedMoves<'_> {
    /// Ends the stage at which `key` was made, and goes on through the stages that leave no choice,
    /// up to stage `end`. `spare` is scratch space for one key.
    #[inline(always)]
    fn follow(
        &mut self,
        mut stage: usize,
        end: usize,
        key: &mut [u64],
        spare: &mut [u64],
    ) -> Reached {
        let plan = self.plan;
        let mut forced_moves = 0;
        loop {
            *self.tries += 1;
            if !plan.end(stage, key) {
                return Reached::DeadEnd;
            }
            stage += 1;
            if stage == end {
                return Reached::EndOfPart;
            }
            if plan.is_blocked(stage, key) {
                // A stage with a forced option is never blocked, since its rivals are not `within`.
                continue;
            }
            if forced_moves == MOST_FORCED_MOVES
                || plan.order.stage(stage).len() > MOST_FORCED_OPTIONS
            {
                return Reached::Stage(stage);
            }
            let places = plan.order.stage(stage);
            let restrictions =
                self.restrictions.filter(|restrictions| restrictions.apply_at(stage));
            *self.tries += places.len() / 2;
            let mut ways = (places.start..=places.end)
                .filter(|&place| make_next_key(plan, restrictions, stage, place, key, spare));
            let Some(only) = ways.next() else { return Reached::DeadEnd };
            if ways.next().is_some() {
                return Reached::Stage(stage);
            }
            if only < places.end {
                plan.take(only, key);
            }
            forced_moves += 1;
        }
    }
}

impl Counter for FixedOrderSearch {
    fn run(&mut self, meter: &mut Meter) -> bool {
        // A node may copy a key for every option of its stage, and of those that it passes.
        meter.slow_to(self.plan.key_words.saturating_mul(self.plan.order.options.len()));
        while !self.is_done() {
            if self.levels.is_empty() {
                self.enter_part();
                continue;
            }
            let end = self.plan.parts[self.factors.len()].end;
            let Some(count) = self.search(end, meter) else { break };
            self.factors.push(count);
        }
        let hits = std::mem::take(&mut self.hits);
        let misses = std::mem::take(&mut self.misses);
        self.cache.note(hits, misses);
        let tries = std::mem::take(&mut self.tries);
        meter.work += (hits + 2 * misses) * self.cache.work_per_access() as u64;
        meter.work += (tries * (WORK_PER_TRY + self.plan.key_words)) as u64;
        self.is_done()
    }

    fn found(&self) -> BigUint {
        if self.is_done() {
            product(&self.factors)
        } else if self.is_in_last_part() {
            product(&self.factors) * self.found_in_part()
        } else {
            BigUint::ZERO
        }
    }

    fn trail(&self) -> Option<Vec<Move>> {
        if !self.is_in_last_part() || self.is_capped {
            return None;
        }
        let (_, above) = self.levels.split_last()?;
        let plan = &*self.plan;
        let mut moves = Vec::new();
        let mut key = vec![0; plan.key_words];
        for (level, parent) in above.iter().zip(self.keys.chunks(plan.key_words)) {
            let stage = plan.order.stage(level.stage);
            let present = level.next - 1;
            let restrictions = self
                .restrictions
                .as_ref()
                .filter(|restrictions| restrictions.apply_at(level.stage));
            let mut is_child = |&place: &usize| {
                make_next_key(plan, restrictions, level.stage, place, parent, &mut key)
            };
            let done = (stage.start..present).filter(&mut is_child);
            moves.extend(done.map(|place| Move::Exclude(plan.order.options[place])));
            // An option that the confines force is not to be named again.
            if present < stage.end
                && restrictions.is_none_or(|restrictions| !restrictions.has_forced[level.stage])
            {
                let left = (present + 1..=stage.end).filter(is_child).count() as u32;
                moves.push(Move::Take { option: plan.order.options[present], left });
            }
        }
        Some(moves)
    }
}
