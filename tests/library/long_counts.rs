//! Counts past enumeration, estimates, checkpoints and shards.

use std::time::Duration;

use quadrille::sudoku::{Cell, Engine, Puzzle, Solver};
use quadrille::{BigUint, Budget, Checkpoint, MergeError, Sampling, Shard, ShardResult};
use quadrille::{VectorLevel, cover};
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use crate::cases::*;
use crate::cover::parse;
use crate::cover_oracle::Model;
use crate::instances::*;
use crate::sudoku::puzzle;

/// Sixteen clues, which lack one digit; enumeration gives the same count.
pub const SPARSE: &str =
    "...5..6......37.....1..........78............1.72..........63......82.....8....1.";
pub const SPARSE_COUNT: u32 = 124_537_864;

fn exact(solver: &Solver, puzzle: &Puzzle) -> BigUint {
    solver.count(puzzle).unwrap().value.exact().unwrap().clone()
}

fn shards(total: u32) -> impl Iterator<Item = Shard> {
    (1..=total).map(move |index| Shard::new(index, total).unwrap())
}

/// Some clues of a solved grid, without its `absent` highest digits, and with a few pencil marks.
fn random_puzzle(rng: &mut ChaCha8Rng, clues: usize, absent: u8) -> Puzzle {
    let grid = puzzle([S, A_SOLVED, B_SOLVED][rng.random_range(0..3)]);
    let mut cells =
        Vec::from_iter(grid.givens().cells().filter(|&c| grid.givens().get(c) <= Some(9 - absent)));
    cells.shuffle(rng);
    let mut sparse = puzzle(EMPTY);
    for &cell in &cells[..clues] {
        sparse.set(cell, grid.givens().get(cell)).unwrap();
    }
    for &cell in &cells[clues..][..rng.random_range(0..3)] {
        sparse.mark(cell, &[grid.givens().get(cell).unwrap(), rng.random_range(1..=9)]).unwrap();
    }
    sparse
}

#[test]
fn stacks_agrees_with_enumeration() {
    let mut rng = ChaCha8Rng::seed_from_u64(4);
    for case in 0..40 {
        let puzzle = random_puzzle(&mut rng, 25 + case % 5, case as u8 % 4);
        let expected = exact(&Solver::new().engine(Engine::Bitset), &puzzle);
        for (level, memory) in VectorLevel::available().into_iter().zip([1 << 30, 0, 50_000]) {
            let stacks = Solver::new().engine(Engine::Stacks).vector(level).memory(memory);
            assert_eq!(exact(&stacks, &puzzle), expected, "{puzzle}");
        }
    }
}

#[test]
fn the_counts_of_a_cells_digits_add_up() {
    let mut rng = ChaCha8Rng::seed_from_u64(5);
    let solver = Solver::new().threads(2);
    for absent in [0, 3] {
        let mut sparse = random_puzzle(&mut rng, 16, absent);
        let whole = exact(&solver, &sparse);
        let cell: Cell =
            sparse.givens().cells().find(|&c| sparse.givens().get(c).is_none()).unwrap();
        let part = |digit| sparse.set(cell, Some(digit)).map(|()| exact(&solver, &sparse)).unwrap();
        assert_eq!((1..=9).map(part).sum::<BigUint>(), whole);
    }
    let limited =
        solver.budget(Budget::new().solutions(100_000_000)).count(&puzzle(SPARSE)).unwrap();
    assert_eq!((limited.stats.engine, &*limited.value.to_string()), ("stacks", ">=100000000"));
}

#[test]
fn a_count_that_stops_between_engines_keeps_what_it_has_found() {
    let bound =
        |nodes| Solver::new().budget(Budget::new().nodes(nodes)).count(&puzzle(SPARSE)).unwrap();
    let handed_over = (1..200).map(bound).find(|outcome| outcome.stats.engine == "stacks").unwrap();
    assert!(handed_over.stopped.is_some() && *handed_over.value.lower_bound() > BigUint::ZERO);
}

#[test]
fn the_interval_covers_the_count_19_times_in_20() {
    for (text, count) in [(queens(10), 724.0), (graphs(8, "3"), 19355.0)] {
        let problem = parse(&text);
        let estimate =
            |seed| problem.search().estimate(Sampling::new(seed).precision(0.15)).unwrap().value;
        let estimates = Vec::from_iter((0..200).map(estimate));
        assert!(estimates.iter().all(|estimate| estimate.is_reliable && estimate.samples > 0));
        let covering =
            estimates.iter().filter(|e| (e.low.to_f64()..=e.high.to_f64()).contains(&count));
        assert!((180..=198).contains(&covering.count()));
        let threaded = problem.search().threads(3).estimate(Sampling::new(7).precision(0.15));
        assert_eq!(threaded.unwrap().value, estimates[7]);
    }
}

#[test]
fn estimates_know_their_limits() {
    let estimate = |text: &str, nodes| {
        parse(text).search().budget(Budget::new().nodes(nodes)).estimate(Sampling::new(0)).unwrap()
    };
    let thin = estimate(&queens(14), 6000);
    assert!(thin.stopped.is_some() && !thin.value.is_reliable);
    assert_eq!(estimate(&queens(6), 1000).value.solutions.to_string(), "4");
    assert_eq!(estimate(&separate(2000, 2), 20_000).value.solutions.to_string(), "1.15e602");
}

