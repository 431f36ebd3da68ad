//! The JSON of f-puzzles, judged by its text: other programs must get every rule, and show it.

use quadrille::sudoku::{Cell, Puzzle};
use serde_json::{Value, json};

/// The keys that SudokuPad reads.
const SHOWN: &str = "size grid diagonal+ diagonal- antiknight antiking disjointgroups nonconsecutive \
    negative extraregion killercage odd even thermometer palindrome betweenline arrow difference ratio \
    xv minimum maximum clone quadruple sandwichsum littlekillersum cage line circle rectangle text";

/// The keys that it skips, each with the key of its drawing and a word of that drawing's rule.
const DRAWN: [(&str, &str, &str); 15] = [
    ("lockout", "line", "Lockout"),
    ("renban", "line", "Renban"),
    ("whispers", "line", "Whispers"),
    ("regionsumline", "line", "Region Sum"),
    ("entropicline", "line", "Entropic"),
    ("modularline", "line", "Modular"),
    ("nabner", "line", "Nabner"),
    ("doublearrow", "line", "Double Arrow"),
    ("zipperline", "line", "Zipper"),
    ("slowthermometer", "line", "Slow Thermometer"),
    ("rowindexer", "cage", "Row Indexer"),
    ("columnindexer", "cage", "Column Indexer"),
    ("boxindexer", "cage", "Box Indexer"),
    ("xsum", "text", "X Sum"),
    ("skyscraper", "text", "Skyscraper"),
];

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn shows(drawing: &Value, entry: &Value) -> bool {
    if entry["lines"].is_array() {
        let [drawn, meant] = [drawing, entry].map(|both| list(&both["lines"][0]));
        meant.iter().all(|cell| drawn.contains(cell))
            && drawn.iter().all(|cell| meant.contains(cell))
    } else if entry["cell"].is_string() {
        drawing["cells"] == json!([entry["cell"]]) && drawing["value"] == entry["value"]
    } else {
        drawing["cells"] == entry["cells"]
    }
}

/// Asserts that SudokuPad reads each key, or that each of its entries has a drawing.
#[track_caller]
pub fn assert_shown(text: &str) {
    let object: Value = serde_json::from_str(text).unwrap();
    for (key, entries) in object.as_object().unwrap() {
        if SHOWN.split_whitespace().any(|shown| shown == key) {
            continue;
        }
        let Some(&(_, drawn_as, rule)) = DRAWN.iter().find(|(name, ..)| name == key) else {
            panic!("other programs skip {key} in {text}");
        };
        for entry in list(entries) {
            let is_its_drawing = |drawing: &Value| {
                let is_named = drawing["fromConstraint"].as_str().is_some_and(|n| n.contains(rule));
                is_named && shows(drawing, entry)
            };
            assert!(list(&object[drawn_as]).iter().any(is_its_drawing), "{entry} in {text}");
        }
    }
}

fn under(rule_string: &str) -> Puzzle {
    format!("................ rules={rule_string}").parse().unwrap()
}

fn written(puzzle: &Puzzle) -> Value {
    puzzle.to_fpuzzles().unwrap();
    assert_shown(&puzzle.to_json());
    serde_json::from_str(&puzzle.to_json()).unwrap()
}

#[test]
fn a_closed_renban_has_each_cell_once_and_is_drawn_closed() {
    let object = written(&under("renban:r1c1+r1c2+r2c2+r1c1"));
    assert_eq!(object["renban"][0]["lines"], json!([["R1C1", "R1C2", "R2C2"]]));
    assert_eq!(object["line"][0]["lines"], json!([["R1C1", "R1C2", "R2C2", "R1C1"]]));
}

#[test]
fn a_whisper_shows_a_gap_that_no_colour_stands_for() {
    assert_eq!(written(&under("whisper:3:r1c1+r1c2"))["text"][0]["value"], "3");
    assert!(written(&under("whisper:2:r1c1+r1c2"))["text"].is_null());
}

#[test]
fn pencil_marks_are_shown_and_a_cell_without_any_is_refused() {
    let mut puzzle = under("plain");
    puzzle.mark(Cell::new(0, 1), &[1, 3]).unwrap();
    assert_eq!(written(&puzzle)["grid"][0][1]["centerPencilMarks"], json!([1, 3]));
    puzzle.mark(Cell::new(0, 1), &[]).unwrap();
    assert!(puzzle.to_fpuzzles().unwrap_err().to_string().contains("r1c2"));
}

#[test]
fn what_other_programs_would_drop_change_or_hide_is_refused_by_name() {
    let rule_strings = [
        "cage:0:r1c1+r1c2",
        "cage:3:",
        "little-killer:0:r1c2-r2c1",
        "whisper:4:r1c1+r1c2",
        "difference:0:r1c1+r1c2",
        "ratio:2:r1c1+r1c3",
        "quadruple:1:r1c1+r1c2+r1c3+r1c4",
        "quadruple:1:r1c1+r1c2+r2c1+r2c2,quadruple:2:r1c1+r1c2+r2c1+r2c2",
        "difference:1:r1c1+r1c2,v:r1c1+r1c2",
        "sandwich:2:r1c1-r4c1,x-sum:3:r1c1-r4c1",
    ];
    for rule_string in rule_strings {
        let puzzle = under(rule_string);
        let message = puzzle.to_fpuzzles().unwrap_err().to_string();
        assert!(rule_string.split(',').all(|part| message.contains(part)), "{message}");
        assert_eq!(puzzle.to_json().parse(), Ok(puzzle));
    }
}
