//! Samples are uniform, on every path that draws them.

use std::collections::HashMap;
use std::hash::Hash;
use std::ops::ControlFlow;

use quadrille::cover::{Engine, Search};
use quadrille::sudoku::{self, Cell, Solver};
use quadrille::{Budget, Job, Stop};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::cases::{M5, S, W};
use crate::cover::{listed, parse, searches};
use crate::cover_oracle::Model;
use crate::instances::*;
use crate::sudoku::puzzle;

/// Pearson's test, on both sides, at five standard deviations. `shares` add up to 1.
#[track_caller]
fn assert_fit<T: Hash + Eq>(
    samples: impl IntoIterator<Item = T>,
    shares: impl IntoIterator<Item = (T, f64)>,
) {
    let mut seen = HashMap::new();
    for sample in samples {
        *seen.entry(sample).or_insert(0.0) += 1.0;
    }
    let drawn = seen.values().sum::<f64>();
    let mut statistic = 0.0;
    let mut freedom = -1.0f64;
    for (outcome, share) in shares {
        let expected = drawn * share;
        assert!(expected >= 4.0, "too few samples");
        let observed = seen.remove(&outcome).unwrap_or(0.0);
        statistic += (observed - expected).powi(2) / expected;
        freedom += 1.0;
    }
    assert!(seen.is_empty(), "a sample is no solution");
    // The cube root of chi-square is near to normal.
    let variance = 2.0 / (9.0 * freedom);
    let deviations = ((statistic / freedom).cbrt() - 1.0 + variance) / variance.sqrt();
    assert!(
        freedom == 0.0 || deviations.abs() < 5.0,
        "chi-square {statistic} with {freedom} degrees"
    );
}

#[track_caller]
fn assert_uniform<T: Hash + Eq>(samples: Vec<T>, all: Vec<T>) {
    let share = 1.0 / all.len() as f64;
    assert_fit(samples, all.into_iter().map(|one| (one, share)));
}

#[test]
#[should_panic(expected = "chi-square")]
fn the_test_sees_a_bias() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    assert_uniform((0..4000).map(|_| rng.random_range(0..44) % 40).collect(), (0..40).collect());
}

#[track_caller]
fn assert_covers_uniform(search: &Search<'_>, each: usize) {
    let all = listed(&search.clone().engine(Engine::Dlx)).unwrap();
    let samples = search.sample((each * all.len()) as u64, 1).unwrap();
    assert_eq!(samples.value.len(), each * all.len());
    assert_uniform(samples.value, all);
}

#[test]
fn every_engine_draws_covers_evenly() {
    for text in [
        dominoes(4),
        queens(7),
        loops(4),
        graphs(5, "1:2"),
        copies(&dominoes(2), 5),
        separate(3, 4),
    ] {
        let problem = parse(&text);
        for search in searches(problem.search(), Job::Sample) {
            assert_covers_uniform(&search, 40);
        }
    }
}

#[test]
fn random_problems_are_drawn_evenly() {
    let mut rng = ChaCha8Rng::seed_from_u64(17);
    let mut with_several = 0;
    for case in 0..400 {
        let model = Model::random(&mut rng, case % 16, 4, 12);
        let problem = model.problem();
        let [forced, forbidden] = [4, 3].map(|every| (case % every == 0).then_some(every as usize));
        for engine in [Engine::Auto, Engine::Memo] {
            let search = problem.search().force(forced).forbid(forbidden).engine(engine);
            match listed(&search.clone().engine(Engine::Dlx)).unwrap().len() {
                0 => assert!(search.sample(5, 1).unwrap().value.is_empty()),
                count => {
                    if count > 3 {
                        with_several += 1;
                    }
                    assert_covers_uniform(&search, 30);
                }
            }
        }
    }
    assert!(with_several > 100, "{with_several}");
}

#[test]
fn branches_under_symmetry_are_spread_evenly() {
    for text in [transversals(9), queens(11)] {
        let problem = parse(&text);
        let search = problem.search().engine(Engine::Dlx);
        let nodes = |uses_symmetry| {
            search.clone().exploit_symmetry(uses_symmetry).count().unwrap().stats.nodes
        };
        assert!(nodes(true) < nodes(false));
        assert_covers_uniform(&search, 20);
    }
}

