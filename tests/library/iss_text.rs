//! The strings of Interactive Sudoku Solver (ISS), judged by their text, since our reader might share a
//! mistake with our writer.

use std::collections::BTreeSet;

use base64::Engine as _;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use quadrille::sudoku::{Puzzle, Reader};

const OUTSIDE: [&str; 4] = ["XSum", "Skyscraper", "HiddenSkyscraper", "NumberedRoom"];

/// A row and a column, both from 1.
type Place = (i64, i64);

fn place(name: &str) -> Option<Place> {
    let [b'R', row, b'C', column] = *name.as_bytes() else { return None };
    let line = |digit: u8| char::from(digit).to_digit(17).map(i64::from);
    Some((line(row)?, line(column)?))
}

fn step(from: Place, to: Place) -> Place {
    (to.0 - from.0, to.1 - from.1)
}

fn is_symmetric(key: &str, side: usize) -> bool {
    let symbols = base64::alphabet::URL_SAFE.as_str();
    let sextets = Vec::from_iter(key.chars().map(|symbol| symbols.find(symbol).unwrap()));
    let allows = |a: usize, b: usize| {
        let bit = a * side + b;
        sextets.get(bit / 6).is_some_and(|sextet| sextet >> (bit % 6) & 1 == 1)
    };
    (0..side).all(|a| (0..side).all(|b| allows(a, b) == allows(b, a)))
}

/// Whether a pattern has only values, lists, groups and counts, and skips no group that has a loop.
fn is_plain_pattern(pattern: &str, side: usize) -> bool {
    // For each group that is open, whether it has a loop so far.
    let mut groups = vec![false];
    let mut follows_looping_group = false;
    let mut rest = pattern;
    while let Some(symbol) = rest.chars().next() {
        let length = if symbol == '{' { rest.find('}').unwrap() + 1 } else { 1 };
        let (token, after) = rest.split_at(length);
        let is_sound = match symbol {
            '1'..='9' => symbol.to_digit(10).unwrap() as usize <= side,
            '(' => !after.starts_with(['?', ')']),
            '?' | '*' | '{' => !follows_looping_group && !token.starts_with("{,"),
            _ => ".[])|+".contains(symbol),
        };
        if !is_sound {
            return false;
        }
        follows_looping_group = false;
        if symbol == ')' {
            follows_looping_group = groups.pop().unwrap();
        }
        let is_loop = matches!(symbol, '*' | '+') || token.ends_with(",}");
        *groups.last_mut().unwrap() |= is_loop || follows_looping_group;
        if symbol == '(' {
            groups.push(false);
        }
        rest = after;
    }
    !pattern.is_empty()
}

/// Whether ISS takes one part without an error, and for the rule that its type says.
fn is_safe(name: &str, arguments: &[&str], side: usize, has_regions: bool) -> bool {
    let cells = Vec::from_iter(arguments.iter().filter_map(|argument| place(argument)));
    let differ = BTreeSet::from_iter(&cells).len() == cells.len();
    let number = |index: usize| arguments[index].parse::<usize>().unwrap();
    let is_line = |line: &str| line[1..].parse().is_ok_and(|line| (1..=side).contains(&line));
    match name {
        "Sandwich" => is_line(arguments[1]),
        _ if OUTSIDE.contains(&name) => is_line(arguments[0]) && number(arguments.len() - 1) > 0,
        "LittleKiller" => {
            let last = side as i64;
            let (row, column) = cells[0];
            let is_on_edge = [row, column].iter().any(|line| [1, last].contains(line));
            is_on_edge && ![(last, 1), (last, last)].contains(&cells[0])
        }
        "SumLine" => number(0) <= 30 && differ,
        "EqualityCage" => cells.len().is_multiple_of(2) && differ,
        "LookAndSay" => {
            let values = arguments[0].chars().skip(1).step_by(2);
            2 * BTreeSet::from_iter(values).len() == arguments[0].len() && differ
        }
        "Between" | "DoubleArrow" => cells.len() > 2,
        "Arrow" => cells.len() > 1,
        "Renban" | "Cage" | "AllDifferent" | "Lunchbox" => differ,
        "Lockout" | "RellikCage" | "Whisper" => number(0) > 0,
        "PairX" => differ && is_symmetric(arguments[0], side),
        "WhiteDot" | "BlackDot" | "X" | "V" | "GreaterThan" => {
            let (down, across) = step(cells[0], cells[1]);
            cells.len() == 2 && down.abs() + across.abs() == 1
        }
        "PillArrow" => {
            let mut steps = cells[..number(0)].windows(2).map(|pair| step(pair[0], pair[1]));
            steps.all(|step| [(0, 1), (1, 0), (1, 1)].contains(&step))
        }
        "RegionSumLine" => has_regions,
        "Regex" => {
            let pattern = URL_SAFE_NO_PAD.decode(arguments[0]).unwrap();
            is_plain_pattern(str::from_utf8(&pattern).unwrap(), side)
        }
        "Entropic" | "GlobalEntropy" | "GlobalMod" | "DutchFlatmates" => side == 9,
        _ => true,
    }
}

