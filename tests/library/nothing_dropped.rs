//! Whatever is added to a file and may be a rule changes the answer or is named, by every route.

use std::io::Read;

use quadrille::sudoku::{Puzzle, Reader, Record};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::cases::{M2, P};
use crate::sudoku_formats::{fixture, fixture_names, gzip};

const FRAGMENTS: [&str; 12] = [
    "rules=diagonal",
    "rules=nonesuch",
    "Rules: anti-knight",
    "variant = windoku",
    "Anti-king rules apply.",
    "Digits in the grey cells are odd.",
    "Killer sudoku",
    "r1c1 < r1c2",
    "Cage A1 B1 C1 = 6",
    "cage 7: r1c1 r1c2",
    "Sandwich rows: 0 3 0 4 11 12 24 3 33",
    "a=23 b=11 c=11",
];

const KEYS: [&str; 9] = [
    r#""rules":"diagonal""#,
    r#""Extra Rules":"Digits in the grey cells are odd.""#,
    r#""antiknight":true"#,
    r#""thermos":[["r1c1","r1c2"]]"#,
    r#""meta":{"variant":"windoku"}"#,
    r#""something":{"deeper":{"diagonal":true}}"#,
    r#""comment":"rules=diagonal""#,
    r#""top":[1,2,3,2,1,2,3,2,4]"#,
    r#""pairs":[[0,1],[2,3],[4,5]]"#,
];

/// What a record comes to, without its place in the file.
#[derive(Debug, PartialEq)]
enum Reading {
    Puzzle { puzzle: Puzzle, is_in_doubt: bool, solution: Option<String> },
    Invalid,
}

fn reading(record: &Record) -> Reading {
    let Ok(puzzle) = record.puzzle() else { return Reading::Invalid };
    let solution = record.stated_solution().map(|stated| format!("{stated:?}"));
    Reading::Puzzle { puzzle: puzzle.clone(), is_in_doubt: record.doubt().is_some(), solution }
}

fn read(input: impl Read) -> Vec<Reading> {
    let records = Reader::new(input).look_ahead();
    records.map(|record| record.map_or(Reading::Invalid, |record| reading(&record))).collect()
}

/// The names and texts of the fixtures, and of some forms that cannot hold their two puzzles.
fn files() -> Vec<(String, String)> {
    let mut files =
        Vec::from_iter(fixture_names().into_iter().map(|name| (name.clone(), fixture(&name))));
    let puzzle: Puzzle = P.parse().unwrap();
    let json = puzzle.to_json();
    let killer = format!("3x3::k:{}", "0:".repeat(81));
    files.push(("link".into(), format!("{}\n", quadrille::sudoku::fpuzzles_link(&json))));
    files.push(("f-puzzles".into(), format!("{json}\n")));
    files.push(("ISS".into(), format!("# A title\n{}\n", puzzle.to_iss().unwrap())));
    files.push(("killer".into(), format!("{killer}\n")));
    files
}

/// Each way to put a fragment on a line of its own, in a comment, or at either end of a line.
fn with_a_fragment(text: &str, fragment: &str) -> Vec<String> {
    let lines = Vec::from_iter(text.lines());
    let mut texts = Vec::new();
    for at in 0..=lines.len() {
        let above = lines[..at].join("\n");
        let below = lines[at..].join("\n");
        let start = if at == 0 { String::new() } else { format!("{above}\n") };
        texts.push(format!("{start}{fragment}\n{below}\n"));
        texts.push(format!("{start}# {fragment}\n{below}\n"));
        if at < lines.len() {
            texts.push(format!("{start}{fragment} {below}\n"));
        }
        if at > 0 {
            texts.push(format!("{above} {fragment}\n{below}\n"));
            texts.push(format!("{above},{fragment}\n{below}\n"));
        }
    }
    texts
}

/// Whether a fragment has become a part of an id, a level or a source, which are harmless by their
/// names, or the name of a column that is empty.
fn is_under_a_harmless_name(name: &str, line: &str, fragment: &str) -> bool {
    let is_first = line.starts_with(fragment) && line != fragment;
    let is_last =
        line.ends_with(fragment) && !line.starts_with(['#', fragment.as_bytes()[0].into()]);
    let has_label = fragment.contains("ules=") || fragment.contains("ules:");
    match name {
        "arrays.csv" | "dataset.csv" if is_first => true,
        "dataset.csv" => is_last && !has_label,
        "reordered.csv" => !has_label && (is_first || is_last || line.ends_with(fragment)),
        _ => {
            name.ends_with(".csv")
                && line.replace(", ", ",").ends_with(",Killer sudoku")
                && !line.contains('0')
        }
    }
}

