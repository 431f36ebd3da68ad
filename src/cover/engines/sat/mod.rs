//! The `sat` engine: conflict-driven clause learning (CDCL).
//!
//! It learns why a branch fails, so it finishes large, tight problems on which backtracking meets
//! the same failure again and again. That an item is covered at most once is not stated in clauses but
//! as an at-most-one [group](groups), which takes no more memory than the matrix. Each cover that is
//! found gets a blocking clause. A node is a conflict or a cover.
//!
//! [`formula`] states the matrix, and [`counts`] propagates its bounds and weights. The [`trail`] holds
//! the assignment, [`clauses`] propagates by watched literals, [`analyze`] learns a clause from each
//! conflict, and [`vsids`] picks the next decision. A proof reads the [`history`].

mod analyze;
mod clauses;
mod counts;
mod formula;
mod groups;
mod history;
mod trail;
mod vsids;

use std::ops::Not;

use analyze::Analyzer;
use clauses::{ClauseDatabase, Conflict, IRREDUNDANT};
use counts::Counts;
use formula::Formula;
use groups::Groups;
use history::History;
use trail::{Reason, Trail, Value};
use vsids::Vsids;

use super::luby::luby;
use super::walk::{Advance, Walk};
use super::{Growth, Kind, Limited, Method};
use crate::cover::model::{Matrix, Size};
use crate::runtime::{Halted, Meter, Stop};

pub(crate) use history::Change;
pub(crate) use trail::Literal;

pub(crate) static SAT: Method = Method {
    limited: Limited::Tables,
    growth: Growth::WithDifficulty,
    set_up_work_per_entry: 40,
    words_per_node: |_| WORK_PER_NODE,
    ..Method::new(
        "sat",
        Kind::Walk(|matrix, settings, meter| {
            Ok(Box::new(Sat::new(matrix, settings.memory, meter)?))
        }),
        bytes,
    )
};

/// A conflict takes about as long as visiting this many entries of a matrix.
pub(crate) const WORK_PER_NODE: usize = 1 << 15;
/// A step is about one read of a literal, with the branch that depends on it.
const WORK_PER_STEP: u64 = 2;
/// A literal is assigned, queued and taken back, and a decision passes through the heap.
const STEPS_PER_LITERAL: u64 = 10;
const STEPS_PER_POP: u64 = 20;
/// The two watches of a new clause mostly start new lists.
const WORK_PER_NEW_CLAUSE: usize = 64;

/// The conflicts of the shortest run. Large Sudoku do alike from 25 to 1,000, and worse at 8.
const RESTART_INTERVAL: u64 = 50;
/// The conflicts before the first reduction of the clause database, and how many more each further
/// one waits. Growing intervals ensure that the search ends.
const REDUCE_INTERVAL: u64 = 2000;
const REDUCE_INCREMENT: u64 = 100;

/// A variable's value, level, reason, place in the trail and the heap, activity, marks and two
/// lists of watches.
const BYTES_PER_VARIABLE: usize = 128;
/// An entry is held in a group or a count, and in its literal's list of those. Set-up takes more.
const BYTES_PER_ENTRY: usize = 32;
/// Literals and places in the store are 32 bits wide, which any problem within this size leaves
/// enough.
const MOST_BYTES: usize = u32::MAX as usize;

/// A bound on the bytes before anything is learnt. An entry with a colour makes a clause of its own.
pub(crate) fn bytes(size: Size) -> usize {
    let per_entry = BYTES_PER_ENTRY + if size.colour_pairs > 0 { 200 } else { 40 };
    size.bytes(per_entry, BYTES_PER_VARIABLE + 64, 200)
}

pub(crate) struct Sat {
    /// The literal of each option.
    options: Vec<Literal>,
    groups: Groups,
    counts: Counts,
    database: ClauseDatabase,
    trail: Trail,
    vsids: Vsids,
    analyzer: Analyzer,
    /// How many literals of the trail have been propagated through the groups.
    propagated_in_groups: usize,
    /// How many literals of the trail have been propagated through the clauses.
    propagated_in_clauses: usize,
    conflicts: u64,
    restarts: u64,
    next_restart: u64,
    next_reduction: u64,
    most_clause_bytes: usize,
    /// Whether the meter has granted the node that is under way.
    has_node: bool,
    is_exhausted: bool,
    cover: Vec<u32>,
    /// The steps that the groups, the database and the analyzer do not count.
    steps: u64,
    history: Option<History>,
}

