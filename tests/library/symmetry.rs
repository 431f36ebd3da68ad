//! Groups, classes of solutions, and counts that go by symmetry.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::time::Duration;

use quadrille::cover::{Engine, Search};
use quadrille::sudoku::Solver;
use quadrille::{BigUint, Budget, Classes, Count, Job, SearchError, Shard, ShardResult, Stop};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::cover::{parse, searches};
use crate::cover_oracle::Model;
use crate::instances::*;
use crate::sudoku::puzzle;

/// The order of the group, the classes and the solutions.
pub fn figures(classes: &Classes) -> [u64; 3] {
    let exact = |count: &Count| u64::try_from(count.exact().unwrap()).unwrap();
    [
        classes.group_order.as_ref().unwrap().try_into().unwrap(),
        exact(&classes.count),
        exact(&classes.total),
    ]
}

pub fn distinct(search: &Search<'_>) -> (Vec<Vec<usize>>, Classes) {
    let mut covers = Vec::new();
    let outcome = search.for_each_distinct(|cover| {
        covers.push(cover.options().to_vec());
        ControlFlow::Continue(())
    });
    (covers, outcome.unwrap().value)
}

fn least_image(cover: &[usize], group: &[Vec<usize>]) -> BTreeSet<usize> {
    group.iter().map(|images| cover.iter().map(|&option| images[option]).collect()).min().unwrap()
}

#[test]
fn classes_agree_with_brute_force_orbits() {
    let mut rng = ChaCha8Rng::seed_from_u64(15);
    let mut with_merged_covers = 0;
    for case in 0..800 {
        let primaries = rng.random_range(1..5);
        let model = Model::random(&mut rng, case % 16, primaries, 6).symmetric(&mut rng, 7);
        let problem = model.problem();
        let mut group = model.symmetries();
        let mut covers = model.covers();
        let mut base = problem.search();
        if case % 3 == 0 && !model.options.is_empty() {
            let [forced, forbidden] = [(); 2].map(|()| rng.random_range(0..model.options.len()));
            group.retain(|images| images[forced] == forced && images[forbidden] == forbidden);
            covers.retain(|cover| cover.contains(&forced) && !cover.contains(&forbidden));
            base = base.force([forced]).forbid([forbidden]);
        }
        let classes = BTreeSet::from_iter(covers.iter().map(|cover| least_image(cover, &group)));
        let expected = [group.len(), classes.len(), covers.len()].map(|number| number as u64);
        if classes.len() < covers.len() {
            with_merged_covers += 1;
        }
        for search in searches(base.clone(), Job::Count) {
            assert_eq!(
                figures(&search.count_distinct().unwrap().value),
                expected,
                "{model:?} {search:?}"
            );
        }
        // Short turns make even a small group's listing an orderly search.
        for divisor in [1, 1000] {
            let (listed, counted) =
                distinct(&base.clone().budget(Budget::new().shorten_turns(divisor)));
            assert_eq!((figures(&counted), listed.len()), (expected, classes.len()), "{model:?}");
            assert!(listed.iter().all(|cover| covers.contains(cover)));
            assert_eq!(
                BTreeSet::from_iter(listed.iter().map(|cover| least_image(cover, &group))),
                classes
            );
        }
    }
    assert!(with_merged_covers > 100, "{with_merged_covers}");
}

#[test]
fn published_classes_come_out_in_any_order_of_the_input() {
    let cases = [
        (queens(8), [8, 12, 92]),
        (queens(10), [8, 92, 724]),
        (dominoes(6), [8, 930, 6728]),
        (triple_systems(7), [5040, 1, 30]),
        (triple_systems(9), [362_880, 1, 840]),
        (graphs(6, "0:5"), [720, 156, 1 << 15]),
        (graphs(8, "3"), [40_320, 6, 19_355]),
    ];
    for (text, expected) in cases {
        let problem = parse(&text);
        for problem in [problem.shuffled(1), problem.shuffled(2), problem] {
            assert_eq!(
                figures(&problem.search().threads(2).count_distinct().unwrap().value),
                expected
            );
            assert_eq!(figures(&distinct(&problem.search()).1), expected);
        }
    }
}

#[test]
fn many_symmetries_that_move_little_do_not_take_a_count_each() {
    let text = queens(9);
    let mut doubled = text.clone();
    for line in text.lines().skip(2).take(14) {
        doubled += &format!("\n{line}");
    }
    let outcome =
        parse(&doubled).search().budget(Budget::new().nodes(2_000_000)).count_distinct().unwrap();
    assert_eq!(figures(&outcome.value)[..2], [1 << 14, 352]);
}

