//! What `convert` and `analyze` write where the plain answer does not fit.

use crate::command::run;

const TO_DLX: [&str; 5] = ["convert", "--from", "dlx", "--to", "dlx"];

#[test]
fn negative_costs_are_written_as_they_were_read() {
    let text = "a b\na |-5\nb |2\na b |-1\n";
    let ran = run(&TO_DLX, text);
    assert_eq!((ran.out.as_str(), ran.err.as_str()), (text, ""));

    let restricted = run(&[&TO_DLX[..], &["--force", "1", "--forbid", "3"]].concat(), text);
    assert_eq!(run(&["solve", "--cheapest", "--from", "dlx"], restricted.out).out, "1 2\t-3\n");
}

#[test]
fn too_many_colours_for_one_character_are_told_of() {
    let options = String::from_iter((0..100).map(|colour| format!("a x:{colour}\n")));
    let ran = run(&TO_DLX, format!("a | x\n{options}"));
    assert!(ran.err.contains("item x has 100 colours"), "{}", ran.err);
    run(&["count"], ran.out).assert(0, &["100"]);
}

#[test]
fn an_analysis_without_its_advice_has_the_verdict() {
    let puzzle = "................ rules=cage:5:r1c1+r1c2,cage:6:r1c3+r1c4";
    let ran = run(&["analyze", "--max-nodes", "10", puzzle], "");
    ran.assert(3, &["none"]);
    assert!(ran.out.contains("\tadvice: unfinished\t"), "{}", ran.out);

    let rows = run(&["analyze", "--max-nodes", "10", "--to", "jsonl", puzzle], "").json();
    assert!(rows[0]["verdict"] == "none" && rows[0]["advice"] == "unfinished", "{rows:?}");
    assert!(rows[0]["conflict"].is_null());
}
