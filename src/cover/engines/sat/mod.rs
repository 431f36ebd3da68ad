//! The `sat` engine: a search that learns a clause from each dead end.
//!
//! It learns why a branch fails, so it finishes large, tight problems on which backtracking meets
//! the same failure again and again. That an item is covered at most once is no clause here but a
//! [group](groups), which takes no more memory than the matrix. Each cover that it finds is then
//! forbidden. A node is a conflict or a cover.

mod groups;
mod lesson;
mod order;
mod store;
mod trail;

use std::ops::Not;

use groups::Groups;
use lesson::Lesson;
use order::Order;
use store::{Conflict, FOR_GOOD, Store};
use trail::{Literal, Reason, Trail, Value};

use super::luby::luby;
use super::walk::{Advance, Walk};
use crate::cover::model::{Matrix, Size};
use crate::runtime::{Halted, Meter, Stop};

/// A conflict takes about as long as visiting this many entries of a matrix.
pub(crate) const WORK_PER_NODE: usize = 1 << 15;
/// A step is about one read of a literal, with the branch that depends on it.
const WORK_PER_STEP: u64 = 2;
/// A literal is assigned, queued and taken back, and a guess passes through the heap.
const STEPS_PER_LITERAL: u64 = 10;
const STEPS_PER_POP: u64 = 20;
/// Its two watches mostly start new lists.
const WORK_PER_NEW_CLAUSE: usize = 64;

/// The conflicts of the shortest run. Large Sudoku do alike from 25 to 1,000, and worse at 8.
const SHORTEST_RUN: u64 = 50;
/// The conflicts before the first purge, and how many more each further one waits. That they grow
/// ensures that the search ends.
const FIRST_PURGE: u64 = 2000;
const PURGE_DELAY: u64 = 100;

/// Its value, origin, place in the trail and the heap, activity, marks and two lists of watches.
const BYTES_PER_VARIABLE: usize = 128;
/// Its place in a group and the way to it, and while the engine is set up, in the index and a clause.
const BYTES_PER_ENTRY: usize = 32;
/// Literals and places in the store are 32 bits wide, which any problem within this size leaves enough.
const MOST_BYTES: usize = u32::MAX as usize;

/// A bound on the bytes before anything is learnt. An entry with a colour makes a clause of its own.
pub(crate) fn bytes(size: Size) -> usize {
    let per_entry = BYTES_PER_ENTRY + if size.colour_pairs > 0 { 200 } else { 16 };
    size.bytes(per_entry, BYTES_PER_VARIABLE + 32, 160)
}

pub(crate) struct Sat {
    options: usize,
    groups: Groups,
    store: Store,
    trail: Trail,
    order: Order,
    lesson: Lesson,
    /// How much of the trail the groups have seen, and how much the clauses.
    seen_by_groups: usize,
    seen_by_clauses: usize,
    conflicts: u64,
    restarts: u64,
    next_restart: u64,
    next_purge: u64,
    most_clause_bytes: usize,
    /// Whether the meter has granted the node that is under way.
    has_node: bool,
    is_exhausted: bool,
    cover: Vec<u32>,
    /// Those that its parts do not count.
    steps: u64,
}

impl Sat {
    /// The matrix may have no bounds. The meter is stopped once the engine holds `memory` bytes.
    pub fn new(matrix: &Matrix, memory: usize, meter: &mut Meter) -> Result<Self, Halted> {
        debug_assert!(!matrix.has_bounds());
        let memory = memory.min(MOST_BYTES);
        if bytes(matrix.size()) > memory {
            meter.stop = meter.stop.or(Some(Stop::Memory));
            return Err(Halted);
        }
        let (groups, clauses) = Groups::new(matrix, meter)?;
        let variables = groups.variables();
        let fixed_bytes = variables * BYTES_PER_VARIABLE + matrix.entry_count() * BYTES_PER_ENTRY;
        meter.busy(variables * BYTES_PER_VARIABLE / size_of::<u64>())?;
        let mut sat = Self {
            options: matrix.options(),
            groups,
            store: Store::new(variables),
            trail: Trail::new(variables),
            order: Order::new(variables),
            lesson: Lesson::new(variables),
            seen_by_groups: 0,
            seen_by_clauses: 0,
            conflicts: 0,
            restarts: 0,
            next_restart: 0,
            next_purge: FIRST_PURGE,
            most_clause_bytes: memory.saturating_sub(fixed_bytes),
            has_node: false,
            is_exhausted: false,
            cover: Vec::new(),
            steps: 0,
        };
        for clause in clauses.iter() {
            meter.busy(WORK_PER_NEW_CLAUSE + clause.len())?;
            match *clause {
                [] => sat.is_exhausted = true,
                [only] => match sat.trail.value(only) {
                    Value::Open => sat.trail.assign(only, Reason::None),
                    value => sat.is_exhausted |= value == Value::False,
                },
                _ => _ = sat.store.add(clause, FOR_GOOD),
            }
        }
        Ok(sat)
    }

