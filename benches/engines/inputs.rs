//! Seeded inputs for the benchmarks, so that they need no data folder.

use quadrille::sudoku::{Puzzle, Rules, Solver};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Named sets of puzzles, each with the verdict that all of them have.
pub fn puzzle_sets() -> Vec<(&'static str, Vec<Puzzle>, &'static str)> {
    let mut rng = ChaCha8Rng::seed_from_u64(324);
    let easy = (0..256).map(|_| dig(&mut rng, 38)).collect();
    let mut minimal: Vec<Puzzle> = (0..2048).map(|_| dig(&mut rng, 0)).collect();
    let many = minimal[..256].iter().map(without_one_clue).collect();
    let solver = Solver::new();
    let guesses = |puzzle: &Puzzle| solver.check(puzzle).map_or(0, |o| o.stats.guesses);
    minimal.sort_by_cached_key(guesses);
    let hard = minimal.split_off(2048 - 256);
    vec![("easy", easy, "unique"), ("hard", hard, "unique"), ("many", many, "multiple")]
}

fn standard(values: &[u8]) -> Puzzle {
    Puzzle::new(&Rules::standard(), values).expect("81 values up to 9")
}

/// Blanks cells of a random grid, while the solution stays unique, down to `clues`.
fn dig(rng: &mut ChaCha8Rng, clues: usize) -> Puzzle {
    let grid = loop {
        let mut values = [0; 81];
        (0..11).for_each(|_| values[rng.random_range(0..81)] = rng.random_range(1..=9));
        if let Some(grid) = standard(&values).solve() {
            break grid;
        }
    };
    let (mut values, mut cells) = (grid.values().to_vec(), Vec::from_iter(0..81));
    cells.shuffle(rng);
    for cell in cells {
        let value = std::mem::take(&mut values[cell]);
        let puzzle = standard(&values);
        if puzzle.givens().filled() < clues || !puzzle.check().is_unique() {
            values[cell] = value;
        }
    }
    standard(&values)
}

fn without_one_clue(minimal: &Puzzle) -> Puzzle {
    let mut values = minimal.givens().values().to_vec();
    *values.iter_mut().find(|value| **value != 0).expect("a puzzle has clues") = 0;
    standard(&values)
}
