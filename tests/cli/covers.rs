//! Exact covers through the same verbs.

use crate::cases::M5;
use crate::command::run;
use crate::instances::{queens, with_costs};

const COSTS: &str = "2 3  4 1 1  5 1 2  7 2 1 2";

#[test]
fn verbs_answer_in_option_numbers() {
    let problem = "a b\na\na\nb\n";
    run(&["solve", "--all", "--from", "dlx"], problem).assert(0, &["1 3", "2 3"]);
    run(&["check", "--from", "dlx"], problem).assert(1, &["multiple"]);
    run(&["count", "--from", "dlx"], problem).assert(0, &["2"]);
    run(&["solve", "--from", "dlx"], "0:1|a\n").assert(0, &["empty"]);
    run(&["solve", "--from", "matrix", "--secondary", "1"], "00\n11\n").assert(0, &["2"]);
    let hopeless = run(&["solve", "--from", "dlx"], "a b\na\n");
    hopeless.assert(1, &["none"]);
    assert!(hopeless.err.contains("\"b\" is in no option"));
}

#[test]
fn the_name_of_a_file_tells_its_kind() {
    let folder = tempfile::tempdir().unwrap();
    let [good, bad] = ["good.DLX", "bad.dlx"].map(|name| folder.path().join(name));
    std::fs::write(&good, queens(6)).unwrap();
    std::fs::write(&bad, "a\nb\n").unwrap();
    let ran = run(&["count", bad.to_str().unwrap(), good.to_str().unwrap(), M5], "");
    ran.assert(2, &["invalid", "4", "5"]);
    assert!(ran.err.contains("bad.dlx: line 2, column 1"));
    run(&["count"], queens(6)).assert(0, &["4"]);
}

#[test]
fn the_cheapest_come_in_order_with_their_costs() {
    assert_eq!(run(&["solve", "--cheapest", "--from", "orlib"], COSTS).out, "3\t7\n");
    let both = ["solve", "--cheapest", "-n", "5", "--from", "orlib"];
    assert_eq!(run(&both, COSTS).out, "3\t7\n1 2\t9\n");
    let json = run(&[&both[..], &["--to", "jsonl"]].concat(), COSTS).json();
    assert_eq!(json[0]["costs"], serde_json::json!([7, 9]));

    let arguments = ["solve", "--cheapest", "--all", "--max-nodes", "2000", "--from", "dlx"];
    let stopped = run(&arguments, with_costs(&queens(20), 1000));
    assert!(stopped.code == 3 && stopped.err.contains("unproved") && stopped.out.contains('\t'));
}

#[test]
fn a_stopped_search_for_the_cheapest_gives_its_bound_and_gap() {
    let problem = with_costs(&queens(30), 1000).replace(" |", " |-").replacen(" |-", " |", 1);
    let arguments = ["solve", "--cheapest", "--max-nodes", "3000", "--from", "dlx", "--stats"];
    let stopped = run(&[&arguments[..], &["--to", "jsonl"]].concat(), &problem);
    let json = &stopped.json()[0];
    let [cost, bound, gap] =
        [&json["costs"][0], &json["bound"], &json["gap"]].map(|n| n.as_i64().unwrap());
    assert!(stopped.code == 3 && gap > 0 && bound > -30_000 && cost - bound == gap);
    assert!(json["stats"]["work"]["simplex"].is_u64() && stopped.err.contains("work: "));
    let plain = run(&arguments, &problem);
    assert!(
        plain.err.contains(&format!("bound is {bound} "))
            && plain.err.contains(&format!("gap {gap} ("))
    );
}

#[test]
fn a_sudoku_converts_to_its_whole_matrix() {
    let dlx = run(&["convert", "--to", "dlx", M5], "").out;
    let items = Vec::from_iter(dlx.lines().next().unwrap().split(' '));
    assert!(items.len() == 324 && items.iter().all(|name| name.len() <= 8));
    run(&["count", "--from", "dlx"], dlx).assert(0, &["5"]);
    assert!(run(&["convert", "--to", "cnf", M5], "").out.contains("p cnf "));
    assert_eq!(run(&["convert", "--to", "cnf", M5, M5], "").code, 2);
}

#[test]
fn an_engine_that_cannot_names_one_that_can() {
    for (verb, engine) in [("solve", "memo"), ("count", "lanes")] {
        let ran = run(&[verb, "--from", "dlx", "--engine", engine], "a\na\n");
        assert!(ran.code == 2 && ran.err.contains("the dlx engine can"), "{}", ran.err);
    }
}

#[test]
fn a_negative_cost_is_a_number_in_every_form() {
    for (form, cost) in [("line", "\t-5\n"), ("grid", " -5\n"), ("csv", ",-5,"), ("jsonl", "[-5]")]
    {
        let ran =
            run(&["solve", "--cheapest", "--from", "dlx", "--to", form], "a b\na |-3\nb |-2\n");
        assert!(ran.out.contains(cost), "{}", ran.out);
    }
}
