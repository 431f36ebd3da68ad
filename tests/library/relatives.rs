//! The forms of Sudoku's relatives. Each text is compared with the rule string that says the same.

use std::io::Write;

use base64::Engine as _;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::write::DeflateEncoder;
use quadrille::sudoku::{Cell, Format, Puzzle, Reader, Record, Rules, Solver};
use serde_json::{Value, json};

use crate::sudoku::puzzle;

const EMPTY: &str = "................";

fn solutions(puzzle: &Puzzle) -> Vec<Vec<u8>> {
    let grids = Solver::new().solutions(puzzle).unwrap();
    let mut found = Vec::from_iter(grids.map(|grid| grid.values().to_vec()));
    found.sort();
    found
}

#[track_caller]
fn assert_means(text: &str, line: &str) {
    let expected = solutions(&puzzle(line));
    assert!(!expected.is_empty(), "{line}");
    assert!(solutions(&puzzle(text)) == expected, "{text}\nis read as {}", puzzle(text));
}

fn record(text: &str) -> Record {
    let mut records = Vec::from_iter(Reader::new(text.as_bytes()).look_ahead().map(Result::unwrap));
    assert_eq!(records.len(), 1, "{text}");
    records.remove(0)
}

#[track_caller]
fn assert_refused(text: &str, words: &str) {
    let message = record(text).puzzle().unwrap_err().to_string();
    assert!(message.contains(words), "{text}\n{message}");
}

#[test]
fn a_game_id_is_the_puzzle_of_its_game() {
    let with_rules = |rules: &str| format!("{EMPTY} rules={rules}");
    let killer = "cage:3:r1c1+r1c2,cage:7:r1c3+r1c4,cage:7:r2c1+r3c1,cage:5:r2c2+r2c3,cage:4:r2c4+r3c4,\
        cage:4:r3c2+r3c3,cage:5:r4c1+r4c2,cage:5:r4c3+r4c4";
    let keen =
        "product:6:r1c1+r1c2+r2c2,subtraction:1:r1c3+r2c3,sum:5:r2c1+r3c1,quotient:3:r3c2+r3c3";
    let signs = "greater:r1c2+r1c3,greater:r2c3+r1c3,greater:r3c1+r4c1,greater:r4c4+r4c3";
    let towers = "skyscraper:4:r1c1-r4c1,skyscraper:2:r4c2-r1c2,skyscraper:2:r2c1-r2c4,skyscraper:3:r3c4-r3c1";
    let steps = "difference:1:r1c1+r1c2,difference:1:r1c2+r1c3,difference:1:r1c1+r2c1,difference:1:r2c1+r3c1,\
        difference:1:r2c1+r2c2,difference:1:r1c2+r2c2,difference:1:r3c2+r3c3,difference:1:r2c3+r3c3";
    let cases = [
        ("2x2:1a2e3_4f", "1.2.....34......".to_string()),
        ("2x2x:p", with_rules("diagonal")),
        (
            "3x2:1_2_3_4_5_6_3_4_5_6_1_2_5_6_1_2_3_4r",
            format!("123456345612561234{EMPTY}.. rules=box:3x2"),
        ),
        ("4j:p,b__b__bc___c_", with_rules("jigsaw:AAABCABBCCDBCDDD")),
        ("2x2k:p,aaa_aaaa_______a_,3a7a7_5a4a4b5a5a", with_rules(killer)),
        ("3:a_3aba_,m6s1a5d3", format!("(1-3).../.../... rules={keen}")),
        ("4:1,0R,0,0,0,0,0U,0,0D,0,0,0,0,0,0,0L,", format!("1............... rules=latin,{signs}")),
        (
            "3a:0RD,0RDL,0L,0URD,0UL,0D,0U,0R,0UL,",
            format!("(1-3).../.../... rules=non-consecutive,{steps}"),
        ),
        ("4:4/////2////2/////3/,o1", format!("...............1 rules=latin,{towers}")),
    ];
    for (id, line) in cases {
        assert_eq!(puzzle(id), puzzle(&line), "{id}");
        let link = format!("https://example.org/js/game.html#{id}");
        assert_eq!(puzzle(&link), puzzle(id));
    }
}

