//! The one suite that every Sudoku engine runs.

use std::ops::ControlFlow;
use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use quadrille::sudoku::{Cell, Engine, Grid, Puzzle, Rules, Solver};
use quadrille::{Answer, Budget, Cancel, Job, Outcome, SearchError, Stop, VectorLevel, Verdict};

use crate::cases::*;
use crate::{jobs, sudoku_oracle};

pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(324);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

pub fn puzzle(text: &str) -> Puzzle {
    text.parse().unwrap()
}

/// Every engine that does the job, at every vector level, and dancing links on the raw matrix.
fn solvers(job: Job) -> Vec<(Engine, Solver)> {
    let mut solvers = vec![(Engine::Dlx, Solver::new().presolve(false))];
    for &engine in Engine::ALL.iter().filter(|engine| engine.supports(job)) {
        let solver = Solver::new().engine(engine);
        let outcome = jobs::on_puzzle(&solver, job, &puzzle(M5)).unwrap().unwrap();
        let levels = match outcome.stats.vector {
            Some(_) => VectorLevel::available(),
            None => vec![VectorLevel::best()],
        };
        solvers.extend(levels.into_iter().map(|level| (engine, solver.clone().vector(level))));
    }
    solvers
}

/// The value of an outcome, unless the engine `logic` has stalled, as it may.
pub fn answered<T>(result: Result<Outcome<T>, SearchError>, engine: Engine) -> Option<T> {
    let outcome = result.unwrap();
    (engine != Engine::Logic || outcome.stopped != Some(Stop::Stalled)).then_some(outcome.value)
}

/// Checks every verb of every solver against the whole list of solutions.
fn assert_solutions(puzzle: &Puzzle, expected: &[Vec<u8>]) {
    let is_known = |grid: &Grid| expected.iter().any(|known| known == grid.values());
    for (engine, solver) in solvers(Job::Solve) {
        for result in [solver.solve(puzzle), solver.solve_iter([puzzle]).next().unwrap()] {
            let is_right = answered(result, engine).is_none_or(|answer| match answer {
                Answer::Solved(grid) => is_known(&grid),
                other => other == Answer::None && expected.is_empty(),
            });
            assert!(is_right, "{puzzle} {solver:?}");
        }
    }
    for (engine, solver) in solvers(Job::Check) {
        for result in [solver.check(puzzle), solver.check_iter([puzzle]).next().unwrap()] {
            let is_right = answered(result, engine).is_none_or(|verdict| match verdict {
                Verdict::Unique(only) => expected.len() == 1 && is_known(&only),
                Verdict::Multiple(a, b) => a != b && is_known(&a) && is_known(&b),
                other => other == Verdict::None && expected.is_empty(),
            });
            assert!(is_right, "{puzzle} {solver:?}");
        }
        if let Some(verdict) = answered(solver.verdict_iter([puzzle]).next().unwrap(), engine) {
            assert_eq!(
                verdict.name(),
                ["none", "unique", "multiple"][expected.len().min(2)],
                "{puzzle} {solver:?}"
            );
        }
    }
    for (engine, solver) in solvers(Job::Count) {
        for result in [solver.count(puzzle), solver.count_iter([puzzle]).next().unwrap()] {
            if let Some(count) = answered(result, engine) {
                assert_eq!(count.to_string(), expected.len().to_string(), "{puzzle} {solver:?}");
            }
        }
    }
    for (engine, solver) in solvers(Job::List) {
        let mut listed = solver.solutions(puzzle).unwrap();
        let mut all: Vec<_> = listed.by_ref().map(|grid| grid.values().to_vec()).collect();
        all.sort();
        let has_stalled = engine == Engine::Logic && listed.stopped() == Some(Stop::Stalled);
        assert!(all == expected || has_stalled, "{puzzle} {solver:?}");
    }
}

#[test]
fn unique_puzzles_give_their_solutions() {
    for (text, solution) in [(A, A_SOLVED), (B, B_SOLVED), (P, S), (S, S)] {
        assert_solutions(&puzzle(text), &[puzzle(solution).givens().values().to_vec()]);
    }
}

