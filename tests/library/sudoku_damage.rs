//! Sound files of every form, damaged or varied: what is read is what they say, or there is a message.

use quadrille::sudoku::{Puzzle, Reader};
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::cases::{B, B_SOLVED, P, S};
use crate::sudoku::puzzle;
use crate::sudoku_formats::{fixture, fixture_names};

/// The number of damaged copies of each file.
const ROUNDS: usize = 1000;

/// What a change of the text may rightly do to its puzzles.
#[derive(Clone, Copy, Default)]
struct Tolerance {
    /// One cell may say something else.
    changes_a_cell: bool,
    /// The puzzles that stood whole on a line that is lost.
    lost: usize,
}

/// The cells in which two puzzles differ, or `None` if they differ in more than cells.
fn distance(read: &Puzzle, meant: &Puzzle) -> Option<usize> {
    let differs = |&cell: &_| !read.allowed(cell).eq(meant.allowed(cell));
    (read.rules() == meant.rules()).then(|| meant.givens().cells().filter(differs).count())
}

/// What is wrong with the reading of a text that was made from a file of `P` and `B`.
fn fault(text: &str, tolerance: Tolerance) -> Option<String> {
    let meant = [puzzle(P), puzzle(B)];
    let mut is_found = [false; 2];
    let mut has_message = false;
    for record in Reader::new(text.as_bytes()).look_ahead() {
        let sound = record.ok().filter(|record| record.warnings().is_empty());
        let Some(read) = sound.as_ref().and_then(|record| record.puzzle().ok()) else {
            has_message = true;
            continue;
        };
        let is_near = |meant| {
            distance(read, meant).is_some_and(|cells| cells <= tolerance.changes_a_cell.into())
        };
        match meant.iter().position(is_near) {
            Some(which) => is_found[which] = true,
            // A solution that has lost its heading is still a grid that the file has.
            None if [S, B_SOLVED].contains(&&*read.to_line()) => {}
            None => return Some(format!("misread as {}", read.to_line())),
        }
    }
    let missing = is_found.iter().filter(|&&is_found| !is_found).count();
    (missing > tolerance.lost && !has_message).then(|| "a puzzle has vanished".to_owned())
}

fn damage(text: &str, random: &mut ChaCha8Rng) -> (String, Tolerance) {
    const STRAYS: &str = "0159.xlO?* ,;|-\"[]{}<\té";
    const LABELS: [&str; 5] = ["1 ", "A ", "3: ", "r1 ", "7,"];
    const HEADERS: [&str; 7] = [
        "1 2 3 4 5 6 7 8 9",
        "123456789",
        "0,1,2,3,4,5,6,7,8",
        "A B C D E F G H I",
        "a;b;c;d;e;f;g;h;i",
        "Puzzle 2",
        "9",
    ];
    let mut lines = Vec::from_iter(text.lines().map(str::to_owned));
    let mut tolerance = Tolerance::default();
    let at = random.random_range(..lines.len());
    let mut symbols = Vec::from_iter(lines[at].chars());
    match random.random_range(0..10) {
        way @ 0..6 if !symbols.is_empty() => {
            let place = random.random_range(..symbols.len());
            match way {
                0..4 => symbols[place] = *Vec::from_iter(STRAYS.chars()).choose(random).unwrap(),
                4 => {
                    symbols.remove(place);
                }
                _ => symbols.insert(place, symbols[place]),
            }
            lines[at] = symbols.into_iter().collect();
            tolerance.changes_a_cell = true;
        }
        6 => {
            let cells =
                lines.remove(at).matches(|c: char| c.is_ascii_digit() || ".,".contains(c)).count();
            // A line of 81 characters may have spaces for blanks, and a link hides its cells.
            tolerance.lost = if symbols.len() == 81 || text.starts_with("http") {
                1
            } else if cells >= 80 {
                cells.div_ceil(81).min(2)
            } else {
                0
            };
        }
        7 => lines.insert(at, lines[at].clone()),
        8 => {
            // Before an empty field, a number is its value.
            tolerance.changes_a_cell =
                lines[at].trim_start_matches(' ').starts_with([',', ';', '\t', '&']);
            lines[at].insert_str(0, LABELS.choose(random).unwrap());
        }
        _ => lines.insert(at, (*HEADERS.choose(random).unwrap()).to_owned()),
    }
    (lines.join("\n") + "\n", tolerance)
}

/// The lines that differ, to show beside a fault.
fn change(sound: &str, damaged: &str) -> String {
    let at = sound.lines().zip(damaged.lines()).take_while(|(a, b)| a == b).count();
    format!("line {}: {:?} for {:?}", at + 1, damaged.lines().nth(at), sound.lines().nth(at))
}

#[test]
fn damage_neither_hides_nor_shifts_a_puzzle() {
    let mut faults = Vec::new();
    for name in fixture_names() {
        let sound = fixture(&name);
        let mut random = ChaCha8Rng::seed_from_u64(1);
        for _ in 0..ROUNDS {
            let (damaged, tolerance) = damage(&sound, &mut random);
            if let Some(fault) = fault(&damaged, tolerance) {
                faults.push(format!("{name}, {}: {fault}", change(&sound, &damaged)));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn common_variations_are_not_misread() {
    let each_line = |text: &str, change: fn(&str) -> String| text.lines().map(change).collect();
    let mut faults = Vec::new();
    for name in fixture_names() {
        let text = fixture(&name);
        let variations: [(_, String); 16] = [
            ("a title", format!("My puzzles, week 12\n{text}")),
            ("an underlined title", format!("Sudoku 2024\n===========\n\n{text}")),
            ("a footer", format!("{text}\nMade with care on 2024-05-01.\n")),
            ("a fence", format!("```\n{text}```\n")),
            ("twice", format!("{text}{text}")),
            ("double spacing", text.replace('\n', "\n\n")),
            ("two returns", text.replace('\n', "\r\r\n")),
            ("no gaps", text.replace("\n\n", "\n")),
            ("semicolons", text.replace(',', ";")),
            ("tabs", text.replace([',', ';'], "\t")),
            ("roomy commas", text.replace(',', ", ")),
            ("empty rows", format!(",,,,,,,,\n{text},,,,,,,,\n")),
            ("an indent", each_line(&text, |line| format!("    {line}\n"))),
            ("trailing spaces", each_line(&text, |line| format!("{line} \n"))),
            ("trailing commas", each_line(&text, |line| format!("{line},\n"))),
            ("a quotation", each_line(&text, |line| format!("> {line}\n"))),
        ];
        for (what, varied) in variations {
            if let Some(fault) = fault(&varied, Tolerance::default()) {
                faults.push(format!("{name} with {what}: {fault}"));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn any_few_lines_of_frames_and_rows_are_read_without_a_panic() {
    let lines = [
        "|   |   |",
        "|   |   |   |",
        "",
        ",,,,",
        "----",
        "| 1 |   |",
        "1 2 3 4",
        "|     |     |",
        "x",
    ];
    let mut random = ChaCha8Rng::seed_from_u64(2);
    for _ in 0..5000 {
        let count = random.random_range(1..8);
        let text =
            Vec::from_iter((0..count).map(|_| *lines.choose(&mut random).unwrap())).join("\n");
        assert!(Reader::new(text.as_bytes()).count() <= count, "{text}");
    }
}

#[test]
fn the_judge_of_these_tests_can_fail() {
    let shifted = format!("{}{}\n{B}", &P[9..], &P[..9]);
    assert!(
        fault(&shifted, Tolerance::default()).is_some() && fault(P, Tolerance::default()).is_some()
    );
}
