//! Ratings, books, and datasets without repeats.

use std::io::Read;

use quadrille::sudoku::Puzzle;

use crate::cases::{A, B, M2, P, S, W};
use crate::command::{lines, run};

/// It takes an XY-wing.
const WINGED: &str =
    ".9.256.38...18.....6.79312..8.3.92.7..9...8..6.78.2.9..56928.7.....47...87.631.5.";

fn shuffled(text: &str, seed: u64) -> String {
    text.parse::<Puzzle>().unwrap().shuffled(seed).unwrap().to_string()
}

#[test]
fn a_rating_comes_first_and_else_the_verdict() {
    let ran = run(&["rate"], lines(&[P, M2, W, &P[1..], P]));
    ran.assert(2, &["1.5", "multiple", "none", "invalid", "1.5"]);
    assert!(ran.out.starts_with("1.5\thidden-single\n"));
    let killer = run(&["rate", "1.....2..3.....4 rules=cage:3:r1c1+r1c2"], "");
    assert!(killer.code == 0 && killer.out.contains("quadrille's scale"), "{}", killer.out);
    run(&["rate", P], "").assert(0, &["1.5"]);
    run(&["rate", M2], "").assert(1, &["multiple"]);
    run(&["rate", "--max-nodes", "30", P], "").assert(3, &["unknown"]);
    assert!(run(&["rate", "--to", "csv", P], "").out.contains(",1.5,hidden-single,unique,"));
}

#[test]
fn steps_come_in_every_form() {
    let json = &run(&["rate", "--steps", "--to", "jsonl", WINGED], "").json()[0];
    let steps = json["steps"].as_array().unwrap();
    let removal = steps.iter().find(|step| step["placed"].is_null()).unwrap();
    let cell = removal["removed"][0]["cell"].as_str().unwrap();
    let value = &removal["removed"][0]["value"];
    assert!(
        removal["cells"][0].is_string()
            && steps.iter().any(|step| step["rating"] == json["rating"])
    );
    for form in ["line", "grid", "csv"] {
        let out = run(&["rate", "--steps", "--to", form, WINGED], "").out;
        assert!(
            out.contains(&format!("{cell}≠{value}"))
                && out.contains(removal["reason"].as_str().unwrap()),
            "{out}"
        );
    }
    assert_eq!(run(&["rate", "--steps", WINGED], "").out.split('\t').count(), steps.len() + 2);
    assert!(run(&["rate", "--to", "jsonl", WINGED], "").json()[0].get("steps").is_none());
}

#[test]
fn generated_tables_have_solutions_and_ratings() {
    let arguments = ["generate", "-n", "4", "--seed", "1", "--to"];
    for json in run(&[&arguments[..], &["jsonl", "--rating", "4.2..4.4"]].concat(), "").json() {
        let puzzle = json["puzzle"].as_str().unwrap();
        let rating = json["rating"].as_str().unwrap();
        assert!(
            ["4.2", "4.4"].contains(&rating) && run(&["rate", puzzle], "").answers() == [rating]
        );
        assert_eq!(run(&["solve", puzzle], "").answers(), [json["solution"].as_str().unwrap()]);
    }
    let csv = run(&[&arguments[..], &["csv", "--size", "6"]].concat(), "").out;
    assert!(
        !csv.contains("rating")
            && csv.lines().skip(1).all(|row| row.split(',').nth(4).unwrap().len() == 36)
    );
    run(&["check"], run(&[&arguments[..], &["csv", "--rating", ".."]].concat(), "").out)
        .assert(0, &["unique"; 4]);
    for (flags, words) in [
        (&["--rating", "1.3"][..], "no step"),
        (&["--rating", "4..x"], "such as"),
        (&["--rating", ""], "such as"),
        (&["--rating", "1.2,1.5"], "more ranges"),
        (&["--distinct", "--size", "6"], "plain 9×9"),
        (&["--needs", "rule-of-45"], "no step"),
        (&["--needs", "x-wing", "--rating", "..2"], "raise the rating"),
        (&["--clues", "30..20"], "smaller number first"),
        (&["--pattern", "x..x"], "has 4 cells"),
    ] {
        let ran = run(&[&["generate", "--seed", "1"], flags].concat(), "");
        assert!(ran.code == 2 && ran.err.contains(words), "{}", ran.err);
    }
}

