//! Up to symmetry, at random and what if, and tilings through every verb.

use serde_json::json;

use crate::cases::M5;
use crate::command::{lines, run};
use crate::instances::{dominoes, queens};

const STRIP: &str = "board 2x4\npiece domino *\n##\n";

#[test]
fn classes_come_with_the_order_of_the_group() {
    let ran = run(&["count", "--distinct"], queens(8));
    ran.assert(0, &["12"]);
    assert!(ran.out.contains("order 8"));
    let json = &run(&["count", "--distinct", "--to", "jsonl"], queens(5)).json()[0];
    assert_eq!(
        [&json["count"], &json["total"], &json["group_order"]],
        [&json!("2"), &json!("10"), &json!(8)]
    );
    // One class is not one solution.
    assert_eq!(
        run(&["count", "--distinct", "--to", "jsonl"], queens(6)).json()[0]["verdict"],
        "multiple"
    );
    assert_eq!(run(&["solve", "--all", "--distinct"], queens(8)).answers().len(), 12);
    assert_eq!(run(&["solve", "-n", "3", "--distinct"], queens(8)).answers().len(), 3);
    assert_eq!(run(&["solve", "--distinct"], queens(8)).code, 2);
}

#[test]
fn a_group_that_cannot_be_found_costs_no_other_record_its_answer() {
    let input = lines(&["1234341221...... rules=thermo:r3c3-r3c4", M5]);
    let ran = run(&["count", "--distinct"], &input);
    ran.assert(2, &["unknown", "5"]);
    assert!(ran.err.contains("line 1") && ran.err.contains("cannot all be found"));
    assert_eq!(run(&["solve", "--all", "--distinct"], &input).answers().len(), 7);
}

#[test]
fn samples_have_the_form_of_a_listing() {
    let arguments = ["sample", "-n", "7", "--seed", "3"];
    for input in [queens(6), lines(&[M5, "1234", M5]), STRIP.into()] {
        let drawn = run(&arguments, &input);
        let all = run(&["solve", "--all"], &input);
        assert!(
            drawn.code == all.code
                && drawn.out.lines().all(|line| all.out.lines().any(|listed| listed == line))
        );
        assert_eq!(drawn.out.split("\n\n").next().unwrap().lines().count(), 7);
        assert_eq!(drawn.out, run(&[&arguments[..], &["--threads", "1"]].concat(), &input).out);
    }
    run(&["sample", "--seed", "1"], queens(3)).assert(1, &["none"]);
    run(&["sample", "--seed", "1", "--max-nodes", "5"], queens(10)).assert(3, &["unknown"]);
    assert!(run(&["sample"], STRIP).err.contains("--seed"));
}

#[test]
fn every_verb_takes_a_what_if() {
    let problem = "a b\na |1\na |2\nb |4\nb |8\n";
    let with = |verb: &[&str]| run(&[verb, &["--force", "2", "--forbid", "1,3"]].concat(), problem);
    with(&["solve", "--all"]).assert(0, &["2 4"]);
    with(&["sample", "--seed", "1"]).assert(0, &["2 4"]);
    with(&["check"]).assert(0, &["unique"]);
    with(&["count"]).assert(0, &["1"]);
    with(&["count", "--distinct"]).assert(0, &["1"]);
    assert_eq!(with(&["solve", "--cheapest"]).out, "2 4\t10\n");
    assert_eq!(with(&["analyze"]).out, "unique\tnever: 1 3\talways: 2 4\n");
    assert_eq!(
        with(&["count", "--estimate", "--seed", "1", "--to", "jsonl"]).json()[0]["estimate"],
        "1"
    );
    assert_eq!(with(&["count", "--shard", "1/1"]).json()[0]["count"], "1");
    assert_eq!(with(&["compare", "--task", "count", "--engines", "dlx"]).code, 0);
    run(&["solve", "--all", "--from", "dlx"], with(&["convert", "--to", "dlx"]).out)
        .assert(0, &["2 4"]);

    for (flag, words) in
        [("--force=5", "1 to 4"), ("--forbid=0", "from 1"), ("--force=1,x", "no option has")]
    {
        let ran = run(&["count", flag], problem);
        assert!(ran.code == 2 && ran.out.is_empty() && ran.err.contains(words), "{}", ran.err);
    }
    assert!(run(&["count", "--force", "1", M5], "").err.contains("for exact covers"));
}

