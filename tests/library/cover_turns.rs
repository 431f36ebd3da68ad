//! `auto` has no cliffs: what one engine does in few nodes, it does in few too, in any order of the input.

use std::collections::HashSet;
use std::time::Duration;

use quadrille::cover::{Engine, Problem, Search};
use quadrille::{Answer, BigUint, Budget, Count, Sampling, Shard, ShardResult, Verdict};

use crate::cover::{listed, parse};
use crate::instances::*;

fn shuffles(text: &str) -> [Problem; 3] {
    [parse(text), parse(text).shuffled(1), parse(text).shuffled(2)]
}

fn within(problem: &Problem, nodes: u64) -> Search<'_> {
    problem.search().budget(Budget::new().nodes(nodes))
}

#[test]
fn a_large_problem_with_many_covers_soon_gives_some() {
    for problem in shuffles(&queens(120)) {
        let search = within(&problem, 100_000);
        let first = search.solve().unwrap().value.solution().unwrap();
        assert!(
            matches!(search.check().unwrap().value, Verdict::Multiple(a, b) if a == first && b != a)
        );
        assert!(problem.verify(search.solutions().unwrap().next().unwrap().options()).is_ok());
        let some =
            listed(&problem.search().budget(Budget::new().nodes(3_000_000).solutions(40))).unwrap();
        assert!(some[0] == first && HashSet::<_>::from_iter(&some).len() == 40);
        assert!(some.iter().all(|cover| problem.verify(cover.options()).is_ok()));
    }
}

#[test]
fn an_infeasible_relaxation_answers_every_verb() {
    // Seven workers with four shifts each cannot fill fifteen double shifts.
    let header = String::from_iter(
        (0..15).map(|s| format!("2|s{s} ")).chain((0..7).map(|w| format!("2:4|w{w} "))),
    );
    let mut short = header;
    for n in 0..105 {
        short += &format!("/s{} w{} |{n}", n / 7, n % 7);
    }
    for problem in [mutilated(26), short].iter().flat_map(|text| shuffles(text)) {
        let search = within(&problem, 3_000_000);
        assert_eq!(search.solve().unwrap().value, Answer::None);
        assert_eq!(search.check().unwrap().value, Verdict::None);
        assert_eq!(search.count().unwrap().value, Count::Exactly(BigUint::ZERO));
        assert_eq!(search.for_each(|_| unreachable!()).unwrap().stopped, None);
        let mut lazy = search.solutions().unwrap();
        assert_eq!((lazy.next(), lazy.stopped()), (None, None));
        let cheapest = search.cheapest(1).unwrap();
        assert_eq!((cheapest.value.bound, cheapest.stopped), (None, None));
        let estimate = search.estimate(Sampling::new(1)).unwrap();
        assert!(estimate.stopped.is_none() && estimate.value.high.to_f64() == 0.0);
        let mut checkpoint = search.checkpoint(Shard::WHOLE).unwrap().value.unwrap();
        let resumed = search.resume(&mut checkpoint, Duration::MAX, |_| ()).unwrap();
        assert_eq!(resumed.value, Count::Exactly(BigUint::ZERO));
    }
}

#[test]
fn boards_are_memoised_in_any_order_and_with_an_item_that_counts_the_pieces() {
    let board = dominoes(12);
    let (header, options) = board.split_once('\n').unwrap();
    let options = options.replace('\n', " n\n");
    let counted = format!("72|n {header}\n{options} n");
    // Sets of loops that do not touch, as a transfer matrix counts them.
    let cases = [(counted, "53060477521960000"), (loops(9), "92343922085798834")];
    for (text, count) in cases {
        for (problem, threads) in shuffles(&text).iter().zip(1..) {
            let counted = within(problem, 2_000_000).threads(threads).count().unwrap();
            assert_eq!((&*counted.value.to_string(), counted.stats.engine), (count, "memo"));
            let percents: u32 = counted.stats.work().map(|(_, percent)| u32::from(percent)).sum();
            assert!(counted.stats.work().count() > 1 && (97..=106).contains(&percents));
        }
    }
}