#[test]
fn a_hint_is_a_placement_or_says_why_there_is_none() {
    let small = "1.....2..3.....4";
    let hint = |position: &str| run(&["hint", small, "--position", position], "");
    hint("1243342143122..4").assert(0, &["r4c2=1"]);
    hint("13..............").assert(1, &["wrong"]);
    hint("1243342143122134").assert(0, &["solved"]);
    hint(P).assert(2, &["invalid"]);
    assert!(hint("missing.txt").err.contains("--position"));
    run(&["hint", M2], "").assert(1, &["multiple"]);
    let row =
        &run(&["hint", small, "--position", "13..............", "--to", "jsonl"], "").json()[0];
    assert_eq!([&row["mistakes"][0]["kind"], &row["mistakes"][0]["cell"]], ["entry", "r1c2"]);
}

/// A file of exactly this many bytes: a position of a 4×4, and then blank lines.
fn padded_position(bytes: usize) -> tempfile::NamedTempFile {
    let mut text = b"1243342143122..4".to_vec();
    text.resize(bytes, b'\n');
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    file
}

#[test]
fn an_output_never_replaces_a_position_or_a_pattern() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let path = file.path().to_str().unwrap();
    let cases = [
        ("1243342143122..4", ["hint", "1.....2..3.....4", "--position"]),
        ("xxxxxxxxxxxx....", ["generate", "--size=4", "--pattern"]),
    ];
    for (text, arguments) in cases {
        std::fs::write(path, text).unwrap();
        run(&[&arguments[..], &[path, "-o", path]].concat(), "").assert(2, &[]);
        assert_eq!(std::fs::read_to_string(path).unwrap(), text);
    }
}

#[test]
fn a_position_past_the_limit_is_refused() {
    let file = padded_position((16 << 20) + 1);
    let ran = run(&["hint", "1.....2..3.....4", "--position", file.path().to_str().unwrap()], "");
    ran.assert(2, &[]);
    assert!(ran.err.contains("--position") && ran.err.contains("16 MiB"), "{}", ran.err);
}

/// What a PDF says: the start of its file, and the operators of each page.
struct Pdf {
    structure: String,
    pages: Vec<String>,
}

/// How a command that writes a book ended, and the book.
struct Book {
    code: i32,
    err: String,
    pdf: Pdf,
}

fn book(arguments: &[&str], input: &str) -> Book {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("book.pdf");
    let ran = run(&[arguments, &["--to", "pdf", "-o", path.to_str().unwrap()]].concat(), input);
    let bytes = std::fs::read(path).unwrap();
    let inflated = |start: usize| {
        let mut text = String::new();
        let stream = &bytes[start + "stream\n".len()..];
        flate2::read::ZlibDecoder::new(stream).read_to_string(&mut text).ok()?;
        Some(text)
    };
    let pages = (0..bytes.len())
        .filter(|&start| bytes[start..].starts_with(b"stream\n"))
        .filter_map(inflated)
        .collect();
    let pdf = Pdf { structure: String::from_utf8_lossy(&bytes).into(), pages };
    Book { code: ran.code, err: ran.err, pdf }
}

#[test]
fn a_book_has_its_puzzles_and_then_their_answers() {
    let texts = |page: &String| page.matches("BT").count();
    let clues = P.chars().filter(|&symbol| symbol != '.').count();
    for verb in ["convert", "solve"] {
        let Book { code, pdf, .. } = book(
            &[verb, "--per-page", "2", "--paper", "letter", "--title", "Três"],
            &lines(&[P; 5]),
        );
        assert!(
            code == 0
                && pdf.structure.starts_with("%PDF")
                && pdf.structure.contains("/MediaBox [0 0 612 792]")
        );
        // A heading and a number for each page, and a name and a note for each picture.
        let expected =
            [2, 2 + 2 * (2 + clues), 2 + 2 * (2 + clues), 2 + 2 + clues, 2 + 5 * (2 + 81)];
        assert_eq!(Vec::from_iter(pdf.pages.iter().map(texts)), expected);
        assert_eq!(pdf.structure.matches("/FontFile2").count(), 2);
    }
    let made =
        ["generate", "-n", "9", "--seed", "1", "--variant", "killer", "--size", "4", "--threads"];
    let [one, two] = ["1", "2"].map(|threads| book(&[&made[..], &[threads]].concat(), "").pdf);
    assert!(
        one.structure == two.structure
            && one.pages.len() == 1 + 3 + 2
            && one.pages[1].contains("[3 2] 0 d")
    );
}

