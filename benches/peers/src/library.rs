//! Calls quadrille and the crate `sudoku` as libraries, one puzzle at a time, on one thread.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, anyhow, ensure};
use clap::Args;
use quadrille::sudoku::{Generator, Puzzle, Rules, Solver};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use sudoku::Sudoku;

use crate::puzzles;

const RUNS: usize = 5;
const PUZZLES_PER_SET: usize = 5000;
const GENERATED: usize = 3000;
const CANONICAL: usize = 4000;
const FULL_GRIDS: usize = 10_000;
/// Each size of count is timed on about this many solutions, or on one puzzle.
const SOLUTIONS_PER_SIZE: u64 = 1_500_000;

#[derive(Args)]
pub struct Options {
    /// The folder that holds the sets
    data: PathBuf,
}

/// Prints the best times of both, which take turns and must agree.
fn race<T: PartialEq>(
    job: &str,
    items: usize,
    ours: impl Fn() -> T,
    theirs: impl Fn() -> T,
) -> Result<()> {
    let timed = |run: &dyn Fn() -> T| {
        let started = Instant::now();
        let answer = run();
        (answer, started.elapsed().as_secs_f64() * 1e6 / items as f64)
    };
    let mut our_best = f64::INFINITY;
    let mut their_best = f64::INFINITY;
    for _ in 0..RUNS {
        let (our_answer, our_time) = timed(&ours);
        let (their_answer, their_time) = timed(&theirs);
        ensure!(our_answer == their_answer, "{job}: the answers differ");
        our_best = our_best.min(our_time);
        their_best = their_best.min(their_time);
    }
    println!("| {job} | {our_best:.1} | {their_best:.1} | {:.2} |", their_best / our_best);
    Ok(())
}

fn both(text: &str) -> Result<(Puzzle, Sudoku)> {
    Ok((text.parse()?, Sudoku::from_str_line(text).map_err(|error| anyhow!("{error}"))?))
}

pub fn compare(options: &Options) -> Result<()> {
    println!("| Job | quadrille, µs | `sudoku`, µs | Times as fast |\n|---|--:|--:|--:|");
    let rng = &mut ChaCha8Rng::seed_from_u64(0);
    for name in ["17-clue", "hardest-11plus"] {
        let mut set = puzzles::read_set(&options.data, name)?;
        set.shuffle(rng);
        let shuffled = set
            .iter()
            .take(PUZZLES_PER_SET)
            .map(|puzzle| both(str::from_utf8(&puzzles::shuffle(puzzle, rng))?));
        let set: Vec<(Puzzle, Sudoku)> = shuffled.collect::<Result<_>>()?;
        let ours = || Vec::from_iter(set.iter().map(|(puzzle, _)| puzzle.check().is_unique()));
        race(&format!("check {name}"), set.len(), ours, || {
            set.iter().map(|(_, sudoku)| sudoku.is_uniquely_solvable()).collect()
        })?;
    }
    let theirs = || {
        (0..GENERATED)
            .filter(|_| {
                Sudoku::generate_with_symmetry(sudoku::Symmetry::None).is_uniquely_solvable()
            })
            .count()
    };
    race(
        "generate, minimal",
        GENERATED,
        || generate(GENERATED).iter().filter(|puzzle| puzzle.check().is_unique()).count(),
        theirs,
    )?;
    compare_canonical_forms()?;
    compare_full_grids()?;
    for (least, set) in by_count(rng)? {
        let ours = || Vec::from_iter(set.iter().map(|(puzzle, _)| puzzle.count().to_string()));
        let theirs = || {
            set.iter()
                .map(|(_, sudoku)| sudoku.solutions_count_up_to(usize::MAX).to_string())
                .collect()
        };
        race(&format!("count {least} to {}", 3 * least), set.len(), ours, theirs)?;
    }
    Ok(())
}

/// The two forms differ, so the answers compared are the numbers of different ones, among puzzles and a
/// shuffled copy of each.
fn compare_canonical_forms() -> Result<()> {
    let mut set = Set::new();
    for puzzle in generate(CANONICAL / 2) {
        let (puzzle, mut sudoku) = both(&puzzle.to_string())?;
        set.push((puzzle, sudoku));
        sudoku.shuffle();
        set.push(both(&sudoku.to_str_line())?);
    }
    let ours = || {
        let forms = set.iter().filter_map(|(puzzle, _)| puzzle.canonical());
        HashSet::<_>::from_iter(forms.map(|form| form.givens().values().to_vec())).len()
    };
    let theirs = || {
        let forms = set.iter().filter_map(|(_, sudoku)| sudoku.canonicalized());
        HashSet::<_>::from_iter(forms.map(|(form, _)| form.to_bytes().to_vec())).len()
    };
    race("canonical form", set.len(), ours, theirs)
}

/// Only quadrille's grids are uniform. The answers compared are the numbers of different valid ones.
fn compare_full_grids() -> Result<()> {
    let empty = Puzzle::empty(&Rules::standard());
    let count_valid = |grids: HashSet<[u8; 81]>| {
        let is_valid =
            |&grid: &[u8; 81]| Sudoku::from_bytes(grid).is_ok_and(|grid| grid.is_solved());
        grids.into_iter().filter(is_valid).count()
    };
    let ours = || {
        let grids = Solver::new()
            .sample(&empty, FULL_GRIDS as u64, 0)
            .expect("the empty grid can be sampled")
            .value;
        count_valid(grids.iter().filter_map(|grid| grid.values().try_into().ok()).collect())
    };
    let theirs =
        || count_valid((0..FULL_GRIDS).map(|_| Sudoku::generate_solved().to_bytes()).collect());
    race("random full grid", FULL_GRIDS, ours, theirs)
}

fn generate(count: usize) -> Vec<Puzzle> {
    let mut puzzles = Vec::new();
    let keep = |puzzle| {
        puzzles.push(puzzle);
        ControlFlow::Continue(())
    };
    Solver::new()
        .generate(&Generator::new(&Rules::standard(), 0), count as u64, keep)
        .expect("such puzzles exist");
    puzzles
}

type Set = Vec<(Puzzle, Sudoku)>;

/// Minimal puzzles less some clues, in sets by their number of solutions.
fn by_count(rng: &mut ChaCha8Rng) -> Result<Vec<(u64, Set)>> {
    let mut sets = Vec::from_iter((0..9).map(|power| (100 * 3u64.pow(power), Vec::new())));
    for mut puzzle in generate(300) {
        let mut cells = Vec::from_iter(
            puzzle.givens().cells().filter(|&cell| puzzle.givens().get(cell).is_some()),
        );
        cells.shuffle(rng);
        for &cell in &cells[..6] {
            puzzle.set(cell, None)?;
            let count: u64 = puzzle.count().lower_bound().try_into()?;
            let fitting = sets.iter_mut().find(|(least, _)| (*least..3 * *least).contains(&count));
            if let Some((_, set)) =
                fitting.filter(|(least, set)| set.len() as u64 * 2 * *least < SOLUTIONS_PER_SIZE)
            {
                set.push(both(&puzzle.to_string())?);
            }
        }
    }
    Ok(sets)
}
