//! Frames, signs, wrappers and slips: each is read rightly, or is one error that names its cause.

use crate::cases::*;
use crate::command::run;

#[track_caller]
fn assert_refused(input: &str, cause: &str) {
    let ran = run(&["check"], input);
    ran.assert(2, &["invalid"]);
    assert!(ran.out.contains(cause), "{}", ran.out);
}

#[track_caller]
fn assert_rules(input: &str, rules: &str) {
    let record = &run(&["convert", "--to", "jsonl"], input).json()[0];
    assert_eq!(record["rules"].as_str().unwrap_or("plain"), rules, "{input}\n{record}");
}

/// An empty 6×6 with a line after every so many rows and columns.
fn framed(rows: usize, columns: usize) -> String {
    let row = vec![". ".repeat(columns); 6 / columns].join("| ");
    let band = format!("| {row}|\n").repeat(rows);
    let line = "+-----------------+\n";
    format!("{line}{}", format!("{band}{line}").repeat(6 / rows))
}

#[test]
fn a_frame_gives_the_boxes_that_it_draws() {
    assert_rules(&framed(2, 3), "plain");
    assert_rules(&framed(3, 2), "box:3x2");
    assert_rules(&framed(1, 1), "plain");
    assert_rules(&".. .. ..\n".repeat(6), "box:3x2");
    assert_rules(&format!("# rules=latin\n{}", framed(2, 3)), "latin");
    assert_refused(&framed(3, 3), "frame");
    assert_refused(&format!("# rules=box:3x2\n{}", framed(2, 3)), "boxes of 2×3");
    assert_refused("1 2 3|4\n.|.|. .\n. .|.|.\n.|. . .\n", "frame");
}

#[test]
fn signs_and_marks_between_the_cells_are_named() {
    assert_refused(".   .   .   .\n.<  .   .   .\n.   .   .   .\n.   .   .   1\n", "futoshiki");
    assert_refused(". . . .\n ^\n. . . .\n    v\n. . . .\n. . . 1\n", "futoshiki");
    assert_refused(" . (.) .  .\n .  .  .  .\n .  .  .  .\n .  .  .  1\n", "bracket");
    assert_refused("5: . . . .\n0: . . . .\n3: . . . .\n2: . . . 1\n", "number before");
}

#[test]
fn numbers_or_a_map_below_a_grid_put_it_in_doubt() {
    let grid = "1 2 3 4\n. . . .\n. . . .\n. . . .\n\n";
    for below in ["0 5 2 0\n3 0 0 5\n", "1112\n3122\n3342\n3444\n"] {
        run(&["check"], format!("{grid}{below}")).assert(2, &["unknown", "invalid"]);
    }
}

#[test]
fn rules_that_contradict_each_other_are_an_error() {
    let empty = ".".repeat(36);
    let jigsaw = "jigsaw:AAAAAABBBBCCDDDBBCDEEFCCDEFFFCDEEEFF";
    for rules in [format!("{jigsaw},box:2x3"), "box:3x2,box:2x3".into(), "latin,box:2x3".into()] {
        assert_refused(&format!("{empty} rules={rules}"), "contradicts");
    }
    assert_rules(&format!("{empty} rules={jigsaw},latin"), jigsaw);
    assert_rules(&format!("{empty} rules=latin,{jigsaw}"), jigsaw);
    assert_rules(&format!("{P} rules=diagonal rules=anti-king"), "diagonal,anti-king");
    run(&["check", "--box", "3x2"], format!("{empty} rules={jigsaw}")).assert(2, &["invalid"]);
}

#[test]
fn a_full_grid_under_any_key_is_the_stated_solution() {
    for (stated, code) in [(S, 0), (B_SOLVED, 1)] {
        for input in
            [format!(r#"{{"puzzle":"{P}","gt":"{stated}"}}"#), format!("puzzle,z\n{P},{stated}")]
        {
            run(&["check"], input).assert(code, &["unique"]);
        }
    }
    run(&["check"], format!("puzzle,prediction\n{P},{B_SOLVED}")).assert(0, &["unique"]);
    assert_refused(&format!(r#"{{"puzzle":"{P}","other":"{B}"}}"#), "other");
}

#[test]
fn ordinary_wrappers_are_read() {
    let rows = |blank: &str, separator: &str| {
        let row =
            |at: usize| Vec::from_iter(P[9 * at..][..9].chars().map(String::from)).join(separator);
        Vec::from_iter((0..9).map(|at| row(at).replace('.', blank)))
    };
    let saved = String::from_iter(
        P.chars().map(|c| if c == '.' { "0|-|1|".into() } else { format!("{c}|-|0|") }),
    );
    for input in [
        format!(r#"{{"problem":"9 9\n{}"}}"#, rows("-", " ").join("\\n")),
        format!(r#"{{"puzzle":["[{}]"]}}"#, rows("0", ", ").join("]\",\"[")),
        format!("puzzles:\n  - \"{P}\"\n"),
        format!(r#"{{"note":"One for the weekend","p1":"{P}"}}"#),
        format!(
            r#"<opensudoku><folder><game data="version: 1&#10;{saved}"/></folder></opensudoku>"#
        ),
    ] {
        assert_eq!(run(&["solve"], &input).out, format!("{S}\n"), "{input}");
    }
}

#[test]
fn a_private_format_is_one_error() {
    let cell = |at| format!(r#"{{"row":{},"col":{},"value":0}}"#, at / 9, at % 9);
    assert_refused(&format!("[\n{}\n]", Vec::from_iter((0..81).map(cell)).join(",\n")), "\"row\"");
    assert_refused("c clauses\np cnf 4 4\n1 2 3 0\n3 4 -1 0\n2 -1 4 0\n4 3 2 0\n", "CNF");
    assert_refused("data;\nparam givens:\n  1 2 3 4 :=\n1 1 . . .\n2 . . . . ;\nend;\n", "AMPL");
    assert_refused(&format!(r#"{{"charset":"012345678","puzzle":"{P}"}}"#), "charset");
    let givens = ".~R1C1_1~R1C2_2~R1C3_3~R1C4_4~R1C5_5~R1C6_6\n";
    assert_refused(&format!("# first\n{givens}# second\n{givens}"), "one puzzle or many");
    assert_refused("https://sudokumaker.app/?puzzle=N4IgZg9g", "cut short");
}

#[test]
fn a_slip_costs_no_other_record_its_answer() {
    let small = "1234341221434...";
    for slip in [&small[1..], "1234341221434.l."] {
        run(&["check"], format!("{small}\n{slip}\n{small}\n"))
            .assert(2, &["unique", "invalid", "unique"]);
    }
    run(&["check"], format!("{}\n{small}\n", &small[1..])).assert(2, &["invalid", "unique"]);
    for lost in ["#REF!", "#N/A"] {
        let table = format!("puzzle,level\n{P},1\n{lost},2\n# a comment\n{P},3\n");
        run(&["check"], table).assert(2, &["unique", "invalid", "unique"]);
    }
}

#[test]
fn a_list_that_is_cut_short_is_no_complete_input() {
    let ran = run(&["check"], format!("[\"{P}\",\n\"{P}\",\n\"12"));
    ran.assert(2, &["unique", "unique"]);
    assert!(ran.err.contains("cut short"), "{}", ran.err);
}