#[test]
fn a_damaged_game_id_is_refused_with_the_cause() {
    assert_refused("3x3#123456789", "random seed");
    assert_refused("2x2:1a2e3_4", "10 cells, not 16");
    assert_refused("4j:p,b__b__b", "walls are cut short");
    assert_refused("4j:p,zb__b__b", "'z'");
    assert_refused("3:a_3aba_,m6s1a5", "r3c2");
    assert_refused("3:a_3aba_,s6s1a5d3", "r1c1");
    assert_refused("4:1U,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,", "points at no cell");
    assert_refused("4:4/////2////2////3/", "15 clues");
}

/// A 4×4 of SudokuMaker with its boxes, and this constraint.
fn made(constraint: Value) -> Value {
    let boxes = json!({"type": 1, "regions": [0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3]});
    let cells = vec![json!({}); 16];
    json!({"formatVersion": "1.5.0", "puzzle": {"size": 4, "cells": cells, "constraints": [{"type": 0}, boxes, constraint]}})
}

fn link(json: &Value) -> String {
    format!(
        "https://sudokumaker.app/?puzzle={}",
        lz_str::compress_to_encoded_uri_component(&json.to_string())
    )
}

fn deflated_link(json: &Value) -> String {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(json.to_string().as_bytes()).unwrap();
    format!(
        "https://sudokumaker.app/?puzzle=D{}",
        URL_SAFE_NO_PAD.encode(encoder.finish().unwrap())
    )
}

