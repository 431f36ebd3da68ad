//! The oracles again, with rounds, turns and stretches so short that small problems pass through
//! hand-overs between engines, restarts and splits.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use quadrille::cover::{self, Cover, Search};
use quadrille::sudoku::{Engine, Puzzle, Solver};
use quadrille::{Budget, VectorLevel, Verdict};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::cover::{assert_covers, listed, parse};
use crate::cover_oracle::Model;
use crate::figures::each_case;
use crate::instances::strip_with_a_dead_branch;

const DIVISORS: [u64; 4] = [1 << 8, 1 << 11, 1 << 14, 1 << 20];

fn shortened(divisor: u64) -> Budget {
    Budget::new().shorten_turns(divisor)
}

/// Calls `check` with random problems of every mix of features, their covers, and a short budget.
fn each_cover_case(seed: u64, cases: u32, mut check: impl FnMut(&Model, &[Vec<usize>], Budget)) {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    for case in 0..cases {
        let features = case % 16;
        let model = if rng.random_ratio(1, 3) {
            Model::random(&mut rng, features, 6, 14).symmetric(&mut rng, 24)
        } else {
            Model::tight(&mut rng, features)
        };
        let divisor = DIVISORS[rng.random_range(0..DIVISORS.len())];
        if let Some(covers) = model.covers_by_backtracking(5000)
            && covers.len() <= 200
        {
            check(&model, &covers, shortened(divisor));
        }
    }
}

#[test]
fn every_engine_has_the_oracles_covers() {
    let mut threads = [1, 1, 3].into_iter().cycle();
    each_cover_case(1, 160, |model, covers, budget| {
        let problem = model.problem();
        let search = problem.search().budget(budget).threads(threads.next().unwrap());
        assert_covers(search, covers);
    });
}

#[test]
fn rivals_win_and_trees_are_split_and_the_order_is_that_of_one_thread() {
    let mut winners = BTreeSet::new();
    let mut turn_takers = BTreeSet::new();
    let mut splits = 0;
    each_cover_case(2, 400, |model, covers, budget| {
        let problem = model.problem();
        let search = problem.search().budget(budget);
        let count = search.count().unwrap();
        assert_eq!(count.value.to_string(), covers.len().to_string(), "{model:?}");
        winners.insert(count.stats.engine);
        // Without memory for tables the tree search is `dlx`, which is slow enough to lose.
        for search in [search.clone(), search.clone().memory(0)] {
            let stats = search.for_each(|_| ControlFlow::Continue(())).unwrap().stats;
            winners.insert(stats.engine);
            turn_takers.extend(stats.work().map(|(engine, _)| engine));
        }
        assert_eq!(listed(&search.clone().threads(3)), listed(&search), "{model:?}");

        // Each unit of a split walk has a root of its own, so the nodes differ.
        let nodes = |search: Search<'_>| {
            let search = search.engine(cover::Engine::Dlx);
            search.for_each(|_| ControlFlow::Continue(())).unwrap().stats.nodes
        };
        if nodes(search) != nodes(problem.search()) {
            splits += 1;
        }
    });
    for engine in ["bitset", "dlx", "memo", "simplex"] {
        assert!(winners.contains(engine), "{winners:?}");
    }
    for engine in ["restart", "sat"] {
        assert!(turn_takers.contains(engine), "{turn_takers:?}");
    }
    assert!(splits > 50, "{splits}");
}

#[test]
fn a_list_goes_on_to_its_end_when_memo_has_counted_it_rounds_earlier() {
    let mut races_with_memo = 0;
    // The covers are so few that the tree search is never left alone with the dead branch.
    for (length, kept) in [(7, 0), (7, 6), (9, 6), (11, 0), (11, 6), (15, 6)] {
        let text = strip_with_a_dead_branch(length, kept);
        for problem in [parse(&text), parse(&text).shuffled(1)] {
            // An odd number of cells has no matching, so no cover has the option that is only `start`.
            let dead = problem.options().position(|option| option.items().count() == 1).unwrap();
            let live = problem.search().engine(cover::Engine::Dlx).forbid([dead]);
            let mut expected = listed(&live).unwrap();
            expected.sort();
            for divisor in [1, 4, 16].into_iter().chain(DIVISORS) {
                let search = problem.search().budget(shortened(divisor));
                let mut covers = listed(&search).unwrap();
                covers.sort();
                assert!(covers == expected, "{length} {kept} {divisor}");
                let verdict = search.check().unwrap();
                assert_eq!(verdict.value.name(), if kept == 0 { "unique" } else { "multiple" });
                if verdict.stats.work().any(|(engine, _)| engine == "memo") {
                    races_with_memo += 1;
                }
                assert_eq!(search.cheapest(1).unwrap().value.covers.len(), 1);
            }
        }
    }
    assert!(races_with_memo > 10, "{races_with_memo}");
}

