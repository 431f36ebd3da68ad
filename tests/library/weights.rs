//! Options that count several times towards an item, and bounds of 0.

use std::time::Duration;

use quadrille::cover::{BuildError, Engine, Problem};
use quadrille::{BigUint, Budget, Count, Job, Sampling};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::cover::{assert_covers, searches};
use crate::cover_oracle::Model;

/// Calls `check` with random weighted problems of every mix of features, and their covers.
fn each_case(seed: u64, cases: u32, mut check: impl FnMut(&Model, &[Vec<usize>], &mut ChaCha8Rng)) {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut with_several = 0;
    for case in 0..cases {
        let primaries = rng.random_range(1..5);
        let options = rng.random_range(4..13);
        let heaviest = [2, 5, 100, u32::MAX][rng.random_range(0..4)];
        let model =
            Model::random(&mut rng, case % 16, primaries, options).weighted(&mut rng, heaviest);
        let covers = model.covers();
        if covers.len() > 1 {
            with_several += 1;
        }
        if covers.len() <= 100 {
            check(&model, &covers, &mut rng);
        }
    }
    assert!(with_several > cases / 4, "{with_several}");
}

#[test]
fn every_engine_has_the_oracles_covers() {
    each_case(1, 300, |model, covers, rng| {
        let problem = model.problem();
        let budget = Budget::new().shorten_turns(1 << rng.random_range(0..20));
        let search = problem.search().budget(budget).threads(rng.random_range(1..3));
        assert_covers(search.clone(), covers);

        let forced = rng.random_range(0..model.options.len());
        let forbidden = rng.random_range(0..model.options.len());
        let is_kept = |set: &&Vec<usize>| set.contains(&forced) && !set.contains(&forbidden);
        let kept = Vec::from_iter(covers.iter().filter(is_kept).cloned());
        assert_covers(search.force([forced]).forbid([forbidden]), &kept);
    });
}

#[test]
fn the_cheapest_covers_are_the_oracles() {
    each_case(2, 600, |model, covers, _| {
        let problem = model.problem();
        let mut costs = Vec::from_iter(covers.iter().map(|set| model.cost(set)));
        costs.sort();
        for engine in [Engine::Auto, Engine::Dlx, Engine::Simplex] {
            for most in [1, 3] {
                let found = problem.search().engine(engine).cheapest(most).unwrap().value;
                assert!(found.iter().all(|cover| model.is_cover(cover.options())), "{model:?}");
                let found = found.iter().map(|cover| model.cost(cover.options()));
                assert!(found.eq(costs.iter().copied().take(most)), "{engine} {model:?}");
            }
        }
    });
}

#[test]
fn the_tools_agree_with_the_oracle() {
    each_case(3, 300, |model, covers, _| {
        let problem = model.problem();
        let total = Count::Exactly(covers.len().into());
        assert_eq!(problem.shuffled(1).search().count().unwrap().value, total);
        for set in model.subsets().take(64) {
            assert_eq!(problem.verify(&set).is_ok(), model.is_cover(&set));
        }
        let uses = |option| covers.iter().filter(|set| set.contains(&option)).count().into();
        let uses: Vec<BigUint> = (0..model.options.len()).map(uses).collect();
        for search in searches(problem.search(), Job::Count) {
            assert_eq!(
                search.count_by_option().unwrap().value.unwrap().of_option,
                uses,
                "{model:?}"
            );
        }
        let estimate = problem.search().estimate(Sampling::new(1)).unwrap().value;
        assert_eq!(estimate.solutions.to_f64().round(), covers.len() as f64);
        assert_shards_add_up(&problem, covers.len());
    });
}

fn assert_shards_add_up(problem: &Problem<usize>, total: usize) {
    for search in searches(problem.search(), Job::Resume) {
        let mut sum = BigUint::ZERO;
        for shard in ["1/2", "2/2"] {
            let mut checkpoint = search.checkpoint(shard.parse().unwrap()).unwrap().value.unwrap();
            let count = search.resume(&mut checkpoint, Duration::MAX, |_| ()).unwrap().value;
            sum += count.exact().unwrap();
        }
        assert_eq!(sum, total.into(), "{search:?}");
    }
}

fn coins(values: impl Iterator<Item = u32>, total: u32) -> Problem<()> {
    let mut builder = Problem::builder();
    builder.bounded((), total..=total);
    for value in values {
        builder.option((), []).times((), value);
    }
    builder.build().unwrap()
}

#[test]
fn partitions_into_distinct_parts_are_counted_without_being_listed() {
    let problem = coins(1..=200, 200);
    let search = problem.search().budget(Budget::new().nodes(20_000_000));
    assert_eq!(search.count().unwrap().value.to_string(), "487067746");
}

#[test]
fn an_estimate_follows_paths_by_weight() {
    let problem = coins((1..=100).rev(), 100);
    let estimate = problem.search().estimate(Sampling::new(1)).unwrap().value;
    assert!((estimate.solutions.to_f64() / 444_793.0 - 1.0).abs() < 0.2, "{estimate:?}");
}

#[test]
fn a_checkpoint_is_not_taken_for_that_of_other_weights() {
    let first = coins([1, 2, 3].into_iter(), 3);
    let mut checkpoint = first.search().checkpoint("1/1".parse().unwrap()).unwrap().value.unwrap();
    let second = coins([1, 3, 3].into_iter(), 3);
    assert!(second.search().resume(&mut checkpoint, Duration::MAX, |_| ()).is_err());
}

#[test]
fn a_weight_of_0_or_on_a_secondary_item_is_refused() {
    let built = |item, weight| {
        let mut builder = Problem::builder();
        builder.primary('a').secondary('x');
        builder.option((), []).times(item, weight);
        builder.build().map(|_| ())
    };
    assert!(matches!(built('a', 0), Err(BuildError::ZeroWeight { .. })));
    assert!(matches!(built('x', 2), Err(BuildError::WeightedSecondary { .. })));
    assert_eq!(built('a', 2), Ok(()));
}
