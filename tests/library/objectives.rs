//! Costs of any sign and with decimal places, maximising, a tolerated gap, and a start.

use quadrille::cover::{
    BuildError, Cheapest, Decimal, Engine, Format, Gap, OutputFormat, Problem, Search,
};
use quadrille::{Budget, Outcome, SearchError, Stop};
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::cover::parse;
use crate::cover_oracle::Model;
use crate::instances::{queens, with_costs};

type Best = fn(&Search<'_>, usize) -> Result<Outcome<Cheapest>, SearchError>;

/// Each way to search by cost, with the sign that makes its best the least.
const SENSES: [(Best, i128); 2] =
    [(|search, most| search.cheapest(most), 1), (|search, most| search.dearest(most), -1)];

/// A random problem, its covers, and each option's cost in hundredths.
fn case(rng: &mut ChaCha8Rng) -> (Problem, Vec<Vec<usize>>, Vec<i128>) {
    let features = rng.random_range(0..8);
    let primaries = rng.random_range(1..6);
    let mut model = Model::random(rng, features, primaries, 11);
    if rng.random_ratio(1, 3) {
        model = model.weighted(rng, 4);
    }
    // Surcharges on the largest of these would not fit in 64 bits.
    let largest = *[3, 1000, i128::from(u64::MAX)].choose(rng).unwrap();
    let costs = Vec::from_iter(model.options.iter().map(|_| rng.random_range(-largest..=largest)));
    let mut text = Vec::new();
    model.problem().write_dlx(&mut text).unwrap();
    let text = String::from_utf8(text).unwrap();
    let mut lines =
        Vec::from_iter(text.lines().filter(|line| !line.starts_with('|')).map(String::from));
    for (line, &cost) in lines[1..].iter_mut().zip(&costs) {
        *line += &format!(" |{}", Decimal::new(cost, 2));
    }
    (lines.join("\n").parse().unwrap(), model.covers(), costs)
}

#[test]
fn the_best_covers_are_those_of_brute_force() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut with_several = 0;
    for _ in 0..400 {
        let (problem, mut covers, costs) = case(&mut rng);
        let engine = *[Engine::Auto, Engine::Dlx, Engine::Simplex].choose(&mut rng).unwrap();
        let mut search = problem.search().engine(engine);
        if rng.random_ratio(1, 4) {
            search = search.force([0]).forbid([1]);
            covers.retain(|set| set.contains(&0) && !set.contains(&1));
        }
        if let Some(start) = covers.choose(&mut rng).filter(|_| rng.random()) {
            search = search.start_from(problem.cover(start).unwrap());
        }
        with_several += usize::from(covers.len() > 2);
        for ((best, sign), most) in SENSES.into_iter().zip([1, rng.random_range(1..5)]) {
            let cost_of = |set: &[usize]| set.iter().map(|&option| costs[option]).sum::<i128>();
            covers.sort_by_key(|set| sign * cost_of(set));
            let expected = covers.iter().take(most).map(|set| Decimal::new(cost_of(set), 2));
            let found = best(&search, most).unwrap();
            assert_eq!(found.stopped, None);
            assert!(
                found.value.iter().map(|cover| cover.decimal_cost()).eq(expected),
                "{problem:?}"
            );
            assert!(
                found.value.iter().all(|cover| covers.iter().any(|set| set == cover.options()))
            );
        }
    }
    assert!(with_several > 100, "{with_several}");
}

#[test]
fn a_tolerated_gap_is_kept_and_is_not_called_optimal() {
    let board = with_costs(&queens(14), 1000);
    // Two boards that share no item are searched apart.
    let (items, options) = board.split_once('\n').unwrap();
    let (primary, secondary) = items.split_once('|').unwrap();
    let primed = |text: &str| {
        let prime =
            |word: &str| if word.starts_with('|') { word.into() } else { format!("{word}'") };
        let line = |line: &str| Vec::from_iter(line.split_whitespace().map(prime)).join(" ");
        Vec::from_iter(text.lines().map(line)).join("\n")
    };
    let twice = format!(
        "{primary} {} | {secondary} {}\n{options}\n{}",
        primed(primary),
        primed(secondary),
        primed(options)
    );
    for problem in [parse(&board), parse(&twice)] {
        for (best, sign) in SENSES {
            let optimum = best(&problem.search(), 1).unwrap().value[0].cost();
            let mut unproved = 0;
            for gap in ["0", "100", "5%", "50%", "1e9"] {
                let found = best(&problem.search().tolerate(gap.parse().unwrap()), 1).unwrap();
                let cost = found.value[0].cost();
                let left = found.value.gap().unwrap();
                assert!(sign * found.value.bound.unwrap() <= sign * optimum);
                assert!(match gap.parse().unwrap() {
                    Gap::Percent(percent) => 100 * left <= percent.units() * cost,
                    Gap::Absolute(most) => left <= most.units(),
                    _ => false,
                });
                assert_eq!(found.stopped, (left > 0).then_some(Stop::Gap));
                unproved += usize::from(left > 0);
            }
            assert!(unproved >= 2, "{unproved}");
        }
    }
    assert!(["-1", "%", "five", ""].iter().all(|text| text.parse::<Gap>().is_err()));
}