#[test]
fn shards_of_random_problems_add_up() {
    let mut rng = ChaCha8Rng::seed_from_u64(6);
    for case in 0..400 {
        let model = Model::random(&mut rng, case % 8, 1 + case as usize % 3, 11);
        let problem = model.problem();
        let resuming =
            cover::Engine::ALL.iter().filter(|engine| engine.supports(quadrille::Job::Resume));
        let engine = *resuming.cycle().nth(case as usize / 8).unwrap();
        let finish = |shard| {
            let mut checkpoint = problem.search().checkpoint(shard).unwrap().value.unwrap();
            problem.search().engine(engine).resume(&mut checkpoint, Duration::MAX, |_| ()).unwrap();
            checkpoint.result().to_string().parse().unwrap()
        };
        let results: Vec<ShardResult> = shards(1 + case % 5).map(finish).collect();
        assert_eq!(ShardResult::merge(&results), Ok(model.covers().len().into()), "{model:?}");
    }
}

/// Counts a few nodes at a time, through text, each time with other settings.
fn count_in_fits(start: Checkpoint, mut resume: impl FnMut(&mut Checkpoint, usize)) -> ShardResult {
    let mut checkpoint = start;
    for round in 0..2000 {
        checkpoint = checkpoint.to_string().parse().unwrap();
        resume(&mut checkpoint, round);
        if checkpoint.count().exact().is_some() {
            return checkpoint.result();
        }
    }
    panic!("the count makes no headway");
}

#[test]
fn a_count_resumes_with_any_engine_and_threads() {
    use cover::Engine::{Bitset, Dlx};
    for (text, count) in [(queens(11), 2680u32), (graphs(8, "3"), 19355)] {
        let problem = parse(&text);
        let result = count_in_fits(
            problem.search().checkpoint(Shard::WHOLE).unwrap().value.unwrap(),
            |checkpoint, round| {
                let budget =
                    Budget::new().nodes(3001).solutions(if round < 9 { 500 } else { 1 << 40 });
                let search =
                    problem.search().engine([Dlx, Bitset][round % 2]).threads(1 + round % 3);
                let outcome =
                    search.budget(budget).resume(checkpoint, Duration::ZERO, |_| ()).unwrap();
                assert!(*outcome.value.lower_bound() <= count.into());
            },
        );
        assert_eq!(ShardResult::merge(&[result]), Ok(count.into()));
    }
}

#[test]
fn shards_of_a_puzzle_add_up_through_any_engine() {
    let symmetric = random_puzzle(&mut ChaCha8Rng::seed_from_u64(8), 19, 4);
    for puzzle in [puzzle(SPARSE), puzzle(W), puzzle(S), symmetric] {
        let finish = |shard| {
            count_in_fits(
                Solver::new().checkpoint(&puzzle, shard).unwrap().value.unwrap(),
                |checkpoint, round| {
                    let (engine, nodes) = if round == 0 {
                        (Engine::Dlx, 20)
                    } else {
                        (Engine::Auto, 200 << round.min(30))
                    };
                    let solver = Solver::new().engine(engine).budget(Budget::new().nodes(nodes));
                    solver.resume(&puzzle, checkpoint, Duration::MAX, |_| ()).unwrap();
                },
            )
        };
        let total = ShardResult::merge(&Vec::from_iter(shards(3).map(finish)));
        assert_eq!(total, Ok(exact(&Solver::new(), &puzzle)));
    }
}

#[test]
fn merging_refuses_what_does_not_add_up() {
    let result = |n: usize, index, total, nodes| {
        let problem = parse(&queens(n));
        let search = problem.search().budget(Budget::new().nodes(nodes));
        let mut checkpoint =
            search.checkpoint(Shard::new(index, total).unwrap()).unwrap().value.unwrap();
        search.resume(&mut checkpoint, Duration::MAX, |_| ()).unwrap();
        checkpoint.result()
    };
    let first = result(8, 1, 2, u64::MAX);
    let with = |second| ShardResult::merge(&[first.clone(), second]);
    assert_eq!(with(result(8, 2, 2, u64::MAX)), Ok(92u8.into()));
    assert!(matches!(with(first.clone()), Err(MergeError::Doubled { .. })));
    assert!(matches!(with(result(8, 2, 2, 3)), Err(MergeError::Unfinished { .. })));
    assert!(matches!(with(result(7, 2, 2, u64::MAX)), Err(MergeError::OtherProblem { .. })));
    assert!(matches!(with(result(8, 2, 3, u64::MAX)), Err(MergeError::OtherSplit { .. })));
    assert!(matches!(ShardResult::merge(&[first]), Err(MergeError::Missing { .. })));
}

#[test]
fn a_lone_unit_has_all_the_memory_on_any_number_of_threads() {
    let problem = parse(&dominoes(12));
    let found = |threads| {
        let search = problem.search().engine(cover::Engine::Memo).memory(1 << 18).threads(threads);
        let mut checkpoint = search.checkpoint(Shard::WHOLE).unwrap().value.unwrap();
        let search = search.budget(Budget::new().nodes(1_000_000));
        search.resume(&mut checkpoint, Duration::MAX, |_| ()).unwrap().value
    };
    assert_eq!(found(4), found(1));
}