#[test]
fn contradictions_have_no_solution() {
    for text in [W.into(), with(S, 0, '3'), with(P, 1, '6'), "1".repeat(81)] {
        assert_solutions(&puzzle(&text), &[]);
    }
}

#[test]
fn a_sparse_contradiction_is_found_at_once_in_every_orientation() {
    let puzzles: Vec<_> = orientations(U).iter().map(|text| puzzle(text)).collect();

    for (engine, solver) in solvers(Job::Check) {
        // Without hidden singles, plain backtracking cannot see the contradiction.
        if engine == Engine::Backtrack {
            continue;
        }
        let solver = solver.budget(Budget::new().nodes(100_000));
        let alone = puzzles.iter().map(|puzzle| solver.check(puzzle));
        for result in solver.check_iter(&puzzles).chain(alone) {
            let verdict = answered(result, engine);
            assert!(verdict.is_none_or(|verdict| verdict == Verdict::None), "{solver:?}");
        }
    }
}

#[test]
fn several_solutions_are_all_found() {
    for (text, count) in [(M2, 2), (M5, 5)] {
        let expected = sudoku_oracle::solutions(puzzle(text).givens().values());
        assert_eq!(expected.len(), count);
        assert_solutions(&puzzle(text), &expected);
    }
    let Verdict::Multiple(first, second) = puzzle(M2).check() else { panic!("M2 has two") };
    let cells: Vec<_> = first.differences(&second).iter().map(Cell::to_string).collect();
    assert_eq!(cells, ["r1c1", "r1c2", "r4c1", "r4c2"]);
}

#[test]
fn counts_of_many_solutions_agree_on_every_engine_that_shortcuts() {
    for blanks in 1..9 {
        let clues = P.char_indices().filter(|&(_, symbol)| symbol != '.');
        let mut text = P.to_owned();
        for (cell, _) in clues.skip(blanks).step_by(3).take(blanks) {
            text = with(&text, cell, '.');
        }
        let sparse = puzzle(&text);
        let expected = Solver::new().engine(Engine::Dlx).count(&sparse).unwrap().value;
        let shortcuts = |(engine, _): &(Engine, _)| {
            [Engine::Auto, Engine::Bands, Engine::Bitset].contains(engine)
        };
        for (_, solver) in solvers(Job::Count).into_iter().filter(shortcuts) {
            assert_eq!(
                solver.count_iter([&sparse]).next().unwrap().unwrap().value,
                expected,
                "{sparse} {solver:?}"
            );
        }
    }
}

#[test]
fn a_limit_that_is_reached_gives_a_lower_bound() {
    for (engine, solver) in solvers(Job::Count) {
        for (limit, expected) in [(1, ">=1"), (4, ">=4"), (5, ">=5"), (6, "5")] {
            let solver = solver.clone().budget(Budget::new().solutions(limit));
            let m5 = puzzle(M5);
            for result in [solver.count(&m5), solver.count_iter([&m5]).next().unwrap()] {
                let count = answered(result, engine);
                assert!(count.is_none_or(|count| count.to_string() == expected), "{solver:?}");
            }
        }
    }
}

#[test]
fn a_batch_counts_past_what_a_lane_would() {
    let empty = puzzle(EMPTY);
    for limit in [1999, 2000, 2001, 5000] {
        let solver = Solver::new().budget(Budget::new().solutions(limit));
        let count = solver.count_iter([&empty]).next().unwrap().unwrap().value;
        assert_eq!(count.to_string(), format!(">={limit}"));
    }
}

