//! `convert` gives the same puzzles under every rule, or says what it cannot hold.

use quadrille::sudoku::Reader;

use crate::command::run;
use crate::writer_cases::{Case, cases};

/// Converts the cases to a form, and reads that back.
fn assert_round_trip(cases: &[Case], form: &str) {
    let input = String::from_iter(cases.iter().map(|case| format!("{}\n", case.puzzle)));
    let ran = run(&["convert", "--to", form], &input);
    assert_eq!(ran.code, 0, "{form}: {}", ran.err);
    let reader = Reader::new(ran.out.as_bytes());
    let records = Vec::from_iter(reader.map(Result::unwrap));
    for (case, record) in cases.iter().zip(&records) {
        case.assert_same(record, form);
    }
    assert_eq!(records.len(), cases.len(), "{form}");
}

#[test]
fn the_forms_that_hold_everything_read_back_with_the_same_solutions() {
    let small = cases(2, &[4, 4, 4, 6, 9]);
    let large = cases(3, &[16]);
    for form in ["line", "marks", "grid", "csv", "jsonl"] {
        assert_round_trip(&small, form);
        assert_round_trip(&large, form);
    }
}

#[test]
fn a_cage_of_zero_is_refused_by_name_in_the_forms_of_other_programs() {
    let puzzle = format!("{} rules=cage:0:r1c1+r1c2", ".".repeat(81));
    for form in ["fpuzzles", "link", "iss", "iss-link", "killer", "killer-numbers"] {
        let ran = run(&["convert", "--to", form], &puzzle);
        ran.assert(2, &[]);
        assert!(ran.err.contains("cage:0:r1c1+r1c2"), "{form}: {}", ran.err);
    }
}