#[test]
fn rules_that_hide_their_symmetry_are_refused() {
    for rule in ["whisper:2:r1c1+r2c2+r2c3", "greater:r1c1+r1c2", "arrow:r2c1+r3c1+r4c2"] {
        let puzzle = puzzle(&format!("................ rules={rule}"));
        assert_eq!(Solver::new().count_distinct(&puzzle).unwrap_err(), SearchError::HiddenSymmetry);
    }
}

#[test]
fn a_count_of_classes_that_is_cut_short_is_a_true_bound() {
    let problem = parse(&queens(10));
    for nodes in [0, 10, 300, 3000, 6000] {
        let outcome = problem
            .search()
            .engine(Engine::Dlx)
            .budget(Budget::new().nodes(nodes))
            .count_distinct()
            .unwrap();
        assert_eq!(outcome.stopped, Some(Stop::Nodes));
        assert!(matches!(&outcome.value.count, Count::AtLeast(bound) if *bound <= 92u8.into()));
    }
    for (limit, expected) in [
        (5, Count::AtLeast(5u8.into())),
        (92, Count::AtLeast(92u8.into())),
        (93, Count::Exactly(92u8.into())),
    ] {
        let search = problem.search().budget(Budget::new().solutions(limit));
        assert_eq!(
            (search.count_distinct().unwrap().value.count, distinct(&search).1.count),
            (expected.clone(), expected)
        );
    }
}

#[test]
fn puzzles_have_classes_too() {
    let cases = [
        ("................", [3072, 2, 288]),
        ("................ rules=latin", [82_944, 2, 576]),
        ("1234341221434321", [32, 1, 1]),
        ("1...............", [48, 2, 72]),
    ];
    for (text, expected) in cases {
        let puzzle = puzzle(text);
        let mut listed = 0;
        assert_eq!(figures(&Solver::new().count_distinct(&puzzle).unwrap().value), expected);
        let outcome = Solver::new().for_each_distinct(&puzzle, |grid| {
            if puzzle.is_solution(&grid) {
                listed += 1;
            }
            ControlFlow::Continue(())
        });
        assert_eq!((figures(&outcome.unwrap().value), listed), (expected, expected[1]));
    }
}

#[test]
fn symmetry_spares_a_count_most_of_its_nodes() {
    for (text, expected) in [(transversals(11), 37_851u32), (queens(12), 14_200)] {
        let problem = parse(&text).shuffled(3);
        for engine in [Engine::Dlx, Engine::Bitset] {
            let search = problem.search().engine(engine);
            let with = search.clone().exploit_symmetry(true).count().unwrap();
            let without = search.exploit_symmetry(false).count().unwrap();
            assert!(with.value == without.value && with.value == Count::Exactly(expected.into()));
            assert!(4 * with.stats.nodes < 3 * without.stats.nodes, "{with:?} {without:?}");
        }
    }
}

fn in_shards(search: &Search<'_>, shards: u32) -> BigUint {
    let result = |number| {
        let mut checkpoint =
            search.checkpoint(Shard::new(number, shards).unwrap()).unwrap().value.unwrap();
        search.resume(&mut checkpoint, Duration::MAX, |_| ()).unwrap();
        checkpoint.result()
    };
    ShardResult::merge(&Vec::from_iter((1..=shards).map(result))).unwrap()
}

#[test]
fn counts_are_the_same_with_symmetry() {
    let mut rng = ChaCha8Rng::seed_from_u64(16);
    let mut spared = 0;
    for case in 0..240 {
        let primaries = rng.random_range(9..14);
        let mut model = Model::random(&mut rng, case % 8, primaries, 30).symmetric(&mut rng, 70);
        // Branches are cut only at items that are covered once.
        let unbounded = model.bounds[0];
        for bounds in &mut model.bounds {
            if *bounds == unbounded {
                *bounds = (1, 1);
            }
        }
        let problem = model.problem();
        let base = problem.search().forbid((case % 5 == 0).then_some(0)).engine(Engine::Dlx);
        let plain = base
            .clone()
            .exploit_symmetry(false)
            .budget(Budget::new().nodes(400_000))
            .count()
            .unwrap();
        let Some(expected) = plain.value.exact() else { continue };
        let with = base.count().unwrap();
        if with.stats.nodes < plain.stats.nodes {
            spared += 1;
        }
        assert_eq!(with.value.exact(), Some(expected), "{model:?}");
        assert_eq!(
            base.clone().engine(Engine::Auto).threads(2).count().unwrap().value.exact(),
            Some(expected),
            "{model:?}"
        );
        if case % 4 == 1 {
            assert_eq!(&in_shards(&base, 2), expected, "{model:?}");
        }
    }
    assert!(spared > 20, "{spared}");
    assert_eq!(in_shards(&parse(&transversals(11)).search(), 3), 37_851u32.into());
}