#[test]
fn each_constraint_of_sudokumaker_is_its_rule() {
    let line = json!([[1, 2, 6]]);
    let cases = [
        (json!({"type": 10}), "main-diagonal"),
        (json!({"type": 11}), "anti-diagonal"),
        (json!({"type": 13}), "anti-knight"),
        (json!({"type": 14}), "disjoint"),
        (json!({"type": 13, "disabled": true}), "plain"),
        (json!({"type": 100, "cells": [1]}), "even:r1c2"),
        (json!({"type": 101, "cells": [4]}), "odd:r2c1"),
        (json!({"type": 102, "cells": [5]}), "maximum:r2c2"),
        (json!({"type": 103, "cells": [5]}), "minimum:r2c2"),
        (json!({"type": 200, "clues": [{"edge": 9, "value": 2}]}), "difference:2:r2c1+r2c2"),
        (json!({"type": 201, "clues": [{"edge": 14, "value": 3}]}), "ratio:3:r2c3+r3c3"),
        (json!({"type": 202, "clues": [{"edge": 3, "value": 6}]}), "sum:6:r1c3+r1c4"),
        (json!({"type": 300, "thermometers": line}), "thermo:r1c2+r1c3+r2c3"),
        (json!({"type": 300, "thermometers": [[1, 6]], "slow": true}), "slow-thermo:r1c2+r2c3"),
        (json!({"type": 301, "cages": [{"cells": [1, 6], "value": 6}]}), "cage:6:r1c2+r2c3"),
        (json!({"type": 301, "cages": [{"cells": [1, 6], "value": 0}]}), "cage:r1c2+r2c3"),
        (json!({"type": 302, "groups": [[1, 6]]}), "clone:r1c2+r2c3"),
        (
            json!({"type": 303, "clues": [{"corner": 7, "digits": [1, 1]}]}),
            "at-least:1+1:r1c2+r1c3+r2c2+r2c3",
        ),
        (
            json!({"type": 304, "cages": [{"cells": [1, 6, 8], "value": "21"}]}),
            "exactly:1+1:r1c2+r2c3+r3c1",
        ),
        (json!({"type": 305, "cells": [1, 6, 8]}), "region:r1c2+r2c3+r3c1"),
        (json!({"type": 400, "lines": line}), "renban:r1c2+r1c3+r2c3"),
        (json!({"type": 401, "lines": line, "minDifference": 2}), "whisper:2:r1c2+r1c3+r2c3"),
        (json!({"type": 402, "lines": line}), "palindrome:r1c2+r1c3+r2c3"),
        (json!({"type": 403, "lines": line}), "between:r1c2+r1c3+r2c3"),
        (json!({"type": 404, "lines": line}), "region-sum:r1c2+r1c3+r2c3"),
        (
            json!({"type": 404, "lines": [[1, 2, 5]], "singleRegionTotals": true}),
            "arrow:r1c3+r1c2+r2c2",
        ),
        (json!({"type": 404, "lines": [[1, 2, 6, 5, 1]]}), "equal-sums:2+2:r1c2+r2c2+r1c3+r2c3"),
        (json!({"type": 405, "lines": line}), "sum:0+1+-2+1:r1c2+r1c3+r2c3"),
        (json!({"type": 406, "lines": line, "groups": [10, 20]}), "modular:2:r1c2+r1c3+r2c3"),
        (
            json!({"type": 408, "bulbsWithArrows": [{"bulbCells": [1], "arrows": line}]}),
            "arrow:r1c2+r1c3+r2c3",
        ),
        (json!({"type": 409, "lines": line}), "double-arrow:r1c2+r1c3+r2c3"),
        (
            json!({"type": 500, "clues": [{"outerCell": 4, "value": 5, "diagonal": 1}]}),
            "sum:5:r1c3-r3c1",
        ),
        (json!({"type": 501, "clues": [{"outerCell": 2, "value": 5}]}), "sandwich:5:r1c2-r4c2"),
        (json!({"type": 502, "clues": [{"outerCell": 12, "value": 5}]}), "x-sum:5:r2c1-r2c4"),
        (json!({"type": 503, "clues": [{"outerCell": 17, "value": 3}]}), "skyscraper:3:r2c4-r2c1"),
        (
            json!({"type": 504, "clues": [{"outerCell": 31, "value": 3}]}),
            "numbered-room:3:r4c1-r1c1",
        ),
        (json!({"type": 600, "cells": [1]}), "row-index:r1c2"),
        (json!({"type": 601, "cells": [1]}), "column-index:r1c2"),
    ];
    for (constraint, rules) in cases {
        let json = made(constraint);
        assert_means(&link(&json), &format!("{EMPTY} rules={rules}"));
        assert_eq!(puzzle(&deflated_link(&json)), puzzle(&link(&json)));
        assert_eq!(puzzle(&json.to_string()), puzzle(&link(&json)));
        assert!(record(&link(&json)).doubt().is_none(), "{json}");
    }
}

#[test]
fn a_custom_grid_of_sudokumaker_has_only_the_rules_that_it_lists() {
    let cells = json!([{"given": true, "value": 0}, {"value": 1}, {}, {}]);
    let board = |constraints: Value| {
        let puzzle = json!({"type": "custom", "width": 2, "height": 2, "minDigit": 0, "maxDigit": 2, "cells": cells, "constraints": constraints});
        link(&json!({"formatVersion": "1.5.0", "puzzle": puzzle}))
    };
    assert_eq!(solutions(&puzzle(&board(json!([])))).len(), 27);
    assert_eq!(solutions(&puzzle(&board(json!([{"type": 2003}])))).len(), 6);
}

#[test]
fn what_sudokumaker_only_draws_or_tells_or_scripts_is_named() {
    let script = made(json!({"type": 1000, "definition": {"name": "Magic square"}}));
    assert_refused(&link(&script), "Magic square");
    assert_refused(&link(&made(json!({"type": 777}))), "777");
    assert_refused(&link(&made(json!({"type": 300, "thermometers": [[1, 99]]}))), "r25c4");
    assert_refused("https://sudokumaker.app/p/abc123", "holds no puzzle");
    let drawn =
        made(json!({"type": 2000, "lines": [[{"x": 0.5, "y": 0.5}, {"x": 1.5, "y": 0.5}]]}));
    assert_eq!(record(&link(&drawn)).left_out(), ["drawings"]);
    let mut told = made(json!({"type": 4000}));
    assert!(record(&link(&told)).doubt().is_none());
    told["puzzle"]["comment"] = json!("Digits in the grey cells are odd.");
    assert_eq!(record(&link(&told)).left_out(), ["comment"]);
}