#[test]
fn a_fragment_anywhere_changes_the_answer_or_is_named() {
    let mut faults = Vec::new();
    for (name, text) in files() {
        let plain = read(text.as_bytes());
        for fragment in FRAGMENTS {
            for changed in with_a_fragment(&text, fragment) {
                let line = changed.lines().find(|line| line.contains(fragment)).unwrap();
                if read(changed.as_bytes()) == plain
                    && !is_under_a_harmless_name(&name, line, fragment)
                {
                    faults.push(format!("{name}: {line}"));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_key_in_any_object_changes_the_answer_or_is_named() {
    let mut faults = Vec::new();
    for (name, text) in files().into_iter().filter(|(_, text)| text.starts_with(['{', '['])) {
        let plain = read(text.as_bytes());
        for key in KEYS {
            let starts = text.match_indices('{').map(|(at, _)| (at + 1, format!("{key},")));
            let ends = text.match_indices('}').map(|(at, _)| (at, format!(",{key}")));
            for (at, added) in starts.chain(ends) {
                let changed = format!("{}{added}{}", &text[..at], &text[at..]);
                if read(changed.as_bytes()) == plain {
                    faults.push(format!("{name}: {key} at byte {at}"));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn harmless_text_changes_nothing() {
    for words in [
        "Puzzle 12",
        "Set on 2024-05-01 by a friend.",
        "Difficulty: 7.2",
        "Normal sudoku rules apply.",
    ] {
        for name in
            ["spaced.txt", "boxed.txt", "lines.txt", "dataset.csv", "objects.jsonl", "python.txt"]
        {
            let text = fixture(name);
            for changed in [format!("{words}\n\n{text}"), format!("# {words}\n{text}# {words}\n")] {
                assert_eq!(read(changed.as_bytes()), read(text.as_bytes()), "{changed}");
            }
        }
    }
}

/// Gives its bytes a few at a time, as a slow pipe does.
struct Trickle<'a> {
    bytes: &'a [u8],
    rng: ChaCha8Rng,
}

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let length = self.rng.random_range(1..40).min(buffer.len());
        self.bytes.read(&mut buffer[..length])
    }
}

/// Some of the changed files, drawn evenly.
fn some_changed_files(every: usize) -> impl Iterator<Item = String> {
    let changed = |(_, text): (String, String)| FRAGMENTS.map(|part| with_a_fragment(&text, part));
    files().into_iter().flat_map(changed).flatten().step_by(every)
}

#[test]
fn every_route_gives_one_answer() {
    for text in some_changed_files(31) {
        let whole = read(text.as_bytes());
        let trickle = Trickle { bytes: text.as_bytes(), rng: ChaCha8Rng::seed_from_u64(1) };
        assert_eq!(read(trickle), whole, "{text}");
        assert_eq!(read(&gzip(text.as_bytes())[..]), whole, "{text}");
    }
}

#[test]
fn the_kept_bytes_of_each_record_read_back_as_that_record() {
    let mut faults = Vec::new();
    for text in files().into_iter().map(|(_, text)| text).chain(some_changed_files(7)) {
        // Where a header is unknown or a quote is broken, other rows decide how a row is read.
        if text.contains("\tend") || text.contains(" Puzzle,") || text.contains("QUESTION") {
            continue;
        }
        let records = Reader::new(text.as_bytes()).look_ahead().keep_text();
        let mut headers = Vec::new();
        for record in records.map_while(Result::ok) {
            headers.extend(record.header());
            let kept = [&headers, record.text()].concat();
            let back = Vec::from_iter(Reader::new(&kept[..]).look_ahead().map(Result::unwrap));
            let is_same = |back: &Record| {
                reading(back) == reading(&record) && back.fields().eq(record.fields())
            };
            if record.puzzle().is_ok() && !matches!(&back[..], [only] if is_same(only)) {
                faults.push(format!("{text}\nwas kept as\n{}", String::from_utf8_lossy(&kept)));
            }
        }
    }
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n------\n"));
}

#[test]
fn a_rule_after_a_long_list_holds_for_all_of_it() {
    let count = 30_000;
    let list = |item: &str| Vec::from_iter((0..count).map(|_| item)).join(",\n");
    let keyed = Vec::from_iter((0..count).map(|at| format!(r#""p{at}":{{"puzzle":"{M2}"}}"#)));
    let strings = list(&format!("\"{M2}\""));
    let objects = list(&format!(r#"{{"puzzle":"{M2}"}}"#));
    for text in [
        format!(r#"{{"puzzles":[{strings}],"rules":"diagonal"}}"#),
        format!(r#"{{"data":{{"items":[{objects}]}},"rules":"diagonal"}}"#),
        format!(r#"{{"set":{{{},"rules":"diagonal"}}}}"#, keyed.join(",")),
        format!(r#"{{"puzzle":[{strings}],"variant":[{}]}}"#, list("\"diagonal\"")),
    ] {
        for text in [text.replace('\n', ""), text] {
            let records = Vec::from_iter(Reader::new(text.as_bytes()).map(Result::unwrap));
            let is_diagonal =
                |record: &Record| record.puzzle().unwrap().rules().to_string() == "diagonal";
            assert!(records.len() == count && records.iter().all(is_diagonal), "{}", &text[..50]);
            let lines = text.split(M2).take(count).map(|part| part.matches('\n').count() as u64);
            assert_eq!(records[count - 1].line(), lines.sum::<u64>() + 1, "{}", &text[..50]);
        }
    }
}

#[test]
fn a_puzzle_is_parsed_only_if_its_verdict_stands() {
    let with_prose =
        |cells| format!(r#"{{"puzzle":"{cells}","rules":"Digits in the grey cells are odd."}}"#);
    assert_eq!(with_prose(P).parse::<Puzzle>().unwrap().to_string(), P);
    assert!(with_prose(M2).parse::<Puzzle>().unwrap_err().cause().contains("rules"));
    assert!(with_prose(M2).parse::<Record>().unwrap().doubt().is_some());
}