#[test]
fn a_book_heeds_the_flags_of_a_search() {
    // It is quick to solve and to minimize, and slow to rate.
    let hard = "800000000003600000070090200050007000000045700000100030001000068008500010090000400";
    for verb in ["solve", "minimize"] {
        let Book { code, err, .. } = book(&[verb, "--timeout", "0.01"], hard);
        assert_eq!(code, if err.contains("ran out") { 3 } else { 0 }, "{verb}: {err}");
    }
    assert!(book(&["solve", "--stats"], P).err.contains("engine:"));
}

#[test]
fn a_book_warns_of_what_should_not_be_printed() {
    let Book { code, err, .. } =
        book(&["solve", "--max-nodes", "30", "--title", "סודוקו"], &format!("{P} 数独"));
    assert!(
        code == 3 && err.contains("has no rating") && err.matches("printed as ?").count() == 2,
        "{err}"
    );
    let Book { code, err, pdf } = book(&["solve"], &lines(&[M2, W, P]));
    assert!(
        code == 1
            && pdf.pages.len() == 2
            && err.contains("line 1: this puzzle of the book has several")
            && err.contains("line 2")
    );
    for arguments in [
        &["check", "--to", "pdf"][..],
        &["solve", "--all", "--to", "pdf"],
        &["convert", "--title", "A"],
        &["convert", "--to", "pdf", "--per-page", "0"],
    ] {
        let ran = run(arguments, P);
        assert!(ran.code == 2 && ran.out.is_empty(), "{arguments:?}");
    }
}

#[test]
fn the_first_of_each_class_is_passed_on_as_it_came() {
    let rows = [
        format!("{A},1"),
        format!("\"{B}\", 2"),
        format!("{},3", shuffled(A, 1)),
        "bad,4".into(),
        format!("{P},5"),
        format!("{},6", shuffled(B, 2)),
    ];
    let table = |kept: &[usize]| {
        let kept = String::from_iter(kept.iter().map(|&row| format!("{}\r\n", rows[row])));
        format!("puzzle,id\r\n{kept}")
    };
    let ran = run(&["canon", "--distinct"], table(&[0, 1, 2, 3, 4, 5]));
    assert!(
        ran.code == 2 && ran.out == table(&[0, 1, 4]) && ran.err.contains("3 written, 2 dropped"),
        "{}{}",
        ran.out,
        ran.err
    );

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("test.txt");
    let name = path.to_str().unwrap();
    let all = table(&[0, 1, 2, 4, 5]);
    std::fs::write(&path, lines(&[&shuffled(A, 3), S])).unwrap();
    assert_eq!(run(&["canon", "--distinct", "--without", name], &all).out, table(&[1, 4]));
    assert_eq!(run(&["canon", "--without", name], &all).out, table(&[1, 4, 5]));
    assert_eq!(run(&["canon", "--distinct", "--without", name, "-o", name], &all).code, 2);
    std::fs::write(&path, lines(&[A, &".".repeat(64)])).unwrap();
    let refused = run(&["canon", "--distinct", "--without", name], &all);
    assert!(
        refused.code == 2 && refused.out.is_empty() && refused.err.contains("test.txt: line 2")
    );
}

#[test]
fn which_record_is_first_does_not_depend_on_the_threads() {
    let puzzles = run(&["generate", "-n", "700", "--seed", "5"], "").out;
    let again = String::from_iter(
        (0..).zip(puzzles.lines()).map(|(seed, line)| shuffled(line, seed) + "\n"),
    );
    for threads in ["1", "4"] {
        assert_eq!(
            run(&["canon", "--distinct", "--threads", threads], puzzles.clone() + &again + &again)
                .out,
            puzzles
        );
    }
}

#[cfg(unix)]
#[test]
fn an_interrupted_book_has_the_puzzles_that_were_ready() {
    use std::io::{BufRead, BufReader, Write};

    let mut child = crate::command::spawn(&["convert", "--to", "pdf", "--from", "line"]);
    // The warning shows that the first puzzle is in the book. The others take seconds to rate.
    let hard = "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..";
    let mut input = child.stdin.take().unwrap();
    input.write_all(lines(&[M2]).as_bytes()).unwrap();
    input.write_all(lines(&[hard; 700]).as_bytes()).unwrap();
    BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    drop(input);
    crate::command::signal(&child, "INT");
    let output = child.wait_with_output().unwrap();
    assert!(output.status.code() == Some(130) && output.stdout.starts_with(b"%PDF"));
}
