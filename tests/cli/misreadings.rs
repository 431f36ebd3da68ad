//! Files that are easy to misread: each gets the right answer, or says what was not understood.

use crate::cases::*;
use crate::command::{Ran, lines, run};
use crate::instances::queens;

fn check(input: impl AsRef<[u8]>) -> Ran {
    run(&["check"], input)
}

/// The rows of a puzzle, with a separator between their cells and a mark for blanks.
fn grid(cells: &str, separator: &str, blank: &str) -> String {
    let row = |row: usize| Vec::from_iter(cells[9 * row..][..9].chars().map(String::from));
    (0..9).map(|at| row(at).join(separator).replace('.', blank) + "\n").collect()
}

fn rows(cells: &str) -> String {
    grid(cells, "", ".")
}

fn array(cells: &str) -> String {
    format!("[[{}]]", grid(cells, ", ", "0").trim_end().replace('\n', "], ["))
}

/// The solution of `P` with two digits exchanged.
fn wrong() -> String {
    format!("36{}", &S[2..])
}

/// An empty 4×4 grid of f-puzzles, with more keys.
fn small(keys: &str) -> String {
    format!(r#"{{"size":4,"grid":[{}],{keys}}}"#, ["[{},{},{},{}]"; 4].join(","))
}

/// `P` for f-puzzles, with more keys.
fn fpuzzles(keys: &str) -> String {
    format!("{{{keys},{}", &run(&["convert", "--to", "fpuzzles", P], "").out[1..])
}

#[track_caller]
fn assert_refused(input: &str, causes: &[&str]) {
    let ran = check(input);
    ran.assert(2, &["invalid"]);
    assert!(causes.iter().all(|cause| ran.err.contains(cause)), "{}", ran.err);
}

#[test]
fn no_grid_is_taken_for_prose() {
    let letters =
        String::from_iter(W.chars().map(|c| if c == '.' { c } else { (c as u8 + 16) as char }));
    for odd in
        [grid(W, "", "?"), grid(W, " ", "+"), grid(W, "", "·"), grid(W, "", "~"), rows(&letters)]
    {
        let ran = check(format!("{}\n{odd}\n{}", rows(P), rows(P)));
        assert!(
            matches!(ran.answers()[..], ["unique", "none" | "invalid", "unique"]),
            "{odd}{}",
            ran.out
        );
    }
}

#[test]
fn no_record_is_taken_for_a_comment_or_a_section() {
    check(format!("name,puzzle\n#1,{P}\n#2,{W}\nthree,{P}"))
        .assert(1, &["unique", "none", "unique"]);
    check(format!("[Puzzle]\n{}[State]\n{}#Dnext\n{}", rows(P), rows(P), rows(W)))
        .assert(1, &["unique", "none"]);
    let statistics =
        "\nThe solution to the puzzle is unique.\nNumber of Givens: 30\nDifficulty: Easy\n";
    check(format!("{}{statistics}", grid(P, " ", ".")).repeat(2)).assert(0, &["unique"; 2]);
    check(lines(&["2", P, P])).assert(0, &["unique"; 2]);
    check(lines(&["3", P, P])).assert(2, &["unique", "unique", "invalid"]);
}

#[test]
fn a_key_or_column_with_a_rule_is_enforced() {
    let jigsaw =
        r#"{"regions": [[0,0,0,1],[2,0,1,1],[2,2,3,1],[2,3,3,3]], "puzzle": "1234241331424321"}"#;
    check(jigsaw).assert(0, &["unique"]);
    run(&["check", "--ignore", "regions"], jigsaw).assert(1, &["none"]);
    for diagonal in [
        format!("puzzle,variant\n{P},diagonal"),
        format!(r#"{{"puzzle": "{P}", "meta": {{"variant": "diagonal"}}}}"#),
        format!("puzzle,kind\n{P},Sudoku X"),
        format!("puzzle,diagonal\n{P},t"),
        format!("puzzle,diagonal\n{P},on"),
        format!(r#"{{"puzzle": "{P}", "rules": ["diagonal"]}}"#),
        format!(r#"{{"puzzle": "{P}", "antiknight": true}}"#),
    ] {
        check(diagonal).assert(1, &["none"]);
    }
    check(format!("puzzle,variant\n{P},classic")).assert(0, &["unique"]);
    // The candidate 3 is deleted from r1c2.
    check(format!(":0000:x:{P}:312::")).assert(1, &["none"]);
    check(format!(":0000:x:6+3{}:::", &P[2..])).assert(0, &["unique"]);
}

#[test]
fn a_rule_that_cannot_be_enforced_is_refused_by_name() {
    let killer =
        format!(r#"{{"puzzle": "{M2}", "cages": [{{"sum": 15, "cells": [[0,0],[1,0]]}}]}}"#);
    assert_refused(&killer, &["cages", "--ignore"]);
    let ipuz =
        r#"{"kind": ["http://ipuz.org/sudoku/killersudoku#1"], "puzzle": "................"}"#;
    assert_refused(ipuz, &["killer"]);
    let several =
        r#""rarity":[{"cells":["R1C1"]}],"negative":["whispers"],"novelty":[{"cells":["R1C1"]}]"#;
    assert_refused(&small(several), &["rarity", "negative", "novelty"]);
    assert_refused(&format!("puzzle,variant\n{P},samurai"), &["samurai"]);
    let map = ["abcdefghi\n", "jklmnopqr\n", "stuvwxyzA\n"].map(|row| row.repeat(3)).concat();
    check(format!("{}{map}a=23 b=11 c=11 d=18\n", rows(M2))).assert(2, &["invalid"]);
}

#[test]
fn rules_below_a_grid_belong_to_it() {
    for (rules, answer) in [
        ("Cages:\n3: r1c3 r1c4\n", "invalid"),
        ("\n3: r1c3 r1c4\n", "invalid"),
        ("\nSandwich rows: 0 3 0 4 11 12 24 3 33\n", "invalid"),
        ("Cage A1 B1 C1 = 6\n", "invalid"),
        ("r1c1 < r1c2\n", "invalid"),
        ("Rules: anti-knight\n", "none"),
        ("\nAnti-knight rules also apply.\n", "unknown"),
        ("\nDigits in the grey cells are odd.\n", "unknown"),
        ("\nNormal sudoku rules apply.\n", "multiple"),
        ("\nSet by a friend, 3 May 2019\n", "multiple"),
    ] {
        assert_eq!(check(format!("{}{rules}", rows(M2))).answers(), [answer], "{rules}");
    }
    let code = format!("grid = {}\ncages = [(3, [(0, 2), (0, 3)])]", array(P));
    assert_refused(&code, &["cages"]);
}

#[test]
fn a_rule_string_is_enforced_or_refused_wherever_it_stands() {
    let rule_string = "rules=diagonal";
    let grid = rows(P);
    check(format!(":0000:x:{P}::: {rule_string}")).assert(1, &["none"]);
    check([format!("{P} {rule_string}").as_bytes(), b"\xa0"].concat()).assert(1, &["none"]);
    check([format!("{P} {rule_string},caf").as_bytes(), b"\xe9"].concat()).assert(2, &["invalid"]);
    check(format!("https://example.org/?grid={P} {rule_string}")).assert(1, &["none"]);
    check(format!("{grid}# {rule_string}\n")).assert(1, &["none"]);
    check(format!("{P}\n# {rule_string}\n")).assert(2, &["unique", "invalid"]);
    let xml = format!("<opensudoku>\n<game data=\"{P}\"/>\n</opensudoku>");
    for below in [P.to_owned(), xml] {
        check(format!("# {rule_string}\n{below}")).assert(2, &["invalid", "unique"]);
        check(format!("# {rule_string}\n{}", below.replace(P, M2)))
            .assert(2, &["invalid", "unknown"]);
    }
}

#[test]
fn a_rule_string_on_something_else_is_no_fault() {
    let comment = format!("# {P} rules=diagonal");
    check(lines(&[&comment, P, &comment])).assert(0, &["unique"]);
    let unsolvable = format!("{P} rules=diagonal");
    let answers = run(&["solve", "--to", "grid"], lines(&[P, &unsolvable, &unsolvable])).out;
    check(answers).assert(0, &["unique"]);
}

#[test]
fn each_grid_that_is_written_reads_back_under_its_own_rules() {
    let open = format!("{} rules=latin", ".".repeat(81));
    let unsolvable = format!("{P} rules=diagonal");
    for (arguments, grids) in [(&["check"][..], 2), (&["solve"], 1), (&["solve", "-n", "3"], 3)] {
        let written =
            run(&[arguments, &["--to", "grid"]].concat(), lines(&[&open, &unsolvable, P])).out;
        let read = run(&["convert", "--to", "line"], written).out;
        let rule_strings = Vec::from_iter(
            read.lines().map(|line| line.split_once("rules=").map(|(_, after)| after)),
        );
        assert_eq!(
            rule_strings,
            [vec![Some("latin"); grids], vec![None]].concat(),
            "{arguments:?}"
        );
    }
}

#[test]
fn other_fields_are_no_rules_and_no_records() {
    for input in [
        format!("puzzle,constraints,variant,diagonal_symmetry\n{P},324,original,true"),
        format!(
            r#"{{"puzzle": "{P}", "given_cells": [[0, 0], [0, 2]], "metadata": {{"hint": ["r1c2", "r1c4"]}}}}"#
        ),
        format!(
            r#"{{"schema": {{"fields": [{{"name": "puzzle", "type": "string"}}]}}, "data": [{{"puzzle": "{P}"}}]}}"#
        ),
        format!(r#"{{"puzzle": "{P}", "symmetry": {{"type": "diagonal"}}}}"#),
        format!(r#"{{"easy": ["{P}"]}}"#),
        format!("- `{P}`"),
    ] {
        let ran = check(&input);
        assert_eq!((ran.code, &*ran.out), (0, "unique\n"), "{input}");
    }
}

#[test]
fn what_is_left_out_is_said_in_every_form() {
    let prose =
        format!(r#"{{"rules": "Digits on a line rise from its bulb.", "initial_board": "{P}"}}"#);
    let ignored = format!(r#"{{"puzzle": "{P}", "thermos": [["r1c1", "r1c2"]]}}"#);
    for (input, name) in [(prose, "rules"), (ignored, "thermos")] {
        for verb in ["check", "solve"] {
            for form in ["line", "grid", "csv", "jsonl"] {
                let ran = run(&[verb, "--ignore", "thermos", "--to", form], &input);
                let said = ran.out.split_once("left").map_or("", |(_, after)| after);
                assert!(ran.code == 0 && said.contains(name), "{verb} {form}: {}", ran.out);
            }
        }
    }
}

#[test]
fn labels_and_headers_are_no_cells() {
    let csv = grid(P, ",", "0");
    let sheet = grid(P, ";", "");
    let indexed = String::from_iter(csv.lines().zip(0..).map(|(row, at)| format!("{at},{row}\n")));
    let markdown = String::from_iter(grid(P, " | ", ".").lines().map(|row| format!("| {row} |\n")));
    let columns = Vec::from_iter((0..81).map(|at| at.to_string())).join(",");
    for input in [
        format!(",0,1,2,3,4,5,6,7,8\n{indexed}"),
        format!("0,1,2,3,4,5,6,7,8\n{csv}"),
        format!("| 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 |\n{}|\n{markdown}", "|---".repeat(9)),
        format!("{columns}\n{}", csv.trim_end().replace('\n', ",")),
        grid(P, ",\t", "x"),
    ] {
        check(input).assert(0, &["unique"]);
    }
    // A broken row borrows no other.
    assert_refused(
        &format!("First;;;;;;;;\n{};;;;;;;;\n", sheet.replacen('4', "maybe 4", 1)),
        &["line 2"],
    );
    for doubtful in [
        format!("{};;;;;;;;\n", sheet.replacen('\n', "\n\n", 1)),
        grid(P, " ", ".").replace("\n7", "\n**7**"),
    ] {
        assert!(matches!(check(doubtful).answers()[..], ["unique" | "invalid"]));
    }
}

#[test]
fn an_unknown_format_is_one_error_that_names_it() {
    let cell = |at: usize| format!("  <Cell><x>{at}</x><y>0</y><value>{}</value></Cell>\n", at + 1);
    assert_refused(
        &format!("<Sudoku>\n{}</Sudoku>", String::from_iter((0..9).map(cell))),
        &["XML"],
    );
    assert_refused(&format!("3x3k:zzzc,{},10a7_12b9", "_a__aa_b__".repeat(10)), &["game ID"]);
    assert_refused(&"1,1,0,0,0,0,0,0,0,0,0,0,1,0,0,1\n".repeat(4), &["--from matrix"]);
    let drawn = "https://sudokupad.app/sclN4IgzglgXgpiBcBOANCA5gJwgEwQbT2AF9ljSSzKLryBdZQmq8l54";
    assert_refused(drawn, &["drawing"]);
    assert!(!check(drawn).err.contains("short"));
    for (start, name) in
        [(&b"PAR1\x15\0"[..], "Parquet"), (b"\x93NUMPY\x01\0", "npy"), (b"PK\x03\x04\0", "xlsx")]
    {
        let ran = check(start);
        assert!(ran.code == 2 && ran.err.contains(name), "{}", ran.err);
    }
}

#[test]
fn a_name_may_start_like_a_binary_file() {
    for (name, rest, kind) in
        [("PAR1", "\x15", "Parquet"), ("BZh9", "1AY&SY", "bzip2"), ("%PDF", "-1.7", "PDF")]
    {
        let ran = run(&["count", "--from", "dlx"], format!("{name} b\n{name}\nb\nb {name}\n"));
        assert!(ran.code == 0 && ran.out.starts_with('2'), "{name}: {}", ran.err);
        let ran = check(format!("{name}{rest}"));
        assert!(ran.code == 2 && ran.err.contains(kind), "{name}: {}", ran.err);
    }
}

#[test]
fn a_stated_solution_is_checked_under_every_name() {
    for (stated, code) in [(S.to_owned(), 0), (wrong(), 1)] {
        for input in [
            format!(r#"{{"input": "{P}", "output": "{stated}"}}"#),
            format!("question,label\n{P},{stated}"),
            format!("board;target\n{P};{stated}"),
            format!(r#"{{"puzzles": ["{P}"], "solutions": ["{stated}"]}}"#),
            format!(
                r#"{{"columns": ["puzzle", "solution"], "index": [0], "data": [["{P}", "{stated}"]]}}"#
            ),
            format!(r#"{{"puzzle": {{"0": "{P}"}}, "solution": {{"0": "{stated}"}}}}"#),
            fpuzzles(&format!(r#""solution":"{stated}""#)),
            fpuzzles(&format!(r#""cage":[{{"cells":[],"value":"solution: {stated}"}}]"#)),
            format!(r#"{{"data": {{"puzzle": "{P}"}}, "solution": "{stated}"}}"#),
            format!(r#"{{"puzzle": "{P}", "metadata": {{"solution": "{stated}"}}}}"#),
            format!(r#"{{"puzzle": "{P}", "solution": {{"steps": 12, "grid": "{stated}"}}}}"#),
            format!("puzzle,output,solution\n{P},{},{stated}", wrong()),
            format!("Puzzle: {P}\nSolution: {stated}"),
            format!("Puzzle:\n{}\nSolution:\n{}", rows(P), rows(&stated)),
            format!("puzzle = {}\nsolution = {}", array(P), array(&stated)),
            format!("[Puzzle]\n{}[Solution]\n{}", rows(P), rows(&stated)),
        ] {
            let ran = check(&input);
            assert_eq!((ran.code, ran.answers()), (code, vec!["unique"]), "{input}: {}", ran.err);
        }
    }
}

#[test]
fn only_clean_passes_the_unique_and_rightly_stated() {
    let header = "puzzle,solution".to_owned();
    let right = format!("{P},{S}");
    let bare = format!("{P},");
    let input =
        lines(&[&header, &right, &format!("{P},{}", wrong()), &format!("{M2},{S}"), &bare, "1,2"]);
    assert_eq!(run(&["check", "--only", "clean"], input).out, lines(&[&header, &right, &bare]));
}

#[test]
fn the_corners_of_fpuzzles() {
    let cage =
        |key, value| small(&format!(r#""{key}":[{{"cells":["R1C1","R2C3"],"value":"{value}"}}]"#));
    let count = |input: String| run(&["count"], input).answers().concat();
    // Of the 288 grids, 144 have one digit in both cells, and 12 each pair of different digits.
    for (label, answer) in [("0", "144"), ("?", "144"), ("<10", "unknown")] {
        assert_eq!(count(cage("killercage", label)), answer);
    }
    assert_eq!(count(cage("cage", "DR5")), "48");
    let quiet = [
        r#""metadata":{"source":"x"}"#,
        r#""fogofwar":["R1C1"]"#,
        &format!(r#""solution":"{EMPTY}""#),
    ];
    let with_parity = fpuzzles(r#""title":"t""#).replacen("{}", r#"{"parity":"odd"}"#, 1);
    for input in quiet.map(fpuzzles).into_iter().chain([with_parity]) {
        check(input).assert(0, &["unique"]);
    }
}

#[test]
fn links_are_read_and_written() {
    let json = fpuzzles(&format!(
        r#""title":"Mine","author":"A. Setter","ruleset":"Digits rise along each line.","solution":"{S}""#
    ));
    let link = run(&["convert", "--to", "link"], &json).out;
    let data = link.split_once("load=").unwrap().1;
    for link in [
        link.clone(),
        format!("https://sudokupad.app/fpuz{data}"),
        format!("https://sudokupad.app/fpuzzles{data}"),
    ] {
        let back = &run(&["convert", "--to", "fpuzzles"], link).json()[0];
        assert_eq!([&back["title"], &back["author"]], ["Mine", "A. Setter"]);
        assert!(back["ruleset"].as_str().unwrap().contains("rise") && back["solution"][0] == 6);
    }
    let givens = P.chars().enumerate().filter(|&(_, symbol)| symbol != '.');
    let iss = String::from_iter(
        givens.map(|(at, value)| format!(".~R{}C{}_{value}", at / 9 + 1, at % 9 + 1)),
    );
    run(&["solve"], format!("https://example.org/?q={iss}")).assert(0, &[S]);
    assert_refused(
        &format!("https://example.org/?q={iss}.Novelty~C1~1.Rarity"),
        &["Novelty", "Rarity"],
    );
    let plain =
        run(&["convert", "--to", "fpuzzles"], small(r#""killercage":[{"cells":["R1C1","R2C3"]}]"#));
    assert_eq!(plain.json()[0]["killercage"][0].get("value"), None);
}

#[test]
fn covers_are_known_by_content_in_every_dialect() {
    for (input, count) in [
        (&queens(6)[..], "4"),
        ("// two ways\n// to cover\na b\na b\na\nb\n", "2"),
        ("< a b >\na b;\na;\nb;\n", "2"),
        ("< a b > [ x ]\na x:1; b x:1;\nb x:2;\n", "1"),
        ("a[1:2] b\na\na b\nb\n", "3"),
        ("1:|a b\na\na b\nb\n", "3"),
        ("a \\\nb\na \\\nb\na\nb\n", "2"),
        ("a b | x\na x:|\nb x:|\n", "1"),
    ] {
        assert_eq!(run(&["count"], input).answers(), [count], "{input}");
    }
    for matrix in [
        "3\n1 1 0\n0 0 1\n1 1 1\n",
        "1.0e+00 0.0\n0.0 1.0\n1.0 1.0\n",
        "[[1, 0],\n [0, 1], [1, 1]]",
    ] {
        run(&["count", "--from", "matrix"], matrix).assert(0, &["2"]);
    }
    assert_eq!(
        run(&["solve", "--cheapest", "-n", "2"], "a b\na |-4\nb |1\na b |-2\n").out.trim(),
        "1 2\t-3\n3\t-2"
    );
}

#[test]
fn edges_that_count_up_are_no_labels() {
    let alphabets = [("digits", b'1'), ("hex", b'0'), ("letters", b'A'), ("letters", b'a')];
    for side in 5..=9u8 {
        for (alphabet, first) in alphabets {
            for step in [1, side - 1] {
                let cell = |row: u8, column: u8| {
                    char::from(first + (row * step + column) % side).to_string()
                };
                let rows = (0..side).map(|row| Vec::from_iter((0..side).map(|at| cell(row, at))));
                let grid = String::from_iter(rows.map(|row| row.join(" ") + "\n"));
                let arguments =
                    ["solve", "--variant", "latin", "--alphabet", alphabet, "--to", "line"];
                let solved = run(&arguments, &grid).out;
                let cells = grid.replace([' ', '\n'], "").to_uppercase();
                assert!(solved.starts_with(&cells), "{grid}{solved}");
            }
        }
    }
}

#[test]
fn a_column_past_the_last_key_is_an_error() {
    let record = r#"{"puzzle":"1234............"}"#;
    let ran = run(&["convert", "--to", "line", "--column", "2"], lines(&[record]));
    ran.assert(2, &["invalid"]);
    assert!(ran.err.contains("field 2 has no puzzle"), "{}", ran.err);
    assert!(!ran.err.contains("panicked"), "{}", ran.err);
}