    fn propagate(&mut self) -> Result<(), Conflict> {
        loop {
            // Groups give the shorter reasons, so they go first.
            while let Some(&literal) = self.trail.literals.get(self.seen_by_groups) {
                self.seen_by_groups += 1;
                if literal.is_positive() {
                    self.groups.propagate(literal, &mut self.trail)?;
                }
            }
            let Some(&literal) = self.trail.literals.get(self.seen_by_clauses) else {
                return Ok(());
            };
            self.seen_by_clauses += 1;
            self.steps += STEPS_PER_LITERAL;
            self.store.propagate(!literal, &mut self.trail)?;
        }
    }

    fn back_to(&mut self, level: u32) {
        self.trail.back_to(level, |literal| self.order.insert(literal.variable()));
        self.seen_by_groups = self.seen_by_groups.min(self.trail.literals.len());
        self.seen_by_clauses = self.seen_by_clauses.min(self.trail.literals.len());
    }

    /// Adds the lesson's clause, and goes back to where it makes its first literal true.
    fn learn(&mut self, glue: u32) {
        let level = self.lesson.clause.get(1).map_or(0, |&second| self.trail.origin(second).level);
        self.back_to(level);
        match self.lesson.clause[..] {
            [] => self.is_exhausted = true,
            [only] => self.trail.assign(only, Reason::None),
            [first, ..] => {
                let reason = self.store.add(&self.lesson.clause, glue);
                self.trail.assign(first, reason);
            }
        }
    }

    fn restart(&mut self) {
        self.back_to(0);
        self.restarts += 1;
        self.next_restart = self.conflicts + SHORTEST_RUN * luby(self.restarts);
    }

    fn purge(&mut self) {
        self.store.purge(&self.trail);
        self.next_purge = self.conflicts + FIRST_PURGE + PURGE_DELAY * u64::from(self.store.purges);
    }

    fn next_guess(&mut self) -> Option<Literal> {
        loop {
            self.steps += STEPS_PER_POP;
            let literal = Literal::of(self.order.pop()?);
            // Taking an option rules many others out, and leaving it out says little.
            if self.trail.value(literal) == Value::Open {
                return Some(literal);
            }
        }
    }

    /// Propagates, and then learns or guesses once. Returns whether it stands on a cover.
    fn step(&mut self, meter: &mut Meter) -> bool {
        match self.propagate() {
            Err(_) if self.trail.level() == 0 => self.is_exhausted = true,
            Err(conflict) => {
                self.lesson.draw(conflict, &self.trail, &mut self.store, &mut self.order);
                self.order.decay();
                self.learn(self.lesson.glue);
                self.conflicts = self.conflicts + 1;
                self.has_node = false;
            }
            Ok(()) if self.conflicts >= self.next_purge && self.trail.level() == 0 => self.purge(),
            Ok(()) if self.conflicts >= self.next_purge => self.back_to(0),
            Ok(()) if self.conflicts >= self.next_restart => self.restart(),
            Ok(()) => match self.next_guess() {
                Some(literal) => {
                    meter.stats.guesses += 1;
                    self.trail.guess(literal);
                }
                None => return true,
            },
        }
        false
    }

    /// Keeps the cover on which it stands, and forbids it.
    fn take_cover(&mut self) {
        let taken = self.trail.literals.iter().filter(|literal| literal.is_positive());
        self.cover.clear();
        self.cover.extend(
            taken.map(|own| own.variable() as u32).filter(|&own| (own as usize) < self.options),
        );
        // The guesses leave no other cover, and no other values for the colours of this one.
        self.lesson.clause.clear();
        self.lesson.clause.extend(self.trail.guesses().rev().map(Literal::not));
        self.steps += self.trail.literals.len() as u64;
        self.learn(FOR_GOOD);
        self.has_node = false;
    }

    /// The work since the last call.
    fn take_work(&mut self) -> usize {
        let steps = [
            &mut self.steps,
            &mut self.groups.steps,
            &mut self.store.steps,
            &mut self.lesson.steps,
        ];
        (WORK_PER_STEP * steps.into_iter().map(std::mem::take).sum::<u64>()) as usize
    }
}

impl Walk for Sat {
    fn advance(&mut self, meter: &mut Meter) -> Advance {
        while !self.is_exhausted {
            if self.store.bytes() > self.most_clause_bytes {
                meter.stop = meter.stop.or(Some(Stop::Memory));
                return Advance::Paused;
            }
            self.has_node = self.has_node || meter.tick();
            // A large problem can go a long way without a conflict.
            if !self.has_node || meter.busy(self.take_work()).is_err() {
                return Advance::Paused;
            }
            if self.step(meter) {
                self.take_cover();
                return Advance::Solution;
            }
        }
        Advance::Exhausted
    }

    fn solution(&self, options: &mut Vec<u32>) {
        options.extend(&self.cover);
    }
}