#[test]
fn a_stopped_search_is_never_none_or_unique() {
    for (engine, solver) in solvers(Job::Count).into_iter().chain(solvers(Job::Check)) {
        for nodes in 0..40 {
            let solver = solver.clone().budget(Budget::new().nodes(nodes));
            let m2 = puzzle(M2);
            let checks = [solver.check(&m2), solver.check_iter([&m2]).next().unwrap()];
            if engine.supports(Job::Check) {
                for result in checks {
                    let verdict =
                        answered(result, engine).map_or("unknown", |verdict| verdict.name());
                    assert!(["unknown", "multiple"].contains(&verdict), "{solver:?}");
                }
            }
            if !engine.supports(Job::Count) {
                continue;
            }
            let count = answered(solver.count(&m2), engine).map_or("2".into(), |c| c.to_string());
            assert!([">=0", ">=1", ">=2", "2"].contains(&count.as_str()), "{solver:?}");
        }
    }
}

#[test]
fn an_endless_count_can_be_cancelled_or_timed_out() {
    let sparse = puzzle(&with(&with(&with(EMPTY, 0, '1'), 16, '2'), 32, '3'));
    for (_, solver) in solvers(Job::Count) {
        let cancel = Cancel::new();
        let cancelled = solver.clone().budget(Budget::new().cancel(&cancel));
        let outcome = std::thread::scope(|scope| {
            let search = scope.spawn(|| cancelled.count(&sparse));
            std::thread::sleep(Duration::from_millis(20));
            cancel.cancel();
            search.join().unwrap()
        });
        let timed = solver.clone().budget(Budget::new().time(Duration::from_millis(10)));
        for (result, stop) in [(outcome, Stop::Cancelled), (timed.count(&sparse), Stop::Time)] {
            let outcome = result.unwrap();
            assert!([Some(stop), Some(Stop::Stalled)].contains(&outcome.stopped), "{solver:?}");
            assert_eq!(outcome.value.exact(), None);
        }
        assert_eq!(solver.count(&puzzle(P)).unwrap().value.to_string(), "1");
    }
}

#[test]
fn presolve_shrinks_the_matrix_of_324_columns() {
    let dlx = Solver::new().engine(Engine::Dlx);
    let stats = |solver: &Solver, text| solver.check(&puzzle(text)).unwrap().stats;
    assert_eq!((stats(&dlx, A).items, stats(&dlx, B).items), (0, 4 * 38));
    assert_eq!(stats(&dlx, A).presolved, A.matches('0').count());
    let raw = stats(&dlx.presolve(false), EMPTY);
    assert_eq!((raw.presolved, raw.items, raw.options), (0, 324, 729));
}

#[test]
fn a_visitor_can_break_off() {
    let outcome = Solver::new().for_each(&puzzle(M5), |_| ControlFlow::Break(())).unwrap();
    assert_eq!(outcome.value.to_string(), ">=1");
}

#[test]
fn a_long_batch_keeps_its_order() {
    let texts = [(P, "unique"), (M2, "multiple"), (W, "none"), (B, "unique"), (EMPTY, "multiple")];
    let puzzles: Vec<_> = (0..17_000).map(|i| puzzle(texts[i % 5].0)).collect();
    let solver = Solver::new();
    let verdicts = solver.check_iter(&puzzles).map(|outcome| outcome.unwrap().value.name());
    assert!(verdicts.eq((0..17_000).map(|i| texts[i % 5].1)));
}

#[test]
fn many_puzzles_on_many_threads_get_the_answers_of_a_batch() {
    let texts = [P, M2, W, B, U, "1234341221434..."];
    let puzzles = Vec::from_iter((0..700).map(|i| puzzle(texts[i % 6])));
    let one = Solver::new().budget(Budget::new().solutions(9));
    let many = |solver: &Solver| solver.clone().threads(7);
    fn values<T>(results: impl IntoIterator<Item = Result<Outcome<T>, SearchError>>) -> Vec<T> {
        results.into_iter().map(|result| result.unwrap().value).collect()
    }
    assert_eq!(values(many(&one).solve_parallel(&puzzles)), values(one.solve_iter(&puzzles)));
    assert_eq!(values(many(&one).check_parallel(&puzzles)), values(one.check_iter(&puzzles)));
    assert_eq!(values(many(&one).count_parallel(&puzzles)), values(one.count_iter(&puzzles)));
}

