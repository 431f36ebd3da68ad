//! What a filter writes reads back as the same records, with the same rules and fields.

use serde_json::Value;

use crate::cases::*;
use crate::command::run;

const FILTERS: [&[&str]; 2] = [&["check", "--only", "unique"], &["canon", "--distinct"]];

/// All that is said of each record, but for its place.
fn records(input: &str) -> Vec<Value> {
    let mut records = run(&["check", "--to", "jsonl"], input).json();
    for record in &mut records {
        record["line"] = Value::Null;
    }
    records
}

#[test]
fn what_stands_around_a_record_goes_with_it() {
    let zeros = P.replace('.', "0");
    for input in [
        format!(r#"{{"rules":"Digits rise along each line.","puzzles":[{{"puzzle":"{P}"}}]}}"#),
        format!(r#"{{"id":[7],"puzzle":["{P}"],"level":[3]}}"#),
        format!(r#"{{"id":{{"0":7}},"puzzle":{{"0":"{P}"}},"level":{{"0":3}}}}"#),
        format!(r#"{{"columns":["id","puzzle"],"data":[[7,"{P}"]]}}"#),
        format!(r#"{{"puzzles":["{P}"],"solutions":["{S}"]}}"#),
        format!(r#"<opensudoku><game data="{zeros}"/></opensudoku>"#),
        format!("# Killer sudoku\n{P}\n"),
    ] {
        for filter in FILTERS {
            let written = run(filter, &input).out;
            assert_eq!(records(&written), records(&input), "{filter:?} wrote {written}");
            assert_eq!(records(&written)[0]["verdict"], "unique");
        }
    }
    let diagonal = r#"{"rules":"diagonal","puzzles":[{"puzzle":"...........14.2."}]}"#;
    run(&["check"], run(FILTERS[0], diagonal).out).assert(0, &["unique"]);
}

#[test]
fn a_filter_changes_no_byte_of_a_row() {
    let input = format!("puzzle,note\n{P},=1+1\n");
    for filter in FILTERS {
        assert_eq!(run(filter, &input).out, input);
    }
}

#[test]
fn a_record_in_doubt_is_never_dropped_as_a_repeat() {
    let record = |prose| format!(r#"{{"puzzle":"{M2}","rules":"{prose}"}}"#);
    let input =
        [record("Grey cells are odd."), record("Grey cells are even."), String::new()].join("\n");
    let ran = run(FILTERS[1], &input);
    assert_eq!((ran.code, ran.out), (3, input));
}
