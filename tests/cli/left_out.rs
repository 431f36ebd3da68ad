//! An answer is about the user's puzzle: where prose or drawings are left out, it may be unknown.

use crate::cases::*;
use crate::command::run;

const PROSE: &str = r#""ruleset":"Digits in the grey cells are odd.""#;
const DRAWING: &str = r##""circle":[{"cells":["R1C2"],"baseC":"#CFCFCF"}]"##;

/// A puzzle for f-puzzles, with more keys.
fn fpuzzles(cells: &str, keys: &str) -> String {
    format!("{{{keys},{}", &run(&["convert", "--to", "fpuzzles", cells], "").out[1..])
}

fn stating(keys: &str, solution: &str) -> String {
    format!(r#"{keys},"solution":"{solution}""#)
}

#[test]
fn check_and_solve_follow_the_table() {
    for (cells, keys, stands) in [
        (M2, PROSE.to_owned(), false),
        (W, PROSE.to_owned(), false),
        (M2, stating(DRAWING, S), false),
        (P, PROSE.to_owned(), true),
        (P, stating(DRAWING, S), true),
        (P, DRAWING.to_owned(), false),
        (P, stating(DRAWING, B_SOLVED), false),
    ] {
        let input = fpuzzles(cells, &keys);
        let (code, verdict, solution) =
            if stands { (0, "unique", S) } else { (3, "unknown", "unknown") };
        run(&["check"], &input).assert(code, &[verdict]);
        run(&["solve"], &input).assert(code, &[solution]);
        run(&["solve", "--all"], &input).assert(code, &[solution]);
        assert_eq!(run(&["check", "--only", "clean"], &input).out.is_empty(), !stands, "{keys}");
    }
}

#[test]
fn no_other_verb_answers_until_it_is_ignored() {
    let verbs: [&[&str]; 9] = [
        &["count"],
        &["count", "--distinct"],
        &["count", "--estimate"],
        &["count", "--limit", "2"],
        &["sample"],
        &["rate"],
        &["explain"],
        &["analyze"],
        &["minimize"],
    ];
    for (keys, name, class) in [(PROSE, "ruleset", "prose"), (DRAWING, "circle", "drawings")] {
        let input = fpuzzles(P, keys);
        for verb in verbs {
            run(verb, &input).assert(3, &["unknown"]);
            for form in ["line", "jsonl", "csv"] {
                let ran = run(&[verb, &["--to", form]].concat(), &input);
                assert!(
                    ran.code == 3 && ran.out.contains(&format!("--ignore {name}")),
                    "{verb:?}: {}",
                    ran.out
                );
            }
            for ignored in [name, class] {
                let ran = run(&[verb, &["--ignore", ignored]].concat(), &input);
                assert!(ran.code == 0 && ran.answers() != ["unknown"], "{verb:?}: {}", ran.out);
            }
        }
    }
}

#[test]
fn the_detail_gives_the_result_without_what_is_left_out() {
    let input = fpuzzles(M5, PROSE);
    assert!(run(&["check"], &input).out.contains("multiple under"));
    assert!(run(&["count"], &input).out.contains("count of 5 under"));
    assert!(run(&["rate"], fpuzzles(P, PROSE)).out.contains("rated 1.5 under"));
    run(&["count", "--shard", "1/2"], &input).assert(3, &[]);
}

#[test]
fn what_repeats_a_rule_or_is_a_players_is_no_rule() {
    let grey = |json: String| json.replacen("{}", r##"{"c":"#A8A8A8"}"##, 1);
    for input in [
        fpuzzles(M2, r#""ruleset":"Normal sudoku rules apply.""#),
        fpuzzles(M2, r#""ruleset":"Each row, column and 3x3 box holds the digits 1-9 once.""#),
        fpuzzles(M2, r#""title":"Killer Queen""#).replacen("{}", r#"{"value":3}"#, 1),
        fpuzzles(M2, r#""renban":[{"lines":[["R1C4","R1C4"]]}],"line":[{"lines":[["R1C4"]]}]"#),
        fpuzzles(M2, r#""odd":[{"cell":"R1C9"}],"circle":[{"cells":["R1C9"]}]"#),
        grey(fpuzzles(M2, r#""extraregion":[{"cells":["R1C1"]}]"#)),
    ] {
        run(&["count"], &input).assert(0, &["2"]);
    }
    for input in [
        fpuzzles(M2, r#""ruleset":"Each row and column holds 1 to 9.""#),
        fpuzzles(M2, r#""ruleset":"Normal sudoku rules do not apply.""#),
        fpuzzles(M2, r#""ruleset":"Les chiffres gris sont impairs.""#),
        grey(fpuzzles(M2, r#""title":"Grey""#)),
    ] {
        run(&["count"], &input).assert(3, &["unknown"]);
    }
}

#[test]
fn no_export_turns_a_doubt_into_a_verdict() {
    for keys in [PROSE, DRAWING] {
        let input = fpuzzles(M2, keys);
        for form in ["line", "grid", "marks", "csv", "jsonl", "fpuzzles", "link"] {
            let written = run(&["convert", "--to", form], &input);
            assert_eq!(written.code, 0, "{form}: {}", written.err);
            run(&["check"], &written.out).assert(3, &["unknown"]);
            let plain = run(&["convert", "--to", form, "--ignore", "drawings,prose"], &input).out;
            // The forms of f-puzzles keep all that a solver there should see.
            if !matches!(form, "fpuzzles" | "link") {
                run(&["check"], plain).assert(1, &["multiple"]);
            }
        }
        for form in ["iss", "dlx", "svg", "pdf"] {
            run(&["convert", "--to", form], &input).assert(3, &[]);
        }
        run(&["canon"], &input).assert(3, &["unknown"]);
    }
    // A drawing stays a drawing, which a unique solution does not settle.
    run(&["check"], run(&["convert"], fpuzzles(P, DRAWING)).out).assert(3, &["unknown"]);
    run(&["check"], run(&["convert", "--to", "iss"], fpuzzles(P, PROSE)).out)
        .assert(0, &["unique"]);
}

fn grid(cells: &str) -> String {
    cells.as_bytes().chunks(9).map(|row| format!("{}\n", str::from_utf8(row).unwrap())).collect()
}

#[test]
fn loosely_written_rules_give_no_verdict() {
    let lines = [
        "Row 1: 12",
        "Odd: A1 B2 C3",
        "A1-A2-A3",
        "1 and 9 never touch.",
        "The centres of the boxes also hold 1-9.",
        "Miracle Sudoku",
        "Anti-Queen Sudoku",
        "  12    7   20",
        "    3     2",
    ];
    let keys = [
        r#""rules":"Standard Sudoku X rules apply.""#,
        r#""rules":"Each row, column, box and extra region contains 1-9""#,
        r#""outer":[3,null,null,2,null,null,1,null,null]"#,
        r#""edges":{"top":"3..2..1.4"}"#,
        r#""odd_cells":"0;4;8""#,
        r#""row_sums":"12 0 35 7 9 14 3 0 22""#,
        r#""pairs":[[0,1]]"#,
        r#""paths":[["A1","A2","A3"]]"#,
        r#""extra":[{"from":{"row":0,"col":0},"to":{"row":0,"col":1},"op":"<"}]"#,
        r#""diag":true"#,
        r#""type":"miracle""#,
    ];
    let above = lines.map(|line| format!("{line}\n{}", grid(M2)));
    let below = lines.map(|line| format!("{}{line}\n", grid(M2)));
    let objects = keys.map(|key| format!(r#"{{"puzzle":"{M2}",{key}}}"#));
    for input in above.iter().chain(&below).chain(&objects) {
        let ran = run(&["check"], input);
        assert!(ran.code >= 2 && !ran.answers().contains(&"multiple"), "{input}{}", ran.out);
    }
}

#[test]
fn words_about_a_file_or_a_task_are_no_rules() {
    let comments = [
        "One puzzle per line, blanks marked with a dot",
        "Each line contains one puzzle",
        "Source: https://example.com/rules.html",
        "seed=1 n=5 k=3 d=2",
    ];
    let keys = [
        r#""prompt":"Solve this Sudoku puzzle. Each row, column and 3x3 box must contain the digits 1-9 exactly once. Output only the grid.""#,
        r#""rules":"Standard Sudoku rules apply. Use logic only, no guessing.""#,
        r#""rules":"Normal rules apply, with no extra constraints.""#,
        r#""strategies":{"skyscraper":1,"x_wing":2}"#,
        r#""tags":["set 1","book 2"]"#,
    ];
    let lists = comments.map(|comment| format!("# {comment}\n{M2}\n# {comment}\n"));
    let objects = keys.map(|key| format!(r#"{{"puzzle":"{M2}",{key}}}"#));
    for input in lists.iter().chain(&objects).chain([&format!("{M2} n=23 d=4 t=12")]) {
        assert_eq!(run(&["check"], input).answers(), ["multiple"], "{input}");
    }
}

#[test]
fn the_name_that_a_message_gives_to_ignore_works() {
    let input = format!("{P}\n# rules=diagonal\n");
    let ran = run(&["check"], &input);
    let advice = ran.out.split_once("--ignore ").unwrap().1;
    let name = advice.split_whitespace().next().unwrap();
    run(&["check", "--ignore", name], &input).assert(0, &["unique"]);
}

#[test]
fn a_line_that_names_its_rule_is_no_picture_of_another() {
    let cells = r#""lines":[["R1C1","R1C2","R1C3"]]"#;
    let count = |rule: &str| {
        let line = format!(r#""line":[{{{cells},"fromConstraint":"{rule}"}}]"#);
        run(
            &["count"],
            fpuzzles("................", &format!(r#""thermometer":[{{{cells}}}],{line}"#)),
        )
    };
    count("Thermometer").assert(0, &["48"]);
    count("German Whispers").assert(3, &["unknown"]);
}
