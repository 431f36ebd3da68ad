//! Lines, dots and the other rules of setters: every engine against the oracle, and every form.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::time::Duration;

use quadrille::sudoku::{
    Cell, Edge, Engine, Figure, Puzzle, Rules, RulesBuilder, Solver, fpuzzles_link, iss_link,
};
use quadrille::{Budget, Checkpoint, SearchError, Shard, VectorLevel};
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::figure_cases::Base;
use crate::figure_oracle::KINDS;
use crate::sudoku::puzzle;

fn solutions(solver: &Solver, puzzle: &Puzzle) -> BTreeSet<Vec<u8>> {
    let mut found = BTreeSet::new();
    let visit = |grid: quadrille::sudoku::Grid| {
        assert!(found.insert(grid.values().to_vec()), "{puzzle}");
        ControlFlow::Continue(())
    };
    assert!(solver.for_each(puzzle, visit).unwrap().stopped.is_none());
    found
}

/// Some cases of each kind, on grids of several sizes.
pub fn each_case(
    seed: u64,
    sides: &[usize],
    mut check: impl FnMut(usize, &Base, &Puzzle, &BTreeSet<Vec<u8>>),
) {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    for &side in sides {
        let plain = Base::new(side, "plain", rng);
        for kind in 0..KINDS {
            let special = Base::for_rare_kind(side, kind, rng);
            let base = special.as_ref().unwrap_or(&plain);
            if let Some((puzzle, expected)) = base.case(&[kind], rng) {
                check(kind, base, &puzzle, &expected);
            }
        }
    }
}

#[test]
fn each_rule_has_the_oracles_solutions_on_every_engine() {
    let mut telling = BTreeSet::new();
    each_case(14, &[4, 4, 4, 5, 6, 6, 7, 9, 9, 9], |kind, base, puzzle, expected| {
        if (1..base.grids.len()).contains(&expected.len()) {
            telling.insert(kind);
        }
        for engine in [Engine::Auto, Engine::Domains, Engine::Dlx, Engine::Sat, Engine::Backtrack] {
            assert_eq!(
                &solutions(&Solver::new().engine(engine), puzzle),
                expected,
                "{engine} {puzzle}"
            );
        }
        let count = expected.len().to_string();
        assert_eq!(puzzle.count().to_string(), count, "{puzzle}");
        assert_eq!(
            puzzle.to_problem().unwrap().search().count().unwrap().value.to_string(),
            count,
            "{puzzle}"
        );
        assert_eq!(Solver::new().solutions(puzzle).unwrap().count(), expected.len(), "{puzzle}");
        for values in base.grids.iter().step_by(7).chain(expected.first()) {
            let grid = Puzzle::new(puzzle.rules(), values).unwrap().givens().clone();
            let verdicts = [puzzle.is_solution(&grid), puzzle.first_fault(&grid).is_none()];
            assert_eq!(verdicts, [expected.contains(values); 2], "{puzzle} {grid}");
        }
    });
    assert_eq!(
        Vec::from_iter((0..KINDS).filter(|kind| !telling.contains(kind))),
        [0; 0],
        "these never told two grids apart"
    );
}

#[test]
fn rules_hold_on_large_grids_and_in_wide_lanes() {
    each_case(15, &[10, 12, 16, 18], |_, _, puzzle, expected| {
        assert_eq!(
            &solutions(&Solver::new().engine(Engine::Domains), puzzle),
            expected,
            "{puzzle}"
        );
    });
}