#[test]
fn a_memoised_count_advances_its_checkpoint_on_every_run() {
    for (text, nodes) in [(dominoes(10), 900), (loops(7), 500), (copies(&dominoes(14), 2), 5000)] {
        let problem = parse(&text).shuffled(3);
        for (engine, threads) in [(Engine::Auto, 1), (Engine::Memo, 3)] {
            let search = within(&problem, nodes).engine(engine).threads(threads);
            let mut checkpoint = search.checkpoint(Shard::WHOLE).unwrap().value.unwrap();
            let mut runs = 0;
            while checkpoint.count().exact().is_none() && runs < 6 {
                let before = checkpoint.count().lower_bound().clone();
                search.resume(&mut checkpoint, Duration::MAX, |_| ()).unwrap();
                assert!(*checkpoint.count().lower_bound() > before);
                checkpoint = checkpoint.to_string().parse().unwrap();
                runs += 1;
            }
            assert!(runs > 1);
            let rest =
                problem.search().threads(threads).resume(&mut checkpoint, Duration::MAX, |_| ());
            assert_eq!(rest.unwrap().value, problem.search().count().unwrap().value);
        }
    }
}

#[test]
fn covers_that_several_engines_meet_come_once_and_in_one_order() {
    // Covers are so scarce that every engine has had turns long before the last.
    let problem = parse(&queens(24)).shuffled(5);
    let first = problem.search().solve().unwrap().value.solution().unwrap();
    let search = problem.search().force(first.options().iter().copied().take(10));
    let mut expected = Vec::from_iter(search.clone().engine(Engine::Dlx).solutions().unwrap());
    let alone = listed(&search).unwrap();
    for threads in [2, 6] {
        assert!(listed(&search.clone().threads(threads)).unwrap() == alone);
    }
    for mut covers in [alone, search.solutions().unwrap().collect()] {
        covers.sort();
        expected.sort();
        assert!(covers == expected);
    }
}

#[test]
fn a_list_is_whole_although_memo_has_counted_it_rounds_earlier() {
    for (length, kept, count) in [(15, 18, 451), (21, 18, 451), (21, 24, 4945)] {
        let problem = parse(&strip_with_a_dead_branch(length, kept));
        let live_branch = problem.search().engine(Engine::Dlx).forbid([0]);
        let mut expected = listed(&live_branch).unwrap();
        let mut covers = listed(&problem.search()).unwrap();
        expected.sort();
        covers.sort();
        assert_eq!(covers.len(), count);
        assert!(covers == expected);
    }
}

#[test]
fn a_limit_on_one_part_never_reaches_a_checkpoint() {
    let first = dominoes(12);
    let second = dominoes(13).replace('s', "t") + "\nt0";
    let (header, options) = first.split_once('\n').unwrap();
    let (other_header, other_options) = second.split_once('\n').unwrap();
    let problem = parse(&format!("{header} {other_header}\n{options}\n{other_options}"));
    let search = problem.search().engine(Engine::Memo);
    let start = search.checkpoint(Shard::WHOLE).unwrap().value.unwrap();
    let whole = search.count().unwrap().value;
    for nodes in [2500, 4000, 20_000] {
        let mut checkpoint = start.clone();
        let budget = Budget::new().nodes(nodes).solutions(1000);
        search.clone().budget(budget).resume(&mut checkpoint, Duration::MAX, |_| ()).unwrap();
        assert_eq!(search.resume(&mut checkpoint, Duration::MAX, |_| ()).unwrap().value, whole);
    }
}

#[test]
fn memo_keeps_its_cache_across_the_stretches_of_any_unit_and_in_little_memory() {
    let problem = parse(&dominoes(16));
    let whole = within(&problem, 3_000_000).memory(12 << 20).count().unwrap().value;
    assert_eq!(whole.to_string(), "2444888770250892795802079170816");
    let results = [1, 2].map(|index| {
        let search = within(&problem, 10_000_000);
        let mut checkpoint =
            search.checkpoint(Shard::new(index, 2).unwrap()).unwrap().value.unwrap();
        search.resume(&mut checkpoint, Duration::MAX, |_| ()).unwrap();
        checkpoint.result()
    });
    assert_eq!(ShardResult::merge(&results).ok().as_ref(), whole.exact());
}

#[test]
fn sat_loses_no_cover_when_it_forgets_clauses() {
    let problem = parse(&queens(11));
    let mut covers = HashSet::new();
    let search = problem.search().engine(Engine::Sat);
    let outcome = search.for_each(|cover| {
        assert!(covers.insert(cover.options().to_vec()));
        std::ops::ControlFlow::Continue(())
    });
    // Its first purge comes after 2,000 conflicts.
    assert!(outcome.unwrap().stats.nodes > 10_000);
    assert_eq!(covers.len(), 2680);
}
