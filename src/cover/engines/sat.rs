//! The `sat` engine: hands the problem's [clauses](super::clauses) to a clause-learning library.
//!
//! It learns why a branch fails, so it finishes large, tight problems on which backtracking meets
//! the same failure again and again. Each cover that it finds is then forbidden. A node is a conflict.

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};

use super::walk::{Advance, Walk};
use crate::cover::model::{Matrix, clauses};
use crate::runtime::{Budget, Meter};

/// A conflict takes about as long as visiting this many entries of a matrix.
pub(crate) const WORK_PER_NODE: usize = 1 << 17;

/// Holds the caller's meter while the library runs.
struct Watch {
    meter: Meter,
    is_refused: bool,
}

impl Callbacks for Watch {
    fn on_new_clause(&mut self, _: &[Lit], _: ClauseKind) {
        self.is_refused = self.is_refused || !self.meter.tick();
    }

    fn stop(&self) -> bool {
        self.is_refused
    }
}

pub(crate) struct Sat {
    solver: Solver<Watch>,
    options: u32,
    cover: Vec<u32>,
}

impl Sat {
    /// The matrix may have no bounds.
    pub fn new(matrix: &Matrix) -> Self {
        let watch = Watch { meter: Meter::start(&Budget::new()), is_refused: false };
        let (mut solver, mut literals) = (Solver::new(SolverOpts::default(), watch), Vec::new());
        let Ok(_) = clauses::encode(matrix, |clause| {
            literals.clear();
            literals.extend(
                clause
                    .iter()
                    .map(|&l| Lit::new(solver.var_of_int(l.unsigned_abs() as u32 - 1), l > 0)),
            );
            solver.add_clause_reuse(&mut literals);
            Ok::<(), std::convert::Infallible>(())
        });
        // An option that no clause mentions would have no variable.
        let options = matrix.options() as u32;
        options.checked_sub(1).map(|last| solver.var_of_int(last));
        Self { solver, options, cover: Vec::new() }
    }
}

impl Walk for Sat {
    fn advance(&mut self, meter: &mut Meter) -> Advance {
        if !meter.tick() {
            return Advance::Paused;
        }
        let decisions = self.solver.num_decisions();
        self.solver.cb_mut().is_refused = false;
        std::mem::swap(meter, &mut self.solver.cb_mut().meter);
        let result = self.solver.solve_limited(&[]);
        std::mem::swap(meter, &mut self.solver.cb_mut().meter);
        meter.stats.guesses += self.solver.num_decisions() - decisions;
        if result != lbool::TRUE {
            return if result == lbool::FALSE { Advance::Exhausted } else { Advance::Paused };
        }
        let model = (0..self.options).zip(self.solver.get_model());
        self.cover =
            model.filter(|(_, value)| **value == lbool::TRUE).map(|entry| entry.0).collect();
        // Without bounds no cover contains another, so this forbids only the one.
        let mut clause =
            self.cover.iter().map(|&o| Lit::new(self.solver.var_of_int(o), false)).collect();
        self.solver.add_clause_reuse(&mut clause);
        Advance::Solution
    }

    fn solution(&self, options: &mut Vec<u32>) {
        options.extend(&self.cover);
    }
}
