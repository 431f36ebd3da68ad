//! The quick routes for many puzzles give what the slow ones give.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use quadrille::Budget;
use quadrille::sudoku::{Engine, Generator, Puzzle, Rules, Solver, Symmetry};
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::batch_oracle::{first_fault, random_batch};

fn rules(side: usize, rule_string: &str) -> Rules {
    Rules::builder(side).note(rule_string).unwrap().build().unwrap()
}

fn made(solver: &Solver, generator: &Generator, count: u64) -> Vec<Puzzle> {
    let mut puzzles = Vec::new();
    let keep = |puzzle| {
        puzzles.push(puzzle);
        ControlFlow::Continue(())
    };
    solver.generate(generator, count, keep).unwrap();
    puzzles
}

#[test]
fn a_batch_under_shared_rules_has_the_oracles_answers() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    let mut engines = BTreeSet::new();
    for _ in 0..60 {
        let (puzzles, expected) = random_batch(rng);
        let note = |engine| {
            engines.insert(engine);
        };
        assert_eq!(first_fault(&puzzles, &expected, rng, note), None);
    }
    assert!(
        ["houses", "bitboards", "domains"].iter().all(|name| engines.contains(name)),
        "{engines:?}"
    );
}

/// These are too large for the oracle, and take the implied cages, the leftovers and the sharing of lanes.
#[test]
fn larger_variants_have_the_verdicts_of_dancing_links() {
    let rng = &mut ChaCha8Rng::seed_from_u64(2);
    let generators = [
        Generator::new(&Rules::standard(), 1).killer(),
        Generator::new(&rules(6, "plain"), 1).killer().jigsaw(),
        Generator::new(&Rules::standard(), 1).jigsaw(),
        Generator::new(&rules(9, "diagonal"), 1),
        Generator::new(&rules(9, "anti-knight"), 1),
        Generator::new(&rules(12, "plain"), 1),
    ];
    let mut verdicts = BTreeSet::new();
    for generator in generators {
        let mut puzzles = made(&Solver::new(), &generator, 6);
        for mut changed in puzzles.clone() {
            let cells = Vec::from_iter(changed.givens().cells());
            for _ in 0..2 {
                let value = rng.random_range(0..=2 * changed.rules().side() as u8);
                let value = changed.rules().geometry().values().find(|&known| known == value);
                changed.set(*cells.choose(rng).unwrap(), value).unwrap();
                puzzles.push(changed.clone());
            }
        }
        let reference = Solver::new().engine(Engine::Dlx);
        for (index, (puzzle, in_batch)) in
            puzzles.iter().zip(Solver::new().verdict_iter(&puzzles)).enumerate()
        {
            let expected = reference.check(puzzle).unwrap().value;
            assert!(index >= 6 || expected.is_unique(), "{puzzle}");
            assert_eq!(
                [in_batch.unwrap().value.name(), puzzle.check().name()],
                [expected.name(); 2],
                "{puzzle}"
            );
            verdicts.insert(expected.name());
        }
    }
    assert_eq!(verdicts.len(), 3);
}

#[test]
fn variants_are_made_and_minimized_alike_in_lockstep_and_alone() {
    // Under a budget each puzzle is treated alone.
    let alone = Solver::new().budget(Budget::new().nodes(u64::MAX));
    let generators = [
        Generator::new(&rules(6, "plain"), 1),
        Generator::new(&rules(6, "anti-king"), 2).symmetry(Symmetry::Rotate180),
        Generator::new(&rules(5, "diagonal"), 3).clues(9),
    ];
    for generator in generators {
        let puzzles = made(&Solver::new(), &generator, 300);
        assert_eq!(puzzles, made(&alone, &generator, 300));
        let full = Vec::from_iter(
            puzzles[..40]
                .iter()
                .map(|puzzle| puzzle.with_givens(&puzzle.solve().unwrap()).unwrap()),
        );
        for (grid, outcome) in full.iter().zip(Solver::new().minimize_iter(&full, Some(7))) {
            let outcome = outcome.unwrap();
            assert_eq!(outcome.stats.engine, "houses");
            assert_eq!(outcome.value, alone.minimize(grid, Some(7)).unwrap().value);
        }
    }
}

/// Whether each row of a band has the same three sets of digits in its boxes.
fn is_roped(at: impl Fn(usize, usize) -> u8) -> bool {
    let trio = |row: usize, first: usize| {
        BTreeSet::from_iter((first..first + 3).map(|column| at(row, column)))
    };
    trio(0, 0) == trio(1, 3) || trio(0, 0) == trio(2, 3)
}

#[test]
fn samples_of_the_empty_grid_favour_no_band_or_stack() {
    const DRAWS: usize = 30_000;
    let empty = Puzzle::empty(&Rules::standard());
    let grids = Solver::new().sample(&empty, DRAWS as u64, 1).unwrap().value;
    assert!(grids.iter().all(|grid| empty.is_solution(grid)));
    let total =
        Solver::new().for_each_sample(&empty, 1, 1, |_| ControlFlow::Continue(())).unwrap().value;
    assert_eq!(total.to_string(), "6670903752021072936960");

    let mut roped = Vec::new();
    for first in [0, 3, 6] {
        for (down, across) in [(9, 1), (1, 9)] {
            let has_it = |values: &[u8]| {
                is_roped(|row, column| values[(first + row) * down + column * across])
            };
            roped.push(grids.iter().filter(|grid| has_it(grid.values())).count() as f64);
        }
    }
    let mean = roped.iter().sum::<f64>() / 6.0;
    assert!(
        mean > 1000.0 && roped.iter().all(|count| (count - mean).abs() < 4.0 * mean.sqrt()),
        "{roped:?}"
    );
    // The top left digit is in each place of the middle box equally often.
    let in_place =
        |cell: usize| grids.iter().filter(|grid| grid.values()[cell] == grid.values()[0]).count();
    let expected = DRAWS as f64 / 9.0;
    for cell in [30, 31, 32, 39, 40, 41, 48, 49, 50] {
        assert!((in_place(cell) as f64 - expected).abs() < 4.0 * expected.sqrt(), "{cell}");
    }
}
