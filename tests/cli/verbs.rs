//! The answers, forms and exit codes of `solve`, `check` and `count`.

use crate::cases::*;
use crate::command::{lines, run};

#[test]
fn each_verb_answers_each_record_on_every_path() {
    let input = lines(&[P, M2, W, U]);
    for flags in [&[][..], &["--engine", "dlx"], &["--engine", "lanes"], &["--no-presolve"]] {
        let verb = |name, input| run(&[&[name], flags].concat(), input);
        verb("check", &input).assert(1, &["unique", "multiple", "none", "none"]);
        verb("count", &input).assert(0, &["1", "2", "0", "0"]);
        run(&[&["solve", A, B, W], flags].concat(), "").assert(1, &[A_SOLVED, B_SOLVED, "none"]);
    }
}

#[test]
fn listings_put_a_blank_line_between_records() {
    let ran = run(&["solve", "--all"], lines(&[P, W, "nonsense 1", P]));
    ran.assert(2, &[S, "", "none", "", "invalid", "", S]);
    let ran = run(&["solve", "-n", "3", M5], "");
    assert_eq!((ran.code, ran.answers().len()), (0, 3));
    let listed = &run(&["solve", "--all", "--to", "jsonl", M5], "").json()[0];
    assert_eq!((listed["solutions"].as_array().unwrap().len(), &listed["count"]), (5, &"5".into()));
}

#[test]
fn a_limit_is_no_failure_but_a_budget_is() {
    run(&["count", "--limit", "5", M5], "").assert(0, &[">=5"]);
    run(&["count", "--limit", "6", M5], "").assert(0, &["5"]);
    run(&["check", "--max-nodes", "3", EMPTY, W], "").assert(3, &["unknown", "none"]);
    let ran = run(&["count", "--engine", "dlx", "--timeout", "0.02", EMPTY], "");
    assert!(ran.code == 3 && ran.out.starts_with(">="));
}

#[test]
fn reasons_name_the_cells() {
    let ran = run(&["check", &with(P, 1, '6')], "");
    assert_eq!(ran.out, "none\tr1c1 and r1c2 both hold 6\n");
    let row = &run(&["check", "--to", "jsonl"], format!("\n{M2} my id\n")).json()[0];
    assert_eq!(row["differences"], serde_json::json!(["r1c1", "r1c2", "r4c1", "r4c2"]));
    assert_eq!((&row["line"], &row["id"]), (&2.into(), &"my id".into()));
    assert_eq!(row["solutions"].as_array().unwrap().len(), 2);
}

#[test]
fn a_bad_line_costs_no_other_its_answer() {
    let ran = run(&["check"], lines(&[&with(P, 10, 'l'), P, &P[..80], M2]));
    ran.assert(2, &["invalid", "unique", "invalid", "multiple"]);
    assert!(ran.err.contains("stdin: line 1, column 11: \"l\""), "{}", ran.err);
    assert!(ran.err.contains("line 3") && ran.err.contains("80"), "{}", ran.err);
}

#[test]
fn comments_line_ends_and_trailing_text_are_no_cells() {
    let input = format!("# 123\r\n{P} ED=1.5/1.2/1.2\r\n\r\n{P} ED=1.5/1.2/1.2");
    run(&["check"], input).assert(0, &["unique", "unique"]);
}

#[test]
fn csv_output_is_safe_to_open() {
    let ran = run(&["check", "--to", "csv"], format!("{P} =1+1\x1b[2J\n"));
    assert!(ran.out.starts_with("source,line,id,puzzle,verdict,count,exact,solutions,reason"));
    assert!(ran.out.contains(",'=1+1") && !ran.out.contains('\x1b'), "{}", ran.out);
}

#[test]
fn statistics_show_the_engine_that_auto_chose() {
    let typed = run(&["check", "--stats", B], "").err;
    assert!(typed.contains("dlx") && typed.contains("152 items"), "{typed}");
    assert!(run(&["check", "--stats"], B).err.contains("lanes"));
}

#[test]
fn bad_usage_exits_with_2() {
    run(&["check"], "# only a comment\n").assert(2, &[]);
    let ran = run(&["check", "absent.txt", P], "");
    ran.assert(2, &["unique"]);
    assert!(ran.err.contains("file") && ran.err.contains("puzzle"));
    let ran = run(&["solve", "--all", "--engine", "lanes", P], "");
    assert!(ran.code == 2 && ran.err.contains("dlx"));
}

#[test]
fn completions_know_the_flags() {
    assert!(run(&["completions", "bash"], "").out.contains("--no-presolve"));
}

#[test]
fn the_help_lists_the_main_verbs_first() {
    let help = run(&["--help"], "").out;
    let listed = help.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    assert_eq!(Vec::from_iter(listed.take(4)), ["solve", "check", "count", "analyze"]);
    assert!(help.contains("\n  completions ") && help.contains("Exit status"));
}

#[test]
fn only_the_verbs_that_take_fixed_by_list_it() {
    let lists_it = |verb| {
        let help = run(&[verb, "--help"], "");
        assert_eq!(help.code, 0, "{}", help.err);
        help.out.contains("--fixed-by")
    };
    for verb in ["solve", "check", "count", "sample"] {
        assert!(lists_it(verb), "{verb}");
    }
    for verb in ["prove", "analyze", "convert", "compare", "rate"] {
        assert!(!lists_it(verb), "{verb}");
    }
}
