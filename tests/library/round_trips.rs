//! Every writer gives the same puzzle under every rule, or says what it cannot hold.

use std::collections::{BTreeMap, BTreeSet};

use quadrille::sudoku::{
    Alphabet, Cell, Format, Puzzle, Reader, Record, Rules, WriteError, fpuzzles_link, iss_link,
};

use crate::writer_cases::{KINDS, cases};
use crate::{fpuzzles_text, iss_text};

fn only_record(text: &str) -> Record {
    let mut records = Vec::from_iter(Reader::new(text.as_bytes()).map(Result::unwrap));
    assert_eq!(records.len(), 1, "{text}");
    records.remove(0)
}

fn in_each_form(puzzle: &Puzzle) -> [(&'static str, Result<String, WriteError>); 8] {
    let fpuzzles = puzzle.to_fpuzzles();
    [
        ("line", Ok(puzzle.to_string())),
        ("json", Ok(puzzle.to_json())),
        ("link", fpuzzles.clone().map(|json| fpuzzles_link(&json))),
        ("fpuzzles", fpuzzles),
        ("iss", puzzle.to_iss()),
        ("iss-link", puzzle.to_iss().map(|text| iss_link(&text))),
        ("killer", puzzle.to_killer()),
        ("killer-numbers", puzzle.to_killer_numbers()),
    ]
}

/// Whether a refusal names a rule of the puzzle, or something else that its form lacks.
fn names_its_cause(error: &WriteError, puzzle: &Puzzle) -> bool {
    let message = error.to_string();
    let (_, cause) = message.split_once(" cannot hold ").unwrap();
    let others = ["without a candidate", "another grid", "givens", "cage"];
    puzzle.rules().iter().map(|rule| rule.name()).chain(others).any(|name| cause.contains(name))
}

#[test]
fn each_form_reads_back_with_the_same_solutions_or_is_refused_by_name() {
    let sides = [&[4; 20][..], &[5, 6, 6, 6, 9, 9, 9, 16]].concat();
    let mut held: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    for case in cases(1, &sides) {
        let puzzle = &case.puzzle;
        for (form, written) in in_each_form(puzzle) {
            match written {
                Ok(text) => {
                    case.assert_same(&only_record(&text), &text);
                    match form {
                        "iss" => iss_text::assert_safe(&text),
                        "fpuzzles" => fpuzzles_text::assert_shown(&text),
                        _ => {}
                    }
                    held.entry(form).or_default().extend(puzzle.rules().iter().map(|r| r.name()));
                }
                Err(error) => assert!(names_its_cause(&error, puzzle), "{error}\n{puzzle}"),
            }
        }
    }
    // Refusing is no way to pass.
    let never_held = |form| Vec::from_iter(held["line"].difference(&held[form]).copied());
    let kinds_without_a_rule = ["latin", "box", "jigsaw", "diagonal"];
    assert_eq!(held["line"].len(), KINDS.split_whitespace().count() - kinds_without_a_rule.len());
    assert_eq!(never_held("iss"), ["box-index", "no-lines", "product", "root", "sequence"]);
    assert_eq!(held["fpuzzles"].len(), 44, "{:?}", never_held("fpuzzles"));
    assert!(held["killer"].contains("cage") && held["killer-numbers"].contains("main-diagonal"));
}

#[test]
fn the_cases_have_every_rule_that_the_docs_list() {
    let page = include_str!("../../docs/rules.md");
    let (tables, _) = page.split_once("## `analyze`").unwrap();
    let rows = tables.lines().filter_map(|line| line.strip_prefix("| `")?.split('|').next());
    let rule_strings = rows.flat_map(|rule_strings| rule_strings.split('`').step_by(2));
    let names = BTreeSet::from_iter(rule_strings.filter_map(|rule| rule.split(':').next()));
    // These need other boards or other rules, and boards.rs and relatives.rs have their round trips.
    let elsewhere = "samurai doppelganger chaos chaos-arrow chaos-count or repeat";
    let kinds = BTreeSet::from_iter(KINDS.split_whitespace().chain(elsewhere.split(' ')));
    assert!(names.len() > 60 && names.is_subset(&kinds), "{:?}", names.difference(&kinds));
}

#[test]
fn a_large_grid_with_few_givens_reads_back_without_being_told_its_alphabet() {
    let with_givens = |side: usize, values: &[u8]| {
        let mut puzzle = Puzzle::empty(&Rules::builder(side).build().unwrap());
        for (column, &value) in values.iter().enumerate() {
            puzzle.set(Cell::new(0, column), Some(value)).unwrap();
        }
        puzzle
    };
    let mut puzzles = vec![with_givens(16, &[1, 5]).with_alphabet(Alphabet::Hex)];
    for side in [12, 16, 25] {
        for values in [&[5][..], &[12], &[5, 12], &[side as u8], &[1, side as u8]] {
            puzzles.push(with_givens(side, values));
        }
    }
    for puzzle in puzzles {
        for (text, format) in [(puzzle.to_line(), Format::Line), (puzzle.draw(), Format::Grid)] {
            let record = Reader::new(text.as_bytes()).format(format).next().unwrap().unwrap();
            let read = record.puzzle().unwrap_or_else(|error| panic!("{error}\n{text}"));
            assert_eq!(read.givens().values(), puzzle.givens().values(), "{text}");
        }
    }
}

/// A killer in 81 numbers, of which these are the first and the others are 0.
fn killer_numbers(first: &[u32]) -> Result<Puzzle, String> {
    let numbers = first.iter().chain(&[0; 81]).take(81).map(|number| format!("{number:04}:"));
    format!("3x3::k:{}", String::from_iter(numbers)).parse().map_err(|error| format!("{error}"))
}

#[test]
fn a_cell_without_a_sum_is_outside_the_cages_of_a_killer_in_numbers() {
    let rules = |first: &[u32]| killer_numbers(first).map(|puzzle| puzzle.rules().to_string());
    assert_eq!(rules(&[768, 768]).unwrap(), "cage:3:r1c1+r1c2");
    assert_eq!(rules(&[769, 1, 769, 2]).unwrap(), "cage:3:r1c1+r1c3");
    assert!(rules(&[768, 1024]).unwrap_err().contains("two different sums"));
    assert!(rules(&[5, 5]).unwrap_err().contains("has no sum"));
}

#[test]
fn a_killer_in_numbers_refuses_a_cage_that_it_would_drop() {
    for cage in ["cage::r1c1+r2c4", "cage:0:r1c1+r1c2"] {
        let puzzle: Puzzle = format!("{} rules={cage}", ".".repeat(81)).parse().unwrap();
        assert!(puzzle.to_killer_numbers().unwrap_err().to_string().contains(cage));
    }
}