/// Asserts that a string has nothing that ISS refuses, drops, or takes for another rule.
#[track_caller]
pub fn assert_safe(text: &str) {
    let (side, _) = text.strip_prefix(".Shape~").unwrap().split_once('x').unwrap();
    let side = side.parse().unwrap();
    let has_regions = !text.contains(".NoBoxes") || text.contains(".Jigsaw");
    // For each group that is open, the places that have a clue.
    let mut groups = vec![BTreeSet::new()];
    for part in text[1..].split('.') {
        let words = Vec::from_iter(part.split('~'));
        let name = words[0];
        let arguments = &words[1..];
        assert!(is_safe(name, arguments, side, has_regions), "{part} in {text}");
        let place = match name {
            "Quad" => Some((name, arguments[0], 0)),
            "Sandwich" | "LittleKiller" => Some((name, arguments[1], 0)),
            _ if OUTSIDE.contains(&name) => Some((name, arguments[0], arguments.len())),
            _ => None,
        };
        if let Some(place) = place {
            assert!(groups.last_mut().unwrap().insert(place), "{part} in {text}");
        } else if name == "And" {
            groups.push(BTreeSet::new());
        } else if name == "End" {
            groups.pop();
        }
    }
    assert_eq!(groups.len(), 1, "{text}");
}

/// What is written after the shape for an empty grid under a rule string, or else the refusal.
fn written(side: usize, rule_string: &str) -> Result<String, String> {
    let puzzle: Puzzle =
        format!("{} rules={rule_string}", ".".repeat(side * side)).parse().unwrap();
    let text = puzzle.to_iss().map_err(|error| error.to_string())?;
    assert_safe(&text);
    Ok(text.replace(&format!(".Shape~{side}x{side}"), ""))
}

#[track_caller]
fn assert_written(side: usize, cases: &[(&str, &str)]) {
    for &(rule_string, expected) in cases {
        assert_eq!(written(side, rule_string).as_deref(), Ok(expected), "{rule_string}");
    }
}

fn count(text: &str) -> Result<String, String> {
    let puzzle = text.parse::<Puzzle>().map_err(|error| error.to_string())?;
    Ok(puzzle.count().to_string())
}

#[test]
fn clues_in_one_place_get_a_group_each() {
    let cases = [
        (
            "quadruple:1:r2c2+r2c3+r3c2+r3c3,quadruple:2:r2c2+r2c3+r3c2+r3c3",
            ".And.Quad~R2C2~1.End.And.Quad~R2C2~2.End",
        ),
        (
            "skyscraper:2:r1c1-r4c1,skyscraper:3:r1c1-r4c1",
            ".And.Skyscraper~C1~2.End.And.Skyscraper~C1~3.End",
        ),
        (
            "sandwich:2:r1c1-r4c1,sandwich:3:r4c1-r1c1",
            ".And.Sandwich~2~C1.End.And.Sandwich~3~C1.End",
        ),
        (
            "little-killer:4:r1c2-r2c1,little-killer:5:r2c1-r1c2",
            ".And.LittleKiller~4~R1C2.End.And.LittleKiller~5~R1C2.End",
        ),
        ("x-sum:3:r1c1-r4c1,x-sum:7:r4c1-r1c1", ".XSum~C1~3.XSum~C1~~7"),
    ];
    assert_written(4, &cases);
    assert_eq!(count(&format!(".Shape~4x4{}", cases[0].1)).unwrap(), "220");
    assert_eq!(count(&format!(".Shape~4x4{}", cases[1].1)).unwrap(), "0");
}