#[test]
fn rules_combine_and_every_vector_level_does_the_same_search() {
    let rng = &mut ChaCha8Rng::seed_from_u64(16);
    let mut solvable = 0;
    let bases = [4, 6, 6, 9, 9].map(|side| Base::new(side, "plain", rng));
    for case in 0..400 {
        // Sums most often, since others follow from them. Dots and extremes would lift each other.
        let kind = |_| {
            if rng.random() {
                *[15, 36, 44, 50, 50, 51].choose(rng).unwrap()
            } else {
                rng.random_range(27..52) - 27 * rng.random_range(0..2)
            }
        };
        let kinds = Vec::from_iter((0..2 + case % 5).map(kind));
        let Some((puzzle, expected)) = bases[case / 5 % 5].case(&kinds, rng) else { continue };
        if !expected.is_empty() {
            solvable += 1;
        }
        assert_eq!(solutions(&Solver::new(), &puzzle), expected, "{puzzle}");
        let searches = VectorLevel::available().into_iter().map(|level| {
            let outcome =
                Solver::new().engine(Engine::Domains).vector(level).check(&puzzle).unwrap();
            format!("{:?} {}", outcome.value, outcome.stats.nodes)
        });
        assert_eq!(BTreeSet::from_iter(searches).len(), 1, "{puzzle}");
    }
    assert!(solvable > 150, "{solvable}");
}

#[test]
fn each_rule_survives_the_forms_that_hold_it_and_the_others_refuse_it() {
    let mut in_fpuzzles = BTreeSet::new();
    let mut in_iss = BTreeSet::new();
    each_case(17, &[4, 6, 7, 9, 9, 12], |kind, _, written, expected| {
        assert_eq!(&puzzle(&written.to_string()), written);
        assert_eq!(&puzzle(&format!("# rules={}\n{}", written.rules(), written.draw())), written);
        let mut rule_by_rule = format!("{} rules=plain", written.givens());
        for rule in written.rules().iter() {
            rule_by_rule += &format!(",{rule}");
        }
        assert_eq!(&puzzle(&rule_by_rule), written);
        let json = written.to_json();
        assert_eq!(written.to_fpuzzles().is_ok(), !json.contains("quadrille"), "{json}");
        if written.to_fpuzzles().is_ok() {
            in_fpuzzles.insert(kind);
        }
        let mut texts = vec![fpuzzles_link(&json), json];
        if let Ok(iss) = written.to_iss() {
            in_iss.insert(kind);
            texts.extend([iss_link(&iss), iss]);
        }
        for text in texts {
            assert_eq!(&solutions(&Solver::new(), &puzzle(&text)), expected, "{written}\n{text}");
        }
        assert!(written.to_killer().is_err() && written.to_killer_numbers().is_err());
        let plain_rules = Rules::builder(written.rules().side()).build().unwrap();
        let plain = Puzzle::new(&plain_rules, written.givens().values()).unwrap();
        assert!(written.to_svg(None) != plain.to_svg(None));
    });
    let lacking =
        |held: &BTreeSet<usize>| Vec::from_iter((0..KINDS).filter(|kind| !held.contains(kind)));
    assert_eq!(lacking(&in_iss), [29, 51]);
    // These are the kinds without a key. The dots and quadruples here are mostly on cells apart, so
    // some of those are never held either. A modular line is held only if its modulus is 3.
    let keyless = [
        13, 14, 17, 18, 19, 24, 31, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 48, 49, 55, 56,
        57, 58,
    ];
    let seldom_held = [9, 20, 21, 22, 23, 32];
    let mut never_held = lacking(&in_fpuzzles);
    never_held.retain(|kind| !seldom_held.contains(kind));
    assert_eq!(never_held, keyless);
}

#[test]
fn shards_and_checkpoints_of_each_rule_add_up_on_either_engine() {
    each_case(18, &[4, 6], |kind, _, puzzle, expected| {
        let engines = [Engine::Auto, Engine::Dlx, Engine::Domains];
        let mut total = 0;
        for (index, engine) in (1..).zip(engines) {
            let mut checkpoint = Solver::new()
                .checkpoint(puzzle, Shard::new(index, 3).unwrap())
                .unwrap()
                .value
                .unwrap();
            let short = Solver::new().engine(engine).budget(Budget::new().nodes(3 + kind as u64));
            short.resume(puzzle, &mut checkpoint, Duration::MAX, |_| {}).unwrap();
            let mut checkpoint: Checkpoint = checkpoint.to_string().parse().unwrap();
            let count =
                Solver::new().resume(puzzle, &mut checkpoint, Duration::MAX, |_| {}).unwrap().value;
            total += count.to_string().parse::<usize>().unwrap();
        }
        assert_eq!(total, expected.len(), "{puzzle}");
    });
}

