//! What covers have in common, and why there are none.

use quadrille::cover::{Analysis, Engine, Problem};
use quadrille::{BigUint, Budget, Job, Stop};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::cover::{parse, searches};
use crate::cover_oracle::Model;
use crate::instances::*;

/// Whether some set of options that is `allowed` meets these items, whatever it does to the others.
fn can_meet(model: &Model, items: &[usize], is_allowed: impl Fn(&[usize]) -> bool) -> bool {
    model.subsets().any(|set| {
        is_allowed(&set)
            && set.iter().all(|&option| model.has_primary(option))
            && items.iter().all(|&item| model.meets(&set, item))
    })
}

#[test]
fn analyses_agree_with_brute_force() {
    let mut rng = ChaCha8Rng::seed_from_u64(18);
    let mut kinds = [0; 3];
    for case in 0..900 {
        let primaries = rng.random_range(1..6);
        let options = rng.random_range(1..11);
        let model = Model::random(&mut rng, case % 16, primaries, options);
        let [forced, forbidden] =
            [3, 5].map(|every| (case % every == 0).then(|| rng.random_range(0..options)));
        let is_allowed = |set: &[usize]| {
            forced.is_none_or(|option| set.contains(&option))
                && forbidden.is_none_or(|option| !set.contains(&option))
        };
        let problem = model.problem();
        let covers = Vec::from_iter(model.covers().into_iter().filter(|set| is_allowed(set)));
        let counts = Vec::from_iter(
            (0..options).map(|option| covers.iter().filter(|set| set.contains(&option)).count()),
        );
        let with_count =
            |count| Vec::from_iter((0..options).filter(|&option| counts[option] == count));
        let base = problem.search().force(forced).forbid(forbidden);
        kinds[covers.len().min(2)] += 1;

        for search in searches(base.clone(), Job::Tools) {
            match (search.analyze().unwrap().value, covers.len()) {
                (Analysis::Unique(backbone), 1) | (Analysis::Multiple(backbone), 2..) => {
                    assert_eq!(
                        (backbone.never, backbone.always),
                        (with_count(0), with_count(covers.len())),
                        "{model:?}"
                    );
                }
                (Analysis::None(conflict), 0) => {
                    let items = Vec::from_iter(
                        conflict.items.iter().map(|&item| *problem.item(item).unwrap()),
                    );
                    assert!(
                        conflict.is_minimal && !can_meet(&model, &items, is_allowed),
                        "{model:?}"
                    );
                    for left_out in 0..items.len() {
                        let rest = [&items[..left_out], &items[left_out + 1..]].concat();
                        assert!(can_meet(&model, &rest, is_allowed), "{model:?}");
                    }
                }
                other => panic!("{other:?} {model:?}"),
            }
        }
        for search in searches(base, Job::Count) {
            let found = search.count_by_option().unwrap().value.unwrap();
            assert_eq!(found.total, covers.len().into());
            assert_eq!(
                found.of_option,
                Vec::from_iter(counts.iter().map(|&count| BigUint::from(count))),
                "{model:?} {search:?}"
            );
        }
    }
    assert!(kinds.iter().all(|&cases| cases > 60), "{kinds:?}");
}

#[test]
fn counts_by_option_are_the_same_by_every_method() {
    for text in [dominoes(6), loops(5), graphs(7, "2"), transversals(9), copies(&dominoes(4), 2)] {
        let problem = parse(&text);
        let counts = |engine, memory| {
            problem.search().engine(engine).memory(memory).count_by_option().unwrap().value.unwrap()
        };
        let listed = counts(Engine::Dlx, 1 << 30);
        assert!(
            listed == counts(Engine::Memo, 1 << 30)
                && listed == counts(Engine::Memo, 1 << 16)
                && listed == counts(Engine::Auto, 1 << 30)
        );
    }
}

#[test]
fn an_analysis_does_not_list_all_covers() {
    let problem = parse(&dominoes(20));
    let outcome =
        problem.search().force([1]).budget(Budget::new().nodes(5_000_000)).analyze().unwrap();
    let Analysis::Multiple(backbone) = outcome.value else { panic!("{outcome:?}") };
    // The domino beside the corner leaves the corner one way to be covered.
    assert_eq!((backbone.always, backbone.never.len()), (vec![1, 380], 6));
}

fn conflict(problem: &Problem, nodes: u64) -> (Vec<&str>, bool, Option<Stop>) {
    let outcome = problem.search().budget(Budget::new().nodes(nodes)).analyze().unwrap();
    let Analysis::None(conflict) = outcome.value else { panic!("{outcome:?}") };
    (
        conflict.items.iter().map(|&item| &**problem.item(item).unwrap()).collect(),
        conflict.is_minimal,
        outcome.stopped,
    )
}

#[test]
fn a_small_conflict_is_found_in_a_large_problem() {
    let text = format!("a b c {}\na b s0\nb c s7\na c", dominoes(16));
    assert_eq!(conflict(&parse(&text), 1_000_000), (vec!["a", "b", "c"], true, None));
}

#[test]
fn a_conflict_does_not_depend_on_the_threads() {
    // Large enough that some questions run out of nodes.
    let problem = parse(&mutilated(8));
    let on = |threads| problem.search().threads(threads).analyze().unwrap().value;
    assert_eq!(on(1), on(4));
}

#[test]
fn a_conflict_that_is_cut_short_says_that_it_may_not_be_minimal() {
    let problem = parse(&mutilated(8));
    let enough = problem.search().check().unwrap().stats.nodes + 5;
    let (items, is_minimal, stopped) = conflict(&problem, enough);
    assert!(items.len() > 30 && !is_minimal && stopped == Some(Stop::Nodes));
}
