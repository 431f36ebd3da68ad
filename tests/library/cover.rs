//! The one suite that every general engine runs.

use std::ops::ControlFlow;

use quadrille::cover::{BuildError, Builder, Cover, Engine, Problem, Search};
use quadrille::{BigUint, Budget, Cancel, Count, Job, SearchError, Stop, VectorLevel, Verdict};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::cover_oracle::Model;
use crate::instances::*;

pub fn parse(text: &str) -> Problem {
    text.replace('/', "\n").parse().unwrap()
}

/// Every engine that does the job, `bitset` at every level, and `auto` with next to no memory.
pub fn searches(base: Search<'_>, job: Job) -> Vec<Search<'_>> {
    let is_able = |engine: &&Engine| engine.supports(job);
    let engines = Engine::ALL.iter().filter(is_able).map(|&engine| base.clone().engine(engine));
    let levels = VectorLevel::available().into_iter().skip(1);
    let levels = levels.map(|level| base.clone().engine(Engine::Bitset).vector(level));
    engines.chain(levels).chain([base.clone().memory(0)]).collect()
}

pub fn listed(search: &Search<'_>) -> Result<Vec<Cover>, SearchError> {
    let mut covers = Vec::new();
    search.for_each(|cover| {
        covers.push(cover);
        ControlFlow::Continue(())
    })?;
    Ok(covers)
}

fn sorted(covers: impl IntoIterator<Item = Cover>) -> Vec<Vec<usize>> {
    let mut sets = Vec::from_iter(covers.into_iter().map(|cover| cover.options().to_vec()));
    sets.sort();
    sets
}

/// Checks every verb of every engine that supports it against the whole list of covers.
pub fn assert_covers(base: Search<'_>, expected: &[Vec<usize>]) {
    let is_known = |cover: &Cover| expected.iter().any(|known| known == cover.options());
    assert_eq!(sorted(base.clone().engine(Engine::Dlx).solutions().unwrap()), expected, "{base:?}");
    for search in searches(base.clone(), Job::Count) {
        assert_eq!(
            search.count().unwrap().value,
            Count::Exactly(expected.len().into()),
            "{search:?}"
        );
    }
    for search in searches(base, Job::List) {
        assert_eq!(sorted(listed(&search).unwrap()), expected, "{search:?}");
        let first = search.solve().unwrap().value.solution();
        assert_eq!(first.is_some(), !expected.is_empty());
        assert!(first.as_ref().is_none_or(is_known));
        assert!(match search.check().unwrap().value {
            Verdict::Unique(only) => expected.len() == 1 && is_known(&only),
            Verdict::Multiple(a, b) => a != b && is_known(&a) && is_known(&b),
            other => other == Verdict::None && expected.is_empty(),
        });
    }
}

#[test]
fn small_cases_have_their_covers() {
    let cases = [
        ("a b/b/a", "1 2"),
        ("a b/a/a/b", "1 3,2 3"),
        ("a b | x/a x/b x/a/b", "1 4,2 3,3 4"),
        ("a b | x/a x/b x/a/b/x", "1 4,2 3,3 4"),
        ("a b | x/a x:r/b x:r/b x:g", "1 2"),
        ("a b | x/a x:r/b x", ""),
        ("2|a/a/a/a", "1 2,1 3,2 3"),
        ("1:2|a/a/a/a", "1,1 2,1 3,2,2 3,3"),
        ("0:2|a/a/a/a", ",1,1 2,1 3,2,2 3,3"),
        ("a", ""),
    ];
    for (text, covers) in cases {
        let numbers = |cover: &str| {
            cover.split_whitespace().map(|n| n.parse::<usize>().unwrap() - 1).collect()
        };
        let expected: Vec<Vec<usize>> = covers.split_terminator(',').map(numbers).collect();
        assert_covers(parse(text).search(), &expected);
    }
    assert_covers(Problem::<u8>::builder().build().unwrap().search(), &[vec![]]);
}

#[test]
fn every_mix_of_features_agrees_with_brute_force() {
    let mut rng = ChaCha8Rng::seed_from_u64(324);
    let mut with_several = 0;
    for case in 0..1600 {
        let primaries = rng.random_range(0..5);
        let options = rng.random_range(1..12);
        let model = Model::random(&mut rng, case % 16, primaries, options);
        let problem = model.problem();
        let covers = model.covers();
        assert_covers(problem.search(), &covers);
        if covers.len() > 1 {
            with_several += 1;
        }

        let [a, b, c] = [(); 3].map(|()| rng.random_range(0..options));
        let is_kept = |set: &&Vec<usize>| set.contains(&a) && set.contains(&b) && !set.contains(&c);
        let kept = Vec::from_iter(covers.iter().filter(is_kept).cloned());
        assert_covers(problem.search().force([a, b]).forbid([c]), &kept);

        let mut costs = Vec::from_iter(covers.iter().map(|set| model.cost(set)));
        costs.sort();
        let engines = [Engine::Auto, Engine::Dlx, Engine::Simplex];
        for most in [1, 3, usize::MAX] {
            for engine in engines {
                let mut cheapest =
                    problem.search().engine(engine).cheapest(most).unwrap().value.covers;
                cheapest.dedup();
                assert!(cheapest.iter().all(|cover| model.is_cover(cover.options())), "{model:?}");
                let least_costs = costs.iter().copied().take(most);
                assert!(cheapest.iter().map(Cover::cost).eq(least_costs), "{model:?}");
            }
        }
        for set in model.subsets().take(64).chain(covers) {
            assert_eq!(problem.verify(&set).ok(), model.is_cover(&set).then(|| model.cost(&set)));
        }
    }
    assert!(with_several > 400, "{with_several}");
}

#[test]
fn engines_agree_on_problems_of_many_words() {
    let mut rng = ChaCha8Rng::seed_from_u64(9);
    let mut compared = 0;
    for case in 0..160 {
        let primaries = rng.random_range(20..150);
        let options = rng.random_range(100..700);
        let problem = Model::random(&mut rng, case % 8, primaries, options).problem();
        let budget = Budget::new().nodes(20_000);
        let Some(cover) = problem.search().budget(budget.clone()).solve().unwrap().value.solution()
        else {
            continue;
        };
        // Forcing part of a cover keeps the count small.
        let search = problem.search().force(cover.options().iter().copied().skip(9));
        if search.clone().budget(budget.solutions(2000)).count().unwrap().stopped.is_none() {
            let covers = sorted(search.clone().engine(Engine::Dlx).solutions().unwrap());
            assert!(covers.iter().all(|cover| problem.verify(cover).is_ok()));
            assert_covers(search, &covers);
            compared += 1;
        }
    }
    assert!(compared > 20, "{compared}");
}

#[test]
fn threads_and_vector_levels_change_neither_counts_nor_order() {
    for (text, count) in [(queens(12), 14200), (graphs(8, "3"), 19355), (separate(15, 2), 1 << 15)]
    {
        let problem = parse(&text);
        for engine in [Engine::Auto, Engine::Dlx] {
            let search = problem.search().engine(engine);
            let covers = listed(&search).unwrap();
            assert_eq!(std::collections::HashSet::<_>::from_iter(&covers).len(), count);
            for (level, threads) in VectorLevel::available().into_iter().zip(2..) {
                let search = search.clone().vector(level).threads(threads);
                assert!(listed(&search).unwrap() == covers);
                assert_eq!(search.count().unwrap().value, Count::Exactly(count.into()));
                let limited = search.budget(Budget::new().solutions(14_000));
                assert!(listed(&limited).unwrap() == covers[..14_000]);
                assert_eq!(limited.count().unwrap().value.to_string(), ">=14000");
            }
        }
    }
}

#[test]
fn memo_counts_past_64_bits_in_any_memory() {
    let count = |search: Search<'_>| search.count().unwrap().value.to_string();
    assert_eq!(count(parse(&dominoes(14)).search()), "112202208776036178000000");
    assert_eq!(count(parse(&dominoes(14)).search().budget(Budget::new().solutions(7))), ">=7");
    for memory in [0, 10_000, 100_000] {
        assert_eq!(count(parse(&dominoes(6)).search().engine(Engine::Memo).memory(memory)), "6728");
    }
    // Rows of 300 squares, filled with pieces of one and two: a Fibonacci number.
    let pieces = (1..300).map(|i| format!("/i{} i{i}", i - 1)).collect::<String>();
    let mut previous = BigUint::ZERO;
    let mut fibonacci = BigUint::from(1u8);
    for _ in 0..300 {
        let next = previous + &fibonacci;
        previous = fibonacci;
        fibonacci = next;
    }
    let row = parse(&(separate(300, 1) + &pieces));
    assert_eq!(count(row.search().memory(9000)), fibonacci.to_string());
}

#[test]
fn a_stopped_search_claims_nothing() {
    let cancel = Cancel::new();
    cancel.cancel();
    let problem = parse(&queens(13));
    let total = BigUint::from(73712u32);
    let budgets = [
        (Budget::new().nodes(100_000), Stop::Nodes),
        (Budget::new().cancel(&cancel), Stop::Cancelled),
    ];
    for ((budget, stop), threads) in budgets.into_iter().flat_map(|b| [(b.clone(), 1), (b, 3)]) {
        let base = problem.search().budget(budget).threads(threads);
        for search in searches(base.clone(), Job::Count) {
            let count = search.count().unwrap();
            assert_eq!((count.stopped, count.value.exact()), (Some(stop), None));
            assert!(*count.value.lower_bound() < total);
        }
        let starved = base.budget(Budget::new().nodes(1));
        assert!(starved.cheapest(1).unwrap().stopped.is_some());
        for search in searches(starved, Job::Check) {
            assert_eq!(search.check().unwrap().value, Verdict::Unknown);
        }
    }
}

#[test]
fn a_stopped_listing_has_no_gap() {
    let problem = parse(&queens(12));
    let search = problem.search().engine(Engine::Dlx);
    let all = listed(&search).unwrap();
    for (nodes, most) in (1..30).map(|step| (step * 9_000, step * 300)) {
        let budget = Budget::new().nodes(nodes).solutions(most);
        let mut some = Vec::new();
        let outcome = search.clone().threads(5).budget(budget).for_each(|cover| {
            some.push(cover);
            ControlFlow::Continue(())
        });
        assert!(all.starts_with(&some), "{nodes}");
        let stop = if some.len() as u64 == most { Stop::Solutions } else { Stop::Nodes };
        assert_eq!(outcome.unwrap().stopped, Some(stop));
    }
}

#[test]
fn deep_problems_need_little_stack() {
    let deep = || {
        for text in [separate(100_000, 1), format!("1:2|{}", separate(100_000, 1))] {
            let problem = parse(&text);
            // `bitset` would refuse for its memory.
            for engine in [Engine::Auto, Engine::Dlx, Engine::Memo] {
                assert_eq!(problem.search().engine(engine).count().unwrap().value.to_string(), "1");
            }
            for engine in [Engine::Auto, Engine::Dlx, Engine::Sat] {
                assert!(problem.search().engine(engine).check().unwrap().value.is_unique());
            }
            assert_eq!(problem.search().cheapest(1).unwrap().value[0].options().len(), 100_000);
        }
        let count = parse(&separate(100_000, 2)).search().threads(2).count().unwrap().value;
        assert_eq!(count, Count::Exactly(BigUint::from(1u8) << 100_000));
    };
    std::thread::Builder::new().stack_size(128 << 10).spawn(deep).unwrap().join().unwrap();
}

#[test]
fn unknown_options_are_refused() {
    let problem = parse("a/a");
    assert!(matches!(problem.search().force([1]).count(), Err(SearchError::UnknownOption { .. })));
    assert!(problem.verify(&[1]).is_err() && problem.verify(&[0, 0]).is_err());
}

#[test]
fn the_builder_reports_its_first_mistake() {
    let start = || {
        let mut builder: Builder<char, ()> = Problem::builder();
        builder.primary('a').secondary('x');
        builder
    };

    let mut builder = start();
    builder.primary('x');
    assert!(matches!(builder.build(), Err(BuildError::DuplicateItem { .. })));

    let mut builder = start();
    builder.bounded('b', std::ops::RangeInclusive::new(2, 1));
    assert!(matches!(builder.build(), Err(BuildError::BadBounds { .. })));

    let mut builder = start();
    builder.option((), ['b']);
    assert!(matches!(builder.build(), Err(BuildError::UnknownItem { .. })));

    let mut builder = start();
    builder.option((), ['a', 'a']);
    assert!(matches!(builder.build(), Err(BuildError::RepeatedItem { .. })));

    let mut builder = start();
    builder.option((), []).colour('a', 1);
    assert!(matches!(builder.build(), Err(BuildError::ColouredPrimary { .. })));
}