#[test]
fn the_cheapest_covers_and_the_samples_are_the_oracles() {
    each_cover_case(3, 160, |model, covers, budget| {
        let problem = model.problem();
        let search = problem.search().budget(budget);
        let mut costs = Vec::from_iter(covers.iter().map(|cover| model.cost(cover)));
        costs.sort();
        let is_known = |cover: &Cover| covers.iter().any(|known| known == cover.options());
        for most in [1, 4] {
            let cheapest = search.cheapest(most).unwrap().value.covers;
            let least_costs = costs.iter().copied().take(most);
            assert!(cheapest.iter().map(Cover::cost).eq(least_costs), "{model:?}");
            assert!(cheapest.iter().all(is_known), "{model:?}");
        }
        let samples = search.sample(3, 1).unwrap().value;
        assert_eq!(samples.len(), if covers.is_empty() { 0 } else { 3 }, "{model:?}");
        assert!(samples.iter().all(is_known), "{model:?}");
    });
}

/// Checks every way to meet the solutions, and returns them in the order of a listing.
fn assert_solutions(
    solver: &Solver,
    puzzle: &Puzzle,
    expected: &BTreeSet<Vec<u8>>,
) -> Vec<Vec<u8>> {
    let mut in_order = Vec::new();
    let listing = solver.for_each(puzzle, |grid| {
        in_order.push(grid.values().to_vec());
        ControlFlow::Continue(())
    });
    assert_eq!(listing.unwrap().stopped, None, "{puzzle}");
    let on_demand = solver.solutions(puzzle).unwrap().map(|grid| grid.values().to_vec());
    for mut all in [in_order.clone(), on_demand.collect()] {
        all.sort();
        assert!(all.iter().eq(expected), "{puzzle} {solver:?}");
    }
    let is_right = match solver.check(puzzle).unwrap().value {
        Verdict::Unique(only) => expected.len() == 1 && expected.contains(only.values()),
        Verdict::Multiple(first, second) => {
            first != second
                && expected.contains(first.values())
                && expected.contains(second.values())
        }
        other => other == Verdict::None && expected.is_empty(),
    };
    assert!(is_right, "{puzzle} {solver:?}");
    let count = solver.count(puzzle).unwrap().value;
    assert_eq!(count.to_string(), expected.len().to_string(), "{puzzle} {solver:?}");
    in_order
}

#[test]
fn variants_have_the_oracles_solutions_in_one_order_on_any_threads() {
    let mut divisors = DIVISORS.into_iter().cycle();
    let mut winners = BTreeSet::new();
    each_case(4, &[4, 6], |_, _, puzzle, expected| {
        let solver = Solver::new().budget(shortened(divisors.next().unwrap()));
        let on_one_thread = assert_solutions(&solver, puzzle, expected);
        let on_three = assert_solutions(&solver.clone().threads(3), puzzle, expected);
        assert_eq!(on_three, on_one_thread, "{puzzle}");
        winners.insert(solver.check(puzzle).unwrap().stats.engine);
    });
    assert!(winners.contains("domains") && winners.contains("sat"), "{winners:?}");
}

/// Random pencil marks, which leave from no solution to some hundreds, among many dead ends.
fn marked(rng: &mut ChaCha8Rng) -> Puzzle {
    let mut marks = String::new();
    for cell in 0..81 {
        let planted = (cell / 9 * 3 + cell / 27 + cell) % 9 + 1;
        for digit in 1..=9 {
            let chance = if digit == planted { 0.985 } else { 0.48 };
            let is_allowed = rng.random_bool(chance);
            marks.push(if is_allowed { char::from(b'0' + digit) } else { '.' });
        }
    }
    marks.parse().unwrap()
}

#[test]
fn no_solution_is_lost_or_repeated_wherever_the_lanes_take_over_or_hand_on() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut verdicts_seen = [false; 3];
    for divisor in [1, 4, 256, 4096].into_iter().cycle().take(92) {
        let puzzle = marked(&mut rng);
        let by_links = Solver::new().engine(Engine::Dlx).solutions(&puzzle).unwrap();
        let expected = BTreeSet::from_iter(by_links.map(|grid| grid.values().to_vec()));
        verdicts_seen[expected.len().min(2)] = true;
        // With a limit the count does not go to `stacks`, which is slow on loose marks.
        let solver = Solver::new().budget(shortened(divisor).solutions(50_000));
        let in_order = assert_solutions(&solver, &puzzle, &expected);
        let verdict = solver.check(&puzzle).unwrap().value;
        for level in VectorLevel::available().into_iter().skip(1) {
            let solver = solver.clone().vector(level);
            let listed = solver.solutions(&puzzle).unwrap().map(|grid| grid.values().to_vec());
            assert_eq!(Vec::from_iter(listed), in_order, "{puzzle}");
            assert_eq!(solver.check(&puzzle).unwrap().value, verdict, "{puzzle}");
        }
    }
    assert_eq!(verdicts_seen, [true; 3]);
}