#[test]
fn an_analysis_has_every_form() {
    let problem = "a b c\na\nb\nc\nb c\na c\n";
    let arguments = ["analyze", "--counts", "--forbid", "5", "--to"];
    let ran = |form| run(&[&arguments[..], &[form]].concat(), problem);
    assert_eq!(
        ran("line").out,
        "multiple\tnever: 5\talways: 1\tcount: 2\tcounts: 1=2 2=1 3=1 4=1 5=0\n"
    );
    let json = &ran("jsonl").json()[0];
    assert_eq!(
        [&json["never"], &json["always"], &json["counts"]["4"]],
        [&json!([5]), &json!([1]), &json!("1")]
    );
    assert!(ran("csv").out.contains("never: 5; always: 1") && ran("grid").out.contains("5: a c"));
    assert_eq!(
        run(&["analyze"], "a b c d\na b\nb c\na c\nd\n").out,
        "none\tconflict: a b c\tminimal: yes\n"
    );
    assert_eq!(
        run(&["analyze", "--from", "dlx", "--to", "jsonl"], "a\nb\n").json()[0]["verdict"],
        "invalid"
    );
}

#[test]
fn json_has_each_cover_as_a_list_too() {
    let cases = [
        (&["solve"][..], queens(6)),
        (&["check"], queens(6)),
        (&["count"], queens(6)),
        (&["solve", "--all"], queens(3)),
    ];
    // The last is too long to be held in memory.
    for (verb, problem) in cases.into_iter().chain([(&["solve", "-n", "50000"][..], dominoes(8))]) {
        let json = &run(&[verb, &["--to", "jsonl"]].concat(), problem).json()[0];
        let numbers = |text: &serde_json::Value| {
            Vec::from_iter(
                text.as_str().unwrap().split(' ').map(|number| number.parse::<u32>().unwrap()),
            )
        };
        assert_eq!(
            json["covers"],
            json!(Vec::from_iter(json["solutions"].as_array().unwrap().iter().map(numbers)))
        );
    }
}

#[test]
fn every_verb_takes_a_tiling() {
    run(&["count"], STRIP).assert(0, &["5"]);
    run(&["count", "--distinct", "--from", "tiles"], STRIP).assert(0, &["4"]);
    run(&["check"], STRIP).assert(1, &["multiple"]);
    run(&["analyze"], STRIP).assert(0, &["multiple"]);
    run(&["count"], run(&["convert", "--to", "dlx"], STRIP).out).assert(0, &["5"]);
    assert!(run(&["solve", "--cheapest"], STRIP).out.ends_with("\t0\n"));
    assert!(run(&["solve", "--to", "grid"], STRIP).out.contains("│dom"));
    for verb in [&["solve"][..], &["sample", "--seed", "1"], &["convert"]] {
        let ran = run(&[verb, &["--to", "svg"]].concat(), STRIP);
        assert!(
            ran.code == 0
                && ran.out.starts_with("<svg")
                && ran.out.contains(">dom<") == (verb != ["convert"])
        );
    }
    let faulty = run(&["count"], "board 2x4\npiece domino\n#x\n");
    faulty.assert(2, &["invalid"]);
    assert!(faulty.err.contains("line 3, column 2"));
}

#[test]
fn the_examples_have_the_counts_that_they_state() {
    let files = std::fs::read_dir("docs/examples").unwrap().map(|entry| entry.unwrap().path());
    let files = Vec::from_iter(
        files.filter(|path| path.extension().is_some_and(|extension| extension == "tiles")),
    );
    assert!(files.len() >= 3);
    for file in files {
        let json =
            &run(&["count", "--distinct", "--to", "jsonl", file.to_str().unwrap()], "").json()[0];
        let claim = format!(
            "{} solutions, {} up to symmetry",
            json["total"].as_str().unwrap(),
            json["count"].as_str().unwrap()
        );
        assert!(std::fs::read_to_string(&file).unwrap().contains(&claim), "{file:?}: {claim}");
    }
}