impl Sat {
    /// The meter is stopped once the engine holds `memory` bytes.
    pub fn new(matrix: &Matrix, memory: usize, meter: &mut Meter) -> Result<Self, Halted> {
        let memory = memory.min(MOST_BYTES);
        if bytes(matrix.size()) > memory {
            meter.halt(Stop::Memory);
            return Err(Halted);
        }
        let Formula { variables, options, clauses, groups, counts } = Formula::of(matrix, meter)?;
        let fixed_bytes = variables * BYTES_PER_VARIABLE + matrix.entry_count() * BYTES_PER_ENTRY;
        meter.busy(variables * BYTES_PER_VARIABLE / size_of::<u64>())?;
        let mut sat = Self {
            options,
            groups: Groups::new(&groups, variables, meter)?,
            counts: Counts::new(counts, variables, meter)?,
            database: ClauseDatabase::new(variables),
            trail: Trail::new(variables),
            vsids: Vsids::new(variables),
            analyzer: Analyzer::new(variables),
            propagated_in_groups: 0,
            propagated_in_clauses: 0,
            conflicts: 0,
            restarts: 0,
            next_restart: 0,
            next_reduction: REDUCE_INTERVAL,
            most_clause_bytes: memory.saturating_sub(fixed_bytes),
            has_node: false,
            is_exhausted: false,
            cover: Vec::new(),
            steps: 0,
            history: None,
        };
        for clause in clauses.spans().map(|span| &clauses.values()[span]) {
            meter.busy(WORK_PER_NEW_CLAUSE + clause.len())?;
            sat.add_original(clause);
        }
        Ok(sat)
    }

    /// From now on, notes each change to the clauses. The search must not have started.
    pub fn keep_history(&mut self) {
        self.history = Some(History::new(&self.options, self.trail.assignments.len()));
    }

    /// The changes since the last call.
    pub fn take_changes(&mut self) -> Vec<Change> {
        self.history
            .as_mut()
            .map(|history| std::mem::take(&mut history.changes))
            .unwrap_or_default()
    }

    /// Adds a clause of the problem, before the search starts.
    fn add_original(&mut self, clause: &[Literal]) {
        match *clause {
            [] => self.is_exhausted = true,
            [unit] => match self.trail.value(unit) {
                Value::Unassigned => self.trail.assign(unit, Reason::None),
                Value::False => self.is_exhausted = true,
                Value::True => {}
            },
            _ => {
                self.database.add(clause, IRREDUNDANT);
            }
        }
    }

    /// Unit propagation, until nothing more is implied or there is a conflict.
    fn propagate(&mut self) -> Result<(), Conflict> {
        loop {
            // Groups give the shorter reasons, so they go first.
            while let Some(&literal) = self.trail.literals.get(self.propagated_in_groups) {
                self.propagated_in_groups += 1;
                self.groups.propagate(literal, &mut self.trail)?;
            }
            let Some(&literal) = self.trail.literals.get(self.propagated_in_clauses) else {
                // Counts give the longest reasons, so they go last.
                if self.counts.propagate_next(&mut self.trail)? {
                    continue;
                }
                return Ok(());
            };
            self.propagated_in_clauses += 1;
            self.steps += STEPS_PER_LITERAL;
            self.database.propagate(!literal, &mut self.trail)?;
        }
    }

    fn backtrack(&mut self, level: u32) {
        self.counts.backtrack(&self.trail, self.trail.length_at(level));
        self.trail.backtrack(level, |literal| self.vsids.insert(literal.variable()));
        self.propagated_in_groups = self.propagated_in_groups.min(self.trail.literals.len());
        self.propagated_in_clauses = self.propagated_in_clauses.min(self.trail.literals.len());
    }

