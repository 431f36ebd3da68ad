//! The cheapest covers, and what is proved of the others.

use quadrille::cover::{Cheapest, Cover, Engine, Search};
use quadrille::{Budget, Job};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::cover::{assert_covers, parse};
use crate::cover_oracle::Model;
use crate::instances::*;

fn searches(base: Search<'_>) -> impl Iterator<Item = Search<'_>> {
    let engines = Engine::ALL.iter().filter(|engine| engine.supports(Job::Cheapest));
    engines.map(move |&engine| base.clone().engine(engine))
}

fn costs(cheapest: &Cheapest) -> Vec<i128> {
    cheapest.covers.iter().map(Cover::cost).collect()
}

#[test]
fn problems_that_must_branch_agree_with_backtracking() {
    let mut rng = ChaCha8Rng::seed_from_u64(13);
    let mut branched = [0; 3];
    for case in 0..400 {
        let primaries = rng.random_range(6..11);
        let options = rng.random_range(50..90);
        let mut model = Model::random(&mut rng, case % 8, primaries, options);
        // Options of one item would make most relaxations whole.
        model.options.retain(|option| {
            let primary_entries = option.entries.iter().filter(|entry| entry.item < primaries);
            primary_entries.count() > 1 || option.entries.len() > 3
        });
        // Ties, common divisors, and costs that no float can tell apart.
        let scales = [(0, 1, 3), (0, 1, 1000), (0, 250, 9), (1 << 62, 1, 50), (0, 1 << 55, 500)];
        let (base, step, range) = scales[case as usize % 5];
        for option in &mut model.options {
            option.cost = base + step * rng.random_range(0..range);
        }
        let problem = model.problem();
        let Some(covers) = model.covers_by_backtracking(60_000) else { continue };
        if covers.len() < 300 {
            assert_covers(problem.search(), &covers);
        }
        let mut expected = Vec::from_iter(covers.iter().map(|set| model.cost(set)));
        expected.sort();
        for (search, branched) in searches(problem.search()).zip(&mut branched) {
            for most in [1, 2, 7] {
                let found = search.cheapest(most).unwrap();
                assert_eq!(costs(&found.value), expected[..most.min(expected.len())], "{model:?}");
                assert!(found.value.covers.is_sorted_by(|a, b| a < b));
                assert!(found.value.covers.iter().all(|cover| model.is_cover(cover.options())));
                assert_eq!(found.value.gap(), expected.first().map(|_| 0));
                if most == 1 && found.stats.guesses > 0 {
                    *branched += 1;
                }
            }
        }
    }
    assert!(branched.iter().all(|&count| count > 40), "{branched:?}");
}

#[test]
fn a_stopped_search_proves_only_what_is_true() {
    let problem = parse(&with_costs(&queens(13), 1000));
    let mut all = Vec::from_iter(problem.search().forbid([1]).force([7]).solutions().unwrap());
    all.sort();
    for search in searches(problem.search().forbid([1]).force([7])) {
        let mut with_gap = 0;
        for (nodes, most) in (0..45).map(|step| (step * step * step / 20, 1 + step as usize % 3)) {
            let found = search.clone().budget(Budget::new().nodes(nodes)).cheapest(most).unwrap();
            let other = all.iter().find(|cover| !found.value.covers.contains(cover)).unwrap();
            assert!(found.value.bound.unwrap() <= other.cost(), "{search:?} {nodes}");
            assert!(found.stopped.is_some() || found.value.gap() == Some(0));
            if found.value.gap() > Some(0) && found.value.bound > Some(all[0].cost() / 2) {
                with_gap += 1;
            }
        }
        assert!(with_gap > 0, "{search:?}");
    }
}

#[test]
fn threads_do_not_change_which_of_equal_covers_is_found() {
    let problem = parse(&with_costs(&queens(17), 40));
    for search in searches(problem.search()) {
        let alone = search.cheapest(5).unwrap();
        assert!(alone.stopped.is_none() && alone.value.len() == 5);
        for threads in [2, 7] {
            assert_eq!(search.clone().threads(threads).cheapest(5).unwrap().value, alone.value);
        }
        let cramped = search.memory(0).cheapest(5).unwrap().value.covers;
        assert!(cramped.iter().map(Cover::cost).eq(alone.value.iter().map(Cover::cost)));
    }
}

#[test]
fn a_tight_relaxation_needs_no_tree() {
    let rosters = [graphs(30, "5"), dominoes(24)];
    for (text, seed) in rosters.iter().flat_map(|text| [(text, 1), (text, 2)]) {
        let problem = parse(&with_costs(text, 1000)).shuffled(seed);
        let found = problem.search().budget(Budget::new().nodes(100_000)).cheapest(1).unwrap();
        assert!(found.stopped.is_none());
        assert_eq!(problem.verify(found.value[0].options()), Ok(found.value[0].cost()));
    }
}

/// The least cost, which must be proved within so many nodes.
fn least(text: &str, nodes: u64) -> i128 {
    let problem = parse(text);
    let found = problem.search().budget(Budget::new().nodes(nodes)).cheapest(1).unwrap();
    assert_eq!(
        (found.stopped, problem.verify(found.value[0].options())),
        (None, Ok(found.value[0].cost()))
    );
    found.value[0].cost()
}

#[test]
fn a_penalty_of_any_size_does_not_drown_the_other_costs() {
    let board = with_costs(&dominoes(20), 100);
    for penalty in [1u64 << 30, 1 << 45, 1 << 62] {
        let text =
            board.clone() + &String::from_iter((0..50).map(|s| format!("\ns{s} |{penalty}")));
        assert_eq!(least(&text, 100_000), least(&board, 100_000));
    }
}

#[test]
fn parts_are_searched_apart_and_their_bounds_add_up() {
    // Bends of three squares, whose relaxation is far from whole.
    let bends = (0..30).filter(|s| s % 6 < 5).flat_map(|s| {
        let block = [s, s + 1, s + 6, s + 7];
        block.map(|gap| {
            let squares = block.iter().filter(|&&square| square != gap);
            String::from_iter(squares.map(|square| format!(" s{square}")))
        })
    });
    let mut text = String::from_iter((0..36).map(|s| format!("s{s} ")));
    for bend in bends {
        text += &format!("\n{bend}");
    }
    let board = with_costs(&text, 100);
    let many = copies(&board, 40);
    let each = least(&board, 100_000);
    assert_eq!(least(&many, 300_000), 40 * each);
    let problem = parse(&many);
    for nodes in (1..30).map(|step| step * 400) {
        let found = problem.search().budget(Budget::new().nodes(nodes)).cheapest(1).unwrap();
        assert!(found.value.bound.unwrap() <= 40 * each);
        assert!(
            found
                .value
                .covers
                .iter()
                .all(|cover| problem.verify(cover.options()) == Ok(cover.cost()))
        );
        assert!(found.stopped.is_some() || costs(&found.value) == [40 * each]);
    }
}

#[test]
fn a_rule_in_colours_bounds_as_well_as_the_same_in_plain_items() {
    // Nobody takes the first shift of a day after the last of the day before.
    let roster = |last: &str, first: &str| {
        let days = (0..20).flat_map(|day| (0..12).map(move |worker| (day, worker)));
        let shifts = (0..60).map(|shift| format!("3|s{shift} ")).chain(["| ".into()]);
        let items = shifts.chain(days.clone().map(|(d, w)| format!("w{w},{d} r{w},{d} ")));
        let options = days.map(|(d, w)| {
            let s = 3 * d;
            let workday = format!("w{w},{d}");
            let next = (d + 1) % 20;
            format!(
                "\ns{s} {workday} r{w},{d}{first}\ns{} {workday}\ns{} {workday} r{w},{next}{last}",
                s + 1,
                s + 2
            )
        });
        with_costs(&String::from_iter(items.chain(options)), 100)
    };
    assert_eq!(least(&roster(":y", ":n"), 200_000), least(&roster("", ""), 200_000));
}
