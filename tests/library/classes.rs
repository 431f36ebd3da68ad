//! Classes under large groups and under a caller's group, and the covers that a group fixes.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use quadrille::cover::{Cover, Group, Problem, Search};
use quadrille::{BigUint, Budget, Class, Classes, Count, SearchError, Stop};
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use crate::cover::{listed, parse};
use crate::instances::{graphs, queens, triple_systems};

/// Without shortening, a small group gets the sieve and Burnside's lemma. With it, the orderly search
/// lists the classes and races the lemma, and engines finish some or none of its subproblems. With
/// the most, the lemma has to draw its conjugacy classes.
const SHORTENINGS: [u64; 3] = [1, 128, 1_000_000];
const CASES: usize = 200;
const MOST_OPTIONS: usize = 24;
const MOST_COVERS: u64 = 1500;

/// The item, colour and weight of each entry. Colour 0 is none.
type Entries = BTreeSet<(usize, u8, u32)>;

/// A random problem with a known group. Its items are two primary rows and a secondary one, and the
/// group permutes the columns.
#[derive(Debug)]
struct Symmetric {
    columns: usize,
    bounds: [(u32, u32); 2],
    generators: Vec<Vec<usize>>,
    options: Vec<Entries>,
}

impl Symmetric {
    fn random(rng: &mut ChaCha8Rng) -> Self {
        let columns = rng.random_range(3..7);
        let choices = [(1, 1), (1, 1), (0, 1), (0, 2), (2, 2), (1, 3), (0, 4)];
        let bounds = [(); 2].map(|()| choices[rng.random_range(0..choices.len())]);
        let mut generators = vec![Vec::from_iter(0..columns); rng.random_range(1..3)];
        for generator in &mut generators {
            generator.shuffle(rng);
        }
        let mut model = Self { columns, bounds, generators, options: Vec::new() };
        let elements = model.elements();
        for _ in 0..rng.random_range(2..9) {
            let first = model.random_option(rng);
            let orbit = BTreeSet::from_iter(elements.iter().map(|by| model.moved(&first, by)));
            for _ in 0..[1, 1, 1, 1, 2, 3][rng.random_range(0..6)] {
                if model.options.len() + orbit.len() <= MOST_OPTIONS {
                    model.options.extend(orbit.clone());
                }
            }
        }
        model.options.shuffle(rng);
        model
    }

    fn random_option(&self, rng: &mut ChaCha8Rng) -> Entries {
        let mut entries = BTreeMap::new();
        for _ in 0..rng.random_range(1..4) {
            let item = rng.random_range(0..3 * self.columns);
            let is_primary = item < 2 * self.columns;
            let colour = if is_primary { 0 } else { rng.random_range(0..3) };
            let weight = if is_primary && rng.random_ratio(1, 6) { 2 } else { 1 };
            entries.insert(item, (item, colour, weight));
        }
        entries.into_values().collect()
    }

    fn elements(&self) -> BTreeSet<Vec<usize>> {
        let mut elements = BTreeSet::new();
        let mut open = vec![Vec::from_iter(0..self.columns)];
        while let Some(element) = open.pop() {
            if elements.insert(element.clone()) {
                for generator in &self.generators {
                    open.push(element.iter().map(|&column| generator[column]).collect());
                }
            }
        }
        elements
    }

    fn image(&self, item: usize, by: &[usize]) -> usize {
        item - item % self.columns + by[item % self.columns]
    }

    fn moved(&self, option: &Entries, by: &[usize]) -> Entries {
        option
            .iter()
            .map(|&(item, colour, weight)| (self.image(item, by), colour, weight))
            .collect()
    }

    /// Each element as the image of every option. Equal options keep their order.
    fn on_options(&self) -> BTreeSet<Vec<usize>> {
        let image = |number: usize, by: &[usize]| {
            let option = &self.options[number];
            let copy = self.options[..number].iter().filter(|&other| other == option).count();
            let moved = self.moved(option, by);
            (0..self.options.len()).filter(|&at| self.options[at] == moved).nth(copy).unwrap()
        };
        let images = |by: &Vec<usize>| (0..self.options.len()).map(|at| image(at, by)).collect();
        self.elements().iter().map(images).collect()
    }

