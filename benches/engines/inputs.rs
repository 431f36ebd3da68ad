//! Seeded inputs for the benchmarks, so that they need no data folder.

use std::ops::ControlFlow;

use quadrille::cover::Problem;
use quadrille::sudoku::{Generator, Grade, Puzzle, Rules, Solver};

/// Named sets of puzzles, each with the verdict that all of them have.
pub fn puzzle_sets() -> [(&'static str, Vec<Puzzle>, &'static str); 3] {
    let minimal = Generator::new(&Rules::standard(), 324);
    let easy = generate(&minimal.clone().clues(38));
    let many = generate(&minimal).iter().map(without_one_clue).collect();
    [
        ("easy", easy, "unique"),
        ("hard", generate(&minimal.grade(Grade::Search)), "unique"),
        ("many", many, "multiple"),
    ]
}

fn generate(generator: &Generator) -> Vec<Puzzle> {
    let mut puzzles = Vec::new();
    let keep = |puzzle| {
        puzzles.push(puzzle);
        ControlFlow::Continue(())
    };
    Solver::new().generate(generator, 256, keep).expect("such puzzles exist");
    puzzles
}

fn without_one_clue(minimal: &Puzzle) -> Puzzle {
    let mut values = minimal.givens().values().to_vec();
    *values.iter_mut().find(|value| **value != 0).expect("a puzzle has clues") = 0;
    Puzzle::new(&Rules::standard(), &values).expect("81 values up to 9")
}

/// Named problems, each with its number of covers.
pub fn problems() -> [(&'static str, Problem, &'static str); 2] {
    let squares = String::from_iter((0..36).map(|square| format!("{square} ")));
    let across = (0..36).filter(|square| square % 6 < 5).map(|square| (square, square + 1));
    let dominoes = across.chain((6..36).map(|square| (square - 6, square)));
    let options = String::from_iter(dominoes.map(|(a, b)| format!("\n{a} {b}")));
    let parse = |text: &str| text.parse().expect("the problem is well formed");
    [
        ("queens", parse(include_str!("../../docs/examples/queens10.dlx")), "724"),
        ("dominoes", parse(&(squares + &options)), "6728"),
    ]
}
