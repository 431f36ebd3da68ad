//! The setter's subcommands.

use crate::cases::*;
use crate::command::{lines, run};

#[test]
fn analyze_says_what_to_do_next() {
    let ran = run(&["analyze", "--counts"], lines(&[P, M5, W]));
    ran.assert(0, &["unique", "multiple", "none"]);
    assert!(
        ["spare: r1c9 r2c2", "r1c3=3(4)/4(1)", "repairs: r1c2\n"]
            .iter()
            .all(|part| ran.out.contains(part))
    );
    let json = run(&["analyze", "--to", "jsonl", M5], "").json();
    assert_eq!(json[0]["candidates"]["r1c3"], serde_json::json!([3, 4]));
    run(&["analyze", "--max-nodes", "3", P], "").assert(3, &["unique"]);
}

#[test]
fn minimize_keeps_the_solution() {
    let minimal = run(&["minimize", S], "").out;
    run(&["solve"], &minimal).assert(0, &[S]);
    assert!(run(&["analyze"], &minimal).out.contains("minimal: yes"));
    run(&["minimize", M2, W], "").assert(1, &["multiple", "none"]);
}

#[test]
fn generate_reports_its_seed_and_its_shortfall() {
    let first = run(&["generate", "-n", "3", "--size", "6", "--variant", "diagonal"], "");
    let seed = first.err.split(' ').find(|word| word.parse::<u64>().is_ok()).unwrap();
    assert_eq!(
        run(&["generate", "-n", "3", "--box", "2x3", "--variant", "x", "--seed", seed], "").out,
        first.out
    );
    run(&["check"], &first.out).assert(0, &["unique"; 3]);
    assert_eq!(run(&["generate", "--clues", "16"], "").code, 2);
    let short = run(&["generate", "--clues", "17", "--max-nodes", "9000"], "");
    assert!(short.code == 3 && short.err.contains("made 0 of 1 puzzle"));
}

#[test]
fn canon_finds_duplicates_across_inputs() {
    let turned = &orientations(P)[5];
    let forms = run(&["canon", P, turned, A], "");
    let forms = forms.answers();
    assert!(forms[0] == forms[1] && forms[0] != forms[2]);
    let ran = run(&["canon", "--duplicates", "-", turned], lines(&[A, P]));
    assert_eq!(ran.out, format!("{}\tstdin:2\targument:1\n", forms[0]));
    run(&["canon", "1............... rules=diagonal"], "").assert(2, &["invalid"]);
}

#[test]
fn a_picture_holds_one_puzzle() {
    let texts = |arguments: &[&str]| run(arguments, "").out.matches("<text").count();
    assert_eq!(
        (texts(&["convert", "--to", "svg", P]), texts(&["solve", "--to", "svg", P])),
        (30, 81)
    );
    let two = run(&["solve", "--to", "svg", P, A], "");
    assert_eq!((two.code, two.out.matches("<svg").count()), (2, 1));
}

#[test]
fn a_large_grid_is_answered_in_its_own_alphabet() {
    for (alphabet, highest) in [("digits", "G"), ("hex", "0"), ("letters", "P"), ("numbers", "16")]
    {
        let made = run(
            &["generate", "--size", "16", "--clues", "200", "--seed", "1", "--alphabet", alphabet],
            "",
        )
        .out;
        for engine in ["auto", "sat"] {
            let solved = run(&["solve", "--engine", engine], &made);
            assert_eq!(
                (solved.code, solved.out.matches(highest).count()),
                (0, 16),
                "{made}{}",
                solved.err
            );
        }
    }
}
