//! The files that people have, sound and broken.

use std::io::{Read, Write};

use quadrille::ReadError;
use quadrille::sudoku::{Alphabet, Format, Puzzle, Reader, Record, Solver};

use crate::cases::*;
use crate::sudoku::puzzle;

fn records(bytes: impl AsRef<[u8]>) -> Vec<Record> {
    Reader::new(bytes.as_ref()).collect::<Result<_, _>>().unwrap()
}

/// Each record's puzzle, or `!` and its error.
fn texts(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let text = |record: &Record| {
        record.puzzle().map_or_else(|error| format!("!{error}"), Puzzle::to_string)
    };
    records(bytes).iter().map(text).collect()
}

pub fn fixture(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/fixtures/forms/{name}", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).and_then(|()| encoder.finish()).unwrap()
}

fn rows(text: &str) -> String {
    (0..9).map(|row| format!("{}\n", &text[9 * row..][..9])).collect()
}

/// The files that hold `P` and `B`, one in each form.
pub fn fixture_names() -> Vec<String> {
    let folder =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/forms")).unwrap();
    let mut names =
        Vec::from_iter(folder.map(|entry| entry.unwrap().file_name().into_string().unwrap()));
    assert!(names.len() > 50);
    names.sort();
    names
}

#[test]
fn every_form_in_every_guise_gives_the_same_puzzles() {
    let mut faults = Vec::new();
    for name in fixture_names() {
        let text = fixture(&name);
        let utf16 = |bytes: fn(u16) -> [u8; 2]| {
            Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(bytes))
        };
        let wide = |c: char| {
            if c.is_ascii_digit() { char::from_u32(c as u32 + 0xfee0).unwrap() } else { c }
        };
        let guises: [Vec<u8>; 10] = [
            text.clone().into(),
            text.replace('\n', "\r\n").into(),
            text.replace('\n', "\r").into(),
            text.trim_end_matches('\n').into(),
            format!("\u{feff}\n{text}\n\n").into(),
            [b"# caf\xe9\n", text.as_bytes()].concat(),
            gzip(text.as_bytes()),
            utf16(u16::to_le_bytes),
            gzip(&utf16(u16::to_be_bytes)),
            text.chars().map(wide).collect::<String>().into(),
        ];
        for (guise, bytes) in guises.iter().enumerate() {
            let found = texts(bytes);
            if found != [P.into(), B.replace('0', ".")] {
                faults.push(format!("{name} in guise {guise}: {found:?}"));
                break;
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn what_stands_beside_a_puzzle_is_kept() {
    let rated = records(fixture("exchange.txt"));
    assert!(rated[1].id() == Some("000000000122") && rated[1].fields().eq(rated[0].fields()));
    let cases: [(_, _, _, &[_]); 9] = [
        ("explainer.txt", Some("ED=1.5/1.2/1.2"), false, &[]),
        ("tdoku.txt", None, true, &[("field2", "1")]),
        ("exchange.txt", Some("000000000121"), false, &[("field3", "1.5")]),
        ("headless.csv", None, true, &[]),
        ("dataset.csv", Some("p1"), true, &[("clues", "30"), ("difficulty", "easy, really")]),
        ("reordered.csv", None, true, &[("Rating", "1,5"), ("Source", "book\npage 1")]),
        ("unknown-header.tsv", None, true, &[("n", "1")]),
        ("euler.txt", Some("Grid 01"), false, &[]),
        ("objects.jsonl", Some("1"), true, &[("tags", "[\"a\"]")]),
    ];
    for (name, id, is_solved, fields) in cases {
        let record = &records(fixture(name))[0];
        let stated = record.stated_solution().map(|grid| grid.unwrap().to_string());
        assert_eq!((record.id(), stated.as_deref()), (id, is_solved.then_some(S)), "{name}");
        assert_eq!(Vec::from_iter(record.fields()), fields, "{name}");
    }
}

#[test]
fn a_broken_record_is_one_error_and_spares_the_next() {
    let short = &P[..80];
    let grid = rows(P);
    let cases = [
        (format!("{}\n{P}", with(P, 10, 'l')), "line 1, column 11"),
        (format!("{short}\n{P}"), "80 cells"),
        (format!("{P}1\n{P}"), "82 cells"),
        (format!("{P}{P}\n{P}"), "a line each"),
        (format!("{P}{S}\n{P}"), "separator"),
        (format!("{short},{S}\n{P}"), "80 cells"),
        (format!("{P},{M2}\n{P}"), "the column setting"),
        (format!("hello\n{P}"), "no puzzle"),
        (format!("puzzle,solution\n6.04E+80,{S}\n{P},{S}"), "spreadsheet"),
        (format!("puzzle,solution\n{},{S}\n{P},{S}", &A[8..]), "leading zeros"),
        (format!("id,puzzle\n1,\n2,{P}"), "no puzzle"),
        (format!("id,puzzle\n\"1,{P}\n2,{P}"), "quote"),
        (format!("{}\n{grid}", &grid[..80]), "8 rows"),
        (format!("{}\n{grid}", &grid[..30]), "3 rows"),
        (format!("{}\n{grid}", &grid[..60]), "6 rows"),
        (format!("{}Grid 2\n{grid}", &grid[..80]), "8 rows"),
        (format!("{}{grid}", &grid[1..]), "8 cells"),
        (format!("{}{grid}", with(&grid, 11, 'l')), "line 2, column 2"),
        (format!("{{\"puzzle\":\"{short}\n{{\"puzzle\":\"{P}\"}}"), "not closed"),
        (format!("{{\"puzzle\":[1,2,\n{{\"puzzle\":\"{P}\"}}"), "not closed"),
        (format!("{{\"name\":1}}\n{{\"puzzle\":\"{P}\"}}"), "the column setting"),
        (format!("[\"{short}\", \"{P}\"]"), "80 cells"),
        (format!("[[1,2,3,4],[1,2,3]]\n{P}"), "2 rows"),
        (format!("https://sudokupad.app/abcdef\n{P}"), "short link"),
    ];
    let mut faults = Vec::new();
    for (text, cause) in cases {
        let read = texts(text);
        let is_right = match &read[..] {
            [first, next] => first.starts_with('!') && first.contains(cause) && next == P,
            _ => false,
        };
        if !is_right {
            faults.push(format!("{cause}: {read:?}"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn rows_without_givens_are_told_from_frames_and_gaps() {
    for row in [0, 3, 8] {
        let sparse = format!("{}.........{}", &P[..9 * row], &P[9 * row + 9..]);
        let sheet: String = rows(&sparse)
            .chars()
            .map(|c| if c == '\n' { "\n".into() } else { format!("{c},").replace('.', "") })
            .collect();
        let sheet = sheet.replace(",\n", "\n");
        for text in [rows(&sparse).replace('.', "-"), rows(&sparse).replace('.', "*"), sheet] {
            assert_eq!(texts(format!("{text}\n{text}")), [&*sparse; 2], "{text}");
        }
    }
}

#[test]
fn flags_settle_what_the_text_does_not() {
    let first = |reader: Reader<&[u8]>| {
        reader.map(|record| record.unwrap().puzzle().unwrap().clone()).next().unwrap()
    };
    let two = format!("{P},{M2}");
    let table = fixture("dataset.csv");
    assert_eq!(first(Reader::new(two.as_bytes()).column("2")), puzzle(M2));
    assert_eq!(first(Reader::new(table.as_bytes()).column("Solution")), puzzle(S));
    let open = format!("A{}", ".".repeat(255));
    assert!(texts(&open)[0].contains(r#"the alphabet setting "digits" or "hex" or "letters""#));
    for (alphabet, value) in [(Alphabet::Digits, 10), (Alphabet::Hex, 11), (Alphabet::Letters, 1)] {
        let read = first(Reader::new(open.as_bytes()).alphabet(alphabet));
        assert_eq!((read.givens().values()[0], read.givens().to_string()), (value, open.clone()));
    }
    let sixteen = "1..2............\n".to_owned() + &"................\n".repeat(15);
    assert_eq!(texts(&sixteen)[0], "1..2............");
    let as_grid = Reader::new(sixteen.as_bytes()).format(Format::Grid).alphabet(Alphabet::Digits);
    assert_eq!(first(as_grid).givens().side(), 16);
}

#[test]
fn limits_and_faults_end_the_input_and_keep_earlier_records() {
    let archive = gzip(format!("{P}\n").repeat(5000).as_bytes());
    let after = |start: &str, byte| {
        Box::new(std::io::Cursor::new(format!("{P}\n{start}")).chain(std::io::repeat(byte)))
    };
    let endless: [(Box<dyn Read>, &str); 7] = [
        (after("", b'1'), "1 MiB"),
        (after("", b'['), "32 levels"),
        (after("[\"", b'1'), "1 MiB"),
        (after("[1,", b'\n'), "1 MiB"),
        (after("id,puzzle\n\"", b'\n'), "1 MiB"),
        (after("", 0), "no text file"),
        (Box::new(&archive[..archive.len() - 20]), "cut short"),
    ];
    for (input, cause) in endless {
        let read: Vec<Result<Record, ReadError>> = Reader::new(input).collect();
        let (last, earlier) = read.split_last().unwrap();
        assert!(last.as_ref().unwrap_err().to_string().contains(cause), "{last:?}");
        assert!(
            !earlier.is_empty()
                && earlier.iter().all(|record| record.as_ref().unwrap().puzzle().is_ok())
        );
    }
}

#[test]
fn a_list_on_one_line_may_be_longer_than_a_record() {
    let list = format!("[{}\"{P}\"]", format!("{{\"puzzle\":\"{P}\"}},").repeat(20_000));
    assert_eq!(texts(list), vec![P; 20_001]);
}

const EXAMPLE: &str = r#"{"size":4,"grid":[[{"value":1,"given":true},{},{},{}],[{},{},{},{}],[{},{},{},{}],[{},{},{},{}]],
 "killercage":[{"cells":["R1C1","R1C2"],"value":"3"}]}"#;

#[test]
fn fpuzzles_are_read_as_json_and_as_links() {
    let packed =
        lz_str::compress_to_base64(&EXAMPLE.replace("{\"size", "{\"title\":\"ääää→\",\"size"));
    let escaped = packed.replace('+', "%2B").replace('/', "%2f").replace('=', "%3D");
    for text in [
        EXAMPLE.into(),
        format!("https://f-puzzles.com/?load={packed}"),
        format!("https://sudokupad.app/fpuzzles{escaped}"),
    ] {
        assert_eq!(puzzle(&text).count().to_string(), "24", "{text}");
    }
    let with_key = |key: &str| EXAMPLE.replace("\"size\"", &format!("{key},\"size\""));
    assert!(
        texts(with_key(r#""novelty":[{"lines":[]}]"#))[0].contains("\"novelty\" is not supported")
    );
    assert!(records(with_key(r#""arrow":[]"#))[0].warnings().is_empty());
    assert!(records(with_key(r#""ruleset":"No ones.""#))[0].warnings()[0].contains("not enforced"));
    assert_eq!(puzzle(&EXAMPLE.replace(",\"given\":true", "")).givens().filled(), 0);
    let bomb =
        format!("https://f-puzzles.com/?load={}", lz_str::compress_to_base64(&" ".repeat(2 << 20)));
    assert!(texts(bomb)[0].contains("limit"));
}

#[test]
fn an_archive_is_read_through_all_its_members() {
    assert_eq!(texts([gzip(format!("{P}\n").as_bytes()), gzip(P.as_bytes())].concat()), [P, P]);
}

#[test]
fn disjoint_groups_follow_the_regions_of_a_jigsaw() {
    let regions = [0, 0, 0, 1, 2, 0, 1, 1, 2, 2, 3, 1, 2, 3, 3, 3];
    let rows =
        Vec::from_iter(regions.chunks(4).map(|row| {
            Vec::from_iter(row.iter().map(|region| serde_json::json!({"region": region})))
        }));
    let solutions = |is_disjoint: bool| {
        let json = serde_json::json!({"size": 4, "grid": rows, "disjointgroups": is_disjoint});
        let jigsaw = puzzle(&json.to_string());
        Vec::from_iter(Solver::new().solutions(&jigsaw).unwrap().map(|grid| grid.values().to_vec()))
    };
    let place =
        |cell: usize| regions[..cell].iter().filter(|&&region| region == regions[cell]).count();
    let obeys = |grid: &&Vec<u8>| {
        (0..16).all(|a| (0..a).all(|b| place(a) != place(b) || grid[a] != grid[b]))
    };
    let without_groups = solutions(false);
    let with_groups = solutions(true);
    assert!(!without_groups.is_empty());
    assert_eq!(with_groups.len(), without_groups.iter().filter(obeys).count());
}

#[test]
fn boxes_of_any_size_are_an_error_at_worst() {
    let marks = "123456789".repeat(81);
    for (rows, columns) in [(usize::MAX, 2), (1 << 22, 1), (0, 0), (usize::MAX, usize::MAX)] {
        for text in [P, &marks, "1234\n3412\n2143\n4321"] {
            let mut records = Reader::new(text.as_bytes()).boxes(rows, columns);
            assert!(records.next().unwrap().unwrap().puzzle().is_err());
        }
    }
}

/// Each of these would take minutes if what is held were read anew for every item or line.
#[test]
fn a_long_record_is_read_once() {
    for (start, repeated, end) in [
        ("[", "1,", "1]"),
        ("<html>\n<!--", "\nx", "-->\n</html>"),
        ("puzzle,id\n\"a", "\n\"\"", ""),
    ] {
        let started = std::time::Instant::now();
        let read = texts(format!("{start}{}{end}\n", repeated.repeat(300_000)));
        assert!(matches!(&read[..], [only] if only.starts_with('!')), "{start}");
        assert!(started.elapsed().as_secs() < 30, "{start}");
    }
}

#[test]
fn one_side_of_the_boxes_is_met_or_left_out() {
    for (key, length, left_out) in
        [("box_width", 3, 0), ("box_width", 2, 1), ("box_height", 2, 0), ("box_height", 3, 1)]
    {
        let text = format!(r#"{{"puzzle": "{}", "{key}": {length}}}"#, ".".repeat(36));
        assert_eq!(records(text)[0].left_out().len(), left_out, "{key} {length}");
    }
}

#[test]
fn boxes_that_fit_nothing_are_an_error_in_every_form() {
    let jigsaw = ".Shape~4x4.Jigsaw~0001201122312333".to_owned();
    for text in fixture_names().iter().map(|name| fixture(name)).chain([jigsaw]) {
        let mut read = Reader::new(text.as_bytes()).boxes(0, 0);
        assert!(read.any(|record| record.is_ok_and(|record| record.puzzle().is_err())), "{text}");
    }
}
