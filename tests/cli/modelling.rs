//! The flags of a modeller: options by their items, objectives, and groups.

use serde_json::json;

use crate::command::run;

const PAIRS: &str = "a b c d\na b\nc d\na c\nb d\na d\nb c\n";
const RUCKSACK: &str = "docs/examples/rucksack.dlx";

fn file_with(text: impl AsRef<[u8]>) -> tempfile::NamedTempFile {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    file
}

#[test]
fn what_items_prints_can_be_forced() {
    let problems = [
        PAIRS,
        "1 2 3\n1\n2 3\n1 2\n3\n",
        "3|a;b c; | x\n2|a;b x:;\na;b c; x:;\n",
        "board 2x3\npiece d *\n##\n",
    ];
    for problem in problems {
        let by_numbers = run(&["solve", "--all"], problem);
        let by_items = run(&["solve", "--all", "--items"], problem);
        assert!(by_numbers.code == 0 && by_items.answers().len() == by_numbers.answers().len());
        for (items, numbers) in by_items.answers().into_iter().zip(by_numbers.answers()) {
            run(&["solve", "--force", items], problem).assert(0, &[numbers]);
        }
    }
    run(&["solve", "--items", "--force", "d b"], PAIRS).assert(0, &["a c; b d;"]);
    run(&["count", "--forbid", "b a;c a"], PAIRS).assert(0, &["1"]);
}

#[test]
fn options_that_are_named_unclearly_are_refused() {
    let cases = [
        (PAIRS, "a b c", "no option has"),
        (PAIRS, "7", "no option 7"),
        (PAIRS, "0", "no option 0"),
        ("a b\na\na\nb\n", "a", "options 1 and 2"),
        ("1 2 3\n1 2\n3\n", "1 2", "options or items"),
        (PAIRS, "1 2\t3", "after a tab"),
        ("a b\na |1\nb\n", "a |2", "and the cost"),
    ];
    for (problem, options, cause) in cases {
        let ran = run(&["count", "--force", options], problem);
        assert!(ran.code == 2 && ran.err.contains(cause), "{}", ran.err);
    }
    run(&["count", "--forbid", "a"], "a b\na\na\nb\n").assert(0, &["0"]);
}

#[test]
fn a_cost_tells_options_of_the_same_items_apart() {
    let problem = "a b\na |1\na |2.5\nb\n";
    run(&["solve", "--force", "a |2.50"], problem).assert(0, &["2 3"]);
    run(&["solve", "--all", "--forbid", "a |2.5"], problem).assert(0, &["1 3"]);
}

#[test]
fn a_start_that_is_no_cover_is_refused_with_its_cause() {
    let cases = [
        ("1\t3\n", "costs 6, and not 3"),
        ("none\n", "found no cover"),
        ("{\"source\":1}\n", "JSON"),
        ("# nothing\n", "no cover in it"),
    ];
    for (start, cause) in cases {
        let file = file_with(start);
        let ran =
            run(&["solve", "--dearest", "--start", file.path().to_str().unwrap(), RUCKSACK], "");
        assert!(ran.code == 2 && ran.err.contains(cause), "{}", ran.err);
    }
}

#[test]
fn no_output_replaces_a_group_or_a_start() {
    let file = file_with("(a b)");
    let path = file.path().to_str().unwrap();
    for flags in [
        &["count", "--fixed-by"][..],
        &["count", "--distinct", "--group"],
        &["solve", "--all", "--distinct", "--group"],
        &["solve", "--cheapest", "--start"],
    ] {
        let ran = run(&[flags, &[path, "-o", path]].concat(), PAIRS);
        assert!(ran.code == 2 && ran.err.contains("an input too"), "{}", ran.err);
        assert_eq!(std::fs::read(path).unwrap(), b"(a b)");
    }
}

#[test]
fn a_start_is_read_as_any_form_has_written_it() {
    let cheapest = run(&["solve", "--cheapest", "-n", "2", "--items", RUCKSACK], "").out;
    let utf16 = "\u{feff}2\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    for start in [
        cheapest.into_bytes(),
        b"# best\n2\n1\n".to_vec(),
        b"shelter\r\n".to_vec(),
        utf16.collect(),
    ] {
        let file = file_with(start);
        let path = file.path().to_str().unwrap();
        let ran = run(&["solve", "--dearest", "--max-nodes", "0", "--start", path, RUCKSACK], "");
        assert_eq!((ran.code, &*ran.out), (3, "2\t-2.5\n"), "{}", ran.err);
    }
    let file = file_with("1 2");
    let ran = run(&["solve", "--cheapest", "--start", file.path().to_str().unwrap(), RUCKSACK], "");
    assert!(ran.code == 2 && ran.err.contains("\"shelter\" is covered 2 times"), "{}", ran.err);
}

#[test]
fn a_tolerated_gap_is_not_reported_as_optimal() {
    let start = file_with("2");
    let flags = ["--gap", "1000", "--start", start.path().to_str().unwrap(), RUCKSACK];
    let ran = run(&[&["solve", "--maximize", "--to", "jsonl"], &flags[..]].concat(), "");
    let record = &ran.json()[0];
    assert!(ran.code == 0 && ran.err.contains("unproved") && ran.err.contains("costs more"));
    assert_eq!((&record["verdict"], &record["costs"]), (&json!("unknown"), &json!([-2.5])));
    assert!(record["bound"].as_f64().unwrap() >= 10.25);
}

#[test]
fn a_group_gives_classes_or_fixed_covers() {
    let file = file_with("(a b)\n");
    let group = file.path().to_str().unwrap();
    run(&["count", "--distinct"], PAIRS).assert(0, &["1"]);
    run(&["count", "--distinct", "--group", group], PAIRS).assert(0, &["2"]);
    run(&["solve", "--all", "--fixed-by", group], PAIRS).assert(0, &["1 2"]);
    let listed = run(&["solve", "--all", "--distinct", "--automorphisms"], PAIRS);
    assert!(listed.out.ends_with("\t8\n"), "{}", listed.out);
    let listed = run(&["solve", "--all", "--distinct", "--to", "jsonl"], PAIRS);
    assert_eq!(listed.json()[0]["automorphisms"], json!(["8"]));

    let puzzle = "1234341221......";
    let refused: [&[&str]; 6] = [
        &["convert", "--to", "dlx", "--fixed-by", group],
        &["analyze", "--fixed-by", group],
        &["count", "--shard", "1/2", "--fixed-by", group],
        &["count", "--group", group],
        &["count", "--fixed-by", group, puzzle],
        &["count", "--distinct", "--group", group, puzzle],
    ];
    for arguments in refused {
        run(arguments, PAIRS).assert(2, &[]);
    }
}
