//! `convert` gives the same puzzles under every rule, or says what it cannot hold.

use quadrille::sudoku::{Format, Reader};

use crate::command::run;
use crate::writer_cases::{Case, cases};

/// Converts the cases to a form, and reads that back as it is detected or else as `format`.
fn assert_round_trip(cases: &[Case], form: &str, format: Option<Format>) {
    let input = String::from_iter(cases.iter().map(|case| format!("{}\n", case.puzzle)));
    let ran = run(&["convert", "--to", form], &input);
    assert_eq!(ran.code, 0, "{form}: {}", ran.err);
    let mut reader = Reader::new(ran.out.as_bytes());
    if let Some(format) = format {
        reader = reader.format(format);
    }
    let records = Vec::from_iter(reader.map(Result::unwrap));
    for (case, record) in cases.iter().zip(&records) {
        case.assert_same(record, form);
    }
    assert_eq!(records.len(), cases.len(), "{form}");
}

#[test]
fn the_forms_that_hold_everything_read_back_with_the_same_solutions() {
    let mut small = cases(2, &[4, 4, 4, 6, 9]);
    let mut large = cases(3, &[16]);
    for form in ["line", "marks"] {
        assert_round_trip(&small, form, None);
        assert_round_trip(&large, form, None);
    }
    assert_round_trip(&small, "grid", None);
    // Pencil marks that no line holds are written as JSON, which is not read from a field of a table.
    small.retain(|case| !case.puzzle.to_line().starts_with('{'));
    large.retain(|case| !case.puzzle.has_marks());
    for form in ["csv", "jsonl"] {
        assert_round_trip(&small, form, None);
        assert_round_trip(&large, form, None);
    }
    // A first row of 16 blanks is a whole 4×4 unless the format is given.
    assert_round_trip(&large, "grid", Some(Format::Grid));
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
