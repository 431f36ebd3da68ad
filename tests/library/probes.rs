//! Parity, the local search and fillers: against the oracle, and on problems that need them.

use std::fmt::Write;

use quadrille::cover::{Problem, Search};
use quadrille::tiling::Tiling;
use quadrille::{Answer, BigUint, Budget, Count, Sampling};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::cover::{listed, parse};
use crate::cover_oracle::Model;
use crate::probe_models::{FAMILIES, charges_on, multiplicities, packing, residues, with_copies};

/// Checks `auto` with short turns on random problems, and counts those of which `is_of_note` holds.
fn noted_cases(
    family: fn(&mut ChaCha8Rng) -> Model,
    is_of_note: impl Fn(&Search<'_>, &Model) -> bool,
) -> usize {
    let mut rng = ChaCha8Rng::seed_from_u64(7);
    let mut noted = 0;
    for _ in 0..60 {
        let model = family(&mut rng);
        let Some(covers) = model.covers_by_backtracking(20_000) else { continue };
        let problem = model.problem();
        let search =
            problem.search().budget(Budget::new().shorten_turns(1 << rng.random_range(10..20)));
        assert_eq!(search.count().unwrap().value, Count::Exactly(covers.len().into()), "{model:?}");
        let in_order = listed(&search).unwrap();
        assert_eq!(listed(&search.clone().threads(3)).unwrap(), in_order, "{model:?}");
        let mut sets = Vec::from_iter(in_order.iter().map(|cover| cover.options().to_vec()));
        sets.sort();
        assert_eq!(sets, covers, "{model:?}");

        let uses = |option| covers.iter().filter(|set| set.contains(&option)).count().into();
        let uses: Vec<BigUint> = (0..model.options.len()).map(uses).collect();
        assert_eq!(search.count_by_option().unwrap().value.unwrap().of_option, uses, "{model:?}");
        let mut costs = Vec::from_iter(covers.iter().map(|set| model.cost(set)));
        costs.sort();
        for most in [1, 3] {
            let cheapest = search.cheapest(most).unwrap().value;
            assert!(cheapest.iter().all(|cover| model.is_cover(cover.options())), "{model:?}");
            let found = cheapest.iter().map(|cover| model.cost(cover.options()));
            assert!(found.eq(costs.iter().copied().take(most)), "{model:?}");
        }
        if is_of_note(&search, &model) {
            noted += 1;
        }
    }
    noted
}

#[test]
fn every_family_has_covers_that_the_oracle_can_find() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for family in FAMILIES {
        let mut covers = (0..40).filter_map(|_| family(&mut rng).covers_by_backtracking(5000));
        assert!(covers.any(|covers| !covers.is_empty()));
    }
}

fn is_solved_by(engine: &str) -> impl Fn(&Search<'_>, &Model) -> bool {
    move |search, _| search.solve().unwrap().stats.engine == engine
}

#[test]
fn parity_refutes_only_what_has_no_cover() {
    let refuted = noted_cases(residues, |search, model| {
        let harder = with_copies(model, 6).problem();
        let outcome = harder.search().solve().unwrap();
        assert_eq!(outcome.value.name(), search.solve().unwrap().value.name(), "{model:?}");
        outcome.stats.engine == "parity"
    });
    assert!(refuted >= 5, "{refuted}");
}

#[test]
fn colours_that_must_agree_are_refuted_only_if_the_charges_are_odd() {
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    let mut refuted = 0;
    for _ in 0..24 {
        let (model, has_cover) = charges_on(160, &mut rng);
        let problem = model.problem();
        let outcome = problem.search().budget(Budget::new().nodes(1_000_000)).solve().unwrap();
        assert_eq!(outcome.value == Answer::None, !has_cover, "{model:?}");
        refuted += usize::from(outcome.stats.engine == "parity");
    }
    assert!(refuted >= 5, "{refuted}");
}

#[test]
fn the_local_search_finds_only_covers() {
    let solved = noted_cases(multiplicities, is_solved_by("local"));
    assert!(solved >= 1, "{solved}");
}

#[test]
fn fillers_change_no_cover() {
    let has_fillers = |search: &Search<'_>, model: &Model| {
        search.count().unwrap().stats.options > model.options.len()
    };
    let filled = noted_cases(packing, has_fillers);
    assert!(filled >= 5, "{filled}");
}

fn within_nodes(search: Search<'_>) -> Search<'_> {
    search.budget(Budget::new().nodes(3_000_000))
}

fn skolem(pairs: usize) -> Problem {
    let mut text = String::new();
    for item in 1..=pairs {
        write!(text, "d{item} s{} s{} ", 2 * item - 2, 2 * item - 1).unwrap();
    }
    for distance in 1..=pairs {
        for first in 0..2 * pairs - distance {
            write!(text, "/d{distance} s{first} s{}", first + distance).unwrap();
        }
    }
    parse(&text)
}

#[test]
fn every_verb_is_refuted_by_parity() {
    let tetrominoes: Tiling = "board 6x10\npieces tetrominoes 3".parse().unwrap();
    for problem in [&skolem(22), &skolem(23).shuffled(1), tetrominoes.problem()] {
        let search = within_nodes(problem.search());
        assert_eq!(search.solve().unwrap().value, Answer::None);
        assert_eq!(search.check().unwrap().value.name(), "none");
        assert_eq!(search.count().unwrap().value, Count::Exactly(BigUint::ZERO));
        assert_eq!(search.cheapest(1).unwrap().value.bound, None);
        assert_eq!(search.estimate(Sampling::new(1)).unwrap().stopped, None);
        let mut covers = search.solutions().unwrap();
        assert_eq!(covers.next(), None);
        assert_eq!(covers.stopped(), None);
    }
    assert!(within_nodes(skolem(24).search()).solve().unwrap().value.solution().is_some());
}

#[test]
fn a_design_with_multiplicities_is_found() {
    let mut builder = Problem::builder();
    let pairs_of =
        |set: u32| (0..1u32 << 11).filter(move |pair| pair.count_ones() == 2 && pair & !set == 0);
    for pair in pairs_of(u32::MAX) {
        builder.bounded(pair, 4..=4);
    }
    for block in (0..1u32 << 11).filter(|block| block.count_ones() == 5) {
        builder.option((), pairs_of(block));
    }
    let problem = builder.build().unwrap();
    let outcome = within_nodes(problem.search()).solve().unwrap();
    assert_eq!(outcome.stats.engine, "local");
    assert!(problem.verify(outcome.value.solution().unwrap().options()).is_ok());
}

#[test]
fn a_packing_that_leaves_one_cell_empty_is_found() {
    let text = format!("board\n{}\npieces pentominoes 2", "???????????\n".repeat(11));
    let tiling: Tiling = text.parse().unwrap();
    let search = within_nodes(tiling.search());
    let solved = search.solve().unwrap().value.solution().unwrap();
    let lazily = search.solutions().unwrap().next().unwrap();
    let cheapest = search.cheapest(1).unwrap().value.covers.remove(0);
    for cover in [solved, lazily, cheapest] {
        assert!(tiling.problem().verify(cover.options()).is_ok());
    }
}
