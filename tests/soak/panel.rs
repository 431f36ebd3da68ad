//! Puts a Sudoku whose solutions are known to every engine that takes it.

use quadrille::sudoku::{Engine, Grid, Puzzle, Solver};
use quadrille::{Budget, Job, Stop};
use rand::rngs::ChaCha8Rng;
use rand::seq::IteratorRandom;

use crate::judge::{Judge, Witness, levels, listed};
use crate::tally::Tally;

/// An engine that `auto` would only give a share can take hours over a case that does not suit it.
const MOST_NODES: u64 = 100_000;
/// Each pivot passes over the whole matrix.
const MOST_PIVOTS: u64 = 1000;

const JOBS: [Job; 4] = [Job::Solve, Job::Check, Job::Count, Job::List];

/// Each engine, at each level, does one job at random of those that it supports.
pub fn ask(puzzle: &Puzzle, expected: &[Vec<u8>], rng: &mut ChaCha8Rng, tally: &mut Tally) {
    let mut judge = Judge { case: puzzle, expected, read: Grid::values, tally };
    for &engine in Engine::ALL.iter().filter(|engine| engine.takes(puzzle.rules())) {
        let (budget, excuse) = match engine {
            Engine::Logic => (Budget::new(), Some(Stop::Stalled)),
            Engine::Auto => (Budget::new(), None),
            Engine::Simplex => (Budget::new().nodes(MOST_PIVOTS), Some(Stop::Nodes)),
            _ => (Budget::new().nodes(MOST_NODES), Some(Stop::Nodes)),
        };
        for level in levels(engine.name()) {
            let solver = Solver::new().engine(engine).vector(level).budget(budget.clone());
            let who = &Witness { excuse, ..Witness::new(engine.name(), level) };
            match JOBS.into_iter().filter(|&job| engine.supports(job)).choose(rng).unwrap() {
                Job::Solve => judge.solve(who, solver.solve(puzzle)),
                Job::Check => judge.check(who, solver.check(puzzle)),
                Job::Count => judge.count(who, solver.count(puzzle)),
                _ => judge.list(who, listed(|visit| solver.for_each(puzzle, visit))),
            }
        }
    }
}