    fn problem(&self) -> Problem<usize> {
        let mut builder = Problem::builder();
        for item in 0..3 * self.columns {
            match self.bounds.get(item / self.columns) {
                Some(&(least, most)) => builder.bounded(item, least..=most),
                None => builder.secondary(item),
            };
        }
        for (number, entries) in (0..).zip(&self.options) {
            let mut option = builder.option((), []);
            for &(item, colour, weight) in entries {
                match colour {
                    0 => option.times(item, weight),
                    _ => option.colour(item, colour),
                };
            }
            option.cost(number % 5);
        }
        builder.build().unwrap()
    }

    fn group(&self, problem: &Problem<usize>) -> Group {
        let cycles = |by: &Vec<usize>| {
            let cycle_from = |first: usize| {
                let next = |&item: &usize| Some(self.image(item, by)).filter(|&next| next != first);
                Vec::from_iter(std::iter::successors(Some(first), next))
            };
            let all = (0..3 * self.columns).map(cycle_from);
            all.filter(|cycle| cycle.iter().min() == cycle.first()).collect()
        };
        problem.group(&Vec::from_iter(self.generators.iter().map(cycles))).unwrap()
    }
}

/// Calls `check` with random problems and all their covers. It returns whether the group mattered.
fn for_random_problems(seed: u64, check: impl Fn(&Symmetric, &Problem<usize>, &[Cover]) -> bool) {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut telling = 0;
    for _ in 0..CASES {
        let model = Symmetric::random(&mut rng);
        let problem = model.problem();
        let covers =
            listed(&problem.search().budget(Budget::new().solutions(MOST_COVERS))).unwrap();
        if covers.len() < MOST_COVERS as usize && check(&model, &problem, &covers) {
            telling += 1;
        }
    }
    assert!(telling > CASES / 20, "{telling}");
}

fn images(cover: &Cover, group: &BTreeSet<Vec<usize>>) -> BTreeSet<BTreeSet<usize>> {
    group.iter().map(|by| cover.options().iter().map(|&option| by[option]).collect()).collect()
}

fn classes_of(search: &Search<'_>) -> (Vec<Class<Cover>>, Classes) {
    let mut classes = Vec::new();
    let outcome = search.for_each_class(|class| {
        classes.push(class);
        ControlFlow::Continue(())
    });
    (classes, outcome.unwrap().value)
}

fn exactly(number: usize) -> Count {
    Count::Exactly(number.into())
}

#[test]
fn classes_under_a_given_group_agree_with_brute_force() {
    for_random_problems(1, |model, problem, covers| {
        let elements = model.on_options();
        let expected = BTreeSet::from_iter(covers.iter().map(|cover| images(cover, &elements)));
        let group = model.group(problem);
        for divisor in SHORTENINGS {
            let budget = Budget::new().shorten_turns(divisor);
            let search = problem.search().distinct_under(&group).budget(budget);
            let (classes, summary) = classes_of(&search);
            let mut met = BTreeSet::new();
            for class in classes {
                let members = images(&class.solution, &elements);
                assert_eq!(class.size, members.len().into(), "{model:?}");
                assert_eq!(class.automorphisms, (elements.len() / members.len()).into());
                assert!(met.insert(members), "{model:?}");
            }
            assert_eq!(met, expected, "{model:?}");
            for found in [summary, search.count_distinct().unwrap().value] {
                assert_eq!(found.count, exactly(expected.len()), "{model:?}");
                assert_eq!(found.total, exactly(covers.len()), "{model:?}");
                assert_eq!(found.group_order, Some(elements.len().into()));
            }
        }
        expected.len() > 1 && expected.len() < covers.len()
    });
}

#[test]
fn all_methods_agree_on_the_classes_under_all_symmetries() {
    for_random_problems(2, |model, problem, covers| {
        let forced = covers.last().and_then(|cover| cover.options().first().copied());
        let forced = forced.filter(|_| covers.len() % 3 == 0);
        let is_wanted = |cover: &&Cover| forced.is_none_or(|at| cover.options().contains(&at));
        let wanted = BTreeSet::from_iter(covers.iter().filter(is_wanted));
        let (_, first) = classes_of(&problem.search().force(forced));
        assert_eq!(first.total, exactly(wanted.len()), "{model:?}");
        for divisor in SHORTENINGS {
            let search =
                problem.search().force(forced).budget(Budget::new().shorten_turns(divisor));
            let (classes, summary) = classes_of(&search);
            assert!(classes.iter().all(|class| wanted.contains(&class.solution)), "{model:?}");
            assert_eq!(summary, first, "{model:?}");
            let counted = search.count_distinct().unwrap().value;
            assert_eq!((&counted.count, &counted.total), (&first.count, &first.total), "{model:?}");
        }
        first.count != first.total
    });
}

