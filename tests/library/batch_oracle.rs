//! Batches of puzzles that share random rules, against the oracle.

use quadrille::sudoku::{Puzzle, Solver};
use quadrille::{Budget, VectorLevel, Verdict};
use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use crate::rule_oracle::{brute_force, random_rules};

/// Puzzles with the same rules, each with all its solutions in ascending order.
pub fn random_batch(rng: &mut ChaCha8Rng) -> (Vec<Puzzle>, Vec<Vec<Vec<u8>>>) {
    let side = *[4, 4, 5, 6].choose(rng).unwrap();
    let (rules, checks) = random_rules(rng, side);
    let planted = Puzzle::empty(&rules).solve();
    let mut puzzles = Vec::new();
    let mut expected = Vec::new();
    for _ in 0..rng.random_range(8..50) {
        let mut values = vec![0; side * side];
        for (cell, value) in values.iter_mut().enumerate() {
            if rng.random_ratio(side as u32 - 2, 10) {
                let planted = planted.as_ref().filter(|_| rng.random_ratio(30, 31));
                *value = planted
                    .map_or_else(|| rng.random_range(1..=side as u8), |grid| grid.values()[cell]);
            }
        }
        let mut puzzle = Puzzle::new(&rules, &values).unwrap();
        let mut solutions = Vec::new();
        brute_force(&mut values, side, &checks, &mut solutions);
        if rng.random_ratio(1, 5) {
            let last = puzzle.givens().cells().last().unwrap();
            puzzle.mark(last, &[1, 3, 4]).unwrap();
            solutions.retain(|values| [1, 3, 4].contains(&values[side * side - 1]));
        }
        puzzles.push(puzzle);
        expected.push(solutions);
    }
    (puzzles, expected)
}

/// The first answer to a batch that differs from the oracle's, or from that for the puzzle alone. Each engine that
/// answers is passed to `note`.
pub fn first_fault(
    puzzles: &[Puzzle],
    expected: &[Vec<Vec<u8>>],
    rng: &mut ChaCha8Rng,
    mut note: impl FnMut(&'static str),
) -> Option<String> {
    let level = *VectorLevel::available().choose(rng).unwrap();
    // With short turns the puzzles are handed on.
    let budget = Budget::new().shorten_turns(*[1, 1, 10_000].choose(rng).unwrap());
    let solver = Solver::new().threads(1).vector(level).budget(budget);
    let mut counts = solver.count_iter(puzzles);
    let mut checks = solver.check_iter(puzzles);
    let mut verdicts = solver.verdict_iter(puzzles);
    let mut answers = solver.solve_iter(puzzles);
    for (puzzle, solutions) in puzzles.iter().zip(expected) {
        let checked = checks.next().unwrap().unwrap();
        let alone = solver.check(puzzle).unwrap();
        note(checked.stats.engine);
        note(alone.stats.engine);
        let is_verdict_right = match (&checked.value, &solutions[..]) {
            (Verdict::None, []) => true,
            (Verdict::Unique(only), [solution]) => only.values() == solution,
            (Verdict::Multiple(first, second), _) => {
                first != second
                    && [first, second]
                        .iter()
                        .all(|grid| solutions.contains(&grid.values().to_vec()))
            }
            _ => false,
        };
        let is_right = is_verdict_right
            && checked.value == alone.value
            && verdicts.next().unwrap().unwrap().value.name() == checked.value.name()
            && counts.next().unwrap().unwrap().value.to_string() == solutions.len().to_string()
            && answers.next().unwrap().unwrap().value == solver.solve(puzzle).unwrap().value;
        if !is_right {
            return Some(format!("{puzzle} at {} has {} solutions", level.name(), solutions.len()));
        }
    }
    None
}