#[test]
fn a_list_gives_up_on_the_lanes_for_a_sparse_contradiction() {
    let scattered =
        ".........63.....847.......536........7...6......8...7.............7.8.63.......4.";
    for text in [U, scattered].into_iter().flat_map(orientations) {
        let mut listed =
            Solver::new().budget(Budget::new().nodes(20_000)).solutions(&puzzle(&text)).unwrap();
        assert_eq!((listed.next(), listed.stopped()), (None, None), "{text}");
    }
}

#[test]
fn a_puzzle_that_a_lane_hands_on_keeps_its_one_budget() {
    // It has no solution. From Peter Norvig's essay on Sudoku.
    let sparse =
        ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";
    let mut puzzles = orientations(sparse).into_iter().map(|text| puzzle(&text));
    let check =
        |solver: Solver, puzzle: &Puzzle| solver.check_iter([puzzle]).next().unwrap().unwrap();
    let thrasher =
        puzzles.find(|puzzle| check(Solver::new(), puzzle).stats.engine == "domains").unwrap();
    let nodes = check(Solver::new(), &thrasher).stats.nodes;
    assert!(
        nodes > 2000 + Solver::new().engine(Engine::Domains).check(&thrasher).unwrap().stats.nodes
    );
    let within = |nodes| check(Solver::new().budget(Budget::new().nodes(nodes)), &thrasher).value;
    assert_eq!((within(nodes), within(nodes - 1)), (Verdict::None, Verdict::Unknown));
}

#[test]
fn the_empty_grid_has_its_known_count() {
    let count = Solver::new().threads(4).count(&puzzle(EMPTY)).unwrap().value;
    assert_eq!(count.to_string(), "6670903752021072936960");
}

#[test]
fn the_largest_grids_are_solved() {
    for (side, step) in [(25, 2), (30, 3), (36, 3)] {
        let rules = Rules::builder(side).build().unwrap();
        let (high, wide) = rules.box_shape().unwrap();
        let value =
            |cell: usize| (cell / side % high * wide + cell / side / high + cell % side) % side + 1;
        let values = (0..side * side)
            .map(|cell| if (cell * cell / 7 + cell) % step == 0 { 0 } else { value(cell) as u8 });
        let large = Puzzle::new(&rules, &Vec::from_iter(values)).unwrap();
        assert!(large.is_solution(&large.solve().unwrap()), "{side}");
    }
}

#[test]
fn values_out_of_range_are_errors() {
    let rules = Rules::standard();
    assert!(Puzzle::new(&rules, &[0; 80]).is_err());
    assert!(Puzzle::new(&rules, &[10; 81]).is_err());
    assert!(Puzzle::empty(&rules).set(Cell::new(9, 0), None).is_err());
    assert!(Puzzle::empty(&rules).mark(Cell::new(0, 0), &[0]).is_err());
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn engines_agree_with_the_oracle(
        solution in prop::sample::select(vec![S, A_SOLVED, B_SOLVED]),
        kept in prop::sample::subsequence((0..81).collect::<Vec<usize>>(), 31..45),
        stray in prop::option::weighted(0.3, (0..81usize, 1..=9u8)),
        marks in prop::collection::vec((0..81usize, 0..512u16), 0..3),
    ) {
        let mut values = [0; 81];
        for &cell in &kept {
            values[cell] = solution.as_bytes()[cell] - b'0';
        }
        if let Some((cell, value)) = stray {
            values[cell] = value;
        }
        let mut puzzle = Puzzle::new(&Rules::standard(), &values).unwrap();
        let mut expected = sudoku_oracle::solutions(&values);
        for (cell, set) in marks.into_iter().collect::<std::collections::BTreeMap<_, _>>() {
            let allowed: Vec<u8> = (1..=9).filter(|value| set >> (value - 1) & 1 == 1).collect();
            puzzle.mark(Cell::new(cell / 9, cell % 9), &allowed).unwrap();
            expected.retain(|grid| allowed.contains(&grid[cell]));
        }
        assert_solutions(&puzzle, &expected);
    }
}