#[test]
fn lines_past_nine_are_decimal_in_outside_clues_but_not_in_cells() {
    let cases = [
        ("skyscraper:3:r10c1-r10c16", ".Skyscraper~R10~3"),
        ("x-sum:3:r16c16-r1c16", ".XSum~C16~~3"),
        ("sandwich:5:r1c11-r16c11", ".Sandwich~5~C11"),
        ("little-killer:50:r1c10-r10c1", ".LittleKiller~50~R1Ca"),
    ];
    assert_written(16, &cases);
    for (rule_string, text) in cases {
        let read: Puzzle = format!(".Shape~16x16{text}").parse().unwrap();
        assert_eq!(read.rules().to_string(), rule_string);
    }
    for line in ["Ra", "R17", "R0", "R+1"] {
        assert!(format!(".Shape~16x16.Skyscraper~{line}~3").parse::<Puzzle>().is_err(), "{line}");
    }
}

#[test]
fn a_rule_that_forbids_nothing_is_not_written() {
    let rule_strings = [
        "double-arrow:r1c1+r1c2",
        "between:r1c1+r1c2",
        "zipper:r1c1+r1c2",
        "thermo:r1c1",
        "renban:r1c1+r1c1",
        "whisper:0:r1c1+r2c3",
        "modular:1:r1c1+r2c3",
        "equal-sums:2:r1c1+r2c3",
        "clone:r1c1+r1c1",
    ];
    assert_written(4, &rule_strings.map(|rule_string| (rule_string, "")));
}

#[test]
fn a_cell_that_counts_once_is_written_once() {
    assert_written(
        4,
        &[
            ("renban:r1c1+r1c2+r2c2+r1c1", ".Renban~R1C1~R1C2~R2C2"),
            ("nabner:r1c1+r1c2+r1c1", ".PairX~MGD~_~R1C1~R1C2"),
            ("lunchbox:2:r1c1-r1c3+r1c1", ".Lunchbox~2~R1C1~R1C2~R1C3"),
            ("cage:3:r1c1+r1c2+r1c1", ".Cage~3~R1C1~R1C2"),
            ("region:r1c1+r2c3+r1c1", ".AllDifferent~R1C1~R2C3"),
            ("look-and-say:1x2+1x2:r1c1+r2c3", ".LookAndSay~12~R1C1~R2C3"),
        ],
    );
}

#[test]
fn a_figure_that_its_type_cannot_take_is_written_in_other_terms() {
    assert_written(
        4,
        &[
            ("little-killer:3:r4c1", ".Sum~3~R4C1"),
            ("little-killer:5:r4c3-r3c4", ".LittleKiller~5~R4C3"),
            ("greater:r1c1+r2c3", ".Pair~QMH~_~R1C1~R2C3"),
            ("difference:1:r1c1+r2c3", ".Pair~SpE~_~R1C1~R2C3"),
            (
                "all-pairs:1x2:r1c1+r2c3+r3c2",
                ".Pair~C~_~R1C1~R2C3.Pair~C~_~R1C1~R3C2.Pair~C~_~R2C3~R3C2",
            ),
            ("arrow:2:r1c1+r2c2+r3c3", ".PillArrow~2~R1C1~R2C2~R3C3"),
            ("arrow:2:r1c2+r2c1+r3c3", ".Sum~0_=_-10_-1_1~R1C2~R2C1~R3C3"),
            ("arrow:2:r1c2+r1c1+r3c3", ".Sum~0_=_-1_-10_1~R1C1~R1C2~R3C3"),
            (
                "jigsaw:A..BA..B........,region-sum:r2c1+r1c1-r1c4",
                ".NoBoxes.AllDifferent~R1C1~R2C1.AllDifferent~R1C4~R2C4.EqualSum~R2C1~R1C1~-~R1C4",
            ),
            ("rellik:0:r1c1+r2c3", ".AllDifferent~R1C1~R2C3"),
            ("lockout:2:r1c1+r2c3", ".Whisper~2~R1C1~R2C3"),
        ],
    );
}

#[test]
fn a_pattern_is_written_in_plain_classes_and_counts() {
    let cases = [
        ("^1\\d$", "1."),
        ("(?%3A12)+[1-9]", "(12)+."),
        ("[1-]2{0%2C2}[^23]", "12{0,2}[14]"),
        ("7|1[2-8]*", "(1[234]*)"),
        ("(12*)?3", "(12*|)3"),
        ("(12*)*", "((12*)+|)"),
        ("(12+){1%2C2}", "12+(12+|)"),
    ];
    for (pattern, expected) in cases {
        let text = written(4, &format!("regex:{pattern}:r1c1+r2c3")).unwrap();
        let code = URL_SAFE_NO_PAD.decode(text.split('~').nth(1).unwrap()).unwrap();
        assert_eq!(String::from_utf8(code).unwrap(), expected);
    }
}