    /// Adds the analyzer's clause, and backjumps to the level at which it implies its first literal.
    fn learn(&mut self, glue: u32) {
        if let Some(history) = &mut self.history {
            history.learn(&self.analyzer.clause);
        }
        let level = match self.analyzer.clause.get(1) {
            Some(&second) => self.trail.assignment(second).level,
            None => 0,
        };
        self.backtrack(level);
        match self.analyzer.clause[..] {
            [] => self.is_exhausted = true,
            [only] => self.trail.assign(only, Reason::None),
            [first, ..] => {
                let reason = self.database.add(&self.analyzer.clause, glue);
                self.trail.assign(first, reason);
            }
        }
    }

    fn restart(&mut self) {
        self.backtrack(0);
        self.restarts += 1;
        self.next_restart = self.conflicts + RESTART_INTERVAL * luby(self.restarts);
    }

    fn reduce(&mut self) {
        if let Some(history) = &mut self.history {
            history.settle(&self.trail);
        }
        self.database.reduce(&self.trail, self.history.as_mut());
        self.next_reduction = self.conflicts
            + REDUCE_INTERVAL
            + REDUCE_INCREMENT * u64::from(self.database.reductions);
    }

    fn next_decision(&mut self) -> Option<Literal> {
        loop {
            self.steps += STEPS_PER_POP;
            let literal = Literal::positive(self.vsids.pop()?);
            // Taking an option rules many others out, and leaving it out says little.
            if self.trail.value(literal) == Value::Unassigned {
                return Some(literal);
            }
        }
    }

    /// Propagates, and then learns, reduces, restarts or decides. Returns whether the trail is a
    /// cover.
    fn step(&mut self, meter: &mut Meter) -> bool {
        if let Err(conflict) = self.propagate() {
            self.resolve_conflict(conflict);
        } else if self.conflicts >= self.next_reduction {
            // The database is reduced only at level 0, once that has been propagated.
            if self.trail.level() == 0 {
                self.reduce();
            } else {
                self.backtrack(0);
            }
        } else if self.conflicts >= self.next_restart {
            self.restart();
        } else if let Some(literal) = self.next_decision() {
            meter.stats.guesses += 1;
            self.trail.decide(literal);
        } else {
            return true;
        }
        false
    }

    fn resolve_conflict(&mut self, conflict: Conflict) {
        if self.trail.level() == 0 {
            self.is_exhausted = true;
            return;
        }
        self.analyzer.analyze(
            conflict,
            &self.trail,
            &mut self.database,
            &self.counts,
            &mut self.vsids,
        );
        self.vsids.decay();
        self.learn(self.analyzer.glue);
        self.conflicts += 1;
        self.has_node = false;
    }

    /// Keeps the cover that is on the trail, and adds a blocking clause against it.
    fn block_cover(&mut self) {
        self.cover.clear();
        for (option, &literal) in (0..).zip(&self.options) {
            if self.trail.value(literal) == Value::True {
                self.cover.push(option);
            }
        }
        // The decisions leave no other cover, and no other values for the colours of this one.
        self.analyzer.clause.clear();
        self.analyzer.clause.extend(self.trail.decisions().rev().map(Literal::not));
        self.steps += self.trail.literals.len() as u64;
        self.learn(IRREDUNDANT);
        self.has_node = false;
    }

    /// The work since the last call.
    fn take_work(&mut self) -> usize {
        let mut steps = std::mem::take(&mut self.steps);
        steps += std::mem::take(&mut self.groups.steps);
        steps += std::mem::take(&mut self.counts.steps);
        steps += std::mem::take(&mut self.database.steps);
        steps += std::mem::take(&mut self.analyzer.steps);
        (WORK_PER_STEP * steps) as usize
    }
}

impl Walk for Sat {
    fn advance(&mut self, meter: &mut Meter) -> Advance {
        while !self.is_exhausted {
            if self.database.bytes() > self.most_clause_bytes {
                meter.halt(Stop::Memory);
                return Advance::Paused;
            }
            if !self.has_node && !meter.tick() {
                return Advance::Paused;
            }
            self.has_node = true;
            // A large problem can go a long way without a conflict.
            let work = self.take_work();
            if meter.busy(work).is_err() {
                return Advance::Paused;
            }
            if self.step(meter) {
                self.block_cover();
                return Advance::Solution;
            }
        }
        Advance::Exhausted
    }

    fn solution(&self, options: &mut Vec<u32>) {
        options.extend(&self.cover);
    }
}