/// A Samurai with a third of the cells of some solution.
fn samurai() -> Puzzle {
    let rules = Rules::samurai().build().unwrap();
    let solution = Puzzle::empty(&rules).solve().unwrap();
    let given = |(index, &value): (usize, &u8)| if index % 3 == 0 { value } else { 0 };
    Puzzle::new(&rules, &Vec::from_iter(solution.values().iter().enumerate().map(given))).unwrap()
}

fn samurai_picture(puzzle: &Puzzle, blank: &str, gap: &str, separator: &str) -> String {
    let text = |cell: Cell| match puzzle.givens().get(cell) {
        Some(value) => value.to_string(),
        None if puzzle.rules().geometry().index(cell).is_some() => blank.into(),
        None => gap.into(),
    };
    let row =
        |row| Vec::from_iter((0..21).map(|column| text(Cell::new(row, column)))).join(separator);
    (0..21).map(|number| format!("{}\n", row(number).trim_end())).collect()
}

#[test]
fn a_samurai_is_read_by_position_whatever_fills_its_gaps() {
    let expected = samurai();
    let styles = [
        (".", " ", ""),
        ("0", " ", ""),
        (".", " ", " "),
        ("0", "-1", " "),
        ("0", "-1", ","),
        ("", "", ","),
        (".", "#", ""),
        ("0", "0", ""),
    ];
    for (blank, gap, separator) in styles {
        let picture = samurai_picture(&expected, blank, gap, separator);
        assert_eq!(record(&picture).puzzle(), Ok(&expected), "{picture}");
        let two = format!("{picture}\n{picture}").replace('\n', "\r\n");
        let records = Vec::from_iter(Reader::new(two.as_bytes()).map(Result::unwrap));
        assert!(
            records.len() == 2 && records.iter().all(|record| record.puzzle() == Ok(&expected)),
            "{two}"
        );
    }
    let picture = samurai_picture(&expected, ".", " ", "");
    assert_refused(&Vec::from_iter(picture.lines().take(20)).join("\n"), "20 rows");
    assert_eq!(puzzle(&expected.to_string()), expected);
    assert_eq!(puzzle(&expected.draw()), expected);
}

#[test]
fn five_grids_are_a_samurai_in_the_order_in_which_their_boxes_agree() {
    let expected = samurai();
    let grid = |(top, left): (usize, usize)| {
        let value =
            |at: usize| expected.givens().get(Cell::new(top + at / 9, left + at % 9)).unwrap_or(0);
        (0..81).map(|at| value(at).to_string()).collect::<String>()
    };
    let read = |corners: [(usize, usize); 5]| {
        let text = corners.map(grid).join("\n");
        Reader::new(text.as_bytes()).format(Format::Samurai).next().unwrap().unwrap()
    };
    assert_eq!(read([(0, 0), (0, 12), (6, 6), (12, 0), (12, 12)]).puzzle(), Ok(&expected));
    assert_eq!(read([(0, 0), (0, 12), (12, 0), (12, 12), (6, 6)]).puzzle(), Ok(&expected));
    let misordered = read([(6, 6), (0, 0), (0, 12), (12, 0), (12, 12)]);
    assert!(misordered.puzzle().unwrap_err().to_string().contains("do not agree"));
}

