//! What is written in Knuth's format is the same problem, in a form that his programs take.

use quadrille::cover::{CoverFile, Format, Problem};
use quadrille::sudoku::Puzzle;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

fn read(text: &str) -> CoverFile {
    Format::Dlx.read(text.as_bytes()).unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn written(parsed: &CoverFile) -> String {
    let mut text = Vec::new();
    parsed.problem.write_dlx(&mut text).unwrap();
    String::from_utf8(text).unwrap()
}

/// A file, and the cost of each of its options.
fn random_file(rng: &mut ChaCha8Rng) -> (String, Vec<i128>) {
    let mut text = String::from("a 2|b");
    for name in ["c", "d"] {
        let bounds = ["", "0:|", "1:|", "2:|", ":2|", "1:3|"].choose(rng).unwrap();
        text += &format!(" {bounds}{name}");
    }
    text += " | x y\n";
    let mut costs = Vec::new();
    for _ in 0..rng.random_range(4..11) {
        let mut words = Vec::new();
        for name in ["a", "b", "c", "d"] {
            if rng.random_bool(0.4) {
                words.push(name.to_owned());
            }
        }
        for name in ["x", "y"] {
            if words.is_empty() || rng.random_bool(0.3) {
                let colour = ["", ":1", ":2", ":red", ":10", ":é", ":|"].choose(rng).unwrap();
                words.push(format!("{name}{colour}"));
            }
        }
        let cost = rng.random_range(-9..10);
        text += &format!("{} |{cost}\n", words.join(" "));
        costs.push(cost);
    }
    (text, costs)
}

fn longest_colour(problem: &Problem) -> usize {
    let entries = problem.options().flat_map(|option| option.items());
    entries.filter_map(|(_, colour)| colour).map(str::len).max().unwrap_or(0)
}

#[test]
fn a_written_file_has_the_same_covers_at_the_same_costs() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut with_covers = 0;
    for case in 0..1500 {
        let (text, costs) = random_file(&mut rng);
        let mut parsed = read(&text);
        let forced = (case % 3 == 1).then(|| rng.random_range(0..costs.len()));
        let forbidden = (case % 2 == 1).then(|| rng.random_range(0..costs.len()));
        let search = parsed.problem.search().force(forced).forbid(forbidden);
        let mut expected = Vec::new();
        for cover in search.solutions().unwrap() {
            let cost: i128 = cover.options().iter().map(|&option| costs[option]).sum();
            expected.push((cover.options().to_vec(), cost));
        }
        expected.sort();
        if !expected.is_empty() {
            with_covers += 1;
        }

        parsed.problem = parsed.problem.restricted(forced, forbidden).unwrap();
        let output = written(&parsed);
        let back = read(&output);
        let covers = back.problem.search().solutions().unwrap();
        let mut found =
            Vec::from_iter(covers.map(|cover| (cover.options().to_vec(), cover.cost())));
        found.sort();
        assert_eq!(found, expected, "{text}\n{output}");

        for (line, &cost) in output.lines().skip(1).zip(&costs) {
            let stated = line.split_once(" |").map_or(0, |(_, cost)| cost.parse().unwrap());
            assert_eq!(stated, cost, "{text}\n{output}");
        }
        assert!(longest_colour(&back.problem) <= 1, "{output}");
        assert!(back.problem.primary_items().all(|(_, times)| *times.end() <= 10), "{output}");
        assert_eq!(written(&back), output);
    }
    assert!(with_covers > 300, "{with_covers}");
}

#[test]
fn an_open_bound_is_the_number_of_options() {
    assert_eq!(written(&read("1:|a 3:|b 0:|c\na\na b")), "1:2|a 3|b 0:1|c\na\na b\n");
}

#[test]
fn colours_are_numbered_for_each_item_unless_they_are_single_characters() {
    let parsed = read("a | x y z\na x:red y:blue z:B\na x:green y:blue z:A");
    assert_eq!(written(&parsed), "a | x y z\na x:1 y:1 z:B\na x:2 y:1 z:A\n");

    let puzzle: Puzzle = format!("{} rules=thermo:r1c1-r1c3", "0".repeat(256)).parse().unwrap();
    let mut text = Vec::new();
    puzzle.to_problem().unwrap().write_dlx(&mut text).unwrap();
    assert_eq!(longest_colour(&read(str::from_utf8(&text).unwrap()).problem), 1);
}

#[test]
fn more_colours_than_characters_are_kept_apart_and_told_of() {
    for (colours, fits) in [(91, true), (92, false)] {
        let options = (0..colours).map(|colour| format!("a x:c{colour}\nb x:c{colour}\n"));
        let parsed = read(&format!("a b | x\n{}", String::from_iter(options)));
        let output = written(&parsed);
        let back = read(&output).problem;
        assert_eq!(back.search().count().unwrap().value.to_string(), colours.to_string());
        assert_eq!(longest_colour(&back) == 1, fits);
        assert_eq!(parsed.problem.dlx_warning().is_none(), fits);
        assert_eq!(output.starts_with("| Note: item x has 92 colours"), !fits);
    }
}