#[test]
fn a_cache_draws_from_more_covers_than_can_be_listed() {
    let problem = parse(&dominoes(12));
    let counts = problem.search().count_by_option().unwrap().value.unwrap();
    let samples = problem.search().sample(3000, 2).unwrap();
    assert_eq!(
        (samples.stats.engine, counts.total.to_string()),
        ("memo", "53060477521960000".into())
    );
    assert!(samples.value.iter().all(|cover| problem.verify(cover.options()).is_ok()));
    let float = |count: &quadrille::BigUint| count.to_string().parse::<f64>().unwrap();
    for square in ["s1", "s40", "s77", "s142"] {
        let users =
            problem.options().filter(|option| option.items().any(|(item, _)| item == square));
        let users = Vec::from_iter(users.map(|option| option.number()));
        let chosen = samples
            .value
            .iter()
            .map(|cover| *cover.options().iter().find(|option| users.contains(option)).unwrap());
        let share = |option: usize| float(&counts.of_option[option]) / float(&counts.total);
        assert_fit(chosen, users.iter().map(|&option| (option, share(option))));
    }
}

#[test]
fn a_cache_that_is_too_small_changes_no_chance() {
    let problem = parse(&dominoes(6));
    assert_covers_uniform(&problem.search().engine(Engine::Memo).memory(4096), 8);
}

#[test]
fn a_seed_fixes_the_samples() {
    for text in [dominoes(8), transversals(9)] {
        let problem = parse(&text);
        let draw = |threads, count, seed| {
            problem.search().threads(threads).sample(count, seed).unwrap().value
        };
        assert_eq!(draw(1, 20, 5), draw(2, 50, 5)[..20]);
        assert_ne!(draw(1, 20, 5), draw(1, 20, 6));
    }
}

#[test]
fn a_count_that_is_stopped_gives_no_sample() {
    let problem = parse(&queens(12));
    let outcome = problem.search().budget(Budget::new().nodes(500)).sample(3, 1).unwrap();
    assert_eq!((outcome.value.len(), outcome.stopped), (0, Some(Stop::Nodes)));
}

#[test]
fn a_limit_on_solutions_does_not_narrow_the_draw() {
    let problem = parse(&queens(7));
    let samples = problem.search().budget(Budget::new().solutions(3)).sample(1200, 1).unwrap();
    assert_uniform(samples.value, listed(&problem.search()).unwrap());
}

fn blanked(is_blank: impl Fn(usize, char) -> bool) -> String {
    S.char_indices().map(|(cell, digit)| if is_blank(cell, digit) { '.' } else { digit }).collect()
}

#[test]
fn every_engine_draws_grids_evenly() {
    let cases = [
        M5.to_owned(),
        // Like digits, a band, and a stack, which turns the puzzle another way.
        blanked(|_, digit| digit <= '3'),
        blanked(|cell, _| cell < 27),
        blanked(|cell, digit| cell % 9 >= 6 || digit == '1'),
        "................".into(),
        "................ rules=anti-knight".into(),
        "................ rules=thermo:r1c1-r1c3,ratio:2:r4c3+r4c4".into(),
    ];
    for text in cases {
        let puzzle = puzzle(&text);
        let all = Vec::from_iter(Solver::new().solutions(&puzzle).unwrap());
        assert!(all.len() > 4, "{text}");
        for &engine in sudoku::Engine::ALL {
            if engine.supports(Job::Sample)
                && engine.takes(puzzle.rules())
                && engine != sudoku::Engine::Logic
            {
                let samples =
                    Solver::new().engine(engine).sample(&puzzle, 15 * all.len() as u64, 3).unwrap();
                assert_uniform(samples.value, all.clone());
            }
        }
    }
    assert!(Solver::new().sample(&puzzle(W), 3, 1).unwrap().value.is_empty());
}

#[test]
fn stacks_draws_from_more_grids_than_can_be_listed() {
    for text in [blanked(|cell, _| cell >= 27), blanked(|cell, digit| cell % 4 != 0 || digit > '6')]
    {
        let puzzle = puzzle(&text);
        let solver = Solver::new().threads(2);
        let mut grids = Vec::new();
        let outcome = solver.for_each_sample(&puzzle, 900, 4, |grid| {
            assert!(puzzle.is_solution(&grid));
            grids.push(grid);
            ControlFlow::Continue(())
        });
        let outcome = outcome.unwrap();
        assert_eq!((outcome.stats.engine, &outcome.value), ("stacks", &puzzle.count()));
        let float = |count: quadrille::Count| count.to_string().parse::<f64>().unwrap();
        for cell in [31, 79] {
            let count = |digit| {
                let with_digit = crate::cases::with(&text, cell, char::from(b'0' + digit));
                float(crate::sudoku::puzzle(&with_digit).count())
            };
            let shares = (1..=9).map(|digit| (digit, count(digit) / float(outcome.value.clone())));
            assert_fit(
                grids.iter().map(|grid| grid.get(Cell::new(cell / 9, cell % 9)).unwrap()),
                shares.filter(|&(_, share)| share > 0.0),
            );
        }
    }
}