#[test]
fn a_checkpoint_is_not_taken_for_that_of_a_puzzle_with_another_number_in_a_rule() {
    for (first, second) in [
        ("whisper:2", "whisper:3"),
        ("sum:6", "sum:7"),
        ("lunchbox:0", "lunchbox:2"),
        ("at-least:1", "at-least:2"),
        ("sum-line:4", "sum-loop:4"),
        ("lockout:1", "lockout:2"),
    ] {
        let with_rule = |rule| puzzle(&format!("................ rules={rule}:r1c1+r2c2+r3c3"));
        let first = with_rule(first);
        let second = with_rule(second);
        let mut checkpoint =
            Solver::new().checkpoint(&first, Shard::new(1, 1).unwrap()).unwrap().value.unwrap();
        let resumed = Solver::new().resume(&second, &mut checkpoint, Duration::MAX, |_| {});
        assert_eq!(resumed.unwrap_err(), SearchError::OtherProblem);
    }
}

#[test]
fn a_matrix_that_is_too_large_is_refused_with_its_size_and_auto_needs_none() {
    let full = Puzzle::empty(&Rules::standard()).solve().unwrap();
    let terms = Vec::from_iter(full.cells().zip((20..).map(|n: i32| n % 100)));
    let total =
        terms.iter().map(|&(cell, factor)| factor * i32::from(full.get(cell).unwrap())).sum();
    let rules = Rules::builder(9).weighted_sum(terms, total).build().unwrap();
    let open = Puzzle::empty(&rules);
    let error = open.to_problem().unwrap_err();
    assert!(
        matches!(error, SearchError::TooLarge { options, limit, .. } if options > limit),
        "{error}"
    );
    assert_eq!(Solver::new().engine(Engine::Dlx).solve(&open).unwrap_err(), error);
    assert!(open.is_solution(&open.solve().unwrap()));
}

#[test]
fn figures_that_make_no_sense_are_refused_by_name() {
    let four = || Rules::builder(4);
    let a = Cell::new(0, 0);
    let b = Cell::new(0, 1);
    let cases: [(RulesBuilder, &str); 12] = [
        (four().thermo([]), "thermo needs"),
        (four().x([a, a]), "x at r1c1 needs two different cells"),
        (four().arrow(&[a], []), "a shaft"),
        (four().modular([a, b], 0), "above 0"),
        (four().sum_line([a, b], 64), "at most 63"),
        (four().at_least([a], &[5]), "values from 1 to 4"),
        (four().same_values([a, b], 0), "equal length"),
        (four().figure(Figure::Sandwich(3), [a, b]), "whole row"),
        (four().little_killer([a, b], 3), "diagonal"),
        (four().skyscraper(Edge::Left(4), 1), "outside the grid"),
        (four().regex([a, b], "(1"), "unclosed group"),
        (Rules::builder(30).lunchbox((0..20).map(|column| Cell::new(0, column)), 150), "too large"),
    ];
    for (plan, words) in cases {
        let message = plan.build().unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn threads_and_restarts_lose_and_repeat_no_solution() {
    // Large enough to be cut into parts.
    let loose =
        puzzle("12.................................. rules=thermo:r2c1+r3c2,sum:9:r4c4+r5c5+r6c6");
    let counts = [1, 3].map(|threads| {
        Solver::new().engine(Engine::Domains).threads(threads).count(&loose).unwrap().value
    });
    let order = |threads| {
        let mut hash = 0u64;
        let mut count = 0u64;
        let visit = |grid: quadrille::sudoku::Grid| {
            for &value in grid.values() {
                hash = hash.wrapping_mul(31) ^ u64::from(value);
            }
            count += 1;
            ControlFlow::Continue(())
        };
        Solver::new().threads(threads).for_each(&loose, visit).unwrap();
        (hash, count)
    };
    let expected = Solver::new().engine(Engine::Bitset).count(&loose).unwrap().value;
    assert!(counts.iter().all(|count| *count == expected) && order(1) == order(3));
    assert_eq!(order(2).1.to_string(), expected.to_string());
}