#[test]
fn a_start_is_reported_even_if_the_search_cannot_begin() {
    let problem = parse(&with_costs(&queens(12), 1000));
    let start = problem.search().solve().unwrap().value.solution().unwrap();
    let search = problem.search().start_from(start.clone());
    let found = search.clone().budget(Budget::new().nodes(0)).cheapest(1).unwrap();
    assert_eq!((found.value.covers, found.stopped), (vec![start.clone()], Some(Stop::Nodes)));

    let unusable = Err(SearchError::UnusableStart);
    assert_eq!(search.forbid([start.options()[0]]).cheapest(1).map(|_| ()), unusable);
    assert_eq!(parse(&queens(8)).search().start_from(start).cheapest(1).map(|_| ()), unusable);
}

#[test]
fn a_stopped_search_bounds_costs_of_both_signs() {
    let problem = parse("0:2|a/a |-3/a |4/a |-1.5");
    for (best, sign) in SENSES {
        let optimum = best(&problem.search(), 1).unwrap().value[0].cost();
        assert_eq!(optimum, if sign == 1 { -45 } else { 40 });
        let stopped = best(&problem.search().budget(Budget::new().nodes(0)), 1).unwrap();
        assert!(sign * stopped.value.bound.unwrap() <= sign * optimum);
    }
}

#[test]
fn decimals_are_read_and_written_exactly() {
    let texts = [
        ("2.50", "2.5"),
        ("-.5", "-0.5"),
        ("+3.", "3"),
        ("1e3", "1000"),
        ("12E-5", "0.00012"),
        ("-0.0", "0"),
    ];
    for (text, written) in texts {
        assert_eq!(text.parse::<Decimal>().unwrap().to_string(), written);
    }
    for text in
        ["", ".", "-", "1,5", "1.2.3", "e5", "1e", "--1", "0x10", "inf", "1e99", "1e-99", "١"]
    {
        assert!(text.parse::<Decimal>().is_err(), "{text}");
    }
    let problem = parse("a b/a |0.1/b |0.2/a b |0.3 |-1e-9");
    let costs =
        problem.search().cheapest(2).unwrap().value.into_iter().map(|cover| cover.decimal_cost());
    assert!(costs.map(|cost| cost.to_string()).eq(["0.299999999", "0.3"]));

    let mut builder = Problem::builder();
    builder.primary('a').option((), ['a']).cost(u64::MAX);
    builder.option((), ['a']).cost(Decimal::new(1, 1));
    assert_eq!(builder.build().err(), Some(BuildError::CostTooLarge));
}

#[test]
fn weights_and_costs_are_written_as_they_were_read() {
    let text = "5|a 0|b 2:|c\n3|a c |-2.5\n2|a 7|c\nb\n";
    let written = |format| {
        let mut out = Vec::new();
        parse(text).write(format, &mut out).unwrap();
        String::from_utf8(out).unwrap()
    };
    assert!(written(OutputFormat::Dlx).ends_with(&text.replace("2:|", "2:8|")));
    let program = written(OutputFormat::Lp);
    for row in ["cost: - 2.5 x1 + 0 x2", "i1: + 3 x1 + 2 x2 = 5", "i2: + x3 = 0"] {
        assert!(program.contains(row), "{program}");
    }
}

#[test]
fn faulty_weights_are_named() {
    let cases = [
        ("2|a | x/0|a", "0 times"),
        ("2|a | x/a 2|x", "secondary"),
        ("2|a | x/2|a:red", "not both"),
        ("2|a | x/2|b", "\"b\" is unknown"),
        ("2|a | x/1.5|a", "weight"),
        ("2|a | x/1:2|a", "weight"),
        ("2|a | x/4294967296|a", "weight"),
        ("2|a | x/a|2", "space before a cost"),
        ("2|a | x/2|a a", "twice"),
        ("1:|a/4000000000|a/4000000000|a", "needs an upper bound"),
    ];
    for (text, word) in cases {
        let error = text.replace('/', "\n").parse::<Problem>().unwrap_err().to_string();
        assert!(error.contains(word), "{text}: {error}");
    }
}

#[test]
fn both_forms_of_set_covering_state_the_same_problem() {
    let by_rows = "3 4\n 2 3 1.5 9\n 2 1 4\n 3 1 2 4\n 3 2 3 4\n";
    let by_columns = "3 4\n2 2 1 2\n3 2 2 3\n1.5 1 3\n9 3 1 2 3\n";
    for (format, text) in [(Format::Scp, by_rows), (Format::Rail, by_columns)] {
        let problem = format.read(text.as_bytes()).unwrap().problem;
        assert_eq!(problem.search().count().unwrap().value.to_string(), "11");
        assert_eq!(problem.search().cheapest(1).unwrap().value[0].options(), [0, 2]);
        for end in 1..text.trim_end().len() - 1 {
            assert!(format.read(&text.as_bytes()[..end]).is_err(), "{format} {end}");
        }
        assert!(format.read(format!("{text} 1").as_bytes()).is_err());
    }
    for text in ["1 1 1 1 2", "1 1 1 1 0", "1 2 1 1 2 1 1", "20000000 1"] {
        assert!(Format::Scp.read(text.as_bytes()).is_err(), "{text}");
    }
}