#[test]
fn the_signs_of_a_futoshiki_are_enforced_on_a_latin_square() {
    let rules = "latin,greater:r1c1+r1c2,greater:r2c4+r2c3,greater:r1c3+r2c3,greater:r4c2+r3c2";
    let expected = puzzle(&format!("............2... rules={rules}"));
    let wide = ". > .   .   .\n        v\n.   .   . < .\n\n.   .   .   .\n    ^\n2   .   .   .\n";
    let narrow = ".>. . .\n    v\n. . .<.\n\n. . . .\n  ^\n2 . . .\n";
    let mathematical = narrow.replace('v', "∨").replace('^', "∧");
    for text in
        [wide, narrow, &mathematical, &narrow.replace("\n\n", "\n"), &wide.replace('.', "0")]
    {
        assert_eq!(record(text).puzzle(), Ok(&expected), "{text}");
        assert!(record(text).doubt().is_none(), "{text}");
    }
    assert_eq!(record(&narrow.replace('.', "_")).puzzle(), Ok(&expected));
    for outside in
        [format!("{narrow}  v\n"), format!("  v\n{narrow}"), narrow.replace("2 . . .", "2 . . .>")]
    {
        assert!(record(&outside).puzzle().is_err(), "{outside}");
    }
    let with_many_givens = record("1 2 3 4\n. . . .\n. . .<.\n. . . .\n");
    assert_eq!(with_many_givens.left_out(), ["boxes"]);
    // This sign is under no cell.
    assert!(record(&narrow.replace("    v", "     v")).puzzle().is_err());
}

#[test]
fn each_further_type_of_iss_is_its_rule() {
    let four = |rules: &str| format!("{EMPTY} rules={rules}");
    let cases = [
        (
            ".Shape~2x3~0-3.~R1C1_0.Cage~3~R1C2~R2C2",
            "(0-3)0../... rules=cage:3:r1c2+r2c2".to_string(),
        ),
        (".Shape~1x2~3~Raw", "(1-3).. rules=no-lines".into()),
        (".Shape~4x4.NFA~RNR0EIA~_x~R1C1~R1C2", four("one-of:1+2:r1c1,one-of:4:r1c2")),
        (
            ".Shape~4x4.Or.~R1C1_1~R2C2_2.Cage~7~R1C3~R1C4.End",
            four("or:(one-of:1:r1c1&one-of:2:r2c2|cage:7:r1c3+r1c4)"),
        ),
        (
            ".Shape~4x4.Replicate~S~R1C1.Thermo~R1C1~R1C2.End",
            four("thermo:r1c2+r1c3,thermo:r2c1+r2c2"),
        ),
        (
            ".Shape~4x4.Arrow~VA~R1C1~R2C2.Var~A",
            "(1-4)..../..../..../....+. rules=arrow:r6c1+r1c1+r2c2".into(),
        ),
        (".Shape~4x4.FullRank~C2~~3", four("rank:3:r4c2-r1c2")),
        (
            ".Shape~4x4.ConnectedValues~~1_2_3",
            four("connected:1+2+3:r1c1-r1c4+r2c1-r2c4+r3c1-r3c4+r4c1-r4c4"),
        ),
    ];
    for (text, line) in cases {
        assert_means(text, &line);
    }
    assert_refused(".Shape~4x4.Or.AntiKing.End", "AntiKing");
    assert_refused(".Shape~4x4.Or.~R1C1_1", "End");
    assert_refused(".Shape~4x4.Replicate~I~R1C1.Thermo~R1C1~R1C2.End", "within the grid");
}

/// Sums of all cells but a few, and sandwiches with a 0, are where ISS loses solutions.
#[test]
fn spare_values_and_zeros_follow_the_rule() {
    assert_eq!(puzzle(".Shape~4x4~0-3.Sandwich~3~R3").count().to_string(), "48");
    assert_eq!(puzzle(".Shape~2x2~9.Cage~4~R1C1~R2C1").count().to_string(), "114");
}

#[test]
fn a_stated_solution_may_leave_the_extra_cells_out() {
    let stated = |solution: &str| {
        let text = json!({"puzzle": "(1-2)../..+.", "rules": "clone:r1c1+r4c1,one-of:2:r4c1", "solution": solution});
        let record = record(&text.to_string());
        let grid = record.stated_solution().unwrap().unwrap().clone();
        record.puzzle().unwrap().first_fault(&grid).is_none()
    };
    assert!(stated("21122"));
    assert!(!stated("21121"));
    assert!(!stated("1221"));
}