#[test]
fn what_iss_would_refuse_or_change_is_refused_by_name() {
    let rule_strings = [
        "x-sum:0:r1c1-r1c4",
        "skyscraper:0:r1c1-r1c4",
        "sum-line:31:r1c1+r1c2",
        "sum-loop:31:r1c1+r1c2",
        "equality:r1c1+r1c2+r1c3",
        "look-and-say:1x2+2x2:r1c1+r2c3+r3c2",
        "lockout:0:r1c1+r1c2+r2c3",
        "cage:0:r1c1+r1c2",
        "regex:1\\b2:r1c1+r1c2",
        "global-mod",
    ];
    for rule_string in rule_strings {
        assert!(written(4, rule_string).unwrap_err().contains(rule_string), "{rule_string}");
    }
}

#[test]
fn an_and_is_read_as_its_contents() {
    let contents = count(".Shape~4x4.Thermo~R1C1~R1C2.~R4C4_1.Quad~R2C2~1").unwrap();
    let grouped = ".Shape~4x4.And.Thermo~R1C1~R1C2.And.~R4C4_1.End.And.End.End.Quad~R2C2~1";
    assert_eq!(count(grouped).unwrap(), contents);
    // Its dots lift the negative rules too.
    let dots = ".V~R1C1~R1C2.V~R1C3~R1C4.V~R2C1~R2C2.V~R2C3~R2C4";
    let others = dots.replace("R1", "R3").replace("R2", "R4");
    assert_eq!(count(&format!(".Shape~4x4.StrictXV.And{dots}.End{others}")).unwrap(), "32");
    let ignoring = Reader::new(".And.Thermo~R1C1~R1C2.AntiKing.End".as_bytes()).ignore("Thermo");
    let record = ignoring.map(Result::unwrap).next().unwrap();
    assert_eq!(record.puzzle().unwrap().rules().to_string(), "anti-king");
}

#[test]
fn a_string_that_may_mean_two_puzzles_is_refused_by_name() {
    let cases = [
        (".Quad~R2C2~1.Quad~r2c2~2", "Quad"),
        (".And.Quad~R2C2~1.And.End.Quad~R2C2~2.End", "Quad"),
        (".Skyscraper~C1~2~3.Skyscraper~C1~~2", "Skyscraper"),
        (".Sandwich~2~R1.Sandwich~3~R1", "Sandwich"),
        (".LittleKiller~4~R1C2.LittleKiller~5~R1C2", "LittleKiller"),
        (".And.Thermo~R1C1~R1C2", "no End"),
        (".Thermo~R1C1~R1C2.End", "closes no group"),
        (".Lockout~0~R1C1~R1C2~R2C3", "Lockout"),
        (".RellikCage~0~R1C1~R1C2", "RellikCage"),
        (".Whisper~~R1C1~R1C2", "Whisper"),
        (".XSum~C1~0", "XSum"),
        (".DoubleArrow~R1C1~R1C2", "DoubleArrow"),
        (".Renban~R1C1~R1C2~R2C2~R1C1", "Renban"),
        (".ContainExact~1_1~R1C1~R1C1", "ContainExact"),
        (".PairX~C~_~R1C1~R2C3", "PairX"),
        (".NoBoxes.Jigsaw~0011001122222222.RegionSumLine~R2C1~R3C1", "RegionSumLine"),
        (".NoBoxes.Jigsaw~0011001122233344", "Jigsaw"),
    ];
    for (parts, words) in cases {
        let message = count(&format!(".Shape~4x4{parts}")).unwrap_err();
        assert!(message.contains(words), "{parts}: {message}");
    }
}

#[test]
fn clues_that_agree_or_stand_apart_are_read() {
    let same = [
        (".Quad~R2C2~1~2.Quad~R2C2~2~1", ".Quad~R2C2~1~2"),
        (".Skyscraper~C1~2.Skyscraper~C1~~3.Skyscraper~C1~2", ".Skyscraper~C1~2~3"),
        (".Quad~R2C2~1.And.Quad~R2C2~2.End", ".Quad~R2C2~1~2"),
        // The label whose cells are not as many as a region's stands for none.
        (".NoBoxes.Jigsaw~0011001122222222", ".NoBoxes.Jigsaw~0011001122223333"),
        (".NoBoxes.Jigsaw~0000000000000000", ".NoBoxes"),
    ];
    for (first, second) in same {
        let count_of = |parts| count(&format!(".Shape~4x4{parts}")).unwrap();
        assert_eq!(count_of(first), count_of(second), "{first} and {second}");
    }
}