#[test]
fn fixed_covers_agree_with_brute_force() {
    for_random_problems(3, |model, problem, covers| {
        let elements = model.on_options();
        let group = model.group(problem);
        let mut search = problem.search().fixed_by(&group);
        let mut expected = covers.to_vec();
        expected.retain(|cover| images(cover, &elements).len() == 1);
        if covers.len() % 3 == 0 && model.options.len() > 1 {
            search = search.force([0]).forbid([1]);
            expected.retain(|cover| cover.options().contains(&0) && !cover.options().contains(&1));
        }
        expected.sort();
        let mut found = listed(&search).unwrap();
        found.sort();
        assert_eq!(found, expected, "{model:?}");
        assert_eq!(search.count().unwrap().value, exactly(expected.len()));
        let cheapest = search.cheapest(1).unwrap().value;
        assert_eq!(cheapest.first().map(Cover::cost), expected.first().map(Cover::cost));
        assert!(search.sample(3, 0).unwrap().value.iter().all(|cover| expected.contains(cover)));
        let counts = search.count_by_option().unwrap().value.unwrap();
        for (option, count) in counts.of_option.into_iter().enumerate() {
            let with = expected.iter().filter(|cover| cover.options().contains(&option));
            assert_eq!(count, with.count().into(), "{model:?}");
        }
        expected.len() > 1 && expected.len() < covers.len()
    });
}

fn factorial(number: u32) -> BigUint {
    (1..=number).product()
}

#[test]
fn published_classes_come_out_under_large_groups() {
    let (classes, summary) = classes_of(&parse(&triple_systems(13)).search());
    let automorphisms = BTreeSet::from_iter(classes.into_iter().map(|class| class.automorphisms));
    assert_eq!(automorphisms, [6u8, 39].map(BigUint::from).into());
    assert_eq!(summary.total, exactly(1_197_504_000));

    // The second and third are the partitions of 25 into parts of at least 3, and into pairs.
    for (vertices, degree, expected) in [(12, "3", 94), (25, "2", 130), (25, "0:1", 13)] {
        let problem = parse(&graphs(vertices as usize, degree)).shuffled(1);
        let counted = problem.search().count_distinct().unwrap().value;
        assert_eq!(
            (counted.count, counted.group_order),
            (exactly(expected), Some(factorial(vertices)))
        );
    }
}

#[test]
fn millions_of_classes_are_counted_under_a_large_group() {
    // Any graph on nine vertices, and one of the 8 bracelets of five beads in two colours. The
    // bracelet's rotations have the same cycles, but are not all conjugate.
    let beads = String::from_iter((0..5).map(|bead| format!("0:2|w{bead} ")));
    let links = String::from_iter((0..5).map(|bead| format!("\nw{bead} w{}", (bead + 1) % 5)));
    let problem = parse(&(beads + &graphs(9, "0:8") + &links));
    let outcome = problem.search().budget(Budget::new().nodes(5_000_000)).count_distinct();
    assert_eq!(outcome.unwrap().value.count, exactly(274_668 * 8));
}

#[test]
fn equal_options_are_not_tried_one_by_one() {
    // The 2-(7,3,3) designs, whose blocks may be repeated.
    let text = triple_systems(7);
    let mut lines = text.lines().filter(|line| !line.trim().is_empty());
    let header = lines.next().unwrap().split_whitespace().map(|item| format!("3|{item} "));
    let blocks = lines.map(|line| format!("\n{line}").repeat(3));
    let problem = parse(&String::from_iter(header.chain(blocks)));
    let search = problem.search().budget(Budget::new().nodes(200_000));
    let (classes, summary) = classes_of(&search);
    assert_eq!(classes.len(), 10);
    assert_eq!(summary.group_order, Some(factorial(7) * factorial(3).pow(35)));
}

