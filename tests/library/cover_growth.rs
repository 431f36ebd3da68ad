//! Problems on which a search could take far more time than its nodes show.
//!
//! Where nodes cannot show it, the problem is so large that quadratic growth would trip the guard.

use std::time::Duration;

use quadrille::cover::{Analysis, Engine, Problem};
use quadrille::{Budget, Shard, Stop};
use rand::rngs::ChaCha8Rng;
use rand::seq::index::sample;
use rand::{RngExt, SeedableRng};

use crate::cover::parse;

fn hang_guard() -> Budget {
    Budget::new().time(Duration::from_secs(60))
}

/// A row of items with these bounds, and an option for each two neighbours.
fn chain(items: usize, bounds: &str) -> Problem {
    let names = String::from_iter((0..items).map(|item| format!("{bounds}{item} ")));
    let options = String::from_iter((1..items).map(|item| format!("{} {item}\n", item - 1)));
    parse(&format!("{names}\n{options}"))
}

#[test]
fn the_cut_for_shards_is_short_where_options_hide_nothing() {
    let idle = String::from_iter((0..200_000).map(|item| format!("0:1|{item} "))) + "0:3|a";
    let cases = [
        ("0:3|a", "a\n", 60_000),
        ("3|a", "a\n", 60_000),
        ("0:3|a | x", "a x:1\n", 60_000),
        (idle.as_str(), "a\n", 1000),
    ];
    for (case, (items, option, copies)) in cases.into_iter().enumerate() {
        let problem = parse(&format!("{items}\n{}", option.repeat(copies)));
        let search = problem.search().memory(8 << 20).budget(hang_guard().nodes(3000));
        let started = search.checkpoint(Shard::new(1, 2).unwrap()).unwrap();
        assert_eq!(started.stopped, None, "case {case}");
    }
}

#[test]
fn restart_does_not_go_over_the_whole_of_each_cover() {
    let problem = chain(60_000, "0:1|");
    let search = problem.search().engine(Engine::Restart).budget(hang_guard().nodes(900_000));
    assert_eq!(search.count().unwrap().stopped, Some(Stop::Nodes));
}

#[test]
fn many_colours_are_counted_without_trying_each_pair() {
    let options = (0..150_000).map(|colour| format!("a x:{colour}\nb x:{colour}\n"));
    let problem = parse(&format!("a b | x\n{}", String::from_iter(options)));
    let counted = problem.search().budget(hang_guard()).count().unwrap();
    assert_eq!(counted.value.to_string(), "150000");
}

#[test]
fn an_index_of_colours_passes_over_no_option() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..12 {
        let mut text = String::from("a b 0:1|c | x y\n");
        for option in 0..600 {
            text += ["a", "b", "c"][option % 3];
            match rng.random_range(0..40) {
                0 => text += " x",
                1 => {}
                _ => text += &format!(" x:{}", rng.random_range(0..60)),
            }
            text += &format!(" y:{}\n", rng.random_range(0..2));
        }
        let problem = parse(&text);
        let search = problem.search().forbid([rng.random_range(0..600)]);
        let counts = |engine| search.clone().engine(engine).count_by_option().unwrap().value;
        assert_eq!(counts(Engine::Memo), counts(Engine::Dlx));
    }
}

#[test]
fn long_chains_are_analysed() {
    let odd = chain(301, "");
    let Analysis::None(conflict) = odd.search().analyze().unwrap().value else { panic!() };
    let by_bitset = odd.search().engine(Engine::Bitset).analyze().unwrap().value;
    assert!(conflict.is_minimal);
    assert_eq!(Analysis::None(conflict), by_bitset);

    let loose = chain(300, "0:1|");
    let analysis = loose.search().force([100]).analyze().unwrap().value;
    let Analysis::Multiple(backbone) = analysis else { panic!() };
    assert_eq!((backbone.never, backbone.always), (vec![99, 101], vec![100]));
}

/// Options of 4 of 32 items, and one that is forced. Each costs the prices of its items and a little
/// more, so the prices make no cover cheaper than another.
fn priced_partition(prices: &[u64]) -> Problem {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut text = String::from_iter((0..36).map(|item| format!("{item} ")));
    let mut options = vec![vec![32, 33, 34, 35]];
    options.extend((0..700).map(|_| sample(&mut rng, 35, 4).into_vec()));
    for items in options {
        let price: u64 = items.iter().map(|&item| prices[item]).sum();
        text += "\n";
        text.extend(items.iter().map(|item| format!("{item} ")));
        text += &format!("|{}", price + rng.random_range(0..1000));
    }
    parse(&text)
}

#[test]
fn a_huge_cost_that_all_covers_share_takes_no_more_nodes() {
    let plain = priced_partition(&[0; 36]).search().cheapest(3).unwrap();
    let budget = Budget::new().nodes(3 * plain.stats.nodes);
    let even = [250_000_000_000_000; 36];
    let uneven = std::array::from_fn(|item| 7_777_777_777_777_777 * (item as u64 % 7));
    for prices in [even, uneven, [4_000_000_000_000_000_000; 36]] {
        let problem = priced_partition(&prices);
        let found = problem.search().budget(budget.clone()).cheapest(3).unwrap();
        assert_eq!(found.stopped, None);
        assert_eq!(found.value.gap(), Some(0));
        let shared: i128 = prices.iter().map(|&price| i128::from(price)).sum();
        let costs = found.value.covers.iter().map(|cover| cover.cost() - shared);
        assert!(costs.eq(plain.value.iter().map(|cover| cover.cost())));
    }
}

#[test]
fn a_stopped_search_of_huge_costs_has_a_true_bound() {
    let problem = priced_partition(&[250_000_000_000_000; 36]);
    let best = problem.search().cheapest(1).unwrap().value[0].cost();
    for engine in [Engine::Auto, Engine::Dlx, Engine::Simplex] {
        for nodes in [30, 300, 1000, 3000, 10_000] {
            let search = problem.search().engine(engine).budget(Budget::new().nodes(nodes));
            let found = search.cheapest(1).unwrap().value;
            assert!(found.bound.is_some_and(|bound| bound <= best), "{engine}, {nodes}: {found:?}");
            assert!(found.covers.iter().all(|cover| problem.verify(cover.options()).is_ok()));
        }
    }
}
