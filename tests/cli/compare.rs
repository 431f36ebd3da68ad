//! `compare` and `explain`.

use crate::cases::*;
use crate::command::{lines, run};
use crate::instances::queens;

fn engines(rows: &[serde_json::Value]) -> Vec<&str> {
    let mut names = Vec::from_iter(rows.iter().map(|row| row["engine"].as_str().unwrap()));
    names.sort();
    names
}

#[test]
fn every_engine_that_applies_gets_a_row() {
    let ran = run(&["compare", "--to", "jsonl", "--shuffle", "--seed", "1"], lines(&[A, B, M2, W]));
    let rows = ran.json();
    let all = [
        "auto",
        "backtrack",
        "bands",
        "bitset",
        "dlx",
        "dlx-no-presolve",
        "domains",
        "lanes",
        "logic",
        "restart",
        "sat",
        "simplex",
    ];
    assert_eq!((ran.code, &engines(&rows)[..]), (0, &all[..]), "{}", ran.err);
    let row = |name: &str| rows.iter().find(|row| row["engine"] == name).unwrap();
    assert!(row("logic")["given_up"] == 1 && row("dlx")["answered"] == 4);
    assert!(row("lanes")["median_seconds"].is_null() && row("dlx")["median_seconds"].is_f64());

    let rows = run(
        &["compare", "--task", "count", "--from", "dlx", "--shuffle", "1", "--to", "jsonl"],
        queens(6),
    )
    .json();
    assert_eq!(engines(&rows), ["auto", "bitset", "dlx", "memo", "restart", "simplex"]);
    assert_eq!(run(&["compare", "--engines", "memo", P], "").code, 2);
}

#[test]
fn every_form_and_the_chart_name_the_engines() {
    let folder = tempfile::tempdir().unwrap();
    let chart = folder.path().join("chart.svg");
    for form in ["table", "csv", "markdown"] {
        let compare = ["compare", "--engines", "dlx,backtrack"];
        let output = ["--to", form, "--chart", chart.to_str().unwrap()];
        let out = run(&[&compare[..], &output, &[P]].concat(), "").out;
        for word in ["engine", "backtrack", env!("CARGO_PKG_VERSION")] {
            assert!(out.contains(word), "{out}");
        }
    }
    assert!(std::fs::read_to_string(chart).unwrap().contains("backtrack"));
}

#[cfg(unix)]
#[test]
fn a_wrong_external_solver_is_caught() {
    let race = |task: &str, command: &str| {
        let external = format!("mine={command}");
        run(
            &[
                "compare",
                "--engines",
                "dlx",
                "--budget",
                "4",
                "--to",
                "jsonl",
                "--task",
                task,
                "--external",
                &external,
            ],
            lines(&[P, M2]),
        )
    };
    for task in ["solve", "check", "count"] {
        assert_eq!(
            race(task, &format!("'{}' $QUADRILLE_TASK", env!("CARGO_BIN_EXE_quadrille"))).code,
            0
        );
    }
    let wrong = [
        ("check", "yes unique"),
        ("solve", &format!("yes {A_SOLVED}")),
        ("solve", "cat"),
        ("solve", "yes none"),
        ("count", "echo 1"),
    ];
    for (task, command) in wrong {
        let ran = race(task, command);
        assert!(
            ran.code == 1 && ran.err.contains("WRONG ANSWER") && ran.out.contains("\"wrong\""),
            "{command}: {}",
            ran.err
        );
    }
    let slow = race("check", "echo unique; sleep 600");
    assert!(slow.code == 0 && slow.out.contains("\"cut off\""));
}

#[test]
fn explain_tells_steps_and_grades() {
    let out = run(&["explain", B], "").out;
    assert!(out.contains("r1c1 = 7  trial") && out.ends_with("Grade: trial\n"));
    assert!(run(&["explain", M2], "").out.contains("stalls with 4 cells left"));
    run(&["explain", "--summary"], lines(&[A, B, M2, "1"]))
        .assert(2, &["naked-single", "trial", "search", "invalid"]);
    let json = &run(&["explain", "--to", "jsonl", A], "").json()[0];
    assert_eq!(json["steps"].as_array().unwrap().last().unwrap()["cells_left"], 0);
    let stuck = run(&["check", "--engine", "logic", M2], "");
    assert!(stuck.code == 3 && stuck.out.starts_with("unknown\t..4571289"), "{}", stuck.out);
}