#[test]
fn json_does_not_round_an_order() {
    let order_of = |vertices| {
        let classes = parse(&graphs(vertices, "1")).search().count_distinct().unwrap().value;
        serde_json::to_value(classes).unwrap()["group_order"].to_string()
    };
    assert_eq!(order_of(6), "720");
    assert_eq!(order_of(20), "\"2432902008176640000\"");
}

#[test]
fn an_orderly_search_keeps_to_its_limits() {
    let problem = parse(&graphs(12, "3"));
    let (all, _) = classes_of(&problem.search());
    assert_eq!(classes_of(&problem.search().threads(3)).0, all);
    let (first, summary) = classes_of(&problem.search().budget(Budget::new().solutions(7)));
    assert_eq!((&first[..], summary.count), (&all[..7], Count::AtLeast(7u8.into())));
    for nodes in [0, 30, 1000] {
        let outcome = problem.search().budget(Budget::new().nodes(nodes)).count_distinct().unwrap();
        assert_eq!(outcome.stopped, Some(Stop::Nodes));
        assert!(matches!(outcome.value.count, Count::AtLeast(bound) if bound < all.len().into()));
    }
}

const PAIRS: &str = "a b c d\na b\nc d\na c\nb d\na d\nb c";

#[test]
fn groups_are_read_as_people_and_gap_write_them() {
    let problem = parse(PAIRS);
    for (text, order) in [
        ("(a b c d)\n(a b)", 24u8),
        ("\u{feff}# two swaps\r\n(a,b)(c,d)  # at once\r\n\r\n", 2),
        ("(a b)\n(c d)", 4),
        ("(a b), (c d)", 4),
        ("[ (a,b)\n  (c,d), (a,\n c)(b,d) ];", 4),
        ("Group([ (a,b,c), (\"a\",b) ])", 6),
        ("()", 1),
    ] {
        let group = problem.parse_group(text).unwrap();
        let classes = problem.search().distinct_under(&group).count_distinct().unwrap().value;
        assert_eq!(classes.group_order, Some(order.into()), "{text}");
    }
    assert!(parse("f(1,2) g\nf(1,2)\ng").parse_group("(\"f(1,2)\" g)").is_ok());
}

#[test]
fn a_faulty_group_is_refused_with_its_line_and_cause() {
    for (problem, text, line, cause) in [
        (PAIRS, "(a b)\n\n(a e)", 3, "no item \"e\""),
        (PAIRS, "(a b)(b c)", 1, "\"b\" comes twice"),
        (PAIRS, "(a b)\n(c d", 2, "never closed"),
        (PAIRS, "b a c d", 1, "outside a cycle"),
        (PAIRS, "(a b)]", 1, "no opening bracket"),
        (PAIRS, "# nothing", 1, "no generator"),
        (
            "a b c\na b\nc",
            "(a b)\n(b c)",
            2,
            "option 1 (counted from 1) would go to [\"a\", \"c\"]",
        ),
        ("a 2|b\na\nb", "(a b)", 1, "other bounds"),
        ("a | b\na b", "(a b)", 1, "only one of them is primary"),
        ("a b\na\na\nb", "(a b)", 1, "not repeated equally often"),
        ("a b | x\na x:1\nb x:2", "(a b)", 1, "same colours"),
        ("f(1) g\nf(1)\ng", "(f(1) g)", 1, "\"f(1)\" must be in quotes"),
    ] {
        let error = parse(problem).parse_group(text).unwrap_err();
        assert!(error.line() == line && error.cause().contains(cause), "{text}: {error}");
    }
}

#[test]
fn a_job_that_cannot_honour_a_group_refuses() {
    let problem = parse(PAIRS);
    let group = problem.parse_group("(a b c)").unwrap();
    let fixed = problem.search().fixed_by(&group);
    let errors = [
        fixed.analyze().err(),
        fixed.count_distinct().err(),
        problem.search().distinct_under(&group).force([0]).count_distinct().err(),
        parse(&queens(4)).search().fixed_by(&group).count().err(),
        parse("a b c d\na b\nc d").search().fixed_by(&group).solve().err(),
    ];
    for error in errors {
        assert!(matches!(error, Some(SearchError::UnusableGroup { .. })), "{error:?}");
    }
}
