//! The `sat` engine: hands the problem's [clauses](crate::cover::model::clauses) to a clause-learning library.
//!
//! It learns why a branch fails, so it finishes large, tight problems on which backtracking meets
//! the same failure again and again. Each cover that it finds is then forbidden. A node is a conflict.

use std::cell::Cell;

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, Var, lbool};

use super::walk::{Advance, Walk};
use crate::cover::model::{Matrix, OptionIndex, Size, clauses};
use crate::runtime::{Budget, Halted, Meter, Stop};

/// A conflict takes about as long as visiting this many entries of a matrix.
pub(crate) const WORK_PER_NODE: usize = 1 << 17;

const WORK_PER_PROPAGATION: u64 = 40;
const WORK_PER_CONFLICT: u64 = 5000;

/// What the library holds for a variable, a clause and a literal in it, with its vectors' slack.
const BYTES_PER_VARIABLE: usize = 160;
const BYTES_PER_CLAUSE: usize = 40;
const BYTES_PER_LITERAL: usize = 8;
/// Decisions are no nodes, and a large problem can go a long way without a conflict.
const DECISIONS_PER_LOOK: u32 = 64;

/// A bound on the bytes before anything is learnt. An entry makes up to two variables and six clauses.
pub(crate) fn bytes(size: Size) -> usize {
    size.bytes(500, 0, 0)
}

fn clause_bytes(literals: usize) -> usize {
    BYTES_PER_CLAUSE + BYTES_PER_LITERAL * literals
}

/// Holds the caller's meter while the library runs, and keeps the account of its memory.
struct Watch {
    meter: Meter,
    is_refused: bool,
    decisions: Cell<u32>,
    /// The bytes of the clauses, and the most that they may take.
    clause_bytes: usize,
    most_clause_bytes: usize,
}

impl Watch {
    fn is_full(&self) -> bool {
        self.clause_bytes > self.most_clause_bytes
    }
}

impl Callbacks for Watch {
    fn on_new_clause(&mut self, clause: &[Lit], _: ClauseKind) {
        self.clause_bytes += clause_bytes(clause.len());
        self.is_refused = self.is_refused || !self.meter.tick();
    }

    fn on_gc(&mut self, before: usize, after: usize) {
        self.clause_bytes =
            (self.clause_bytes as u128 * after as u128 / before.max(1) as u128) as usize;
    }

    fn stop(&self) -> bool {
        // Once the meter objects the count stands still, so that asking again gives the same answer.
        let is_due = self.decisions.get() == DECISIONS_PER_LOOK;
        if is_due && (self.meter.interruption().is_some() || self.meter.is_dismissed()) {
            return true;
        }
        self.decisions.set(if is_due { 0 } else { self.decisions.get() + 1 });
        self.is_refused || self.is_full()
    }
}

pub(crate) struct Sat {
    solver: Solver<Watch>,
    options: u32,
    cover: Vec<u32>,
}

impl Sat {
    /// The matrix may have no bounds. The meter is stopped once the clauses pass `memory` bytes.
    pub fn new(matrix: &Matrix, memory: usize, meter: &mut Meter) -> Result<Self, Halted> {
        debug_assert!(!matrix.has_bounds());
        let watch = Watch {
            meter: Meter::start(&Budget::new()),
            is_refused: false,
            decisions: Cell::new(0),
            clause_bytes: 0,
            most_clause_bytes: memory,
        };
        let (solver, options) =
            (Solver::new(SolverOpts::default(), watch), matrix.options() as u32);
        let (mut sat, mut literals) = (Self { solver, options, cover: Vec::new() }, Vec::new());
        clauses::encode(matrix, &OptionIndex::new(matrix, meter)?, |clause| {
            literals.clear();
            for literal in clause {
                let variable = sat.variable(literal.unsigned_abs() as u32 - 1, meter)?;
                literals.push(Lit::new(variable, *literal > 0));
            }
            sat.add_clause(&mut literals);
            sat.account(clause_bytes(clause.len()), meter)
        })?;
        // An option that no clause mentions would have no variable.
        if let Some(last) = options.checked_sub(1) {
            sat.variable(last, meter)?;
        }
        Ok(sat)
    }

    /// Makes all variables up to this one, if they are new.
    fn variable(&mut self, number: u32, meter: &mut Meter) -> Result<Var, Halted> {
        while self.solver.num_vars() <= number {
            // Taking an option rules many others out, and leaving it out says little.
            let is_option = self.solver.num_vars() < self.options;
            self.solver.new_var(if is_option { lbool::TRUE } else { lbool::UNDEF }, true);
            let watch = self.solver.cb_mut();
            watch.most_clause_bytes = watch.most_clause_bytes.saturating_sub(BYTES_PER_VARIABLE);
            self.account(BYTES_PER_VARIABLE, meter)?;
        }
        Ok(self.solver.var_of_int(number))
    }

    fn add_clause(&mut self, clause: &mut Vec<Lit>) {
        self.solver.cb_mut().clause_bytes += clause_bytes(clause.len());
        self.solver.add_clause_reuse(clause);
    }

    /// Tells the meter of bytes that were just written, and stops it if they were too many.
    fn account(&mut self, bytes: usize, meter: &mut Meter) -> Result<(), Halted> {
        let watch = self.solver.cb_mut();
        if watch.is_full() || watch.most_clause_bytes == 0 {
            meter.stop = meter.stop.or(Some(Stop::Memory));
            return Err(Halted);
        }
        meter.busy(bytes / size_of::<u64>())
    }
}

impl Walk for Sat {
    fn advance(&mut self, meter: &mut Meter) -> Advance {
        if self.account(0, meter).is_err() || !meter.tick() {
            return Advance::Paused;
        }
        let (decisions, propagations, conflicts) = (
            self.solver.num_decisions(),
            self.solver.num_propagations(),
            self.solver.num_conflicts(),
        );
        self.solver.cb_mut().is_refused = false;
        std::mem::swap(meter, &mut self.solver.cb_mut().meter);
        let result = self.solver.solve_limited(&[]);
        std::mem::swap(meter, &mut self.solver.cb_mut().meter);
        meter.stats.guesses += self.solver.num_decisions() - decisions;
        meter.work += WORK_PER_PROPAGATION * (self.solver.num_propagations() - propagations)
            + WORK_PER_CONFLICT * (self.solver.num_conflicts() - conflicts);
        if result == lbool::FALSE {
            return Advance::Exhausted;
        } else if result != lbool::TRUE {
            // The callback that ended the run could not tell the meter why.
            _ = meter.may_go_on() && self.account(0, meter).is_ok();
            return Advance::Paused;
        }
        let model = (0..self.options).zip(self.solver.get_model());
        self.cover =
            model.filter(|(_, value)| **value == lbool::TRUE).map(|entry| entry.0).collect();
        // Without bounds no cover contains another, so this forbids only the one.
        let mut clause =
            self.cover.iter().map(|&o| Lit::new(self.solver.var_of_int(o), false)).collect();
        self.add_clause(&mut clause);
        Advance::Solution
    }

    fn solution(&self, options: &mut Vec<u32>) {
        options.extend(&self.cover);
    }
}
