//! What `simplex` adds to the plain relaxation: rows for colours, cuts, and orbital branching.

use quadrille::cover::{Cover, Engine, Search};
use quadrille::{Budget, Count};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

use crate::cover::parse;
use crate::relaxation_models::{FAMILIES, assignment};

const CASES: usize = 40;

fn least_costs(search: &Search, most: usize) -> Vec<i128> {
    let found = search.cheapest(most).unwrap();
    assert_eq!(found.stopped, None);
    found.value.covers.iter().map(Cover::cost).collect()
}

#[test]
fn fractional_problems_agree_with_backtracking() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for (family, make) in FAMILIES.iter().enumerate() {
        let mut fractional = 0;
        for _ in 0..CASES {
            let model = make(&mut rng);
            let Some(covers) = model.covers_by_backtracking(40_000) else { continue };
            let mut expected = Vec::from_iter(covers.iter().map(|cover| model.cost(cover)));
            expected.sort();
            let problem = model.problem();
            let search = problem.search().engine(Engine::Simplex);
            let shortened = problem.search().budget(Budget::new().shorten_turns(1000));
            for search in [&search, &shortened] {
                for most in [1, 4] {
                    let wanted = &expected[..most.min(expected.len())];
                    assert_eq!(least_costs(search, most), wanted, "{model:?}");
                }
            }
            if covers.len() < 200 {
                let listed = search.solutions().unwrap().map(|cover| cover.options().to_vec());
                let mut listed = Vec::from_iter(listed);
                listed.sort();
                assert_eq!(listed, covers, "{model:?}");
            }
            if search.cheapest(1).unwrap().stats.guesses > 0 {
                fractional += 1;
            }
        }
        assert!(fractional >= CASES / 20, "{family}: {fractional}");
    }
}

#[test]
fn huge_costs_are_rebased_by_the_weights() {
    const PRICE: u64 = 1 << 55;
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    for _ in 0..CASES {
        // One agent must be filled exactly, and most of an option's cost follows from its weights.
        let mut model = assignment(&mut rng);
        let agent = model.items - 1;
        let sizes = model.options.iter().map(|option| option.entries[1]);
        let room =
            sizes.filter(|entry| entry.item == agent).take(3).map(|entry| entry.weight).sum();
        model.bounds[agent] = (room, room);
        for option in model.options.iter_mut().filter(|option| option.entries[1].item == agent) {
            option.cost += PRICE * u64::from(option.entries[1].weight);
        }
        let covers = model.covers_by_backtracking(1_000_000).unwrap();
        let least = Vec::from_iter(covers.iter().map(|cover| model.cost(cover)).min());
        let problem = model.problem();
        let search = problem.search().engine(Engine::Simplex);
        let search = search.budget(Budget::new().shorten_turns(1000));
        assert_eq!(least_costs(&search, 1), least, "{model:?}");
    }
}

/// The least cost, if `simplex` proves it within so many steps.
fn least_within(search: Search, steps: u64) -> Option<i128> {
    let search = search.engine(Engine::Simplex).budget(Budget::new().nodes(steps));
    let found = search.cheapest(1).unwrap();
    found.stopped.is_none().then(|| found.value[0].cost())
}

/// The fewest blocks of `size` points that hold every pair of points.
fn covering(points: u32, size: u32) -> String {
    let pairs = Vec::from_iter((0..1u32 << points).filter(|set| set.count_ones() == 2));
    let mut text = String::from_iter(pairs.iter().map(|pair| format!("1:|p{pair} ")));
    for block in (0..1u32 << points).filter(|set| set.count_ones() == size) {
        text += "\n";
        text.extend(
            pairs.iter().filter(|&pair| pair & !block == 0).map(|pair| format!("p{pair} ")),
        );
        text += "|1";
    }
    text
}

#[test]
fn cuts_prove_the_bound_of_a_covering_design() {
    // The relaxation gives 30⅓, and each point needs 7 triples in place of 6½.
    let problem = parse(&covering(14, 3));
    assert_eq!(least_within(problem.search().exploit_symmetry(false), 20_000), Some(33));
}

#[test]
fn orbits_prove_what_cuts_do_not() {
    let problem = parse(&covering(10, 4));
    assert_eq!(least_within(problem.search(), 10_000), Some(9));
    assert_eq!(least_within(problem.search().exploit_symmetry(false), 10_000), None);
}

#[test]
fn the_pump_leads_to_a_design() {
    let problem = parse(&covering(11, 5).replace("1:|", "6|"));
    let search = problem.search().engine(Engine::Simplex).budget(Budget::new().nodes(20_000));
    let design = search.solve().unwrap().value.solution().unwrap();
    assert_eq!(problem.verify(design.options()), Ok(33));
}

#[test]
fn restarts_lose_and_repeat_no_cover() {
    // There are 30 Fano planes on 7 points, and 120 pairs of them that share no line.
    for (index, designs) in [("1|", 30u32), ("2|", 120)] {
        let problem = parse(&covering(7, 3).replace("1:|", index));
        let search = problem.search().engine(Engine::Simplex).exploit_symmetry(false);
        assert_eq!(search.count().unwrap().value, Count::Exactly(designs.into()));
    }
}

#[test]
fn odd_sets_are_cut_off_all_at_once() {
    // Each triangle must send one vertex to the next or the last, and branching would try all ways.
    let vertices = 3 * 60;
    let mut text = String::from_iter((0..vertices).map(|vertex| format!("v{vertex} ")));
    for vertex in 0..vertices {
        text += &format!("\nv{vertex} v{}", vertex / 3 * 3 + (vertex + 1) % 3);
        text += &format!("\nv{vertex} v{} |10", (vertex + 3) % vertices);
    }
    assert_eq!(least_within(parse(&text).search().exploit_symmetry(false), 3000), Some(300));
}

#[test]
fn colours_bound_the_medians_of_a_line() {
    // Five runs of nine points, each served from its middle.
    let points = || 0..45u32;
    let mut text = String::from_iter(points().map(|point| format!("c{point} s{point} ")));
    text += "5|open |";
    text.extend(points().map(|site| format!(" x{site}")));
    for site in points() {
        text += &format!("\ns{site} x{site}:0\ns{site} x{site}:1 open");
        text.extend(
            points().map(|client| format!("\nc{client} x{site}:1 |{}", site.abs_diff(client))),
        );
    }
    assert_eq!(least_within(parse(&text).search(), 5000), Some(100));
}

#[test]
fn threads_do_not_change_the_cover_that_cuts_lead_to() {
    let problem = parse(&covering(9, 4));
    let search = problem.search().engine(Engine::Simplex);
    let alone = search.cheapest(1).unwrap().value;
    assert_eq!(search.threads(3).cheapest(1).unwrap().value, alone);
}
